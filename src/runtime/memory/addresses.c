#include "runtime/memory/addresses.h"

#include <sys/mman.h>

#include "runtime/system.h"

enum {
  PART_COUNT = 3,
  SMALL_PAGED_BYTES = 2 * HUGE_PAGE,
  // The collector may copy a few words too many, so it reads and writes past the last object.
  OVERSHOOT_BYTES = KILOBYTE,
};

static struct {
  uintptr_t start;
  size_t part_bytes;
  size_t usable_bytes[PART_COUNT];
  bool maps_on_demand;
} parts;

static void *map(uintptr_t address, size_t bytes) {
  return mmap((void *)address, bytes, PROT_READ | PROT_WRITE,
              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (address ? MAP_FIXED_NOREPLACE : 0), -1,
              0);
}

void *smelt_map_table(size_t bytes) {
  void *table = map(0, bytes);
  if (table == MAP_FAILED) smelt_exit_out_of_memory();
  return table;
}

static uintptr_t part_start(size_t index) { return parts.start + index * parts.part_bytes; }

// Fresh memory costs several times less in huge pages, but clearing even one would double the time
// that a small program takes. The kernel is free to decline.
static void ask_for_huge_pages(size_t index, size_t from, size_t to) {
  from = larger(from, SMALL_PAGED_BYTES);
  if (from < to) madvise((void *)(part_start(index) + from), to - from, MADV_HUGEPAGE);
}

uintptr_t smelt_reserve_parts(size_t part_bytes, bool maps_on_demand) {
  void *mapping = maps_on_demand ? MAP_FAILED : map(0, PART_COUNT * part_bytes + HUGE_PAGE);
  parts.part_bytes = part_bytes;
  parts.maps_on_demand = mapping == MAP_FAILED;
  // The stack is at the top of the address space. Linux puts other mappings just below it, or else
  // upward from a third of the way there, so it never chooses those from a quarter on.
  parts.start = round_to_huge_page(parts.maps_on_demand ? (uintptr_t)__builtin_frame_address(0) / 4
                                                        : (uintptr_t)mapping);
  for (size_t index = 0; index < PART_COUNT && !parts.maps_on_demand; index++)
    ask_for_huge_pages(index, 0, part_bytes);
  return parts.start;
}

bool smelt_try_to_extend_part(uintptr_t end) {
  size_t index = (end - parts.start) / parts.part_bytes;
  size_t usable = parts.usable_bytes[index],
         wanted = round_to_huge_page(end - part_start(index) + OVERSHOOT_BYTES);
  if (wanted <= usable) return true;
  if (parts.maps_on_demand) {
    uintptr_t address = part_start(index) + usable;
    if (map(address, wanted - usable) != (void *)address) return false;
    ask_for_huge_pages(index, usable, wanted);
  }
  parts.usable_bytes[index] = wanted;
  return true;
}

void smelt_extend_part(const value *end) {
  if (!smelt_try_to_extend_part((uintptr_t)end)) smelt_exit_out_of_memory();
}

static void release(uintptr_t address, size_t bytes) {
  if (parts.maps_on_demand)
    munmap((void *)address, bytes);
  else
    madvise((void *)address, bytes, MADV_DONTNEED);
}

void smelt_trim_part(const value *start, size_t kept) {
  size_t *usable = &parts.usable_bytes[((uintptr_t)start - parts.start) / parts.part_bytes];
  if (kept > 0) kept = round_to_huge_page(kept + OVERSHOOT_BYTES);
  if (kept >= *usable) return;
  release((uintptr_t)start + kept, *usable - kept);
  *usable = kept;
}

void smelt_release_front(Range range) {
  size_t bytes = range_bytes(range) & -(size_t)HUGE_PAGE;
  if (bytes) release((uintptr_t)range.start, bytes);
}
