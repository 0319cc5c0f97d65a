#include "runtime/text/char.h"

#include "runtime/control/failure.h"

#include <unicase.h>
#include <unictype.h>
#include <unistr.h>
#include <uniwidth.h>

bool smelt_is_alphabetic(uint32_t code) { return uc_is_property_alphabetic(code); }
bool smelt_is_whitespace(uint32_t code) { return uc_is_property_white_space(code); }
bool smelt_is_upper_case(uint32_t code) { return uc_is_property_uppercase(code); }
bool smelt_is_lower_case(uint32_t code) { return uc_is_property_lowercase(code); }
int smelt_digit_value(uint32_t code) { return uc_decimal_value(code); }
uint32_t smelt_upcase(uint32_t code) { return uc_toupper(code); }
uint32_t smelt_downcase(uint32_t code) { return uc_tolower(code); }

// Unicode promises that a mapping makes at most three characters of one, so libunistring never has
// to allocate.
typedef struct {
  uint32_t codes[4];
  size_t length;
} Mapped;

static Mapped map_alone(Case wanted, uint32_t code) {
  Mapped mapped = {.length = sizeof mapped.codes / sizeof *mapped.codes};
  __typeof__(u32_toupper) *map = wanted == CASE_UPPER   ? u32_toupper
                                 : wanted == CASE_LOWER ? u32_tolower
                                                        : u32_casefold;
  map(&code, 1, NULL, NULL, mapped.codes, &mapped.length);
  return mapped;
}

// libunistring takes ten times as long as a look-up, and a text uses few characters, so the latest
// answers are kept. A zeroed entry is right: the character 0 maps to itself.
uint32_t smelt_map_fully(Case wanted, uint32_t code) {
  enum { REMEMBERED = 512, CAPITAL_SIGMA = 0x3A3 };
  static struct Answer { uint32_t code, mapped; } answers[CASE_COUNT][REMEMBERED];
  struct Answer *answer = &answers[wanted][code % REMEMBERED];
  if (UNLIKELY(answer->code != code)) {
    Mapped mapped = map_alone(wanted, code);
    bool is_plain = mapped.length == 1 && !(wanted == CASE_LOWER && code == CAPITAL_SIGMA);
    *answer = (struct Answer){code, is_plain ? mapped.codes[0] : NOT_ONE_TO_ONE};
  }
  return answer->mapped;
}

// libunistring offers only full folding. Where that gives several characters, the simple folding
// is the lower case if it has the same full folding, and otherwise the character itself.
uint32_t smelt_foldcase(uint32_t code) {
  uint32_t folded = smelt_map_fully(CASE_FOLDED, code);
  if (folded != NOT_ONE_TO_ONE) return folded;
  uint32_t lower = uc_tolower(code);
  Mapped own = map_alone(CASE_FOLDED, code), other = map_alone(CASE_FOLDED, lower);
  return u32_cmp2(own.codes, own.length, other.codes, other.length) == 0 ? lower : code;
}

value smelt_fail_code_point(value number) {
  return smelt_fail_argument("integer->char", 1, "a Unicode scalar value", number);
}

value smelt_char_titlecase(value character) { return make_char(uc_totitle(char_value(character))); }

bool smelt_char_in_categories(value character, value categories) {
  return uc_is_general_category_withtable(char_value(character), (uint32_t)index_value(categories));
}

bool smelt_char_is_double_width(value character) {
  return uc_width(char_value(character), "UTF-8") == 2;
}
