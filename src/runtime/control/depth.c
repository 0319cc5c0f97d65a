#include "runtime/control/depth.h"

#include "runtime/control/failure.h"
#include "runtime/control/trace.h"
#include "runtime/control/unwind.h"
#include "runtime/memory/spaces.h"

enum { FRAME_BYTES_MAX = 1024 * MEGABYTE };

// A long run of frames that have no place in the program is a library's own recursion, such as
// that of `map`. It is as deep as its list is long, and is not what the limit is there to stop.
static size_t recursion_bytes(void) {
  enum { LIBRARY_FRAMES_COUNTED = 64 };
  size_t bytes = 0, run = 0;
  for (value frame = smelt.frames; frame != NIL; frame = next_frame(frame)) {
    run = smelt_frame_trail(frame) == NO_TRAIL ? run + 1 : 0;
    if (run <= LIBRARY_FRAMES_COUNTED) bytes += header_words(header_of(frame)) * sizeof(value);
  }
  return bytes;
}

bool smelt_check_depth(void) {
  // Measuring walks all the frames, so it waits until the heap has grown by a quarter.
  static size_t measured_at;
  size_t heap = range_bytes(smelt_heap.old);
  if (heap < measured_at) measured_at = 0;
  if (heap <= FRAME_BYTES_MAX || heap < measured_at + measured_at / 4) return true;
  measured_at = heap;
  if (smelt_heap.bound.source == BOUND_BY_SETTING) return true;

  if (recursion_bytes() <= FRAME_BYTES_MAX) return true;
  smelt_fail(NIL,
             "out of memory: the recursion is over 1 GB deep; SMELT_HEAP_MAX lifts this limit");
  return false;
}
