// Text to numbers, by the grammar of R7RS section 7.1.1. The whole text is scanned before anything
// is built, so text that is not a number costs no memory and cannot fail.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/numbers/binary_float.h"
#include "runtime/numbers/tower.h"

typedef struct {
  const char *start, *end;
} Span;

typedef enum { FORM_INTEGER, FORM_RATIO, FORM_DECIMAL, FORM_INFINITY, FORM_NAN } Form;

// A real number as it is written.
typedef struct {
  Form form;
  bool has_sign, is_negative;
  Span whole;
  Span rest; // the digits after the point, or the denominator
  int64_t exponent;
} Numeral;

typedef enum { AS_WRITTEN, AS_EXACT, AS_INEXACT } Exactness;

// A larger exponent is taken as this one, which is already beyond any double and any memory.
#define EXPONENT_MAX ((int64_t)1 << 56)

static size_t span_length(Span span) { return (size_t)(span.end - span.start); }

// Unlike `tolower`, this does not depend on the locale.
static int fold_case(char letter) {
  return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

// RADIX_MAX for a character that is a digit in no radix.
static int digit_value(char character) {
  if (character >= '0' && character <= '9') return character - '0';
  int letter = fold_case(character);
  return letter >= 'a' && letter <= 'z' ? letter - 'a' + 10 : RADIX_MAX;
}

// Scanning: each function moves the start of the text past what it takes.

INLINE bool take(Span *text, const char *word) {
  size_t length = strlen(word);
  if (span_length(*text) < length) return false;
  for (size_t i = 0; i < length; i++)
    if (fold_case(text->start[i]) != word[i]) return false;
  text->start += length;
  return true;
}

static Span take_digits(Span *text, int radix) {
  const char *start = text->start;
  while (text->start < text->end && digit_value(*text->start) < radix) text->start++;
  return (Span){start, text->start};
}

static bool take_prefixes(Span *text, int *radix, Exactness *exactness) {
  bool has_radix = false;
  while (take(text, "#")) {
    if (*exactness == AS_WRITTEN && take(text, "e"))
      *exactness = AS_EXACT;
    else if (*exactness == AS_WRITTEN && take(text, "i"))
      *exactness = AS_INEXACT;
    else if (has_radix)
      return false;
    else {
      has_radix = true;
      if (take(text, "x"))
        *radix = 16;
      else if (take(text, "d"))
        *radix = 10;
      else if (take(text, "o"))
        *radix = 8;
      else if (take(text, "b"))
        *radix = 2;
      else
        return false;
    }
  }
  return true;
}

static bool take_exponent(Span *text, int64_t *exponent) {
  bool is_negative = !take(text, "+") && take(text, "-");
  Span digits = take_digits(text, 10);
  for (const char *digit = digits.start; digit < digits.end; digit++) {
    *exponent = *exponent * 10 + digit_value(*digit);
    if (*exponent > EXPONENT_MAX) *exponent = EXPONENT_MAX;
  }
  if (is_negative) *exponent = -*exponent;
  return span_length(digits) > 0;
}

static bool take_decimal_part(Span *text, Numeral *numeral) {
  if (take(text, ".")) {
    numeral->form = FORM_DECIMAL;
    numeral->rest = take_digits(text, 10);
  }
  if (span_length(numeral->whole) + span_length(numeral->rest) == 0) return false;
  if (!take(text, "e") && !take(text, "s") && !take(text, "f") && !take(text, "d") &&
      !take(text, "l"))
    return true;
  numeral->form = FORM_DECIMAL;
  return take_exponent(text, &numeral->exponent);
}

static bool take_sign(Span *text, Numeral *numeral) {
  Span none = {text->start, text->start};
  *numeral = (Numeral){.form = FORM_INTEGER, .whole = none, .rest = none};
  numeral->is_negative = take(text, "-");
  numeral->has_sign = numeral->is_negative || take(text, "+");
  return numeral->has_sign;
}

static bool take_real(Span *text, int radix, Numeral *numeral) {
  if (take_sign(text, numeral)) {
    if (take(text, "inf.0"))
      numeral->form = FORM_INFINITY;
    else if (take(text, "nan.0"))
      numeral->form = FORM_NAN;
    if (numeral->form != FORM_INTEGER) return true;
  }
  numeral->whole = take_digits(text, radix);
  if (span_length(numeral->whole) > 0 && take(text, "/")) {
    numeral->form = FORM_RATIO;
    numeral->rest = take_digits(text, radix);
    return span_length(numeral->rest) > 0;
  }
  return radix == 10 ? take_decimal_part(text, numeral) : span_length(numeral->whole) > 0;
}

static bool is_whole_real(Span text, int radix, Numeral *numeral) {
  return take_real(&text, radix, numeral) && text.start == text.end;
}

// A sign, then a real or nothing for 1, then i.
static bool is_whole_imaginary(Span text, int radix, Numeral *numeral) {
  static const char one[] = "1";
  if (span_length(text) < 2 || fold_case(text.end[-1]) != 'i') return false;
  text.end--;
  if (span_length(text) > 1) return is_whole_real(text, radix, numeral) && numeral->has_sign;
  bool has_sign = take_sign(&text, numeral);
  numeral->whole = (Span){one, one + 1};
  return has_sign;
}

// Building: the result is FALSE for text such as 1/0 that names no number.

static value build_magnitude(Span digits, int radix) {
  while (digits.start < digits.end && *digits.start == '0') digits.start++;
  size_t length = span_length(digits), digit_bits = 32 - (size_t)__builtin_clz((unsigned)radix - 1);
  if (length * digit_bits <= GMP_NUMB_BITS) {
    uint64_t word = 0;
    for (size_t i = 0; i < length; i++)
      word = word * (uint64_t)radix + (uint64_t)digit_value(digits.start[i]);
    return smelt_integer_from_word(word, false);
  }
  // `mpn_set_str` asks for one limb more than the largest number with this many digits needs.
  size_t size = length * digit_bits / GMP_NUMB_BITS + 2;
  if (!smelt_has_room_to_compute(size)) return smelt_fail_out_of_memory();
  value scratch = smelt_allocate(KIND_BYTEVECTOR, length);
  value result = smelt_allocate_limbs((mp_size_t)size);
  if (either_failed(scratch, result)) return FAILED;
  unsigned char *values = object_data(scratch);
  for (size_t i = 0; i < length; i++) values[i] = (unsigned char)digit_value(digits.start[i]);
  return smelt_finish_integer(result, mpn_set_str(bignum_limbs(result), values, length, radix),
                              false);
}

static value build_ratio(const Numeral *numeral, int radix) {
  value denominator = build_magnitude(numeral->rest, radix);
  if (denominator == EXACT_ZERO) return FALSE;
  return smelt_rational_divide(build_magnitude(numeral->whole, radix), denominator);
}

static value times_power_of_ten(value number, int64_t exponent) {
  if (number == EXACT_ZERO) return number;
  return smelt_multiply(number, smelt_expt(make_fixnum(10), make_fixnum(exponent)));
}

static value build_exact_decimal(const Numeral *numeral) {
  int64_t places = (int64_t)span_length(numeral->rest);
  value digits = smelt_add(times_power_of_ten(build_magnitude(numeral->whole, 10), places),
                           build_magnitude(numeral->rest, 10));
  return times_power_of_ten(digits, numeral->exponent - places);
}

// `strtod` rounds correctly. It is given no point, since the locale chooses that character.
static value build_inexact_decimal(const Numeral *numeral) {
  char short_text[2 * SHORT_NUMBER_TEXT_SIZE];
  size_t whole = span_length(numeral->whole), places = span_length(numeral->rest);
  size_t size = whole + places + SHORT_NUMBER_TEXT_SIZE;
  char *text = size <= sizeof short_text ? short_text : malloc(size);
  if (text == NULL) return smelt_fail_out_of_memory();
  memcpy(text, numeral->whole.start, whole);
  memcpy(text + whole, numeral->rest.start, places);
  char *end = text + whole + places;
  *end++ = 'e';
  end += smelt_format_number(end, make_fixnum(numeral->exponent - (int64_t)places), 10);
  *end = '\0';
  double magnitude = strtod(text, NULL);
  if (text != short_text) free(text);
  return make_flonum(magnitude);
}

static value build_unsigned(const Numeral *numeral, int radix, Exactness exactness) {
  switch (numeral->form) {
  case FORM_INTEGER: return build_magnitude(numeral->whole, radix);
  case FORM_RATIO: return build_ratio(numeral, radix);
  case FORM_DECIMAL:
    return exactness == AS_EXACT ? build_exact_decimal(numeral) : build_inexact_decimal(numeral);
  case FORM_INFINITY: return exactness == AS_EXACT ? FALSE : make_flonum(INFINITY);
  default: return exactness == AS_EXACT ? FALSE : make_flonum(NAN);
  }
}

// The sign comes last, so that #i-0 is negative zero.
static value build_real(const Numeral *numeral, int radix, Exactness exactness) {
  value real = build_unsigned(numeral, radix, exactness);
  if (real == FALSE) return FALSE;
  if (exactness == AS_INEXACT) real = smelt_inexact(real);
  return numeral->is_negative ? smelt_negate(real) : real;
}

static value parse_complex(Span text, int radix, Exactness exactness) {
  Numeral first, second;
  value (*combine)(value, value) = smelt_make_rectangular;
  if (is_whole_imaginary(text, radix, &second)) {
    first = (Numeral){.form = FORM_INTEGER, .whole = {text.start, text.start}};
  } else if (!take_real(&text, radix, &first)) {
    return FALSE;
  } else if (take(&text, "@")) {
    if (!is_whole_real(text, radix, &second)) return FALSE;
    combine = smelt_make_polar;
  } else if (!is_whole_imaginary(text, radix, &second)) {
    return FALSE;
  }
  value left = build_real(&first, radix, exactness), right = build_real(&second, radix, exactness);
  if (left == FALSE || right == FALSE) return FALSE;
  value number = combine(left, right);
  if (exactness != AS_EXACT) return number;
  return smelt_is_finite(number) == FALSE ? FALSE : smelt_exact(number);
}

OTHER_CASES value parse_any(Span text, int radix) {
  Exactness exactness = AS_WRITTEN;
  if (!take_prefixes(&text, &radix, &exactness)) return FALSE;
  Numeral real;
  if (is_whole_real(text, radix, &real)) return build_real(&real, radix, exactness);
  return parse_complex(text, radix, exactness);
}

// The correctly rounded quotient. When both are exact as doubles, dividing those gives it (Clinger
// 1990). Otherwise the integer quotient is taken to over 60 bits, and is made odd if it is inexact,
// so that it rounds to a double as the true one does.
static double divide_by_power_of_ten(uint64_t digits, uint64_t power) {
  if (digits <= 2 * HIDDEN_BIT) return (double)(int64_t)digits / (double)power;
  int shift = 62 + __builtin_clzll(digits) - __builtin_clzll(power);
  unsigned __int128 scaled = (unsigned __int128)digits << shift;
  uint64_t quotient = (uint64_t)(scaled / power);
  bool is_exact_quotient = quotient * power == (uint64_t)scaled;
  return ldexp((double)(int64_t)(quotient | !is_exact_quotient), -shift);
}

// Most numbers in text are up to 18 decimal digits, perhaps with a minus sign, a point and zeros
// before them. The result is FALSE for any other text.
static value parse_plain_decimal(Span text) {
  enum { PLACES_MAX = 19 };
  static const uint64_t powers_of_ten[PLACES_MAX + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,
                                                         1e7,  1e8,  1e9,  1e10, 1e11, 1e12, 1e13,
                                                         1e14, 1e15, 1e16, 1e17, 1e18, 1e19};
  bool is_negative = take(&text, "-");
  const char *point = NULL;
  uint64_t digits = 0;
  for (const char *next = text.start; next < text.end; next++) {
    if (*next >= '0' && *next <= '9' && digits < powers_of_ten[17])
      digits = digits * 10 + (uint64_t)(*next - '0');
    else if (*next == '.' && point == NULL)
      point = next;
    else
      return FALSE;
  }
  if (span_length(text) == (point != NULL)) return FALSE;
  if (point == NULL) return make_fixnum(is_negative ? -(int64_t)digits : (int64_t)digits);
  if (text.end - point - 1 > PLACES_MAX) return FALSE;
  double magnitude = divide_by_power_of_ten(digits, powers_of_ten[text.end - point - 1]);
  return make_flonum(is_negative ? -magnitude : magnitude);
}

value smelt_parse_number(const char *text, size_t length, int radix) {
  Span span = {text, text + length};
  value number = radix == 10 ? parse_plain_decimal(span) : FALSE;
  return number != FALSE ? number : parse_any(span, radix);
}
