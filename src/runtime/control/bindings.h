// Helpers of `parameterize` and `guard` that the optimizer knows by name.
#ifndef SMELT_RUNTIME_CONTROL_BINDINGS_H
#define SMELT_RUNTIME_CONTROL_BINDINGS_H

#include "runtime/data/pair.h"

value smelt_copy_without_binding(value bindings, value key);

// `bindings` is a list of pairs of a key and a value, with no key twice.
INLINE value without_binding(value bindings, value key) {
  return LIKELY(bindings == NIL) ? NIL : smelt_copy_without_binding(bindings, key);
}

// See optimize/control/attempts.c.
INLINE value attempt(value thunk) { return thunk; }

#endif
