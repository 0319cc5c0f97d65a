#include "runtime/data/values.h"

value smelt_values(size_t count, const value *results) {
  if (count == 1) return results[0];
  value result = allocate_object(HEADER(KIND_VALUES, count), count);
  for (size_t index = 0; index < count; index++) object_slots(result)[index] = results[index];
  note_bulk_allocation();
  return result;
}
