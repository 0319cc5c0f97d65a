// Any text reads as rows or gives read errors, and reading on reaches the end. Each row reads back
// the same once every cell of it has been quoted.
#include "target.h"

#include "runtime/bodies.h"

static void check_round_trip(value row, value separator) {
  value output = smelt_open_output_string();
  for (value rest = row; rest != NIL; rest = cdr(rest)) {
    if (rest != row) write_char(separator, output);
    write_char(make_char('"'), output);
    for (size_t index = 0; index < object_length(car(rest)); index++) {
      value character = string_ref(car(rest), make_index(index));
      if (character == make_char('"')) write_char(character, output);
      write_char(character, output);
    }
    write_char(make_char('"'), output);
  }
  value input = smelt_open_input_string(smelt_get_output_string(output));
  require(is_equal(row, smelt_read_csv_row(input, separator, FALSE)), "a row reads back the same");
}

void try_input(const char *text, size_t length) {
  value port = smelt_open_input_bytevector(smelt_bytevector_from((const uint8_t *)text, length));
  value separator = smelt_read_csv_separator_line(port);
  if (separator == FALSE) separator = smelt_find_csv_separator(port);
  if (!is_char(separator)) separator = make_char(',');
  for (size_t left = length + 1;; left--) {
    value row = smelt_read_csv_row(port, separator, make_boolean(length % 2));
    if (row == EOF_OBJECT) break;
    require(left > 0, "every read makes progress");
    if (row == FAILED)
      require(is_read_error(smelt_take_failure()), "an error is a read error");
    else
      check_round_trip(row, separator);
  }
  smelt_close_port(port);
}
