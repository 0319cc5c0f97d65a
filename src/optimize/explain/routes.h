// The ways through a function that it takes as a rule, as opposed to those for an error or for a
// guess of the optimizer's that has turned out wrong.
#ifndef SMELT_OPTIMIZE_EXPLAIN_ROUTES_H
#define SMELT_OPTIMIZE_EXPLAIN_ROUTES_H

#include "ir/ir.h"

typedef struct {
  Arena *arena;
  bool *always_fails; // by function index
  bool **is_usual;    // by function index, once it has been asked for
} Routes;

Routes survey_routes(Arena *arena, const Program *program);

// By block index: whether every way on from the block ends in an error. If there is an `assertion`,
// the error must be raised within it, lest one that merely follows the expression excuse all of it.
const bool *find_doomed(const Routes *routes, const Function *function, const Assertion *assertion);
// By block index: whether the block can be reached with no guess going wrong.
const bool *find_usual(Routes *routes, const Function *function);

#endif
