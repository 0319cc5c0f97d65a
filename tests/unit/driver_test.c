// A continuation unwinds the C stack only if something lies between it and the driver.
#include "runtime/control/continuation.h"

#include <stdlib.h>

static bool was_alone, has_unwound;

static __attribute__((noinline)) value receive(value self __attribute__((unused)), value k) {
  was_alone = returns_to_driver();
  value result = call_1(k, TRUE);
  has_unwound = is_unwinding();
  return result;
}

static value capture(value self __attribute__((unused))) {
  return smelt_call_with_continuation(allocate_procedure((Code)receive, 1, 0));
}

int main(void) {
  smelt_initialize_heap();
  value result = smelt_run(allocate_procedure((Code)capture, 0, 0), 0, NULL);
  return result == TRUE && was_alone && has_unwound ? EXIT_SUCCESS : EXIT_FAILURE;
}
