// What a piece of code may do that could tell when it ran.
#ifndef SMELT_OPTIMIZE_EFFECTS_H
#define SMELT_OPTIMIZE_EFFECTS_H

#include "optimize/tools/capture.h"

// Kinds of state. Two accesses can meet only if they share one.
typedef enum {
  STATE_PAIRS = 1 << 0,
  STATE_VECTORS = 1 << 1,
  STATE_RECORDS = 1 << 2,
  STATE_BOXES = 1 << 3,
  STATE_GLOBALS = 1 << 4,
  STATE_OTHER = 1 << 5,
  // Making an object reads this, and capturing a continuation writes it: if code is entered twice,
  // it matters on which side of the capture an object was made.
  STATE_IDENTITY = 1 << 6,
  // Globals that only their definitions store. A continuation may run a definition again.
  STATE_DEFINITIONS = 1 << 7,
  // What an object keeps alive. Storing another object in it writes this, and holding on to it
  // reads this: a queue takes constant space only if nothing holds its first link.
  STATE_LINKS = 1 << 8,
  STATE_ALL = (1 << 9) - 1,
  STATE_OF_CONTINUATIONS = STATE_IDENTITY | STATE_DEFINITIONS,
} State;

typedef struct {
  bool acts; // it has an effect, or may fail
  unsigned reads, writes;
  bool loops; // it calls something that may never return
} Effects;

// Of any node but a direct call.
Effects effects_of(const Program *program, const Node *node);

// By function index.
Effects *summarize_effects(const Program *program, Arena *arena);
Effects effects_with_callee(const Program *program, const Effects *summaries, const Node *node);
Effects effects_of_block(const Program *program, const Effects *summaries, const Block *block);

static inline Effects join_effects(Effects left, Effects right) {
  return (Effects){left.acts || right.acts, left.reads | right.reads, left.writes | right.writes,
                   left.loops || right.loops};
}

// Whether the two can be run in either order, or interleaved, with no one the wiser.
static inline bool effects_commute(Effects left, Effects right) {
  return !(left.acts && right.acts) && !(left.reads & right.writes) && !(right.reads & left.writes);
}

#endif
