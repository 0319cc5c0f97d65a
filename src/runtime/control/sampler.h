// The part of `smelt profile` that runs inside the program. It writes to a file that `smelt` holds,
// so the results survive however the program ends.
#ifndef SMELT_RUNTIME_CONTROL_SAMPLER_H
#define SMELT_RUNTIME_CONTROL_SAMPLER_H

#include "runtime/memory/spaces.h"

// The variable that holds the number of the file's descriptor.
#define PROFILE_VARIABLE "SMELT_PROFILE_DESCRIPTOR"

enum { SAMPLE_DEPTH_MAX = 100 };

// The file is samples, each followed by its addresses on the C stack and then the trails of its
// heap frames, one word each and newest first.
typedef struct {
  uint64_t bytes; // of allocation that it stands for; 0 for a tick of the clock
  uint16_t address_count, trail_count;
  bool is_collecting;
  bool is_cut; // it lacks its oldest frames
} Sample;

void smelt_start_sampling(void);

// The stack cannot be read from within assembly code that has no tables for unwinding, such as
// GMP's. A sample there is charged to this, the place of the latest operation that may call C.
extern volatile Trail smelt_latest_trail;

// Allocation is sampled by the byte: this follows whatever allocates, and takes a sample whenever
// the heap pointer has passed a mark.
extern uintptr_t smelt_allocation_mark;
COLD void smelt_sample_allocation(void);
#define SAMPLE_ALLOCATION()                                                                        \
  if (UNLIKELY(heap_pointer >= smelt_allocation_mark)) smelt_sample_allocation()
// For a primitive whose result may be too large for the nursery.
extern size_t smelt_bytes_at_mark; // those outside the nursery, when the mark was set
#define SAMPLE_ANY_ALLOCATION()                                                                    \
  if (UNLIKELY(heap_pointer >= smelt_allocation_mark ||                                            \
               smelt_heap.allocated_bytes != smelt_bytes_at_mark))                                 \
  smelt_sample_allocation()

// With --counts the file is the counters instead.
void smelt_start_counting(void);

extern uint64_t *smelt_counters;
extern size_t smelt_counter_count;

INLINE value count_execution(value number) {
  if (index_value(number) < smelt_counter_count) smelt_counters[index_value(number)]++;
  return UNSPECIFIED;
}

#endif
