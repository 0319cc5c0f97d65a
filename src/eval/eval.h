// Evaluation at run time, for `eval`, `load` and the REPL. These are its parts:
//
//   eval.c      environments, and the way from a datum or a text to a procedure
//   unit.c      from expanded forms to bytecode
//   nesting.c   the limit on recursion through `eval` and `load`
//   reclaim.c   freeing what has been replaced
//   link.c      finding the program's libraries, which lower/share.c has made it share
//
// The expander runs transformers, and so the collector. It is entered only with the stack unwound.
#ifndef SMELT_EVAL_EVAL_H
#define SMELT_EVAL_EVAL_H

#include "expand/expand.h"
#include "syntax/name.h"

// For the REPL: a procedure that runs the text in a bytevector and prints its results, or FAILED.
value start_interaction(Paths library_paths);

// Whether the name has a meaning in the interaction environment, once that has been asked for.
bool is_bound_for_interaction(Name *name);

// If the recorded failure is the use of a name that is unbound in the interaction environment, adds
// the advice that the compiler would.
void advise_on_failure(void);

#endif
