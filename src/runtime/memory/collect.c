// The collector's policy: when to collect, how much, and how large the nursery is.
#include "runtime/memory/collect.h"

#include <malloc.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

#include "runtime/memory/addresses.h"
#include "runtime/system.h"

enum {
  NURSERY_MIN = 512 * KILOBYTE, // stays in the second-level cache
  NURSERY_MAX = 32 * MEGABYTE,
  OLD_GROWTH_MIN = 4 * MEGABYTE,
  // While the heap is this small, memory is traded for time: the old space may grow further between
  // full collections, and its pages are kept, since fresh ones cost more than copying into them
  // does.
  SMALL_HEAP = 48 * MEGABYTE,
  // A larger old space is compacted, whatever the bound, since a copy would need fresh pages.
  COPIED_MAX = 512 * MEGABYTE,
  // The most that is promoted unexamined before a minor collection looks at what survives again.
  UNEXAMINED_MAX = 512 * MEGABYTE,
  // The memory of a smaller heap is not worth giving back.
  RETURNED_MIN = 32 * MEGABYTE,
  // Under stress: the collections before the nursery gets any room at all.
  STRESS_AT_EVERY_POLL = 400,
  // Each error costs two. A program that handles three, and lets go of nothing, is ended.
  OVERRUNS_MAX = 6,
};

// The count of allocated bytes at the latest full collection, and at the latest trial after it.
static size_t allocated_at_full, allocated_at_trial;

// What has been promoted since a minor collection last found much garbage, and how much more may be
// promoted without a look.
static size_t surviving_run, unexamined_allowance;

size_t smelt_stack_budget(void) {
  if (smelt_heap.is_stressed) return 4 * (size_t)KILOBYTE;
  size_t budget = smaller(STACK_BYTES_MAX, smelt_heap.bound.bytes / 32);
  // The slack after the nursery is many times this, and takes addresses even if it is not used.
  budget = smaller(budget, smelt_heap.bound.address_limit / 512);
  struct rlimit stack;
  return getrlimit(RLIMIT_STACK, &stack) == 0 ? smaller(budget, stack.rlim_cur / 2) : budget;
}

// A nursery that much survives is too small for its objects to have had time to die.
static void resize_nursery(size_t survived) {
  size_t bytes = smelt_heap.nursery_bytes;
  if (survived > bytes / 32)
    bytes *= 2;
  else if (survived < bytes / 256)
    bytes -= bytes / 8;
  bytes = smaller(larger(bytes, NURSERY_MIN), smaller(NURSERY_MAX, smelt_heap.bound.bytes / 32));
  if (smelt_heap.is_stressed) {
    size_t late = larger(smelt_heap.collections, STRESS_AT_EVERY_POLL) - STRESS_AT_EVERY_POLL;
    bytes = smaller(late * late, smelt_heap.bound.bytes / 32);
  }
  smelt_heap.nursery_bytes = bytes;
}

// Copying a nursery that nearly all survives gains nothing. A program that has been building for
// long is likely to go on, and if it does not, the garbage is small beside what it has built.
static void note_survival(size_t survived, size_t examined) {
  surviving_run = survived > examined - examined / 4 ? surviving_run + survived : 0;
  unexamined_allowance =
      smaller(smaller(surviving_run, range_bytes(smelt_heap.old)) / 2, UNEXAMINED_MAX);
}

static uintptr_t nursery_part(void) { return smelt_heap.start + smelt_heap.part_bytes; }

// The nursery must be empty. It takes the rest of the part that `start` is in.
static void move_nursery(uintptr_t start) {
  smelt.nursery_start = heap_pointer = start;
  smelt.nursery_reserved =
      smelt_heap.part_bytes - reservation_offset(start) % smelt_heap.part_bytes;
}

// `before` is what the old space held before the last full collection.
static void plan_full_collection(size_t before) {
  size_t live = range_bytes(smelt_heap.old), tenured = tenured_bytes();
  size_t growth = larger(larger(OLD_GROWTH_MIN, smaller(4 * live, SMALL_HEAP)),
                         live + smaller(live / 2, 128 * (size_t)MEGABYTE));
  growth += (tenured - live) / 2;
  // If nearly all survived, the program is still building, and collecting again soon would be in
  // vain.
  if (live > before - before / 4)
    growth = larger(growth, smaller(4 * live, (size_t)KILOBYTE * MEGABYTE));
  // The rest of the bound is for the nursery, the stack, what they become, and a compaction. Even
  // with no room, the handler of "out of memory" needs some.
  size_t bound = smelt_heap.bound.bytes, ceiling = bound - bound / 8;
  size_t room = larger(ceiling - smaller(ceiling, tenured), bound / 64);
  smelt_heap.full_threshold = tenured + smaller(growth, room);
}

static size_t nursery_reach(void) { return smelt_heap.nursery_bytes + smelt_heap.slack_bytes; }

void smelt_restore_heap_limit(void) {
  if (!smelt_heap.full_threshold) {
    resize_nursery(0);
    plan_full_collection(0);
  }
  smelt_extend_part((value *)(smelt.nursery_start + nursery_reach()));
  smelt.true_heap_limit = smelt_heap.wants_full ? smelt.nursery_start - 1
                                                : smelt.nursery_start + smelt_heap.nursery_bytes;
  if (smelt.unwinding == UNWIND_NONE) smelt.heap_limit = smelt.true_heap_limit;
}

void smelt_request_full_collection(void) {
  smelt_heap.wants_full = true;
  smelt_restore_heap_limit();
  note_bulk_allocation();
}

void smelt_note_external_bytes(size_t bytes) {
  smelt_heap.external_bytes += bytes;
  if (tenured_bytes() > smelt_heap.full_threshold) smelt_request_full_collection();
}

void smelt_forget_external_bytes(size_t bytes) { smelt_heap.external_bytes -= bytes; }

void smelt_spoil(Range range) {
  if (smelt_heap.is_stressed) memset(range.start, 0xFF, range_bytes(range));
}

static size_t usual_nursery_bytes(void) {
  return smaller(NURSERY_MAX, smelt_heap.bound.bytes / 16);
}

// Code may have gone past the limit, into pages that it is not likely to need again.
static bool has_nursery_overrun(void) {
  return range_bytes(nursery_in_use()) > usual_nursery_bytes() + HUGE_PAGE;
}

static void forget_young_objects(void) {
  smelt_reset_remembered();
  smelt_heap.allocated_bytes += range_bytes(nursery_in_use());
  move_nursery(nursery_part());
}

// Whether pages may be kept idle. Close to the bound, or under a limit on addresses, a large object
// could miss them.
static bool has_memory_to_spare(void) {
  return smelt_heap.bound.address_limit == SIZE_MAX && tenured_bytes() < smelt_heap.bound.bytes / 2;
}

// The nursery's own part is idle meanwhile. Under stress, both places are tested.
static bool should_build_in_place(void) {
  bool is_wanted = smelt_heap.is_stressed ? smelt_heap.collections % 7 == 0
                                          : unexamined_allowance >= smelt_heap.nursery_bytes;
  return is_wanted && has_memory_to_spare();
}

// Makes a nursery that lies at the end of the old space part of it.
static void promote_in_place(void) {
  size_t bytes = range_bytes(nursery_in_use());
  surviving_run += bytes;
  unexamined_allowance -= smaller(bytes, unexamined_allowance);
  smelt_heap.old.end = nursery_in_use().end;
  forget_young_objects();
}

static void empty_nursery(void) {
  size_t spare = has_nursery_overrun() ? 0 : smelt_heap.slack_bytes + HUGE_PAGE;
  smelt_trim_part(nursery_in_use().start, usual_nursery_bytes() + spare);
  forget_young_objects();
}

// Under a limit on addresses, the system may refuse room for a copy that is within the bound.
static bool can_copy_nursery(void) {
  size_t bytes = range_bytes(nursery_in_use());
  return (bytes <= smelt_heap.bound.bytes / 16 || smelt_fits_bound(bytes)) &&
         smelt_try_to_extend_part((uintptr_t)smelt_heap.old.end + bytes);
}

static void collect_nursery(void) {
  if (can_copy_nursery()) {
    smelt_evacuate_nursery();
    smelt_spoil(nursery_in_use());
  } else {
    smelt_trim_part(nursery_in_use().start, range_bytes(nursery_in_use()));
    smelt_promote_nursery();
  }
  // The old space was made ready for the whole nursery, which may have been mostly garbage.
  if (has_nursery_overrun()) smelt_trim_part(smelt_heap.old.start, range_bytes(smelt_heap.old));
  empty_nursery();
}

static value *idle_old_space(void) {
  bool is_first_in_use = (uintptr_t)smelt_heap.old.start == smelt_heap.start;
  return (value *)(smelt_heap.start + (is_first_in_use ? 2 * smelt_heap.part_bytes : 0));
}

// Copying is quicker, but may need as much memory again. Under stress, both are tested.
static bool should_compact(void) {
  size_t movable = range_bytes(smelt_heap.old) + range_bytes(nursery_in_use());
  return movable > smaller(COPIED_MAX, smelt_heap.bound.bytes / 4) || !smelt_fits_bound(movable) ||
         (smelt_heap.is_stressed && smelt_heap.collections % 3 == 0) ||
         !smelt_try_to_extend_part((uintptr_t)idle_old_space() + movable);
}

// Pages are usually kept to be used again. But most of them will not be, once the heap has shrunk.
static void return_memory(void) {
  smelt_trim_part(idle_old_space(), 0);
  smelt_trim_part(smelt_heap.old.start, range_bytes(smelt_heap.old));
  smelt_trim_part(nursery_in_use().start, 0);
  smelt_release_remembered();
  malloc_trim(0);
}

// How much to keep of the pages after the old space: those that it is about to grow into again.
static size_t spare_old_bytes(void) {
  if (!has_memory_to_spare()) return 0;
  return smaller(smelt_heap.full_threshold - tenured_bytes(), smelt_heap.bound.bytes / 16);
}

static bool collect_fully(void) {
  size_t before = range_bytes(smelt_heap.old),
         kept = smaller(SMALL_HEAP, smelt_heap.bound.bytes / 16);
  if (should_compact()) {
    smelt_heap.wants_full = true; // guardians wait for the compaction (weak.c)
    collect_nursery();
    // The tables of the compaction may need the room of the other two parts.
    smelt_trim_part(nursery_in_use().start, 0);
    smelt_trim_part(idle_old_space(), 0);
    smelt_compact();
  } else {
    Range condemned = smelt_heap.old;
    smelt_evacuate_all(idle_old_space());
    smelt_spoil(condemned);
    smelt_spoil(nursery_in_use());
    empty_nursery();
    // Under a limit on addresses, pages that are kept would be missed by a large object.
    smelt_trim_part(condemned.start, smelt_heap.bound.address_limit == SIZE_MAX ? kept : 0);
  }
  allocated_at_full = allocated_at_trial = smelt_heap.allocated_bytes;
  smelt_heap.wants_full = false;
  smelt_heap.full_collections++;
  plan_full_collection(before);
  smelt_trim_part(smelt_heap.old.start,
                  larger(range_bytes(smelt_heap.old) + spare_old_bytes(), kept));
  smelt_heap.overruns = tenured_bytes() > live_bytes_max() ? smelt_heap.overruns + 1 : 0;
  if (smelt_heap.overruns > OVERRUNS_MAX) smelt_exit_out_of_memory();
  return smelt_heap.overruns == 0;
}

// A program that drops its data, and then makes only short-lived objects, never fills the old
// space. So now and then a trial looks at a small part of the heap, in case that is all that is
// alive. Far more rarely, the whole heap is collected for the sake of a smaller drop.
static bool should_look_for_garbage(void) {
  enum { TRIAL_SHARE = 16, ALLOCATION_PER_FULL = 64 };
  size_t tenured = tenured_bytes(), allocated = smelt_heap.allocated_bytes;
  if (tenured < RETURNED_MIN || allocated - allocated_at_trial < tenured + tenured / 2)
    return false;
  allocated_at_trial = allocated;
  return allocated - allocated_at_full > ALLOCATION_PER_FULL * tenured ||
         smelt_is_little_alive(tenured / TRIAL_SHARE);
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

bool smelt_collect(void) {
  double start = now();
  size_t used = used_bytes();
  if (used + HUGE_PAGE > smelt_heap.part_bytes) smelt_exit_out_of_memory();
  bool is_full = smelt_heap.wants_full || tenured_bytes() > smelt_heap.full_threshold ||
                 used > live_bytes_max() + smelt_heap.bound.bytes / 32 + smelt_heap.nursery_bytes;
  // Checks and full collections take time in proportion to the heap, so a large one gets fewer.
  size_t stress_period = 1 + range_bytes(smelt_heap.old) / (128 * (size_t)KILOBYTE);
  if (smelt_heap.is_stressed && smelt_heap.collections % stress_period == 0) {
    smelt_check_heap();
    is_full |= smelt_heap.collections % (5 * stress_period) == 0;
  }

  smelt_heap.collections++;
  bool is_in_place = smelt.nursery_start != nursery_part(), is_idle = false;
  if (is_in_place) promote_in_place();
  if (!is_full && !is_in_place) {
    size_t before = range_bytes(smelt_heap.old), examined = range_bytes(nursery_in_use());
    collect_nursery();
    resize_nursery(range_bytes(smelt_heap.old) - before);
    note_survival(range_bytes(smelt_heap.old) - before, examined);
    is_full = is_idle = should_look_for_garbage();
  }
  bool fits = !is_full || collect_fully();
  // A program that refills the heap at once would only have to ask for the pages again.
  if (is_idle || tenured_bytes() + 4 * (size_t)SMALL_HEAP < used / 4) return_memory();
  smelt_heap.collected_bytes = tenured_bytes();
  if (!is_full && should_build_in_place()) move_nursery((uintptr_t)smelt_heap.old.end);
  smelt_restore_heap_limit();
  smelt_heap.seconds += now() - start;
  return fits;
}
