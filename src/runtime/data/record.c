#include "runtime/data/record.h"

#include "runtime/control/failure.h"
#include "runtime/data/pair.h"
#include "runtime/data/record_numbers.h"
#include "runtime/data/vector.h"

static value new_type(value number, value name, value fields, value parent, value mutability) {
  value type = allocate_object(HEADER(KIND_RECORD_TYPE, RECORD_TYPE_SLOTS), RECORD_TYPE_SLOTS);
  value *slots = object_slots(type);
  slots[RECORD_TYPE_NUMBER] = number;
  slots[RECORD_TYPE_NAME] = name;
  slots[RECORD_TYPE_FIELDS] = fields;
  slots[RECORD_TYPE_RAW_FIELDS] = make_index(0);
  slots[RECORD_TYPE_PARENT] = parent;
  slots[RECORD_TYPE_MUTABILITY] = mutability;
  slots[RECORD_TYPE_WORD_FIELDS] = slots[RECORD_TYPE_GUESSED_FIELDS] = make_index(0);
  slots[RECORD_TYPE_INNER_TYPES] = FALSE;
  return type;
}

value smelt_make_record_type(value name, value fields) {
  if (vector_count(fields) > MIXED_WORDS_MAX)
    return smelt_fail(NIL, "a record type may have at most %d fields", MIXED_WORDS_MAX);
  return smelt_number_record_type(new_type(make_index(0), name, fields, FALSE, FALSE));
}

INLINE size_t slot_count(value type) {
  return vector_count(object_slots(type)[RECORD_TYPE_FIELDS]);
}

INLINE bool has_hidden_slot(value type) {
  size_t count = slot_count(type);
  return count > 0 && vector_slots(object_slots(type)[RECORD_TYPE_FIELDS])[count - 1] == FALSE;
}

// Raw fields come first, so this is the hidden slot even where the optimizer has moved others.
INLINE value last_slot(value record) {
  Header header = header_of(record);
  return object_slots(record)[header_raw_words(header) + header_slots(header) - 1];
}

value smelt_record_type_of(value record) {
  Header header = header_of(record);
  value type = smelt_record_type_numbered(header_label(header));
  return header_slots(header) > slot_count(type) ? last_slot(record) : type;
}

value smelt_true_record_type(value object) {
  if (!is_object_of(object, KIND_RECORD)) return FALSE;
  value type = smelt_record_type_of(object);
  return has_hidden_slot(type) ? last_slot(object) : type;
}

bool smelt_is_instance(value object, value type) {
  if (!is_record(object, type)) return false;
  value ancestor = smelt_true_record_type(object);
  while (ancestor != type && ancestor != FALSE)
    ancestor = object_slots(ancestor)[RECORD_TYPE_PARENT];
  return ancestor == type;
}

value smelt_derive_record_type(value model, value name, value fields, value parent,
                               value mutability) {
  if (vector_count(fields) > MIXED_WORDS_MAX)
    return smelt_fail(NIL, "a record type may have at most %d fields", MIXED_WORDS_MAX - 1);
  return new_type(object_slots(model)[RECORD_TYPE_NUMBER], name, fields, parent, mutability);
}

value smelt_copy_record_type(value type) {
  const value *slots = object_slots(type);
  return new_type(slots[RECORD_TYPE_NUMBER], slots[RECORD_TYPE_NAME], slots[RECORD_TYPE_FIELDS],
                  FALSE, slots[RECORD_TYPE_MUTABILITY]);
}

value smelt_blank_record(value type) {
  size_t count = slot_count(type);
  value record =
      allocate_object(MIXED_HEADER(KIND_RECORD, record_type_number(type), 0, count), count);
  for (size_t index = 0; index < count; index++) object_slots(record)[index] = FALSE;
  // The procedures of an ancestor that was defined in a body look for it in their own last slot.
  value source = smelt_record_type_numbered(record_type_number(type));
  if (has_hidden_slot(source)) {
    value root = type;
    while (object_slots(root)[RECORD_TYPE_PARENT] != FALSE)
      root = object_slots(root)[RECORD_TYPE_PARENT];
    object_slots(record)[slot_count(source) - 1] = root;
  }
  if (has_hidden_slot(type)) object_slots(record)[count - 1] = type;
  return record;
}

value smelt_record(size_t count, const value *arguments) {
  size_t fields = count - 1;
  value record = allocate_object(
      MIXED_HEADER(KIND_RECORD, record_type_number(arguments[0]), 0, fields), fields);
  for (size_t index = 0; index < fields; index++)
    object_slots(record)[index] = arguments[1 + index];
  return record;
}
