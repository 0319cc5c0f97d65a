// Custom ports, whose data comes from or goes to procedures of the program's. C cannot call those,
// since the collector runs only when the C stack is empty. So such a port has a handler, which is a
// Scheme procedure (lib/smelt/private/custom-ports.sld), and in a program that can make one,
//
//   (%read-string count port)
//
// is lowered as
//
//   (let ((handler (%port-handler port)))
//     (if handler (handler '%read-string count #f #f) (%read-string count port)))
//
// The handler runs the same primitives on ports of its own: one in memory that it empties after
// each write, and a fed port that it fills whenever a read lacks input.
#ifndef SMELT_RUNTIME_PORTS_CUSTOM_H
#define SMELT_RUNTIME_PORTS_CUSTOM_H

#include "runtime/ports/port.h"

// A handler takes the primitive's name, and then its arguments but for the port, padded with #f.
enum { HANDLER_ARGUMENTS = 4 };

// Only a custom port has this slot, which follows the pointer to its state.
enum { PORT_HANDLER = 1 };

// Custom ports (custom.c).

// `uses` is a set of PortUse.
value smelt_make_custom_port(value uses, value name, value handler);
// FALSE for anything but a custom port.
INLINE value port_handler(value object) {
  return is_port(object) && UNLIKELY(port_state(object)->is_custom)
             ? object_slots(object)[PORT_HANDLER]
             : FALSE;
}
value smelt_close_custom_port(value port);
// Empties a string or bytevector output port, and returns what it held.
value smelt_take_output(value port);
value smelt_make_file_error(value message, value irritants);

// Fed ports (feed.c).

// Those of CSV come last.
typedef enum {
  INPUT_READ_CHAR,
  INPUT_PEEK_CHAR,
  INPUT_READ_U8,
  INPUT_PEEK_U8,
  INPUT_READ_LINE,
  INPUT_READ_STRING,
  INPUT_READ_BYTEVECTOR,
  INPUT_READ_BYTEVECTOR_INTO,
  INPUT_READ,
  INPUT_JSON_ITEM,
  INPUT_CSV_ROW,
  INPUT_CSV_SEPARATOR,
  INPUT_CSV_SEPARATOR_LINE,
} InputOperation;

value smelt_open_fed_port(value is_binary, value name);
// Runs the InputOperation on its arguments, which must have passed the checks of its own primitive.
// If it needs more input, it has had no effect, and the result is the port.
value smelt_try_input(value port, value operation, value first, value second, value third);
// Adds the first `count` bytes to the input. A count of 0 is an end of file.
value smelt_feed_bytes(value port, value bytevector, value count);
// False if the operation that needed more input is sure to need more still.
bool smelt_may_try_again(value port);
// How many bytes, or characters if it is textual, any input port but a wide one has at hand.
value smelt_count_unread(value port);
value smelt_drop_unread(value port);

// Transcoders (encoding.c).

// For a port with an encoding. Line ends stay as they are for 0, and become LF for 1. For 2 they
// become LF on input and CR LF on output. Output skips the characters that the encoding lacks.
value smelt_set_transcoding(value port, value line_end);
// The first character that has been skipped since the last call, or FALSE.
value smelt_take_skipped_char(value port);

#endif
