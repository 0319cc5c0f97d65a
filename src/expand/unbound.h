// Names that have no binding. Each is treated as a variable that nothing defines, so using it is an
// error when that code runs. It is also a compile error if the program can reach it, which is known
// only once the whole program has been expanded.
#ifndef SMELT_EXPAND_UNBOUND_H
#define SMELT_EXPAND_UNBOUND_H

#include "expand/reach.h"
#include "expand/scope.h"

// The variable for a reference or an assignment. `call` is the call that it is the operator of, or
// NULL.
Variable *mention_unbound(const Syntax *identifier, Scope *scope, const Expression *use,
                          Syntax *call);

// The variable for an export.
Variable *export_unbound(const Syntax *identifier, Scope *scope);

// Makes the error for using the variable say what may have been meant.
void advise_on_variable(Expander *expander, Variable *variable);

// If this is the message of such an error, fails with it at the name.
void place_unbound_error(Expander *expander, const char *message);

// Reports as errors the names that the program can reach, if it has an `import`.
void report_unbound_names(const Scope *program, const Reach *reach);

// Prints a warning for each of the others.
void warn_of_unbound_names(Expander *expander);

#endif
