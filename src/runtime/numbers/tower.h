// What the generic primitives share: finding the level of the tower at which to work, taking
// numbers apart, and reporting a bad argument.
#ifndef SMELT_RUNTIME_NUMBERS_TOWER_H
#define SMELT_RUNTIME_NUMBERS_TOWER_H

#include "runtime/numbers/rational.h"

// Two numbers are combined at the earlier of their levels.
typedef enum { LEVEL_NONE, LEVEL_COMPLEX, LEVEL_FLONUM, LEVEL_RATIO, LEVEL_INTEGER } Level;

INLINE Level level_of(value object) {
  static const uint8_t levels[KIND_COUNT] = {
      [KIND_FIXNUM] = LEVEL_INTEGER, [KIND_BIGNUM] = LEVEL_INTEGER,  [KIND_RATIO] = LEVEL_RATIO,
      [KIND_FLONUM] = LEVEL_FLONUM,  [KIND_COMPLEX] = LEVEL_COMPLEX,
  };
  return (Level)levels[kind_of(object)];
}

INLINE Level common_level(value left, value right) {
  Level first = level_of(left), second = level_of(right);
  return first < second ? first : second;
}

INLINE bool both_immediate_flonums(value left, value right) {
  return has_tag(left, TAG_FLONUM) && has_tag(right, TAG_FLONUM);
}

INLINE double real_to_double(value real) {
  if (is_fixnum(real)) return fixnum_to_flonum(real);
  return is_flonum(real) ? flonum_value(real) : smelt_rational_to_double(real);
}

INLINE bool real_is_negative(value real) {
  return is_flonum(real) ? flonum_value(real) < 0 : integer_is_negative(numerator_of(real));
}

typedef _Complex double ComplexDouble;

INLINE ComplexDouble to_complex_double(value number) {
  return __builtin_complex(real_to_double(real_part(number)),
                           real_to_double(imaginary_part(number)));
}

INLINE value make_inexact_complex(double real, double imaginary) {
  return allocate_two_part_number(KIND_COMPLEX, make_flonum(real), make_flonum(imaginary));
}

INLINE value from_complex_double(ComplexDouble number) {
  return make_inexact_complex(__real__ number, __imag__ number);
}

// The number is about result * 2^exponent. The exponent is even, and is zero unless the number is
// exact, and too large or too small for doubles.
ComplexDouble smelt_complex_to_scaled_double(value number, int64_t *exponent);

// Arithmetic on two numbers of which at least one is complex. The divisor is not exact zero.
value smelt_complex_add(value left, value right);
value smelt_complex_subtract(value left, value right);
value smelt_complex_multiply(value left, value right);
value smelt_complex_divide(value left, value right);

typedef enum { EXPECT_NUMBER, EXPECT_REAL, EXPECT_RATIONAL, EXPECT_INTEGER } Expectation;

// These record that an argument is not what the operation expects, and return FAILED. An argument
// that is itself FAILED keeps its own error, so calls of generic primitives can be nested.
COLD value smelt_reject_number(const char *operation, Expectation expected, value argument);
COLD value smelt_reject_numbers(const char *operation, Expectation expected, value left,
                                value right);
COLD value smelt_fail_division_by_zero(const char *operation);

#endif
