// Which pairs, vectors and boxes never change once they have been made: they are *frozen*.
#ifndef SMELT_OPTIMIZE_PARTIAL_FROZEN_H
#define SMELT_OPTIMIZE_PARTIAL_FROZEN_H

#include "ir/ir.h"

typedef struct {
  Arena *arena;
  KindSet changing; // the kinds of object that anything in the program stores into
  bool knows_literals;
  Map nodes;    // see `is_frozen`
  Map literals; // those of their objects that may change are here, with others
} Frozen;

// The program must be closed.
Frozen find_frozen(Program *program, Arena *arena);

// For a constant, or for an operation that makes one object: whether that is frozen. For one that
// makes a list: whether all its pairs are. For a function's parameter: whether all the pairs of a
// list are, if it is made just to be passed there.
bool is_frozen(const Frozen *frozen, const Node *node);
// Says so of a node that is newer than the analysis.
void note_frozen(Frozen *frozen, const Node *node);

#endif
