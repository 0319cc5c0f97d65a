// Warnings of calls that fail whenever they are reached. These are the parts:
//
//   warnings.c    the walk over a program
//   definitions.c what each variable is defined as, and which of that a test casts doubt on
//   facts.c       what is known of an expression's value, following calls for a few steps
//   primitives.c  the same for one primitive, from its row in the table
//
// They work on the core language, so a warning does not depend on what the optimizer does.
#ifndef SMELT_CHECK_WARNINGS_H
#define SMELT_CHECK_WARNINGS_H

#include "expand/core.h"

// Prints them on standard error, after those of unbound names.
void print_warnings(const CoreProgram *program);

#endif
