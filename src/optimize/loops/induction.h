// Induction variables, and loops that count. This looks at generic arithmetic, and says nothing
// about types: its findings hold if the start, the step and the bound are fixnums.
#ifndef SMELT_OPTIMIZE_LOOPS_INDUCTION_H
#define SMELT_OPTIMIZE_LOOPS_INDUCTION_H

#include "optimize/loops/loop.h"
#include "optimize/numbers/comparison.h"

// A parameter of a loop's head, to which every trip adds the same invariant.
typedef struct {
  Node *parameter; // NULL if it is not one
  Node *start, *step;
  bool subtracts;
  Nodes increments;
} Induction;

Induction find_induction(Arena *arena, const Loop *loop, Node *parameter);

// A test that every trip makes, of an induction variable against an invariant.
typedef struct {
  Induction induction; // its parameter is NULL if the loop has no such test
  Relation relation;   // of the variable to the bound, while the loop goes on
  Node *bound;
  bool tests_next; // it is the incremented value that is tested
  Block *testing;
  Block *onward, *out; // its targets; only it leads to the first
} Counting;

Counting find_counting(Program *program, Arena *arena, const Loop *loop);

// 0 unless the step is a constant fixnum.
int64_t constant_step(const Induction *induction);

static inline bool is_fixnum_constant(const Node *node) {
  return node->op == OP_CONSTANT && is_fixnum(node->constant);
}

// The primitive that gives the length of objects of this type, or NO_PRIMITIVE.
PrimitiveId length_primitive(TypeName type);

#endif
