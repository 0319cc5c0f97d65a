#ifndef SMELT_OPTIMIZE_CALLERS_H
#define SMELT_OPTIMIZE_CALLERS_H

#include "ir/ir.h"

// By function index: its direct calls.
static inline Nodes *find_callers(const Program *program, Arena *arena) {
  Nodes *calls = NEW_ARRAY(arena, Nodes, program->functions.count);
  FOR_EACH (function, program->functions)
    FOR_EACH (block, function->blocks)
      if (block->exit->function) PUSH(arena, calls[block->exit->function->index], block->exit);
  return calls;
}

#endif
