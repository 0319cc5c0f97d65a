// How a program that can reach `eval` lets it see the program's libraries.
//
// The program carries their source, which the evaluator expands again when it is asked for them
// (eval/link.h). Most of a library is procedures that were defined once, and the evaluator simply
// interprets those, so the optimizer still knows every call of the compiled ones. Only what has
// state or identity is passed to `%share!`:
//
//   - a variable that is not such a procedure (if it is assigned, a procedure to read or set it)
//   - a procedure that the program uses as a value
//   - the procedures of a record type, since theirs is the only code that touches its fields
//
// The optimizer sees these escape like anything else, and needs no rules for them.
#ifndef SMELT_LOWER_SHARE_H
#define SMELT_LOWER_SHARE_H

#include "expand/core.h"

// The program's forms, with more among them that do the sharing. It must have been lowered once.
Expressions share_libraries(const CoreProgram *program);

typedef ARRAY(value *) Literals;

// The slots of the literals in an expression that `eq?` could tell from a copy.
Literals find_literals(Arena *arena, Expression *expression);

#endif
