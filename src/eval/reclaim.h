// Freeing what `eval` and `load` have made, once it has been replaced.
//
// Source texts and the values of variables belong to objects in the heap, so the collector finds
// out when they are dead. Pools (syntax/pool.h) and names point to one another in too many ways to
// list, so they get a conservative mark and sweep. The roots are the evaluator's current bindings,
// and any word in a live pool that looks like a pointer into another pool keeps that one alive.
#ifndef SMELT_EVAL_RECLAIM_H
#define SMELT_EVAL_RECLAIM_H

#include "expand/expander.h"

// Does so if enough has been made since the last time. No form may be in the middle of expanding.
void reclaim_memory(Expander *evaluator);

#endif
