// Chooses how C holds each value: a flonum as a double, and the result of a test as a bool.
//
//   (block loop (sum)                      double sum;
//     (next %fl+ sum '1.5)         =>      sum = sum + 1.5;
//     (jump loop next))
//
// The emitter converts wherever a use wants another representation. That loses nothing, since `eq?`
// promises nothing about flonums. Arguments and results travel as doubles too if they are never
// anything else.
#include "optimize/passes.h"

static bool is_flonum_only(Type type) { return is_exactly(type, KINDS(FLONUM)); }

bool choose_representations(Program *program) {
  FOR_EACH (function, program->functions) {
    function->returns = is_flonum_only(function->result) ? AS_DOUBLE : AS_VALUE;
    note_change(function);
    FOR_EACH (block, function->blocks) {
      FOR_EACH (parameter, block->parameters)
        if (is_flonum_only(parameter->type)) parameter->representation = AS_DOUBLE;
      FOR_EACH (node, block->body)
        if (node->primitive) node->representation = node->primitive->returns;
    }
  }
  // A tail call leaves nothing behind that could unbox its result.
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    FOR_EACH (function, program->functions)
      FOR_EACH (block, function->blocks) {
        const Function *callee = block->exit->function;
        if (function->returns != AS_DOUBLE || !is_tail_call(block) ||
            (callee && callee->returns == AS_DOUBLE))
          continue;
        function->returns = AS_VALUE;
        has_changed = true;
      }
  }
  return true;
}
