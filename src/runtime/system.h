// The process: its arguments, environment, clocks and exit.
#ifndef SMELT_RUNTIME_SYSTEM_H
#define SMELT_RUNTIME_SYSTEM_H

#include "runtime/text/system_name.h"

// Sets what `(command-line)` returns, and prepares signals.
void smelt_initialize_system(int argument_count, char **arguments);

// Flushes every open output port. If that fails it says so on standard error and returns false.
bool smelt_flush_all_ports(void);

// Flushes output, and returns the status to end with: 70 instead of 0 if the flush failed. If a
// pipe has no reader, this ends the process by SIGPIPE.
int smelt_flush_for_exit(int status);

// Does that and ends the process.
_Noreturn void smelt_exit(int status);

// For where no error can be raised: says so, flushes output, and ends with status 70.
_Noreturn void smelt_exit_out_of_memory(void) __attribute__((cold));

// After a test of SRFI 64 has failed, a program ends with status 1 unless it gives one to `exit`.
value smelt_note_failed_test(void);
bool smelt_tests_have_passed(void);

value smelt_exit_with(value status);
value smelt_command_line(void);
value smelt_get_environment_variable(value name);
value smelt_get_environment_variables(void);

enum { JIFFIES_PER_SECOND = 1000000 };
double smelt_current_second(void);
value smelt_current_jiffy(void);
INLINE value jiffies_per_second(void) { return make_fixnum(JIFFIES_PER_SECOND); }

#endif
