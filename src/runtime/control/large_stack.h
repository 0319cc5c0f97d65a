// The expander and the passes recurse as deeply as a program nests, so they get a stack far larger
// than the one a process starts with.
#ifndef SMELT_RUNTIME_CONTROL_LARGE_STACK_H
#define SMELT_RUNTIME_CONTROL_LARGE_STACK_H

#include <stdbool.h>

// Calls `function(context)`. Calls nest. The result is false if there is no room for a stack.
bool call_on_large_stack(void (*function)(void *context), void *context);

#endif
