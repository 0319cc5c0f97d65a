// The evaluator, and its links to the libraries of the running program (lower/share.h).
#ifndef SMELT_EVAL_LINK_H
#define SMELT_EVAL_LINK_H

#include "expand/expander.h"

// It is made on the first request, and starts to know the program in `prepare_evaluator`.
Expander *the_evaluator(void);

// Call this as the work of `try_expander`, before asking the evaluator for any library.
void prepare_evaluator(void);

// Gives the variables of a library that the evaluator has just expanded what the program shares.
void link_library(Library *library);

#endif
