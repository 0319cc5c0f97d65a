// The code that an assertion is about: the operations that have its label, and all those of the
// functions that they call, less the paths that are taken only on an error or a wrong guess.
#ifndef SMELT_OPTIMIZE_EXPLAIN_EXTENT_H
#define SMELT_OPTIMIZE_EXPLAIN_EXTENT_H

#include "ir/ir.h"

typedef struct {
  const Node *node;
  // The last call in the user's text on the way to its function. NULL if the node has the label.
  const Node *call;
} Member;

typedef struct {
  ARRAY(Member) members; // those with the label come first
  Map has_node;
} Extent;

// What is the same for all the assertions of a program.
typedef struct {
  const Program *program;
  Arena *arena;
  bool *always_fails; // by function index
  bool **is_usual;    // by function index and block index, once they have been asked for
} Routes;

Routes survey_routes(Arena *arena, const Program *program);
// `holders` are the functions that have operations with the label.
Extent find_extent(Routes *routes, const Assertion *assertion, Functions holders);

#endif
