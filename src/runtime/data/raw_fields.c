#include "runtime/data/raw_fields.h"

value smelt_stored_field(value record, size_t field) {
  value type = smelt_record_type_of(record);
  value word = make_index(record_field_word(type, field));
  if (!is_raw_field(type, field)) return record_ref(record, type, word);
  return is_field_in(type, RECORD_TYPE_GUESSED_FIELDS, field)
             ? record_ref_rare(record, type, word, make_index(raw_field_count(type)))
             : UNDEFINED;
}

value smelt_raw_field(value record, size_t field) {
  value type = smelt_record_type_of(record);
  value word = make_index(record_field_word(type, field));
  if (is_field_in(type, RECORD_TYPE_WORD_FIELDS, field))
    return make_word(record_ref_word(record, type, word));
  return make_flonum(record_ref_double(record, type, word));
}

void smelt_set_rare(value record, value word, value rare) {
  size_t count = header_raw_words(header_of(record));
  value *slot = &object_slots(record)[count];
  // So short a vector is never refused.
  if (*slot == FALSE) store_slot(slot, smelt_make_vector(make_index(count), UNDEFINED));
  vector_set(*slot, word, rare);
  for (size_t index = 0; index < count; index++)
    if (vector_slots(*slot)[index] != UNDEFINED) return;
  *slot = FALSE;
}
