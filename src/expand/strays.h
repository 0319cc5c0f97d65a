// Finding stray references. A procedural macro can move an identifier out of the scope that binds
// it. The later stages assume that this never happens, so it is reported as an error here.
#ifndef SMELT_EXPAND_STRAYS_H
#define SMELT_EXPAND_STRAYS_H

#include "expand/core.h"
#include "expand/scope.h"

// Reports each use of a local variable outside its scope. The expression is a whole top-level one.
void check_local_variables(Expression *expression, const Scope *scope);

#endif
