#include "runtime/control/continuation.h"

#include "runtime/control/failure.h"
#include "runtime/control/unwind.h"
#include "runtime/data/pair.h"

value smelt_hooks[HOOK_COUNT];
size_t smelt_captures;

// A continuation's slots are the parts of the dynamic environment, the frames and the region.
enum { FRAMES_SLOT = DYNAMIC_COUNT, REGION_SLOT, SLOT_COUNT };

void smelt_reinstate_continuation(value continuation) {
  const value *slots = procedure_slots(continuation);
  for (size_t part = 0; part < DYNAMIC_COUNT; part++) smelt.dynamic[part] = slots[part];
  smelt.frames = slots[FRAMES_SLOT];
}

static value call_continuation(value continuation, value result) {
  if (UNLIKELY(procedure_slots(continuation)[REGION_SLOT] != smelt.region)) {
    smelt_fail(NIL, "a continuation cannot enter or leave a callback from C");
    return smelt_raise_at(NO_SITE);
  }
  value winders = procedure_slots(continuation)[DYNAMIC_WINDERS];
  if (winders != smelt.dynamic[DYNAMIC_WINDERS])
    return call_3(smelt_hooks[HOOK_REWIND], winders, continuation, result);
  smelt_reinstate_continuation(continuation);
  return start_unwinding(UNWIND_THROW, result);
}

value smelt_capture_continuation(void) {
  smelt_captures++;
  value continuation = allocate_procedure((Code)call_continuation, 1, SLOT_COUNT);
  value *slots = procedure_slots(continuation);
  for (size_t part = 0; part < DYNAMIC_COUNT; part++) slots[part] = smelt.dynamic[part];
  slots[FRAMES_SLOT] = smelt.frames;
  slots[REGION_SLOT] = smelt.region;
  return continuation;
}

value smelt_call_with_continuation(value receiver) {
  return start_unwinding(UNWIND_CAPTURE, receiver);
}

value smelt_find_parameter(value key, value otherwise) {
  for (value rest = smelt.dynamic[DYNAMIC_PARAMETERS]; rest != NIL; rest = cdr(rest))
    if (car(car(rest)) == key) return cdr(car(rest));
  return otherwise;
}

bool smelt_set_parameter(value key, value contents) {
  for (value rest = smelt.dynamic[DYNAMIC_PARAMETERS]; rest != NIL; rest = cdr(rest))
    if (car(car(rest)) == key) {
      set_cdr(car(rest), contents);
      return true;
    }
  return false;
}

bool smelt_is_continuation(value procedure) {
  return procedure_code(procedure) == (Code)call_continuation;
}
