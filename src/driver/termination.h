// SIGTERM at the REPL's prompt. libedit's handler gives the terminal back, but then sends the
// signal on to the whole process group, and so also ends the script that started the REPL. It
// cannot be told to leave one signal alone, so that one is kept from it and taken by another
// thread.
#ifndef SMELT_DRIVER_TERMINATION_H
#define SMELT_DRIVER_TERMINATION_H

#include <stdbool.h>

// Call this once, while the terminal has the settings that it should be left with.
void watch_for_termination(void);

// Only while a line is edited, since a child process would inherit it.
void divert_termination(bool is_diverted);

#endif
