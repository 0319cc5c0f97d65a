// A macro's transformer may read files and other state. The observer tells the compiler what it has
// read, so that the cache knows what the expansion depends on.
#ifndef SMELT_RUNTIME_OBSERVER_H
#define SMELT_RUNTIME_OBSERVER_H

#include <signal.h>

// How many transformers are running, one within another.
extern volatile sig_atomic_t smelt_running_transformers;

// NULL unless a program is being built.
extern void (*smelt_input_observer)(const char *path);

// Call this before a file is read or looked for, and with NULL before reading what is not a file,
// such as the environment or a clock.
static inline void observe_input(const char *path) {
  if (smelt_input_observer) smelt_input_observer(path);
}

#endif
