// At an open top level, a later form may redefine an imported name that earlier code has compiled
// in line. Such a name has a bit, which is set when that happens, so a procedure can check all the
// names that it uses at once (lower/imports.c). Names may share a bit: that costs only time.
#ifndef SMELT_RUNTIME_CONTROL_WATCH_H
#define SMELT_RUNTIME_CONTROL_WATCH_H

#include "runtime/value.h"

extern uint64_t smelt_replaced_bits;

// Makes `*watch` a bit that is not yet set, if one is left, and returns it.
uint64_t smelt_watch_name(uint64_t *watch);

INLINE void smelt_note_replaced(uint64_t watch) { smelt_replaced_bits |= watch; }

INLINE bool smelt_any_replaced(value bits) {
  return smelt_replaced_bits & (uint64_t)fixnum_value(bits);
}

#endif
