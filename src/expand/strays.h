// A transformer can carry a name out of the scope that binds it, which no later stage expects.
#ifndef SMELT_EXPAND_STRAYS_H
#define SMELT_EXPAND_STRAYS_H

#include "expand/core.h"
#include "expand/scope.h"

// Reports each use of a local variable outside its scope. The expression is a whole top-level one.
void check_local_variables(Expression *expression, const Scope *scope);

#endif
