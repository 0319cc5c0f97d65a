#define _GNU_SOURCE // for gettid and tgkill
#include "runtime/ports/termination.h"

#include "runtime/ports/buffer.h"
#include "runtime/system.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <ucontext.h>
#include <unistd.h>

volatile sig_atomic_t smelt_termination_holds, smelt_ending_signal;
static volatile sig_atomic_t is_finishing;

// How long an operation has to finish, and how long a reader may leave the rest unread.
enum { PATIENCE_SECONDS = 1 };

// Other threads belong to C libraries.
static bool is_scheme_thread(void) { return gettid() == getpid(); }

static void unblock(int number) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, number);
  pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
}

void smelt_die_by_signal(int number) {
  smelt_delete_provisional_files();
  (void)signal(number, SIG_DFL);
  unblock(number);
  (void)raise(number);
  _exit(128 + number); // the first process of a container is not ended by its own signal
}

// Returns whether the port has more to write. A pipe that is ready takes PIPE_BUF bytes at once.
static bool write_piece(Port *port) {
  struct pollfd request = {.fd = port->descriptor, .events = POLLOUT};
  if (port->is_being_written || port_used(port) == 0) return false;
  if (poll(&request, 1, 0) != 1) return true;
  size_t length = port_used(port) < PIPE_BUF ? port_used(port) : PIPE_BUF;
  ssize_t written = write(port->descriptor, port->buffer, length);
  if (written < 0) return errno == EINTR || errno == EAGAIN;
  alarm(PATIENCE_SECONDS);
  port->buffer += written; // it will never be freed
  return true;
}

// The ports take turns, so that one whose reader has stopped does not cost the others their output.
void smelt_finish_termination(void) {
  enum { PAUSE_MILLISECONDS = 1 };
  is_finishing = true;
  unblock(SIGALRM);
  alarm(PATIENCE_SECONDS);
  for (bool has_more = true; has_more;) {
    has_more = false;
    for (Port *port = smelt_newest_output; port; port = port->older) has_more |= write_piece(port);
    if (has_more) poll(NULL, 0, PAUSE_MILLISECONDS);
  }
  smelt_die_by_signal(smelt_ending_signal);
}

static void handle_alarm(int number) {
  if (is_finishing) smelt_die_by_signal(smelt_ending_signal);
  if (is_scheme_thread()) smelt_finish_termination();
  tgkill(getpid(), getpid(), number);
}

// A second signal changes nothing, since `timeout` and the like send theirs twice.
static void handle_termination(int number, siginfo_t *details __attribute__((unused)),
                               void *interrupted) {
  if (smelt_ending_signal) return;
  if (!is_scheme_thread()) {
    tgkill(getpid(), getpid(), number);
    return;
  }
  smelt_ending_signal = number;
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = handle_alarm}, NULL);
  if (smelt_termination_holds == 0) smelt_finish_termination();
  sigdelset(&((ucontext_t *)interrupted)->uc_sigmask, SIGALRM);
  alarm(PATIENCE_SECONDS);
}

static void handle_exit(int status, void *unused __attribute__((unused))) {
  int final_status = smelt_flush_for_exit(status);
  if (final_status == status) return;
  (void)fflush(NULL);
  _exit(final_status);
}

// Otherwise both processes would write the same output when they end.
static void handle_fork(void) {
  if (is_scheme_thread()) smelt_flush_all_ports();
}

void smelt_guard_output(void) {
  static bool is_guarded;
  if (is_guarded) return;
  is_guarded = true;
  on_exit(handle_exit, NULL);
  pthread_atfork(handle_fork, NULL, NULL);
  static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
  struct sigaction action = {.sa_sigaction = handle_termination,
                             .sa_flags = SA_SIGINFO | SA_RESTART};
  sigfillset(&action.sa_mask);
  // A signal that is ignored, as under `nohup`, or that has a handler, as in the REPL, stays so.
  for (size_t index = 0; index < sizeof signals / sizeof *signals; index++) {
    struct sigaction before;
    if (sigaction(signals[index], NULL, &before) == 0 && before.sa_handler == SIG_DFL)
      sigaction(signals[index], &action, NULL);
  }
}
