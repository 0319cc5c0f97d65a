// At an open top level, a later form may redefine an imported name that earlier code has compiled
// in line. Such a name has a bit, which is set when that happens, so a procedure can check all the
// names that it uses at once (lower/imports.c). Names may share a bit: that costs only time.
//
// The interpreter does not even run those checks. It leaves them out, and asks for its code to be
// patched when the bit is set (vm/guards.c).
#ifndef SMELT_RUNTIME_CONTROL_WATCH_H
#define SMELT_RUNTIME_CONTROL_WATCH_H

#include "runtime/value.h"

extern uint64_t smelt_replaced_bits;

// Makes `*watch` a bit that is not yet set, if one is left, and returns it.
uint64_t smelt_watch_name(uint64_t *watch);

// Sets the name's bit, and makes the patches that wait for it.
void smelt_note_replaced(uint64_t watch);

enum { PATCH_BYTES_MAX = 12 };

// Bytes to be written over code when any of `bits` is set.
typedef struct {
  uint64_t bits;
  uint8_t *address;
  uint8_t bytes[PATCH_BYTES_MAX];
  uint32_t length;
} Patch;

// Keeps a copy of the patches for as long as `code`, the pinned object that they are for, is alive.
// The result is false if there is no memory for that.
bool smelt_await_replacement(value code, const Patch *patches, size_t count);

INLINE bool smelt_any_replaced(value bits) {
  return smelt_replaced_bits & (uint64_t)fixnum_value(bits);
}

#endif
