// Setting up the heap, and allocating objects of any size.
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "runtime/control/failure.h"
#include "runtime/control/procedure.h"
#include "runtime/memory/addresses.h"
#include "runtime/memory/collect.h"
#include "runtime/memory/spaces.h"

Mutator smelt;
Heap smelt_heap;

enum {
  // From this size on, an object is not worth copying.
  LARGE_BYTES = 2 * MEGABYTE,
  // Between two polls, code may allocate this many times the stack that a recursion takes, counting
  // the frames that it then saves, and a long run of small objects besides (emit/polls.c).
  SLACK_PER_STACK_BYTE = 20,
  RUN_BYTES = 4 * MEGABYTE,
};

static size_t bytes_in_use(void) {
  return range_bytes(nursery_in_use()) + range_bytes(smelt_heap.old) + smelt_heap.fixed_bytes;
}

void smelt_note_peak(size_t copied_bytes) {
  size_t bytes = bytes_in_use() + copied_bytes;
  if (bytes > smelt_heap.peak_bytes) smelt_heap.peak_bytes = bytes;
}

static bool is_switched_on(const char *variable) {
  const char *setting = getenv(variable);
  return setting && *setting && strcmp(setting, "0") != 0;
}

void smelt_print_statistics(void) {
  if (!is_switched_on("SMELT_STATS")) return;
  smelt_note_peak(0);
  fprintf(stderr,
          "allocated-bytes: %zu\ncollections: %zu\ngc-seconds: %.6f\npeak-heap-bytes: %zu\n",
          smelt_heap.allocated_bytes + range_bytes(nursery_in_use()), smelt_heap.collections,
          smelt_heap.seconds, smelt_heap.peak_bytes);
}

void smelt_initialize_heap(void) {
  smelt_heap.bound = smelt_memory_bound();
  smelt_heap.is_stressed = is_switched_on("SMELT_GC_STRESS");
  smelt_heap.slack_bytes = SLACK_PER_STACK_BYTE * smelt_stack_budget() + RUN_BYTES;

  size_t part = round_to_huge_page(smelt_heap.bound.ceiling + smelt_heap.bound.bytes / 16 +
                                   2 * smelt_heap.slack_bytes);
  uintptr_t start = smelt_reserve_parts(part, smelt_heap.bound.address_limit != SIZE_MAX);
  // A large object usually has the size of one just freed, so let malloc keep those pages.
  mallopt(M_MMAP_THRESHOLD, (int)smaller(32 * MEGABYTE, smelt_heap.bound.bytes / 32));
  mallopt(M_TRIM_THRESHOLD, (int)smaller(64 * MEGABYTE, smelt_heap.bound.bytes / 16));

  smelt_heap.start = start;
  smelt_heap.part_bytes = part;
  smelt_heap.old = (Range){(value *)start, (value *)start};
  smelt.nursery_start = heap_pointer = start + part;
  smelt.nursery_reserved = part;
  smelt.frames = smelt.unwound = NIL;
  smelt_reserve_arguments(ARGUMENTS_AT_START);
  smelt_add_roots(&smelt.result, 1);
  smelt_add_roots(&smelt.frames, 1);
  smelt_add_roots(smelt.more_results, RESULTS_MAX - 1);
  for (size_t part_index = 0; part_index < DYNAMIC_COUNT; part_index++)
    smelt.dynamic[part_index] = NIL;
  smelt_add_roots(smelt.dynamic, DYNAMIC_COUNT);
  smelt_reset_remembered();
  smelt_restore_heap_limit();
}

static value *allocate_fixed(size_t bytes) {
  FixedObject *object = smelt_has_external_room(bytes) ? malloc(sizeof *object + bytes) : NULL;
  if (!object) return NULL;
  if (bytes >= 2 * (size_t)HUGE_PAGE) {
    uintptr_t aligned = round_to_huge_page((uintptr_t)object);
    madvise((void *)aligned, bytes - (aligned - (uintptr_t)object), MADV_HUGEPAGE);
  }
  *object = (FixedObject){.bytes = bytes, .is_young = true};
  APPEND(smelt_heap.fixed, object);
  smelt_heap.fixed_bytes += bytes;
  smelt_heap.allocated_bytes += bytes;
  smelt_note_external_bytes(0);
  return object->words;
}

bool smelt_pins_buffers;

INLINE bool must_stay_put(Kind kind, size_t bytes) {
  return bytes >= LARGE_BYTES ||
         (smelt_pins_buffers && kind >= KIND_BYTEVECTOR && kind <= KIND_F64VECTOR);
}

INLINE value allocate(Kind kind, size_t length, bool is_pinned) {
  if (length > smelt_heap.bound.bytes) return smelt_fail_out_of_memory();
  Header header = HEADER(kind, length);
  size_t words = header_words(header);
  size_t bytes = words * sizeof(value);
  value *object = NULL;
  if (bytes <= KILOBYTE && !is_pinned)
    object = allocate_words(words);
  else if (is_pinned || must_stay_put(kind, bytes))
    object = allocate_fixed(bytes);
  else if (smelt_has_room(bytes))
    object = allocate_words(words);
  if (!object) return smelt_fail_out_of_memory();
  *(Header *)object = header;
  note_bulk_allocation();
  return tag_pointer(object, kind == KIND_VECTOR ? TAG_VECTOR : TAG_OBJECT);
}

value smelt_allocate(Kind kind, size_t length) {
  // With the kind a constant, the commonest case comes to a few instructions.
  if (kind == KIND_VECTOR && length < KILOBYTE / 16) return allocate(KIND_VECTOR, length, false);
  return allocate(kind, length, false);
}
value smelt_allocate_pinned(Kind kind, size_t length) { return allocate(kind, length, true); }

// The collector scans the whole of a fixed object, and takes what follows the bytes for values.
value smelt_allocate_code(size_t bytes, size_t slots) {
  value code = smelt_allocate_pinned(KIND_BYTEVECTOR, bytes + slots * sizeof(value));
  if (code == FAILED) return FAILED;
  memset(object_data(code), 0, object_length(code));
  *header_at(code, TAG_OBJECT) = HEADER(KIND_BYTEVECTOR, bytes);
  return code;
}

void smelt_shrink(value object, size_t length) {
  Header *header = header_at(object, TAG_OBJECT);
  value *old_end = (value *)header + header_words(*header);
  *header = (*header & ((1U << LENGTH_SHIFT) - 1)) | (Header)length << LENGTH_SHIFT;
  value *end = (value *)header + header_words(*header);
  if ((uintptr_t)old_end == heap_pointer && is_young_address(bits_of(object)))
    heap_pointer = (uintptr_t)end;
  else
    memset(end, 0, range_bytes((Range){end, old_end}));
}
