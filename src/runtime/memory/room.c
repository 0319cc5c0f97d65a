// Whether a request fits within the bound on memory.
//
// A primitive that will be tried again after a collection (control/retry.h) is refused as soon as
// the heap, garbage included, would pass the bound. Any other may borrow the room that garbage
// holds. The next poll then collects, and raises the error if too much turns out to be alive.
#include "runtime/memory/addresses.h"
#include "runtime/memory/collect.h"
#include "runtime/system.h"

bool smelt_fits_bound(size_t bytes) {
  size_t movable = range_bytes(smelt_heap.old) + range_bytes(nursery_in_use());
  return bytes <= smelt_heap.bound.bytes &&
         used_bytes() + compaction_bytes(movable) + bytes <= smelt_heap.bound.bytes;
}

// All that was there at the last collection may have died since, but what is newer is counted, so
// that a primitive which allocates without end stops at the bound too.
static COLD bool can_borrow(size_t bytes) {
  size_t used = used_bytes(), recent = used - smaller(used, smelt_heap.collected_bytes);
  if (smelt.may_retry || bytes > smelt_heap.bound.bytes ||
      recent + bytes > smelt_heap.bound.bytes - smelt_heap.bound.bytes / 16 ||
      used + bytes > smelt_heap.bound.ceiling)
    return false;
  smelt_request_full_collection();
  return true;
}

bool smelt_has_external_room(size_t bytes) { return smelt_fits_bound(bytes) || can_borrow(bytes); }

bool smelt_has_room(size_t bytes) {
  return bytes <= smelt_heap.bound.bytes &&
         smelt_has_external_room(bytes + compaction_bytes(bytes)) &&
         smelt_try_to_extend_part(heap_pointer + bytes + smelt_heap.slack_bytes);
}

void smelt_keep_slack(void) {
  if (heap_pointer <= smelt.true_heap_limit) return;
  if (used_bytes() > smelt_heap.bound.ceiling) smelt_exit_out_of_memory();
  smelt_extend_part((value *)(heap_pointer + smelt_heap.slack_bytes));
}
