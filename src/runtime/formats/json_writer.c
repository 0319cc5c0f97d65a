// Scheme data to JSON text. The data is walked twice, first to check it and then to write it. If
// the port has an encoding, a trial between those checks that it has all the characters.
#include "runtime/formats/json.h"

#include "runtime/control/failure.h"
#include "runtime/data/pair.h"
#include "runtime/data/scratch.h"
#include "runtime/data/vector.h"
#include "runtime/formats/scan.h"
#include "runtime/numbers/number.h"
#include "runtime/ports/buffer.h"
#include "runtime/text/symbol.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistr.h>

value smelt_reject_json(value message, value irritants) {
  value condition = smelt_make_error(message, irritants);
  object_slots(condition)[CONDITION_CLASS] = make_fixnum(ERROR_JSON);
  return smelt_raise(condition);
}

static COLD bool refuse(value object, const char *problem) {
  smelt_fail_as(ERROR_JSON, cons(object, NIL), "json-write: %s, got", problem);
  return false;
}

static bool check_atom(value object, value null) {
  if (is_string(object) || is_exact_integer(object) || is_boolean(object) || object == null ||
      (is_flonum(object) && isfinite(flonum_value(object))))
    return true;
  return refuse(object, is_number(object)
                            ? "a number must be an exact integer or a finite flonum"
                            : "a value must be null, a boolean, a number, a string, a vector or an "
                              "association list");
}

// Text is gathered here, so that the port is called once for many small pieces.
enum { CHUNK_BYTES = 4096, PIECE_BYTES = 256, ESCAPE_BYTES_MAX = 6 };
typedef struct {
  Port *port;
  bool is_trial;
  uint8_t bytes[CHUNK_BYTES];
} Chunk;

static void put_bytes(const Chunk *chunk, const void *bytes, size_t length) {
  if (chunk->is_trial)
    smelt_check_encodable_bytes(chunk->port, bytes, length);
  else
    smelt_put_bytes(chunk->port, bytes, length);
}

// The functions that write take the end of the text in the chunk, and return the new end.

static uint8_t *empty_chunk(Chunk *chunk, const uint8_t *end) {
  put_bytes(chunk, chunk->bytes, (size_t)(end - chunk->bytes));
  return chunk->bytes;
}

// Makes room for a piece of a string with every character escaped, and for the punctuation around.
INLINE uint8_t *make_room(Chunk *chunk, uint8_t *end) {
  enum { ROOM = (PIECE_BYTES + 2) * ESCAPE_BYTES_MAX };
  return LIKELY(end <= chunk->bytes + CHUNK_BYTES - ROOM) ? end : empty_chunk(chunk, end);
}

INLINE uint8_t *put_text(uint8_t *end, const char *text) {
  memcpy(end, text, strlen(text)); // NOLINT(bugprone-not-null-terminated-result)
  return end + strlen(text);
}

INLINE uint8_t *put_character(uint8_t *end, uint32_t code) {
  if (code > ASCII_MAX) return end + u8_uctomb(end, code, UTF8_BYTES_MAX);
  switch (code) {
  case '"': return put_text(end, "\\\"");
  case '\\': return put_text(end, "\\\\");
  case '\b': return put_text(end, "\\b");
  case '\f': return put_text(end, "\\f");
  case '\n': return put_text(end, "\\n");
  case '\r': return put_text(end, "\\r");
  case '\t': return put_text(end, "\\t");
  default: break;
  }
  if (code < ' ') {
    end = put_text(end, code < 16 ? "\\u000" : "\\u001");
    code = (uint32_t) "0123456789abcdef"[code % 16];
  }
  *end = (uint8_t)code;
  return end + 1;
}

INLINE bool is_plain(uint32_t code) {
  return code >= ' ' && code <= ASCII_MAX && code != '"' && code != '\\';
}

static uint8_t *put_string(Chunk *chunk, uint8_t *end, value string) {
  *end++ = '"';
  size_t length = object_length(string);
  for (size_t index = 0; index < length; end = make_room(chunk, end)) {
    size_t stop = length - index < PIECE_BYTES ? length : index + PIECE_BYTES;
    if (string_is_narrow(string)) {
      const uint8_t *codes = narrow_chars(string);
      while (index < stop) {
        size_t plain = count_plain_bytes(codes + index, stop - index, '"', '\\');
        memcpy(end, codes + index, plain);
        end += plain;
        index += plain;
        if (index < stop) end = put_character(end, codes[index++]);
      }
    } else {
      for (const uint32_t *codes = wide_chars(string); index < stop; index++)
        if (is_plain(codes[index]))
          *end++ = (uint8_t)codes[index];
        else
          end = put_character(end, codes[index]);
    }
  }
  *end = '"';
  return end + 1;
}

static uint8_t *put_key(Chunk *chunk, uint8_t *end, value symbol) {
  SymbolName name = smelt_symbol_name(symbol);
  const uint8_t *next = (const uint8_t *)name.bytes, *stop = next + name.length;
  *end++ = '"';
  while (next < stop) {
    end = make_room(chunk, end);
    const uint8_t *piece_end = stop - next < PIECE_BYTES ? stop : next + PIECE_BYTES;
    while (next < piece_end && is_plain(*next)) *end++ = *next++;
    if (next == piece_end) continue;
    ucs4_t code;
    next += u8_mbtouc(&code, next, (size_t)(stop - next));
    end = put_character(end, code);
  }
  return put_text(end, "\":");
}

static uint8_t *put_bignum(Chunk *chunk, uint8_t *end, value number) {
  end = empty_chunk(chunk, end);
  char *digits = smelt_number_to_c(number, 10);
  if (digits)
    put_bytes(chunk, digits, strlen(digits));
  else
    smelt_fail_for_room(chunk->port);
  free(digits);
  return end;
}

INLINE uint8_t *put_atom(Chunk *chunk, uint8_t *end, value object) {
  if (is_string(object)) return put_string(chunk, end, object);
  if (is_bignum(object)) return put_bignum(chunk, end, object);
  if (is_number(object)) return end + smelt_format_number((char *)end, object, 10);
  if (object == TRUE) return put_text(end, "true");
  return object == FALSE ? put_text(end, "false") : put_text(end, "null");
}

// Checks the object if there is no chunk, and otherwise writes it. The current array is a vector
// and the index of its next element, and the current object is the rest of a list and the number
// of members so far. Those around it are on the stack.
INLINE bool walk(value object, Chunk *chunk, ValueStack *stack) {
  value null = chunk ? FALSE : smelt_symbol("null"), current = FALSE;
  size_t index = 0;
  uint8_t *end = chunk ? chunk->bytes : NULL;
  for (;;) {
    if (is_vector(object) || is_pair(object) || object == NIL) {
      if (!chunk && stack->count / 2 == JSON_DEPTH_MAX) {
        smelt_fail_as(ERROR_JSON, NIL,
                      "json-write: the data is circular, or is nested more than %d deep",
                      JSON_DEPTH_MAX);
        return false;
      }
      if (!chunk && is_pair(object) && !is_list(object))
        return refuse(object, "an object must be a proper list of pairs");
      stack_push(stack, current);
      stack_push(stack, make_index(index));
      current = object;
      index = 0;
      if (chunk) *end++ = is_vector(object) ? '[' : '{';
    } else if (chunk) {
      end = put_atom(chunk, end, object);
    } else if (!check_atom(object, null)) {
      return false;
    }
    for (;;) {
      if (chunk) end = make_room(chunk, end);
      if (is_vector(current) ? index < vector_count(current) : is_pair(current)) break;
      if (current == FALSE) {
        if (chunk) empty_chunk(chunk, end);
        return true;
      }
      if (chunk) *end++ = is_vector(current) ? ']' : '}';
      index = index_value(stack_pop(stack));
      current = stack_pop(stack);
    }
    if (chunk && index > 0) *end++ = ',';
    if (is_vector(current)) {
      object = vector_slots(current)[index];
    } else {
      value member = car(current);
      if (!chunk && !(is_pair(member) && is_symbol(car(member))))
        return refuse(member, "an array must be a vector, and each member of an object must be a "
                              "pair of a symbol and a value");
      if (chunk) end = make_room(chunk, put_key(chunk, end, car(member)));
      object = cdr(member);
      current = cdr(current);
    }
    index++;
  }
}

value smelt_write_json(value object, value port) {
  ValueStack stack;
  stack_initialize(&stack);
  Chunk chunk;
  chunk.port =
      walk(object, NULL, &stack) ? begin_port_use(port, WRITE_TEXT, "json-write", 2) : NULL;
  for (int walks = !chunk.port ? 0 : chunk.port->converter ? 2 : 1; walks > 0; walks--) {
    chunk.is_trial = walks == 2;
    walk(object, &chunk, &stack);
  }
  smelt_free_stack(&stack);
  return chunk.port ? end_port_use(chunk.port, UNSPECIFIED) : FAILED;
}
