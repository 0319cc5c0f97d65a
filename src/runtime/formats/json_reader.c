// JSON text to items, by the grammar of RFC 8259. An item is consumed only once it has been made,
// so the call can be tried again after a collection. Until then, `at` counts from the port's next
// byte.
#include "runtime/formats/json.h"

#include "runtime/control/failure.h"
#include "runtime/formats/scan.h"
#include "runtime/numbers/number.h"
#include "runtime/ports/buffer.h"
#include "runtime/text/symbol.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistr.h>

enum { RECORD_SEPARATOR = 0x1E, MESSAGE_BYTES = 160 };

// Errors.

static bool ends_record(const JsonSettings *settings, int byte) {
  return settings->framing == JSON_LINES
             ? byte == '\n' || byte == '\r'
             : settings->framing == JSON_SEQUENCE && byte == RECORD_SEPARATOR;
}

// The text up to the fault is consumed, and so is the character there unless it ends a record. So a
// program that reads on makes progress, and loses no other record.
static COLD value fail_as(ErrorClass error_class, Port *port, const JsonSettings *settings,
                          size_t at, const char *problem) {
  if (port->has_failed) return FAILED;
  smelt_fail_in_input(port, port_offset(port) + at, problem);
  value condition = smelt_take_failure();
  if (is_read_error(condition)) object_slots(condition)[CONDITION_CLASS] = make_fixnum(error_class);
  port->next += at;
  if (port_available(port) == 0) {
    port_take_end_of_file(port);
  } else if (!ends_record(settings, *port->next)) {
    ucs4_t code;
    int length = u8_mbtoucr(&code, port->next, port_available(port));
    port->next += length > 0 ? length : 1;
  }
  return FAILED;
}

static COLD value fail_for_length(Port *port, const JsonSettings *settings) {
  size_t at = 0;
  for (int64_t left = settings->characters_left; at < port_available(port); at++)
    if ((port->next[at] & 0xC0) != 0x80 && left-- == 0) break;
  return fail_as(ERROR_JSON, port, settings, at,
                 "the text has more characters than json-number-of-character-limit allows");
}

INLINE bool is_too_long(const Port *port, const JsonSettings *settings, size_t at) {
  return UNLIKELY(settings->characters_left >= 0) &&
         smelt_count_utf8_characters(port->next, at) > (size_t)settings->characters_left;
}

static COLD value fail(Port *port, const JsonSettings *settings, size_t at, const char *problem) {
  if (is_too_long(port, settings, at)) return fail_for_length(port, settings);
  return fail_as(ERROR_JSON_SYNTAX, port, settings, at, problem);
}

static COLD value fail_expecting(Port *port, const JsonSettings *settings, size_t at,
                                 const char *expected) {
  if (is_too_long(port, settings, at)) return fail_for_length(port, settings);
  size_t length;
  int code = smelt_port_char_ahead(port, at, &length);
  if (code == ILL_FORMED_INPUT) return fail(port, settings, at, smelt_ill_formed_message(port));
  char found[MESSAGE_BYTES / 2], problem[MESSAGE_BYTES];
  if (code == NO_MORE_INPUT)
    (void)snprintf(found, sizeof found, "the input ends");
  else if (code == '\n' || code == '\r')
    (void)snprintf(found, sizeof found, "the line ends");
  else if (code == 0)
    (void)snprintf(found, sizeof found, "found a zero byte, as in UTF-16");
  else if (code >= ' ' && code < ASCII_MAX)
    (void)snprintf(found, sizeof found, "found '%c'", code);
  else
    (void)snprintf(found, sizeof found, "found U+%04X", (unsigned)code);
  (void)snprintf(problem, sizeof problem, "expected %s but %s", expected, found);
  return fail(port, settings, at, problem);
}

static COLD value fail_for_depth(Port *port, const JsonSettings *settings, size_t at,
                                 size_t limit) {
  char problem[MESSAGE_BYTES];
  (void)snprintf(problem, sizeof problem, "arrays and objects are nested more than %zu deep",
                 limit);
  return fail_as(ERROR_JSON, port, settings, at, problem);
}

// Looking ahead.

// Past the limit on characters the input seems to end, so that a token without end is refused.
static __attribute__((noinline)) int refill(Port *port, const JsonSettings *settings, size_t at) {
  bool is_past_limit =
      settings->characters_left >= 0 && at / UTF8_BYTES_MAX > (size_t)settings->characters_left;
  return is_past_limit ? NO_MORE_INPUT : port_byte_ahead(port, at);
}

INLINE int byte_at(Port *port, const JsonSettings *settings, size_t at) {
  return LIKELY(port->next + at < port->end) ? port->next[at] : refill(port, settings, at);
}

INLINE bool is_space(int byte) {
  return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

// Returns the byte that follows the space.
INLINE int skip_space(Port *port, const JsonSettings *settings, size_t *at) {
  for (;; ++*at) {
    int byte = byte_at(port, settings, *at);
    if (LIKELY(byte > ' ') || !is_space(byte) || (byte != ' ' && ends_record(settings, byte)))
      return byte;
  }
}

INLINE value take(Port *port, JsonSettings *settings, size_t length, value item) {
  if (UNLIKELY(item == FAILED || port->has_failed)) return FAILED;
  if (UNLIKELY(settings->characters_left >= 0)) {
    if (is_too_long(port, settings, length)) return fail_for_length(port, settings);
    settings->characters_left -= (int64_t)smelt_count_utf8_characters(port->next, length);
  }
  port->next += length;
  return item;
}

// Strings.

// The four hexadecimal digits after \u, or -1.
static int32_t read_code_unit(Port *port, const JsonSettings *settings, size_t *at) {
  int32_t unit = 0;
  for (int count = 0; count < 4; count++, ++*at) {
    int byte = byte_at(port, settings, *at), letter = byte | ('a' - 'A');
    if (byte >= '0' && byte <= '9') {
      unit = unit * 16 + byte - '0';
    } else if (letter >= 'a' && letter <= 'f') {
      unit = unit * 16 + letter - 'a' + 10;
    } else {
      fail_expecting(port, settings, *at, "a hexadecimal digit");
      return -1;
    }
  }
  return unit;
}

// Moves from a backslash to the end of its escape. Returns the character, or -1 after an error.
static int32_t read_escape(Port *port, const JsonSettings *settings, size_t *at) {
  enum { HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, SURROGATE_BITS = 10 };
  size_t start = *at;
  int letter = byte_at(port, settings, start + 1);
  *at += 2;
  switch (letter) {
  case '"':
  case '\\':
  case '/': return letter;
  case 'b': return '\b';
  case 'f': return '\f';
  case 'n': return '\n';
  case 'r': return '\r';
  case 't': return '\t';
  case 'u': break;
  default:
    fail_expecting(port, settings, start + 1, "one of \" \\ / b f n r t u after the backslash");
    return -1;
  }
  int32_t first = read_code_unit(port, settings, at);
  if (first < HIGH_SURROGATE || first >= LOW_SURROGATE + (1 << SURROGATE_BITS)) return first;
  if (first < LOW_SURROGATE && byte_at(port, settings, *at) == '\\' &&
      byte_at(port, settings, *at + 1) == 'u') {
    *at += 2;
    int32_t second = read_code_unit(port, settings, at);
    if (second < 0) return -1;
    if (second >> SURROGATE_BITS == LOW_SURROGATE >> SURROGATE_BITS)
      return 0x10000 + ((first - HIGH_SURROGATE) << SURROGATE_BITS) + second - LOW_SURROGATE;
  }
  fail(port, settings, start, "this escape is half of a surrogate pair, and so is no character");
  return -1;
}

INLINE size_t count_plain_in_string(const Port *port, size_t at) {
  return count_plain_bytes(port->next + at, port_available(port) - at, '"', '\\');
}

// Returns the next character of a string that is not plain ASCII, or -1 after an error.
INLINE int32_t read_special(Port *port, const JsonSettings *settings, size_t *at, int byte) {
  if (byte == '\\') return read_escape(port, settings, at);
  size_t length = 0;
  int code = byte > ASCII_MAX ? smelt_port_char_ahead(port, *at, &length) : ILL_FORMED_INPUT;
  if (code < 0) {
    fail_expecting(port, settings, *at, "the rest of the string");
    return -1;
  }
  *at += length;
  return code;
}

// The first pass checks the text and measures it, and the second fills in the string.
static __attribute__((noinline)) value take_any_string(Port *port, JsonSettings *settings,
                                                       size_t start, bool as_symbol) {
  size_t end = start, count = 0;
  uint32_t widest = 0;
  for (;;) {
    size_t plain = count_plain_in_string(port, end);
    end += plain;
    count += plain;
    int byte = byte_at(port, settings, end);
    if (byte == '"') break;
    if (byte >= ' ' && byte <= ASCII_MAX && byte != '\\') continue; // more input has come
    int32_t code = read_special(port, settings, &end, byte);
    if (code < 0) return FAILED;
    widest |= (uint32_t)code;
    count++;
  }
  value string = smelt_allocate_string(count, widest);
  if (string == FAILED) return FAILED;
  for (size_t at = start, index = 0; at < end;) {
    size_t plain = count_plain_in_string(port, at);
    const uint8_t *bytes = port->next + at;
    if (string_is_narrow(string))
      memcpy(narrow_chars(string) + index, bytes, plain);
    else
      for (size_t each = 0; each < plain; each++) wide_chars(string)[index + each] = bytes[each];
    at += plain;
    index += plain;
    if (at < end)
      string_store_code(string, index++, (uint32_t)read_special(port, settings, &at, bytes[plain]));
  }
  return take(port, settings, end + 1, as_symbol ? smelt_string_to_symbol(string) : string);
}

// `start` is just after the opening quote.
INLINE value take_string(Port *port, JsonSettings *settings, size_t start, bool as_symbol) {
  const uint8_t *bytes = port->next + start;
  size_t readable = port_available(port) - start, length = count_plain_in_string(port, start);
  if (UNLIKELY(length == readable || bytes[length] != '"'))
    return take_any_string(port, settings, start, as_symbol);
  return take(port, settings, start + length + 1,
              as_symbol ? smelt_intern((const char *)bytes, length)
                        : string_from_plain_bytes(bytes, length, readable));
}

// Numbers and words.

// Outside an array or an object, nothing else shows where a number or a word ends. In a sequence,
// one that space does not follow may have been cut short.
static bool is_set_apart(Port *port, const JsonSettings *settings, size_t end) {
  int byte = byte_at(port, settings, end);
  if (is_space(byte) || (byte == NO_MORE_INPUT && settings->framing != JSON_SEQUENCE)) return true;
  fail_expecting(port, settings, end, "white space after the value");
  return false;
}

INLINE bool is_digit(int byte) { return byte >= '0' && byte <= '9'; }

// Moves past one digit or more. Returns false after an error.
INLINE bool skip_digits(Port *port, const JsonSettings *settings, size_t *at) {
  size_t start = *at;
  do {
    const uint8_t *next = port->next + *at;
    while (next < port->end && is_digit(*next)) next++;
    *at = (size_t)(next - port->next);
  } while (UNLIKELY(*at == port_available(port)) && is_digit(refill(port, settings, *at)));
  if (*at == start) fail_expecting(port, settings, start, "a digit");
  return *at > start;
}

static value take_number(Port *port, JsonSettings *settings, size_t start, bool is_nested) {
  size_t whole = start + (port->next[start] == '-'), end = whole;
  if (!skip_digits(port, settings, &end)) return FAILED;
  if (port->next[whole] == '0' && end > whole + 1)
    return fail(port, settings, whole, "a number may not have a zero before its other digits");
  int byte = byte_at(port, settings, end);
  if (byte == '.') {
    end++;
    if (!skip_digits(port, settings, &end)) return FAILED;
    byte = byte_at(port, settings, end);
  }
  if (byte == 'e' || byte == 'E') {
    byte = byte_at(port, settings, ++end);
    end += byte == '+' || byte == '-';
    if (!skip_digits(port, settings, &end)) return FAILED;
  }
  if (!is_nested && !is_set_apart(port, settings, end)) return FAILED;
  if (is_too_long(port, settings, end)) return fail_for_length(port, settings);
  value number = smelt_parse_number((const char *)port->next + start, end - start, 10);
  if (is_flonum(number) && isinf(flonum_value(number)))
    return fail_as(ERROR_JSON, port, settings, start, "the number is too large for a flonum");
  return take(port, settings, end, number);
}

static value take_word(Port *port, JsonSettings *settings, size_t at, bool is_nested,
                       const char *word, value meaning) {
  for (const char *letter = word; *letter; letter++, at++)
    if (byte_at(port, settings, at) != *letter) return fail_expecting(port, settings, at, word);
  if (!is_nested && !is_set_apart(port, settings, at)) return FAILED;
  return take(port, settings, at, meaning);
}

// Values.

static value null_symbol(void) {
  static value symbol;
  if (!symbol) symbol = smelt_symbol("null");
  return symbol;
}

INLINE value take_value(Port *port, JsonSettings *settings, size_t at, int byte, size_t depth) {
  if (byte == '"') return take_string(port, settings, at + 1, false);
  if (is_digit(byte) || byte == '-') return take_number(port, settings, at, depth > 0);
  switch (byte) {
  case '[':
  case '{': {
    size_t limit =
        settings->depth_limit < JSON_DEPTH_MAX ? (size_t)settings->depth_limit : JSON_DEPTH_MAX;
    if (depth >= limit) return fail_for_depth(port, settings, at, limit);
    return take(port, settings, at + 1, make_char((uint32_t)byte));
  }
  case 't': return take_word(port, settings, at, depth > 0, "true", TRUE);
  case 'f': return take_word(port, settings, at, depth > 0, "false", FALSE);
  case 'n': return take_word(port, settings, at, depth > 0, "null", null_symbol());
  default: return fail_expecting(port, settings, at, "a value");
  }
}

// Records. What lies between them counts toward no limit, and is dropped as it is read.

static value take_record_start(Port *port, const JsonSettings *settings) {
  int byte;
  while (is_space(byte = port_byte_ahead(port, 0))) port->next++;
  if (byte == NO_MORE_INPUT) return end_port_use(port, port_take_end_of_file(port));
  if (settings->framing != JSON_SEQUENCE) return TRUE;
  if (byte != RECORD_SEPARATOR)
    return fail_expecting(port, settings, 0, "the record separator U+001E");
  port->next++;
  return TRUE;
}

static value take_record_end(Port *port, const JsonSettings *settings) {
  int byte;
  while ((byte = port_byte_ahead(port, 0)) == ' ' || byte == '\t') port->next++;
  if (is_space(byte) || byte == NO_MORE_INPUT || ends_record(settings, byte))
    return end_port_use(port, TRUE);
  return fail_expecting(port, settings, 0, "the end of the line");
}

static value take_broken_record(Port *port, const JsonSettings *settings) {
  int byte;
  while ((byte = port_byte_ahead(port, 0)) != NO_MORE_INPUT && !ends_record(settings, byte))
    port->next++;
  return end_port_use(port, TRUE);
}

value smelt_read_json_item(value port, value expectation, value depth, value settings_vector) {
  Port *state = begin_parsing(port, "json-read");
  if (!state) return FAILED;
  JsonSettings *settings = object_data(settings_vector);
  JsonExpectation expected = (JsonExpectation)index_value(expectation);
  if (UNLIKELY(expected >= JSON_RECORD_START))
    return expected == JSON_RECORD_START ? take_record_start(state, settings)
           : expected == JSON_RECORD_END ? take_record_end(state, settings)
                                         : take_broken_record(state, settings);
  size_t at = 0;
  int byte = skip_space(state, settings, &at);
  if (expected == JSON_MEMBER_VALUE) {
    if (byte != ':') return fail_expecting(state, settings, at, "a colon");
    at++;
    byte = skip_space(state, settings, &at);
  } else if (expected != JSON_TOP_VALUE) {
    bool is_key = expected >= JSON_FIRST_KEY;
    if (byte == (is_key ? '}' : ']')) return take(state, settings, at + 1, EOF_OBJECT);
    if (expected == JSON_NEXT_KEY || expected == JSON_NEXT_ELEMENT) {
      if (byte != ',')
        return fail_expecting(state, settings, at, is_key ? "a comma or '}'" : "a comma or ']'");
      at++;
      byte = skip_space(state, settings, &at);
    }
    if (is_key)
      return byte == '"' ? take_string(state, settings, at + 1, settings->makes_symbols)
                         : fail_expecting(state, settings, at, "a key in double quotes");
  } else if (byte == NO_MORE_INPUT && settings->framing == JSON_UNFRAMED) {
    return take(state, settings, at, port_take_end_of_file(state));
  }
  return take_value(state, settings, at, byte, index_value(depth));
}
