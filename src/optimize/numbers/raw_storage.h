// What the parts of the pass that stores numbers bare share. raw_storage.c describes the pass.
#ifndef SMELT_OPTIMIZE_NUMBERS_RAW_STORAGE_H
#define SMELT_OPTIMIZE_NUMBERS_RAW_STORAGE_H

#include "optimize/flow/flow.h"

typedef struct {
  Program *program;
  Flow *flow;
  Block *block; // where the operation that is being rewritten is to go
  Map ordinary; // the spaces whose vectors must hold values
  Map cells;    // from a global to the constant that holds it
  Map doubtful; // from a read to its DoubtfulRead
} RawStorage;

// A read that now gives a double, although the value that it stands for may be something else.
typedef struct {
  Type type;  // of that value
  Node *rare; // what the place has in place of the double, or else UNDEFINED; NULL if the double
              // may be a blank
} DoubtfulRead;

// Makes the read give a bare number, by this primitive.
void read_bare(RawStorage *storage, Node *read, PrimitiveId id);
// Appends a primitive whose checks are all known to pass.
Node *append_proven(Program *program, Block *block, PrimitiveId id, const Origin *origin,
                    Nodes operands);
// The operand as a value, which is appended to the block if the operand is a doubtful read.
Node *true_value(RawStorage *storage, Block *block, const Origin *origin, Node *used);

// Each part first chooses, while the flow analysis still describes the program. Then it is shown
// every operation, which has not yet been put back in its block, and may append others before it.

void choose_raw_vectors(RawStorage *storage);
// This tells whether it has put the operation back itself.
bool rewrite_vector_operation(RawStorage *storage, Node *node);

void choose_raw_globals(RawStorage *storage);
void rewrite_variable_operation(RawStorage *storage, Node *node);

void choose_raw_fields(RawStorage *storage);
// So does this.
bool rewrite_record_operation(RawStorage *storage, Node *node);

// raw_vectors.c. Makes an operation give a raw vector of its operands.
void make_raw_vector(RawStorage *storage, Node *node, Representation representation);
// Makes an operation whose operands are a raw vector, an index and perhaps an element, read or
// write a bare number.
void access_raw_vector(RawStorage *storage, Node *node, Representation representation);

#endif
