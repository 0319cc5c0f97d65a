// Strings to and from UTF-8. ASCII, which is the same in both, is copied as it is.
#include "runtime/text/string.h"

#include "runtime/control/failure.h"
#include "runtime/data/bytevector.h"
#include "runtime/data/pair.h"
#include "runtime/data/scratch.h"

#include <string.h>
#include <unistr.h>

// Up to a word of bytes. They are read in pieces that may overlap, since the end of a loop over
// them could not be predicted.
INLINE uint64_t gather_word(const uint8_t *bytes, size_t length) {
  uint32_t first, last;
  if (length >= sizeof first) {
    memcpy(&first, bytes, sizeof first);
    memcpy(&last, bytes + length - sizeof last, sizeof last);
    return first | (uint64_t)last << 8 * (length - sizeof last);
  }
  if (length == 0) return 0;
  return bytes[0] | (uint64_t)bytes[length / 2] << 8 * (length / 2) |
         (uint64_t)bytes[length - 1] << 8 * (length - 1);
}

INLINE bool is_ascii(const uint8_t *bytes, size_t length) {
  if (length <= WORD_CHARS) return is_ascii_word(gather_word(bytes, length));
  // The last word overlaps the one before it.
  uint64_t seen = load_word(bytes + length - WORD_CHARS);
  for (size_t i = 0; i + WORD_CHARS < length; i += WORD_CHARS) seen |= load_word(bytes + i);
  return is_ascii_word(seen);
}

static value string_from_ascii(const uint8_t *bytes, size_t length) {
  value string = smelt_allocate_string(length, ASCII_MAX);
  if (string != FAILED && length > 0) memcpy(narrow_chars(string), bytes, length);
  return string;
}

value smelt_decode_with(CharacterDecoder *decode, const uint8_t *bytes, size_t length) {
  if (is_ascii(bytes, length)) return string_from_ascii(bytes, length);
  size_t count = 0;
  ucs4_t code, widest = 0;
  for (size_t offset = 0; offset < length; count++) {
    offset += (size_t)decode(&code, bytes + offset, length - offset);
    widest |= code;
  }
  value string = smelt_allocate_string(count, widest);
  if (string == FAILED) return FAILED;
  for (size_t i = 0, offset = 0; i < count; i++) {
    offset += (size_t)decode(&code, bytes + offset, length - offset);
    string_store_code(string, i, code);
  }
  return string;
}

static __attribute__((noinline)) value decode_or_replace(const uint8_t *bytes, size_t length) {
  value string = smelt_decode_utf8(bytes, length);
  return string == FALSE ? smelt_decode_with(u8_mbtouc, bytes, length) : string;
}

value smelt_string_from_utf8(const char *bytes, size_t length) {
  const uint8_t *text = (const uint8_t *)bytes;
  if (length <= WORD_CHARS) {
    uint64_t word = gather_word(text, length);
    if (is_ascii_word(word)) return string_from_word(word, length);
  } else if (length < SHORT_STRING_LENGTH &&
             copy_and_test_ascii(next_short_chars(), text, length)) {
    return allocate_short_string(length);
  }
  return decode_or_replace(text, length);
}

value smelt_decode_utf8(const uint8_t *bytes, size_t length) {
  if (is_ascii(bytes, length)) return string_from_ascii(bytes, length);
  // In text that is valid, the bytes tell how many characters there are, and whether one is wide.
  enum { CONTINUATION_MASK = 0xC0, CONTINUATION = 0x80, LAST_LATIN_1_LEAD = 0xC3 };
  size_t count = 0;
  uint8_t highest = 0;
  for (size_t i = 0; i < length; i++) {
    count += (bytes[i] & CONTINUATION_MASK) != CONTINUATION;
    highest = bytes[i] > highest ? bytes[i] : highest;
  }
  value string = smelt_allocate_string(count, LATIN_1_MAX + (highest > LAST_LATIN_1_LEAD));
  if (string == FAILED) return FAILED;
  size_t offset = 0;
  for (size_t i = 0; i < count; i++) {
    ucs4_t code = bytes[offset];
    int size = code <= ASCII_MAX ? 1 : u8_mbtoucr(&code, bytes + offset, length - offset);
    if (size < 0) return FALSE;
    string_store_code(string, i, code);
    offset += (size_t)size;
  }
  return offset == length ? string : FALSE;
}

size_t smelt_count_utf8_characters(const uint8_t *bytes, size_t length) {
  const uint64_t ones = 0x0101010101010101U;
  size_t count = length;
  for (size_t i = 0; i < length; i += WORD_CHARS) {
    uint64_t word =
        length - i < WORD_CHARS ? gather_word(bytes + i, length - i) : load_word(bytes + i);
    // The top two bits of a byte that continues a character are 10. The product sums the bytes.
    count -= (word >> 7 & ~word >> 6 & ones) * ones >> 56;
  }
  return count;
}

bool smelt_is_ascii_range(value string, size_t start, size_t end) {
  return string_is_narrow(string) && is_ascii(narrow_chars(string) + start, end - start);
}

size_t smelt_utf8_length(value string, size_t start, size_t end) {
  if (smelt_is_ascii_range(string, start, end)) return end - start;
  size_t length = end - start;
  for (size_t i = start; i < end; i++) {
    uint32_t code = string_code_at(string, i);
    length += (size_t)(code > ASCII_MAX) + (code > 0x7FF) + (code > 0xFFFF);
  }
  return length;
}

uint8_t *smelt_encode_utf8(value string, size_t start, size_t end, uint8_t *bytes) {
  if (smelt_is_ascii_range(string, start, end)) {
    memcpy(bytes, narrow_chars(string) + start, end - start);
    return bytes + (end - start);
  }
  for (size_t i = start; i < end; i++)
    bytes += u8_uctomb(bytes, string_code_at(string, i), UTF8_BYTES_MAX);
  return bytes;
}

char *smelt_string_to_c(value string, size_t *length) {
  size_t byte_count = smelt_utf8_length(string, 0, object_length(string));
  uint8_t *bytes = smelt_reallocate(NULL, byte_count + 1);
  *smelt_encode_utf8(string, 0, object_length(string), bytes) = '\0';
  if (length) *length = byte_count;
  return (char *)bytes;
}

value smelt_utf8_to_string(value bytevector, value start, value end) {
  if (!check_range("utf8->string", start, end, object_length(bytevector))) return FAILED;
  const uint8_t *bytes = bytevector_bytes(bytevector) + index_value(start);
  size_t length = index_value(end) - index_value(start);
  value string = smelt_decode_utf8(bytes, length);
  if (string != FALSE) return string;
  value index = make_fixnum(u8_check(bytes, length) - bytevector_bytes(bytevector));
  return smelt_fail(cons(index, NIL), "utf8->string: the bytes are not valid UTF-8 at index");
}

value smelt_string_to_utf8(value string, value start, value end) {
  if (!check_range("string->utf8", start, end, object_length(string))) return FAILED;
  size_t from = index_value(start), to = index_value(end);
  if (smelt_is_ascii_range(string, from, to))
    return smelt_bytevector_from(narrow_chars(string) + from, to - from);
  value result = smelt_allocate(KIND_BYTEVECTOR, smelt_utf8_length(string, from, to));
  if (result != FAILED) smelt_encode_utf8(string, from, to, bytevector_bytes(result));
  return result;
}
