#include "support/map.h"

#include <stdint.h>
#include <string.h>

struct MapEntry {
  const void *key;
  void *item;
};

// The top bits of this product spread keys that are evenly spaced, as an arena's addresses are.
static size_t home_of(const Map *map, const void *key) {
  return ((uintptr_t)key * 0x9E3779B97F4A7C15U) >> (__builtin_clzl(map->capacity) + 1);
}

static struct MapEntry *find_entry(const Map *map, const void *key) {
  for (size_t index = home_of(map, key);; index++) {
    struct MapEntry *entry = &map->entries[index & (map->capacity - 1)];
    if (entry->key == key || !entry->key) return entry;
  }
}

void *map_get(const Map *map, const void *key) {
  return map->count ? find_entry(map, key)->item : NULL;
}

static void grow(Arena *arena, Map *map) {
  Map old = *map;
  map->capacity = old.capacity ? 2 * old.capacity : 8;
  map->entries = NEW_ARRAY(arena, struct MapEntry, map->capacity);
  for (size_t index = 0; index < old.capacity; index++)
    if (old.entries[index].key) *find_entry(map, old.entries[index].key) = old.entries[index];
}

void map_put(Arena *arena, Map *map, const void *key, void *item) {
  if (2 * map->count >= map->capacity) grow(arena, map);
  struct MapEntry *entry = find_entry(map, key);
  if (!entry->key) map->count++;
  *entry = (struct MapEntry){key, item};
}

// Each later entry of the run moves into the gap, unless a search for it starts after the gap.
void map_remove(Map *map, const void *key) {
  struct MapEntry *entry = map->count ? find_entry(map, key) : NULL;
  if (!entry || !entry->key) return;
  size_t mask = map->capacity - 1, gap = (size_t)(entry - map->entries);
  for (size_t index = (gap + 1) & mask; map->entries[index].key; index = (index + 1) & mask) {
    if (((index - home_of(map, map->entries[index].key)) & mask) < ((index - gap) & mask)) continue;
    map->entries[gap] = map->entries[index];
    gap = index;
  }
  map->entries[gap] = (struct MapEntry){0};
  map->count--;
}

void map_clear(Map *map) {
  if (map->count) memset(map->entries, 0, map->capacity * sizeof *map->entries);
  map->count = 0;
}
