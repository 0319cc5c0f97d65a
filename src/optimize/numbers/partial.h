// The way from a fast path that has partial results (words.c, exact_starts.c) to generic code,
// which needs them whole.
#ifndef SMELT_OPTIMIZE_NUMBERS_PARTIAL_H
#define SMELT_OPTIMIZE_NUMBERS_PARTIAL_H

#include "optimize/numbers/guess.h"

typedef struct {
  const Guess *guesses;
  Nodes nodes;
  unsigned *last_uses; // by node index: the index of the last node that uses it
} Partials;

Partials find_partials(Arena *arena, Nodes numbered, const Guess *guesses);

// A block that redefines in full the partial results that are still to be used at `place`, and then
// jumps to `generic`; or `generic` itself if there are none. It needs the function's dominators,
// and its operations as they were when the guesses were made.
Block *complete_partials(const Partials *partials, const Node *place, Block *generic);

#endif
