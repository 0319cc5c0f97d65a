// Ephemerons and guardians, as a program sees them. memory/weak.h has the collector's side.
#ifndef SMELT_RUNTIME_DATA_WEAK_H
#define SMELT_RUNTIME_DATA_WEAK_H

#include "runtime/memory/heap.h"

enum { EPHEMERON_KEY, EPHEMERON_DATUM, EPHEMERON_WORDS };

// An ephemeron that may break hides its two words from the tracers. One whose key cannot die has
// them as ordinary slots.
#define WEAK_EPHEMERON MIXED_HEADER(KIND_EPHEMERON, 0, EPHEMERON_WORDS, 0)
#define LASTING_EPHEMERON MIXED_HEADER(KIND_EPHEMERON, 0, 0, EPHEMERON_WORDS)
#define BROKEN_EPHEMERON MIXED_HEADER(KIND_EPHEMERON, 1, 0, EPHEMERON_WORDS)

value smelt_make_ephemeron(value key, value datum);
INLINE bool is_ephemeron(value object) { return is_object_of(object, KIND_EPHEMERON); }
INLINE bool is_ephemeron_broken(value ephemeron) {
  return header_of(ephemeron) == BROKEN_EPHEMERON;
}
INLINE value ephemeron_key(value ephemeron) { return object_slots(ephemeron)[EPHEMERON_KEY]; }
INLINE value ephemeron_datum(value ephemeron) { return object_slots(ephemeron)[EPHEMERON_DATUM]; }

// Being an operand is what keeps the object alive: a frame saves all that is still to be used.
INLINE value reference_barrier(value object __attribute__((unused))) { return UNSPECIFIED; }

// A guardian's queue is a pair of a list of what it has to give, and of the last pair of that list.
enum { QUEUE_FIRST, QUEUE_LAST };

value smelt_make_guardian_queue(void);
value smelt_guardian_register(value queue, value object, value representative);
// The oldest representative in the queue, or #f.
value smelt_guardian_take(value queue);
// Cancels the registrations that are not in the queue yet, and lists their representatives.
value smelt_guardian_unregister(value queue);

// It asks for a full collection, which the poll that follows the call then makes.
value smelt_collect_and_give(value result);
value smelt_collection_count(void);
value smelt_full_collection_count(void);

#endif
