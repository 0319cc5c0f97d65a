// Natural loops, however they were written: `do`, named `let` or mutual recursion.
#ifndef SMELT_OPTIMIZE_LOOPS_LOOP_H
#define SMELT_OPTIMIZE_LOOPS_LOOP_H

#include "ir/ir.h"

typedef struct Loop {
  Block *head;   // it dominates the loop, and after `add_preheaders` its dominator is its preheader
  Blocks blocks; // in order, with those of inner loops
  Blocks latches; // those that go back to the head
  Map members;
  bool has_calls;
  struct Loop *outer;
  ARRAY(struct Loop *) inner;
} Loop;
typedef ARRAY(Loop *) Loops;

// Gives every natural loop a preheader: the one block outside it that goes to its head, by a jump.
// It leaves the blocks in order, with their dominators.
void add_preheaders(Program *program, Function *function);

// Inner loops come before those around them. It needs the dominators.
Loops find_natural_loops(Arena *arena, const Function *function);

static inline bool loop_contains(const Loop *loop, const Block *block) {
  return block && map_get(&loop->members, block);
}

#endif
