// The lexical syntax of R7RS, with square brackets as parentheses and the abbreviations of
// `syntax-case` added. It never looks further ahead than it must, so it does not keep a terminal
// waiting, and it consumes a faulty token, so that a program which handles the error can read on.
#include "runtime/ports/lexer.h"

#include "runtime/control/failure.h"
#include "runtime/data/numeric_vector.h"
#include "runtime/ports/notation.h"
#include "runtime/text/string.h"
#include "runtime/text/symbol.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD, QUOTED_BYTES_MAX = 60 };

Token smelt_fail_reading(Lexer *lexer, size_t offset, const char *format, ...) {
  lexer->offset = offset;
  Port *port = lexer->port;
  if (port->has_failed) return TOKEN_FAILED; // that error is the cause of this one
  char message[256];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  // A fault of encoding will be reported instead, so this one needs no place.
  if (port->name && lexer->ill_formed_offset == NO_OFFSET)
    smelt_fail_in_input(port, offset, message);
  else
    smelt_fail_as(ERROR_READ, NIL, "%s", message);
  return TOKEN_FAILED;
}

static Token fail_unclosed(Lexer *lexer, const char *what) {
  lexer->ran_out = true;
  return smelt_fail_reading(lexer, lexer->offset, "this %s is never closed", what);
}

// Consumes a word of `length` bytes, and quotes it in the error.
static Token fail_word(Lexer *lexer, const char *problem, size_t length) {
  const char *word = (const char *)lexer->port->next;
  lexer->port->next += length;
  return smelt_fail_reading(lexer, lexer->offset, "%s: %.*s", problem,
                            (int)(length < QUOTED_BYTES_MAX ? length : QUOTED_BYTES_MAX), word);
}

// Consumes `length` bytes as a token.
static Token accept(Lexer *lexer, size_t length, Token token, value datum) {
  lexer->port->next += length;
  lexer->datum = datum;
  return datum == FAILED ? TOKEN_FAILED : token;
}

static Token accept_abbreviation(Lexer *lexer, size_t length, const char *name) {
  return accept(lexer, length, TOKEN_ABBREVIATION, smelt_symbol(name));
}

// The character that starts `ahead`, and its length.
static int char_ahead(Lexer *lexer, size_t ahead, size_t *length) {
  int code = smelt_port_char_ahead(lexer->port, ahead, length);
  if (code != ILL_FORMED_INPUT) return code;
  if (lexer->ill_formed_offset == NO_OFFSET)
    lexer->ill_formed_offset = port_offset(lexer->port) + ahead;
  return REPLACEMENT_CHARACTER;
}

static int take_char(Lexer *lexer) {
  Port *port = lexer->port;
  if (port_available(port) > 0 && *port->next <= ASCII_MAX) return *port->next++;
  size_t length;
  int code = char_ahead(lexer, 0, &length);
  port->next += length;
  return code;
}

static bool take_if(Port *port, int byte) {
  if (port_byte_ahead(port, 0) != byte) return false;
  port->next++;
  return true;
}

static bool is_blank_beyond_ascii(int code) {
  return code == BYTE_ORDER_MARK || smelt_is_whitespace((uint32_t)code);
}

// Words: symbols, numbers and whatever else runs up to a delimiter.

static const bool is_ascii_constituent[256] = {
    ['!'] = true,  ['#' ... '\''] = true, ['*' ... ':'] = true, ['<' ... 'Z'] = true,
    ['\\'] = true, ['^' ... '{'] = true,  ['}' ... '~'] = true,
};

bool smelt_ends_word(int code) {
  return code <= ASCII_MAX ? !is_ascii_constituent[code] : is_blank_beyond_ascii(code);
}

// Extends `length` to the next delimiter.
INLINE void measure_word(Lexer *lexer, size_t *length) {
  Port *port = lexer->port;
  for (;;) {
    const uint8_t *next = port->next + *length;
    while (next < port->end && is_ascii_constituent[*next]) next++;
    *length = (size_t)(next - port->next);
    if (next == port->end) {
      if (smelt_fill_port(port)) continue;
      return;
    }
    if (*next <= ASCII_MAX) return;
    size_t char_length;
    int code = char_ahead(lexer, *length, &char_length);
    if (is_blank_beyond_ascii(code)) return;
    *length += char_length;
  }
}

// Compares with a lower-case ASCII name.
// Case does not matter. The name is in lower case.
static bool spells(const uint8_t *word, size_t length, const char *name) {
  if (length != strlen(name)) return false;
  for (size_t i = 0; i < length; i++)
    if (ascii_downcase(word[i]) != (uint8_t)name[i]) return false;
  return true;
}

static value intern_folded(const char *word, size_t length) {
  value name = smelt_string_from_utf8(word, length);
  if (name != FAILED) name = smelt_string_foldcase(name);
  return name == FAILED ? FAILED : smelt_string_to_symbol(name);
}

static Token read_word(Lexer *lexer) {
  size_t length = 0;
  measure_word(lexer, &length);
  const char *word = (const char *)lexer->port->next;
  char first = word[0];
  if (length == 1 && first == '.') return accept(lexer, 1, TOKEN_DOT, UNSPECIFIED);
  if (is_ascii_digit((uint8_t)first) ||
      (length > 1 && (first == '+' || first == '-' || first == '.'))) {
    value number = smelt_parse_number(word, length, 10);
    if (number != FALSE) return accept(lexer, length, TOKEN_ATOM, number);
  }
  return accept(lexer, length, TOKEN_ATOM,
                lexer->port->folds_case ? intern_folded(word, length) : smelt_intern(word, length));
}

// Characters, strings and symbols between vertical lines.

static int hex_digit_value(int byte) {
  uint32_t letter = ascii_downcase((uint32_t)byte);
  return letter >= 'a' && letter <= 'f' ? (int)letter - 'a' + 10 : ascii_digit_value(letter);
}

// Negative unless the digits spell a character.
static int parse_hex_code(const uint8_t *digits, size_t length) {
  int code = 0;
  for (size_t i = 0; i < length; i++) {
    if (hex_digit_value(digits[i]) < 0 || code >> 24) return -1;
    code = 16 * code + hex_digit_value(digits[i]);
  }
  return length > 0 && is_scalar_value((uint64_t)code) ? code : -1;
}

static int parse_char_name(const uint8_t *word, size_t length) {
  const Spelling *tables[] = {char_names, other_char_names};
  for (size_t table = 0; table < sizeof tables / sizeof *tables; table++)
    for (const Spelling *name = tables[table]; name->spelling; name++)
      if (spells(word, length, name->spelling)) return name->code;
  return ascii_downcase(word[0]) == 'x' ? parse_hex_code(word + 1, length - 1) : -1;
}

static Token read_character(Lexer *lexer) {
  enum { PREFIX = 2 };
  Port *port = lexer->port;
  // CRLF is how some systems save a newline. A CR on its own is a character like any other.
  if (port_line_end_ahead(port, PREFIX) == 2)
    return accept(lexer, PREFIX + 2, TOKEN_ATOM, make_char('\n'));
  size_t first_length;
  int code = char_ahead(lexer, PREFIX, &first_length);
  if (code == NO_MORE_INPUT) {
    lexer->ran_out = true;
    return fail_word(lexer, "a character must follow", PREFIX);
  }
  size_t length = PREFIX + first_length;
  if (code > ASCII_MAX || is_ascii_constituent[code]) measure_word(lexer, &length);
  if (length > PREFIX + first_length) code = parse_char_name(port->next + PREFIX, length - PREFIX);
  if (code < 0) return fail_word(lexer, "unknown character", length);
  return accept(lexer, length, TOKEN_ATOM, make_char((uint32_t)code));
}

static void skip_blanks_within_line(Port *port) {
  while (take_if(port, ' ') || take_if(port, '\t')) {
  }
}

// These consume what follows a backslash and add its meaning to `text`. They return what is wrong,
// or NULL.

static const char *read_hex_escape(Port *port, Port *text) {
  size_t length = 0;
  while (hex_digit_value(port_byte_ahead(port, length)) >= 0) length++;
  int code = parse_hex_code(port->next, length);
  port->next += length;
  if (!take_if(port, ';') || code < 0)
    return "\\x must be followed by a character's number in hexadecimal, then a semicolon";
  smelt_put_code(text, (uint32_t)code);
  return NULL;
}

static const char *read_escape(Port *port, Port *text) {
  for (const Spelling *escape = escapes; escape->spelling; escape++) {
    if (!take_if(port, *escape->spelling)) continue;
    port_put_byte(text, escape->code);
    return NULL;
  }
  if (take_if(port, 'x') || take_if(port, 'X')) return read_hex_escape(port, text);
  skip_blanks_within_line(port);
  size_t line_end = port_line_end_ahead(port, 0);
  if (line_end == 0) return "unknown escape; write \\\\ for a backslash";
  port->next += line_end;
  skip_blanks_within_line(port);
  return NULL;
}

static value make_quoted(int quote, const uint8_t *bytes, size_t length) {
  const char *text = length > 0 ? (const char *)bytes : "";
  return quote == '"' ? smelt_string_from_utf8(text, length) : smelt_intern(text, length);
}

// The general case of `read_quoted`, which collects the characters in `text`.
static Token read_escaped(Lexer *lexer, int quote, Port *text) {
  Port *port = lexer->port;
  // A bad escape is reported at the closing quote, so that the rest is not later taken for data.
  const char *problem = NULL;
  size_t problem_offset = 0;
  for (int code; (code = take_char(lexer)) != quote;) {
    if (text->has_failed) return TOKEN_FAILED;
    if (code == NO_MORE_INPUT) return fail_unclosed(lexer, quote == '"' ? "string" : "symbol");
    if (code == '\\') {
      size_t offset = port_offset(port) - 1;
      const char *found = read_escape(port, text);
      if (found && !problem) problem = found, problem_offset = offset;
    } else if (code == '\r' && (take_if(port, '\n') || quote == '"')) {
      port_put_byte(text, '\n');
    } else {
      smelt_put_code(text, (uint32_t)code);
    }
  }
  if (problem) return smelt_fail_reading(lexer, problem_offset, "%s", problem);
  if (text->has_failed) return TOKEN_FAILED;
  return accept(lexer, 0, TOKEN_ATOM, make_quoted(quote, text->buffer, port_used(text)));
}

static Token read_quoted(Lexer *lexer, int quote) {
  Port *port = lexer->port;
  const uint8_t *next = ++port->next;
  while (next < port->end && *next != quote && *next != '\\' && *next != '\r' && *next <= ASCII_MAX)
    next++;
  size_t length = (size_t)(next - port->next);
  if (next < port->end && *next == quote)
    return accept(lexer, length + 1, TOKEN_ATOM, make_quoted(quote, port->next, length));
  Port text = text_collector();
  smelt_put_bytes(&text, port->next, length);
  port->next += length;
  Token token = read_escaped(lexer, quote, &text);
  smelt_free_buffer(&text);
  return token;
}

// Comments and directives. A comment is skipped as bytes, so it may be in another encoding.

static void skip_line(Port *port) {
  do {
    uint8_t *next = port->next;
    while (next < port->end && *next != '\n' && *next != '\r') next++;
    port->next = next;
  } while (port_available(port) == 0 && smelt_fill_port(port));
}

// These return false if they record an error.

static bool skip_block_comment(Lexer *lexer) {
  Port *port = lexer->port;
  port->next += 2;
  for (size_t depth = 1; depth > 0;) {
    int byte = port_byte_ahead(port, 0);
    if (byte == NO_MORE_INPUT) {
      fail_unclosed(lexer, "comment");
      return false;
    }
    port->next++;
    if (byte == '|' && take_if(port, '#')) depth--;
    if (byte == '#' && take_if(port, '|')) depth++;
  }
  return true;
}

static bool obey_directive(Lexer *lexer) {
  Port *port = lexer->port;
  // The first line of a script: #!/usr/bin/env smelt
  int after = port_byte_ahead(port, 2);
  if (after == '/' || after == ' ' || after == '\t') {
    skip_line(port);
    return true;
  }
  size_t length = 2;
  measure_word(lexer, &length);
  if (spells(port->next, length, "#!fold-case")) {
    port->folds_case = true;
  } else if (spells(port->next, length, "#!no-fold-case")) {
    port->folds_case = false;
  } else if (!spells(port->next, length, "#!r7rs") && !spells(port->next, length, "#!r6rs")) {
    fail_word(lexer, "unknown directive", length);
    return false;
  }
  port->next += length;
  return true;
}

// The line with which a file for Racket names its language.
static bool is_language_line(Port *port) {
  static const char start[] = "#lang ";
  for (size_t index = 1; start[index]; index++)
    if (port_byte_ahead(port, index) != start[index]) return false;
  return true;
}

// The rest of what starts with #.

static Token read_label(Lexer *lexer) {
  enum { DIGITS_MAX = 18 }; // so that the number is a fixnum
  size_t length = 1, number = 0;
  int byte;
  for (; is_ascii_digit((uint32_t)(byte = port_byte_ahead(lexer->port, length))); length++)
    number = 10 * number + (size_t)(byte - '0');
  if (byte != '=' && byte != '#') return fail_word(lexer, "= or # must follow a label", length);
  if (length - 1 > DIGITS_MAX) return fail_word(lexer, "the label is too long", length + 1);
  return accept(lexer, length + 1, byte == '=' ? TOKEN_LABEL : TOKEN_REFERENCE, make_index(number));
}

static Token read_hash_word(Lexer *lexer) {
  Port *port = lexer->port;
  size_t length = 1;
  measure_word(lexer, &length);
  if (spells(port->next, length, "#t") || spells(port->next, length, "#true"))
    return accept(lexer, length, TOKEN_ATOM, TRUE);
  if (spells(port->next, length, "#f") || spells(port->next, length, "#false"))
    return accept(lexer, length, TOKEN_ATOM, FALSE);
  for (Kind kind = 0; kind < HEADER_KIND_COUNT; kind++) {
    const NumericType *type = smelt_numeric_type(kind);
    if (type && spells(port->next + 1, length - 1, type->tag) &&
        port_byte_ahead(port, length) == '(')
      return accept(lexer, length + 1, TOKEN_OPEN_NUMBERS, make_index(kind));
  }
  value number = smelt_parse_number((const char *)port->next, length, 10);
  if (number == FALSE) return fail_word(lexer, "unknown syntax", length);
  return accept(lexer, length, TOKEN_ATOM, number);
}

static Token read_hash(Lexer *lexer, int second) {
  switch (second) {
  case '(': return accept(lexer, 2, TOKEN_OPEN_VECTOR, make_char(')'));
  case ';': return accept(lexer, 2, TOKEN_DATUM_COMMENT, UNSPECIFIED);
  case '\\': return read_character(lexer);
  case '\'': return accept_abbreviation(lexer, 2, "syntax");
  case '`': return accept_abbreviation(lexer, 2, "quasisyntax");
  case ',':
    if (port_byte_ahead(lexer->port, 2) != '@') return accept_abbreviation(lexer, 2, "unsyntax");
    return accept_abbreviation(lexer, 3, "unsyntax-splicing");
  case '0' ... '9': return read_label(lexer);
  default: return read_hash_word(lexer);
  }
}

Token smelt_next_token(Lexer *lexer) {
  Port *port = lexer->port;
  for (;;) {
    uint8_t *next = port->next;
    while (next < port->end && is_ascii_space(*next)) next++;
    port->next = next;
    // A fed port may have run dry within a comment, which must then be read again from its start.
    if (UNLIKELY(port->has_failed) && port->is_fed) return TOKEN_FAILED;
    lexer->offset = port_offset(port);
    if (!lexer->is_within_datum) {
      port->mark = lexer->offset;
      lexer->folded_at_mark = port->folds_case;
    }
    int byte = port_byte_ahead(port, 0);
    switch (byte) {
    case NO_MORE_INPUT: return port->has_failed ? TOKEN_FAILED : TOKEN_END;
    case ' ':
    case '\t' ... '\r': continue;
    case '(': return accept(lexer, 1, TOKEN_OPEN_LIST, make_char(')'));
    case '[': return accept(lexer, 1, TOKEN_OPEN_LIST, make_char(']'));
    case ')':
    case ']': return accept(lexer, 1, TOKEN_CLOSE, make_char((uint32_t)byte));
    case '"':
    case '|': return read_quoted(lexer, byte);
    case '\'': return accept_abbreviation(lexer, 1, "quote");
    case '`': return accept_abbreviation(lexer, 1, "quasiquote");
    case ',':
      if (port_byte_ahead(port, 1) != '@') return accept_abbreviation(lexer, 1, "unquote");
      return accept_abbreviation(lexer, 2, "unquote-splicing");
    case ';': skip_line(port); continue;
    case '#': {
      if (is_language_line(port)) {
        skip_line(port);
        continue;
      }
      int second = port_byte_ahead(port, 1);
      if (second != '|' && second != '!') return read_hash(lexer, second);
      if (second == '|' ? skip_block_comment(lexer) : obey_directive(lexer)) continue;
      return TOKEN_FAILED;
    }
    case ASCII_MAX + 1 ... UINT8_MAX: {
      size_t length;
      int code = char_ahead(lexer, 0, &length);
      if (!is_blank_beyond_ascii(code)) return read_word(lexer);
      port->next += length;
      continue;
    }
    default:
      if (is_ascii_constituent[byte]) return read_word(lexer);
      port->next++;
      return smelt_fail_reading(lexer, lexer->offset, "stray control character #\\x%x", byte);
    }
  }
}
