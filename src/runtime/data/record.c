#include "runtime/data/record.h"

#include "runtime/control/failure.h"
#include "runtime/data/pair.h"
#include "runtime/data/vector.h"
#include "runtime/memory/spaces.h"

// By number. A built program leaves gaps for the types that it does not use.
static GROWING(value *) types;

void smelt_register_record_type(value type) {
  while (types.count <= record_type_number(type)) APPEND(types, NULL);
  types.items[record_type_number(type)] = smelt_hold(type);
}

value smelt_make_record_type(value name, value fields) {
  if (types.count > LABEL_MAX) return smelt_fail(NIL, "too many record types");
  if (vector_count(fields) > MIXED_WORDS_MAX)
    return smelt_fail(NIL, "a record type may have at most %d fields", MIXED_WORDS_MAX);
  value type = allocate_object(HEADER(KIND_RECORD_TYPE, RECORD_TYPE_SLOTS), RECORD_TYPE_SLOTS);
  object_slots(type)[RECORD_TYPE_NUMBER] = make_index(types.count);
  object_slots(type)[RECORD_TYPE_NAME] = name;
  object_slots(type)[RECORD_TYPE_FIELDS] = fields;
  object_slots(type)[RECORD_TYPE_RAW_FIELDS] = make_index(0);
  smelt_register_record_type(type);
  return type;
}

value smelt_record_type_numbered(uint32_t number) { return *types.items[number]; }

value smelt_record_type_of(value record) {
  return smelt_record_type_numbered(header_label(header_of(record)));
}

value smelt_record(size_t count, const value *arguments) {
  size_t fields = count - 1;
  value record = allocate_object(
      MIXED_HEADER(KIND_RECORD, record_type_number(arguments[0]), 0, fields), fields);
  for (size_t index = 0; index < fields; index++)
    object_slots(record)[index] = arguments[1 + index];
  return record;
}
