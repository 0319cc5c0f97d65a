// A keeper is a heap object that represents some memory outside the heap, so that the collector can
// tell when that memory is no longer needed.
#ifndef SMELT_SYNTAX_KEEPER_H
#define SMELT_SYNTAX_KEEPER_H

#include "runtime/memory/heap.h"

// A box that never moves, so C code can know it without a root. It starts as UNDEFINED. The result
// is FALSE if there is no room, and the caller then keeps its memory for good.
INLINE value make_pinned_box(void) {
  value box = smelt_allocate_pinned(KIND_BOX, 1);
  if (box == FAILED) return FALSE;
  object_slots(box)[0] = UNDEFINED;
  return box;
}

// The same, but `drop(resource)` is called once it is unreachable.
INLINE value make_keeper(void (*drop)(void *resource), void *resource) {
  value keeper = make_pinned_box();
  if (keeper != FALSE) smelt_add_finalizer(keeper, drop, resource);
  return keeper;
}

#endif
