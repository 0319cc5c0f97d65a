// Arbitrary total orders, with which the comparators of SRFI 128 break ties. Each gives -1, 0 or 1,
// as `left` comes before `right`, at the same place, or after it.
#ifndef SMELT_RUNTIME_DATA_ORDER_H
#define SMELT_RUNTIME_DATA_ORDER_H

#include "runtime/value.h"

// Objects of one type are side by side. Numbers and numeric vectors go by their contents, so that
// they are level if they are `equal?`, and all else goes by identity. Bytevectors are in order of
// their lengths, and then of their elements.
value smelt_order_by_type(value left, value right);

// Two objects are level if they are `eq?`.
value smelt_order_by_identity(value left, value right);

#endif
