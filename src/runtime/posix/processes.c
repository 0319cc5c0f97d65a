// Starting other programs.
#define _GNU_SOURCE // for pipe2 and the change of folder
#include "runtime/posix/posix.h"

#include "runtime/data/pair.h"
#include "runtime/data/scratch.h"
#include "runtime/observer.h"
#include "runtime/ports/buffer.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <unistd.h>

value smelt_make_pipe(void) {
  int ends[2];
  bool has_failed = pipe2(ends, O_CLOEXEC) != 0;
  if (smelt_asks_for_collection(has_failed)) return TRUE;
  if (has_failed) return report_error_number(errno);
  for (int end = 0; end < 2; end++) {
    ends[end] = smelt_avoid_standard_numbers(ends[end]);
    if (ends[end] >= 0) continue;
    int error = errno;
    close(ends[1 - end]);
    return report_error_number(error);
  }
  return cons(make_fixnum(ends[0]), make_fixnum(ends[1]));
}

static char **null_terminated(value names) {
  char **array = smelt_reallocate(NULL, ((size_t)smelt_proper_length(names) + 1) * sizeof *array);
  char **next = array;
  for (; names != NIL; names = cdr(names)) *next++ = object_data(car(names));
  *next = NULL;
  return array;
}

// A standard descriptor that is to take another's place is copied first, or one redirection could
// overwrite the source of the next. The result is an error number, or 0.
static int redirect(posix_spawn_file_actions_t *actions, int source, int target, int *copy) {
  if (source != target && source < STANDARD_PORT_COUNT) {
    source = *copy = fcntl(source, F_DUPFD_CLOEXEC, STANDARD_PORT_COUNT);
    if (source < 0) return errno;
  }
  // A standard descriptor that is closed here stays closed there.
  if (source == target && fcntl(source, F_GETFD) < 0) return 0;
  return posix_spawn_file_actions_adddup2(actions, source, target);
}

value smelt_spawn(value words, value environment, value folder, value descriptors) {
  observe_input(NULL);
  smelt_reap_children();
  smelt_settle_files();
  // If our own parent left this signal ignored, the system would discard the exit status.
  struct sigaction on_child;
  if (sigaction(SIGCHLD, NULL, &on_child) == 0 && on_child.sa_handler == SIG_IGN)
    signal(SIGCHLD, SIG_DFL);
  posix_spawn_file_actions_t actions;
  int error = posix_spawn_file_actions_init(&actions);
  if (error) return report_error_number(error);
  int copies[STANDARD_PORT_COUNT] = {NO_DESCRIPTOR, NO_DESCRIPTOR, NO_DESCRIPTOR};
  for (int target = 0; target < STANDARD_PORT_COUNT && !error;
       target++, descriptors = cdr(descriptors))
    error = redirect(&actions, (int)fixnum_value(car(descriptors)), target, &copies[target]);
  if (!error && folder != FALSE)
    error = posix_spawn_file_actions_addchdir_np(&actions, object_data(folder));

  char **arguments = null_terminated(words);
  char **variables = environment == FALSE ? NULL : null_terminated(environment);
  pid_t id = 0;
  if (!error)
    error = posix_spawnp(&id, object_data(car(words)), &actions, NULL, arguments,
                         variables ? variables : environ);
  free(arguments);
  free(variables);
  for (int target = 0; target < STANDARD_PORT_COUNT; target++)
    if (copies[target] != NO_DESCRIPTOR) close(copies[target]);
  posix_spawn_file_actions_destroy(&actions);
  return error ? report_error_number(error) : smelt_make_child(id);
}
