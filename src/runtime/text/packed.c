#include "runtime/text/packed.h"

value smelt_pack_other(value newest, value older, value element) {
  if (newest != EMPTY_PACK) older = cons(newest, older);
  return cons(is_char(element) ? element : cons(element, NIL), older);
}

static size_t pack_length(value pack) {
  return (size_t)(63 - __builtin_clzl(index_value(pack))) / 8;
}

// Its characters in the order of a string, at the end of the word.
static uint64_t pack_bytes(value pack) { return __builtin_bswap64(index_value(pack)); }

// For a wide string, or a long one. The items are those of `older`.
static size_t store_before(value string, size_t end, value item) {
  if (is_char(item)) {
    string_store_code(string, --end, char_value(item));
  } else if (string_is_narrow(string) && end >= WORD_CHARS) {
    // What comes before these characters is stored later.
    store_word(narrow_chars(string) + end - WORD_CHARS, pack_bytes(item));
    end -= pack_length(item);
  } else {
    for (size_t bytes = index_value(item); bytes > 1; bytes >>= 8)
      string_store_code(string, --end, (uint8_t)bytes);
  }
  return end;
}

static __attribute__((noinline)) value any_packed_to_string(value newest, value older) {
  size_t length = pack_length(newest);
  uint32_t widest = 0;
  value intruder = NIL;
  for (value rest = older; rest != NIL; rest = cdr(rest)) {
    value item = car(rest);
    length += is_fixnum(item) ? pack_length(item) : 1;
    if (is_char(item)) widest = char_value(item);
    if (is_pair(item)) intruder = item;
  }
  if (intruder != NIL) return smelt_list_to_string(intruder);
  value string = smelt_allocate_string(length, widest);
  if (string == FAILED) return FAILED;
  size_t end = store_before(string, length, newest);
  for (; older != NIL; older = cdr(older)) end = store_before(string, end, car(older));
  return string;
}

// Stores the characters of a pack, and anything at all in the rest of a word.
static uint8_t *store_pack(uint8_t *next, value pack) {
  size_t length = pack_length(pack);
  store_word(next, pack_bytes(pack) >> 8 >> 8 * (WORD_CHARS - 1 - length));
  return next + length;
}

value smelt_packed_to_string(value newest, value older) {
  enum { PACKS_MAX = SHORT_STRING_LENGTH / WORD_CHARS - 1 };
  value packs[PACKS_MAX];
  size_t count = 0;
  for (value rest = older; rest != NIL; rest = cdr(rest)) {
    if (count == PACKS_MAX || !is_fixnum(car(rest))) return any_packed_to_string(newest, older);
    packs[count++] = car(rest);
  }
  uint8_t *chars = next_short_chars(), *next = chars;
  while (count) next = store_pack(next, packs[--count]);
  return allocate_short_string((size_t)(store_pack(next, newest) - chars));
}
