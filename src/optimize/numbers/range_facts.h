// What the tests and checks of a function establish about its integers, and where that holds.
#ifndef SMELT_OPTIMIZE_NUMBERS_RANGE_FACTS_H
#define SMELT_OPTIMIZE_NUMBERS_RANGE_FACTS_H

#include "optimize/numbers/interval.h"

typedef enum {
  // Only what a loop's own test says of the loop's own variables, and that the size of a vector is
  // an index. This stays true if fusion runs the loop in step with the code before it.
  FROM_LOOP_TESTS,
  FROM_EVERYTHING,
} Evidence;

// The subject has this relation to the other node, and lies in this interval. The subject is a
// node, or the length of an object.
typedef struct Fact {
  Node *subject; // NULL for a length
  Relation relation;
  Node *other;        // NULL if there is only the interval
  Interval interval;  // if there is another node, this is kept by range_analysis.c
  TypeName type;      // for a length: the type of the object
  const Node *source; // the branch or the operation that establishes it
  // It holds in this block from the node with this index on, and in the blocks that it dominates.
  const Block *block;
  unsigned first;
  struct Fact *next; // about the same subject
  unsigned count;    // of this one and those that follow
} Fact;

typedef struct {
  Program *program;
  Arena *arena;
  Fact **by_node;         // by node index
  Map by_object;          // about lengths
  ARRAY(Fact *) relating; // those about a node that have another node, in the order of `first`
} Facts;

// It needs the function's dominators, and its nodes as `number_nodes` gave them.
Facts gather_facts(Program *program, Arena *arena, const Function *function, Nodes numbered,
                   Evidence evidence);

static inline const Fact *facts_about(const Facts *facts, const Node *node) {
  return is_static(node) ? NULL : facts->by_node[node->index];
}
const Fact *facts_about_length(const Facts *facts, Node *object);

// Whether the fact holds whenever the operation or exit `place` is about to run.
bool holds_at(const Fact *fact, const Node *place);

// Whether the node gives the length of its operand.
bool is_length(const Node *node);
// Whether the node loads a global that holds the same value for as long as the program runs.
bool loads_fixed_global(const Program *program, Node *node);

#endif
