// The variables of top levels. There a name is one variable, from its first mention on. In a
// program it has the name's imported value, if there is one, until a definition assigns it.
#ifndef SMELT_EXPAND_TOP_LEVEL_H
#define SMELT_EXPAND_TOP_LEVEL_H

#include "expand/scope.h"

// The variable of this name at the top level `scope`, which need not bind the name to it.
Variable *top_level_variable(Scope *scope, Name *name);
Binding *top_level_binding(Scope *scope, Name *name);

// The same, but NULL if the name has been neither defined nor mentioned.
Variable *find_top_level_variable(const Scope *scope, const Name *name);

// The variable for a definition or an assignment that is being expanded.
Variable *claim_variable(Scope *scope, Name *name);

// Gives the variable of this name its imported value, for the code that runs before its definition.
// The result is false if there is none.
bool start_with_import(Scope *scope, Name *name);

// At an open top level, what a macro defines under a name of its own can be reached only through
// that alias. This makes it last exactly as long.
void tie_to_alias(Scope *scope, Name *alias, const void *meaning);

// At an open top level: from now on the name means this binding.
void replace_by_import(Scope *scope, Name *name, Binding *binding);

#endif
