// A second try for a primitive that lacks room.
//
// Allocation never collects (memory/heap.h), so garbage may hold the room that a primitive needs.
// The primitive then fails, and the engine unwinds the stack as it would to collect. The driver
// collects, runs the primitive again, and resumes the program with that result. Only if it fails
// again is "out of memory" raised.
//
//   copy = FIRST_TRY(smelt_reverse(list));
//   if (copy == FAILED) smelt_retry((Code)smelt_reverse, 1, list);
//   if (must_unwind()) ...save the frame, which will be resumed with the result...
//
// The table of primitives says which are treated so (`is_retried`). Such a primitive must have
// changed nothing that the program can see when it fails for want of memory.
#ifndef SMELT_RUNTIME_CONTROL_RETRY_H
#define SMELT_RUNTIME_CONTROL_RETRY_H

#include "runtime/control/procedure.h"

#define FIRST_TRY(call)                                                                            \
  ({                                                                                               \
    smelt.may_retry = true;                                                                        \
    value tried = (call);                                                                          \
    smelt.may_retry = false;                                                                       \
    tried;                                                                                         \
  })

// In place of a count, these say that the arguments are in `smelt.arguments`, and that the function
// takes a count and an array, or fetches them itself.
enum { RETRY_VARIADIC = -1, RETRY_FETCHING = -2 };

// Starts unwinding after a first try has failed: for a second try if it lacked room, and otherwise
// to raise its failure. `count` values follow.
COLD void smelt_retry(Code body, int count, ...);

// For the driver, which must keep `smelt.arguments` alive while it collects.
bool smelt_has_retry(void);
void smelt_cancel_retry(void);
// The result may be FAILED.
value smelt_try_again(void);

#endif
