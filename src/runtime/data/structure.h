// Structures: the immutable objects of Smelt's libraries that `equal?` and `hash` look into, such
// as the pairs of SRFI 116. Records cannot serve, since they are compared by identity, and the
// optimizer changes their layout. The first slot is a symbol that names the type.
#ifndef SMELT_RUNTIME_DATA_STRUCTURE_H
#define SMELT_RUNTIME_DATA_STRUCTURE_H

#include "runtime/data/vector.h"

INLINE bool is_structure(value object) { return is_object_of(object, KIND_STRUCTURE); }

// The name of its type, or FALSE for any other object.
INLINE value structure_type(value object) {
  return is_structure(object) ? object_slots(object)[0] : FALSE;
}

INLINE value structure_length(value structure) { return make_index(object_length(structure)); }

INLINE value structure_ref(value structure, value index) {
  return object_slots(structure)[index_value(index)];
}

INLINE value new_structure(size_t count, const value *slots) {
  value structure = allocate_object(HEADER(KIND_STRUCTURE, count), count);
  for (size_t index = 0; index < count; index++) object_slots(structure)[index] = slots[index];
  return structure;
}

INLINE value structure_of_one(value type, value first) {
  return new_structure(2, (value[]){type, first});
}
INLINE value structure_of_two(value type, value first, value second) {
  return new_structure(3, (value[]){type, first, second});
}
INLINE value structure_of_three(value type, value first, value second, value third) {
  return new_structure(4, (value[]){type, first, second, third});
}

// A structure is laid out as a vector is, so a walk over data may read it as one. The result must
// not be stored in the heap. Any other object is returned as it is.
INLINE value structure_as_vector(value object) {
  return is_structure(object) ? FROM_BITS(bits_of(object) - TAG_OBJECT + TAG_VECTOR) : object;
}

#endif
