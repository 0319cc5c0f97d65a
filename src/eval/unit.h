// A unit is a group of top-level forms that is compiled to bytecode on its own, for `eval` or for a
// transformer. Units refer to one another's definitions through the slots of global variables. A
// procedure of a library is compiled as part of the first unit that needs it.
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
