// Where in its input an error lies. Most ports count no lines as they go: the text is gone through
// again when an error needs it, from the buffer if that still holds all of it, or else from the
// file. A parser may ask a port that has no file to count what it discards.
#define _GNU_SOURCE // for memrchr
#include "runtime/ports/buffer.h"

#include "runtime/control/failure.h"
#include "runtime/text/string.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static size_t count_byte(const uint8_t *bytes, const uint8_t *end, int byte) {
  size_t count = 0;
  for (; (bytes = memchr(bytes, byte, (size_t)(end - bytes))); bytes++) count++;
  return count;
}

// A line ends in LF, CR or both, and a column is a character.
static void advance(TextPlace *place, const uint8_t *bytes, size_t count) {
  if (count == 0) return;
  static const char byte_order_mark[] = "\xEF\xBB\xBF";
  size_t mark_length = strlen(byte_order_mark);
  const uint8_t *end = bytes + count;
  if (place->offset == 0 && count >= mark_length &&
      memcmp(bytes, byte_order_mark, mark_length) == 0)
    bytes += mark_length;
  else if (place->follows_carriage_return && *bytes == '\n')
    bytes++;
  place->offset += count;
  place->follows_carriage_return = end[-1] == '\r';

  place->lines += count_byte(bytes, end, '\n');
  const uint8_t *line_end = memrchr(bytes, '\n', (size_t)(end - bytes));
  for (const uint8_t *next = bytes; (next = memchr(next, '\r', (size_t)(end - next))); next++) {
    place->lines += next + 1 == end || next[1] != '\n';
    if (!line_end || next > line_end) line_end = next;
  }
  if (line_end) {
    place->columns = 0;
    bytes = line_end + 1;
  }
  place->columns += smelt_count_utf8_characters(bytes, (size_t)(end - bytes));
}

// Where in its file the port's first byte is. Negative unless that is a regular file in UTF-8.
static off_t start_in_file(const Port *port) {
  struct stat status;
  if (port->converter || fstat(port->descriptor, &status) != 0 || !S_ISREG(status.st_mode))
    return -1;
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
  if (offset < place->offset || (start < 0 && place->offset < port->discarded))
    *place = port->buffer_start;
  if (start >= 0) return advance_in_file(place, port->descriptor, offset);
  if (place->offset < port->discarded || offset < place->offset) return false;
  advance(place, port->buffer + (place->offset - port->discarded), offset - place->offset);
  return true;
}

void smelt_count_spent_lines(Port *port, size_t count) {
  if (port->counts_lines && port->buffer_start.offset == port->discarded &&
      (port->descriptor == NO_DESCRIPTOR || start_in_file(port) < 0))
    advance(&port->buffer_start, port->buffer, count);
}

value smelt_fail_in_input(Port *port, size_t offset, const char *problem) {
  if (!smelt_find_place(port, offset))
    return smelt_fail_as(ERROR_READ, NIL, "%s: %s, at byte %zu of %s", port->operation, problem,
                         offset, port->name);
  return smelt_fail_as(ERROR_READ, NIL, "%s: %s, at line %zu, column %zu of %s", port->operation,
                       problem, port->last_error.lines + 1, port->last_error.columns + 1,
                       port->name);
}
