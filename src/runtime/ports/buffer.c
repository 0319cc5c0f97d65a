#include "runtime/ports/buffer.h"

#include "runtime/control/failure.h"
#include "runtime/data/pair.h"
#include "runtime/data/scratch.h"

#include <stdlib.h>
#include <string.h>

Port *smelt_begin_use(value object, PortUse use, const char *operation, int position) {
  static const char *const descriptions[PORT_USE_COUNT] = {
      [READ_TEXT] = "a textual input port",
      [READ_BYTES] = "a binary input port",
      [WRITE_TEXT] = "a textual output port",
      [WRITE_BYTES] = "a binary output port",
  };
  Port *port = port_state(object);
  if (!is_port_for(object, 1U << use)) {
    smelt_fail_argument(operation, position, descriptions[use], object);
    return NULL;
  }
  if (port->is_closed) {
    smelt_fail(cons(object, NIL), "%s: the port is closed", operation);
    return NULL;
  }
  port->operation = operation;
  port->has_failed = false;
  if (!(port->uses & 1U << use)) smelt_turn_around(port);
  return port->has_failed ? NULL : port;
}

value smelt_end_use(Port *port, value result) {
  if (port->flush_policy == FLUSH_ALWAYS ||
      (port->flush_policy == FLUSH_EACH_LINE && port->buffer &&
       memchr(port->buffer, '\n', port_used(port))))
    smelt_flush_descriptor(port);
  return port->has_failed ? FAILED : result;
}

void smelt_set_port_end(Port *port, uint8_t *end) {
  port->end = end;
  bool is_plain = port->flush_policy == FLUSH_WHEN_FULL && port->form != TEXT_WIDE;
  unsigned fast_uses = is_plain && !port->is_closed ? port->uses : 0;
  for (unsigned use = 0; use < PORT_USE_COUNT; use++)
    port->limits[use] = fast_uses & 1U << use ? (uintptr_t)end : 0;
}

bool smelt_grow_buffer(Port *port, size_t capacity) {
  if (capacity < 2 * port->capacity) capacity = 2 * port->capacity;
  // Files and the runtime's own messages always get a small buffer, or a program could not say that
  // it is out of memory.
  bool is_essential =
      capacity <= DESCRIPTOR_BUFFER_BYTES && (port->descriptor != NO_DESCRIPTOR || !port->name);
  size_t growth = capacity - port->capacity;
  if (!is_essential && !smelt_has_external_room(growth)) {
    smelt_fail_out_of_memory();
    port->has_failed = true;
    return false;
  }
  smelt_note_external_bytes(growth);
  size_t used = port_used(port), available = port_available(port);
  port->buffer = port->has_inner_buffer
                     ? memcpy(smelt_reallocate(NULL, capacity), port->buffer, port->capacity)
                     : smelt_reallocate(port->buffer, capacity);
  port->has_inner_buffer = false;
  port->capacity = capacity;
  port->next = port->buffer + used;
  smelt_set_port_end(port, port->buffer + (port->uses & USES_INPUT ? used + available : capacity));
  return true;
}

void smelt_free_buffer(Port *port) {
  smelt_forget_external_bytes(port->capacity);
  if (!port->has_inner_buffer) free(port->buffer);
  port->has_inner_buffer = false;
  port->buffer = port->next = NULL;
  port->capacity = 0;
  smelt_set_port_end(port, NULL);
}
