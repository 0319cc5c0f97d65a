// Records. Each `define-record-type` in the source has one type, made when it is expanded, whose
// number is the label in the header of its instances.
//
// Types are also made while a program runs, and those keep the number of one from the source:
//
//   - Each evaluation of a definition inside a body makes a copy of its type.
//   - A type with a parent (SRFI 99) has the parent's number, and starts with the parent's slots.
//     So the parent's procedures take its instances, and need no code for that.
//
// An instance of either kind has its true type in a hidden last slot.
#ifndef SMELT_RUNTIME_DATA_RECORD_H
#define SMELT_RUNTIME_DATA_RECORD_H

#include "runtime/memory/heap.h"

enum {
  RECORD_TYPE_NUMBER,
  RECORD_TYPE_NAME,
  RECORD_TYPE_FIELDS,     // a vector with a name for each slot
  RECORD_TYPE_RAW_FIELDS, // a bit for each field that a built program stores as a bare number
  RECORD_TYPE_PARENT,     // or FALSE
  // A vector that says of each field, other than the parent's, whether it may be changed. It is
  // FALSE if the type is opaque: programs can then neither inspect it nor inherit from it.
  RECORD_TYPE_MUTABILITY,
  RECORD_TYPE_WORD_FIELDS, // these two have bits for some of the raw fields (raw_fields.h)
  RECORD_TYPE_GUESSED_FIELDS,
  // FALSE, unless a built program keeps other records within its records. Their fields then count
  // among its own, and this vector has the inner type at the first of them, and FALSE elsewhere.
  RECORD_TYPE_INNER_TYPES,
  RECORD_TYPE_SLOTS
};

// `name` is a symbol and `fields` a vector of symbols, of which the last may be #f for a hidden
// field. The result is FAILED past LABEL_MAX types. The type is opaque.
value smelt_make_record_type(value name, value fields);

// Makes a type that is a constant of a built program known under its number.
void smelt_register_record_type(value type);

value smelt_record_type_numbered(uint32_t number);
// The type that gives the names and the layout of its slots.
value smelt_record_type_of(value record);

INLINE bool is_record_type(value object) { return is_object_of(object, KIND_RECORD_TYPE); }
INLINE bool is_opaque_type(value type) {
  return object_slots(type)[RECORD_TYPE_MUTABILITY] == FALSE;
}

INLINE uint32_t record_type_number(value type) {
  return (uint32_t)index_value(object_slots(type)[RECORD_TYPE_NUMBER]);
}

INLINE bool is_record_numbered(value object, uint32_t number) {
  return has_tag(object, TAG_OBJECT) &&
         (uint32_t)header_of(object) == (uint32_t)MIXED_HEADER(KIND_RECORD, number, 0, 0);
}

INLINE bool is_record(value object, value type) {
  return is_record_numbered(object, record_type_number(type));
}

INLINE value record_number(value object) {
  return is_object_of(object, KIND_RECORD) ? make_index(header_label(header_of(object))) : FALSE;
}

INLINE value record_ref(value record, value type __attribute__((unused)), value index) {
  return object_slots(record)[index_value(index)];
}

INLINE value record_set(value record, value type __attribute__((unused)), value index,
                        value field) {
  store_slot(&object_slots(record)[index_value(index)], field);
  return UNSPECIFIED;
}

// The arguments are the type, then every field.
value smelt_record(size_t count, const value *arguments);

// The rest serves the types that are known only at run time (lib/smelt/private/records.sld).

value smelt_copy_record_type(value type);
// A type with the number of `model`.
value smelt_derive_record_type(value model, value name, value fields, value parent,
                               value mutability);

INLINE value record_type_slot(value type, value index) {
  return object_slots(type)[index_value(index)];
}

// The true type of a record, or FALSE for any other object.
value smelt_true_record_type(value object);
// Whether that is `type`, or inherits from it.
bool smelt_is_instance(value object, value type);

// Its fields are all FALSE.
value smelt_blank_record(value type);

INLINE value record_slot(value record, value index) {
  return object_slots(record)[index_value(index)];
}

INLINE value record_slot_set(value record, value index, value contents) {
  store_slot(&object_slots(record)[index_value(index)], contents);
  return UNSPECIFIED;
}

#endif
