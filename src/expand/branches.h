// The `cond-expand` forms that had no branch for Smelt, kept to explain the errors that follow.
#ifndef SMELT_EXPAND_BRANCHES_H
#define SMELT_EXPAND_BRANCHES_H

#include "expand/form.h"

// None of the form's requirements was met. `fallback` is its `else` clause, or NULL. An error that
// is raised there when the program runs gets a note too (syntax/source.h).
void note_missing_branch(const Form *form, Syntax *fallback);

// For the end of the message about an unbound name: from a semicolon on, or NULL.
const char *blame_branch_for_name(Arena *arena, const Name *name, const Scope *scope);

// Adds a note to the error if it is inside one of those `else` clauses.
void blame_branch_for_error(Expander *expander, Diagnostic *diagnostic);

// The same for the end of a message that can have no note: from a semicolon on, or empty.
const char *blame_branch_for_place(Arena *arena, const Expander *expander, Position position);

#endif
