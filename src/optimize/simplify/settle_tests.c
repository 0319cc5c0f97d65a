// Just after a branch, the value of its test is known.
//
//   (let ((empty? (null? x)))         =>      (if (null? x) #t y)
//     (if empty? empty? y))
//
// The test then has only one use, so the interpreter can make it part of its branch. This is done
// only in a block that nothing else leads to. In a compiled program, the C compiler does the same.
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

bool settle_tests(Program *program) {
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
