// Ctrl-C, for the REPL. The signal ends other programs (ports/termination.h).
#ifndef SMELT_RUNTIME_CONTROL_INTERRUPT_H
#define SMELT_RUNTIME_CONTROL_INTERRUPT_H

#include <signal.h>
#include <stdbool.h>

extern volatile sig_atomic_t smelt_has_interrupt;

// From now on, SIGINT calls `smelt_interrupt`.
void smelt_catch_interrupts(void);

// Makes the next poll fail every `smelt_run` with the error "interrupted", past all handlers, until
// the interrupt is taken. Interpreted code polls in every loop.
void smelt_interrupt(void);
static inline bool smelt_is_interrupted(void) { return smelt_has_interrupt; }
// Tells whether there was one.
bool smelt_take_interrupt(void);

// Returns once a read of the descriptor would not outlast an interrupt. False if there is one.
bool smelt_await_input(int descriptor);

#endif
