#include "runtime/numbers/beyond.h"

#include <math.h>

static bool is_real_beyond_doubles(value real) {
  return !is_flonum(real) && is_beyond_doubles(real, real_to_double(real));
}

bool smelt_has_part_beyond_doubles(value number) {
  return is_real_beyond_doubles(real_part(number)) ||
         is_real_beyond_doubles(imaginary_part(number));
}

// These can be squared, as a complex division may do, and still be neither infinite nor zero.
double smelt_stand_in(value real) {
  double rounded = real_to_double(real);
  if (!is_beyond_doubles(real, rounded)) return rounded;
  return copysign(isinf(rounded) ? 0x1p500 : 0x1p-500, rounded);
}

static value inexact_stand_in(value number) {
  double real = smelt_stand_in(real_part(number));
  return is_complex(number) ? make_inexact_complex(real, smelt_stand_in(imaginary_part(number)))
                            : make_flonum(real);
}

static value compute(NumberOperation *operation, value left, value right, bool is_exactly) {
  if (!is_exactly) return operation(inexact_stand_in(left), inexact_stand_in(right));
  value result = operation(smelt_exact(left), smelt_exact(right));
  if (result == FAILED) return FAILED;
  return is_complex(left) || is_complex(right) ? from_complex_double(to_complex_double(result))
                                               : make_flonum(real_to_double(result));
}

value smelt_add_beyond_doubles(NumberOperation *operation, value left, value right) {
  return compute(operation, left, right, smelt_is_finite(is_inexact(left) ? left : right) == TRUE);
}

// An exact zero has no sign, and nothing can be divided by it.
value smelt_multiply_beyond_doubles(NumberOperation *operation, value left, value right) {
  value inexact = is_inexact(left) ? left : right;
  return compute(operation, left, right,
                 smelt_is_finite(inexact) == TRUE && smelt_is_zero(inexact) == FALSE);
}
