#include "runtime/data/order.h"

#include "runtime/data/numeric_vector.h"
#include "runtime/data/record.h"
#include "runtime/memory/identity.h"

#include <string.h>

static int order_words(uint64_t left, uint64_t right) { return (left > right) - (left < right); }

// An object that never moves has its address for an identity, which might equal another's number.
static int order_identities(value left, value right) {
  if (!is_pointer(left) && !is_pointer(right)) return order_words(bits_of(left), bits_of(right));
  if (is_pointer(left) != is_pointer(right)) return is_pointer(left) ? 1 : -1;
  uint64_t first = smelt_identity(left), second = smelt_identity(right);
  int order = order_words(first == bits_of(left), second == bits_of(right));
  return order ? order : order_words(first, second);
}

// For two bignums, or two numeric vectors of one kind.
static int order_raw_objects(value left, value right) {
  int order = order_words(header_of(left), header_of(right));
  if (order) return order;
  if (!is_float_vector(left)) {
    order = memcmp(object_data(left), object_data(right), raw_bytes(header_of(left)));
    return (order > 0) - (order < 0);
  }
  for (size_t index = 0; !order && index < object_length(left); index++)
    order =
        order_words(smelt_float_element_bits(left, index), smelt_float_element_bits(right, index));
  return order;
}

static int order_by_type(value left, value right) {
  Kind kind = kind_of(left);
  int order = order_words(kind, kind_of(right));
  if (order) return order;
  switch (kind) {
  case KIND_FLONUM:
    return order_words(canonical_bits(flonum_value(left)), canonical_bits(flonum_value(right)));
  case KIND_BIGNUM: return order_raw_objects(left, right);
  case KIND_RATIO:
  case KIND_COMPLEX:
    order = order_by_type(object_slots(left)[0], object_slots(right)[0]);
    return order ? order : order_by_type(object_slots(left)[1], object_slots(right)[1]);
  case KIND_STRUCTURE: // the caller compares the slots
    return order_words(object_length(left), object_length(right));
  case KIND_RECORD:
    order = order_words(index_value(record_number(left)), index_value(record_number(right)));
    return order ? order : order_identities(left, right);
  default:
    return smelt_numeric_type(kind) ? order_raw_objects(left, right)
                                    : order_identities(left, right);
  }
}

value smelt_order_by_type(value left, value right) {
  return make_fixnum(order_by_type(left, right));
}

value smelt_order_by_identity(value left, value right) {
  return make_fixnum(order_identities(left, right));
}
