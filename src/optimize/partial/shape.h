// A function's nodes and loops, numbered and surveyed once for all the attempts to unfold it.
#ifndef SMELT_OPTIMIZE_PARTIAL_SHAPE_H
#define SMELT_OPTIMIZE_PARTIAL_SHAPE_H

#include "optimize/loops/loop.h"

typedef struct {
  Nodes nodes;
  Nodes *live;      // by block index
  Loops loops;      // inner ones first
  Loop **innermost; // by block index: the loop around it, or NULL
  bool is_reducible;
} Shape;

typedef struct {
  Arena *arena;
  Map by_function;
} Shapes;

// It holds until `forget_shape`, which must follow any change to the function.
const Shape *shape_of(Shapes *shapes, Function *function);
void forget_shape(Shapes *shapes, const Function *function);

#endif
