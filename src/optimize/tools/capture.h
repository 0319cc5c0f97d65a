// Where a continuation may be captured, and so where a frame may be resumed twice.
#ifndef SMELT_OPTIMIZE_CAPTURE_H
#define SMELT_OPTIMIZE_CAPTURE_H

#include "ir/ir.h"

static inline bool can_reenter(const Program *program) {
  return program->uses_primitive[PRIMITIVE_smelt_call_with_continuation];
}

// By function index: whether that can happen during a call of it. NULL if it never can.
const bool *find_capturing(const Program *program, Arena *arena);

static inline bool may_capture(const bool *captures, const Node *exit) {
  return captures && exit->op == OP_CALL && (!exit->function || captures[exit->function->index]);
}

#endif
