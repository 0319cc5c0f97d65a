// What the reader tells its caller about source text: places, and what is wrong where.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/bodies.h"

static int failures;

static void expect(const char *text, const char *actual, const char *expected) {
  if (strcmp(actual, expected) == 0) return;
  printf("reading %s\n  gave     %s\n  expected %s\n", text, actual, expected);
  failures++;
}

static value pair_with_offset(value datum, size_t offset, void *context __attribute__((unused))) {
  return smelt_vector(2, (value[]){make_index(offset), datum});
}

static void expect_datum(const char *text, bool with_places, const char *expected) {
  SourceReader reader = {
      .text = text, .length = strlen(text), .locate = with_places ? pair_with_offset : NULL};
  value datum = smelt_read_source(&reader);
  char *actual = smelt_print_to_c(datum == FAILED ? smelt_take_failure() : datum, PRINT_WRITE);
  expect(text, actual, expected);
  free(actual);
}

// `expected` is the offset, a + if more text could have helped, and the message.
static void expect_error(const char *text, const char *expected) {
  SourceReader reader = {.text = text, .length = strlen(text)};
  char actual[300] = "no error";
  if (smelt_read_source(&reader) == FAILED) {
    char *message = smelt_string_to_c(condition_message(smelt_take_failure()), NULL);
    snprintf(actual, sizeof actual, "%zu%s %s", reader.offset, reader.ran_out ? "+" : "", message);
    free(message);
  }
  expect(text, actual, expected);
}

int main(void) {
  smelt_initialize_heap();

  expect_datum(" (a #;b 'c . 1)", true, "#(1 (#(2 a) #(8 (#(8 quote) #(9 c))) . #(13 1)))");
  expect_datum("#(#u8(1) ())", true, "#(0 #(#(2 #u8(1)) #(9 ())))");
  expect_datum("(#0=x #0#)", true, "#(0 (#(4 x) #(4 x)))");
  expect_datum("#0=(x #0#)", true, "#(3 #0=(#(4 x) #0#))");

  expect_datum("\xEF\xBB\xBF#!/usr/bin/env smelt\r\n\f(a ; b\rc\t\xC2\xA0"
               "d) ; no newline",
               false, "(a c d)");
  expect_datum("\"a\r\nb\rc\nd\\ \r\n  e\"", false, "\"a\\nb\\nc\\nde\"");
  expect_datum("(#\\\r\n)", false, "(#\\newline)");

  expect_error("(a\n (b c)", "0+ this parenthesis is never closed");
  expect_error("(a #(b", "3+ this parenthesis is never closed");
  expect_error("(a \"b)\\", "3+ this string is never closed");
  expect_error(" |a", "1+ this symbol is never closed");
  expect_error(" #| #| |# ", "1+ this comment is never closed");
  expect_error("(a '", "3+ a datum must follow this prefix");
  expect_error("#\\", "0+ a character must follow: #\\");
  expect_error("(a #;)", "3 a datum must follow this prefix");
  expect_error(" )", "1 this parenthesis closes nothing");
  expect_error("[a)", "2 a parenthesis and a square bracket do not match");
  expect_error("(. a)", "1 a dot belongs only before the last datum of a list");
  expect_error("#(a . b)", "4 a dot belongs only before the last datum of a list");
  expect_error("(a .)", "4 a datum must follow the dot");
  expect_error("(a . b (c))", "7 only one datum may follow a dot");
  expect_error("#u8(1 256)", "6 an element of a bytevector must be a byte");
  expect_error("(#1#)", "1 no datum has this label");
  expect_error("#0=#1=#0#", "6 a label cannot stand for itself");
  expect_error("#12x", "0 = or # must follow a label: #12");
  expect_error("#1234567890123456789=a", "0 the label is too long: #1234567890123456789=");
  expect_error("#\\spice", "0 unknown character: #\\spice");
  expect_error("#\\xD800", "0 unknown character: #\\xD800");
  expect_error("#truth", "0 unknown syntax: #truth");
  expect_error("#!eof", "0 unknown directive: #!eof");
  expect_error("\"a\\qb\"", "2 unknown escape; write \\\\ for a backslash");
  expect_error("\"\\x41\"",
               "1 \\x must be followed by a character's number in hexadecimal, then a semicolon");
  expect_error("(a\x01)", "2 stray control character #\\x1");

#define NOT_UTF8(byte)                                                                             \
  " the file is not UTF-8: the byte " #byte " cannot come here; save it as UTF-8"
  expect_error("(caf\xE9)", "4" NOT_UTF8(0xE9));
  expect_error("\"caf\xE9\"", "4" NOT_UTF8(0xE9));
  expect_error("(caf\xE9 #;\xE8", "4" NOT_UTF8(0xE9));
  expect_error("(#;\xE8 \xE9)", "5" NOT_UTF8(0xE9));
  expect_error("#\\\xED\xA0\x80", "2" NOT_UTF8(0xED));
  expect_error("ab\xE2\x82", "2" NOT_UTF8(0xE2));
  expect_datum("#! \xE9\n; caf\xE9\n#| \xC0\x80 #|\xE9|#\xE2|# 1", false, "1");
  expect_datum("(1 #;(\"\xE9\" #;\xE9 |\xE9| #\\\xE9 caf\xE9) 2)", false, "(1 2)");
  expect_datum("#!r7rs #!fold-case #!r6rs A", false, "a");
  return failures > 0;
}
