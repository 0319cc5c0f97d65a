// Writing characters, strings and bytes.
#include "runtime/ports/buffer.h"

#include "runtime/control/failure.h"
#include "runtime/data/bytevector.h"
#include "runtime/ports/termination.h"
#include "runtime/text/string.h"

#include <string.h>
#include <unistd.h>
#include <unistr.h>

enum { FIRST_MEMORY_BUFFER_BYTES = 128 };

// Makes room for some of the `wanted` bytes. Returns false on failure.
static bool make_room(Port *port, size_t wanted) {
  if (port->has_failed) return false;
  if (port->descriptor == NO_DESCRIPTOR)
    return smelt_grow_buffer(port, port_used(port) + wanted + FIRST_MEMORY_BUFFER_BYTES);
  if (port->buffer) {
    smelt_flush_descriptor(port);
    return !port->has_failed;
  }
  smelt_guard_output();
  smelt_claim_file(port);
  if (port->flush_policy == FLUSH_WHEN_FULL && !port->claim.is_held && isatty(port->descriptor))
    port->flush_policy = FLUSH_EACH_LINE;
  return smelt_grow_buffer(port, DESCRIPTOR_BUFFER_BYTES);
}

void smelt_put_bytes(Port *port, const void *bytes, size_t length) {
  if (LIKELY(port->form < TEXT_WIDE))
    smelt_put_raw_bytes(port, bytes, length);
  else if (port->form == TEXT_WIDE)
    smelt_put_wide_bytes(port, bytes, length);
  else
    smelt_put_encoded_bytes(port, bytes, length);
}

void smelt_put_raw_bytes(Port *port, const void *bytes, size_t length) {
  const uint8_t *next = bytes;
  while (length > 0 && (port_available(port) > 0 || make_room(port, length))) {
    size_t count = length < port_available(port) ? length : port_available(port);
    memcpy(port->next, next, count);
    port->next += count;
    next += count;
    length -= count;
  }
}

// Whether text goes into the port as 32-bit characters.
INLINE bool goes_wide(const Port *port, bool is_latin_1) {
  return port->form == TEXT_WIDE || (port->form == TEXT_UTF8_UNTIL_WIDE && !is_latin_1);
}

void smelt_put_code(Port *port, uint32_t code) {
  if (goes_wide(port, code <= LATIN_1_MAX)) {
    smelt_put_wide_code(port, code);
    return;
  }
  uint8_t bytes[UTF8_BYTES_MAX];
  smelt_put_bytes(port, bytes, (size_t)u8_uctomb(bytes, code, UTF8_BYTES_MAX));
}

void smelt_put_string(Port *port, value string, size_t start, size_t end) {
  if (goes_wide(port, string_is_narrow(string))) {
    smelt_put_wide_string(port, string, start, end);
    return;
  }
  if (smelt_is_ascii_range(string, start, end)) {
    smelt_put_bytes(port, narrow_chars(string) + start, end - start);
    return;
  }
  enum { CHUNK = 256 };
  uint8_t bytes[CHUNK * UTF8_BYTES_MAX];
  for (; start < end; start += CHUNK) {
    size_t chunk_end = end - start < CHUNK ? end : start + CHUNK;
    smelt_put_bytes(port, bytes,
                    (size_t)(smelt_encode_utf8(string, start, chunk_end, bytes) - bytes));
  }
}

static __attribute__((noinline)) value write_code(uint32_t code, value port) {
  // Most characters that the inline path passes on are only not ASCII, and there is room for them.
  Port *state = port_state(port);
  if (port_is_ready_for(state, WRITE_TEXT) && port_available(state) >= UTF8_BYTES_MAX &&
      !goes_wide(state, code <= LATIN_1_MAX)) {
    state->next += u8_uctomb(state->next, code, UTF8_BYTES_MAX);
    return UNSPECIFIED;
  }
  state = begin_port_use(port, WRITE_TEXT, "write-char", 2);
  if (!state) return FAILED;
  smelt_put_code(state, code);
  return end_port_use(state, UNSPECIFIED);
}

value smelt_write_char(value character, value port) {
  Port *state = port_state(port);
  if (!wide_port_is_ready_for(state, WRITE_TEXT)) return write_code(char_value(character), port);
  port_store_code(state, char_value(character));
  return UNSPECIFIED;
}

value smelt_write_u8(value byte, value port) {
  Port *state = begin_port_use(port, WRITE_BYTES, "write-u8", 2);
  if (!state) return FAILED;
  port_put_byte(state, (uint8_t)index_value(byte));
  return end_port_use(state, UNSPECIFIED);
}

value smelt_newline(value port) {
  if (port_is_ready_for(port_state(port), WRITE_TEXT))
    return port_store_byte(port_state(port), '\n');
  Port *state = begin_port_use(port, WRITE_TEXT, "newline", 1);
  if (!state) return FAILED;
  port_put_byte(state, '\n');
  return end_port_use(state, UNSPECIFIED);
}

// The text enters the buffer by a single store, so termination need not be held back. Until then,
// what is copied past `next` is not part of the output.
INLINE bool write_ascii(Port *port, value string, size_t start, size_t end) {
  size_t length = end - start;
  uint8_t *next = port->next;
  // Whole words are stored, so there must be room for one more.
  if ((uintptr_t)next + length + WORD_CHARS > port->limits[WRITE_TEXT] || !string_is_narrow(string))
    return false;
  if (length > WORD_CHARS) {
    if (!copy_and_test_ascii(next, narrow_chars(string) + start, length)) return false;
  } else if (length > 0) {
    uint64_t word = chars_as_word(string, end, length);
    if (!is_ascii_word(word)) return false;
    store_word(next, word);
  }
  __atomic_signal_fence(__ATOMIC_RELEASE);
  port->next = next + length;
  return true;
}

bool smelt_write_ascii(Port *port, value string, size_t start, size_t end) {
  return write_ascii(port, string, start, end);
}

static __attribute__((noinline)) value write_any_string(value string, value port, value start,
                                                        value end) {
  Port *state = begin_port_use(port, WRITE_TEXT, "write-string", 2);
  if (!state) return FAILED;
  if (!check_range(state->operation, start, end, object_length(string)))
    return end_port_use(state, FAILED);
  smelt_put_string(state, string, index_value(start), index_value(end));
  return end_port_use(state, UNSPECIFIED);
}

static __attribute__((noinline)) value write_string_range(value string, value port, value start,
                                                          value end) {
  if (is_range(start, end, object_length(string)) &&
      write_ascii(port_state(port), string, index_value(start), index_value(end)))
    return UNSPECIFIED;
  return write_any_string(string, port, start, end);
}

// Most often a whole short string is written, which this does without saving a register.
value smelt_write_string(value string, value port, value start, value end) {
  size_t length = object_length(string);
  if (start == make_index(0) && end == make_index(length) && length - 1 < WORD_CHARS &&
      write_ascii(port_state(port), string, 0, length))
    return UNSPECIFIED;
  return write_string_range(string, port, start, end);
}

value smelt_write_bytevector(value bytevector, value port, value start, value end) {
  Port *state = begin_port_use(port, WRITE_BYTES, "write-bytevector", 2);
  if (!state) return FAILED;
  if (!check_range(state->operation, start, end, object_length(bytevector)))
    return end_port_use(state, FAILED);
  smelt_put_bytes(state, bytevector_bytes(bytevector) + index_value(start),
                  index_value(end) - index_value(start));
  return end_port_use(state, UNSPECIFIED);
}

value smelt_flush_output_port(value port) {
  Port *state = begin_port_use(port, WRITE_TEXT, "flush-output-port", 1);
  if (!state) return FAILED;
  if (state->descriptor != NO_DESCRIPTOR) smelt_flush_descriptor(state);
  return end_port_use(state, UNSPECIFIED);
}
