// Generic +, -, * and /. An inexact operand makes the result inexact, even in (* 0 1.5), so that
// the optimizer knows a result's type from its operands' types.
#include "runtime/numbers/beyond.h"

// Two real numbers, of which at least one is a flonum, as doubles.
typedef struct {
  double left, right;
  bool is_beyond; // if so, one of the doubles will not do
} Rounded;

INLINE Rounded round_both(value left, value right) {
  double first = real_to_double(left), second = real_to_double(right);
  return (Rounded){first, second,
                   is_beyond_doubles(left, first) || is_beyond_doubles(right, second)};
}

OTHER_CASES value add_by_level(value left, value right) {
  switch (common_level(left, right)) {
  case LEVEL_INTEGER: return smelt_integer_add(left, right);
  case LEVEL_RATIO: return smelt_rational_add(left, right);
  case LEVEL_FLONUM: {
    Rounded rounded = round_both(left, right);
    return rounded.is_beyond ? smelt_add_beyond_doubles(smelt_add, left, right)
                             : make_flonum(rounded.left + rounded.right);
  }
  case LEVEL_COMPLEX: return smelt_complex_add(left, right);
  default: return smelt_reject_numbers("+", EXPECT_NUMBER, left, right);
  }
}

value smelt_add(value left, value right) {
  if (both_immediate_flonums(left, right))
    return make_flonum(flonum_value(left) + flonum_value(right));
  if (both_fixnums(left, right) && fixnum_add_fits(left, right)) return fixnum_add(left, right);
  return add_by_level(left, right);
}

OTHER_CASES value subtract_by_level(value left, value right) {
  switch (common_level(left, right)) {
  case LEVEL_INTEGER: return smelt_integer_subtract(left, right);
  case LEVEL_RATIO: return smelt_rational_subtract(left, right);
  case LEVEL_FLONUM: {
    Rounded rounded = round_both(left, right);
    return rounded.is_beyond ? smelt_add_beyond_doubles(smelt_subtract, left, right)
                             : make_flonum(rounded.left - rounded.right);
  }
  case LEVEL_COMPLEX: return smelt_complex_subtract(left, right);
  default: return smelt_reject_numbers("-", EXPECT_NUMBER, left, right);
  }
}

value smelt_subtract(value left, value right) {
  if (both_immediate_flonums(left, right))
    return make_flonum(flonum_value(left) - flonum_value(right));
  if (both_fixnums(left, right) && fixnum_subtract_fits(left, right))
    return fixnum_subtract(left, right);
  return subtract_by_level(left, right);
}

OTHER_CASES value multiply_by_level(value left, value right) {
  switch (common_level(left, right)) {
  case LEVEL_INTEGER: return smelt_integer_multiply(left, right);
  case LEVEL_RATIO: return smelt_rational_multiply(left, right);
  case LEVEL_FLONUM: {
    Rounded rounded = round_both(left, right);
    return rounded.is_beyond ? smelt_multiply_beyond_doubles(smelt_multiply, left, right)
                             : make_flonum(rounded.left * rounded.right);
  }
  case LEVEL_COMPLEX: return smelt_complex_multiply(left, right);
  default: return smelt_reject_numbers("*", EXPECT_NUMBER, left, right);
  }
}

value smelt_multiply(value left, value right) {
  if (both_immediate_flonums(left, right))
    return make_flonum(flonum_value(left) * flonum_value(right));
  if (both_fixnums(left, right) && fixnum_multiply_fits(left, right))
    return fixnum_multiply(left, right);
  return multiply_by_level(left, right);
}

OTHER_CASES value divide_by_level(value left, value right) {
  Level level = common_level(left, right);
  if (level == LEVEL_NONE) return smelt_reject_numbers("/", EXPECT_NUMBER, left, right);
  if (right == EXACT_ZERO) return smelt_fail_division_by_zero("/");
  if (level == LEVEL_COMPLEX) return smelt_complex_divide(left, right);
  if (level != LEVEL_FLONUM) return smelt_rational_divide(left, right);
  Rounded rounded = round_both(left, right);
  return rounded.is_beyond ? smelt_multiply_beyond_doubles(smelt_divide, left, right)
                           : make_flonum(rounded.left / rounded.right);
}

value smelt_divide(value left, value right) {
  if (both_immediate_flonums(left, right))
    return make_flonum(flonum_value(left) / flonum_value(right));
  if (both_fixnums(left, right) && fixnum_divides_exactly(left, right))
    return fixnum_divide(left, right);
  return divide_by_level(left, right);
}

value smelt_negate(value number) {
  switch (level_of(number)) {
  case LEVEL_INTEGER: return smelt_integer_negate(number);
  case LEVEL_RATIO: return smelt_rational_negate(number);
  case LEVEL_FLONUM: return make_flonum(-flonum_value(number));
  case LEVEL_COMPLEX:
    return make_two_part_number(KIND_COMPLEX, smelt_negate(real_part(number)),
                                smelt_negate(imaginary_part(number)));
  default: return smelt_reject_number("-", EXPECT_NUMBER, number);
  }
}

value smelt_abs(value real) {
  if (is_flonum(real)) return make_flonum(flonum_abs(flonum_value(real)));
  if (!is_real(real)) return smelt_reject_number("abs", EXPECT_REAL, real);
  return real_is_negative(real) ? smelt_negate(real) : real;
}
