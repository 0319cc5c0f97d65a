#include "runtime/control/continuation.h"

#include "runtime/control/failure.h"
#include "runtime/control/unwind.h"
#include "runtime/data/pair.h"

value smelt_hooks[HOOK_COUNT];
size_t smelt_captures;

__attribute__((noinline)) value smelt_call_continuation(value continuation, value result) {
  if (UNLIKELY(procedure_slots(continuation)[CONTINUATION_REGION] != smelt.region)) {
    smelt_fail(NIL, "a continuation cannot enter or leave a callback from C");
    return smelt_raise_at(NO_SITE);
  }
  value winders = procedure_slots(continuation)[DYNAMIC_WINDERS];
  if (UNLIKELY(winders != smelt.dynamic[DYNAMIC_WINDERS]))
    return call_3(smelt_hooks[HOOK_REWIND], winders, continuation, result);
  reinstate_continuation(continuation);
  return LIKELY(returns_to_driver()) ? result : start_unwinding(UNWIND_THROW, result);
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
  return procedure_code(procedure) == (Code)smelt_call_continuation;
}
