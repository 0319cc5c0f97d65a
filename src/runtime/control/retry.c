#include "runtime/control/retry.h"

#include <stdarg.h>

#include "runtime/control/failure.h"
#include "runtime/control/unwind.h"

static Code pending_body;
static int pending_count;

void smelt_retry(Code body, int count, ...) {
  if (!smelt_failed_for_room()) {
    smelt_raise_from(NO_TRAIL);
    return;
  }
  va_list arguments;
  va_start(arguments, count);
  for (int index = 0; index < count; index++) smelt.arguments[index] = va_arg(arguments, value);
  va_end(arguments);
  if (count >= 0) smelt.argument_count = (size_t)count;
  pending_body = body;
  pending_count = count;
  start_unwinding(UNWIND_RETURN, FALSE);
}

bool smelt_has_retry(void) { return pending_body; }
void smelt_cancel_retry(void) { pending_body = NULL; }

static value call_body(Code body, int count) {
  typedef value v;
  const value *given = smelt.arguments;
  switch (count) {
  case RETRY_VARIADIC: return ((v(*)(size_t, const v *))body)(smelt.argument_count, given);
  case 1: return ((v(*)(v))body)(given[0]);
  case 2: return ((v(*)(v, v))body)(given[0], given[1]);
  case 3: return ((v(*)(v, v, v))body)(given[0], given[1], given[2]);
  case 4: return ((v(*)(v, v, v, v))body)(given[0], given[1], given[2], given[3]);
  case 5: return ((v(*)(v, v, v, v, v))body)(given[0], given[1], given[2], given[3], given[4]);
  case 6:
    return ((v(*)(v, v, v, v, v, v))body)(given[0], given[1], given[2], given[3], given[4],
                                          given[5]);
  default: return ((v(*)(void))body)();
  }
}

// There is no garbage now, so there is no room to borrow either.
value smelt_try_again(void) {
  Code body = pending_body;
  pending_body = NULL;
  return FIRST_TRY(call_body(body, pending_count));
}
