// Chooses how C holds each value: a flonum as a double, a word that may be too large for a fixnum
// as a machine word, and the result of a test as a bool.
//
//   (block loop (sum)                      double sum;
//     (next %fl+ sum '1.5)         =>      sum = sum + 1.5;
//     (jump loop next))
//
// The emitter converts wherever a use wants another representation. That loses nothing, since `eq?`
// promises nothing about numbers. Arguments and results travel bare too if they are never anything
// else.
#include "optimize/passes.h"

static void pass_elements_bare(Node *node) {
  if (is_primitive(node, PRIMITIVE_u64vector_ref))
    set_primitive(node, PRIMITIVE_u64vector_ref_word);
  else if (is_primitive(node, PRIMITIVE_u64vector_set) && !needs_check(node, 2))
    set_primitive(node, PRIMITIVE_u64vector_set_word);
}

bool choose_representations(Program *program) {
  FOR_EACH (function, program->functions) {
    function->returns = best_representation(function->result);
    note_change(function);
    FOR_EACH (block, function->blocks) {
      FOR_EACH (parameter, block->parameters)
        parameter->representation = best_representation(parameter->type);
      FOR_EACH (node, block->body) {
        pass_elements_bare(node);
        if (node->primitive) node->representation = node->primitive->returns;
      }
    }
  }
  // A tail call leaves nothing behind that could unbox its result.
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    FOR_EACH (function, program->functions)
      FOR_EACH (block, function->blocks) {
        const Function *callee = block->exit->function;
        if (function->returns == AS_VALUE || !is_tail_call(block) ||
            (callee && callee->returns == function->returns))
          continue;
        function->returns = AS_VALUE;
        has_changed = true;
      }
  }
  return true;
}
