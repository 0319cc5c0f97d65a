#include "runtime/control/depth.h"

#include "runtime/control/failure.h"
#include "runtime/control/unwind.h"
#include "runtime/memory/spaces.h"

enum { FRAME_BYTES_MAX = 1024 * MEGABYTE };

bool smelt_check_depth(void) {
  // Measuring walks all the frames, so it waits until the heap has grown by a quarter.
  static size_t measured_at;
  size_t heap = range_bytes(smelt_heap.old);
  if (heap < measured_at) measured_at = 0;
  if (heap <= FRAME_BYTES_MAX || heap < measured_at + measured_at / 4) return true;
  measured_at = heap;
  if (smelt_heap.bound.source == BOUND_BY_SETTING) return true;

  size_t bytes = 0;
  for (value frame = smelt.frames; frame != NIL; frame = next_frame(frame))
    bytes += header_words(header_of(frame)) * sizeof(value);
  if (bytes <= FRAME_BYTES_MAX) return true;
  smelt_fail(NIL,
             "out of memory: the recursion is over 1 GB deep; SMELT_HEAP_MAX lifts this limit");
  return false;
}
