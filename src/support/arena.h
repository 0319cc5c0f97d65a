// Memory for the compiler's own structures, which is freed all at once.
#ifndef SMELT_SUPPORT_ARENA_H
#define SMELT_SUPPORT_ARENA_H

#include <stddef.h>

// A zeroed Arena is empty and ready.
typedef struct {
  struct ArenaChunk *chunks, *filling;
  char *next, *end;
  size_t bytes; // in all its chunks
} Arena;

// Zeroed memory. Running out of it ends the process with a message.
void *arena_allocate(Arena *arena, size_t bytes) __attribute__((returns_nonnull, malloc));
void *arena_copy(Arena *arena, const void *source, size_t bytes) __attribute__((returns_nonnull));
char *arena_format(Arena *arena, const char *format, ...)
    __attribute__((format(printf, 2, 3), returns_nonnull));
// Calls `visit` on each stretch of memory that the arena has handed out.
void arena_visit(const Arena *arena,
                 void (*visit)(const char *start, const char *end, void *context), void *context);
void arena_free(Arena *arena);

#define NEW_ARRAY(arena, type, count) ((type *)arena_allocate(arena, sizeof(type) * (count)))
#define NEW(arena, type) NEW_ARRAY(arena, type, 1)

// A growable array in an arena. A zeroed one is empty.
#define ARRAY(type)                                                                                \
  struct {                                                                                         \
    type *items;                                                                                   \
    size_t count, capacity;                                                                        \
  }

// Returns `items`, or a larger copy if there is no room for one more.
void *arena_make_room(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_bytes)
    __attribute__((returns_nonnull));

#define PUSH(arena, array, ...)                                                                    \
  ({                                                                                               \
    __auto_type array_ = &(array);                                                                 \
    __typeof__(*array_->items) item_ = (__VA_ARGS__);                                              \
    if (array_->count == array_->capacity)                                                         \
      array_->items =                                                                              \
          arena_make_room(arena, array_->items, array_->count, &array_->capacity, sizeof item_);   \
    array_->items[array_->count++] = item_;                                                        \
    (void)0;                                                                                       \
  })
#define POP(array) ((array).items[--(array).count])
#define LAST(array) ((array).items[(array).count - 1])

// Binds `item` to a copy of each element in turn, including those pushed meanwhile. `break` and
// `continue` work as usual.
#define FOR_EACH(item, array)                                                                      \
  for (size_t item##_index = 0, item##_once = 1; item##_once; item##_once = 0)                     \
    for (__typeof__(*(array).items) item;                                                          \
         item##_index < (array).count && (item = (array).items[item##_index], 1); item##_index++)

#endif
