// Deriving the findings of `smelt explain` from the program after its last pass.
#ifndef SMELT_OPTIMIZE_EXPLAIN_READING_H
#define SMELT_OPTIMIZE_EXPLAIN_READING_H

#include "optimize/explain/journal.h"

typedef struct {
  Program *program;
  Journal *journal;
  const Outline *outline;
  bool *is_repeated; // by function index: a loop or a recursion calls it
  ARRAY(Note) notes;
} Reading;

// Whether the block is likely to run many times.
bool is_repeated(const Reading *reading, const Block *block);
void add_note(Reading *reading, Note note);
void add_finding(Reading *reading, FindingKind kind, Position position, const char *message);

void read_loops(Reading *reading);
// Of the loop, or else of those inside it.
void read_stages(Reading *reading, const Loop *loop);
void read_calls(Reading *reading);
void read_objects(Reading *reading);

#endif
