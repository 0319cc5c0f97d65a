// One trip of an inner loop as the lanes of a kernel.
#ifndef SMELT_OPTIMIZE_LOOPS_TRIP_H
#define SMELT_OPTIMIZE_LOOPS_TRIP_H

#include "optimize/loops/lanes.h"

// How a trip changes one of the loop's variables.
typedef struct {
  Node *node; // a parameter of the loop's head, or a load of a global that is in no block yet
  Pace pace;
  int64_t step; // if it is linear
  Lane *before, *after;
} LoopVariable;
// The parameters come first.
typedef ARRAY(LoopVariable) LoopVariables;

// Fills in the lanes of the variables, on the assumption that they have the paces given. The head
// ends with the test of the counter, which is left out. False if there is an obstacle.
bool flatten_trip(Builder *builder, const Loop *loop, LoopVariables variables);

// cells.c: loads and stores.

enum { CELLS_MAX = 24 };

// What each cell holds at some point of a trip. NULL if nothing has been stored there.
typedef struct {
  Lane *stored[CELLS_MAX];
} Memory;

Lane *translate_access(Builder *builder, const Node *access, Lane *const *operands, Memory *memory);

// Whether the cells are such that several trips can run at once.
typedef struct {
  const Node *strided;     // an access whose stride the kernel takes to be 1, or NULL
  const Node *overlapping; // one whose distance from a store to its array is not known, or NULL
} Provisos;
bool check_cells(Builder *builder, Provisos *provisos);

// reductions.c: makes a reduction of each variable that is varying. False if there is an obstacle.
bool find_reductions(Builder *builder, LoopVariables variables);

// lane_ranges.c: gives each lane its range and its width. False if there is an obstacle.
bool choose_ranges(Builder *builder);

// same_kernel.c
bool are_same_kernels(const Kernel *left, const Kernel *right);

#endif
