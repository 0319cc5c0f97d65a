// Units: top-level forms that are turned into bytecode apart from the code around them, for `eval`
// or for a transformer. They meet in the slots of their globals. A procedure of a library becomes
// part of the first unit that needs it.
#ifndef SMELT_EVAL_UNIT_H
#define SMELT_EVAL_UNIT_H

#include "expand/core.h"
#include "runtime/mutator.h"

// A procedure of no arguments that runs the forms, or FAILED. Nothing is collected meanwhile.
value compile_unit(Expressions forms);

// For a backtrace that starts at an error in source text.
Trail trail_at(Position position);

// Frees the sources that no code or syntax comes from any longer, with the trails that lead there.
void free_dropped_places(void);

#endif
