// Finds the objects that the printer must label.
#ifndef SMELT_RUNTIME_PORTS_SHARING_H
#define SMELT_RUNTIME_PORTS_SHARING_H

#include "runtime/data/record.h"
#include "runtime/data/scratch.h"

// The values that are printed inside an object.
typedef struct {
  const value *slots;
  size_t count;
  value layout; // the type of a record that has raw fields, or else FALSE
} Parts;

Parts smelt_parts_of(value object);

// UNDEFINED for a raw field. Boxing those would take memory that no collection can come to free.
INLINE value part_at(Parts parts, size_t index) {
  if (parts.layout == FALSE) return parts.slots[index];
  return is_raw_field(parts.layout, index) ? UNDEFINED
                                           : parts.slots[record_field_word(parts.layout, index)];
}

// Maps to TRUE the objects within `root` that need a label: enough to break every cycle, or with
// `all_shared` those that occur twice. Other objects are absent, or mapped to other immediates that
// are not fixnums. The caller frees the table.
ValueTable smelt_find_labels(value root, bool all_shared);

#endif
