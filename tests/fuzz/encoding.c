// Any bytes decode to valid text if errors are replaced. If they are raised, the text is the same
// but for an error in place of each replacement.
#include "target.h"

#include "runtime/bodies.h"

static value open_decoded(value bytes, const char *encoding, bool replaces) {
  value port = smelt_open_input_bytevector(bytes);
  value name = smelt_symbol_to_string(smelt_symbol(encoding));
  require(smelt_set_port_encoding(port, name, make_boolean(replaces), smelt_symbol("decode")) !=
              FAILED,
          "the system has the encoding");
  return port;
}

void try_input(const char *text, size_t length) {
  static const char *const encodings[] = {"UTF-8",     "UTF-16",      "UTF-32BE",    "CP1255",
                                          "SHIFT_JIS", "ISO-2022-JP", "WINDOWS-1252"};
  const char *encoding = encodings[length % (sizeof encodings / sizeof *encodings)];
  value bytes = smelt_bytevector_from((const uint8_t *)text, length);
  value lenient = open_decoded(bytes, encoding, true),
        strict = open_decoded(bytes, encoding, false);
  for (value expected = TRUE; expected != EOF_OBJECT;) {
    expected = read_char(lenient);
    require(expected != FAILED, "replacing gives no error");
    value actual = read_char(strict);
    require(actual == expected || (actual == FAILED && expected == make_char(0xFFFD)),
            "an error is just where a character was replaced");
  }
  smelt_close_port(lenient);
  smelt_close_port(strict);
}
