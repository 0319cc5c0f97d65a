// What is certain of the result of arithmetic, beyond its kinds: that a masked integer is a word,
// that a sum of squares is not negative, and that zeros add up to zero. Each of those rules out a
// kind in its turn. The root of a number that is not negative, for one, is not complex.
#include <math.h>

#include "optimize/flow/flow.h"
#include "runtime/numbers/word.h"

typedef struct {
  const Node *node, *last_operand;
  Type first, last;
} Operands;

static bool is_small_word(Type type) {
  return !(type.kinds & KINDS(BIGNUM)) && has_trait(type, TRAIT_WORD);
}

static Type as_word(Type result, bool is_small) {
  result.traits |= TRAIT_WORD;
  return is_small ? narrow_type(result, ~KINDS(BIGNUM)) : result;
}

static bool is_constant_at_most(const Node *node, int64_t most) {
  return node->op == OP_CONSTANT && is_fixnum(node->constant) &&
         fixnum_value(node->constant) <= most;
}

static Type remainder_by(Operands given, Type result) {
  int bits = power_of_two_bits(given.last_operand);
  if (bits >= 0) return as_word(result, bits <= NATURAL_FIXNUM_BITS);
  return has_trait(given.last, TRAIT_WORD) ? as_word(result, is_small_word(given.last)) : result;
}

static Type add_word_trait(Operands given, Type result) {
  // The operations on words take any integer for one.
  bool on_words = given.node->primitive->arguments[0] == TYPE_WORD;
  bool is_first_word = on_words || has_trait(given.first, TRAIT_WORD);
  bool is_last_word = has_trait(given.last, TRAIT_WORD);
  bool is_first_small = is_small_word(given.first), is_last_small = is_small_word(given.last);
  if (given.node->primitive->result == TYPE_WORD) result = as_word(result, false);
  switch (given.node->primitive->id) {
  case PRIMITIVE_word_identity: return as_word(result, is_first_small);
  case PRIMITIVE_smelt_bitwise_and:
  case PRIMITIVE_fixnum_and:
  case PRIMITIVE_word_and:
    return is_first_word || is_last_word ? as_word(result, is_first_small || is_last_small)
                                         : result;
  case PRIMITIVE_smelt_bitwise_or:
  case PRIMITIVE_smelt_bitwise_xor:
  case PRIMITIVE_fixnum_or:
  case PRIMITIVE_fixnum_xor:
  case PRIMITIVE_word_or:
  case PRIMITIVE_word_xor:
    return is_first_word && is_last_word ? as_word(result, is_first_small && is_last_small)
                                         : result;
  case PRIMITIVE_smelt_arithmetic_shift:
  case PRIMITIVE_fixnum_shift:
  case PRIMITIVE_word_shift:
    if (!is_first_word || !is_constant_at_most(given.last_operand, 0)) return result;
    return as_word(result, is_first_small || is_constant_at_most(given.last_operand,
                                                                 NATURAL_FIXNUM_BITS - WORD_BITS));
  case PRIMITIVE_smelt_quotient:
  case PRIMITIVE_smelt_floor_quotient:
  case PRIMITIVE_fixnum_quotient:
  case PRIMITIVE_fixnum_floor_quotient:
  case PRIMITIVE_word_quotient:
    if (!is_first_word || !is_last_word) return result;
    return as_word(result, is_first_small || power_of_two_bits(given.last_operand) >=
                                                 WORD_BITS - NATURAL_FIXNUM_BITS);
  case PRIMITIVE_smelt_remainder:
  case PRIMITIVE_fixnum_remainder:
    return is_first_word || has_trait(given.first, TRAIT_NOT_NEGATIVE) ? remainder_by(given, result)
                                                                       : result;
  case PRIMITIVE_smelt_modulo:
  case PRIMITIVE_fixnum_modulo:
  case PRIMITIVE_word_remainder: return remainder_by(given, result);
  default: return result;
  }
}

static bool is_even_constant(const Node *node) {
  if (node->op != OP_CONSTANT) return false;
  return is_fixnum(node->constant)
             ? fixnum_is_even(node->constant)
             : is_flonum(node->constant) && fmod(flonum_value(node->constant), 2) == 0;
}

// For real operands.
static bool gives_no_negative(Operands given) {
  bool first = has_trait(given.first, TRAIT_NOT_NEGATIVE);
  bool both = first && has_trait(given.last, TRAIT_NOT_NEGATIVE);
  switch (given.node->primitive->id) {
  case PRIMITIVE_smelt_abs:
  case PRIMITIVE_smelt_magnitude:
  case PRIMITIVE_fixnum_abs:
  case PRIMITIVE_flonum_abs:
  case PRIMITIVE_smelt_exp:
  case PRIMITIVE_flonum_exp:
  case PRIMITIVE_word_to_flonum: return true;
  case PRIMITIVE_smelt_multiply:
  case PRIMITIVE_fixnum_multiply:
  case PRIMITIVE_flonum_multiply:
    return both || given.node->operands.items[0] == given.last_operand;
  case PRIMITIVE_smelt_expt:
  case PRIMITIVE_flonum_expt: return first || is_even_constant(given.last_operand);
  case PRIMITIVE_flonum_unless_exact:
  case PRIMITIVE_smelt_arithmetic_shift: return first;
  case PRIMITIVE_smelt_add:
  case PRIMITIVE_fixnum_add:
  case PRIMITIVE_flonum_add:
  case PRIMITIVE_smelt_divide:
  case PRIMITIVE_flonum_divide:
  case PRIMITIVE_smelt_min:
  case PRIMITIVE_fixnum_min:
  case PRIMITIVE_flonum_min:
  case PRIMITIVE_smelt_max:
  case PRIMITIVE_fixnum_max:
  case PRIMITIVE_flonum_max:
  case PRIMITIVE_smelt_sqrt:
  case PRIMITIVE_flonum_sqrt:
  case PRIMITIVE_smelt_inexact:
  case PRIMITIVE_fixnum_to_flonum:
  case PRIMITIVE_flonum_identity: return both;
  default: return false;
  }
}

static bool is_inexact_type(Type type) {
  return !(type.kinds & KINDS(FIXNUM)) && has_trait(type, TRAIT_EXACT_IS_ZERO);
}

static bool gives_inexact(Operands given) {
  const Primitive *primitive = given.node->primitive;
  if (primitive->id == PRIMITIVE_smelt_inexact) return true;
  if (converts_exact_operand(primitive->id) || primitive->id == PRIMITIVE_smelt_expt)
    return is_inexact_type(given.first) || is_inexact_type(given.last);
  return primitive->on_flonums && primitive->id != PRIMITIVE_smelt_exact &&
         primitive->argument_count == 1 && is_inexact_type(given.first);
}

static bool is_zero_if_exact(Operands given) {
  bool first = has_trait(given.first, TRAIT_EXACT_IS_ZERO);
  bool last = has_trait(given.last, TRAIT_EXACT_IS_ZERO);
  switch (given.node->primitive->id) {
  case PRIMITIVE_smelt_multiply:
  case PRIMITIVE_fixnum_multiply: return first || last;
  case PRIMITIVE_smelt_divide:
  case PRIMITIVE_fixnum_divide: return first;
  case PRIMITIVE_smelt_add:
  case PRIMITIVE_fixnum_add:
  case PRIMITIVE_smelt_subtract:
  case PRIMITIVE_fixnum_subtract:
  case PRIMITIVE_smelt_negate:
  case PRIMITIVE_smelt_abs:
  case PRIMITIVE_smelt_min:
  case PRIMITIVE_smelt_max:
  case PRIMITIVE_smelt_sqrt: return first && last;
  default: return false;
  }
}

Type add_traits(const Node *node, Type first, Type last, Type result) {
  Operands given = {node, LAST(node->operands), first, last};
  if (!(result.kinds & KINDS_REAL)) return result;
  result = add_word_trait(given, result);
  if (gives_inexact(given)) result.kinds &= KINDS(FLONUM) | KINDS(COMPLEX);
  if (gives_inexact(given) || is_zero_if_exact(given)) {
    result.traits |= TRAIT_EXACT_IS_ZERO;
    result.kinds &= ~(KINDS(BIGNUM) | KINDS(RATIO));
  }
  if (!((first.kinds | last.kinds) & KINDS(COMPLEX)) && gives_no_negative(given)) {
    result.traits |= TRAIT_NOT_NEGATIVE;
    result.kinds &= ~KINDS(COMPLEX);
  }
  return result;
}

int power_of_two_bits(const Node *node) {
  if (node->op != OP_CONSTANT) return -1;
  value number = node->constant;
  if (fits_word(number, false))
    return __builtin_popcountl(low_word(number)) == 1 ? __builtin_ctzl(low_word(number)) : -1;
  bool is_largest = is_bignum(number) && integer_length(number) == make_index(WORD_BITS + 1) &&
                    first_set_bit(number) == make_index(WORD_BITS) &&
                    !(header_of(number) & HEADER_FLAG);
  return is_largest ? WORD_BITS : -1;
}
