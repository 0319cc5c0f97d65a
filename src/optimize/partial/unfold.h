// Unfolding a call or a loop: running it on what is known, and keeping only the operations that
// need the rest. The code is made on the side, and takes the place of the original only if it is
// within the allowance and much has been folded away.
#ifndef SMELT_OPTIMIZE_PARTIAL_UNFOLD_H
#define SMELT_OPTIMIZE_PARTIAL_UNFOLD_H

#include "optimize/partial/known.h"
#include "optimize/partial/shape.h"

typedef struct {
  Knowledge *knowledge;
  Shapes shapes;
  Function *holder; // of new blocks, until they are kept
  long fuel;        // the operations that may still be looked at, in all attempts together
  Map wasted;       // by callee: how much of that has gone into calls that were not unfolded
} Unfolder;

typedef struct {
  unsigned operations;   // that may be kept
  bool must_be_straight; // no branch or call may be
} Allowance;

// For the direct call that ends the block. These tell whether they did it.
bool unfold_call(Unfolder *unfolder, Block *block, Allowance allowance);
// For a loop of the function's present shape, which only a jump from its dominator enters.
bool unfold_loop(Unfolder *unfolder, const Loop *loop, Allowance allowance);

#endif
