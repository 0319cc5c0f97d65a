// Numbers at any offset in a bytevector, in either byte order, for (scheme bytevector). For each
// tag of numeric_vectors.def, such as u16, this defines bytes_u16_ref and bytes_u16_set. Each is
// one load or store, with a swap if need be. The caller has checked that the bytes are in the
// bytevector.
#ifndef SMELT_RUNTIME_DATA_BYTE_ORDER_H
#define SMELT_RUNTIME_DATA_BYTE_ORDER_H

#include "runtime/data/numeric_vector.h"

#include <string.h>

INLINE void move_number(void *target, const void *source, size_t size, value is_big_endian) {
  uint64_t word = 0;
  memcpy(&word, source, size);
  bool is_host_big_endian = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;
  if ((is_big_endian != FALSE) != is_host_big_endian) {
    size_t unused_bits = 8 * (sizeof word - size);
    word = __builtin_bswap64(word);
    word = is_host_big_endian ? word << unused_bits : word >> unused_bits;
  }
  memcpy(target, &word, size);
}

#define NUMERIC_VECTOR(tag, kind, type, family, ...)                                               \
  INLINE family##_PASSED bytes_##tag##_ref(value bytes, value offset, value is_big_endian) {       \
    type element;                                                                                  \
    move_number(&element, (char *)object_data(bytes) + fixnum_value(offset), sizeof element,       \
                is_big_endian);                                                                    \
    return family##_UNPACK(type, element);                                                         \
  }                                                                                                \
  INLINE value bytes_##tag##_set(value bytes, value offset, value is_big_endian,                   \
                                 family##_PASSED number) {                                         \
    type element = family##_PACK(type, number);                                                    \
    move_number((char *)object_data(bytes) + fixnum_value(offset), &element, sizeof element,       \
                is_big_endian);                                                                    \
    return UNSPECIFIED;                                                                            \
  }
#include "runtime/numeric_vectors.def"
#undef NUMERIC_VECTOR

#endif
