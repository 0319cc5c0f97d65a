// Complex numbers. A real operand is never given an imaginary part of 0.0: that would lose the sign
// of a zero, and turn an infinity into NaN.
#include <math.h>

#include "runtime/numbers/angles.h"
#include "runtime/numbers/beyond.h"

value smelt_make_rectangular(value real, value imaginary) {
  if (both_immediate_flonums(real, imaginary))
    return make_two_part_number(KIND_COMPLEX, real, imaginary);
  Level level = common_level(real, imaginary);
  if (level < LEVEL_FLONUM)
    return smelt_reject_numbers("make-rectangular", EXPECT_REAL, real, imaginary);
  if (imaginary == EXACT_ZERO) return real;
  if (level != LEVEL_FLONUM) return make_two_part_number(KIND_COMPLEX, real, imaginary);
  return make_inexact_complex(real_to_double(real), real_to_double(imaginary));
}

value smelt_make_polar(value magnitude, value angle) {
  if (!is_real(magnitude) || !is_real(angle))
    return smelt_reject_numbers("make-polar", EXPECT_REAL, magnitude, angle);
  if (magnitude == EXACT_ZERO || angle == EXACT_ZERO) return magnitude;
  angle = smelt_reduce_angle(angle);
  if (angle == FAILED) return FAILED;
  double radians = real_to_double(angle);
  // The sine of a tiny angle is the angle.
  value sine = is_beyond_doubles(angle, radians) ? angle : make_flonum(sin(radians));
  return smelt_make_rectangular(smelt_multiply(magnitude, make_flonum(cos(radians))),
                                smelt_multiply(magnitude, sine));
}

static value squared_magnitude(value number) {
  value real = real_part(number), imaginary = imaginary_part(number);
  return smelt_add(smelt_multiply(real, real), smelt_multiply(imaginary, imaginary));
}

value smelt_magnitude(value number) {
  if (is_real(number)) return smelt_abs(number);
  if (!is_complex(number)) return smelt_reject_number("magnitude", EXPECT_NUMBER, number);
  if (is_exact(number)) return smelt_sqrt(squared_magnitude(number));
  return make_flonum(hypot(flonum_value(real_part(number)), flonum_value(imaginary_part(number))));
}

value smelt_angle(value number) {
  if (!is_number(number)) return smelt_reject_number("angle", EXPECT_NUMBER, number);
  return number == EXACT_ZERO ? EXACT_ZERO : smelt_atan2(imaginary_part(number), real_part(number));
}

// The usual operands: two complex numbers whose four parts are immediate flonums.
INLINE bool has_immediate_parts(value number) {
  return is_complex(number) &&
         both_immediate_flonums(object_slots(number)[0], object_slots(number)[1]);
}

INLINE ComplexDouble inexact_parts(value number) {
  const value *parts = object_slots(number);
  return __builtin_complex(flonum_value(parts[0]), flonum_value(parts[1]));
}

static value add_imaginary_parts(value left, value right) {
  if (left == EXACT_ZERO) return right;
  return right == EXACT_ZERO ? left : smelt_add(left, right);
}

OTHER_CASES value add_by_parts(value left, value right) {
  return smelt_make_rectangular(smelt_add(real_part(left), real_part(right)),
                                add_imaginary_parts(imaginary_part(left), imaginary_part(right)));
}

value smelt_complex_add(value left, value right) {
  if (!has_immediate_parts(left) || !has_immediate_parts(right)) return add_by_parts(left, right);
  return from_complex_double(inexact_parts(left) + inexact_parts(right));
}

OTHER_CASES value subtract_by_parts(value left, value right) {
  return smelt_make_rectangular(
      smelt_subtract(real_part(left), real_part(right)),
      add_imaginary_parts(imaginary_part(left), smelt_negate(imaginary_part(right))));
}

value smelt_complex_subtract(value left, value right) {
  if (!has_immediate_parts(left) || !has_immediate_parts(right))
    return subtract_by_parts(left, right);
  return from_complex_double(inexact_parts(left) - inexact_parts(right));
}

static bool mixes_beyond_doubles(value left, value right) {
  return is_exact(left) != is_exact(right) &&
         smelt_has_part_beyond_doubles(is_exact(left) ? left : right);
}

OTHER_CASES value multiply_by_parts(value left, value right) {
  value a = real_part(left), b = imaginary_part(left);
  value c = real_part(right), d = imaginary_part(right);
  if (b == EXACT_ZERO) return smelt_make_rectangular(smelt_multiply(a, c), smelt_multiply(a, d));
  if (d == EXACT_ZERO) return smelt_make_rectangular(smelt_multiply(a, c), smelt_multiply(b, c));
  if (mixes_beyond_doubles(left, right))
    return smelt_multiply_beyond_doubles(smelt_multiply, left, right);
  return smelt_make_rectangular(smelt_subtract(smelt_multiply(a, c), smelt_multiply(b, d)),
                                smelt_add(smelt_multiply(a, d), smelt_multiply(b, c)));
}

value smelt_complex_multiply(value left, value right) {
  if (!has_immediate_parts(left) || !has_immediate_parts(right))
    return multiply_by_parts(left, right);
  // C's own product treats infinities differently from the formula above.
  ComplexDouble first = inexact_parts(left), second = inexact_parts(right);
  double a = __real__ first, b = __imag__ first, c = __real__ second, d = __imag__ second;
  return make_inexact_complex(a * c - b * d, a * d + b * c);
}

// C's division keeps the divisor's squared magnitude from overflowing, but not the sum of the
// dividend's parts.
static ComplexDouble inexact_quotient(ComplexDouble dividend, ComplexDouble divisor) {
  ComplexDouble quotient = dividend / divisor;
  bool has_overflowed = (isinf(__real__ quotient) || isinf(__imag__ quotient)) &&
                        isinf(fabs(__real__ dividend) + fabs(__imag__ dividend));
  return has_overflowed ? dividend * 0.5 / divisor * 2.0 : quotient;
}

value smelt_complex_divide(value left, value right) {
  if (!is_complex(right))
    return smelt_make_rectangular(smelt_divide(real_part(left), right),
                                  smelt_divide(imaginary_part(left), right));
  if (mixes_beyond_doubles(left, right))
    return smelt_multiply_beyond_doubles(smelt_divide, left, right);
  if (is_inexact(left) || is_inexact(right))
    return from_complex_double(inexact_quotient(to_complex_double(left), to_complex_double(right)));
  value conjugate = smelt_make_rectangular(real_part(right), smelt_negate(imaginary_part(right)));
  return smelt_divide(smelt_multiply(left, conjugate), squared_magnitude(right));
}
