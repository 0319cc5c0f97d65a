// Promises that can also be called, which forces them. The tail of a `cons-stream` is one, because
// some textbook programs give it to the standard `force` and others define `force` as a call.
#ifndef SMELT_RUNTIME_CONTROL_PROMISE_H
#define SMELT_RUNTIME_CONTROL_PROMISE_H

#include "runtime/value.h"

// A procedure of no arguments that calls `force` on the promise.
value smelt_callable_promise(value promise, value force);

// The promise that such a procedure holds, or FALSE for any other procedure.
value smelt_promise_inside(value procedure);

#endif
