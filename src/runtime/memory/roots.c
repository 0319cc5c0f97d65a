// What the collector is told about: roots, remembered slots, fixed objects and finalizers.
#include <stdlib.h>
#include <sys/mman.h>

#include "runtime/data/scratch.h"
#include "runtime/memory/addresses.h"
#include "runtime/memory/collect.h"

void *smelt_grow_table(void *items, size_t *capacity, size_t item_bytes) {
  *capacity = *capacity ? 2 * *capacity : 32;
  return smelt_reallocate(items, *capacity * item_bytes);
}

void *smelt_shrink_table(void *items, size_t count, size_t *capacity, size_t item_bytes) {
  if (*capacity * item_bytes <= 2 * (size_t)MEGABYTE || count > *capacity / 8) return items;
  *capacity = larger(2 * count, MEGABYTE / item_bytes);
  return smelt_reallocate(items, *capacity * item_bytes);
}

// No slot may be added twice, or a compaction would move its reference twice.
void smelt_add_roots(value *slots, size_t count) {
  APPEND(smelt_heap.roots, (Range){slots, slots + count});
}

void smelt_remove_latest_roots(void) { smelt_heap.roots.count--; }

void smelt_set_constants(value *words, size_t count) {
  smelt_heap.constants = (Range){words, words + count};
}

// Free slots are linked through their own addresses, which look like fixnums.
static value *free_held_slots;

void smelt_release(value *held) {
  *held = FROM_BITS(free_held_slots);
  free_held_slots = held;
}

value *smelt_hold(value object) {
  enum { BATCH = 256 };
  smelt_keep_slack(); // the compiler holds each constant that it makes
  if (!free_held_slots) {
    value *batch = smelt_zeroed_array(BATCH, sizeof(value));
    smelt_add_roots(batch, BATCH);
    for (size_t index = 0; index < BATCH; index++) smelt_release(&batch[index]);
  }
  value *held = free_held_slots;
  free_held_slots = (value *)bits_of(*held);
  *held = object;
  return held;
}

static int compare_addresses(const void *left, const void *right) {
  uintptr_t first = (uintptr_t) * (void *const *)left;
  uintptr_t second = (uintptr_t) * (void *const *)right;
  return (first > second) - (first < second);
}

void smelt_sort_remembered(void) {
  if (has_forgotten_slots()) return;
  value **slots = smelt_heap.remembered;
  size_t count = remembered_count(), kept = 0;
  qsort(slots, count, sizeof *slots, compare_addresses);
  for (size_t index = 0; index < count; index++)
    if (kept == 0 || slots[kept - 1] != slots[index]) slots[kept++] = slots[index];
  smelt.remembered_next = slots + kept;
}

bool smelt_is_remembered(value *slot) {
  return bsearch(&slot, smelt_heap.remembered, remembered_count(), sizeof slot, compare_addresses);
}

static size_t remembered_bytes;

// A loop that stores without allocating never collects, so no table would be large enough for all
// programs. Once it is large beside the heap, scanning the whole heap costs little more than it did
// to fill it. Only the pages that are touched take memory.
void smelt_reset_remembered(void) {
  size_t wanted = larger(tenured_bytes() / 64, smaller(8 * MEGABYTE, smelt_heap.bound.bytes / 64));
  if (wanted > remembered_bytes + remembered_bytes / 4 || wanted < remembered_bytes / 2) {
    if (remembered_bytes) munmap(smelt_heap.remembered, remembered_bytes);
    smelt_heap.remembered = smelt_map_table(remembered_bytes = wanted);
    smelt.remembered_last = smelt_heap.remembered + wanted / sizeof(value *) - 1;
  }
  smelt.remembered_next = smelt_heap.remembered;
}

void smelt_release_remembered(void) {
  madvise(smelt_heap.remembered, remembered_bytes, MADV_DONTNEED);
}

void smelt_remember_slots(value *slots, size_t count) {
  if (is_young_address((uintptr_t)slots)) return;
  for (size_t index = 0; index < count; index++)
    if (is_young(slots[index])) remember_slot(&slots[index]);
}

void smelt_sort_fixed(void) {
  if (smelt_heap.fixed.count)
    qsort(smelt_heap.fixed.items, smelt_heap.fixed.count, sizeof(void *), compare_addresses);
}

FixedObject *smelt_find_fixed(uintptr_t address) {
  if (!smelt_heap.fixed.count) return NULL;
  void *key = (void *)((address & ~(uintptr_t)TAG_MASK) - offsetof(FixedObject, words));
  FixedObject **found =
      bsearch(&key, smelt_heap.fixed.items, smelt_heap.fixed.count, sizeof key, compare_addresses);
  return found ? *found : NULL;
}

void smelt_add_finalizer(value owner, void (*finalize)(void *resource), void *resource) {
  APPEND(smelt_heap.finalizers, (Finalizer){owner, finalize, resource});
}
