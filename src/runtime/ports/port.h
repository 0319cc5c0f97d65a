// Ports. A port object points to its state outside the heap: a buffer, over a file descriptor or
// over nothing more, for string and bytevector ports. Text in a buffer is UTF-8, except in a
// string port with characters beyond Latin-1 (wide.c).
//
// This header has the primitives; buffer.h has what they are built from.
#ifndef SMELT_RUNTIME_PORTS_PORT_H
#define SMELT_RUNTIME_PORTS_PORT_H

#include "runtime/object.h"
#include "runtime/text/char.h"

typedef enum { READ_TEXT, READ_BYTES, WRITE_TEXT, WRITE_BYTES, PORT_USE_COUNT } PortUse;

// Sets of uses.
enum {
  USES_INPUT = 1 << READ_TEXT | 1 << READ_BYTES,
  USES_OUTPUT = 1 << WRITE_TEXT | 1 << WRITE_BYTES,
  USES_TEXT = 1 << READ_TEXT | 1 << WRITE_TEXT,
  USES_BYTES = 1 << READ_BYTES | 1 << WRITE_BYTES,
};

// When output leaves the buffer, besides when that is full.
typedef enum { FLUSH_WHEN_FULL, FLUSH_EACH_LINE, FLUSH_ALWAYS } FlushPolicy;

// What a buffer of text holds. The second is an output port that will become the third, and the
// last is an output port with an encoding. UTF-8 cannot be stored in those from TEXT_WIDE on.
typedef enum { TEXT_UTF8, TEXT_UTF8_UNTIL_WIDE, TEXT_WIDE, TEXT_ENCODED } TextForm;

enum { NO_DESCRIPTOR = -1 };

// A byte of input, and how many lines, and columns of its own line, come before it.
typedef struct {
  size_t offset, lines, columns;
  bool follows_carriage_return;
} TextPlace;

// A port's sole right to hold back output for a regular file (claim.c).
typedef struct {
  bool is_held;
  uint64_t device, inode;
  struct Port *next;
} FileClaim;

typedef struct Port {
  uint8_t *next; // the next byte to read, or the place to write one
  // For each use, `end` if the port allows it and has nothing else to do, or else zero. So one
  // comparison tells that the port is open, is of the right sort and has a byte, or room for one.
  uintptr_t limits[PORT_USE_COUNT];
  uint8_t *buffer;
  uint8_t *end; // of the unread input, or of the room for output
  size_t capacity;
  size_t discarded; // bytes that came before the buffer
  // The `port_offset` that the current operation goes back to if it fails, so that it can be tried
  // again. Of input, only `read` needs this, and it sets `keeps_from_mark`.
  size_t mark;
  int descriptor;
  unsigned uses;
  FlushPolicy flush_policy;
  TextForm form;
  // A port that both reads and writes does one at a time, and keeps the other's settings here.
  struct {
    unsigned uses;
    FlushPolicy flush_policy;
  } other_way;
  bool reads_singly;         // it takes no byte from its descriptor before that is needed
  bool survives_closed_pipe; // having no reader is an error, and does not end the program
  bool has_inner_buffer;     // it follows this structure, in the same block of memory
  bool keeps_from_mark;
  bool counts_lines;     // in the input that it discards, if that cannot be read again (place.c)
  bool is_provisional;   // its file is deleted unless the program closes it
  bool is_being_written; // so how much of the buffer has left is not known
  bool is_custom;        // it holds no data: a procedure does its operations (custom.h)
  bool is_fed;           // Scheme code gives it its input (feed.c)
  bool is_closed;
  bool is_at_end;        // the descriptor gave an end of file that the program has yet to read
  bool has_failed;       // the current operation has recorded an error
  bool folds_case;       // for `read`
  const char *operation; // the current one, for error messages
  const char *name;
  TextPlace last_error;
  TextPlace buffer_start;      // if it counts lines, and has done so from the start
  struct Converter *converter; // if it has an encoding (encoding.c)
  FileClaim claim;
  struct Port *older, *newer; // the list of open output ports that have descriptors
} Port;

// The standard ports are static, and are both textual and binary.
typedef struct {
  Header header;
  Port *state;
} PortObject;
enum { STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERROR, STANDARD_PORT_COUNT };
extern PortObject smelt_standard_ports[STANDARD_PORT_COUNT];

INLINE Port *port_state(value port) { return ((PortObject *)header_at(port, TAG_OBJECT))->state; }
INLINE value standard_port(int which) {
  return tag_pointer(&smelt_standard_ports[which], TAG_OBJECT);
}
INLINE value standard_input_port(void) { return standard_port(STANDARD_INPUT); }
INLINE value standard_output_port(void) { return standard_port(STANDARD_OUTPUT); }

INLINE bool is_port_for(value object, unsigned uses) {
  return is_port(object) &&
         ((port_state(object)->uses | port_state(object)->other_way.uses) & uses) != 0;
}
INLINE bool is_input_port(value object) { return is_port_for(object, USES_INPUT); }
INLINE bool is_output_port(value object) { return is_port_for(object, USES_OUTPUT); }
INLINE bool is_textual_port(value object) { return is_port_for(object, USES_TEXT); }
INLINE bool is_binary_port(value object) { return is_port_for(object, USES_BYTES); }
INLINE bool input_port_is_open(value port) {
  return is_input_port(port) && !port_state(port)->is_closed;
}
INLINE bool output_port_is_open(value port) {
  return is_output_port(port) && !port_state(port)->is_closed;
}
INLINE value eof_object(void) { return EOF_OBJECT; }

INLINE bool port_is_ready_for(const Port *state, PortUse use) {
  return LIKELY((uintptr_t)state->next < state->limits[use]);
}

// Opening and closing (port.c), and files (file.c).

value smelt_open_input_string(value string);
value smelt_open_input_bytevector(value bytevector);
value smelt_open_output_string(void);
value smelt_open_output_bytevector(void);
value smelt_get_output_string(value port);
value smelt_get_output_bytevector(value port);
value smelt_close_port(value port);
value smelt_close_input_port(value port);
value smelt_close_output_port(value port);

value smelt_open_input_file(value path);
value smelt_open_binary_input_file(value path);
value smelt_open_output_file(value path);
value smelt_open_binary_output_file(value path);
bool smelt_file_exists(value path);
value smelt_delete_file(value path);
// The port is for output, and its name is the absolute path of its file.
value smelt_make_provisional(value port);
// Writes all that is held back for regular files, before something else changes them (claim.c).
value smelt_settle_files(void);

// Encodings (encoding.c). The encoding is a string, and the operation is a symbol for errors.

value smelt_set_port_encoding(value port, value encoding, value replaces, value operation);
// Fails if the output port has an encoding that would refuse the string. It writes nothing.
value smelt_check_encodable(value string, value port, value operation);

// Positions (position.c).

bool smelt_has_port_position(value port);
bool smelt_can_set_port_position(value port);
// These give #f if the port has no such position.
value smelt_port_position(value port);
value smelt_set_port_position(value port, value position);

// Input (input.c).

value smelt_read_char(value port);
value smelt_peek_char(value port);
value smelt_read_u8(value port);
value smelt_peek_u8(value port);
value smelt_char_ready(value port);
value smelt_u8_ready(value port);
value smelt_read_line(value port);
value smelt_read_string(value count, value port);
value smelt_read_bytevector(value count, value port);
value smelt_read_bytevector_into(value bytevector, value port, value start, value end);
// Adds to the input of a string port that was opened on the empty string.
value smelt_feed_port(value port, value string);

INLINE value read_char(value port) {
  Port *state = port_state(port);
  if (!port_is_ready_for(state, READ_TEXT) || UNLIKELY(*state->next > ASCII_MAX))
    return smelt_read_char(port);
  return make_char(*state->next++);
}

INLINE value peek_char(value port) {
  Port *state = port_state(port);
  if (!port_is_ready_for(state, READ_TEXT) || UNLIKELY(*state->next > ASCII_MAX))
    return smelt_peek_char(port);
  return make_char(*state->next);
}

INLINE value read_u8(value port) {
  Port *state = port_state(port);
  return port_is_ready_for(state, READ_BYTES) ? make_index(*state->next++) : smelt_read_u8(port);
}

INLINE value peek_u8(value port) {
  Port *state = port_state(port);
  return port_is_ready_for(state, READ_BYTES) ? make_index(*state->next) : smelt_peek_u8(port);
}

// Output (output.c).

value smelt_write_char(value character, value port);
value smelt_write_u8(value byte, value port);
value smelt_newline(value port);
value smelt_write_string(value string, value port, value start, value end);
value smelt_write_bytevector(value bytevector, value port, value start, value end);
value smelt_flush_output_port(value port);

// A signal's handler may write the buffer at any moment, so the stores must be made, in this order.
INLINE value port_store_byte(Port *state, size_t byte) {
  uint8_t *place = state->next;
  *(volatile uint8_t *)place = (uint8_t)byte;
  *(uint8_t *volatile *)&state->next = place + 1;
  return UNSPECIFIED;
}

INLINE value write_char(value character, value port) {
  Port *state = port_state(port);
  if (!port_is_ready_for(state, WRITE_TEXT) || UNLIKELY(char_value(character) > ASCII_MAX))
    return smelt_write_char(character, port);
  return port_store_byte(state, char_value(character));
}

INLINE value write_u8(value byte, value port) {
  Port *state = port_state(port);
  if (!port_is_ready_for(state, WRITE_BYTES)) return smelt_write_u8(byte, port);
  return port_store_byte(state, index_value(byte));
}

#endif
