// What to tell someone whose name, or library, was not found.
#ifndef SMELT_EXPAND_ADVICE_H
#define SMELT_EXPAND_ADVICE_H

#include "expand/scope.h"

typedef struct {
  const char *text; // for the end of a message: empty, or from a semicolon on
  // The name that it suggests, if any, has this binding, or is in the built-in library at `path`.
  Name *name;
  const Binding *binding;
  const char *path;
} Advice;

// For a name that is unbound in the scope.
Advice advise_on_name(Arena *arena, Name *name, const Scope *scope);

// Whether the name that is suggested is a keyword. This may load its library.
bool advises_syntax(Advice advice, Expander *expander);

// For an error that may come of leaving the identifier out of the imports. It is empty unless the
// identifier is unbound and spelled like a keyword that has a meaning only inside other forms.
const char *advise_on_keyword(const Syntax *identifier, const Scope *scope);

// The text for a library's name, as it is written.
const char *advise_on_library(Arena *arena, const char *name);

// Whether the name is bound, other than to a variable of an open top level that has no value yet.
bool has_meaning(Name *name, const Scope *scope);

#endif
