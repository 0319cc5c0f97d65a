// The addresses of the heap: three parts of equal size, side by side (spaces.h).
//
// They are usually reserved all at once, which costs nothing until a page is touched. But a limit
// such as `ulimit -v` counts reserved addresses too. Under one, the heap takes a stretch that the
// system is not using, and maps only as much of each part as it needs at the time.
#ifndef SMELT_RUNTIME_MEMORY_ADDRESSES_H
#define SMELT_RUNTIME_MEMORY_ADDRESSES_H

#include "runtime/memory/spaces.h"

// Returns the start of the first part. `part_bytes` is a whole number of huge pages.
uintptr_t smelt_reserve_parts(size_t part_bytes, bool maps_on_demand);

// Makes a part usable from its start up to `end`. False if the system refuses.
bool smelt_try_to_extend_part(uintptr_t end);
// The same for the collector, which cannot turn back, so a refusal ends the process.
void smelt_extend_part(const value *end);

// Returns to the system the pages of the part that starts at `start`, but for `kept` bytes.
void smelt_trim_part(const value *start, size_t kept);

// Returns the whole huge pages at the start of a range, in a part that is being emptied from its
// front. That part must be trimmed to nothing before it is used again.
void smelt_release_front(Range range);

// Zeroed memory in which only the pages that are touched cost anything.
void *smelt_map_table(size_t bytes);

#endif
