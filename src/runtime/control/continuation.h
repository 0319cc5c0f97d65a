// Continuations and the dynamic environment. Capturing one unwinds the C stack, after which it
// costs the same at any depth: frames are shared, never copied.
#ifndef SMELT_RUNTIME_CONTROL_CONTINUATION_H
#define SMELT_RUNTIME_CONTROL_CONTINUATION_H

#include "runtime/control/unwind.h"
#include "runtime/data/box.h"
#include "runtime/data/pair.h"
#include "runtime/memory/heap.h"

// The Scheme procedures that the runtime calls (primitives/control.def).
typedef enum { HOOK_RAISE, HOOK_REWIND, HOOK_COUNT } Hook;
extern value smelt_hooks[HOOK_COUNT];

INLINE value set_raise_hook(value procedure) {
  smelt_hooks[HOOK_RAISE] = procedure;
  return UNSPECIFIED;
}

INLINE value set_rewind_hook(value procedure) {
  smelt_hooks[HOOK_REWIND] = procedure;
  return UNSPECIFIED;
}

INLINE value dynamic_ref(value part) { return smelt.dynamic[index_value(part)]; }

INLINE value dynamic_set(value part, value contents) {
  smelt.dynamic[index_value(part)] = contents;
  return UNSPECIFIED;
}

INLINE value parameter_value(value key, value otherwise) {
  // Few parameters are bound at once, and a call would make the caller save its registers.
  for (value rest = smelt.dynamic[DYNAMIC_PARAMETERS]; UNLIKELY(rest != NIL); rest = cdr(rest))
    if (car(car(rest)) == key) return cdr(car(rest));
  return otherwise;
}

INLINE value boxed_parameter_value(value key) { return parameter_value(key, box_ref(key)); }

bool smelt_set_parameter(value key, value contents);

INLINE bool can_capture(void) { return true; }

// How many continuations have been captured so far.
extern size_t smelt_captures;
INLINE value capture_count(void) { return make_index(smelt_captures); }

INLINE value smelt_call_with_continuation(value receiver) {
  return start_unwinding(UNWIND_CAPTURE, receiver);
}

// A continuation's slots are the parts of the dynamic environment, the region and the frames.
enum { CONTINUATION_REGION = DYNAMIC_COUNT, CONTINUATION_FRAMES, CONTINUATION_SLOTS };

// The code of every continuation.
value smelt_call_continuation(value continuation, value result);

// For the driver: `smelt.frames` and the dynamic environment as a procedure, and back.
INLINE value capture_continuation(void) {
  smelt_captures++;
  value continuation = allocate_procedure((Code)smelt_call_continuation, 1, CONTINUATION_SLOTS);
  value *slots = procedure_slots(continuation);
  for (size_t part = 0; part < DYNAMIC_COUNT; part++) slots[part] = smelt.dynamic[part];
  slots[CONTINUATION_REGION] = smelt.region;
  slots[CONTINUATION_FRAMES] = smelt.frames;
  return continuation;
}

INLINE void reinstate_continuation(value continuation) {
  const value *slots = procedure_slots(continuation);
  for (size_t part = 0; part < DYNAMIC_COUNT; part++) smelt.dynamic[part] = slots[part];
  smelt.frames = slots[CONTINUATION_FRAMES];
}

bool smelt_is_continuation(value procedure);

#endif
