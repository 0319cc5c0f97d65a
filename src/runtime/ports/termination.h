// Saving buffered output when the process ends other than by Scheme's `exit`: by SIGINT, SIGTERM or
// SIGHUP, or by C's `exit`.
//
// A running loop may never poll, so the signal handler writes the buffers itself. It must find them
// in a consistent state. Code that changes an output port therefore defers termination until it is
// done, unless the change is a single store.
#ifndef SMELT_RUNTIME_PORTS_TERMINATION_H
#define SMELT_RUNTIME_PORTS_TERMINATION_H

#include "runtime/value.h"

#include <signal.h>

extern volatile sig_atomic_t smelt_termination_holds;
extern volatile sig_atomic_t smelt_ending_signal; // the first that has come, or 0

// Installs the handlers, once. Call it before any output is buffered.
void smelt_guard_output(void);

// Writes what can be written without a long wait, and ends the process by `smelt_ending_signal`.
COLD _Noreturn void smelt_finish_termination(void);

// Ends the process as that signal does by default.
COLD _Noreturn void smelt_die_by_signal(int number);

// Holds may nest. One that outlasts a signal by a second is overruled.
INLINE void hold_termination(void) {
  smelt_termination_holds++;
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

INLINE void release_termination(void) {
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  if (--smelt_termination_holds == 0 && UNLIKELY(smelt_ending_signal)) smelt_finish_termination();
}

#endif
