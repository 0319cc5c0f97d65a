// The heap checker. It runs before collections under SMELT_GC_STRESS, and checks that every slot
// holds a value, that every pointer leads to an object of the kind its tag promises, and that every
// old slot that points to a young object is remembered. It checks weak references in the same way.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/memory/weak.h"
#include "runtime/ports/port.h"

static void require(bool holds, const value *slot, const char *rule) {
  if (holds) return;
  fprintf(stderr, "smelt: internal error: heap check: slot %p holds %p: %s\n", (const void *)slot,
          (void *)*slot, rule);
  abort();
}

static bool is_allocated(uintptr_t address) {
  return range_holds(nursery_in_use(), address) || range_holds(smelt_heap.old, address) ||
         range_holds(smelt_heap.constants, address) || smelt_find_fixed(address);
}

static void check_slot(value *slot, bool needs_barrier) {
  value object = *slot;
  if (!is_pointer(object)) return;
  // The runtime's own procedures are static data too, which is never in the reservation.
  bool is_static_procedure = is_procedure(object) && bits_of(object) < smelt_heap.start;
  bool is_standard_port =
      bits_of(object) - (uintptr_t)smelt_standard_ports < sizeof smelt_standard_ports;
  require(is_allocated(bits_of(object)) || is_static_procedure || is_standard_port, slot,
          "it points to no object");
  value first = *address_of(object);
  require(has_tag(first, TAG_HEADER) != is_pair(object), slot, "only pairs have no header");
  if (!is_pair(object)) {
    Kind kind = header_kind(bits_of(first));
    require(kind < HEADER_KIND_COUNT && kind != KIND_FORWARD &&
                is_vector(object) == (kind >= KIND_VECTOR && kind <= KIND_WORD_VECTOR) &&
                is_procedure(object) == (kind == KIND_PROCEDURE),
            slot, "its tag and its header disagree");
  }
  if (needs_barrier && !has_forgotten_slots() && is_young_address(bits_of(object)))
    require(smelt_is_remembered(slot), slot, "an old slot points to a young object unremembered");
}

static void check_range(Range range, bool needs_barrier) {
  value *word = range.start;
  for (; word < range.end; word++) {
    if (has_tag(*word, TAG_HEADER)) {
      require(header_kind(bits_of(*word)) < HEADER_KIND_COUNT, word, "there is no such kind");
      require(word + header_words(bits_of(*word)) <= range.end, word, "the object overruns");
      word += header_extent(bits_of(*word)).raw;
    } else {
      check_slot(word, needs_barrier);
    }
  }
}

// A weak reference is never remembered, so asking for the barrier forbids an old one to be young.
static void check_weak_references(void) {
  for (size_t index = 0; index < smelt_weak.ephemerons.count; index++) {
    value *listed = &smelt_weak.ephemerons.items[index];
    bool is_old = index < smelt_weak.old_ephemeron_count;
    check_slot(listed, is_old);
    require(header_of(*listed) == WEAK_EPHEMERON, listed, "it is not an ephemeron that may break");
    check_slot(&object_slots(*listed)[EPHEMERON_KEY], is_old);
    check_slot(&object_slots(*listed)[EPHEMERON_DATUM], is_old);
  }
  for (size_t index = 0; index < smelt_weak.registrations.count; index++) {
    Registration *registration = &smelt_weak.registrations.items[index];
    bool is_old = index < smelt_weak.old_registration_count;
    check_slot(&registration->object, is_old);
    check_slot(&registration->link, is_old);
    check_slot(&registration->queue, is_old);
  }
}

void smelt_check_heap(void) {
  // A minor collection relies on the young fixed objects being last, so sort a copy.
  FixedObject **in_order = smelt_heap.fixed.items;
  size_t count = smelt_heap.fixed.count;
  FixedObject **sorted = calloc(count + 1, sizeof(void *));
  if (!sorted) return;
  if (count) memcpy(sorted, in_order, count * sizeof(void *));
  smelt_heap.fixed.items = sorted;
  smelt_sort_fixed();
  smelt_sort_remembered();

  for (size_t index = 0; index < smelt_heap.roots.count; index++)
    check_range(smelt_heap.roots.items[index], false);
  check_range(nursery_in_use(), false);
  check_range(smelt_heap.old, true);
  check_range(smelt_heap.constants, true);
  for (size_t index = 0; index < count; index++)
    check_range(fixed_range(sorted[index]), !sorted[index]->is_young);
  check_weak_references();

  smelt_heap.fixed.items = in_order;
  free(sorted);
}
