// Ports in an encoding other than UTF-8, through `iconv`. Input is decoded on its way into the
// buffer, so readers see only UTF-8. Output is encoded on its way into the buffer too, so a
// character that the encoding lacks is refused by the call that writes it.
#define _GNU_SOURCE // for memmem
#include "runtime/ports/buffer.h"

#include "runtime/control/failure.h"
#include "runtime/data/pair.h"
#include "runtime/data/scratch.h"
#include "runtime/ports/custom.h"
#include "runtime/text/string.h"
#include "runtime/text/symbol.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistr.h>

enum { NAME_BYTES = 48, MESSAGE_BYTES = 32 + NAME_BYTES, CHUNK = 1024 };
// About what the C library keeps for a conversion.
enum { ICONV_BYTES = 1 << 16 };
// No UTF-8 has this byte, so a reader reports it as it would one in a file.
enum { ILL_FORMED_MARK = 0xFF, REPLACEMENT_CHARACTER = 0xFFFD };

typedef struct Converter {
  iconv_t state;
  iconv_t trial; // for testing output without changing `state`, if `has_trial`
  bool replaces, has_trial;
  bool has_text; // some has been written, and has yet to be finished
  char name[NAME_BYTES];
  char ill_formed_message[MESSAGE_BYTES];
  size_t unit_bytes; // how far to go on after ill-formed input
  bool has_ended;    // no more input follows what is held
  // These are for the transcoders of SRFI 181.
  const char *line_end; // what each line end becomes, or NULL if they stay as they are
  bool follows_carriage_return;
  bool awaits_mark;  // a byte-order mark is dropped if it comes next
  bool skips;        // output goes on after a character that the encoding lacks
  int first_skipped; // or -1
  // The input that has yet to be decoded is from `start` to `end`.
  size_t start, end, capacity;
  char bytes[];
} Converter;

static bool is_open(iconv_t state) { return (intptr_t)state != -1; }

// Converts as much as it can, and moves the pointers on. Returns 0, or why it has stopped.
static int convert(iconv_t state, const char **from, const char *from_end, char **to,
                   const char *to_end) {
  size_t left = from ? (size_t)(from_end - *from) : 0, room = (size_t)(to_end - *to);
  return iconv(state, (char **)from, &left, to, &room) == (size_t)-1 ? errno : 0;
}

// Whether the character is the second half of a CR LF whose first half has become a line end.
static bool completes_line_end(Converter *converter, uint32_t code) {
  bool completes = converter->follows_carriage_return && code == '\n';
  converter->follows_carriage_return = code == '\r';
  return completes;
}

// Input.

const char *smelt_ill_formed_message(const Port *port) {
  return port->converter ? port->converter->ill_formed_message : "the text is not valid UTF-8";
}

// The length of a second letter, since a byte-order mark may come with the first.
static size_t measure_unit(const char *encoding) {
  iconv_t state = iconv_open(encoding, "UTF-8");
  if (!is_open(state)) return 1;
  size_t length = 0;
  for (int letters = 0; letters < 2; letters++) {
    char bytes[16], *next = bytes;
    const char *letter = "a";
    convert(state, &letter, letter + 1, &next, bytes + sizeof bytes);
    length = (size_t)(next - bytes);
  }
  iconv_close(state);
  return length > 0 ? length : 1;
}

// Applies a transcoder's rules to decoded text, in place. Returns its new end.
static uint8_t *transcode_input(Converter *converter, uint8_t *text, uint8_t *end) {
  ucs4_t code = 0;
  int length =
      converter->awaits_mark && text < end ? u8_mbtouc(&code, text, (size_t)(end - text)) : 0;
  converter->awaits_mark &= text == end;
  if (code != BYTE_ORDER_MARK && !converter->line_end) return end;
  for (const uint8_t *next = text + (code == BYTE_ORDER_MARK ? length : 0); next < end; next++)
    if (!converter->line_end)
      *text++ = *next;
    else if (!completes_line_end(converter, *next))
      *text++ = *next == '\r' ? '\n' : *next;
  return text;
}

// Decodes all that is held, but for the start of a character whose end is yet to come. Going by way
// of UTF-32 has the C library refuse numbers that are not characters.
static void decode_held_input(Port *port) {
  Converter *converter = port->converter;
  for (int stop = E2BIG; stop != 0;) {
    size_t needed = port_used(port) + port_available(port) + (size_t)(CHUNK + 1) * UTF8_BYTES_MAX;
    if (needed > port->capacity && !smelt_grow_buffer(port, needed)) return;
    uint32_t codes[CHUNK];
    char *next_code = (char *)codes;
    const char *next = converter->bytes + converter->start,
               *end = converter->bytes + converter->end;
    // Some encodings hold a letter back, in case an accent follows.
    bool is_last = next == end && converter->has_ended;
    stop =
        convert(converter->state, is_last ? NULL : &next, end, &next_code, (char *)(codes + CHUNK));
    uint8_t *text = port->end;
    for (const uint32_t *code = codes; (const char *)code < next_code; code++)
      text += u8_uctomb(text, *code, UTF8_BYTES_MAX);
    if (stop == EINVAL && !converter->has_ended) {
      stop = 0;
    } else if (stop != 0 && stop != E2BIG) {
      bool is_cut_short = stop == EINVAL || (size_t)(end - next) < converter->unit_bytes;
      next = is_cut_short ? end : next + converter->unit_bytes;
      if (converter->replaces)
        text += u8_uctomb(text, REPLACEMENT_CHARACTER, UTF8_BYTES_MAX);
      else
        *text++ = ILL_FORMED_MARK;
    } else if (stop == 0 && converter->has_ended && !is_last) {
      stop = E2BIG;
    }
    converter->start = (size_t)(next - converter->bytes);
    smelt_set_port_end(port, transcode_input(converter, port->end, text));
  }
}

static void drop_decoded_input(Converter *converter) {
  converter->end -= converter->start;
  memmove(converter->bytes, converter->bytes + converter->start, converter->end);
  converter->start = 0;
}

void smelt_feed_converter(Port *port, const uint8_t *bytes, size_t length) {
  Converter *converter = port->converter;
  drop_decoded_input(converter);
  size_t needed = converter->end + length;
  if (needed > converter->capacity) {
    smelt_note_external_bytes(needed - converter->capacity);
    port->converter = converter = smelt_reallocate(converter, sizeof(Converter) + needed);
    converter->capacity = needed;
  }
  memcpy(converter->bytes + converter->end, bytes, length);
  converter->end = needed;
  converter->has_ended = length == 0;
  smelt_add_input(port, 0); // to drop what has been read
  decode_held_input(port);
}

bool smelt_decode_input(Port *port) {
  Converter *converter = port->converter;
  size_t before = port_available(port);
  decode_held_input(port); // a lack of memory may have left some
  if (port->has_failed || port_available(port) > before) return !port->has_failed;
  if (converter->has_ended) return converter->has_ended = false;
  drop_decoded_input(converter);
  size_t count = smelt_read_descriptor(port, (uint8_t *)converter->bytes + converter->end,
                                       converter->capacity - converter->end);
  if (port->has_failed) return false;
  converter->end += count;
  converter->has_ended = count == 0;
  decode_held_input(port);
  return !port->has_failed;
}

// Output.

// Returns where it has stopped: at the end, or at a character that the encoding lacks. With no
// port, the result of the conversion is dropped.
static const char *put_while_encodable(iconv_t state, Port *port, const char *next,
                                       const char *end) {
  // The C library drops one of Unicode's tag characters that the encoding lacks, and does not say
  // so. Each character of their block is therefore converted alone, to see that something comes
  // out.
  static const char tag_start[] = "\xF3\xA0";
  for (int stop = 0; stop == 0 && next < end;) {
    const char *tag = memmem(next, (size_t)(end - next), tag_start, strlen(tag_start));
    bool is_tag = tag == next;
    const char *piece_end = is_tag ? tag + UTF8_BYTES_MAX : tag ? tag : end;
    do {
      char bytes[CHUNK], *bytes_end = bytes;
      stop = convert(state, &next, piece_end, &bytes_end, bytes + sizeof bytes);
      if (is_tag && bytes_end == bytes) return tag;
      if (port) smelt_put_raw_bytes(port, bytes, (size_t)(bytes_end - bytes));
    } while (stop == E2BIG);
  }
  return next;
}

static COLD void fail_for_character(Port *port, const char *next, const char *end) {
  ucs4_t code;
  u8_mbtouc(&code, (const uint8_t *)next, (size_t)(end - next));
  smelt_fail(cons(make_char(code), NIL), "%s: %s has no character", port->operation,
             port->converter->name);
  port->has_failed = true;
}

static void put_encoded(Port *port, const char *next, const char *end) {
  Converter *converter = port->converter;
  while (!port->has_failed) {
    const char *start = next, *mark = "?";
    next = put_while_encodable(converter->state, port, next, end);
    converter->has_text |= next > start;
    if (next == end || port->has_failed) return;
    if (converter->replaces &&
        put_while_encodable(converter->state, port, mark, mark + 1) != mark) {
      converter->has_text = true;
      next += u8_mblen((const uint8_t *)next, (size_t)(end - next));
      continue;
    }
    if (converter->skips) {
      ucs4_t code;
      next += u8_mbtouc(&code, (const uint8_t *)next, (size_t)(end - next));
      if (converter->first_skipped < 0) converter->first_skipped = (int)code;
      continue;
    }
    fail_for_character(port, next, end);
    // The text before it stays, since it may have changed the state of the encoding.
    port->mark = port_offset(port);
  }
}

void smelt_put_encoded_bytes(Port *port, const char *bytes, size_t length) {
  const char *line_end = port->converter->line_end, *end = bytes + length;
  for (const char *next = bytes; line_end && next < end; next++) {
    bool completes = completes_line_end(port->converter, (uint8_t)*next);
    if (*next != '\r' && *next != '\n') continue;
    put_encoded(port, bytes, next);
    if (!completes) put_encoded(port, line_end, line_end + strlen(line_end));
    bytes = next + 1;
  }
  put_encoded(port, bytes, end);
}

value smelt_take_skipped_char(value port) {
  Converter *converter = port_state(port)->converter;
  if (!converter || converter->first_skipped < 0) return FALSE;
  value skipped = make_char((uint32_t)converter->first_skipped);
  converter->first_skipped = -1;
  return skipped;
}

void smelt_check_encodable_bytes(Port *port, const char *bytes, size_t length) {
  Converter *converter = port->converter;
  if (converter->replaces || port->has_failed) return;
  if (!converter->has_trial) {
    converter->trial = iconv_open(converter->name, "UTF-8");
    converter->has_trial = is_open(converter->trial);
  }
  if (!converter->has_trial) {
    smelt_fail_for_room(port);
    return;
  }
  const char *end = bytes + length, *next = put_while_encodable(converter->trial, NULL, bytes, end);
  if (next < end) fail_for_character(port, next, end);
}

value smelt_check_encodable(value string, value port, value operation) {
  if (!port_state(port)->converter) return UNSPECIFIED;
  Port *state = begin_port_use(port, WRITE_TEXT, smelt_symbol_name(operation).bytes, 2);
  if (!state) return FAILED;
  size_t length;
  char *text = smelt_string_to_c(string, &length);
  smelt_check_encodable_bytes(state, text, length);
  free(text);
  return end_port_use(state, UNSPECIFIED);
}

void smelt_finish_encoding(Port *port) {
  // An empty file is to stay empty. Otherwise even a port with no bytes yet may be holding a letter
  // back, in case an accent follows.
  if (port->form != TEXT_ENCODED || !port->converter->has_text) return;
  port->converter->has_text = false;
  char bytes[32], *end = bytes;
  convert(port->converter->state, NULL, NULL, &end, bytes + sizeof bytes);
  if (port->descriptor != NO_DESCRIPTOR && port_available(port) < sizeof bytes)
    smelt_flush_unasked(port);
  hold_termination();
  smelt_put_raw_bytes(port, bytes, (size_t)(end - bytes));
  release_termination();
}

// Starting and ending.

void smelt_free_converter(Port *port) {
  iconv_close(port->converter->state);
  if (port->converter->has_trial) iconv_close(port->converter->trial);
  smelt_forget_external_bytes(ICONV_BYTES + port->converter->capacity);
  free(port->converter);
  port->converter = NULL;
}

// The C library takes an empty name for the locale's encoding, and a suffix such as //IGNORE for
// leave to drop text.
static iconv_t open_conversion(const char *name, size_t length, bool is_input) {
  bool is_plain = length > 0 && length < NAME_BYTES;
  for (size_t index = 0; index < length; index++)
    is_plain &= name[index] > ' ' && name[index] < ASCII_MAX && !strchr("/,", name[index]);
  if (!is_plain || !strpbrk(name, "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"))
    name = "no such encoding";
  return is_input ? iconv_open("UTF-32LE", name) : iconv_open(name, "UTF-8");
}

static value attach_converter(Port *port, iconv_t state, const char *name, bool replaces) {
  bool is_input = port->uses & USES_INPUT;
  size_t held = is_input ? port_available(port) : 0;
  size_t capacity = held + (is_input && port->descriptor != NO_DESCRIPTOR ? 1 << 14 : 0);
  Converter *converter = smelt_reallocate(NULL, sizeof(Converter) + capacity);
  *converter = (Converter){
      .state = state, .replaces = replaces, .first_skipped = -1, .end = held, .capacity = capacity};
  (void)snprintf(converter->name, NAME_BYTES, "%s", name);
  (void)snprintf(converter->ill_formed_message, MESSAGE_BYTES, "the text is not valid %s", name);
  smelt_note_external_bytes(ICONV_BYTES + capacity);
  port->converter = converter;
  if (!is_input) {
    port->form = TEXT_ENCODED;
    smelt_set_port_end(port, port->end);
    return UNSPECIFIED;
  }
  // What the port has read ahead is decoded now. The file's bytes no longer tell its lines.
  if (held > 0) memcpy(converter->bytes, port->next, held);
  converter->unit_bytes = measure_unit(name);
  converter->has_ended = port->descriptor == NO_DESCRIPTOR || port->is_at_end;
  port->is_at_end = false;
  port->counts_lines = true;
  port->last_error = port->buffer_start;
  smelt_set_port_end(port, port->next);
  decode_held_input(port);
  return port->has_failed ? FAILED : UNSPECIFIED;
}

value smelt_set_port_encoding(value port, value encoding, value replaces, value operation) {
  Port *state = port_state(port);
  state->operation = smelt_symbol_name(operation).bytes;
  state->has_failed = false;
  const char *problem = state->is_closed        ? "is closed"
                        : state->converter      ? "has an encoding already"
                        : state->is_custom      ? "is a custom one, which needs transcoded-port"
                        : state->other_way.uses ? "both reads and writes"
                        : state->descriptor == NO_DESCRIPTOR && !(state->uses & USES_BYTES)
                            ? "holds characters, and not bytes"
                            : NULL;
  if (problem) return smelt_fail(cons(port, NIL), "%s: the port %s:", state->operation, problem);
  size_t length;
  char *name = smelt_string_to_c(encoding, &length);
  iconv_t conversion = open_conversion(name, length, state->uses & USES_INPUT);
  value result = is_open(conversion)
                     ? attach_converter(state, conversion, name, replaces != FALSE)
                     : smelt_fail(cons(encoding, NIL), "%s: the system has no encoding named",
                                  state->operation);
  free(name);
  return result;
}

value smelt_set_transcoding(value port, value line_end) {
  static const char *const line_ends[] = {NULL, "\n", "\r\n"};
  Converter *converter = port_state(port)->converter;
  converter->line_end = line_ends[index_value(line_end)];
  converter->skips = true;
  // For UTF-16 and UTF-32, the C library takes the mark.
  converter->awaits_mark = strcmp(converter->name, "UTF-8") == 0;
  return UNSPECIFIED;
}
