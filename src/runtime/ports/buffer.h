// A port's buffer, for the code that implements port operations. An operation has this shape:
//
//   Port *port = begin_port_use(object, WRITE_TEXT, "display", 2);
//   if (!port) return FAILED;
//   ... any number of puts, or of fills ...
//   return end_port_use(port, UNSPECIFIED);
//
// A step that fails records the error and sets `has_failed`. Later steps then do no harm, as puts
// are dropped and fills find nothing, so only the end of the operation needs to check.
//
// An operation that writes must reach `end_port_use`. If it has failed, that takes back what it
// has put in the buffer. One that reads consumes nothing until it is sure to succeed.
#ifndef SMELT_RUNTIME_PORTS_BUFFER_H
#define SMELT_RUNTIME_PORTS_BUFFER_H

#include "runtime/ports/port.h"
#include "runtime/ports/termination.h"

// Fails the operation for lack of memory.
COLD void smelt_fail_for_room(Port *port);

// A binary port takes text too, as UTF-8.
INLINE unsigned with_text(unsigned uses) {
  _Static_assert(USES_BYTES >> 1 == USES_TEXT,
                 "each use for text comes just before that for bytes");
  return uses | (uses & USES_BYTES) >> 1;
}

// What is left of the uses once the port has an encoding, which is for text alone.
INLINE unsigned uses_allowed(const Port *port, unsigned uses) {
  return with_text(uses) & (port->converter ? USES_TEXT : USES_TEXT | USES_BYTES);
}

// Sets `end`, and the limits that follow from it. The inline form is for a new port, whose settings
// the C compiler knows.
INLINE void set_port_end(Port *port, uint8_t *end) {
  port->end = end;
  bool is_plain = port->flush_policy == FLUSH_WHEN_FULL && port->form < TEXT_WIDE;
  unsigned fast_uses = is_plain && !port->is_closed ? uses_allowed(port, port->uses) : 0;
#pragma GCC unroll 4
  for (unsigned use = 0; use < PORT_USE_COUNT; use++)
    port->limits[use] = fast_uses & 1U << use ? (uintptr_t)end : 0;
}
void smelt_set_port_end(Port *port, uint8_t *end);
// Makes the buffer at least this large, keeping its contents. Returns false if there is no room.
bool smelt_grow_buffer(Port *port, size_t capacity);
// Gives back the room that a long line or datum of input took, once that has been read.
void smelt_trim_buffer(Port *port);
void smelt_free_buffer(Port *port);

// A buffer that collects text for C code, which must free it.
INLINE Port text_collector(void) {
  return (Port){.descriptor = NO_DESCRIPTOR, .uses = 1 << WRITE_TEXT};
}

// The unread input, or the room for output.
INLINE size_t port_available(const Port *port) { return (size_t)(port->end - port->next); }
// The output that is in the buffer.
INLINE size_t port_used(const Port *port) { return (size_t)(port->next - port->buffer); }
// How many bytes have been read or written.
INLINE size_t port_offset(const Port *port) { return port->discarded + port_used(port); }

// The rare parts of the two functions that follow.
bool smelt_prepare_port(value object, PortUse use, int position);
void smelt_settle_output(Port *port);

// NULL, with an error recorded, unless the port is open and allows the use. `position` is that of
// the port among the operation's arguments.
INLINE Port *begin_port_use(value object, PortUse use, const char *operation, int position) {
  Port *port = port_state(object);
  port->operation = operation;
  port->has_failed = false;
  if (!port_is_ready_for(port, use) && !smelt_prepare_port(object, use, position)) return NULL;
  if (1U << use & USES_OUTPUT) {
    hold_termination();
    port->mark = port_offset(port);
  }
  return port;
}

// Flushes as the port's policy asks. Returns `result`, or FAILED if any step failed.
INLINE value end_port_use(Port *port, value result) {
  if (port->uses & USES_OUTPUT) {
    if (UNLIKELY(port->has_failed || port->flush_policy != FLUSH_WHEN_FULL))
      smelt_settle_output(port);
    release_termination();
  }
  return port->has_failed ? FAILED : result;
}

// Input (input.c). The port must not be wide.

// Like `begin_port_use`, but for a port of any form. It skips a byte-order mark at the start.
Port *smelt_begin_reading_text(value object, const char *operation, int position);

// The same for a parser, which reads UTF-8 and needs the places of its errors. The inline form is
// for one that is called for every token.
Port *smelt_begin_parsing(value object, const char *operation);
INLINE Port *begin_parsing(value object, const char *operation) {
  Port *port = port_state(object);
  port->counts_lines = true;
  if (port_is_ready_for(port, READ_TEXT) && LIKELY(port->next != port->buffer))
    return begin_port_use(object, READ_TEXT, operation, 1);
  return smelt_begin_parsing(object, operation);
}

// Lengthens the unread input of a port that has no descriptor. Returns the place of the new bytes,
// which the caller fills in, or NULL if there is no room.
uint8_t *smelt_add_input(Port *port, size_t length);

// Adds to the unread input, which may move. Returns false at the end of the file, or on failure.
bool smelt_fill_port(Port *port);

enum { NO_MORE_INPUT = -1, ILL_FORMED_INPUT = -2, BYTE_ORDER_MARK = 0xFEFF };

// The byte that lies `ahead` of the next one, or NO_MORE_INPUT. Those before it must be there.
INLINE int port_byte_ahead(Port *port, size_t ahead) {
  return LIKELY(ahead < port_available(port)) || smelt_fill_port(port) ? port->next[ahead]
                                                                       : NO_MORE_INPUT;
}

// Likewise the character that starts there, or ILL_FORMED_INPUT, and its `length` in bytes.
int smelt_port_char_ahead(Port *port, size_t ahead, size_t *length);

// The length of the line end that starts there, which may be LF, CR or both; or 0 if none does.
INLINE size_t port_line_end_ahead(Port *port, size_t ahead) {
  int byte = port_byte_ahead(port, ahead);
  if (byte != '\r') return byte == '\n';
  return port_byte_ahead(port, ahead + 1) == '\n' ? 2 : 1;
}

// A terminal gives more input after an end of file, but a peek must not use that end up. So it
// stays until an operation returns it through this.
INLINE value port_take_end_of_file(Port *port) {
  port->is_at_end = false;
  return EOF_OBJECT;
}

// Records a read error for the ill-formed byte whose `port_offset` is `fault`, and drops all such
// bytes from among the next `length`. The rest stays to be read.
COLD value smelt_fail_ill_formed(Port *port, size_t fault, size_t length);

// Places (place.c). An offset is a `port_offset`.

// Records a read error for the byte at the offset, with its place.
value smelt_fail_in_input(Port *port, size_t offset, const char *problem);
// Counts lines and columns up to the offset. Returns false if that text is gone.
bool smelt_find_place(Port *port, size_t offset);
// Call this before the first `count` bytes of the buffer are discarded.
void smelt_count_spent_lines(Port *port, size_t count);

// Output (output.c). For a textual port, the bytes are whole characters in UTF-8.

void smelt_put_bytes(Port *port, const void *bytes, size_t length);
// The same for bytes that are already in the form of the buffer.
void smelt_put_raw_bytes(Port *port, const void *bytes, size_t length);
void smelt_put_code(Port *port, uint32_t code);
void smelt_put_string(Port *port, value string, size_t start, size_t end);

// The whole of an operation that writes text, if the text is ASCII and the buffer has ample room.
// Otherwise it does nothing, and returns false.
bool smelt_write_ascii(Port *port, value string, size_t start, size_t end);

INLINE void port_put_byte(Port *port, uint8_t byte) {
  if (LIKELY(port->next != port->end && port->form < TEXT_WIDE))
    port_store_byte(port, byte);
  else
    smelt_put_bytes(port, &byte, 1);
}

// Wide ports (wide.c).

INLINE uint32_t *next_codes(const Port *port) { return (uint32_t *)port->next; }

// Whether the port is wide, is open for the use, and has a character or room for one.
INLINE bool wide_port_is_ready_for(const Port *port, PortUse use) {
  return port->form == TEXT_WIDE && port->uses == 1U << use &&
         port_available(port) >= sizeof(uint32_t);
}

INLINE void port_store_code(Port *port, uint32_t code) {
  *next_codes(port) = code;
  port->next += sizeof code;
}

value smelt_read_wide_string(Port *port, size_t count);
value smelt_read_wide_line(Port *port);
// Turns wide input into UTF-8 for good, for code that reads bytes.
void smelt_encode_port(Port *port);

// These make the port wide if it is not yet.
void smelt_put_wide_bytes(Port *port, const uint8_t *bytes, size_t length);
void smelt_put_wide_code(Port *port, uint32_t code);
void smelt_put_wide_string(Port *port, value string, size_t start, size_t end);

// Encodings (encoding.c).

// The problem to report for ILL_FORMED_INPUT, on a port with an encoding or without.
const char *smelt_ill_formed_message(const Port *port);
// Reads at most once, and adds what it can decode, which may be nothing, to the unread input.
// Returns false at the end of the file, or on failure.
bool smelt_decode_input(Port *port);
void smelt_put_encoded_bytes(Port *port, const char *bytes, size_t length);
// Fails the operation if writing the bytes would, but writes nothing. The port has an encoding.
void smelt_check_encodable_bytes(Port *port, const char *bytes, size_t length);
// If the port has an encoding, this writes what that needs at the end of the text.
void smelt_finish_encoding(Port *port);
void smelt_free_converter(Port *port);

// Gives a fed port more bytes to decode. An empty piece marks the end of the input.
void smelt_feed_converter(Port *port, const uint8_t *bytes, size_t length);

// Fed ports (feed.c).

// Fails the operation softly, so that it is tried again once the port has been fed.
COLD void smelt_starve(Port *port);

// Descriptors (descriptor.c).

enum { DESCRIPTOR_BUFFER_BYTES = 1 << 16 };

// The start of the list of open output ports that have descriptors.
extern Port *smelt_newest_output;

// Gives a new port its descriptor, which it will close.
void smelt_attach_descriptor(Port *port, int descriptor);
// Moves the descriptor back to the first byte that the program has not read, and empties the
// buffer.
void smelt_give_back_input(Port *port);
// Changes a port that both reads and writes from the one to the other.
void smelt_turn_around(Port *port);
// Flushes and closes.
void smelt_close_descriptor(Port *port);
// The same for a port that the program has dropped, so that no handler can hear of a failure.
void smelt_abandon_descriptor(Port *port);
// Waits for input and reads up to `length` bytes. Returns 0 at the end of the file, or on failure.
size_t smelt_read_descriptor(Port *port, uint8_t *bytes, size_t length);
bool smelt_descriptor_has_input(const Port *port);
// Writes the buffer out and empties it.
void smelt_flush_descriptor(Port *port);
// The same where no handler can hear of a failure.
void smelt_flush_unasked(Port *port);

// Claims on files (claim.c).

// For a port that is about to get its buffer for output. Freeing the buffer drops the claim.
void smelt_claim_file(Port *port);
void smelt_drop_claim(Port *port);
// Writes what any port holds back for this file.
void smelt_settle_file(const char *name);

// Files (file.c). These return a descriptor, or -1 with `errno` set.

// If the program was started without a standard descriptor, a file would get its number, and with
// it all that is displayed. This moves it to another.
int smelt_avoid_standard_numbers(int descriptor);
// `open`, tried again after a signal other than the user's interrupt.
int smelt_open_name(const char *name, int flags, unsigned permissions);
// After a try for a descriptor: whether to try again after a poll. Dropped ports may hold all the
// descriptors, and the collection that closes them cannot run within a primitive.
bool smelt_asks_for_collection(bool has_failed);

// For the end of the process. A signal's handler may call it.
void smelt_delete_provisional_files(void);

// Port objects (port.c).

// An open port with an empty buffer and no descriptor. It keeps a copy of `name`.
value smelt_make_port(PortUse use, const char *name);
// The same with a state of `state_bytes`, which starts with the Port, and with a handler (custom.h)
// unless that is FALSE.
value smelt_make_extended_port(unsigned uses, const char *name, size_t state_bytes, value handler);

#endif
