// Where code must be ready to unwind (runtime/control/unwind.h).
#ifndef SMELT_EMIT_POLLS_H
#define SMELT_EMIT_POLLS_H

#include "ir/ir.h"

typedef struct {
  bool can_fail;     // callers must check whether it is unwinding
  bool can_suspend;  // callers must also save their frames
  bool allocates;    // it may return with the nursery over its limit
  bool checks_stack; // on entry; that is also how it resumes
  bool checks_heap;  // on entry
  unsigned words;    // about how many it allocates in a call, counted as far as MANY_WORDS
  unsigned run;      // if it cannot suspend: the weight of what one call may allocate
  bool *polls_back;  // by block index: whether to poll on the edges that go back to a loop head
  bool *ends_run;    // by block index: whether to poll on its jump, after a long run of allocations
} Polls;

// By function index. It may split blocks.
Polls *plan_polls(Program *program, Arena *arena);

bool may_allocate(const Polls *polls, const Node *node);

static inline bool is_back_edge(const Block *from, const Block *to) {
  return to->index <= from->index;
}

static inline bool call_can_suspend(const Polls *polls, const Node *call) {
  return !call->function || polls[call->function->index].can_suspend;
}

#endif
