// The code that an assertion is about: the operations that have its label, and all those of the
// functions that they call, less the paths that are taken only on an error or a wrong guess.
#ifndef SMELT_OPTIMIZE_EXPLAIN_EXTENT_H
#define SMELT_OPTIMIZE_EXPLAIN_EXTENT_H

#include "optimize/explain/routes.h"

typedef struct {
  const Node *node;
  // The last call in the user's text on the way to its function. NULL if the node has the label.
  const Node *call;
} Member;

typedef struct {
  ARRAY(Member) members; // those with the label come first
  Map has_node;
} Extent;

// `holders` are the functions that have operations with the label.
Extent find_extent(Routes *routes, const Assertion *assertion, Functions holders);

#endif
