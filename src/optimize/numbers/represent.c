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

// A word need not become a bignum only to have its bits looked at.
static void inspect_bits_bare(Node *node) {
  static const PrimitiveId forms[][2] = {{PRIMITIVE_bit_count, PRIMITIVE_word_bit_count},
                                         {PRIMITIVE_integer_length, PRIMITIVE_word_length},
                                         {PRIMITIVE_first_set_bit, PRIMITIVE_word_first_set_bit},
                                         {PRIMITIVE_bit_is_set, PRIMITIVE_word_bit_is_set}};
  for (size_t row = 0; row < sizeof forms / sizeof *forms; row++) {
    if (!is_primitive(node, forms[row][0]) || !is_wide_word_type(LAST(node->operands)->type))
      continue;
    set_primitive(node, forms[row][1]);
    prove(node, 1U << (node->operands.count - 1));
  }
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
        inspect_bits_bare(node);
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
