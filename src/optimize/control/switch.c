// A chain of tests of one value against constants, or against record types, becomes one switch.
//
//   (cond ((eq? x 'a) A)             (switch x ('a A)
//         ((eq? x 'b) B)      =>               ('b B)
//         ((eq? x 'c) C)                       ('c C)
//         (else D))                            (else D))
//
// Nothing but the tests lies between them, and tests have no effects, so their order does not
// matter.
#include "optimize/passes.h"
#include "optimize/tools/revisit.h"
#include "runtime/data/record.h"

enum { CASES_MIN = 3 };

typedef struct {
  Node *subject;
  value key;
  bool is_record_test;
} Case;

// The subject is NULL if the block does not end in such a test.
static Case case_of(const Block *block, bool with_records) {
  const Node *test = block->exit->op == OP_BRANCH ? block->exit->operands.items[0] : NULL;
  if (!test || test->uses != 1 || test->op != OP_PRIMITIVE || test->operands.count != 2)
    return (Case){0};
  bool is_swapped = test->operands.items[0]->op == OP_CONSTANT;
  Node *subject = test->operands.items[is_swapped];
  const Node *key = test->operands.items[!is_swapped];
  if (key->op != OP_CONSTANT) return (Case){0};
  if (is_primitive(test, PRIMITIVE_is_record) && with_records && !is_swapped)
    return (Case){subject, make_index(record_type_number(key->constant)), true};
  bool is_identity =
      is_primitive(test, PRIMITIVE_is_eq) ||
      ((is_primitive(test, PRIMITIVE_char_equal) || is_primitive(test, PRIMITIVE_fixnum_equal)) &&
       !can_fail(test));
  if (is_identity &&
      (is_fixnum(key->constant) || is_char(key->constant) || is_symbol(key->constant)))
    return (Case){subject, key->constant, false};
  return (Case){0};
}

static bool continues_chain(const Block *block, Case first, bool with_records) {
  Case next = case_of(block, with_records);
  return next.subject == first.subject && next.is_record_test == first.is_record_test &&
         kind_of(next.key) == kind_of(first.key) && block->predecessors.count == 1 &&
         block->body.count == 1 && block->body.items[0] == block->exit->operands.items[0];
}

static bool make_switch(Program *program, Block *block, unsigned absorbed, bool with_records) {
  Case first = case_of(block, with_records);
  if (!first.subject || block->mark == absorbed) return false;
  Blocks chain = {0};
  PUSH(program->arena, chain, block);
  while (continues_chain(LAST(chain)->targets.items[1], first, with_records))
    PUSH(program->arena, chain, LAST(chain)->targets.items[1]);
  if (chain.count < CASES_MIN) return false;

  const Origin *origin = block->exit->origin;
  Nodes operands = {0};
  Blocks targets = {0};
  Map seen = {0};
  PUSH(program->arena, operands,
       first.is_record_test
           ? append_primitive(program, block, PRIMITIVE_record_number, origin, NODES(first.subject))
           : first.subject);
  FOR_EACH (link, chain) {
    link->mark = absorbed;
    Node *key = constant_node(program, case_of(link, with_records).key);
    if (map_get(&seen, key)) continue;
    map_put(program->arena, &seen, key, key);
    PUSH(program->arena, operands, key);
    PUSH(program->arena, targets, link->targets.items[0]);
  }
  PUSH(program->arena, targets, LAST(chain)->targets.items[1]);
  set_exit(program, block, OP_SWITCH, origin, operands, targets);
  return true;
}

static bool make_switches(Program *program, Moment since, bool with_records) {
  bool has_changed = false;
  unsigned absorbed = fresh_mark(program);
  FOR_EACH (function, program->functions)
    if (has_changed_since(function, since))
      FOR_EACH (block, function->blocks)
        has_changed |= make_switch(program, block, absorbed, with_records);
  return has_changed;
}

bool switch_on_constants(Program *program) {
  return make_switches(program, start_run(program, switch_on_constants), false);
}
bool switch_on_records(Program *program) {
  return make_switches(program, start_run(program, switch_on_records), true);
}
