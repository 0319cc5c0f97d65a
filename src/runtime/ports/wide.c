// String ports whose buffers hold 32-bit characters, as a wide string does, so that text beyond
// Latin-1 is not encoded on its way in only to be decoded on its way out. An input port is wide if
// its string is. An output port becomes so with its first such character.
#include "runtime/ports/buffer.h"

#include "runtime/text/string.h"

#include <string.h>
#include <unistr.h>

// Input.

static size_t unread_count(const Port *port) { return port_available(port) / sizeof(uint32_t); }

// Takes `count` characters as a string, and drops `extra` after them.
static value take_string(Port *port, size_t count, size_t extra) {
  value string = smelt_string_from_codes(next_codes(port), count);
  if (string != FAILED) port->next += (count + extra) * sizeof(uint32_t);
  return string;
}

value smelt_read_wide_string(Port *port, size_t count) {
  if (count > 0 && unread_count(port) == 0) return EOF_OBJECT;
  return take_string(port, count < unread_count(port) ? count : unread_count(port), 0);
}

value smelt_read_wide_line(Port *port) {
  const uint32_t *codes = next_codes(port);
  size_t unread = unread_count(port), count = 0;
  if (unread == 0) return EOF_OBJECT;
  while (count < unread && codes[count] != '\n' && codes[count] != '\r') count++;
  bool has_both_ends = count + 1 < unread && codes[count] == '\r' && codes[count + 1] == '\n';
  return take_string(port, count, has_both_ends ? 2 : count < unread);
}

// No character takes more room in UTF-8, so this works in place. What has been read is encoded too,
// since the place of an error is counted from the start.
void smelt_encode_port(Port *port) {
  const uint32_t *codes = (const uint32_t *)port->buffer, *next = next_codes(port);
  size_t unread = unread_count(port);
  uint8_t *end = port->buffer;
  while (codes != next) end += u8_uctomb(end, *codes++, UTF8_BYTES_MAX);
  port->next = end;
  while (unread--) end += u8_uctomb(end, *codes++, UTF8_BYTES_MAX);
  port->form = TEXT_UTF8;
  smelt_set_port_end(port, end);
}

// Output.

static bool reserve(Port *port, size_t bytes) {
  return !port->has_failed &&
         (port_available(port) >= bytes || smelt_grow_buffer(port, port_used(port) + bytes));
}

static void store_decoded(Port *port, const uint8_t *bytes, size_t length) {
  uint32_t *next = next_codes(port);
  for (const uint8_t *end = bytes + length; bytes < end;) {
    ucs4_t code;
    bytes += u8_mbtouc(&code, bytes, (size_t)(end - bytes));
    *next++ = code;
  }
  port->next = (uint8_t *)next;
}

// Makes the port wide, with room for `count` more characters. Returns false on failure.
static bool prepare(Port *port, size_t count) {
  if (LIKELY(port->form == TEXT_WIDE)) return reserve(port, count * sizeof(uint32_t));
  // The bytes move to the last quarter of what they may become, so decoding never overtakes them.
  size_t length = port_used(port), gap = length * (sizeof(uint32_t) - 1);
  if (!reserve(port, gap + count * sizeof(uint32_t))) return false;
  port->mark = u8_mbsnlen(port->buffer, port->mark) * sizeof(uint32_t);
  const uint8_t *bytes = memmove(port->buffer + gap, port->buffer, length);
  port->next = port->buffer;
  store_decoded(port, bytes, length);
  port->form = TEXT_WIDE;
  smelt_set_port_end(port, port->end);
  return true;
}

void smelt_put_wide_bytes(Port *port, const uint8_t *bytes, size_t length) {
  if (prepare(port, length)) store_decoded(port, bytes, length);
}

void smelt_put_wide_code(Port *port, uint32_t code) {
  if (prepare(port, 1)) port_store_code(port, code);
}

void smelt_put_wide_string(Port *port, value string, size_t start, size_t end) {
  if (!prepare(port, end - start)) return;
  smelt_copy_codes(string, start, end - start, next_codes(port));
  port->next += (end - start) * sizeof(uint32_t);
}
