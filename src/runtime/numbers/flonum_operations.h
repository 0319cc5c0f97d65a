// Arithmetic on unboxed flonums, which the optimizer puts in place of the generic primitives.
// Built-in functions stand for <math.h>, which every emitted file would otherwise have to parse.
#ifndef SMELT_RUNTIME_NUMBERS_FLONUM_OPERATIONS_H
#define SMELT_RUNTIME_NUMBERS_FLONUM_OPERATIONS_H

#include "runtime/value.h"

// The C compiler would work out a function of a constant by itself, and not always round it as the
// library, and so the interpreter, does.
INLINE double unforeseen(double number) {
  __asm__("" : "+r"(number));
  return number;
}

// GCC's vectorizer fuses products with sums in spite of -ffp-contract=off. It makes products of
// `x + x` and `x / 2` too, so the barrier is on the terms of sums. It costs no instruction.
INLINE double unfused(double term) {
#if __GNUC__ >= 12
  return __builtin_assoc_barrier(term);
#else
  return term;
#endif
}

INLINE double flonum_identity(double number) { return number; }
INLINE double flonum_add(double left, double right) { return unfused(left) + unfused(right); }
INLINE double flonum_subtract(double left, double right) { return unfused(left) - unfused(right); }
INLINE double flonum_multiply(double left, double right) { return left * right; }
INLINE double flonum_divide(double left, double right) { return left / right; }
INLINE double flonum_negate(double number) { return -number; }
INLINE double flonum_abs(double number) { return __builtin_fabs(number); }

INLINE bool flonum_equal(double left, double right) { return left == right; }
INLINE bool flonum_less(double left, double right) { return left < right; }
INLINE bool flonum_greater(double left, double right) { return left > right; }
INLINE bool flonum_at_most(double left, double right) { return left <= right; }
INLINE bool flonum_at_least(double left, double right) { return left >= right; }

INLINE bool flonum_is_zero(double number) { return number == 0; }
INLINE bool flonum_is_positive(double number) { return number > 0; }
INLINE bool flonum_is_negative(double number) { return number < 0; }
INLINE bool flonum_is_nan(double number) { return __builtin_isnan(number); }
INLINE bool flonum_is_finite(double number) { return __builtin_isfinite(number); }
INLINE bool flonum_is_infinite(double number) { return __builtin_isinf(number) != 0; }

// A NaN on either side is the result.
INLINE double flonum_min(double left, double right) {
  return right < left || flonum_is_nan(right) ? right : left;
}

INLINE double flonum_max(double left, double right) {
  return right > left || flonum_is_nan(right) ? right : left;
}

INLINE value exact_or_number(value number, value exact) { return exact != FALSE ? exact : number; }
INLINE double flonum_unless_exact(double number, value exact __attribute__((unused))) {
  return number;
}

INLINE double flonum_floor(double number) { return __builtin_floor(number); }
INLINE double flonum_ceiling(double number) { return __builtin_ceil(number); }
INLINE double flonum_truncate(double number) { return __builtin_trunc(number); }
// Smelt never leaves the default rounding mode, in which halves go to the even neighbour.
INLINE double flonum_round(double number) { return __builtin_rint(number); }

// Truncates. Out of range, where C leaves the conversion undefined, the result is zero.
INLINE value flonum_to_fixnum(double number) {
  return make_fixnum(flonum_abs(number) < -(double)FIXNUM_MIN ? (int64_t)number : 0);
}

INLINE bool flonum_fits_fixnum(double number) {
  return flonum_abs(number) < -(double)FIXNUM_MIN && (double)(int64_t)number == number;
}

INLINE double flonum_exp(double number) { return __builtin_exp(unforeseen(number)); }
INLINE double flonum_sin(double number) { return __builtin_sin(unforeseen(number)); }
INLINE double flonum_cos(double number) { return __builtin_cos(unforeseen(number)); }
INLINE double flonum_tan(double number) { return __builtin_tan(unforeseen(number)); }
INLINE double flonum_atan(double number) { return __builtin_atan(unforeseen(number)); }
INLINE double flonum_atan2(double y, double x) { return __builtin_atan2(unforeseen(y), x); }

// Each of these guards says that the results of the functions after it are not complex.

INLINE bool flonum_is_not_negative(double number) { return !(number < 0); }
INLINE double flonum_sqrt(double number) { return __builtin_sqrt(number); }
INLINE double flonum_log(double number) { return __builtin_log(unforeseen(number)); }

INLINE bool flonum_is_within_one(double number) { return !(flonum_abs(number) > 1); }
INLINE double flonum_asin(double number) { return __builtin_asin(unforeseen(number)); }
INLINE double flonum_acos(double number) { return __builtin_acos(unforeseen(number)); }

INLINE bool flonum_power_is_real(double base, double exponent) {
  return flonum_is_not_negative(base) || flonum_floor(exponent) == exponent;
}

INLINE double flonum_expt(double base, double exponent) {
  return exponent == 2 ? base * base : __builtin_pow(unforeseen(base), unforeseen(exponent));
}

#endif
