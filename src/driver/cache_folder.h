// The folder that holds the cache: where it is, that it is private, and how large it may grow.
#ifndef SMELT_DRIVER_CACHE_FOLDER_H
#define SMELT_DRIVER_CACHE_FOLDER_H

#include "support/arena.h"

#include <stdbool.h>

#define CACHE_ENTRY_SUFFIX ".smelt-program"
#define OBJECT_ENTRY_SUFFIX ".smelt-object"

// Creates the folder if need be. The result is NULL if that fails, or if another user could put
// programs there.
const char *find_cache_folder(Arena *arena, bool warns);

// Removes entries, the least recently used first, until the rest fit within the bound.
void trim_cache_folder(Arena *arena, const char *folder);

#endif
