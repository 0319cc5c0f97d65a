// Pools: the owners of syntax and of the expressions made from it, with their memory and roots.
//
// The expander of a program has one pool, which lasts. A running program may evaluate definitions
// without end, so the evaluator has a *collected* pool for each form, library and variable, which
// is freed once nothing leads to it (eval/reclaim.h).
#ifndef SMELT_SYNTAX_POOL_H
#define SMELT_SYNTAX_POOL_H

#include "runtime/value.h"
#include "support/map.h"

typedef struct {
  void (*run)(void *context);
  void *context;
} Cleanup;

typedef struct Pool {
  Arena *arena;
  ARRAY(value *) roots;
  ARRAY(Cleanup) cleanups;
  Map originals; // for syntax whose datum `quote` must not copy, a slot that holds the datum

  bool is_collected;
  bool is_kept;      // something that outlives the form that it was made for may refer into it
  size_t holds;      // the reasons to keep it that are not pointers from other pools
  size_t held_bytes; // as counted against the bound on memory while there are any
  value keeper;      // see `pool_keeper`; NULL if it has none now
} Pool;

// A slot that follows the object when the collector moves it, until `release_pool`.
value *hold_in_pool(Pool *pool, value object);
// Runs the cleanups, last first, and lets go of the roots. The arena is the caller's to free.
void release_pool(Pool *pool);

// A copy in the pool of text from `malloc`, which is freed.
const char *adopt_text(Pool *pool, char *text);

// A collected pool, which lives in its own arena.
Pool *new_pool(void);
// Frees one that has been released.
void free_pool(Pool *pool);

// Leaves it to `reclaim_memory` to free a collected pool. Any other is left alone.
Pool *keep_pool(Pool *pool);

// A collected pool is not freed between these two calls, which nest. A finalizer may make the
// second.
void hold_pool(Pool *pool);
void let_pool_go(Pool *pool);

typedef ARRAY(Pool *) Pools;
extern Pools kept_pools;

// An object that keeps the pool for as long as it is alive, to go with a pointer into the pool that
// the heap has as a fixnum. The pool itself must not hold it.
value pool_keeper(Pool *pool);

#endif
