// A script is compiled each time it runs, so it gets only the passes that take little time and
// remove instructions: every one of those costs a dispatch.
#include "vm/prepare.h"

#include "ir/closures.h"
#include "ir/steps.h"
#include "ir/sweep.h"
#include "optimize/passes.h"

static bool replace_uses(Block *block, const Node *replaced, Node *replacement) {
  bool has_changed = false;
  FOR_EACH_NODE (node, block)
    FOR_EACH (used, node->operands) {
      if (used != replaced) continue;
      set_operand(node, used_index, replacement);
      has_changed = true;
    }
  return has_changed;
}

// In (or (null? x) y), the test is also the result. Once that is #t instead, the test has only one
// use, and becomes part of its branch.
static bool settle_tests(Program *program) {
  bool has_changed = false;
  FOR_EACH (function, program->functions)
    FOR_EACH (block, function->blocks) {
      if (block->exit->op != OP_BRANCH) continue;
      const Node *test = block->exit->operands.items[0];
      if (test->op != OP_PRIMITIVE || test->primitive->result != TYPE_BOOLEAN || test->uses == 1)
        continue;
      FOR_EACH (target, block->targets)
        if (target->predecessors.count == 1)
          has_changed |=
              replace_uses(target, test, constant_node(program, make_boolean(target_index == 0)));
    }
  return has_changed;
}

// See `smelt_leave_tail_call`.
static bool hold_library_calls(Program *program) {
  bool has_changed = false;
  FOR_EACH (function, program->functions)
    FOR_EACH (block, function->blocks) {
      if (!is_tail_call(block) || !enters_library(block->exit)) continue;
      Block *after = new_block(program, function);
      set_exit(program, after, OP_RETURN, block->exit->origin,
               NODES(add_parameter(program, after, FALSE)), NO_BLOCKS);
      add_target(program, block, after);
      block->exit->is_held = has_changed = true;
    }
  return has_changed;
}

void prepare_for_bytecode(Program *program, bool simplifies) {
  static bool (*const steps[])(Program *) = {settle_tests, thread_jumps, fold_only,
                                             switch_on_constants, share_operations};
  if (simplifies)
    simplify_cheaply(program);
  else
    sweep_program(program);
  convert_closures(program);
  sweep_program(program);
  for (size_t index = 0; simplifies && index < sizeof steps / sizeof *steps; index++)
    if (steps[index](program)) sweep_program(program);
  if (hold_library_calls(program)) sweep_program(program);
}
