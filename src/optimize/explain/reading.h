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
  Map ranks; // by procedure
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
// `makers` are the operations of repeated code that make objects.
void read_allocations(Reading *reading, Nodes makers);

// ranks.c
void rank_procedures(Reading *reading);
Rank rank_at(const Reading *reading, Position position);
// Gives a position at which there is no code the rank of one at which there is.
void share_home(Reading *reading, Position position, Position other);

#endif
