// Evaluated code runs on top of a marker: a frame that passes on any result. A tail call finds one
// there already and adds none, so a loop through `eval` still runs in constant space. As the count
// is in the continuation, it is right after any escape or re-entry.
#include "eval/nesting.h"

#include "runtime/control/continuation.h"
#include "runtime/control/failure.h"
#include "runtime/control/unwind.h"

enum { LEVELS_MAX = 10000 };

// A marker is a place frame (trace.h) for no place, with one slot more.
enum { MARKER_NEXT = 1, MARKER_LEVELS, MARKER_WORDS };
#define MARKER_HEADER FRAME(PLACE_SITE, 1, 1)

static bool is_marker(value frame) { return frame != NIL && header_of(frame) == MARKER_HEADER; }

// A tail call into a built-in library may have left a place frame.
static bool is_in_tail_position(void) {
  value top = smelt.frames;
  return is_marker(top) ||
         (top != NIL && frame_site(top) == PLACE_SITE && is_marker(next_frame(top)));
}

// Counting walks all the frames, so it waits until enough markers have been made to pass the limit.
static bool has_room_for(size_t levels) {
  static size_t estimate;
  estimate += levels;
  if (estimate <= LEVELS_MAX) return true;
  estimate = levels;
  for (value frame = smelt.frames; frame != NIL; frame = next_frame(frame))
    if (is_marker(frame)) estimate += index_value(object_slots(frame)[MARKER_LEVELS]);
  return estimate <= LEVELS_MAX;
}

static void push_marker(value levels) {
  value marker = allocate_object(MARKER_HEADER, MARKER_WORDS);
  *(uint64_t *)object_data(marker) = NO_TRAIL;
  object_slots(marker)[MARKER_NEXT] = smelt.frames;
  object_slots(marker)[MARKER_LEVELS] = levels;
  __atomic_signal_fence(__ATOMIC_RELEASE); // the sampler reads the frames
  smelt.frames = marker;
}

// The driver calls this, so all the frames are in the heap.
static value run_on_marker(value procedure, value continuation __attribute__((unused))) {
  value thunk = procedure_slots(procedure)[0];
  value levels = procedure_slots(procedure)[1];
  if (is_in_tail_position()) return call_0(thunk);
  if (!has_room_for(index_value(levels))) {
    smelt_fail(NIL, "the recursion is too deep: eval can be nested %d times, and load %d times",
               LEVELS_MAX / LEVELS_OF_EVAL, LEVELS_MAX / LEVELS_OF_LOAD);
    return smelt_raise_at(NO_SITE);
  }
  push_marker(levels);
  return call_0(thunk);
}

static value empty_stack(value procedure) {
  return smelt_call_with_continuation(procedure_slots(procedure)[0]);
}

value limit_nesting(value thunk, Levels levels) {
  value receiver = allocate_procedure((Code)run_on_marker, 1, 2);
  procedure_slots(receiver)[0] = thunk;
  procedure_slots(receiver)[1] = make_index(levels);
  value procedure = allocate_procedure((Code)empty_stack, 0, 1);
  procedure_slots(procedure)[0] = receiver;
  return procedure;
}
