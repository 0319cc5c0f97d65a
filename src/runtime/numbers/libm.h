// The rest of C's mathematical library, on unboxed flonums.
#ifndef SMELT_RUNTIME_NUMBERS_LIBM_H
#define SMELT_RUNTIME_NUMBERS_LIBM_H

#include "runtime/numbers/flonum_operations.h"

#define UNARY(function, name)                                                                      \
  INLINE double libm_##function(double x) { return __builtin_##function(unforeseen(x)); }
#define BINARY(function, name)                                                                     \
  INLINE double libm_##function(double x, double y) {                                              \
    return __builtin_##function(unforeseen(x), y);                                                 \
  }
#include "runtime/numbers/libm.def"
#undef UNARY
#undef BINARY

INLINE double libm_fma(double x, double y, double z) { return __builtin_fma(x, y, z); }

double smelt_scale_flonum(double number, value exponent);
double smelt_first_bessel(value order, double number);
double smelt_second_bessel(value order, double number);
// At least three low bits of the rounded quotient, with its sign.
value smelt_low_quotient_bits(double dividend, double divisor);

#endif
