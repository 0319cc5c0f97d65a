#include "support/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK_BYTES = 32 * 1024, ALIGNMENT = 8 };

struct ArenaChunk {
  struct ArenaChunk *next;
  char bytes[];
};

static char *add_chunk(Arena *arena, size_t bytes) {
  struct ArenaChunk *chunk = malloc(sizeof *chunk + bytes);
  if (!chunk) {
    fputs("smelt: out of memory\n", stderr);
    exit(EXIT_FAILURE);
  }
  chunk->next = arena->chunks;
  arena->chunks = chunk;
  return chunk->bytes;
}

void *arena_allocate(Arena *arena, size_t bytes) {
  bytes = (bytes + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
  if (bytes > CHUNK_BYTES / 4) return memset(add_chunk(arena, bytes), 0, bytes);
  if (!arena->next || bytes > (size_t)(arena->end - arena->next)) {
    arena->next = add_chunk(arena, CHUNK_BYTES);
    arena->end = arena->next + CHUNK_BYTES;
  }
  arena->next += bytes;
  return memset(arena->next - bytes, 0, bytes);
}

void *arena_copy(Arena *arena, const void *source, size_t bytes) {
  void *copy = arena_allocate(arena, bytes);
  return bytes ? memcpy(copy, source, bytes) : copy;
}

char *arena_format(Arena *arena, const char *format, ...) {
  // Most texts are short, and need be formatted only once.
  char first[256];
  va_list arguments;
  va_start(arguments, format);
  size_t bytes = (size_t)vsnprintf(first, sizeof first, format, arguments) + 1;
  va_end(arguments);
  if (bytes <= sizeof first) return arena_copy(arena, first, bytes);
  char *text = arena_allocate(arena, bytes);
  va_start(arguments, format);
  vsnprintf(text, bytes, format, arguments);
  va_end(arguments);
  return text;
}

void *arena_make_room(Arena *arena, void *items, size_t count, size_t *capacity,
                      size_t item_bytes) {
  if (count < *capacity) return items;
  *capacity = count ? 2 * count : 2;
  void *larger = arena_allocate(arena, *capacity * item_bytes);
  return count ? memcpy(larger, items, count * item_bytes) : larger;
}

void arena_free(Arena *arena) {
  while (arena->chunks) {
    struct ArenaChunk *chunk = arena->chunks;
    arena->chunks = chunk->next;
    free(chunk);
  }
  *arena = (Arena){0};
}
