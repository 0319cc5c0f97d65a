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

bool smelt_can_set_port_position(value object) {
  const Port *port = port_state(object);
  return has_positions(port) && (port->descriptor != NO_DESCRIPTOR || port->uses & USES_INPUT);
}

bool smelt_has_port_position(value object) { return has_positions(port_state(object)); }

// The port may be wide only while nobody knows its offsets, since `read` would change them.
static Port *begin_positioning(value object, const char *operation) {
  Port *port = port_state(object);
  port->operation = operation;
  port->has_failed = false;
  if (port->form == TEXT_WIDE) smelt_encode_port(port);
  if (port->descriptor != NO_DESCRIPTOR && port->uses & USES_OUTPUT) smelt_flush_descriptor(port);
  return port->has_failed ? NULL : port;
}

value smelt_port_position(value object) {
  if (!smelt_has_port_position(object)) return FALSE;
  const Port *port = begin_positioning(object, "port-position");
  if (!port) return FAILED;
  if (port->descriptor == NO_DESCRIPTOR) return make_index(port_used(port));
  off_t position = lseek(port->descriptor, 0, SEEK_CUR);
  if (position < 0) return FALSE;
  return make_fixnum(position - (port->uses & USES_INPUT ? (off_t)port_available(port) : 0));
}

value smelt_set_port_position(value object, value position) {
  if (!smelt_can_set_port_position(object)) return FALSE;
  Port *port = begin_positioning(object, "set-port-position!");
  if (!port) return FAILED;
  size_t offset = index_value(position);
  if (port->descriptor == NO_DESCRIPTOR) {
    if (offset > port_used(port) + port_available(port)) return FALSE;
    port->next = port->buffer + offset;
    return TRUE;
  }
  if (lseek(port->descriptor, (off_t)offset, SEEK_SET) < 0) return FALSE;
  if (port->uses & USES_INPUT) {
    port->next = port->buffer;
    port->discarded = offset;
    port->is_at_end = false;
    smelt_set_port_end(port, port->buffer);
  }
  return TRUE;
}
