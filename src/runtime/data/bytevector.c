#include "runtime/data/bytevector.h"

#include "runtime/control/failure.h"
#include "runtime/data/numeric_vector.h"

#include <string.h>

value smelt_bytevector_from(const uint8_t *bytes, size_t length) {
  value result = smelt_allocate(KIND_BYTEVECTOR, length);
  if (result != FAILED && length > 0) memcpy(bytevector_bytes(result), bytes, length);
  return result;
}

bool smelt_check_copy(const char *operation, size_t target_length, value at, size_t source_length,
                      value start, value end) {
  if (!check_range(operation, start, end, source_length)) return false;
  size_t count = index_value(end) - index_value(start);
  if (index_value(at) + count <= target_length) return true;
  smelt_fail(NIL, "%s: %zu elements do not fit at index %zu of a target of length %zu", operation,
             count, index_value(at), target_length);
  return false;
}

value smelt_bytevector(size_t count, const value *bytes) {
  for (size_t i = 0; i < count; i++)
    if (!is_byte(bytes[i]))
      return smelt_fail_argument("bytevector", (int)i + 1, "a byte", bytes[i]);
  value result = smelt_allocate(KIND_BYTEVECTOR, count);
  if (result == FAILED) return FAILED;
  for (size_t i = 0; i < count; i++) bytevector_u8_set(result, make_index(i), bytes[i]);
  return result;
}

value smelt_make_bytevector(value length, value fill) {
  value result = smelt_allocate(KIND_BYTEVECTOR, index_value(length));
  if (result == FAILED) return FAILED;
  memset(bytevector_bytes(result), (int)index_value(fill), index_value(length));
  return result;
}

value smelt_bytevector_copy(value bytevector, value start, value end) {
  if (!check_range("bytevector-copy", start, end, object_length(bytevector))) return FAILED;
  return smelt_bytevector_from(bytevector_bytes(bytevector) + index_value(start),
                               index_value(end) - index_value(start));
}

value smelt_bytevector_copy_into(value target, value at, value source, value start, value end) {
  return smelt_copy_numbers("bytevector-copy!", target, at, source, start, end);
}

value smelt_bytevector_append(size_t count, const value *bytevectors) {
  size_t length = 0;
  for (size_t i = 0; i < count; i++) {
    if (!is_bytevector(bytevectors[i]))
      return smelt_fail_argument("bytevector-append", (int)i + 1, "a bytevector", bytevectors[i]);
    length += object_length(bytevectors[i]);
  }
  value result = smelt_allocate(KIND_BYTEVECTOR, length);
  if (result == FAILED) return FAILED;
  uint8_t *next = bytevector_bytes(result);
  for (size_t i = 0; i < count; i++) {
    memcpy(next, bytevector_bytes(bytevectors[i]), object_length(bytevectors[i]));
    next += object_length(bytevectors[i]);
  }
  return result;
}
