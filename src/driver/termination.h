// Handling SIGTERM at the REPL's prompt. libedit's handler restores the terminal, but then sends
// the signal on to the whole process group, which also ends the script that started the REPL.
// libedit cannot be told to leave one signal alone, so SIGTERM is kept from it and received by
// another thread.
#ifndef SMELT_DRIVER_TERMINATION_H
#define SMELT_DRIVER_TERMINATION_H

#include <stdbool.h>

// Call this once, while the terminal has the settings that it should be left with.
void watch_for_termination(void);

// Only while a line is edited, since a child process would inherit it.
void divert_termination(bool is_diverted);

#endif
