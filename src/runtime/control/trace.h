// Backtraces. They cost nothing until an error, since a failure unwinds the stack like everything
// else (unwind.h), and each call that it passes leaves a *place frame*. The trace is then simply
// the continuation. A handler runs on top of it, so an object that is raised again keeps its place.
#ifndef SMELT_RUNTIME_CONTROL_TRACE_H
#define SMELT_RUNTIME_CONTROL_TRACE_H

#include "runtime/control/blame.h"
#include "runtime/excerpt.h"
#include "runtime/mutator.h"

// A Trail numbers a place in the user's source, and leads to those of the calls through which it
// was inlined. A built program has a table of them; the interpreter's have the top bit set.
enum { NO_TRAIL = 0 };
#define INTERPRETED_TRAIL ((Trail)1 << 31)
// In a shortened trace, this stands for the calls that were left out.
#define LOST_TRAIL ((Trail)-1)

typedef struct {
  const char *file;
  const char *text; // NULL if the line is too long to be kept
  uint32_t number;
} SourceLine;

typedef struct {
  const char *procedure; // NULL at the top level
  uint32_t line;         // an index into the program's lines
  uint32_t column : 31, is_one_of_several : 1;
  Trail caller;
  Blame blame;
} TrailEntry;

typedef struct {
  const char *file, *procedure;
  Excerpt excerpt;
  bool is_one_of_several;
  Trail caller;
  Blame blame; // a place that has one is not shown
} TrailPlace;

TrailPlace smelt_trail_place(Trail trail);

// Words the failure of the operation at `trail` for its call, and gives the trail to show.
Trail smelt_apply_blame(Trail trail, value failure);

// That of the call that a frame of any kind waits for.
Trail smelt_frame_trail(value frame);

// These three are for use while the stack unwinds.

// If that is for a failure, adds a place to its trace.
void smelt_trace_place(Trail trail);
// The same for the newest places of a chain of frames.
void smelt_trace_frames(value frames);
// A tail call into a built-in library keeps its C frame, so that an error there has a place. This
// is for that frame. A loop of such calls still runs in constant space, as all but one are dropped.
COLD value smelt_leave_tail_call(Trail trail);

// The frames of the latest `smelt_run` that failed. It is a root.
extern value smelt_failed_frames;

// A chain of this one place.
value smelt_frames_at(Trail trail);

#endif
