// What the handler of a custom port needs for all but its input.
#include "runtime/ports/custom.h"

#include "runtime/control/failure.h"
#include "runtime/ports/buffer.h"
#include "runtime/text/string.h"

#include <stdlib.h>

value smelt_make_custom_port(value uses, value name, value handler) {
  char *text = smelt_string_to_c(name, NULL);
  if (!text) return smelt_fail_out_of_memory();
  value port = smelt_make_extended_port((unsigned)index_value(uses), text, sizeof(Port), handler);
  free(text);
  port_state(port)->is_custom = true;
  return port;
}

value smelt_close_custom_port(value port) {
  port_state(port)->is_closed = true;
  return UNSPECIFIED;
}

value smelt_take_output(value port) {
  Port *state = port_state(port);
  value output =
      is_binary_port(port) ? smelt_get_output_bytevector(port) : smelt_get_output_string(port);
  if (output == FAILED) return FAILED;
  state->next = state->buffer;
  // One large piece must not keep its room for as long as the port lives.
  if (state->capacity > DESCRIPTOR_BUFFER_BYTES) smelt_free_buffer(state);
  return output;
}

value smelt_make_file_error(value message, value irritants) {
  value condition = smelt_make_error(message, irritants);
  object_slots(condition)[CONDITION_CLASS] = make_fixnum(ERROR_FILE);
  return condition;
}
