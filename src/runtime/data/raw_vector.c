#include "runtime/data/raw_vector.h"

#include "runtime/control/failure.h"

bool smelt_has_blanks;

value smelt_raw_element(value vector, size_t index) {
  return header_kind(vector_header(vector)) == KIND_WORD_VECTOR
             ? make_word(vector_ref_word(vector, make_index(index)))
             : double_to_element(vector_ref_double(vector, make_index(index)));
}

value smelt_raw_slot(Kind kind, value element) {
  return FROM_BITS(kind == KIND_WORD_VECTOR ? low_word(element)
                                            : double_to_bits(element_to_double(element)));
}

value smelt_make_ordinary(value object) {
  // An empty raw vector has a word of padding, and no element to go wrong.
  if (!is_vector(object) || !is_raw_vector(object) || vector_count(object) == 0) return UNSPECIFIED;
  size_t count = vector_count(object), boxes = 0;
  for (size_t index = 0; index < count; index++)
    boxes += !is_immediate_flonum(immediate_flonum(vector_ref_double(object, make_index(index))));
  if (boxes && !smelt_has_room(2 * boxes * sizeof(value))) return smelt_fail_out_of_memory();
  for (size_t index = 0; index < count; index++)
    vector_slots(object)[index] = smelt_raw_element(object, index);
  *header_at(object, TAG_VECTOR) = HEADER(KIND_VECTOR, count);
  smelt_remember_slots(vector_slots(object), count);
  note_bulk_allocation();
  return UNSPECIFIED;
}

value smelt_raw_vector(size_t count, const value *arguments) {
  Kind kind = (Kind)index_value(arguments[0]);
  value vector = smelt_vector(count - 1, arguments + 1);
  for (size_t index = 1; index < count; index++)
    if (is_complex(arguments[index])) return vector;
  *header_at(vector, TAG_VECTOR) = HEADER(kind, count - 1);
  for (size_t index = 1; index < count; index++)
    vector_slots(vector)[index - 1] = smelt_raw_slot(kind, arguments[index]);
  return vector;
}
