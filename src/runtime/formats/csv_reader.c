// CSV text to rows, by RFC 4180 and as spreadsheets write it. A row is consumed only once it has
// been made, so the call can be tried again after a collection. Until then, a place in the text
// counts from the port's next byte.
#include "runtime/formats/csv.h"

#include "runtime/control/failure.h"
#include "runtime/data/pair.h"
#include "runtime/data/scratch.h"
#include "runtime/formats/csv_quotes.h"
#include "runtime/formats/scan.h"
#include "runtime/ports/buffer.h"

#include <stdlib.h>
#include <string.h>
#include <unistr.h>

// Old programs end a file with this character.
enum { CONTROL_Z = 0x1A };

INLINE bool ends_row(int byte) { return byte == '\n' || byte == '\r' || byte == NO_MORE_INPUT; }

INLINE bool is_final_control_z(Port *port, size_t at) {
  return port_byte_ahead(port, at) == CONTROL_Z && port_byte_ahead(port, at + 1) == NO_MORE_INPUT &&
         !port->has_failed;
}

static size_t find_line_end(Port *port, size_t at) {
  while (!ends_row(port_byte_ahead(port, at))) at++;
  return at;
}

// Reports the problem at `fault`, and consumes the text up to the end of the line that `resume` is
// in.
static COLD value fail(Port *port, size_t fault, size_t resume, const char *problem) {
  size_t end = find_line_end(port, resume);
  end += port_line_end_ahead(port, end);
  if (port->has_failed) return FAILED;
  smelt_fail_in_input(port, port_offset(port) + fault, problem);
  port->next += end;
  return FAILED;
}

// A cell is the text from `start` to `end`, and is followed by a separator or a line end at `next`.
typedef struct {
  size_t start, end, next;
  bool is_ascii, has_doubled_quotes;
} Cell;

// Returns the place of the first byte that is `stop` or ends a row or is zero.
INLINE size_t scan(Port *port, size_t at, int8_t stop, Cell *cell) {
  for (;; at++) {
    at += count_plain_bytes(port->next + at, port_available(port) - at, stop, stop);
    int byte = port_byte_ahead(port, at);
    if (byte == stop || ends_row(byte) || byte == 0) return at;
    cell->is_ascii &= byte <= ASCII_MAX;
  }
}

// Spaces around a quoted cell are padding, unless they are the separator.
INLINE size_t skip_padding(Port *port, size_t at, int8_t separator) {
  while (port_byte_ahead(port, at) == ' ' && separator != ' ') at++;
  return at;
}

// These two return false after an error.

static bool find_quoted_cell(Port *port, size_t quote, int8_t separator, Cell *cell) {
  cell->start = quote + 1;
  for (size_t at = cell->start;; at++) {
    at = scan(port, at, '"', cell);
    int byte = port_byte_ahead(port, at);
    if (byte == NO_MORE_INPUT) {
      fail(port, quote, quote, "this quotation mark is never closed");
      return false;
    }
    if (byte != '"') continue;
    cell->end = at;
    if (port_byte_ahead(port, ++at) != '"') break;
    cell->has_doubled_quotes = true;
  }
  cell->next = skip_padding(port, cell->end + 1, separator);
  cell->next += is_final_control_z(port, cell->next);
  int byte = port_byte_ahead(port, cell->next);
  if (byte == separator || ends_row(byte)) return true;
  fail(port, quote, quote,
       "text follows the end of this quoted cell; either the separator is wrong, or a quotation "
       "mark is missing or should be doubled");
  return false;
}

INLINE bool find_cell(Port *port, size_t start, int8_t separator, Cell *cell) {
  *cell = (Cell){.start = start, .is_ascii = true};
  size_t first = skip_padding(port, start, separator);
  if (port_byte_ahead(port, first) == '"') return find_quoted_cell(port, first, separator, cell);
  cell->end = cell->next = scan(port, first, separator, cell);
  int byte = port_byte_ahead(port, cell->end);
  if (LIKELY(byte > 0)) return true;
  if (byte == NO_MORE_INPUT) {
    cell->end -= cell->end > start && is_final_control_z(port, cell->end - 1);
    return true;
  }
  fail(port, cell->end, cell->end,
       "the text has a zero byte, as UTF-16 or a spreadsheet's own format does; save it as CSV in "
       "UTF-8");
  return false;
}

static value decode_quoted(const uint8_t *bytes, size_t length) {
  uint8_t *text = smelt_reallocate(NULL, length);
  size_t count = 0;
  for (size_t index = 0; index < length; index += bytes[index] == '"' ? 2 : 1)
    text[count++] = bytes[index];
  value string = smelt_decode_utf8(text, count);
  free(text);
  return string;
}

// The result is FALSE if the text is not UTF-8, and FAILED if there is no room.
INLINE value make_cell(const Port *port, const Cell *cell) {
  const uint8_t *bytes = port->next + cell->start;
  size_t length = cell->end - cell->start;
  if (cell->has_doubled_quotes) return decode_quoted(bytes, length);
  if (!cell->is_ascii) return smelt_decode_utf8(bytes, length);
  return string_from_plain_bytes(bytes, length, port_available(port) - cell->start);
}

static COLD value fail_ill_formed(Port *port, size_t row_end) {
  return fail(
      port, (size_t)(u8_check(port->next, row_end) - port->next), row_end,
      port->converter
          ? smelt_ill_formed_message(port)
          : "the text is not valid UTF-8; save it as CSV in UTF-8, or open it with its encoding");
}

static value take_row(Port *port, int8_t separator) {
  // A cell may take a kilobyte without asking, which the slack after the nursery has to cover.
  enum { CELLS_PER_CHECK = 1024 };
  value row = NIL, *tail = &row;
  bool is_well_formed = true;
  Cell cell;
  for (size_t start = 0, count = 1;; start = cell.next + 1, count++) {
    if (count % CELLS_PER_CHECK == 0 && !smelt_has_room(0)) return smelt_fail_out_of_memory();
    if (!find_cell(port, start, separator, &cell)) return FAILED;
    value text = make_cell(port, &cell);
    if (text == FAILED) return FAILED;
    is_well_formed &= text != FALSE;
    *tail = cons(text, NIL);
    tail = &pair_slots(*tail)[1];
    if (port_byte_ahead(port, cell.next) != separator) break;
  }
  if (!is_well_formed) return fail_ill_formed(port, cell.next);
  size_t length = cell.next + port_line_end_ahead(port, cell.next);
  if (port->has_failed) return FAILED;
  port->mark = port_offset(port);
  port->next += length;
  note_bulk_allocation();
  return row;
}

value smelt_read_csv_row(value port, value separator, value keeps_empty_rows) {
  Port *state = begin_parsing(port, "csv-read");
  if (!state) return FAILED;
  int8_t separator_byte = (int8_t)char_value(separator);
  for (;;) {
    if (is_final_control_z(state, 0)) state->next++;
    int byte = port_byte_ahead(state, 0);
    if (byte == NO_MORE_INPUT) return end_port_use(state, port_take_end_of_file(state));
    if (keeps_empty_rows != FALSE) break;
    size_t at = 0;
    while (byte == separator_byte || byte == ' ') byte = port_byte_ahead(state, ++at);
    if (!ends_row(byte) && !is_final_control_z(state, at)) break;
    at += port_line_end_ahead(state, at);
    if (state->has_failed) return FAILED;
    state->next += at;
  }
  return take_row(state, separator_byte);
}

// The separator that Excel's line `sep=;` names, or 0 if the next line is not of that form.
static int take_separator_line(Port *port) {
  size_t at = 0;
  for (const char *letter = "sep="; *letter; letter++)
    if (port_byte_ahead(port, at++) != *letter) return 0;
  int separator = port_byte_ahead(port, at++);
  if (separator <= 0 || separator > ASCII_MAX || separator == '"' || ends_row(separator) ||
      !ends_row(port_byte_ahead(port, at)))
    return 0;
  at += port_line_end_ahead(port, at);
  if (!port->has_failed) port->next += at;
  return separator;
}

value smelt_read_csv_separator_line(value port) {
  Port *state = begin_parsing(port, "csv-read");
  if (!state) return FAILED;
  int named = take_separator_line(state);
  return end_port_use(state, named ? make_char((uint32_t)named) : FALSE);
}

value smelt_find_csv_separator(value port) {
  Port *state = begin_parsing(port, "csv-read");
  if (!state) return FAILED;
  int found = 0;
  CsvQuotes quotes = {0};
  bool is_blank = true;
  for (size_t at = 0;; at++) {
    int byte = port_byte_ahead(state, at);
    if (byte == NO_MORE_INPUT || (ends_row(byte) && !quotes.is_quoted && !is_blank)) break;
    is_blank &= byte == ' ' || ends_row(byte);
    follow_quotes(&quotes, byte, is_usual_separator(byte) || ends_row(byte));
    if (!quotes.is_quoted && is_usual_separator(byte)) {
      if (found && found != byte)
        return fail(state, at, at,
                    "this row has more than one of comma, semicolon and tab; choose one with the "
                    "option separator");
      found = byte;
    }
  }
  return end_port_use(state, found ? make_char((uint32_t)found) : FALSE);
}

value smelt_reject_csv_row(value port, value problem) {
  Port *state = port_state(port);
  char *text = smelt_string_to_c(problem, NULL);
  smelt_fail_in_input(state, state->mark, text);
  free(text);
  return FAILED;
}
