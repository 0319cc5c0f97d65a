#include "runtime/system.h"

#include "runtime/control/failure.h"
#include "runtime/data/pair.h"
#include "runtime/memory/bound.h"
#include "runtime/observer.h"
#include "runtime/text/string.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sysexits.h>
#include <time.h>

extern char **environ;

static struct {
  int count;
  char **words;
} command_line;

static void ignore_signal(int number __attribute__((unused))) {}

void smelt_initialize_system(int argument_count, char **arguments) {
  command_line.count = argument_count;
  command_line.words = arguments;
  // A write to a closed pipe, or past the limit on file size, is to fail rather than kill us with
  // other files unflushed. Unlike SIG_IGN, a handler is not passed on to programs that we start.
  struct sigaction action = {.sa_handler = ignore_signal};
  sigemptyset(&action.sa_mask);
  sigaction(SIGPIPE, &action, NULL);
  sigaction(SIGXFSZ, &action, NULL);
}

static bool has_failed_test;

value smelt_note_failed_test(void) {
  has_failed_test = true;
  return UNSPECIFIED;
}

bool smelt_tests_have_passed(void) { return !has_failed_test; }

void smelt_exit(int status) {
  if (status == EXIT_SUCCESS && has_failed_test) status = EXIT_FAILURE;
  status = smelt_flush_for_exit(status);
  smelt_print_statistics();
  exit(status);
}

void smelt_exit_out_of_memory(void) {
  smelt_flush_all_ports();
  (void)fprintf(stderr, "error: out of memory: %s\n", smelt_describe_bound());
  smelt_exit(EX_SOFTWARE);
}

value smelt_exit_with(value status) {
  // A build would seem to have succeeded.
  if (smelt_running_transformers) return smelt_fail(NIL, "exit: a transformer cannot exit");
  has_failed_test = false; // the program has chosen its status
  if (status == TRUE || status == make_fixnum(0)) smelt_exit(EXIT_SUCCESS);
  // The system keeps only the low byte, which must not turn a failure into a success.
  uint8_t code = is_fixnum(status) ? (uint8_t)fixnum_value(status) : 0;
  smelt_exit(code != 0 ? code : EXIT_FAILURE);
}

static value string_from_c(const char *text) { return smelt_string_from_name(text, strlen(text)); }

value smelt_command_line(void) {
  value list = NIL;
  for (int i = command_line.count; i > 0; i--) {
    value word = string_from_c(command_line.words[i - 1]);
    if (word == FAILED) return FAILED;
    list = cons(word, list);
  }
  return list;
}

value smelt_get_environment_variable(value name) {
  observe_input(NULL);
  char *key = smelt_system_name(name);
  const char *text = key && !strchr(key, '=') ? getenv(key) : NULL;
  free(key);
  return text ? string_from_c(text) : FALSE;
}

value smelt_get_environment_variables(void) {
  observe_input(NULL);
  value list = NIL;
  for (char **entry = environ; entry && *entry; entry++) {
    const char *equals = strchr(*entry, '=');
    if (!equals) continue;
    value name = smelt_string_from_name(*entry, (size_t)(equals - *entry));
    value text = string_from_c(equals + 1);
    if (name == FAILED || text == FAILED) return FAILED;
    list = cons(cons(name, text), list);
  }
  return smelt_reverse(list);
}

enum { NANOSECONDS_PER_SECOND = 1000000000 };

// R7RS asks for atomic time, but allows universal time, which is what the system keeps.
double smelt_current_second(void) {
  observe_input(NULL);
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / NANOSECONDS_PER_SECOND;
}

value smelt_current_jiffy(void) {
  observe_input(NULL);
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return make_fixnum(now.tv_sec * JIFFIES_PER_SECOND +
                     now.tv_nsec / (NANOSECONDS_PER_SECOND / JIFFIES_PER_SECOND));
}
