// What a backtrace shows for an operation: its place in the user's source, then those of the calls
// that are pending there but have no frame, because the callee was inlined or contified.
#ifndef SMELT_IR_STEPS_H
#define SMELT_IR_STEPS_H

#include "ir/ir.h"
#include "runtime/control/blame.h"

// Equal steps are the same object. They last as long as the sources that they are in.
typedef struct Step {
  Position position;
  Owner owner;               // its start is nowhere at the top level
  const struct Step *caller; // or NULL
  bool is_one_of_several;    // it stands for calls on other lines too
  uint32_t number;           // from 1
  Blame blame;               // if there is one, the step is not shown
  const char *note;          // for IS_NOTE
} Step;
typedef ARRAY(const Step *) Steps;

// Places in built-in libraries are left out, so the result may be NULL.
const Step *origin_steps(const Origin *origin);
// For a failed check of an argument: a record's accessor is blamed on its caller, and an operation
// that is a part of a call gets a step for its Blame.
const Step *check_steps(const Node *node);
// As in "walk", "loop in walk" or "lambda in walk". NULL at the top level.
const char *step_name(const Step *step);
const Step *step_at(Position position);
// NULL if it has been freed.
const Step *numbered_step(uint32_t number);
// Call this after `free_dropped_sources`.
void free_steps_without_source(void);

// Whether the call leaves the user's code for a built-in procedure. An error in there is to point
// to the call, so even a tail call must leave a trace.
bool enters_library(const Node *call);

#endif
