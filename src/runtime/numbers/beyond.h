// Exact numbers that are beyond doubles: rounding one would give an infinity or a zero, or lose
// digits to a subnormal. When one meets an inexact number the result may still be an ordinary
// double, so it must not be rounded first.
#ifndef SMELT_RUNTIME_NUMBERS_BEYOND_H
#define SMELT_RUNTIME_NUMBERS_BEYOND_H

#include "runtime/numbers/tower.h"

// `rounded` is the real number as a double.
INLINE bool is_beyond_doubles(value real, double rounded) {
  return !is_immediate_number(real) && !is_flonum(real) && !__builtin_isnormal(rounded);
}

// Whether either part of the number is.
bool smelt_has_part_beyond_doubles(value number);

// The real number as a double, or if it is beyond them, a very large or a very small one of its
// sign. That gives the right result where the other operand is a zero, an infinity or a NaN.
double smelt_stand_in(value real);

typedef value NumberOperation(value left, value right);

// For a sum or a difference, and for a product or a quotient, of an inexact number and one that has
// a part beyond doubles. The result is computed exactly and rounded once.
value smelt_add_beyond_doubles(NumberOperation *operation, value left, value right);
value smelt_multiply_beyond_doubles(NumberOperation *operation, value left, value right);

#endif
