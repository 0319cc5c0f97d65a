// Users' text as C text.
#include <ctype.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>

#include "emit/emitter.h"
#include "runtime/text/symbol.h"

FILE *open_text(TextStream *stream) {
  stream->file = open_memstream(&stream->bytes, &stream->length);
  if (stream->file) {
    __fsetlocking(stream->file, FSETLOCKING_BYCALLER); // there is one thread
    return stream->file;
  }
  perror("smelt");
  exit(EXIT_FAILURE);
}

const char *close_text(Arena *arena, TextStream *stream) {
  if (ferror(stream->file) || fclose(stream->file) != 0) {
    perror("smelt");
    exit(EXIT_FAILURE);
  }
  const char *text = arena_copy(arena, stream->bytes, stream->length + 1);
  free(stream->bytes);
  return text;
}

const char *string_literal(Arena *arena, const char *bytes, size_t length) {
  char *literal = arena_allocate(arena, 4 * length + 3);
  char *end = literal;
  *end++ = '"';
  for (size_t index = 0; index < length; index++) {
    unsigned char byte = (unsigned char)bytes[index];
    bool starts_trigraph = byte == '?' && index + 1 < length && bytes[index + 1] == '?';
    if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\' && !starts_trigraph)
      *end++ = (char)byte;
    else
      end += sprintf(end, "\\%03o", byte);
  }
  *end = '"';
  return literal;
}

const char *identifier_stem(Arena *arena, value name) {
  enum { LENGTH_MAX = 40 };
  if (name == FALSE) return "";
  char *stem = arena_format(arena, "%.*s", LENGTH_MAX, smelt_symbol_name(name).bytes);
  for (char *letter = stem; *letter; letter++)
    if (!isascii(*letter) || !isalnum(*letter) || (letter == stem && isdigit(*letter)))
      *letter = letter == stem ? 'x' : '_';
  return stem;
}

const char *optional_literal(Arena *arena, const char *text) {
  return text ? string_literal(arena, text, strlen(text)) : "NULL";
}
