// Moves what does not change out of loops.
//
//   (do ((i 0 (+ i 1))) ((= i (vector-length v))) ...)    =>    the length is taken once, before
//
// An operation that cannot fail may run early even if the loop would not have run it, provided that
// its operands are sure to be of their types there. One that can fail moves only from the very
// start of the loop, where it would have been the first thing to happen. What it reads, the loop
// must not write. Loops with calls are left alone, since values kept across a call cost more than
// they save.
#include "ir/graph.h"
#include "optimize/flow/flow.h"
#include "optimize/loops/loop.h"
#include "optimize/passes.h"
#include "optimize/tools/effects.h"

// `proven` will not do, since it may rest on a test inside the loop.
static bool is_safe_anywhere(const Node *node) {
  if (node->op == OP_LOAD) return true;
  if (node->op == OP_FREE) return node->operands.items[0]->op == OP_SELF;
  const Primitive *primitive = node->primitive;
  if (primitive->id == PRIMITIVE_box_ref)
    return is_exactly(node->operands.items[0]->type, KINDS(BOX));
  if (!is_speculable(node) || may_exhaust_memory(node)) return false;
  if (is_generic_arithmetic(node))
    return arithmetic_cannot_fail(
        node, (Type[]){node->operands.items[0]->type, LAST(node->operands)->type});
  for (size_t index = 0; index < primitive->argument_count; index++) {
    Type type = node->operands.items[index]->type;
    Answer answer = primitive->arguments[index] == TYPE_RECORD
                        ? has_record_type(type, node->operands.items[1]->constant)
                        : passes_test(type, primitive->arguments[index]);
    if (answer != ANSWER_YES) return false;
  }
  return true;
}

// A loop may run before a definition, as long as it does not take the branch that needs it.
static bool is_defined_at(const Global *global, const Origin *origin) {
  while (origin && origin->era < global->era) origin = origin->caller;
  return origin != NULL;
}

static bool is_invariant(const Program *program, const Loop *loop, unsigned written, Node *node) {
  // Flow analysis learns more from a test that stays by its branch.
  if (node->op == OP_STORE || node->op == OP_CLOSURE ||
      (node->primitive && node->primitive->result == TYPE_BOOLEAN))
    return false;
  for (size_t index = 0; index < node->operands.count; index++)
    if (loop_contains(loop, operand(node, index)->block)) return false;
  Effects effects = effects_of(program, node);
  return !changes_state(node) && !(effects.reads & (written | STATE_IDENTITY)) &&
         !(node->primitive && node->primitive->result == TYPE_NEVER);
}

static void hoist_from(Program *program, const Loop *loop) {
  Block *preheader = loop->head->dominator;
  unsigned written = 0;
  FOR_EACH (block, loop->blocks)
    FOR_EACH (node, block->body) written |= effects_of(program, node).writes;
  FOR_EACH (block, loop->blocks) {
    bool is_first = block == loop->head;
    size_t kept = 0;
    FOR_EACH (node, block->body) {
      if (!block->is_cold && is_invariant(program, loop, written, node) &&
          (is_first || is_safe_anywhere(node))) {
        place_node(program, preheader, node);
        if (node->op == OP_LOAD && !is_first &&
            !is_defined_at(node->global, loop->head->exit->origin)) {
          node->is_early = true;
          node->type.kinds |= KINDS(MARKER);
        }
        // Its type may have rested on a test inside the loop.
        if (is_generic_arithmetic(node))
          node->type = arithmetic_result(
              node->primitive, (Type[]){node->operands.items[0]->type, LAST(node->operands)->type});
      } else {
        block->body.items[kept++] = node;
        is_first &= !has_effect(node);
      }
    }
    block->body.count = kept;
  }
}

bool hoist_invariants(Program *program) {
  Moment start = program->now;
  FOR_EACH (function, program->functions) {
    Arena arena = {0};
    add_preheaders(program, function);
    Loops loops = find_natural_loops(&arena, function);
    FOR_EACH (loop, loops)
      if (!loop->has_calls) hoist_from(program, loop);
    arena_free(&arena);
  }
  return program->now > start;
}
