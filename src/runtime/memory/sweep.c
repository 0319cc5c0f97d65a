// What follows once a collection knows what is alive: the tables that refer to objects without
// keeping them alive are brought up to date, and what died outside the old space is freed.
#include <stdlib.h>

#include "runtime/memory/identity.h"
#include "runtime/memory/weak.h"
#include "runtime/text/symbol.h"

static GROWING(FixedObject *) unscanned_fixed;

void smelt_mark_if_fixed(value pointer) {
  FixedObject *object = smelt_find_fixed(bits_of(pointer));
  if (!object || object->is_marked) return;
  object->is_marked = true;
  APPEND(unscanned_fixed, object);
}

Range smelt_take_unscanned_fixed(void) {
  if (unscanned_fixed.count == 0) return (Range){0};
  return fixed_range(unscanned_fixed.items[--unscanned_fixed.count]);
}

void smelt_unmark_fixed(void) {
  unscanned_fixed.count = 0;
  for (size_t index = 0; index < smelt_heap.fixed.count; index++)
    smelt_heap.fixed.items[index]->is_marked = false;
}

// For an object or a symbol.
INLINE bool survives(Survival survival, value *weak) {
  if (is_symbol(*weak)) return !survival.is_full || smelt_symbol_survives(*weak);
  if (is_in_reservation(*weak)) return survival.follow(survival.context, weak);
  FixedObject *object = survival.is_full ? smelt_find_fixed(bits_of(*weak)) : NULL;
  return !object || object->is_marked;
}

bool smelt_survives(Survival survival, value *weak) {
  return !(is_pointer(*weak) || is_symbol(*weak)) || survives(survival, weak);
}

static void run_finalizers(Survival survival) {
  size_t kept = survival.is_full ? 0 : smelt_heap.old_finalizer_count;
  for (size_t index = kept; index < smelt_heap.finalizers.count; index++) {
    Finalizer finalizer = smelt_heap.finalizers.items[index];
    if (survives(survival, &finalizer.owner))
      smelt_heap.finalizers.items[kept++] = finalizer;
    else
      finalizer.finalize(finalizer.resource);
  }
  smelt_heap.finalizers.count = smelt_heap.old_finalizer_count = kept;
  SHRINK(smelt_heap.finalizers);
}

static void sweep_fixed(void) {
  size_t kept = 0;
  for (size_t index = 0; index < smelt_heap.fixed.count; index++) {
    FixedObject *object = smelt_heap.fixed.items[index];
    if (object->is_marked) {
      object->is_marked = object->is_young = false;
      smelt_heap.fixed.items[kept++] = object;
    } else {
      smelt_heap.fixed_bytes -= object->bytes;
      free(object);
    }
  }
  smelt_heap.fixed.count = kept;
}

void smelt_sweep(Survival survival) {
  smelt_move_identity_codes(survival);
  smelt_sweep_weak(survival);
  run_finalizers(survival);
  if (!survival.is_full) return;
  sweep_fixed();
  smelt_sweep_symbols();
}
