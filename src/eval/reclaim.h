// Freeing what `eval` and `load` have made, once it has been replaced.
//
// Sources and variables' values hang on objects in the heap, so the collector says when they are
// dead. Pools (syntax/pool.h) and names point to one another in too many ways to list. They are
// marked and swept, starting from what the evaluator's names mean now, and any word in a live pool
// that looks like a pointer into another is taken for one.
#ifndef SMELT_EVAL_RECLAIM_H
#define SMELT_EVAL_RECLAIM_H

#include "expand/expander.h"

// Does so if enough has been made since the last time. No form may be in the middle of expanding.
void reclaim_memory(Expander *evaluator);

#endif
