// Which calls to inline.
#ifndef SMELT_OPTIMIZE_INLINE_H
#define SMELT_OPTIMIZE_INLINE_H

#include "ir/ir.h"

typedef enum {
  INLINE_NEVER,
  INLINE_SMALL,
  // Only to work out a procedure that is composed from a list of procedures, by unrolling the
  // recursion over that list. Recursions are not made into loops meanwhile.
  INLINE_COMPOSITIONS,
  INLINE_FREELY,
  // Also a local procedure that is called from several places. That is left until nothing else
  // changes, since the calls often turn out to return to one place, which makes it a join point.
  INLINE_JOINS
} Eagerness;

// Sizes, in operations, up to which a call is inlined.
enum {
  SIZE_TINY = 3, // no larger than the call
  SIZE_SMALL = 12,
  SIZE_IN_LOOP = 50,
  SIZE_HIGHER_ORDER = 400,
};

bool is_procedure_node(Node *node);
// Whether the parameter is called, or is passed to something that might call it.
bool may_call(const Function *function, const Node *parameter, bool is_closed);
bool returns_procedure(const Function *function);

// Whether the program makes a list of values that may well be procedures, and passes it to a
// function.
bool has_compositions(const Program *program);

// Decides about the direct call that ends the block.
bool should_inline(const Program *program, const Block *block, Eagerness eagerness);

#endif
