// The limit on the processor time of transformers. A transformer is an arbitrary procedure, so it
// can loop for ever without taking any of the expansion steps that the expander counts.
#ifndef SMELT_EXPAND_WATCHDOG_H
#define SMELT_EXPAND_WATCHDOG_H

#include "runtime/value.h"

enum { TRANSFORMER_SECONDS_MAX = 5 };

// `smelt_run`, but the procedure is interrupted if the time runs out.
value run_under_watchdog(value procedure, size_t count, const value *arguments);

bool has_time_run_out(void);

// Gives the whole time again, unless a transformer is running.
void renew_time(void);

#endif
