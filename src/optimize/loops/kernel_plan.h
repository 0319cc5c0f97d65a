// Whether an inner loop can have a kernel and is worth one, and what that kernel is.
#ifndef SMELT_OPTIMIZE_LOOPS_KERNEL_PLAN_H
#define SMELT_OPTIMIZE_LOOPS_KERNEL_PLAN_H

#include "optimize/loops/trip.h"
#include "optimize/numbers/comparison.h"

enum {
  // Most searches end soon, and those should not pay for a call.
  TRIPS_BEFORE_SEARCH = 64,
  // Gathering a result from the lanes takes as long as several trips.
  GATHERING_TRIPS_MIN = 24,
};

typedef struct {
  Program *program;
  Functions *functions; // of the kernels so far
  const Loop *loop;
  const Origin *origin;
  Node *test;
  Block *onward, *out; // its targets
  Relation relation;   // of the counter to the bound, while the loop goes on
  size_t counter_place;
  Node *bound;
  LoopVariables variables;
  Builder builder;
  Provisos provisos;
  bool has_trip; // every operation has gone into the kernel
} Extraction;

// This does not change the loop. If the result is false, the builder may have the obstacle.
bool plan_kernel(Extraction *extraction);

// The places of the variables that the kernel returns, in the order of its results.
typedef ARRAY(size_t) Places;
Places places_of_results(const Extraction *extraction);

static inline int64_t direction(const Extraction *extraction) {
  return extraction->variables.items[extraction->counter_place].step;
}

static inline int64_t fewest_trips(const Kernel *kernel) {
  return kernel->reductions.count || kernel->is_search ? GATHERING_TRIPS_MIN : KERNEL_TRIPS_MIN;
}

static inline int64_t trips_before_kernel(const Kernel *kernel) {
  return kernel->is_search ? TRIPS_BEFORE_SEARCH : 0;
}

#endif
