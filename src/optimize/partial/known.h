// Data that is known while compiling: a literal, or an object whose constructor is in sight or in
// the definition of a global. Its parts are known too, if they never change.
#ifndef SMELT_OPTIMIZE_PARTIAL_KNOWN_H
#define SMELT_OPTIMIZE_PARTIAL_KNOWN_H

#include "optimize/partial/frozen.h"
#include "optimize/tools/once.h"

typedef struct {
  Program *program;
  Arena *arena;
  Frozen frozen;
  OnceBlocks once;
  // A part of a global's value gets a global of its own when other code needs it.
  Map holders;                    // from such a part to its global
  ARRAY(const Global *) unplaced; // those whose stores are not in the program yet
} Knowledge;

Knowledge gather_knowledge(Program *program, Arena *arena);

// Call this once the code that has been made since the last call is either kept or dropped.
void settle_holders(Knowledge *knowledge, bool is_kept);

bool is_known_data(const Knowledge *knowledge, Node *node);

// The next two may append operations to `block`, for the parts that they give.

// The result of an operation that reads known data, or NULL.
Node *read_known_data(Knowledge *knowledge, Block *block, Node *operation);
// If the call that ends the block turns out to have a known callee, this makes it a direct one.
bool resolve_call(Knowledge *knowledge, Block *block);

#endif
