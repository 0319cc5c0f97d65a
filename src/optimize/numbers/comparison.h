// What a test says about the order of two numbers, whichever primitive it is written with.
#ifndef SMELT_OPTIMIZE_NUMBERS_COMPARISON_H
#define SMELT_OPTIMIZE_NUMBERS_COMPARISON_H

#include "ir/ir.h"

typedef enum { IS_BELOW, IS_AT_MOST, IS_ABOVE, IS_AT_LEAST, IS_DIFFERENT, IS_EQUAL } Relation;

typedef struct {
  Node *left; // NULL if the test is not a comparison
  Relation relation;
  Node *right;
} Comparison;

// What is so if the test holds, or if it does not. This can be relied on only for exact integers,
// since a NaN fails every test. IS_DIFFERENT also needs one side to be a fixnum, since equal
// bignums need not be `eq?`.
Comparison read_comparison(Program *program, const Node *test, bool holds);

// The same statement with its sides exchanged.
Comparison mirror_comparison(Comparison comparison);

// For generic arithmetic, the primitive that does the same to fixnums. For any other primitive,
// itself. NO_PRIMITIVE if the node is not a primitive operation.
static inline PrimitiveId fixnum_form(const Node *node) {
  if (node->op != OP_PRIMITIVE) return NO_PRIMITIVE;
  return node->primitive->on_fixnums ? node->primitive->on_fixnums : node->primitive->id;
}

#endif
