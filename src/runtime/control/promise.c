#include "runtime/control/promise.h"

#include "runtime/control/procedure.h"

enum { PROMISE_SLOT, FORCE_SLOT, SLOT_COUNT };

static value call_promise(value callable) {
  const value *slots = procedure_slots(callable);
  return call_1(slots[FORCE_SLOT], slots[PROMISE_SLOT]);
}

value smelt_callable_promise(value promise, value force) {
  value callable = allocate_procedure((Code)call_promise, 0, SLOT_COUNT);
  procedure_slots(callable)[PROMISE_SLOT] = promise;
  procedure_slots(callable)[FORCE_SLOT] = force;
  return callable;
}

value smelt_promise_inside(value procedure) {
  return procedure_code(procedure) == (Code)call_promise ? procedure_slots(procedure)[PROMISE_SLOT]
                                                         : FALSE;
}
