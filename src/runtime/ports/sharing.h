// Finds the objects that the printer must label.
#ifndef SMELT_RUNTIME_PORTS_SHARING_H
#define SMELT_RUNTIME_PORTS_SHARING_H

#include "runtime/data/raw_fields.h"
#include "runtime/data/scratch.h"

// The values that are printed inside an object.
typedef struct {
  const value *slots;
  size_t count;
  value raw; // the object, if it is a vector or a record that holds bare numbers; or else FALSE
} Parts;

Parts smelt_parts_of(value object);
// How many fields are printed of a record of this type.
size_t smelt_printed_field_count(value type);

// UNDEFINED for a bare number. Boxing those would take memory that no collection can come to free.
INLINE value part_at(Parts parts, size_t index) {
  if (parts.raw == FALSE) return parts.slots[index];
  return is_vector(parts.raw) ? UNDEFINED : smelt_stored_field(parts.raw, index);
}

// Maps to TRUE the objects within `root` that need a label: enough to break every cycle, or with
// `all_shared` those that occur twice. Other objects are absent, or mapped to other immediates that
// are not fixnums. The caller frees the table.
ValueTable smelt_find_labels(value root, bool all_shared);

#endif
