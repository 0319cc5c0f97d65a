// Guessing the kinds of number that generic arithmetic will meet.
#ifndef SMELT_OPTIMIZE_GUESS_H
#define SMELT_OPTIMIZE_GUESS_H

#include "ir/ir.h"

// Stands in `wants` for an operand that the fast path has only in part, and need not test.
#define PARTIAL_OPERAND TYPE_NEVER

typedef struct {
  PrimitiveId fast;  // NO_PRIMITIVE if the operation is best left generic
  TypeName wants[2]; // the test that each operand must pass
  bool is_partial;   // the fast operation gives only as much of the result as its users need
  // The rest is for words.c.
  bool is_wide;    // the value, which may be that of any node, is likely to be a large word
  Node *mask;      // a constant that the fast operation takes in place of the divisor, or NULL
  Node *count_max; // a constant that a shift's count must not be above, or NULL
} Guess;

// In code that runs once, only loops are worth a second copy.
bool may_be_versioned(const Node *node);

// Whether it is a constant fixnum that some flonum equals.
bool converts_exactly(const Node *node);

// Whether the program puts far more flonums than fixnums in vectors, going by its text.
bool favours_flonum_elements(const Program *program);

// By node index. It needs the types from flow analysis, and the function's loops.
Guess *guess_arithmetic(Arena *arena, Function *function, Nodes numbered, bool favours_flonums);

#endif
