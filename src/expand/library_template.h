// Templates, which let several built-in libraries share one text. The declaration
//
//   (include-template "vectors" "u8")
//
// stands for the declarations in the form (library-template declaration ...) of the file
// lib/smelt/private/templates/vectors.scm, with `u8` in place of every `@`. A macro could not do
// this job: it would have to be expanded whole on import, and could not spell the names that
// errors and backtraces give.
#ifndef SMELT_EXPAND_LIBRARY_TEMPLATE_H
#define SMELT_EXPAND_LIBRARY_TEMPLATE_H

#include "syntax/syntax.h"

// Whether it is such a declaration. Only built-in libraries have them.
bool includes_template(const Syntax *declaration);

// The declarations that it stands for, in full or as an outline (syntax/outline.h).
Syntaxes template_declarations(Pool *pool, const Syntax *declaration, bool is_in_full);

#endif
