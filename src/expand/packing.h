// Carrying the libraries that a program's own file declares to the evaluator, in a constant of the
// program (lower/share.h).
//
// Their text would not do, since a macro may have written them. So the forms are packed as the
// expander saw them, with their positions and their aliases. An alias may lead to the top level of
// the program, where its macro was defined. The evaluator then makes a top level to stand in for
// that one, from the program's imports and from the macros and variables that the forms can name.
#ifndef SMELT_EXPAND_PACKING_H
#define SMELT_EXPAND_PACKING_H

#include "expand/form.h"

typedef enum { DECLARES_LIBRARY, DECLARES_IMPORTS, DECLARES_KEYWORD } DeclarationKind;

// Remembers the form if it is at the top level of a program that is expanded before it runs.
void note_declaration(const Form *form, DeclarationKind kind);

// `variables` gets those of the program that the libraries may use.
value pack_declarations(Expander *expander, Variables *variables);

// Declares the libraries to the evaluator. `link_variable` is given a stand-in for each of those
// variables, with its index among them.
void unpack_declarations(Expander *expander, value package,
                         void (*link_variable)(Variable *variable, size_t index));

#endif
