// Strings. A narrow string holds Latin-1 characters, a byte each. A wide one refers to a
// bytevector of 32-bit characters. Storing a wide character widens a narrow string in place: its
// kind changes, its first word of contents becomes the slot, and the rest is zeroed so that memory
// can still be scanned. Indexing takes constant time in both forms. A string never narrows again,
// so equal strings may differ in form.
//
// Ranges are the indices `start` (included) and `end` (excluded).
#ifndef SMELT_RUNTIME_TEXT_STRING_H
#define SMELT_RUNTIME_TEXT_STRING_H

#include "runtime/memory/heap.h"
#include "runtime/text/char.h"

INLINE bool string_is_narrow(value string) {
  return LIKELY((uint8_t)header_of(string) == KIND_BYTE(KIND_STRING));
}
INLINE uint8_t *narrow_chars(value string) { return object_data(string); }
INLINE uint32_t *wide_chars(value string) { return object_data(object_slots(string)[0]); }

INLINE uint32_t string_code_at(value string, size_t index) {
  return string_is_narrow(string) ? narrow_chars(string)[index] : wide_chars(string)[index];
}

INLINE bool is_narrow_char(value object) {
  return (bits_of(object) & ~((uintptr_t)LATIN_1_MAX << PAYLOAD_SHIFT)) == BYTE_CHAR;
}

// The string must be wide if the character is.
INLINE void string_store_code(value string, size_t index, uint32_t code) {
  if (string_is_narrow(string))
    narrow_chars(string)[index] = (uint8_t)code;
  else
    wide_chars(string)[index] = code;
}

// Most strings are names and words. One that fits in a machine word is handled as that word, in
// which the first character is the lowest byte. Its padding is unspecified.
enum { WORD_CHARS = sizeof(uint64_t) };
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a word's first byte is its lowest");

INLINE uint64_t load_word(const void *bytes) {
  uint64_t word = 0;
  __builtin_memcpy(&word, bytes, sizeof word);
  return word;
}

INLINE void store_word(void *bytes, uint64_t word) { __builtin_memcpy(bytes, &word, sizeof word); }

INLINE value string_from_word(uint64_t word, size_t length) {
  value string = allocate_object(HEADER(KIND_STRING, length), 1);
  *(uint64_t *)object_data(string) = word;
  return string;
}

// From 1 to WORD_CHARS characters of a narrow string, those just before `end`, padded with zeros.
// The word that ends there is inside the object, if only in its header.
INLINE uint64_t chars_as_word(value string, size_t end, size_t count) {
  return load_word(narrow_chars(string) + end - WORD_CHARS) >> 8 * (WORD_CHARS - count);
}

INLINE bool is_ascii_word(uint64_t word) { return (word & 0x8080808080808080U) == 0; }

// Copies at least a word of bytes, and tells whether they were all ASCII. For a short text this is
// quicker than a test followed by `memcpy`.
INLINE bool copy_and_test_ascii(uint8_t *target, const uint8_t *source, size_t length) {
  // The last word overlaps the one before it.
  size_t last = length - WORD_CHARS;
  uint64_t seen = load_word(source + last);
  store_word(target + last, seen);
  for (size_t i = 0; i < last; i += WORD_CHARS) {
    uint64_t word = load_word(source + i);
    store_word(target + i, word);
    seen |= word;
  }
  return is_ascii_word(seen);
}

// A narrow string shorter than this is allocated as a pair is, at the end of the nursery.
enum { SHORT_STRING_LENGTH = 128 };

// Where the characters of the next short string will be. They may be stored before it is allocated,
// by code that has yet to find out its length, or whether it is narrow at all.
INLINE uint8_t *next_short_chars(void) { return (uint8_t *)heap_pointer + sizeof(Header); }

INLINE value allocate_short_string(size_t length) {
  note_bulk_allocation(); // it may be far more than the emitter counts on
  return allocate_object(HEADER(KIND_STRING, length),
                         (length + (length == 0) + WORD_CHARS - 1) / WORD_CHARS);
}

// Of two narrow strings: how many characters, up to WORD_CHARS, are the same at the start. The
// count may go on into the padding.
INLINE size_t shared_start(value left, value right) {
  uint64_t difference = load_word(narrow_chars(left)) ^ load_word(narrow_chars(right));
  return difference ? (size_t)__builtin_ctzll(difference) / 8 : WORD_CHARS;
}

// An uninitialized string for characters up to `widest`. The result is FAILED if there is no room.
value smelt_allocate_string(size_t length, uint32_t widest);

// From and to 32-bit characters outside the heap.
value smelt_string_from_codes(const uint32_t *codes, size_t count);
void smelt_copy_codes(value string, size_t start, size_t count, uint32_t *codes);

value smelt_widen_and_store(value string, size_t index, uint32_t code);

INLINE value string_length(value string) { return make_index(object_length(string)); }

INLINE value string_ref(value string, value index) {
  return make_char(string_code_at(string, index_value(index)));
}

INLINE value string_set(value string, value index, value character) {
  if (UNLIKELY(char_value(character) > LATIN_1_MAX) && string_is_narrow(string))
    return smelt_widen_and_store(string, index_value(index), char_value(character));
  string_store_code(string, index_value(index), char_value(character));
  return UNSPECIFIED;
}

value smelt_string(size_t count, const value *characters);
value smelt_make_string(value length, value fill);
value smelt_substring(value string, value start, value end);
value smelt_string_copy(value string, value start, value end);
value smelt_string_copy_into(value target, value at, value source, value start, value end);
value smelt_string_fill(value string, value fill, value start, value end);
value smelt_string_append(size_t count, const value *strings);
value smelt_list_to_string(value list);
// (list->string (reverse list)), with the same errors.
value smelt_reversed_list_to_string(value list);
value smelt_string_to_list(value string, value start, value end);
value smelt_vector_to_string(value vector, value start, value end);
value smelt_string_to_vector(value string, value start, value end);

// Searching (search.c). The range must be valid.

// The first index in the range that has the character, or FALSE.
value smelt_search_for_char(value string, value start, value end, value character);
// The first index in the range where the pattern lies, or FALSE. The result is TRUE, for the caller
// to search by other means, if going on would not take linear time.
value smelt_search_for_string(value string, value start, value end, value pattern);

// Case (case.c).

value smelt_string_upcase(value string);
value smelt_string_downcase(value string);
value smelt_string_foldcase(value string);
value smelt_string_titlecase(value string);

// Order: negative, zero or positive, by code point. The second folds case first.

int smelt_compare_strings(value left, value right) __attribute__((pure));
int smelt_compare_folded_strings(value left, value right) __attribute__((pure));

bool smelt_strings_equal(value left, value right) __attribute__((pure));

#define STRING_COMPARISON(name, compare, relation)                                                 \
  INLINE bool name(value left, value right) { return compare(left, right) relation 0; }
STRING_COMPARISON(string_less, smelt_compare_strings, <)
STRING_COMPARISON(string_greater, smelt_compare_strings, >)
STRING_COMPARISON(string_less_or_equal, smelt_compare_strings, <=)
STRING_COMPARISON(string_greater_or_equal, smelt_compare_strings, >=)
STRING_COMPARISON(string_ci_equal, smelt_compare_folded_strings, ==)
STRING_COMPARISON(string_ci_less, smelt_compare_folded_strings, <)
STRING_COMPARISON(string_ci_greater, smelt_compare_folded_strings, >)
STRING_COMPARISON(string_ci_less_or_equal, smelt_compare_folded_strings, <=)
STRING_COMPARISON(string_ci_greater_or_equal, smelt_compare_folded_strings, >=)
#undef STRING_COMPARISON

// UTF-8 (utf8.c).

enum { UTF8_BYTES_MAX = 4 };

// Ill-formed input becomes U+FFFD. The result is FAILED if there is no room.
value smelt_string_from_utf8(const char *bytes, size_t length);
// The same, except that the result is FALSE for ill-formed input.
value smelt_decode_utf8(const uint8_t *bytes, size_t length);
// The same, with a function that stores the first character and returns its length, and never
// fails.
typedef int CharacterDecoder(uint32_t *code, const uint8_t *bytes, size_t length);
value smelt_decode_with(CharacterDecoder *decode, const uint8_t *bytes, size_t length);

// How many characters start in these bytes.
size_t smelt_count_utf8_characters(const uint8_t *bytes, size_t length);

// The caller frees the result, which is also followed by a NUL. `length` may be NULL.
char *smelt_string_to_c(value string, size_t *length);

// Whether the string is narrow and the range is ASCII, and so is its own UTF-8.
bool smelt_is_ascii_range(value string, size_t start, size_t end);
size_t smelt_utf8_length(value string, size_t start, size_t end);
// `bytes` must have room. Returns the end of what was stored.
uint8_t *smelt_encode_utf8(value string, size_t start, size_t end, uint8_t *bytes);

value smelt_utf8_to_string(value bytevector, value start, value end);
value smelt_string_to_utf8(value string, value start, value end);

#endif
