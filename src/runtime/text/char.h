// Characters: ASCII inline, and the rest of Unicode through libunistring.
#ifndef SMELT_RUNTIME_TEXT_CHAR_H
#define SMELT_RUNTIME_TEXT_CHAR_H

#include "runtime/value.h"

enum { ASCII_MAX = 0x7F, LATIN_1_MAX = 0xFF, ASCII_CASE_BIT = 0x20 };

// A code point that is not a surrogate.
INLINE bool is_scalar_value(uint64_t code) {
  return code < 0xD800 || (code > 0xDFFF && code <= 0x10FFFF);
}

INLINE bool is_ascii_digit(uint32_t code) { return code - '0' < 10; }
INLINE bool is_ascii_upper(uint32_t code) { return code - 'A' < 26; }
INLINE bool is_ascii_lower(uint32_t code) { return code - 'a' < 26; }
INLINE bool is_ascii_letter(uint32_t code) { return is_ascii_lower(code | ASCII_CASE_BIT); }
INLINE bool is_ascii_space(uint32_t code) { return code == ' ' || code - '\t' <= '\r' - '\t'; }
INLINE uint32_t ascii_upcase(uint32_t code) { return code - is_ascii_lower(code) * ASCII_CASE_BIT; }
INLINE uint32_t ascii_downcase(uint32_t code) {
  return code + is_ascii_upper(code) * ASCII_CASE_BIT;
}
INLINE int ascii_digit_value(uint32_t code) { return is_ascii_digit(code) ? (int)code - '0' : -1; }

bool smelt_is_alphabetic(uint32_t code) __attribute__((const));
bool smelt_is_whitespace(uint32_t code) __attribute__((const));
bool smelt_is_upper_case(uint32_t code) __attribute__((const));
bool smelt_is_lower_case(uint32_t code) __attribute__((const));
// Negative unless it is a decimal digit.
int smelt_digit_value(uint32_t code) __attribute__((const));
uint32_t smelt_upcase(uint32_t code) __attribute__((const));
uint32_t smelt_downcase(uint32_t code) __attribute__((const));
uint32_t smelt_foldcase(uint32_t code) __attribute__((const));

// What Unicode's full mapping makes of a character, or NOT_ONE_TO_ONE if that is several characters
// or depends on its neighbours.
typedef enum { CASE_UPPER, CASE_LOWER, CASE_FOLDED, CASE_COUNT } Case;
enum { NOT_ONE_TO_ONE = 0x110000 };
uint32_t smelt_map_fully(Case wanted, uint32_t code) __attribute__((const));

value smelt_char_titlecase(value character) __attribute__((const));
// `categories` has a bit for each general category, numbered as in libunistring's UC_CATEGORY_MASK.
bool smelt_char_in_categories(value character, value categories) __attribute__((const));
// Whether it takes two columns of a terminal, by its East Asian width.
bool smelt_char_is_double_width(value character) __attribute__((const));
COLD value smelt_fail_code_point(value number);

#define BY_RANGE(character, on_ascii, otherwise)                                                   \
  (LIKELY(char_value(character) <= ASCII_MAX) ? on_ascii(char_value(character))                    \
                                              : otherwise(char_value(character)))

INLINE bool char_is_alphabetic(value c) {
  return BY_RANGE(c, is_ascii_letter, smelt_is_alphabetic);
}
INLINE bool char_is_whitespace(value c) { return BY_RANGE(c, is_ascii_space, smelt_is_whitespace); }
INLINE bool char_is_upper_case(value c) { return BY_RANGE(c, is_ascii_upper, smelt_is_upper_case); }
INLINE bool char_is_lower_case(value c) { return BY_RANGE(c, is_ascii_lower, smelt_is_lower_case); }
INLINE value char_upcase(value c) { return make_char(BY_RANGE(c, ascii_upcase, smelt_upcase)); }
INLINE value char_downcase(value c) {
  return make_char(BY_RANGE(c, ascii_downcase, smelt_downcase));
}
INLINE value char_foldcase(value c) {
  return make_char(BY_RANGE(c, ascii_downcase, smelt_foldcase));
}

INLINE value char_digit_value(value character) {
  int digit = BY_RANGE(character, ascii_digit_value, smelt_digit_value);
  return digit >= 0 ? make_fixnum(digit) : FALSE;
}

#undef BY_RANGE

INLINE bool char_is_numeric(value character) { return char_digit_value(character) != FALSE; }
INLINE value char_to_integer(value character) { return make_index(char_value(character)); }

INLINE value integer_to_char(value number) {
  if (UNLIKELY(!is_scalar_value(index_value(number)))) return smelt_fail_code_point(number);
  return make_char((uint32_t)index_value(number));
}

// Most characters have just come from a string or a port. Comparing their code points lets the C
// compiler leave the tag off.
#define CHAR_COMPARISON(name, relation)                                                            \
  INLINE bool char_##name(value left, value right) {                                               \
    return char_value(left) relation char_value(right);                                            \
  }                                                                                                \
  INLINE bool char_ci_##name(value left, value right) {                                            \
    return char_##name(char_foldcase(left), char_foldcase(right));                                 \
  }
CHAR_COMPARISON(equal, ==)
CHAR_COMPARISON(less, <)
CHAR_COMPARISON(greater, >)
CHAR_COMPARISON(less_or_equal, <=)
CHAR_COMPARISON(greater_or_equal, >=)
#undef CHAR_COMPARISON

#endif
