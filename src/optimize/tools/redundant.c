// A loop that passes a variable around unchanged does not need it as a parameter:
//
//   (jump loop f xs) ... (block loop (g ys) ... (jump loop g (cdr ys)))    =>    g is f
//
// Assuming at first that every parameter is redundant finds those of nested loops too (Simpson
// 1996).
#include "optimize/tools/redundant.h"

#include "ir/graph.h"

enum { PASSES_MAX = 40 };

// A parameter's `copy` is the node that it is taken to equal, or NULL while nothing has reached it.
static Node *sole_argument(const Block *block, size_t index) {
  Node *parameter = block->parameters.items[index];
  Node *sole = NULL;
  FOR_EACH (predecessor, block->predecessors) {
    Node *argument = operand(predecessor->exit, index);
    if (argument->op == OP_PARAMETER && argument->block->function == block->function)
      argument = argument->copy;
    if (argument && sole && argument != sole) return parameter;
    if (argument) sole = argument;
  }
  return sole;
}

bool remove_redundant_parameters(Function *function) {
  FOR_EACH (block, function->blocks) {
    bool is_candidate = block->parameters.count && takes_only_jumps(block);
    FOR_EACH (parameter, block->parameters) parameter->copy = is_candidate ? NULL : parameter;
  }
  bool has_changed = true;
  for (unsigned pass = 0; has_changed; pass++) {
    if (pass == PASSES_MAX) return false;
    has_changed = false;
    FOR_EACH (block, function->blocks) {
      if (!block->parameters.count || !takes_only_jumps(block)) continue;
      FOR_EACH (parameter, block->parameters) {
        Node *sole = sole_argument(block, parameter_index);
        has_changed |= sole != parameter->copy;
        parameter->copy = sole;
      }
    }
  }

  FOR_EACH (block, function->blocks)
    for (size_t index = block->parameters.count; index--;) {
      Node *parameter = block->parameters.items[index];
      if (!parameter->copy || parameter->copy == parameter) continue;
      replace_node(parameter, parameter->copy);
      remove_parameter(block, index);
      has_changed = true;
    }
  return has_changed;
}
