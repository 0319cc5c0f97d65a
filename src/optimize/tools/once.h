// The top-level code that runs at most once. What that computes has one value for the whole run of
// the program, so a global can stand for it.
#ifndef SMELT_OPTIMIZE_TOOLS_ONCE_H
#define SMELT_OPTIMIZE_TOOLS_ONCE_H

#include "ir/ir.h"

typedef struct {
  Blocks blocks; // in the order in which they run
  Map members;
} OnceBlocks;

// It also sets `is_stored_once` of the globals that are defined in them.
OnceBlocks find_once_blocks(Program *program, Arena *arena);

static inline bool is_bound_once(const OnceBlocks *once, const Node *node) {
  return node->block && map_get(&once->members, node->block);
}

#endif
