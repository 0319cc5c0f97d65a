// Searching text sixteen bytes at a time. The C compiler turns these into vector instructions.
#ifndef SMELT_RUNTIME_FORMATS_SCAN_H
#define SMELT_RUNTIME_FORMATS_SCAN_H

#include "runtime/text/string.h"

// The bytes are signed, so those that are not ASCII are negative. Comparing gives a block in which
// each byte is all ones or all zeros.
typedef int8_t Block __attribute__((vector_size(16)));

INLINE Block load_block(const uint8_t *bytes) {
  Block block;
  __builtin_memcpy(&block, bytes, sizeof block);
  return block;
}

// How many bytes come before the first for which a comparison held. It is 16 if there is none.
INLINE size_t count_until(Block matches) {
#ifdef __SSE2__
  typedef char Characters __attribute__((vector_size(16)));
  unsigned bits = (unsigned)__builtin_ia32_pmovmskb128((Characters)matches);
  return (size_t)__builtin_ctz(bits | 1U << sizeof matches);
#else
  uint64_t halves[2];
  __builtin_memcpy(halves, &matches, sizeof halves);
  if (halves[0]) return (size_t)__builtin_ctzll(halves[0]) / 8;
  return halves[1] ? 8 + (size_t)__builtin_ctzll(halves[1]) / 8 : sizeof matches;
#endif
}

// How many of the bytes come before the first that is `one`, `other`, a control character or not
// ASCII. It is `length` if there is none.
INLINE size_t count_plain_bytes(const uint8_t *bytes, size_t length, int8_t one, int8_t other) {
  size_t count = 0;
  for (; count + sizeof(Block) <= length; count += sizeof(Block)) {
    Block block = load_block(bytes + count);
    size_t plain = count_until((block < ' ') | (block == one) | (block == other));
    if (plain < sizeof(Block)) return count + plain;
  }
  for (; count < length; count++) {
    int8_t byte = (int8_t)bytes[count];
    if (byte < ' ' || byte == one || byte == other) break;
  }
  return count;
}

// A string from `length` bytes of ASCII. It may load any of the `readable` bytes at that address.
// The result is FAILED if there is no room.
INLINE value string_from_plain_bytes(const uint8_t *bytes, size_t length, size_t readable) {
  enum { COPIED = 2 * sizeof(Block) };
  if (length > COPIED || readable < COPIED)
    return smelt_string_from_utf8((const char *)bytes, length);
  __builtin_memcpy(next_short_chars(), bytes, COPIED);
  return allocate_short_string(length);
}

#endif
