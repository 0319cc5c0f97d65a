// The generic numeric primitives. Each takes any values, checks them, and may return FAILED.
#ifndef SMELT_RUNTIME_NUMBERS_GENERIC_H
#define SMELT_RUNTIME_NUMBERS_GENERIC_H

#include "runtime/numbers/fixnum_operations.h"
#include "runtime/numbers/flonum_operations.h"
#include "runtime/numbers/number.h"
#include "runtime/numbers/select.h"

// arithmetic.c
value smelt_add(value left, value right);
value smelt_subtract(value left, value right);
value smelt_multiply(value left, value right);
value smelt_divide(value left, value right);
value smelt_negate(value number);
value smelt_abs(value real);

// comparison.c
value smelt_equal_numbers(value left, value right);
value smelt_less(value left, value right);
value smelt_greater(value left, value right);
value smelt_at_most(value left, value right);
value smelt_at_least(value left, value right);
value smelt_min(value left, value right);
value smelt_max(value left, value right);

// predicates.c
bool smelt_is_rational(value object);
bool smelt_is_integer(value object);
value smelt_is_zero(value number);
value smelt_is_positive(value real);
value smelt_is_negative(value real);
value smelt_is_odd(value integer);
value smelt_is_even(value integer);
value smelt_is_nan(value number);
value smelt_is_finite(value number);
value smelt_is_infinite(value number);

INLINE bool is_integer(value object) { return is_fixnum(object) || smelt_is_integer(object); }

// division.c
value smelt_quotient(value dividend, value divisor);
value smelt_remainder(value dividend, value divisor);
value smelt_floor_quotient(value dividend, value divisor);
value smelt_modulo(value dividend, value divisor);
value smelt_truncate_divide(value dividend, value divisor);
value smelt_floor_divide(value dividend, value divisor);
value smelt_gcd(value left, value right);
value smelt_lcm(value left, value right);

// rounding.c
value smelt_floor(value real);
value smelt_ceiling(value real);
value smelt_truncate(value real);
value smelt_round(value real);
value smelt_numerator(value rational);
value smelt_denominator(value rational);

// exactness.c
value smelt_exact(value number);
value smelt_inexact(value number);

// complex.c
value smelt_make_rectangular(value real, value imaginary);
value smelt_make_polar(value magnitude, value angle);
value smelt_magnitude(value number);
value smelt_angle(value number);

// powers.c
value smelt_sqrt(value number);
value smelt_exact_integer_sqrt(value integer);
value smelt_expt(value base, value exponent);

// transcendental.c
value smelt_exp(value number);
value smelt_log(value number);
value smelt_log_in_base(value number, value base);
value smelt_sin(value number);
value smelt_cos(value number);
value smelt_tan(value number);
value smelt_asin(value number);
value smelt_acos(value number);
value smelt_atan(value number);
value smelt_atan2(value y, value x);

// number_strings.c
value smelt_number_to_string(value number, value radix);
value smelt_string_to_number(value string, value radix);

#endif
