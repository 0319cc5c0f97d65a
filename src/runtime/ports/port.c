// Making and closing ports, and the ports over strings and bytevectors.
#include "runtime/ports/buffer.h"

#include "runtime/control/failure.h"
#include "runtime/data/bytevector.h"
#include "runtime/data/scratch.h"
#include "runtime/ports/custom.h"
#include "runtime/text/string.h"

#include <stdlib.h>
#include <string.h>

// With a usual name, and what `malloc` adds to the state and to its buffer.
enum { STATE_BYTES = sizeof(Port) + 128 };
// Most string ports hold less than this, and so need no block of memory for their buffer.
enum { INNER_BUFFER_BYTES = 64 };

// Programs make a string port for each small text, and thousands die in one collection. That is
// more than `malloc` keeps at hand, so their states wait here to be used again.
enum { SPARE_STATES_MAX = 8192 };
static Port *spare_states; // linked through `older`
static size_t spare_count;

static void finalize_port(void *resource) {
  Port *port = resource;
  if (!port->is_closed && port->descriptor != NO_DESCRIPTOR) smelt_abandon_descriptor(port);
  if (port->converter) smelt_free_converter(port);
  smelt_free_buffer(port);
  smelt_forget_external_bytes(STATE_BYTES);
  free(port);
}

static void finalize_port_in_memory(void *resource) {
  Port *port = resource;
  if (port->converter) smelt_free_converter(port);
  if (!port->has_inner_buffer) free(port->buffer);
  smelt_forget_external_bytes(STATE_BYTES + port->capacity);
  if (spare_count == SPARE_STATES_MAX) {
    free(port);
    return;
  }
  port->older = spare_states;
  spare_states = port;
  spare_count++;
}

static Port *allocate_state_in_memory(void) {
  Port *port = spare_states;
  if (!port) return smelt_reallocate(NULL, sizeof(Port) + INNER_BUFFER_BYTES);
  spare_states = port->older;
  spare_count--;
  return port;
}

INLINE value make_port_object(Port *port, void (*finalize)(void *), value handler) {
  size_t slots = handler != FALSE;
  value object = allocate_object(MIXED_HEADER(KIND_PORT, 0, 1, slots), 1 + slots);
  if (slots) object_slots(object)[PORT_HANDLER] = handler;
  ((PortObject *)header_at(object, TAG_OBJECT))->state = port;
  smelt_add_finalizer(object, finalize, port);
  smelt_note_external_bytes(STATE_BYTES + port->capacity);
  return object;
}

value smelt_make_extended_port(unsigned uses, const char *name, size_t state_bytes, value handler) {
  size_t name_bytes = strlen(name) + 1;
  Port *port = memset(smelt_reallocate(NULL, state_bytes + name_bytes), 0, state_bytes);
  port->descriptor = NO_DESCRIPTOR;
  port->uses = uses;
  port->name = memcpy((char *)port + state_bytes, name, name_bytes);
  return make_port_object(port, finalize_port, handler);
}

value smelt_make_port(PortUse use, const char *name) {
  return smelt_make_extended_port(1U << use, name, sizeof(Port), FALSE);
}

// `name` is a literal.
INLINE value open_in_memory(PortUse use, TextForm form, const char *name) {
  // This is garbage at once, but it makes the state count towards filling the nursery. Otherwise
  // tens of thousands of states would pile up, until they called for a full collection.
  allocate_object(HEADER(KIND_BYTEVECTOR, sizeof(Port)), sizeof(Port) / sizeof(value));
  Port *port = allocate_state_in_memory();
  *port = (Port){.descriptor = NO_DESCRIPTOR,
                 .uses = 1U << use,
                 .name = name,
                 .form = form,
                 .has_inner_buffer = true,
                 .capacity = INNER_BUFFER_BYTES};
  port->buffer = port->next = (uint8_t *)(port + 1);
  set_port_end(port, port->buffer + INNER_BUFFER_BYTES);
  return make_port_object(port, finalize_port_in_memory, FALSE);
}

// A port with `length` bytes of input, which the caller fills in.
static value open_input(PortUse use, TextForm form, const char *name, size_t length) {
  value object = open_in_memory(use, form, name);
  Port *port = port_state(object);
  if (length > port->capacity && !smelt_grow_buffer(port, length)) return FAILED;
  smelt_set_port_end(port, port->buffer + length);
  return object;
}

value smelt_open_input_string(value string) {
  size_t count = object_length(string);
  if (!string_is_narrow(string)) {
    value port = open_input(READ_TEXT, TEXT_WIDE, "string", count * sizeof(uint32_t));
    if (port != FAILED) smelt_copy_codes(string, 0, count, next_codes(port_state(port)));
    return port;
  }
  value port = open_input(READ_TEXT, TEXT_UTF8, "string", smelt_utf8_length(string, 0, count));
  if (port != FAILED) smelt_encode_utf8(string, 0, count, port_state(port)->buffer);
  return port;
}

value smelt_open_input_bytevector(value bytevector) {
  size_t length = object_length(bytevector);
  value port = open_input(READ_BYTES, TEXT_UTF8, "bytevector", length);
  if (port != FAILED) memcpy(port_state(port)->buffer, bytevector_bytes(bytevector), length);
  return port;
}

value smelt_open_output_string(void) {
  return open_in_memory(WRITE_TEXT, TEXT_UTF8_UNTIL_WIDE, "string");
}
value smelt_open_output_bytevector(void) {
  return open_in_memory(WRITE_BYTES, TEXT_UTF8, "bytevector");
}

static bool collects(const Port *port, PortUse use) {
  return port->descriptor == NO_DESCRIPTOR && port->uses == 1U << use && !port->is_custom;
}

value smelt_get_output_string(value port) {
  const Port *state = port_state(port);
  if (!collects(state, WRITE_TEXT))
    return smelt_fail_argument("get-output-string", 1, "a string output port", port);
  if (state->form == TEXT_WIDE)
    return smelt_string_from_codes((const uint32_t *)state->buffer,
                                   port_used(state) / sizeof(uint32_t));
  return smelt_string_from_utf8((const char *)state->buffer, port_used(state));
}

value smelt_get_output_bytevector(value port) {
  const Port *state = port_state(port);
  if (!collects(state, WRITE_BYTES))
    return smelt_fail_argument("get-output-bytevector", 1, "a bytevector output port", port);
  return smelt_bytevector_from(state->buffer, port_used(state));
}

static value close_port(const char *operation, Port *port) {
  if (port->is_closed) return UNSPECIFIED;
  port->operation = operation;
  port->has_failed = false;
  smelt_finish_encoding(port);
  port->is_closed = true;
  if (port->descriptor != NO_DESCRIPTOR) smelt_close_descriptor(port);
  // What a string or bytevector port has collected can still be asked for.
  if (!collects(port, WRITE_TEXT) && !collects(port, WRITE_BYTES)) smelt_free_buffer(port);
  smelt_set_port_end(port, port->next);
  return port->has_failed ? FAILED : UNSPECIFIED;
}

value smelt_close_port(value port) { return close_port("close-port", port_state(port)); }

value smelt_close_input_port(value port) {
  if (!is_input_port(port))
    return smelt_fail_argument("close-input-port", 1, "an input port", port);
  return close_port("close-input-port", port_state(port));
}

value smelt_close_output_port(value port) {
  if (!is_output_port(port))
    return smelt_fail_argument("close-output-port", 1, "an output port", port);
  return close_port("close-output-port", port_state(port));
}
