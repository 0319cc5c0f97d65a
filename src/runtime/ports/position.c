// The positions of ports, for SRFI 192. A position counts bytes.
#include "runtime/ports/buffer.h"

#include <sys/stat.h>
#include <unistd.h>

// A terminal may accept `lseek` and ignore it.
static bool has_positions(const Port *port) {
  struct stat status;
  if (port->is_closed || port->converter) return false;
  if (port->descriptor == NO_DESCRIPTOR) return port->uses != 1U << WRITE_TEXT;
  return fstat(port->descriptor, &status) == 0 &&
         (S_ISREG(status.st_mode) || S_ISBLK(status.st_mode));
}

bool smelt_can_set_port_position(value port) {
  const Port *state = port_state(port);
  return has_positions(state) && (state->descriptor != NO_DESCRIPTOR || state->uses & USES_INPUT);
}

bool smelt_has_port_position(value port) { return has_positions(port_state(port)); }

// The port may be wide only while nobody knows its offsets, since `read` would change them.
static Port *begin_positioning(value object, const char *operation) {
  Port *port = port_state(object);
  port->operation = operation;
  port->has_failed = false;
  if (port->form == TEXT_WIDE) smelt_encode_port(port);
  if (port->descriptor != NO_DESCRIPTOR && port->uses & USES_OUTPUT) smelt_flush_descriptor(port);
  return port->has_failed ? NULL : port;
}

value smelt_port_position(value port) {
  if (!smelt_has_port_position(port)) return FALSE;
  const Port *state = begin_positioning(port, "port-position");
  if (!state) return FAILED;
  if (state->descriptor == NO_DESCRIPTOR) return make_index(port_used(state));
  off_t position = lseek(state->descriptor, 0, SEEK_CUR);
  if (position < 0) return FALSE;
  return make_fixnum(position - (state->uses & USES_INPUT ? (off_t)port_available(state) : 0));
}

value smelt_set_port_position(value port, value position) {
  if (!smelt_can_set_port_position(port)) return FALSE;
  Port *state = begin_positioning(port, "set-port-position!");
  if (!state) return FAILED;
  size_t offset = index_value(position);
  if (state->descriptor == NO_DESCRIPTOR) {
    if (offset > port_used(state) + port_available(state)) return FALSE;
    state->next = state->buffer + offset;
    return TRUE;
  }
  if (lseek(state->descriptor, (off_t)offset, SEEK_SET) < 0) return FALSE;
  if (state->uses & USES_INPUT) {
    state->next = state->buffer;
    state->discarded = offset;
    state->is_at_end = false;
    smelt_set_port_end(state, state->buffer);
  }
  return TRUE;
}
