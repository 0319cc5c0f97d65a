// The limit on unfinished calls of `eval` and `load`. Each takes as long as thousands of ordinary
// calls, so a runaway recursion through them would need many minutes to fill the memory.
#ifndef SMELT_EVAL_NESTING_H
#define SMELT_EVAL_NESTING_H

#include "runtime/value.h"

// What one call counts for. A file may do any amount of work before it loads itself.
typedef enum { LEVELS_OF_EVAL = 1, LEVELS_OF_LOAD = 10 } Levels;

// A procedure that calls the thunk as a tail call, or fails if that would pass the limit.
value limit_nesting(value thunk, Levels levels);

#endif
