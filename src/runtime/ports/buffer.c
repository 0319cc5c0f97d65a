#include "runtime/ports/buffer.h"

#include "runtime/control/failure.h"
#include "runtime/data/pair.h"
#include "runtime/data/scratch.h"
#include "runtime/memory/spaces.h"
#include "runtime/ports/termination.h"

#include <stdlib.h>
#include <string.h>

bool smelt_prepare_port(value object, PortUse use, int position) {
  static const char *const descriptions[PORT_USE_COUNT] = {
      [READ_TEXT] = "an input port",
      [READ_BYTES] = "a binary input port",
      [WRITE_TEXT] = "an output port",
      [WRITE_BYTES] = "a binary output port",
  };
  Port *port = port_state(object);
  if (!(uses_allowed(port, port->uses | port->other_way.uses) & 1U << use)) {
    smelt_fail_argument(port->operation, position, descriptions[use], object);
    return false;
  }
  if (port->is_closed) {
    smelt_fail(cons(object, NIL), "%s: the port is closed", port->operation);
    return false;
  }
  if (!(with_text(port->uses) & 1U << use)) smelt_turn_around(port);
  return !port->has_failed;
}

void smelt_settle_output(Port *port) {
  if (port->has_failed && port->buffer)
    port->next = port->buffer + (port->mark > port->discarded ? port->mark - port->discarded : 0);
  if (port->flush_policy == FLUSH_ALWAYS ||
      (port->flush_policy == FLUSH_EACH_LINE && port->buffer &&
       memchr(port->buffer, '\n', port_used(port))))
    smelt_flush_descriptor(port);
}

void smelt_fail_for_room(Port *port) {
  smelt_fail_out_of_memory();
  port->has_failed = true;
}

void smelt_set_port_end(Port *port, uint8_t *end) { set_port_end(port, end); }

static void resize_buffer(Port *port, size_t capacity) {
  smelt_forget_external_bytes(port->capacity);
  smelt_note_external_bytes(capacity);
  size_t used = port_used(port), available = port_available(port);
  port->buffer = port->has_inner_buffer
                     ? memcpy(smelt_reallocate(NULL, capacity), port->buffer, port->capacity)
                     : smelt_reallocate(port->buffer, capacity);
  port->has_inner_buffer = false;
  port->capacity = capacity;
  port->next = port->buffer + used;
  smelt_set_port_end(port, port->buffer + (port->uses & USES_INPUT ? used + available : capacity));
}

bool smelt_grow_buffer(Port *port, size_t capacity) {
  // Near the bound on memory, doubling would take room that the program needs.
  size_t step = smelt_fits_bound(2 * port->capacity) ? port->capacity : port->capacity / 16;
  if (capacity < port->capacity + step) capacity = port->capacity + step;
  // Files and the runtime's own messages always get a small buffer, or a program could not say that
  // it is out of memory.
  bool is_essential =
      capacity <= DESCRIPTOR_BUFFER_BYTES && (port->descriptor != NO_DESCRIPTOR || !port->name);
  // No collection could make room for a buffer that alone is too much.
  if (!is_essential &&
      (capacity > live_bytes_max() || !smelt_has_external_room(capacity - port->capacity))) {
    smelt_fail_for_room(port);
    return false;
  }
  resize_buffer(port, capacity);
  return true;
}

void smelt_trim_buffer(Port *port) {
  if (port->capacity > (size_t)16 * DESCRIPTOR_BUFFER_BYTES &&
      port_used(port) + port_available(port) < DESCRIPTOR_BUFFER_BYTES)
    resize_buffer(port, DESCRIPTOR_BUFFER_BYTES);
}

void smelt_free_buffer(Port *port) {
  hold_termination();
  smelt_drop_claim(port);
  smelt_forget_external_bytes(port->capacity);
  if (!port->has_inner_buffer) free(port->buffer);
  port->has_inner_buffer = false;
  port->buffer = port->next = NULL;
  port->capacity = 0;
  smelt_set_port_end(port, NULL);
  release_termination();
}
