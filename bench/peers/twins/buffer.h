/* A text that grows, which the C twins use in place of an output string port. */
#pragma once

#include <stdlib.h>
#include <string.h>

typedef struct {
  char *text;
  size_t length, capacity;
} Buffer;

static inline void reserve(Buffer *buffer, size_t more) {
  if (buffer->length + more <= buffer->capacity) return;
  buffer->capacity = 2 * (buffer->length + more);
  buffer->text = realloc(buffer->text, buffer->capacity);
}

static inline void put_char(Buffer *buffer, char c) {
  reserve(buffer, 1);
  buffer->text[buffer->length++] = c;
}

static inline void put_text(Buffer *buffer, const char *text) {
  size_t length = strlen(text);
  reserve(buffer, length);
  memcpy(buffer->text + buffer->length, text, length);
  buffer->length += length;
}

/* Ends the text with a null character, which its length does not count. */
static inline char *finish(Buffer *buffer) {
  reserve(buffer, 1);
  buffer->text[buffer->length] = '\0';
  return buffer->text;
}
