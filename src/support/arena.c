#include "support/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Chunks grow with the arena, since `eval` keeps many small ones.
enum { CHUNK_BYTES_MIN = 512, CHUNK_BYTES_MAX = 32 * 1024, ALIGNMENT = 8 };

struct ArenaChunk {
  struct ArenaChunk *next;
  char *end; // of what has been handed out, or NULL while `next` of the arena says that
  char bytes[];
};

static struct ArenaChunk *add_chunk(Arena *arena, size_t bytes) {
  struct ArenaChunk *chunk = malloc(sizeof *chunk + bytes);
  if (!chunk) {
    fputs("smelt: out of memory\n", stderr);
    exit(EXIT_FAILURE);
  }
  *chunk = (struct ArenaChunk){.next = arena->chunks};
  arena->chunks = chunk;
  arena->bytes += bytes;
  return chunk;
}

// Something large gets a chunk to itself, and leaves the one that is being filled as it is.
static void *allocate_slowly(Arena *arena, size_t bytes) {
  size_t usual = arena->bytes < CHUNK_BYTES_MIN   ? CHUNK_BYTES_MIN
                 : arena->bytes > CHUNK_BYTES_MAX ? CHUNK_BYTES_MAX
                                                  : arena->bytes;
  if (bytes > usual / 4) {
    struct ArenaChunk *chunk = add_chunk(arena, bytes);
    chunk->end = chunk->bytes + bytes;
    return chunk->bytes;
  }
  if (arena->filling) arena->filling->end = arena->next;
  arena->filling = add_chunk(arena, usual);
  arena->next = arena->filling->bytes + bytes;
  arena->end = arena->filling->bytes + usual;
  return arena->filling->bytes;
}

void *arena_allocate(Arena *arena, size_t bytes) {
  bytes = (bytes + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
  if (!arena->next || bytes > (size_t)(arena->end - arena->next))
    return memset(allocate_slowly(arena, bytes), 0, bytes);
  arena->next += bytes;
  return memset(arena->next - bytes, 0, bytes);
}

void arena_visit(const Arena *arena,
                 void (*visit)(const char *start, const char *end, void *context), void *context) {
  for (const struct ArenaChunk *chunk = arena->chunks; chunk; chunk = chunk->next)
    visit(chunk->bytes, chunk->end ? chunk->end : arena->next, context);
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
