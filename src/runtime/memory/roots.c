// What the collector is told about: roots, remembered slots, fixed objects and finalizers.
#include <stdlib.h>

#include "runtime/data/scratch.h"
#include "runtime/memory/collect.h"
#include "runtime/memory/spaces.h"

void *smelt_grow_table(void *items, size_t *capacity, size_t item_bytes) {
  *capacity = *capacity ? 2 * *capacity : 32;
  return smelt_reallocate(items, *capacity * item_bytes);
}

void *smelt_shrink_table(void *items, size_t count, size_t *capacity, size_t item_bytes) {
  if (*capacity * item_bytes <= 2 * (size_t)MEGABYTE || count > *capacity / 8) return items;
  *capacity = larger(2 * count, MEGABYTE / item_bytes);
  return smelt_reallocate(items, *capacity * item_bytes);
}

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
  value **slots = smelt_heap.remembered.items;
  if (!slots) return;
  qsort(slots, smelt_heap.remembered.count, sizeof *slots, compare_addresses);
  size_t kept = 0;
  for (size_t index = 0; index < smelt_heap.remembered.count; index++)
    if (kept == 0 || slots[kept - 1] != slots[index]) slots[kept++] = slots[index];
  smelt_heap.remembered.count = kept;
}

bool smelt_is_remembered(value *slot) {
  return smelt_heap.remembered.count &&
         bsearch(&slot, smelt_heap.remembered.items, smelt_heap.remembered.count, sizeof slot,
                 compare_addresses);
}

INLINE bool is_young(value object) {
  return is_pointer(object) && is_young_address(bits_of(object));
}

// A loop that stores without allocating never collects, so the table could grow without end. Once
// it is large beside the heap, scanning the whole heap costs little more than keeping it would.
static COLD void make_room_to_remember(void) {
  __auto_type table = &smelt_heap.remembered;
  size_t large = larger(tenured_bytes() / 64, smaller(8 * MEGABYTE, smelt_heap.bound.bytes / 64));
  if (table->count * sizeof *table->items < large) {
    table->items = smelt_grow_table(table->items, &table->capacity, sizeof *table->items);
  } else {
    smelt_heap.has_forgotten_slots = true;
    table->count = 0;
  }
}

INLINE void remember(value *slot) {
  if (smelt_heap.remembered.count == smelt_heap.remembered.capacity) make_room_to_remember();
  smelt_heap.remembered.items[smelt_heap.remembered.count++] = slot;
}

void smelt_remember(value *slot, value replaced) {
  if (!is_young(replaced)) remember(slot);
}

void smelt_remember_slots(value *slots, size_t count) {
  if (is_young_address((uintptr_t)slots)) return;
  for (size_t index = 0; index < count; index++)
    if (is_young(slots[index])) remember(&slots[index]);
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
