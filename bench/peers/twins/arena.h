/* The memory of the C twins: allocation moves a pointer, and whole phases are released at once.
   Nothing is checked. The system supplies only the pages that are touched. */
#pragma once

#include <stddef.h>
#include <string.h>
#include <sys/mman.h>

typedef struct {
  char *start, *next;
} Arena;

static inline Arena make_arena(void) {
  char *start = mmap(NULL, (size_t)1 << 34, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return (Arena){start, start};
}

static inline void *allocate(Arena *arena, size_t size) {
  void *object = arena->next;
  arena->next += (size + 7) & ~(size_t)7;
  return object;
}

static inline void release_all(Arena *arena) { arena->next = arena->start; }

/* A new object of the type, with these fields. They are computed before it is allocated. */
#define NEW(arena, Type, ...)                                                                      \
  ({                                                                                               \
    Type new_fields = {__VA_ARGS__};                                                               \
    Type *new_object = allocate(arena, sizeof(Type));                                              \
    *new_object = new_fields;                                                                      \
    new_object;                                                                                    \
  })

static inline char *copy_text(Arena *arena, const char *text, size_t length) {
  char *copy = memcpy(allocate(arena, length + 1), text, length);
  copy[length] = '\0';
  return copy;
}
