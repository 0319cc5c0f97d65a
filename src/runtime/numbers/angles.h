// Exact angles that are too large to be rounded.
#ifndef SMELT_RUNTIME_NUMBERS_ANGLES_H
#define SMELT_RUNTIME_NUMBERS_ANGLES_H

#include "runtime/value.h"

// A real number with the same sine and cosine as this one, which a double can stand for. Rounding
// 10^22 + 1 would move it by a whole radian, so its whole turns are dropped first. The result may
// be FAILED.
value smelt_reduce_angle(value real);

#endif
