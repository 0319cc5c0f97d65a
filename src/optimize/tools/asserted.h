// An assertion (syntax/assertion.h) covers what its expression calls. While a call remains, the
// check can follow it, and inlining passes the call's assertions on in `copy_origin`. These are for
// the calls that become jumps. They change only origins, and so no code.
#ifndef SMELT_OPTIMIZE_TOOLS_ASSERTED_H
#define SMELT_OPTIMIZE_TOOLS_ASSERTED_H

#include "ir/ir.h"

static inline const Assertions *assertions_on(const Node *node) {
  return node->origin ? node->origin->assertions : NULL;
}

// Gives each function for which `is_merged` holds, by index, the assertions of all its calls.
void cover_merged_functions(Program *program, const bool *is_merged);
// The same for the calls within a recursion, which several passes may turn into a loop.
void cover_recursions(Program *program);

#endif
