// The executables that `smelt run` has built, and the object files of every build.
//
// Each entry is one file, so it is created, replaced and removed atomically and needs no lock. An
// object file's entry is named by a hash of its C and of the C compiler. An executable's entry is
// named by a hash of all that is known before expansion: the source, the options and the toolchain.
// An entry holds the file, then a record of the other files that the build read, then a checksum of
// both. The system ignores bytes after the end of an executable, so an entry can be run as it is.
#ifndef SMELT_DRIVER_CACHE_H
#define SMELT_DRIVER_CACHE_H

#include "driver/files.h"
#include "driver/options.h"
#include "driver/toolchain.h"

// Where this program's entry is or would be. NULL if the source is not a regular file, or if the
// toolchain has no folder for the cache.
const char *cache_entry_path(Arena *arena, const Options *options, const Toolchain *toolchain);

// A descriptor for the entry, or -1 if it is missing, damaged or out of date.
int open_cache_entry(Arena *arena, const char *path);

// Writes the entry, and removes the least recently used others if the cache has grown too large.
// A failure draws a warning. Nothing is kept of a build whose inputs are not settled (inputs.h).
void store_cache_entry(Arena *arena, const char *path, Bytes executable, Dependencies dependencies);

typedef struct {
  uint64_t low, high;
} CacheKey;

// For the toolchain, these further facts, and the present state of these files.
CacheKey key_of_compiler(const Toolchain *toolchain, Words facts, Paths files);
const char *object_entry_path(Arena *arena, const char *folder, CacheKey key,
                              const ProgramUnit *unit);
// It has no start if the entry is missing, damaged or out of date.
Bytes load_object(Arena *arena, const char *path);
// A failure costs only time, and is not reported. The caller trims the folder.
void store_object(Arena *arena, const char *path, Bytes object, Paths inputs);

#endif
