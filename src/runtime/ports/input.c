// Reading characters, lines and bytes. An operation looks ahead until the buffer holds all that it
// needs, then takes that in one piece.
#include "runtime/ports/buffer.h"

#include "runtime/control/failure.h"
#include "runtime/data/bytevector.h"
#include "runtime/text/string.h"

#include <string.h>
#include <unistr.h>

// What u8_mbtoucr returns for the beginning of a character.
enum { INCOMPLETE = -2 };

static void discard_input(Port *port, size_t count) {
  smelt_count_spent_lines(port, count);
  size_t kept = port_used(port) + port_available(port) - count;
  memmove(port->buffer, port->buffer + count, kept);
  port->discarded += count;
  port->next -= count;
  smelt_set_port_end(port, port->buffer + kept);
  smelt_trim_buffer(port);
}

// Reads once. With an encoding, that may give only a part of a character, and so add nothing.
static bool read_more(Port *port) {
  if (port->is_at_end || port->has_failed) return false;
  if (port->is_fed) smelt_starve(port);
  if (port->descriptor == NO_DESCRIPTOR) return false;
  size_t held = port_used(port) + port_available(port);
  size_t spent = port->keeps_from_mark ? port->mark - port->discarded : port_used(port);
  // A short input is kept whole, so that an error in it can be placed even if it is no file.
  bool keeps_all = port->discarded == 0 && held <= port->capacity / 2;
  if (spent > 0 && !keeps_all) {
    held -= spent;
    discard_input(port, spent);
  }
  if (port->converter) {
    bool has_more = smelt_decode_input(port);
    port->is_at_end = !has_more && !port->has_failed;
    return has_more;
  }
  if (held == port->capacity && !smelt_grow_buffer(port, DESCRIPTOR_BUFFER_BYTES)) return false;
  size_t room = port->capacity - held;
  if (room > DESCRIPTOR_BUFFER_BYTES) room = DESCRIPTOR_BUFFER_BYTES;
  size_t count = smelt_read_descriptor(port, port->end, room);
  smelt_set_port_end(port, port->end + count);
  port->is_at_end = count == 0 && !port->has_failed;
  return count > 0;
}

bool smelt_fill_port(Port *port) {
  for (size_t before = port_available(port); port_available(port) == before;)
    if (!read_more(port)) return false;
  return true;
}

uint8_t *smelt_add_input(Port *port, size_t length) {
  port->counts_lines = true;
  if (port_used(port) > port->capacity / 2) discard_input(port, port_used(port));
  size_t needed = port_used(port) + port_available(port) + length;
  if (needed > port->capacity && !smelt_grow_buffer(port, needed)) return NULL;
  smelt_set_port_end(port, port->end + length);
  return port->end - length;
}

value smelt_feed_port(value port, value string) {
  size_t count = object_length(string);
  uint8_t *place = smelt_add_input(port_state(port), smelt_utf8_length(string, 0, count));
  if (!place) return FAILED;
  smelt_encode_utf8(string, 0, count, place);
  return UNSPECIFIED;
}

int smelt_port_char_ahead(Port *port, size_t ahead, size_t *length) {
  *length = 0;
  if (port_byte_ahead(port, ahead) == NO_MORE_INPUT) return NO_MORE_INPUT;
  ucs4_t code;
  int status;
  do status = u8_mbtoucr(&code, port->next + ahead, port_available(port) - ahead);
  while (status == INCOMPLETE && smelt_fill_port(port));
  *length = status > 0 ? (size_t)status : 1;
  return status > 0 ? (int)code : ILL_FORMED_INPUT;
}

// A port that also writes starts its count again at each turn, anywhere in the file.
static bool is_at_start_of_file(const Port *port) {
  return port_offset(port) == 0 && port->descriptor != NO_DESCRIPTOR && !port->other_way.uses;
}

static void take_byte_order_mark(Port *port) {
  size_t length;
  if (smelt_port_char_ahead(port, 0, &length) == BYTE_ORDER_MARK) port->next += length;
}

static void skip_byte_order_mark(Port *port) {
  if (is_at_start_of_file(port)) take_byte_order_mark(port);
}

Port *smelt_begin_reading_text(value object, const char *operation, int position) {
  Port *port = begin_port_use(object, READ_TEXT, operation, position);
  if (port) skip_byte_order_mark(port);
  return port;
}

Port *smelt_begin_parsing(value object, const char *operation) {
  Port *port = begin_port_use(object, READ_TEXT, operation, 1);
  if (!port) return NULL;
  if (port->form == TEXT_WIDE) smelt_encode_port(port);
  // A string or a bytevector may hold the whole of a file, with its mark.
  if (port_offset(port) == 0) take_byte_order_mark(port);
  return port->has_failed ? NULL : port;
}

// Moves the well-formed bytes to the start, and returns how many they are.
static size_t keep_well_formed(uint8_t *bytes, size_t length) {
  size_t kept = 0;
  for (size_t index = 0; index < length;) {
    const uint8_t *fault = u8_check(bytes + index, length - index);
    size_t count = fault ? (size_t)(fault - bytes) - index : length - index;
    memmove(bytes + kept, bytes + index, count);
    kept += count;
    index += count + 1;
  }
  return kept;
}

value smelt_fail_ill_formed(Port *port, size_t fault, size_t length) {
  if (port->has_failed) return FAILED;
  // This text will be read again, so the count for the next error must go on from before it.
  smelt_find_place(port, port_offset(port));
  TextPlace start = port->last_error;
  smelt_fail_in_input(port, fault, smelt_ill_formed_message(port));
  port->last_error = start;
  // What is kept moves up, so that later offsets stay right.
  size_t kept = keep_well_formed(port->next, length), dropped = length - kept;
  memmove(port->next + dropped, port->next, kept);
  memset(port->next, ' ', dropped);
  port->next += dropped;
  return FAILED;
}

static __attribute__((noinline)) value next_char_with_care(value object, const char *operation,
                                                           bool consume) {
  Port *port = smelt_begin_reading_text(object, operation, 1);
  if (!port) return FAILED;
  size_t length;
  int code = smelt_port_char_ahead(port, 0, &length);
  if (code == NO_MORE_INPUT)
    return end_port_use(port, consume ? port_take_end_of_file(port) : EOF_OBJECT);
  if (code == ILL_FORMED_INPUT)
    return smelt_fail_ill_formed(port, port_offset(port), consume ? length : 0);
  if (consume) port->next += length;
  return make_char((uint32_t)code);
}

// Most characters that the inline path passes on are only not ASCII, and lie whole in the buffer.
static __attribute__((noinline)) value decode_char(value object, const char *operation,
                                                   bool consume) {
  Port *port = port_state(object);
  ucs4_t code;
  int length = port_is_ready_for(port, READ_TEXT)
                   ? u8_mbtoucr(&code, port->next, port_available(port))
                   : INCOMPLETE;
  if (length < 0 || code == BYTE_ORDER_MARK) return next_char_with_care(object, operation, consume);
  if (consume) port->next += length;
  return make_char(code);
}

// A wide port that is not ready has nothing left, which looks the same in UTF-8.
INLINE value next_char(value object, const char *operation, bool consume) {
  Port *port = port_state(object);
  if (!wide_port_is_ready_for(port, READ_TEXT)) return decode_char(object, operation, consume);
  uint32_t code = *next_codes(port);
  if (consume) port->next += sizeof code;
  return make_char(code);
}

value smelt_read_char(value port) { return next_char(port, "read-char", true); }
value smelt_peek_char(value port) { return next_char(port, "peek-char", false); }

static value next_byte(value object, const char *operation, bool consume) {
  Port *port = begin_port_use(object, READ_BYTES, operation, 1);
  if (!port) return FAILED;
  int byte = port_byte_ahead(port, 0);
  if (byte == NO_MORE_INPUT)
    return end_port_use(port, consume ? port_take_end_of_file(port) : EOF_OBJECT);
  if (consume) port->next++;
  return make_fixnum(byte);
}

value smelt_read_u8(value port) { return next_byte(port, "read-u8", true); }
value smelt_peek_u8(value port) { return next_byte(port, "peek-u8", false); }

static bool holds_whole_character(const Port *port) {
  ucs4_t code;
  return port_available(port) > 0 &&
         u8_mbtoucr(&code, port->next, port_available(port)) != INCOMPLETE;
}

static bool holds_whole_item(Port *port, PortUse use) {
  if (use == READ_BYTES) return port_available(port) > 0;
  if (holds_whole_character(port)) skip_byte_order_mark(port);
  return holds_whole_character(port);
}

static value is_ready(value object, PortUse use, const char *operation) {
  Port *port = begin_port_use(object, use, operation, 1);
  if (!port) return FAILED;
  while (port->descriptor != NO_DESCRIPTOR && !port->is_at_end && !holds_whole_item(port, use)) {
    if (!smelt_descriptor_has_input(port)) return FALSE;
    if (!read_more(port)) break;
  }
  return end_port_use(port, TRUE);
}

value smelt_char_ready(value port) { return is_ready(port, READ_TEXT, "char-ready?"); }
value smelt_u8_ready(value port) { return is_ready(port, READ_BYTES, "u8-ready?"); }

// Takes `length` bytes as a string, and drops `extra` after them.
static value take_string(Port *port, size_t length, size_t extra) {
  if (port->has_failed) return FAILED;
  value string = smelt_decode_utf8(port->next, length);
  if (string == FAILED) return FAILED; // the text stays, for a second try with more room
  if (string == FALSE) {
    size_t ahead = (size_t)(u8_check(port->next, length) - port->next);
    return smelt_fail_ill_formed(port, port_offset(port) + ahead, length);
  }
  port->next += length + extra;
  return string;
}

// How many bytes come before the next line end, or the end of the file.
static size_t measure_line(Port *port) {
  // Searching a window at a time keeps the work linear whichever of the two ends a file uses.
  enum { WINDOW = 256 };
  size_t length = 0;
  while (port_byte_ahead(port, length) != NO_MORE_INPUT) {
    const uint8_t *start = port->next + length;
    size_t window = port_available(port) - length;
    if (window > WINDOW) window = WINDOW;
    const uint8_t *line_feed = memchr(start, '\n', window);
    if (line_feed) window = (size_t)(line_feed - start);
    const uint8_t *carriage_return = memchr(start, '\r', window);
    length += carriage_return ? (size_t)(carriage_return - start) : window;
    if (line_feed || carriage_return) break;
  }
  return length;
}

value smelt_read_line(value port) {
  Port *state = smelt_begin_reading_text(port, "read-line", 1);
  if (!state) return FAILED;
  if (state->form == TEXT_WIDE) return smelt_read_wide_line(state);
  size_t length = measure_line(state);
  size_t line_end = port_line_end_ahead(state, length);
  if (length + line_end == 0) return end_port_use(state, port_take_end_of_file(state));
  return take_string(state, length, line_end);
}

value smelt_read_string(value count, value port) {
  // Looking for a byte-order mark would wait for input that is not wanted.
  Port *state = index_value(count) == 0 ? begin_port_use(port, READ_TEXT, "read-string", 2)
                                        : smelt_begin_reading_text(port, "read-string", 2);
  if (!state) return FAILED;
  if (state->form == TEXT_WIDE) return smelt_read_wide_string(state, index_value(count));
  size_t length = 0;
  for (size_t found = 0; found < index_value(count);) {
    int code = port_byte_ahead(state, length);
    if (code == NO_MORE_INPUT) {
      if (length == 0) return end_port_use(state, port_take_end_of_file(state));
      break;
    }
    size_t char_length = 1;
    if (code > ASCII_MAX) code = smelt_port_char_ahead(state, length, &char_length);
    length += char_length;
    // Ill-formed bytes do not count, so one error drops all that the next try would meet.
    found += code != ILL_FORMED_INPUT;
  }
  return take_string(state, length, 0);
}

value smelt_read_bytevector(value count, value port) {
  Port *state = begin_port_use(port, READ_BYTES, "read-bytevector", 2);
  if (!state) return FAILED;
  size_t length = index_value(count);
  while (port_available(state) < length && smelt_fill_port(state)) {
  }
  if (state->has_failed) return FAILED;
  if (length > port_available(state)) {
    length = port_available(state);
    if (length == 0) return port_take_end_of_file(state);
  }
  value result = smelt_bytevector_from(state->next, length);
  if (result != FAILED) state->next += length;
  return result;
}

value smelt_read_bytevector_into(value bytevector, value port, value start, value end) {
  Port *state = begin_port_use(port, READ_BYTES, "read-bytevector!", 2);
  if (!state || !check_range(state->operation, start, end, object_length(bytevector)))
    return FAILED;
  size_t wanted = index_value(end) - index_value(start), taken = 0;
  // A fed port may have to try again, so it takes nothing until it has all that it will get.
  if (state->is_fed && port_available(state) < wanted && !smelt_fill_port(state) &&
      state->has_failed)
    return FAILED;
  while (taken < wanted && port_byte_ahead(state, 0) != NO_MORE_INPUT) {
    size_t count = port_available(state) < wanted - taken ? port_available(state) : wanted - taken;
    memcpy(bytevector_bytes(bytevector) + index_value(start) + taken, state->next, count);
    state->next += count;
    taken += count;
  }
  return end_port_use(state,
                      taken == 0 && wanted > 0 ? port_take_end_of_file(state) : make_index(taken));
}
