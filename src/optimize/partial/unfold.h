// Unfolding a call or a loop: running it on what is known, and keeping only the operations that
// need the rest. The code is made on the side, and takes the place of the original only if it is
// within the allowance and much has been folded away.
#ifndef SMELT_OPTIMIZE_PARTIAL_UNFOLD_H
#define SMELT_OPTIMIZE_PARTIAL_UNFOLD_H

#include "optimize/loops/loop.h"
#include "optimize/partial/known.h"

// A function's blocks and nodes, numbered, as unfolding needs them.
typedef struct {
  Nodes nodes;
  Nodes *live;      // by block index
  Loops loops;      // inner ones first
  Loop **innermost; // by block index: the loop around it, or NULL
  bool is_reducible;
} Shape;

typedef struct {
  Knowledge *knowledge;
  Map shapes;       // by function
  Function *holder; // of new blocks, until they are kept
  long fuel;        // the operations that may still be looked at, in all attempts together
} Unfolder;

typedef struct {
  unsigned operations;   // that may be kept
  bool must_be_straight; // no branch or call may be
} Allowance;

// It holds until `forget_shape`, which must follow any change to the function.
const Shape *shape_of(Unfolder *unfolder, Function *function);
void forget_shape(Unfolder *unfolder, const Function *function);

// For the direct call that ends the block. These tell whether they did it.
bool unfold_call(Unfolder *unfolder, Block *block, Allowance allowance);
// For a loop of the function's present shape, which has a preheader.
bool unfold_loop(Unfolder *unfolder, const Loop *loop, Allowance allowance);

#endif
