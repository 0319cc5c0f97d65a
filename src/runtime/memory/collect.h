// The collector, as the driver sees it.
#ifndef SMELT_RUNTIME_MEMORY_COLLECT_H
#define SMELT_RUNTIME_MEMORY_COLLECT_H

#include "runtime/memory/heap.h"

// Sets the heap limit for the current nursery.
void smelt_restore_heap_limit(void);

// The result is false if what is alive does not fit within the memory bound.
bool smelt_collect(void);

// Undoes the latest `smelt_add_roots`.
void smelt_remove_latest_roots(void);

// How much of the C stack Scheme code may use before it is moved to the heap.
size_t smelt_stack_budget(void);
enum { STACK_BYTES_MAX = 4 << 20 };

// Declares the static data of a built program: objects laid end to end.
void smelt_set_constants(value *words, size_t count);

#endif
