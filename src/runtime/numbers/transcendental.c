// Generic exponentials, logarithms and trigonometry. A result is exact only at the one argument
// where it is rational, such as (exp 0), and complex only where it has to be.
#include <complex.h>
#include <math.h>

#include "runtime/numbers/angles.h"
#include "runtime/numbers/beyond.h"

typedef struct {
  const char *name;
  double (*on_real)(double);
  ComplexDouble (*on_complex)(ComplexDouble);
  int exact_argument, exact_result;
  bool is_real_only_within_one;
} Function;

// For asin and acos. Far from zero, doubling the argument only adds log 2 to the imaginary part.
static value evaluate_arc(ComplexDouble (*arc)(ComplexDouble), value number) {
  ComplexDouble argument = to_complex_double(number);
  int64_t twos = 0;
  if (isinf(creal(argument)) || isinf(cimag(argument)))
    argument = smelt_complex_to_scaled_double(number, &twos);
  // R7RS's formulas approach the right-hand branch cut from below and the left-hand one from above.
  if (is_real(number)) argument = __builtin_complex(creal(argument), copysign(0, -creal(argument)));
  ComplexDouble result = arc(argument);
  return make_inexact_complex(creal(result),
                              cimag(result) + copysign((double)twos * log(2), cimag(result)));
}

INLINE value evaluate(Function function, value number) {
  if (number == make_fixnum(function.exact_argument)) return make_fixnum(function.exact_result);
  if (is_complex(number))
    return function.is_real_only_within_one
               ? evaluate_arc(function.on_complex, number)
               : from_complex_double(function.on_complex(to_complex_double(number)));
  if (!is_real(number)) return smelt_reject_number(function.name, EXPECT_NUMBER, number);
  double real = real_to_double(number);
  if (!function.is_real_only_within_one || flonum_is_within_one(real))
    return make_flonum(function.on_real(real));
  return evaluate_arc(function.on_complex, number);
}

// The number without the whole turns of its real part, or of its imaginary part. It may be FAILED.
INLINE value reduce_real_part(value number) {
  if (has_tag(number, TAG_FLONUM) || !is_number(number) || is_inexact(number)) return number;
  return smelt_make_rectangular(smelt_reduce_angle(real_part(number)), imaginary_part(number));
}

INLINE value reduce_imaginary_part(value number) {
  if (!is_complex(number) || is_inexact(number)) return number;
  return smelt_make_rectangular(real_part(number), smelt_reduce_angle(imaginary_part(number)));
}

value smelt_exp(value number) {
  return evaluate((Function){"exp", exp, cexp, 0, 1, false}, reduce_imaginary_part(number));
}
value smelt_sin(value number) {
  return evaluate((Function){"sin", sin, csin, 0, 0, false}, reduce_real_part(number));
}
value smelt_cos(value number) {
  return evaluate((Function){"cos", cos, ccos, 0, 1, false}, reduce_real_part(number));
}
value smelt_tan(value number) {
  return evaluate((Function){"tan", tan, ctan, 0, 0, false}, reduce_real_part(number));
}
value smelt_asin(value number) {
  return evaluate((Function){"asin", asin, casin, 0, 0, true}, number);
}
value smelt_acos(value number) {
  return evaluate((Function){"acos", acos, cacos, 1, 0, true}, number);
}
value smelt_atan(value number) {
  // R7RS's formula approaches the lower branch cut from the left. An exact zero has no sign to say
  // so.
  if (is_complex(number) && real_part(number) == EXACT_ZERO &&
      real_to_double(imaginary_part(number)) < -1)
    number = make_inexact_complex(-0.0, real_to_double(imaginary_part(number)));
  return evaluate((Function){"atan", atan, catan, 0, 0, false}, number);
}

static value log_of_magnitude(value real, double (*logarithm)(double)) {
  double rounded = real_to_double(real);
  // Near 1, the digits that rounding drops are the ones that make the logarithm.
  if (is_ratio(real) && fabs(fabs(rounded) - 1) < 0.125) {
    value excess = smelt_subtract(smelt_abs(real), EXACT_ONE);
    if (excess == FAILED) return FAILED;
    return make_flonum(log1p(real_to_double(excess)) * logarithm(M_E));
  }
  if (!is_beyond_doubles(real, rounded)) return make_flonum(logarithm(fabs(rounded)));
  int64_t exponent;
  double scaled = smelt_rational_to_scaled_double(real, &exponent);
  return make_flonum(logarithm(fabs(scaled)) + (double)exponent * logarithm(2));
}

value smelt_log(value number) {
  if (number == EXACT_ONE) return EXACT_ZERO;
  if (is_complex(number)) {
    int64_t twos;
    ComplexDouble logarithm = clog(smelt_complex_to_scaled_double(number, &twos));
    return make_inexact_complex(creal(logarithm) + (double)twos * log(2), cimag(logarithm));
  }
  if (!is_real(number)) return smelt_reject_number("log", EXPECT_NUMBER, number);
  value real = log_of_magnitude(number, log);
  bool is_minus_zero =
      is_flonum(number) && flonum_value(number) == 0 && signbit(flonum_value(number));
  return real_is_negative(number) || is_minus_zero ? smelt_make_rectangular(real, make_flonum(M_PI))
                                                   : real;
}

// The logarithm of a number that is very near 1 is their difference, and may be beyond doubles.
static value unrounded_log(value number) {
  if (!is_ratio(number) || real_to_double(number) != 1) return smelt_log(number);
  return smelt_subtract(number, EXACT_ONE);
}

value smelt_log_in_base(value number, value base) {
  if (!is_number(number) || !is_number(base))
    return smelt_reject_numbers("log", EXPECT_NUMBER, number, base);
  if (base == EXACT_ONE) return smelt_fail_division_by_zero("log");
  // A quotient of two logarithms would make (log 1000 10) a little less than 3.
  if (is_real(number) && !real_is_negative(number) && is_real(base)) {
    if (real_to_double(base) == 10) return log_of_magnitude(number, log10);
    if (real_to_double(base) == 2) return log_of_magnitude(number, log2);
  }
  value quotient = smelt_divide(unrounded_log(number), unrounded_log(base));
  return number == EXACT_ONE ? quotient : smelt_inexact(quotient);
}

// Only the slope matters, and it may be in range where a coordinate is not.
static value angle_beyond_doubles(value y, value x) {
  double rise = smelt_stand_in(y), run = smelt_stand_in(x);
  if (rise == 0 || run == 0 || !isfinite(rise) || !isfinite(run))
    return make_flonum(atan2(rise, run));
  value slope = smelt_divide(y, smelt_abs(x));
  return slope == FAILED ? FAILED : make_flonum(atan2(real_to_double(slope), copysign(1, run)));
}

value smelt_atan2(value y, value x) {
  Level level = common_level(y, x);
  if (level < LEVEL_FLONUM) return smelt_reject_numbers("atan", EXPECT_REAL, y, x);
  if (y == EXACT_ZERO && x == EXACT_ZERO) return smelt_fail(NIL, "atan: undefined for 0 and 0");
  if (y == EXACT_ZERO && level != LEVEL_FLONUM && !real_is_negative(x)) return EXACT_ZERO;
  double rise = real_to_double(y), run = real_to_double(x);
  if (is_beyond_doubles(y, rise) || is_beyond_doubles(x, run)) return angle_beyond_doubles(y, x);
  // An exact zero is on neither side of the vertical axis, so R7RS puts the angle on that axis,
  // where C's would lie along the other.
  if (x == EXACT_ZERO && rise == 0) return make_flonum(copysign(M_PI_2, rise));
  return make_flonum(atan2(rise, run));
}
