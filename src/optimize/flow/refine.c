// Uses flow analysis: drops the checks and tests whose outcome is known, and the code that cannot
// run, and makes a call direct if only one function can reach it.
//
//   (if (pair? x) (car x) ...)         the check in `car` goes
//   (define (f p) (p 1))               if f is only ever given one lambda, this calls that directly
//
// It leaves each node its `type` and `lacks_identity` for later passes.
#include "optimize/flow/flow.h"
#include "optimize/passes.h"
#include "optimize/simplify/fold.h"

// Changing operands or edges during the walk would change what it learns, so those wait.
typedef struct {
  Node *node;
  Node *replacement;
  Function *callee;
} Change;

typedef ARRAY(Change) Changes;

static Node *sole_value(Program *program, Abstract abstract) {
  if (is_exactly(abstract.type, KINDS(PROCEDURE)) && abstract.function && !abstract.function->self)
    return abstract.function->reference;
  if (is_exactly(abstract.type, KINDS_FALSE)) return constant_node(program, FALSE);
  if (is_exactly(abstract.type, KINDS(BOOLEAN))) return constant_node(program, TRUE);
  return is_exactly(abstract.type, KINDS(NIL)) ? constant_node(program, NIL) : NULL;
}

static void refine_node(Flow *flow, Node *node) {
  Changes *changes = flow->visitor_state;
  Change change = {.node = node};
  if (node->op == OP_CALL && !node->function && !node->primitive) {
    Abstract callee = abstract_of(flow, node->operands.items[0]);
    if (is_exactly(callee.type, KINDS(PROCEDURE)) && callee.function && !callee.function->tag &&
        function_accepts(callee.function, node->operands.count - 1))
      change.callee = callee.function;
  } else if (node->op == OP_PRIMITIVE && !node->is_spread) {
    Type types[TYPED_OPERANDS_MAX];
    for (size_t index = 0; index < node->operands.count && index < TYPED_OPERANDS_MAX; index++)
      types[index] = abstract_of(flow, node->operands.items[index]).type;
    if (is_generic_arithmetic(node) && !node->is_total && arithmetic_cannot_fail(node, types)) {
      node->is_total = true;
      note_node_change(node);
    }
    if (!never_finishes(node, types))
      change.replacement = fold_operation(flow->program, node, types);
  } else if (node->op == OP_BRANCH) {
    Answer is_false = has_kinds(abstract_of(flow, node->operands.items[0]).type, KINDS_FALSE);
    if (is_false != ANSWER_MAYBE)
      change.replacement = constant_node(flow->program, make_boolean(is_false == ANSWER_NO));
  }
  if (change.replacement || change.callee) PUSH(&flow->arena, *changes, change);
}

static void apply_change(Program *program, Change change) {
  Node *node = change.node;
  if (change.callee) {
    if (!change.callee->self) set_operand(node, 0, change.callee->reference);
    make_direct(program, node->block, change.callee);
  } else if (node->op == OP_BRANCH) {
    Block *taken = node->block->targets.items[change.replacement->constant == FALSE];
    set_jump(program, node->block, node->origin, taken, NO_NODES);
  } else {
    replace_node(node, change.replacement);
  }
}

static void compare_within(Space *space, KindSet kinds) {
  space = space ? find_space(space) : NULL;
  if (!space || (space->compared_within & kinds) == kinds) return;
  space->compared_within |= kinds;
  space->compared |= kinds;
  for (Part part = 0; part < PART_COUNT; part++) compare_within(space->parts[part].space, kinds);
}

// `equal?` compares the records and procedures that it finds. `write-shared` shows the identity of
// all that it prints, which includes the fields of records.
static void find_deep_comparisons(Flow *flow, Node *node) {
  bool shows_sharing = flow->program->uses_primitive[PRIMITIVE_smelt_write_shared];
  bool is_printed = is_primitive(node, PRIMITIVE_smelt_write_shared) ||
                    is_primitive(node, PRIMITIVE_smelt_record) ||
                    is_primitive(node, PRIMITIVE_record_set) ||
                    is_primitive(node, PRIMITIVE_smelt_make_error);
  FOR_EACH (used, node->operands) {
    Space *space = abstract_of(flow, used).space;
    if (space && find_space(space)->is_walked)
      compare_within(space, KINDS(RECORD) | KINDS(PROCEDURE));
    if (shows_sharing && is_printed) compare_within(space, KINDS_ANY);
  }
}

static void inspect_node(Flow *flow, Node *node) {
  find_deep_comparisons(flow, node);
  survey_printing(flow, node);
  refine_node(flow, node);
}

static void record_facts(Flow *flow, Node *node) {
  Abstract abstract = flow->cells[node->index];
  Type type = node->op == OP_CLOSURE ? node->type : abstract.type;
  Space *space = abstract.space ? find_space(abstract.space) : NULL;
  bool lacks_identity = space && !(space->compared & abstract.type.kinds) &&
                        !(space->may_change_or_cycle && abstract.type.kinds & KINDS(PAIR));
  if (!is_same_type(type, node->type) || lacks_identity != node->lacks_identity)
    note_node_change(node);
  node->type = type;
  node->lacks_identity = lacks_identity;
  Node *constant = node->replacement ? NULL : sole_value(flow->program, abstract);
  if (constant && (node->op == OP_PARAMETER || !has_effect(node))) replace_node(node, constant);
}

// Drops all but the first operations of the block, after which control never goes on.
static void cut_short(Program *program, Block *block, size_t kept, const Origin *origin) {
  if (block->body.count == kept && block->exit->op == OP_UNREACHABLE) return;
  block->body.count = kept;
  set_exit(program, block, OP_UNREACHABLE, origin, NO_NODES, NO_BLOCKS);
}

static void refine_block(Flow *flow, Block *block) {
  Program *program = flow->program;
  FOR_EACH (parameter, block->parameters) record_facts(flow, parameter);
  FOR_EACH (node, block->body) {
    if (flow->cells[node->index].type.kinds)
      record_facts(flow, node);
    else
      cut_short(program, block, node_index + 1, node->origin);
  }
  if (block->exit->op != OP_CALL || !block->targets.count) return;
  const Block *after = block->targets.items[0];
  if (after->mark == flow->reached || (!after->body.count && after->exit->op == OP_UNREACHABLE))
    return;
  Block *nowhere = new_block(program, block->function);
  FOR_EACH (result, after->parameters) add_parameter(program, nowhere, result->name);
  set_exit(program, nowhere, OP_UNREACHABLE, block->exit->origin, NO_NODES, NO_BLOCKS);
  set_target(block, 0, nowhere);
}

bool refine_by_flow(Program *program) {
  Moment start = program->now;
  Flow *flow = analyze_flow(program);
  Changes changes = {0};
  start_printing_survey(flow);
  visit_reached(flow, inspect_node, &changes);
  find_printed_cycles(flow);

  FOR_EACH (function, program->functions) {
    const Summary *summary = summary_of(flow, function);
    function->result = summary->result.type;
    if (!summary->is_reached) {
      cut_short(program, function->entry, 0, function->origin);
      continue;
    }
    FOR_EACH (block, function->blocks)
      if (block == function->entry || block->mark == flow->reached) refine_block(flow, block);
  }
  FOR_EACH (change, changes)
    if (!change.node->replacement) apply_change(program, change);
  free_flow(flow);
  return program->now > start;
}
