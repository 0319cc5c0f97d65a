// Where in its input an error lies. Ports count no lines as they go: the text is gone through again
// when an error needs it, from the buffer if that still holds all of it, or else from the file.
#include "runtime/ports/buffer.h"

#include "runtime/control/failure.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// A line ends in LF, CR or both, and a column is a character.
static void advance(TextPlace *place, const uint8_t *bytes, size_t count) {
  static const char byte_order_mark[] = "\xEF\xBB\xBF";
  size_t mark_length = strlen(byte_order_mark);
  bool has_mark = place->offset == 0 && count >= mark_length &&
                  memcmp(bytes, byte_order_mark, mark_length) == 0;
  for (size_t index = has_mark ? mark_length : 0; index < count; index++) {
    uint8_t byte = bytes[index];
    if (byte == '\r' || byte == '\n') {
      place->lines += byte == '\r' || !place->follows_carriage_return;
      place->columns = 0;
    } else {
      place->columns += (byte & 0xC0) != 0x80;
    }
    place->follows_carriage_return = byte == '\r';
  }
  place->offset += count;
}

// Where in its file the port's first byte is. Negative unless that is a regular file.
static off_t start_in_file(const Port *port) {
  struct stat status;
  if (fstat(port->descriptor, &status) != 0 || !S_ISREG(status.st_mode)) return -1;
  off_t after_buffer = lseek(port->descriptor, 0, SEEK_CUR);
  return after_buffer - (off_t)(port_offset(port) + port_available(port));
}

static bool advance_in_file(TextPlace *place, int descriptor, size_t offset) {
  uint8_t bytes[4096];
  while (place->offset < offset) {
    size_t wanted = offset - place->offset < sizeof bytes ? offset - place->offset : sizeof bytes;
    ssize_t count = pread(descriptor, bytes, wanted, (off_t)place->offset);
    if (count > 0)
      advance(place, bytes, (size_t)count);
    else if (count == 0 || errno != EINTR)
      return false;
  }
  return true;
}

// Going on from the last error keeps a program that handles many from taking quadratic time.
bool smelt_find_place(Port *port, size_t offset) {
  TextPlace *place = &port->last_error;
  off_t start = port->descriptor == NO_DESCRIPTOR ? -1 : start_in_file(port);
  if (start >= 0) offset += (size_t)start;
  if (offset < place->offset) *place = (TextPlace){0};
  if (start >= 0) return advance_in_file(place, port->descriptor, offset);
  if (port->discarded > 0) return false;
  advance(place, port->buffer + place->offset, offset - place->offset);
  return true;
}

value smelt_fail_in_input(Port *port, size_t offset, const char *problem) {
  if (!smelt_find_place(port, offset))
    return smelt_fail_as(ERROR_READ, NIL, "%s: %s, at byte %zu of %s", port->operation, problem,
                         offset, port->name);
  return smelt_fail_as(ERROR_READ, NIL, "%s: %s, at line %zu, column %zu of %s", port->operation,
                       problem, port->last_error.lines + 1, port->last_error.columns + 1,
                       port->name);
}
