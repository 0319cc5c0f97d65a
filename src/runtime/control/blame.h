// Calls such as `(< 1 0 'b)` and `(cadr x)` are compiled as several operations, each of which knows
// only its own name and operands. A Blame is stored with the source position of such an operation.
// It says which call the operation is part of, so that an error can name that call and the right
// argument.
#ifndef SMELT_RUNTIME_CONTROL_BLAME_H
#define SMELT_RUNTIME_CONTROL_BLAME_H

#include "runtime/value.h"

// A positive one is the position in the call of the operation's second operand. A negative one
// spells a name such as `cadr`: its magnitude is a 1 and then a bit for each letter, 1 for `d`.
typedef int32_t Blame;

// A place with IS_NOTE is no call at all. It follows a place as its caller would, and in place of
// the name of a procedure has a note on an error there.
enum { NO_BLAME = 0, IS_NOTE = INT32_MAX };

// NO_BLAME unless the name is that of a composition of `car` and `cdr`.
Blame smelt_blame_accessor(const char *name);

// The message as the call would give it, which the caller frees. It is NULL if that is the same.
char *smelt_blamed_message(const char *message, Blame blame);

// Changes the message of the condition in that way.
void smelt_blame_condition(value condition, Blame blame);

#endif
