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
#include "runtime/formats/json.h"
#include "runtime/ports/lexer.h"
#include "runtime/ports/reader.h"
#include "runtime/text/string.h"

#include <stdlib.h>
#include <string.h>

// Places in the input count from the port's next byte.
typedef struct {
  bool is_starved;
  size_t held;         // how many bytes were too few
  size_t wanted;       // the fewest that may do
  const char *awaited; // if not NULL, one of these bytes must come, at `searched` or after it
  size_t searched;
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

// The last byte at hand counts too, since a reader may have to look past it, as it does past CR.
static void await(Port *port, const char *bytes) {
  hunger_of(port)->awaited = bytes;
  hunger_of(port)->searched = port_available(port) - (port_available(port) > 0);
}

static bool is_within_json_string(const Port *port) {
  const uint8_t *next = port->next;
  while (next < port->end && is_among(*next, " \t\r\n,:")) next++;
  return next < port->end && *next == '"';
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
  if (chosen == INPUT_READ_LINE || chosen >= INPUT_CSV_ROW) await(state, "\r\n");
  if (chosen == INPUT_JSON_ITEM && is_within_json_string(state)) await(state, "\"\r\n");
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
  const uint8_t *token = port->buffer + (lexer.offset - port->discarded);
  if (token < port->end && *token == '"') await(port, "\"");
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
  if (available < hunger->wanted) return false;
  for (; hunger->awaited; hunger->searched++) {
    if (hunger->searched >= available) return false;
    if (is_among(state->next[hunger->searched], hunger->awaited)) hunger->awaited = NULL;
  }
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
