// A hash table from non-null pointers, or values other than 0, to pointers. It cannot be iterated,
// so that no output ever depends on addresses.
#ifndef SMELT_SUPPORT_MAP_H
#define SMELT_SUPPORT_MAP_H

#include "support/arena.h"

// A zeroed Map is empty.
typedef struct {
  struct MapEntry *entries;
  size_t count, capacity;
} Map;

// NULL if the key is absent.
void *map_get(const Map *map, const void *key);
void map_put(Arena *arena, Map *map, const void *key, void *item);
void map_remove(Map *map, const void *key);
void map_clear(Map *map);

#endif
