// Fed ports, to which Scheme code gives input. An operation that needs more than the port holds
// starves: it fails without consuming anything, and is tried again once the port has been fed.
//
// A source may give one character at a time, and starting again after each would take quadratic
// time. Nor may more be taken from it than is needed, since the rest might never come. So the port
// notes what a starved operation is waiting for, and looks at each new byte only once.
#include "runtime/ports/custom.h"

#include "runtime/control/failure.h"
#include "runtime/data/bytevector.h"
#include "runtime/formats/csv.h"
#include "runtime/formats/csv_quotes.h"
#include "runtime/formats/json.h"
#include "runtime/ports/lexer.h"
#include "runtime/ports/reader.h"
#include "runtime/text/string.h"

#include <stdlib.h>
#include <string.h>
#include <unistr.h>

// What must come before a starved operation can succeed. A search for it may stop too soon, which
// only costs a try, but never too late.
typedef enum {
  AWAITS_NOTHING,
  AWAITS_LINE_END,
  AWAITS_WORD_END,
  AWAITS_CLOSING_QUOTE,
  AWAITS_COMMENT_END,
  AWAITS_JSON_STRING_END,
  AWAITS_JSON_TOKEN,
  AWAITS_JSON_TOKEN_OR_LINE_END,
  AWAITS_END_OF_DIGITS,
  AWAITS_ROW_END,
} Awaited;

typedef struct {
  Awaited awaited;
  size_t place;   // of the next byte to look at
  uint8_t mark;   // the closing quote, or the separator of a row, which is 0 if it is not known yet
  uint8_t prefix; // the previous byte, unless that was the second of a pair such as \" or |#
  size_t depth;   // of block comments, beyond the outermost
  bool has_text;  // the row is not blank
  CsvQuotes quotes;
} Search;

// Places in the input count from the port's next byte.
typedef struct {
  bool is_starved;
  size_t held;   // how many bytes were too few
  size_t wanted; // the fewest that may do
  Search search;
  bool skims;     // it is `read`, which cannot end while a list is open
  size_t skimmed; // the place of the first token that is not known to be whole
  size_t depth;   // of the lists that are open there
} Hunger;

typedef struct {
  Port port;
  Hunger hunger;
} FedPort;

static Hunger *hunger_of(Port *port) { return &((FedPort *)port)->hunger; }

value smelt_open_fed_port(value is_binary, value name) {
  char *text = smelt_string_to_c(name, NULL);
  if (!text) return smelt_fail_out_of_memory();
  value object = smelt_make_extended_port(1U << (is_binary == FALSE ? READ_TEXT : READ_BYTES), text,
                                          sizeof(FedPort), FALSE);
  free(text);
  port_state(object)->is_fed = true;
  return smelt_grow_buffer(port_state(object), 1) ? object : FAILED;
}

void smelt_starve(Port *port) {
  smelt_raise(FALSE);
  port->has_failed = hunger_of(port)->is_starved = true;
}

static value run_input(value port, InputOperation operation, value first, value second,
                       value third) {
  switch (operation) {
  case INPUT_READ_CHAR: return read_char(port);
  case INPUT_PEEK_CHAR: return peek_char(port);
  case INPUT_READ_U8: return read_u8(port);
  case INPUT_PEEK_U8: return peek_u8(port);
  case INPUT_READ_LINE: return smelt_read_line(port);
  case INPUT_READ_STRING: return smelt_read_string(first, port);
  case INPUT_READ_BYTEVECTOR: return smelt_read_bytevector(first, port);
  case INPUT_READ_BYTEVECTOR_INTO: return smelt_read_bytevector_into(first, port, second, third);
  case INPUT_READ: return smelt_read(port);
  case INPUT_JSON_ITEM: return smelt_read_json_item(port, first, second, third);
  case INPUT_CSV_ROW: return smelt_read_csv_row(port, first, second);
  case INPUT_CSV_SEPARATOR: return smelt_find_csv_separator(port);
  case INPUT_CSV_SEPARATOR_LINE: break;
  }
  return smelt_read_csv_separator_line(port);
}

static bool is_among(uint8_t byte, const char *bytes) { return byte != 0 && strchr(bytes, byte); }

static bool closes_quote(Search *search, uint8_t byte) {
  bool is_escaped = search->prefix == '\\';
  search->prefix = is_escaped ? 0 : byte;
  return byte == search->mark && !is_escaped;
}

static bool closes_comment(Search *search, uint8_t byte) {
  bool opens = search->prefix == '#' && byte == '|', closes = search->prefix == '|' && byte == '#';
  search->prefix = opens || closes ? 0 : byte;
  search->depth += opens;
  return closes && search->depth-- == 0;
}

// The search for the separator passes over blank lines.
static bool closes_row(Search *search, uint8_t byte) {
  bool ends_line = is_among(byte, "\r\n");
  bool separates = search->mark ? byte == search->mark : is_usual_separator(byte);
  follow_quotes(&search->quotes, byte, ends_line || separates);
  search->has_text |= byte != ' ' && !ends_line;
  return ends_line && !search->quotes.is_quoted && (search->mark || search->has_text);
}

// `code` is the character that starts with the byte, and is negative if none does.
static bool is_awaited(Search *search, uint8_t byte, int code) {
  switch (search->awaited) {
  case AWAITS_LINE_END: return is_among(byte, "\r\n");
  case AWAITS_WORD_END: return code >= 0 && smelt_ends_word(code);
  case AWAITS_CLOSING_QUOTE: return closes_quote(search, byte);
  case AWAITS_COMMENT_END: return closes_comment(search, byte);
  case AWAITS_JSON_STRING_END: return closes_quote(search, byte) || byte < ' ';
  case AWAITS_JSON_TOKEN: return !is_among(byte, " \t\r\n");
  case AWAITS_JSON_TOKEN_OR_LINE_END: return !is_among(byte, " \t");
  case AWAITS_END_OF_DIGITS: return !is_ascii_digit(byte);
  case AWAITS_ROW_END: return closes_row(search, byte);
  case AWAITS_NOTHING: break;
  }
  return true;
}

// Goes on with the search, through the input at hand. Returns whether it is over.
static bool has_come(const Port *port, Search *search) {
  for (; search->awaited != AWAITS_NOTHING; search->place++) {
    if (search->place >= port_available(port)) return false;
    const uint8_t *next = port->next + search->place;
    ucs4_t code;
    int length = u8_mbtoucr(&code, next, (size_t)(port->end - next));
    // The rest of the character may be yet to come.
    if (length < -1) return false;
    if (is_awaited(search, *next, length > 0 ? (int)code : -1)) search->awaited = AWAITS_NOTHING;
  }
  return true;
}

static Search search_in_json(const Port *port, const JsonSettings *settings) {
  size_t start = 0, held = port_available(port);
  while (start < held && is_among(port->next[start], " \t\r\n,:")) start++;
  if (start < held && port->next[start] == '"')
    return (Search){.awaited = AWAITS_JSON_STRING_END, .place = start + 1, .mark = '"'};
  // The last byte at hand is looked at too, so these end at once unless it is of their sort.
  Awaited awaited = start < held                      ? AWAITS_END_OF_DIGITS
                    : settings->framing == JSON_LINES ? AWAITS_JSON_TOKEN_OR_LINE_END
                                                      : AWAITS_JSON_TOKEN;
  return held > 0 ? (Search){.awaited = awaited, .place = held - 1} : (Search){0};
}

// For the token or comment at `start`, which is known not to be whole.
static Search search_in_token(const Port *port, size_t start) {
  // Tokens such as #( and ,@ end with no delimiter, but are short enough to be read many times.
  enum { SHORT_BYTES = 32 };
  if (port_available(port) - start < SHORT_BYTES) return (Search){0};
  const uint8_t *token = port->next + start;
  if (token[0] == '"' || token[0] == '|')
    return (Search){.awaited = AWAITS_CLOSING_QUOTE, .place = start + 1, .mark = token[0]};
  if (token[0] == '#' && token[1] == '|')
    return (Search){.awaited = AWAITS_COMMENT_END, .place = start + 2};
  // What goes on past the end of a word can only be a comment that takes the rest of its line.
  Search word = {.awaited = AWAITS_WORD_END, .place = start};
  return has_come(port, &word) ? (Search){.awaited = AWAITS_LINE_END, .place = start} : word;
}

value smelt_try_input(value port, value operation, value first, value second, value third) {
  Port *state = port_state(port);
  Hunger *hunger = hunger_of(state);
  hunger->is_starved = false;
  InputOperation chosen = (InputOperation)index_value(operation);
  value result = run_input(port, chosen, first, second, third);
  if (!hunger->is_starved) return result;

  size_t held = port_available(state);
  *hunger = (Hunger){.held = held, .skims = chosen == INPUT_READ};
  if (chosen == INPUT_READ_STRING)
    hunger->wanted = held + index_value(first) - smelt_count_utf8_characters(state->next, held);
  if (chosen == INPUT_READ_BYTEVECTOR) hunger->wanted = index_value(first);
  if (chosen == INPUT_READ_BYTEVECTOR_INTO)
    hunger->wanted = index_value(third) - index_value(second);
  if (chosen == INPUT_READ_LINE || chosen == INPUT_CSV_SEPARATOR_LINE)
    hunger->search.awaited = AWAITS_LINE_END;
  if (chosen == INPUT_CSV_ROW || chosen == INPUT_CSV_SEPARATOR)
    hunger->search.awaited = AWAITS_ROW_END;
  if (chosen == INPUT_CSV_ROW) hunger->search.mark = (uint8_t)char_value(first);
  if (chosen == INPUT_JSON_ITEM) hunger->search = search_in_json(state, object_data(third));
  return port;
}

value smelt_feed_bytes(value port, value bytevector, value count) {
  Port *state = port_state(port);
  size_t length = index_value(count);
  state->has_failed = false;
  if (state->converter) {
    smelt_feed_converter(state, bytevector_bytes(bytevector), length);
  } else {
    uint8_t *place = smelt_add_input(state, length);
    if (place) memcpy(place, bytevector_bytes(bytevector), length);
  }
  if (state->has_failed) return FAILED;
  state->is_at_end = length == 0;
  return UNSPECIFIED;
}

// Goes on through the tokens. Returns true if a datum may have ended, or if there is an error.
static bool skim(Port *port) {
  // A token may take a kilobyte without asking, which the slack after the nursery has to cover.
  enum { TOKENS_PER_CHECK = 256 };
  Hunger *hunger = hunger_of(port);
  uint8_t *start = port->next;
  bool folds_case = port->folds_case;
  Lexer lexer = {.port = port, .is_within_datum = true, .ill_formed_offset = NO_OFFSET};
  port->has_failed = hunger->is_starved = false;
  port->next += hunger->skimmed;
  for (size_t count = 1; count % TOKENS_PER_CHECK != 0 || smelt_has_room(0); count++) {
    Token token = smelt_next_token(&lexer);
    if (hunger->is_starved || token == TOKEN_FAILED) break;
    hunger->skimmed = (size_t)(port->next - start);
    if (token == TOKEN_OPEN_LIST || token == TOKEN_OPEN_VECTOR || token == TOKEN_OPEN_NUMBERS)
      hunger->depth++;
    if (token == TOKEN_CLOSE && hunger->depth > 0) hunger->depth--;
    bool is_prefix =
        token == TOKEN_ABBREVIATION || token == TOKEN_DATUM_COMMENT || token == TOKEN_LABEL;
    if (hunger->depth == 0 && !is_prefix) break;
  }
  port->next = start;
  port->folds_case = folds_case;
  note_bulk_allocation();
  if (!hunger->is_starved) return true;
  // White space and whole comments before the token need no second look either.
  hunger->skimmed = lexer.offset - port_offset(port);
  hunger->search = search_in_token(port, hunger->skimmed);
  return false;
}

bool smelt_may_try_again(value port) {
  Port *state = port_state(port);
  Hunger *hunger = hunger_of(state);
  size_t available = port_available(state);
  // Trying whenever the input has doubled costs little, and finds the errors in endless input.
  if (state->is_at_end || state->is_closed || available / 2 >= hunger->held ||
      available < hunger->held)
    return true;
  if (available < hunger->wanted || !has_come(state, &hunger->search)) return false;
  return !hunger->skims || hunger->skimmed > available || skim(state);
}

value smelt_count_unread(value port) {
  const Port *state = port_state(port);
  size_t bytes = state->uses & USES_INPUT ? port_available(state) : 0;
  return make_index(uses_allowed(state, state->uses) & USES_BYTES
                        ? bytes
                        : smelt_count_utf8_characters(state->next, bytes));
}

value smelt_drop_unread(value port) {
  Port *state = port_state(port);
  state->next = state->end;
  state->is_at_end = false;
  return UNSPECIFIED;
}
