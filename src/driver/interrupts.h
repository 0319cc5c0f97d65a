// While temporary files exist, signals that would end the process are held back. An interrupted
// build then cleans up in the same way as a failed one, and needs no signal handler.
#ifndef SMELT_DRIVER_INTERRUPTS_H
#define SMELT_DRIVER_INTERRUPTS_H

#include <signal.h>
#include <stdbool.h>

// These nest. A signal that came meanwhile takes effect in the outermost `allow_interrupts`.
void defer_interrupts(void);
void allow_interrupts(void);

// The next two are for use while interrupts are deferred.

// Sleeps until a child may have ended and returns true, or until an interrupt and returns false.
bool await_child_or_interrupt(void);

// The signal mask that a child should start with.
const sigset_t *ordinary_signal_mask(void);

#endif
