// Generic square roots and powers. A result is exact when the arguments are and it can be.
#include <complex.h>
#include <math.h>

#include "runtime/data/values.h"
#include "runtime/numbers/beyond.h"

value smelt_exact_integer_sqrt(value integer) {
  if (!is_exact_integer(integer) || integer_is_negative(integer))
    return smelt_fail_argument("exact-integer-sqrt", 1, "an exact non-negative integer", integer);
  Division root = smelt_integer_sqrt(integer);
  if (root.quotient == FAILED) return FAILED;
  return smelt_values(2, (value[]){root.quotient, root.remainder});
}

// The root of a rational that is too large or too small for a double may well be one.
static double approximate_sqrt(value rational) {
  if (is_fixnum(rational)) return sqrt(fixnum_to_flonum(rational));
  int64_t exponent;
  double scaled = smelt_rational_to_scaled_double(rational, &exponent);
  return scalbln(sqrt(exponent & 1 ? 2 * scaled : scaled), exponent >> 1);
}

// The rational is not negative.
static value rational_sqrt(value rational) {
  Division top = smelt_integer_sqrt(numerator_of(rational));
  Division bottom = smelt_integer_sqrt(denominator_of(rational));
  if (either_failed(top.quotient, bottom.quotient)) return FAILED;
  if (top.remainder == EXACT_ZERO && bottom.remainder == EXACT_ZERO)
    return make_rational(top.quotient, bottom.quotient);
  return make_flonum(approximate_sqrt(rational));
}

// FALSE if the root of this exact complex number is not exact.
static value exact_complex_sqrt(value number) {
  const value two = make_fixnum(2);
  value magnitude = smelt_magnitude(number);
  if (is_flonum(magnitude)) return FALSE;
  value real = smelt_sqrt(smelt_divide(smelt_add(magnitude, real_part(number)), two));
  if (is_flonum(real)) return FALSE;
  return smelt_make_rectangular(real,
                                smelt_divide(imaginary_part(number), smelt_multiply(two, real)));
}

static value complex_sqrt(value number) {
  value exact_root = is_exact(number) ? exact_complex_sqrt(number) : FALSE;
  if (exact_root != FALSE) return exact_root;
  // R7RS puts a root whose real part is zero on the upper half of the axis, even from -1.0-0.0i.
  int64_t twos;
  ComplexDouble root = csqrt(smelt_complex_to_scaled_double(number, &twos));
  double imaginary = creal(root) == 0 && is_inexact(number) ? fabs(cimag(root)) : cimag(root);
  return make_inexact_complex(scalbln(creal(root), twos / 2), scalbln(imaginary, twos / 2));
}

value smelt_sqrt(value number) {
  if (is_complex(number)) return complex_sqrt(number);
  if (!is_real(number)) return smelt_reject_number("sqrt", EXPECT_NUMBER, number);
  if (real_is_negative(number))
    return smelt_make_rectangular(EXACT_ZERO, smelt_sqrt(smelt_negate(number)));
  return is_flonum(number) ? make_flonum(sqrt(flonum_value(number))) : rational_sqrt(number);
}

// Whether the powers of an exact complex number can be held. Only those of +i and -i never grow.
static bool has_room_for_complex_power(value base, value count) {
  value parts[] = {real_part(base), imaginary_part(base)};
  size_t bits = 0;
  for (size_t i = 0; i < 2; i++)
    bits += smelt_integer_bits(numerator_of(parts[i])) +
            smelt_integer_bits(denominator_of(parts[i])) - 1;
  if (bits == 1) return true;
  return is_fixnum(count) && !__builtin_mul_overflow(bits, index_value(count), &bits) &&
         smelt_has_room_to_compute(bits / GMP_NUMB_BITS);
}

static value complex_power(value base, value count) {
  if (is_exact(base) && !has_room_for_complex_power(base, count)) return smelt_fail_out_of_memory();
  // Each step allocates, and nothing is collected until the last one.
  size_t steps = smelt_integer_bits(count);
  if (!smelt_has_room_to_compute(2 * steps)) return smelt_fail_out_of_memory();
  const mp_limb_t *limbs = LIMBS_OF(count).limbs;
  value power = base;
  for (size_t bit = steps - 1; bit-- > 0;) {
    power = smelt_multiply(power, power);
    if (limbs[bit / GMP_NUMB_BITS] >> bit % GMP_NUMB_BITS & 1) power = smelt_multiply(power, base);
  }
  return power;
}

static value flonum_to_integer_power(double base, value exponent) {
  // A large exponent loses its parity when it is rounded, so the sign is settled apart.
  double magnitude = flonum_expt(fabs(base), real_to_double(exponent));
  return make_flonum(integer_is_odd(exponent) ? copysign(magnitude, base) : magnitude);
}

static value to_integer_power(value base, value exponent) {
  if (is_flonum(base)) return flonum_to_integer_power(flonum_value(base), exponent);
  if (exponent == EXACT_ZERO) return is_exact(base) ? EXACT_ONE : make_flonum(1);
  if (integer_is_negative(exponent)) {
    if (base == EXACT_ZERO) return smelt_fail_division_by_zero("expt");
    return smelt_expt(smelt_divide(EXACT_ONE, base), smelt_integer_negate(exponent));
  }
  if (is_complex(base)) return complex_power(base, exponent);
  return make_rational(smelt_integer_power(numerator_of(base), exponent),
                       smelt_integer_power(denominator_of(base), exponent));
}

static value power_of_zero(value zero, value exponent) {
  if (smelt_is_zero(exponent) == TRUE) return make_flonum(1);
  if (smelt_is_positive(real_part(exponent)) == FALSE) return smelt_fail_division_by_zero("expt");
  return is_exact(zero) && is_exact(exponent) ? EXACT_ZERO : make_flonum(0);
}

// The base may be too large or too small for a double. Then its square is too.
static double power_of_magnitude(value base, double power) {
  double rounded = fabs(real_to_double(base));
  if (is_flonum(base) || base == EXACT_ZERO || isnormal(rounded) || !(fabs(power) < 2))
    return flonum_expt(rounded, power);
  int64_t twos;
  double scaled = fabs(smelt_rational_to_scaled_double(base, &twos));
  double whole = round((double)twos * power), fraction = fma((double)twos, power, -whole);
  return scalbln(pow(scaled, power) * exp2(fraction), (long)whole);
}

// A negative base is turned by pi times the exponent. Whole turns are dropped before anything is
// rounded, or they would drown the rest.
static value turn_by_exponent(double magnitude, value exponent) {
  if (is_ratio(exponent)) {
    value bottom = denominator_of(exponent);
    value top = smelt_remainder(numerator_of(exponent), smelt_add(bottom, bottom));
    exponent = make_rational(top, bottom);
    if (exponent == FAILED) return FAILED;
  }
  double half_turns = remainder(real_to_double(exponent), 2), angle = half_turns * M_PI;
  if (fabs(half_turns) == 0.5) return make_inexact_complex(0, copysign(magnitude, half_turns));
  return make_inexact_complex(magnitude * cos(angle), angle == 0 ? 0 : magnitude * sin(angle));
}

enum { POWER_TO_CORRECT = 64 };

// A large exponent magnifies what was lost in rounding the base, which near 1 may be everything.
// So the power of the rounded base is multiplied by that of the quotient of the two bases.
static value correct_power(double magnitude, value base, value exponent) {
  if (!isnormal(magnitude)) return make_flonum(magnitude);
  value rounded = smelt_rational_from_double(real_to_double(base));
  value error = smelt_subtract(smelt_divide(base, rounded), EXACT_ONE);
  value logarithm = smelt_multiply(exponent, error);
  if (logarithm == FAILED) return FAILED;
  return make_flonum(magnitude * exp(real_to_double(logarithm)));
}

// The exponent is a ratio or a flonum.
static value real_power(value base, value exponent) {
  if (base == EXACT_ZERO && is_ratio(exponent)) return power_of_zero(base, exponent);
  double power = smelt_stand_in(exponent), magnitude = power_of_magnitude(base, power);
  if (is_ratio(base) && fabs(power) > POWER_TO_CORRECT) {
    value corrected = correct_power(magnitude, base, exponent);
    if (corrected == FAILED) return FAILED;
    magnitude = flonum_value(corrected);
  }
  if (is_ratio(exponent) || flonum_floor(power) != power)
    return real_is_negative(base) ? turn_by_exponent(magnitude, exponent) : make_flonum(magnitude);
  bool has_sign = is_flonum(base) ? signbit(flonum_value(base)) : real_is_negative(base);
  return make_flonum(has_sign && fabs(fmod(power, 2)) == 1 ? -magnitude : magnitude);
}

OTHER_CASES value power_by_level(value base, value exponent) {
  Level level = common_level(base, exponent);
  if (level == LEVEL_NONE) return smelt_reject_numbers("expt", EXPECT_NUMBER, base, exponent);
  if (is_exact_integer(exponent)) return to_integer_power(base, exponent);
  if (is_exact(base) && is_ratio(exponent) && denominator_of(exponent) == make_fixnum(2)) {
    value root = smelt_sqrt(base);
    if (root == FAILED || is_exact(root)) return smelt_expt(root, numerator_of(exponent));
  }
  if (level != LEVEL_COMPLEX) return real_power(base, exponent);
  if (smelt_is_zero(base) == TRUE) return power_of_zero(base, exponent);
  return smelt_exp(smelt_multiply(exponent, smelt_log(base)));
}

// FALSE unless the power is a fixnum.
static value fixnum_power(int64_t base, size_t exponent) {
  int64_t power = signed_word(EXACT_ONE);
  for (;;) {
    if (exponent & 1 && __builtin_mul_overflow(power, base, &power)) return FALSE;
    if (!(exponent >>= 1)) return FROM_BITS(power);
    if (__builtin_mul_overflow(base, base, &base)) return FALSE;
  }
}

value smelt_expt(value base, value exponent) {
  if (is_fixnum(base) && is_index(exponent)) {
    value power = fixnum_power(fixnum_value(base), index_value(exponent));
    if (power != FALSE) return power;
  }
  if (is_exact_integer(base) && is_index(exponent)) return smelt_integer_power(base, exponent);
  return power_by_level(base, exponent);
}
