// Vectors. Ranges are the indices `start` (included) and `end` (excluded).
#ifndef SMELT_RUNTIME_DATA_VECTOR_H
#define SMELT_RUNTIME_DATA_VECTOR_H

#include "runtime/memory/heap.h"

INLINE Header vector_header(value vector) { return *header_at(vector, TAG_VECTOR); }
INLINE size_t vector_count(value vector) { return header_length(vector_header(vector)); }
INLINE value *vector_slots(value vector) { return slots_at(vector, TAG_VECTOR); }

// A fixnum is already the offset in bytes of its element.
INLINE value *vector_slot(value vector, value index) {
  return (value *)((char *)vector_slots(vector) + bits_of(index));
}

INLINE value vector_length(value vector) {
  return FROM_BITS(vector_header(vector) >> (LENGTH_SHIFT - TAG_BITS));
}

INLINE value vector_ref(value vector, value index) { return *vector_slot(vector, index); }

INLINE value vector_set(value vector, value index, value element) {
  store_slot(vector_slot(vector, index), element);
  return UNSPECIFIED;
}

value smelt_vector(size_t count, const value *elements);
value smelt_make_vector(value length, value fill);
value smelt_list_to_vector(value list);
// (list->vector (reverse list)), with the same errors.
value smelt_reversed_list_to_vector(value list);
value smelt_vector_to_list(value vector, value start, value end);
value smelt_vector_copy(value vector, value start, value end);
value smelt_vector_copy_into(value target, value at, value source, value start, value end);
value smelt_vector_fill(value vector, value fill, value start, value end);
value smelt_vector_append(size_t count, const value *vectors);

#endif
