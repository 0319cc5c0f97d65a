// The library (smelt classic). A file with no `import` and the REPL see its names wherever they
// have no other binding.
#ifndef SMELT_EXPAND_CLASSIC_H
#define SMELT_EXPAND_CLASSIC_H

#include "expand/scope.h"

#define CLASSIC_PATH "smelt/classic.sld"

// NULL unless this top level sees the library and that exports the name. The library is loaded only
// then, so a program that uses none of its names does not wait for it. Unless the use
// `runs_now`, outside any procedure, a macro gives way to a `define` further down the file.
Binding *find_in_classic(const Scope *scope, Name *name, bool runs_now);

// For a use outside any procedure, of a name that the top level defines. If the definition is
// further down, this changes the meaning to the library's.
void keep_classic_meaning(Meaning *meaning);

#endif
