// The case of strings, by Unicode's full mappings, which can change a string's length. They are
// the same in every locale.
#include "runtime/text/string.h"

#include "runtime/data/scratch.h"
#include "runtime/system.h"

#include <stdlib.h>
#include <unicase.h>
#include <unistr.h>

typedef __typeof__(u8_toupper) CaseMapping;

static bool is_ascii_string(value string) {
  return smelt_is_ascii_range(string, 0, object_length(string));
}

// Unicode lets a word go on past an apostrophe, as past a full stop, so a sigma before one need not
// be final. libunistring lets it only past the full stop, which therefore stands in for it.
static uint8_t *lower_case(const uint8_t *text, size_t length, const char *language, uninorm_t form,
                           uint8_t *result, size_t *result_length) {
  uint8_t *copy = smelt_reallocate(NULL, length + 1);
  for (size_t i = 0; i < length; i++) copy[i] = text[i] == '\'' ? '.' : text[i];
  result = u8_tolower(copy, length, language, form, result, result_length);
  free(copy);
  if (!result) return NULL;
  for (size_t i = 0; i < *result_length; i++) {
    if (result[i] != '.') continue;
    while (*text != '.' && *text != '\'') text++;
    result[i] = *text++;
  }
  return result;
}

// The mapped string as UTF-8 that the caller frees.
static uint8_t *map_to_utf8(value string, CaseMapping *mapping, size_t *mapped_length) {
  size_t length;
  char *text = smelt_string_to_c(string, &length);
  // Unicode promises that a case mapping at most triples a text, so this buffer is the one used.
  *mapped_length = 3 * length + UTF8_BYTES_MAX;
  uint8_t *mapped = smelt_reallocate(NULL, *mapped_length);
  if (!mapping((const uint8_t *)text, length, NULL, NULL, mapped, mapped_length))
    smelt_exit_out_of_memory();
  free(text);
  return mapped;
}

static value map_whole(value string, CaseMapping *mapping) {
  size_t length;
  uint8_t *mapped = map_to_utf8(string, mapping, &length);
  value result = smelt_string_from_utf8((const char *)mapped, length);
  free(mapped);
  return result;
}

// Goes a character at a time, unless one turns out not to map to one.
static value map_beyond_ascii(value string, Case wanted, CaseMapping *mapping) {
  size_t length = object_length(string);
  uint32_t widest = 0, code = 0;
  for (size_t i = 0; i < length && code != NOT_ONE_TO_ONE; i++)
    widest |= code = smelt_map_fully(wanted, string_code_at(string, i));
  if (code == NOT_ONE_TO_ONE) return map_whole(string, mapping);
  value result = smelt_allocate_string(length, widest);
  if (result == FAILED) return FAILED;
  for (size_t i = 0; i < length; i++)
    string_store_code(result, i, smelt_map_fully(wanted, string_code_at(string, i)));
  return result;
}

// Changes the case of eight ASCII characters at once. Adding to a byte sets its top bit if it has
// reached a bound, and cannot carry into the next.
INLINE uint64_t map_ascii_word(uint64_t word, Case wanted) {
  const uint64_t ones = 0x0101010101010101U, top_bit = 0x80;
  uint64_t first = wanted == CASE_UPPER ? 'a' : 'A', past_last = first + 26;
  uint64_t letters = (word + ones * (top_bit - first)) & ~(word + ones * (top_bit - past_last));
  return word ^ (letters & ones * top_bit) / (top_bit / ASCII_CASE_BIT);
}

INLINE value map_case(value string, Case wanted, CaseMapping *mapping) {
  size_t length = object_length(string);
  if (length - 1 < WORD_CHARS && string_is_narrow(string)) {
    uint64_t word = chars_as_word(string, length, length);
    if (is_ascii_word(word)) return string_from_word(map_ascii_word(word, wanted), length);
  }
  if (!is_ascii_string(string)) return map_beyond_ascii(string, wanted, mapping);
  value result = smelt_allocate_string(length, 0);
  if (result == FAILED) return FAILED;
  const uint8_t *source = narrow_chars(string);
  uint8_t *target = narrow_chars(result);
  // Padding may hold anything, but a carry from it reaches only further padding.
  for (size_t i = 0; i < length; i += WORD_CHARS)
    store_word(target + i, map_ascii_word(load_word(source + i), wanted));
  return result;
}

value smelt_string_upcase(value string) { return map_case(string, CASE_UPPER, u8_toupper); }
value smelt_string_downcase(value string) { return map_case(string, CASE_LOWER, lower_case); }
value smelt_string_foldcase(value string) { return map_case(string, CASE_FOLDED, u8_casefold); }
value smelt_string_titlecase(value string) { return map_whole(string, u8_totitle); }

int smelt_compare_folded_strings(value left, value right) {
  size_t left_length = object_length(left), right_length = object_length(right);
  // Most comparisons are decided before any character that folds to several.
  size_t i = 0;
  for (; i < left_length && i < right_length; i++) {
    uint32_t left_code = string_code_at(left, i), right_code = string_code_at(right, i);
    if (left_code == right_code) continue;
    if ((left_code | right_code) <= ASCII_MAX) {
      left_code = ascii_downcase(left_code);
      right_code = ascii_downcase(right_code);
    } else {
      left_code = smelt_map_fully(CASE_FOLDED, left_code);
      right_code = smelt_map_fully(CASE_FOLDED, right_code);
      if (left_code == NOT_ONE_TO_ONE || right_code == NOT_ONE_TO_ONE) break;
    }
    if (left_code != right_code) return (int)left_code - (int)right_code;
  }
  if (i == left_length || i == right_length) return (i < left_length) - (i < right_length);

  uint8_t *left_text = map_to_utf8(left, u8_casefold, &left_length);
  uint8_t *right_text = map_to_utf8(right, u8_casefold, &right_length);
  int order = u8_cmp2(left_text, left_length, right_text, right_length);
  free(left_text);
  free(right_text);
  return order;
}
