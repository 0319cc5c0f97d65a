// The layout of a record whose type has raw fields (optimize/numbers/raw_fields.c):
//
//   [header][the raw fields, in their order][rare values, if any field is guessed][the others]
//
// A raw field is a bare word or a bare double. A guessed field is a double that is nearly always
// the field's value. The slot of rare values is FALSE while that is so of every guessed field.
// Otherwise it is a vector that has, for each raw field, the true value or UNDEFINED.
#ifndef SMELT_RUNTIME_DATA_RAW_FIELDS_H
#define SMELT_RUNTIME_DATA_RAW_FIELDS_H

#include "runtime/data/record.h"
#include "runtime/data/vector.h"
#include "runtime/numbers/word.h"

enum { RAW_FIELDS_MAX = 60 };

// `set` is one of the slots of a type that have a bit for each field.
INLINE uint64_t field_set(value type, size_t set) { return index_value(object_slots(type)[set]); }
INLINE bool is_field_in(value type, size_t set, size_t field) {
  return field < RAW_FIELDS_MAX && field_set(type, set) >> field & 1;
}

INLINE bool is_raw_field(value type, size_t field) {
  return is_field_in(type, RECORD_TYPE_RAW_FIELDS, field);
}
INLINE bool has_guessed_fields(value type) {
  return field_set(type, RECORD_TYPE_GUESSED_FIELDS) != 0;
}
INLINE size_t raw_field_count(value type) {
  return (size_t)__builtin_popcountl(field_set(type, RECORD_TYPE_RAW_FIELDS));
}

INLINE size_t record_field_word(value type, size_t field) {
  uint64_t from_here =
      field < RAW_FIELDS_MAX ? field_set(type, RECORD_TYPE_RAW_FIELDS) >> field : 0;
  size_t raw_after = (size_t)__builtin_popcountl(from_here);
  return is_raw_field(type, field) ? raw_field_count(type) - raw_after
                                   : field + raw_after + has_guessed_fields(type);
}

// The value of a field, or UNDEFINED if that is a bare number.
value smelt_stored_field(value record, size_t field);
// That number, which may have to be boxed.
value smelt_raw_field(value record, size_t field);

INLINE double record_ref_double(value record, value type __attribute__((unused)), value word) {
  return ((double *)object_data(record))[index_value(word)];
}

INLINE value record_set_double(value record, value type __attribute__((unused)), value word,
                               double field) {
  ((double *)object_data(record))[index_value(word)] = field;
  return UNSPECIFIED;
}

INLINE Word record_ref_word(value record, value type __attribute__((unused)), value word) {
  return ((Word *)object_data(record))[index_value(word)];
}

INLINE value record_set_word(value record, value type __attribute__((unused)), value word,
                             Word field) {
  ((Word *)object_data(record))[index_value(word)] = field;
  return UNSPECIFIED;
}

// `rare` may be UNDEFINED, to say that the double is the field's value again.
COLD void smelt_set_rare(value record, value word, value rare);

INLINE value record_ref_rare(value record, value type, value word, value first_slot) {
  value rare_values = record_ref(record, type, first_slot);
  return LIKELY(rare_values == FALSE) ? UNDEFINED : vector_ref(rare_values, word);
}

INLINE value rare_or_double(double number, value rare) {
  return LIKELY(rare == UNDEFINED) ? make_flonum(number) : rare;
}

INLINE value record_drop_rare(value record, value type, value word, value first_slot) {
  if (UNLIKELY(record_ref_rare(record, type, word, first_slot) != UNDEFINED))
    smelt_set_rare(record, word, UNDEFINED);
  return UNSPECIFIED;
}

INLINE value record_set_guessed(value record, value type, value word, value first_slot,
                                value field) {
  if (UNLIKELY(!is_flonum(field))) return smelt_set_rare(record, word, field), UNSPECIFIED;
  record_set_double(record, type, word, flonum_value(field));
  return record_drop_rare(record, type, word, first_slot);
}

#endif
