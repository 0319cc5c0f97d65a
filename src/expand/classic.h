// The library (smelt classic), which a file with no `import` and the REPL see behind all else.
#ifndef SMELT_EXPAND_CLASSIC_H
#define SMELT_EXPAND_CLASSIC_H

#include "expand/scope.h"

#define CLASSIC_PATH "smelt/classic.sld"

// NULL unless this top level sees the library and that exports the name. The library is loaded only
// then, so a program that uses none of its names does not wait for it.
Binding *find_in_classic(const Scope *scope, Name *name);

#endif
