// The top levels of programs.
#ifndef SMELT_EXPAND_PROGRAM_H
#define SMELT_EXPAND_PROGRAM_H

#include "expand/scope.h"

typedef enum {
  PROGRAM_WITH_IMPORTS, // it sees only what it imports
  PROGRAM_CLOSED, // the standard libraries and (smelt classic), for as long as it stays closed
  PROGRAM_OPEN,   // the same, as at the REPL
} ProgramKind;

Scope *new_program_scope(Expander *expander, ProgramKind kind);

// Whether this standard name leads to the interaction environment, however it is used.
bool opens_top_level(const Name *name);

// Whether this use of a standard name does. `call` is the call that it is the operator of, or NULL.
bool needs_open_top_level(const Name *name, Syntax *call);

// If the scope is in a closed program that can be opened, gives up expanding that as a whole. It is
// then expanded form by form as it runs. The position is that of the reason.
void open_top_level(const Scope *scope, Position position);

// The same for any program, even one with an `import`, if this form of its top level loads a file
// into the interaction environment. Such a file is meant as a part of the program.
void open_if_load(Scope *scope, Syntax *form);

#endif
