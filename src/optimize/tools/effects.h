// What a piece of code may do. Passes ask here, and do not test the flags of primitives themselves.
#ifndef SMELT_OPTIMIZE_EFFECTS_H
#define SMELT_OPTIMIZE_EFFECTS_H

#include "optimize/tools/capture.h"

// Questions about one node. Each takes any node, and looks only at the node itself.

static inline bool has_flag(const Node *node, PrimitiveFlag flags) {
  return node->op == OP_PRIMITIVE && node->primitive->flags & flags;
}

// Whether it does more than give a result or fail.
static inline bool changes_state(const Node *node) {
  return node->op == OP_STORE || has_flag(node, WRITES | PINNED);
}

// Whether its result may depend on when it runs. `effects_of` knows more of when it cannot.
static inline bool reads_state(const Node *node) {
  return node->op == OP_LOAD || has_flag(node, READS);
}

// Whether its result is a new object, which `eq?` can tell from all others.
static inline bool makes_object(const Node *node) {
  return node->op == OP_CLOSURE || has_flag(node, FRESH);
}

static inline bool makes_number(const Node *node) { return has_flag(node, ALLOCATES); }

// Whether its body may fail, on arguments that have passed their checks.
static inline bool body_may_fail(const Node *node) { return has_flag(node, RAISES); }

// Whether it is arithmetic whose result may be far larger than its operands. A few of those in a
// row can ask for more memory than there is.
bool may_exhaust_memory(const Node *node);

// Whether it reads or writes the element of its first operand that its second one numbers.
static inline bool is_indexed_access(const Node *node) { return has_flag(node, INDEXED); }

static inline bool sees_identity(const Node *node) { return has_flag(node, SEES_IDENTITY); }
static inline bool is_speculable(const Node *node) { return has_flag(node, SPECULABLE); }

// Whether the objects that it is given are all out of its hands once it has returned.
static inline bool only_borrows(const Node *node) { return has_flag(node, BORROWS); }

// Whether it orders two values, as `<` and `char=?` do.
static inline bool is_ordering(const Primitive *primitive) { return primitive->flags & CHAINS; }

// Effects, for deciding whether code may move past other code.

// The kinds of state, beyond those of primitives/primitive.h.
enum {
  STATE_GLOBALS = STATE_OF_PRIMITIVES + 1,
  // Making an object reads this, and capturing a continuation writes it: if code is entered twice,
  // it matters on which side of the capture an object was made.
  STATE_IDENTITY = STATE_GLOBALS << 1,
  // Globals that only their definitions store. A continuation may run a definition again.
  STATE_DEFINITIONS = STATE_GLOBALS << 2,
  // What an object keeps alive. Storing another object in it writes this, and holding on to it
  // reads this: a queue takes constant space only if nothing holds its first link.
  STATE_LINKS = STATE_GLOBALS << 3,
  STATE_ALL = (STATE_GLOBALS << 4) - 1,
  STATE_OF_CONTINUATIONS = STATE_IDENTITY | STATE_DEFINITIONS,
};

typedef struct {
  bool acts; // it has an effect, or may fail
  unsigned reads, writes;
  bool loops; // it calls something that may never return
} Effects;

// Of any node but a direct call.
Effects effects_of(const Program *program, const Node *node);

// By function index.
Effects *summarize_effects(const Program *program, Arena *arena);
Effects effects_with_callee(const Program *program, const Effects *summaries, const Node *node);
Effects effects_of_block(const Program *program, const Effects *summaries, const Block *block);

static inline Effects join_effects(Effects left, Effects right) {
  return (Effects){left.acts || right.acts, left.reads | right.reads, left.writes | right.writes,
                   left.loops || right.loops};
}

// Whether the two can be run in either order, or interleaved, with no one the wiser.
static inline bool effects_commute(Effects left, Effects right) {
  return !(left.acts && right.acts) && !(left.reads & right.writes) && !(right.reads & left.writes);
}

#endif
