#ifndef SMELT_OPTIMIZE_CALLERS_H
#define SMELT_OPTIMIZE_CALLERS_H

#include "ir/ir.h"

// By function index: its direct calls. The program must be swept.
static inline Nodes *find_callers(const Program *program, Arena *arena) {
  Nodes *calls = NEW_ARRAY(arena, Nodes, program->functions.count);
  FOR_EACH (function, program->functions)
    FOR_EACH (link, function->contents.links)
      if (link.node->op == OP_CALL) PUSH(arena, calls[link.node->function->index], link.node);
  return calls;
}

#endif
