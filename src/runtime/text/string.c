#include "runtime/text/string.h"

#include "runtime/control/failure.h"
#include "runtime/data/bytevector.h"
#include "runtime/data/pair.h"
#include "runtime/data/vector.h"

#include <string.h>
#include <wchar.h>

static value allocate_wide_chars(size_t length) {
  return smelt_allocate(KIND_BYTEVECTOR, length * sizeof(uint32_t));
}

value smelt_allocate_string(size_t length, uint32_t widest) {
  if (widest <= LATIN_1_MAX)
    return length < SHORT_STRING_LENGTH ? allocate_short_string(length)
                                        : smelt_allocate(KIND_STRING, length);
  value chars = allocate_wide_chars(length);
  if (chars == FAILED) return FAILED;
  value string = allocate_object(HEADER(KIND_WIDE_STRING, length), 1);
  object_slots(string)[0] = chars;
  return string;
}

void smelt_copy_codes(value string, size_t start, size_t count, uint32_t *codes) {
  if (!string_is_narrow(string)) {
    memmove(codes, wide_chars(string) + start, count * sizeof *codes);
    return;
  }
  const uint8_t *narrow = narrow_chars(string) + start;
  for (size_t i = 0; i < count; i++) codes[i] = narrow[i];
}

// Makes the string able to hold characters up to `widest`. Returns false if there is no room.
static bool accommodate(value string, uint32_t widest) {
  if (widest <= LATIN_1_MAX || !string_is_narrow(string)) return true;
  size_t length = object_length(string);
  value chars = allocate_wide_chars(length);
  if (chars == FAILED) return false;
  smelt_copy_codes(string, 0, length, object_data(chars));
  memset(narrow_chars(string), 0, (length + sizeof(value) - 1) / sizeof(value) * sizeof(value));
  *header_at(string, TAG_OBJECT) = HEADER(KIND_WIDE_STRING, length);
  object_slots(string)[0] = chars;
  smelt_remember_slots(object_slots(string), 1);
  return true;
}

value smelt_widen_and_store(value string, size_t index, uint32_t code) {
  if (!accommodate(string, code)) return FAILED;
  wide_chars(string)[index] = code;
  return UNSPECIFIED;
}

// A code that is wide only if one of these is.
static uint32_t widest_of(const uint32_t *codes, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (codes[i] > LATIN_1_MAX) return codes[i];
  return LATIN_1_MAX;
}

static uint32_t widest_in(value string, size_t start, size_t count) {
  return string_is_narrow(string) ? LATIN_1_MAX : widest_of(wide_chars(string) + start, count);
}

// The target must be able to hold the characters, and may overlap them.
static void store_codes(value target, size_t at, const uint32_t *codes, size_t count) {
  if (!string_is_narrow(target)) {
    memmove(wide_chars(target) + at, codes, count * sizeof *codes);
    return;
  }
  uint8_t *narrow = narrow_chars(target) + at;
  for (size_t i = 0; i < count; i++) narrow[i] = (uint8_t)codes[i];
}

value smelt_string_from_codes(const uint32_t *codes, size_t count) {
  value string = smelt_allocate_string(count, widest_of(codes, count));
  if (string != FAILED) store_codes(string, 0, codes, count);
  return string;
}

// The ranges may overlap, and the target must be able to hold the characters.
static void move_chars(value target, size_t at, value source, size_t start, size_t count) {
  if (string_is_narrow(target) && string_is_narrow(source))
    memmove(narrow_chars(target) + at, narrow_chars(source) + start, count);
  else if (string_is_narrow(source))
    smelt_copy_codes(source, start, count, wide_chars(target) + at);
  else
    store_codes(target, at, wide_chars(source) + start, count);
}

static void fill_chars(value string, uint32_t code, size_t start, size_t end) {
  if (string_is_narrow(string)) {
    memset(narrow_chars(string) + start, (int)code, end - start);
    return;
  }
  uint32_t *chars = wide_chars(string);
  for (size_t i = start; i < end; i++) chars[i] = code;
}

static value fail_element(const char *operation, value element) {
  return smelt_fail(cons(element, NIL), "%s: every element must be a character, got", operation);
}

static value string_from_chars(const char *operation, size_t count, const value *characters) {
  uint32_t widest = 0;
  for (size_t i = 0; i < count; i++) {
    if (!is_char(characters[i])) return fail_element(operation, characters[i]);
    widest |= char_value(characters[i]);
  }
  value string = smelt_allocate_string(count, widest);
  if (string == FAILED) return FAILED;
  for (size_t i = 0; i < count; i++) string_store_code(string, i, char_value(characters[i]));
  return string;
}

value smelt_string(size_t count, const value *characters) {
  if (count == 1 && is_char(characters[0]) && char_value(characters[0]) <= LATIN_1_MAX)
    return string_from_word(char_value(characters[0]), 1);
  return string_from_chars("string", count, characters);
}

value smelt_vector_to_string(value vector, value start, value end) {
  if (!check_range("vector->string", start, end, vector_count(vector))) return FAILED;
  return string_from_chars("vector->string", index_value(end) - index_value(start),
                           vector_slot(vector, start));
}

value smelt_make_string(value length, value fill) {
  value string = smelt_allocate_string(index_value(length), char_value(fill));
  if (string != FAILED) fill_chars(string, char_value(fill), 0, index_value(length));
  return string;
}

INLINE value copy_range(const char *operation, value string, value start, value end) {
  if (!check_range(operation, start, end, object_length(string))) return FAILED;
  size_t count = index_value(end) - index_value(start);
  if (count - 1 < WORD_CHARS && string_is_narrow(string))
    return string_from_word(chars_as_word(string, index_value(end), count), count);
  if (count < SHORT_STRING_LENGTH && count > 0 && string_is_narrow(string)) {
    (void)copy_and_test_ascii(next_short_chars(), narrow_chars(string) + index_value(start), count);
    return allocate_short_string(count);
  }
  value copy = smelt_allocate_string(count, widest_in(string, index_value(start), count));
  if (copy != FAILED) move_chars(copy, 0, string, index_value(start), count);
  return copy;
}

value smelt_substring(value string, value start, value end) {
  return copy_range("substring", string, start, end);
}

value smelt_string_copy(value string, value start, value end) {
  return copy_range("string-copy", string, start, end);
}

value smelt_string_copy_into(value target, value at, value source, value start, value end) {
  if (!smelt_check_copy("string-copy!", object_length(target), at, object_length(source), start,
                        end))
    return FAILED;
  size_t count = index_value(end) - index_value(start);
  if (!accommodate(target, widest_in(source, index_value(start), count))) return FAILED;
  move_chars(target, index_value(at), source, index_value(start), count);
  return UNSPECIFIED;
}

value smelt_string_fill(value string, value fill, value start, value end) {
  if (!check_range("string-fill!", start, end, object_length(string)) ||
      !accommodate(string, char_value(fill)))
    return FAILED;
  fill_chars(string, char_value(fill), index_value(start), index_value(end));
  return UNSPECIFIED;
}

static __attribute__((noinline)) value append_any(size_t count, const value *strings) {
  size_t length = 0;
  uint32_t widest = 0;
  for (size_t i = 0; i < count; i++) {
    if (!is_string(strings[i]))
      return smelt_fail_argument("string-append", (int)i + 1, "a string", strings[i]);
    length += object_length(strings[i]);
    widest |= widest_in(strings[i], 0, object_length(strings[i]));
  }
  value result = smelt_allocate_string(length, widest);
  if (result == FAILED) return FAILED;
  for (size_t i = 0, at = 0; i < count; at += object_length(strings[i++]))
    move_chars(result, at, strings[i], 0, object_length(strings[i]));
  return result;
}

value smelt_string_append(size_t count, const value *strings) {
  size_t length = 0;
  for (size_t i = 0; i < count; i++) {
    if (!is_object_of(strings[i], KIND_STRING)) return append_any(count, strings);
    length += object_length(strings[i]);
  }
  if (length >= SHORT_STRING_LENGTH) return append_any(count, strings);
  // Whole words are copied. The next string overwrites the excess, or it falls past the result.
  value result = allocate_short_string(length);
  uint8_t *next = narrow_chars(result);
  for (size_t i = 0; i < count; next += object_length(strings[i++])) {
    size_t at = 0;
    do memcpy(next + at, narrow_chars(strings[i]) + at, WORD_CHARS);
    while ((at += WORD_CHARS) < object_length(strings[i]));
  }
  return result;
}

// Text that starts with a wide character is spared the widening.
static value allocate_for_list(value list, size_t length) {
  return smelt_allocate_string(length,
                               length > 0 && is_char(car(list)) ? char_value(car(list)) : 0);
}

static __attribute__((noinline)) value any_list_to_string(value list) {
  int64_t length = smelt_proper_length(list);
  if (length < 0) return smelt_fail_argument("list->string", 1, "a list", list);
  value string = allocate_for_list(list, (size_t)length);
  if (string == FAILED) return FAILED;
  for (size_t i = 0; list != NIL; list = cdr(list), i++) {
    if (!is_char(car(list))) return fail_element("list->string", car(list));
    if (string_set(string, make_index(i), car(list)) == FAILED) return FAILED;
  }
  return string;
}

value smelt_list_to_string(value list) {
  uint8_t *chars = next_short_chars();
  value rest = list;
  size_t length = 0;
  for (; is_pair(rest) && is_narrow_char(car(rest)) && length < SHORT_STRING_LENGTH - 1; length++) {
    value next = cdr(rest);
    chars[length] = (uint8_t)char_value(car(rest));
    rest = next;
  }
  return rest == NIL ? allocate_short_string(length) : any_list_to_string(list);
}

// For a list that is sure to be refused: the two operations report it in their own words.
static COLD value fail_reversed_list(value list) {
  value reversed = smelt_reverse(list);
  return reversed == FAILED ? FAILED : any_list_to_string(reversed);
}

static __attribute__((noinline)) value any_reversed_list_to_string(value list) {
  int64_t length = smelt_proper_length(list);
  if (length < 0) return fail_reversed_list(list);
  value string = allocate_for_list(list, (size_t)length);
  if (string == FAILED) return FAILED;
  for (value rest = list; rest != NIL; rest = cdr(rest)) {
    if (!is_char(car(rest))) return fail_reversed_list(list);
    if (string_set(string, make_index((size_t)--length), car(rest)) == FAILED) return FAILED;
  }
  return string;
}

value smelt_reversed_list_to_string(value list) {
  // The characters are gathered from the end of the room for a short string, and then moved down.
  uint8_t *chars = next_short_chars(), *end = chars + SHORT_STRING_LENGTH - 1, *first = end;
  value rest = list;
  while (is_pair(rest) && is_narrow_char(car(rest)) && first != chars) {
    value next = cdr(rest);
    *--first = (uint8_t)char_value(car(rest));
    rest = next;
  }
  if (rest != NIL) return any_reversed_list_to_string(list);
  size_t length = (size_t)(end - first);
  for (size_t i = 0; i < length; i += WORD_CHARS) store_word(chars + i, load_word(first + i));
  return allocate_short_string(length);
}

value smelt_string_to_list(value string, value start, value end) {
  if (!check_range("string->list", start, end, object_length(string))) return FAILED;
  if (!has_room_for_pairs(index_value(end) - index_value(start))) return smelt_fail_out_of_memory();
  value list = NIL;
  for (size_t i = index_value(end); i > index_value(start); i--)
    list = cons(make_char(string_code_at(string, i - 1)), list);
  note_bulk_allocation();
  return list;
}

value smelt_string_to_vector(value string, value start, value end) {
  if (!check_range("string->vector", start, end, object_length(string))) return FAILED;
  size_t count = index_value(end) - index_value(start);
  value vector = smelt_allocate(KIND_VECTOR, count);
  if (vector == FAILED) return FAILED;
  for (size_t i = 0; i < count; i++)
    vector_slots(vector)[i] = make_char(string_code_at(string, index_value(start) + i));
  return vector;
}

// Compares the first `common` characters, and gives `tie` if they are the same.
static __attribute__((noinline)) int compare_starts(value left, value right, size_t common,
                                                    int tie) {
  int order = 0;
  if (string_is_narrow(left) && string_is_narrow(right))
    order = memcmp(narrow_chars(left), narrow_chars(right), common);
  else if (!string_is_narrow(left) && !string_is_narrow(right))
    order = wmemcmp((wchar_t *)wide_chars(left), (wchar_t *)wide_chars(right), common);
  else
    for (size_t i = 0; i < common && order == 0; i++)
      order = (int)string_code_at(left, i) - (int)string_code_at(right, i);
  return order ? order : tie;
}

INLINE int compare_lengths(size_t left, size_t right) { return (left > right) - (left < right); }

int smelt_compare_strings(value left, value right) {
  size_t left_length = object_length(left), right_length = object_length(right);
  size_t common = left_length < right_length ? left_length : right_length;
  if (string_is_narrow(left) && string_is_narrow(right)) {
    size_t shared = shared_start(left, right);
    if (shared < common && shared < WORD_CHARS)
      return narrow_chars(left)[shared] - narrow_chars(right)[shared];
    if (shared >= common) return compare_lengths(left_length, right_length);
  }
  return compare_starts(left, right, common, compare_lengths(left_length, right_length));
}

bool smelt_strings_equal(value left, value right) {
  size_t length = object_length(left);
  bool may_be_equal = length == object_length(right);
  // In a search, whether the lengths agree cannot be predicted, so that gets no branch of its own.
  if (string_is_narrow(left) && string_is_narrow(right)) {
    may_be_equal &= shared_start(left, right) >= (length < WORD_CHARS ? length : WORD_CHARS);
    if (may_be_equal && length <= WORD_CHARS) return true;
  }
  return may_be_equal && compare_starts(left, right, length, 0) == 0;
}
