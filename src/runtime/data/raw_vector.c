#include "runtime/data/raw_vector.h"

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

value smelt_raw_vector(size_t count, const value *arguments) {
  Kind kind = (Kind)index_value(arguments[0]);
  value vector = smelt_vector(count - 1, arguments + 1);
  *header_at(vector, TAG_VECTOR) = HEADER(kind, count - 1);
  for (size_t index = 1; index < count; index++)
    vector_slots(vector)[index - 1] = smelt_raw_slot(kind, arguments[index]);
  return vector;
}
