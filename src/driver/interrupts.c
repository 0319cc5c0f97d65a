#include "driver/interrupts.h"

#include <stddef.h>

static unsigned depth;
static sigset_t deferred, ordinary_mask;
static struct sigaction ordinary_child_action;

// The others do not end the process, or tell of a fault of its own, which cannot wait.
static bool is_interrupt(int number) {
  static const int others[] = {SIGCHLD,  SIGCONT, SIGTSTP, SIGTTIN, SIGTTOU, SIGURG,
                               SIGWINCH, SIGBUS,  SIGFPE,  SIGILL,  SIGSEGV};
  for (size_t index = 0; index < sizeof others / sizeof *others; index++)
    if (number == others[index]) return false;
  struct sigaction action;
  if (sigaction(number, NULL, &action) != 0) return false;
  // Once a transformer has run, this one is the tick of its clock (expand/watchdog.c).
  if (number == SIGVTALRM) return action.sa_handler == SIG_DFL;
  // A signal that is ignored, as SIGHUP is under nohup, must not stop the build.
  return action.sa_handler != SIG_IGN;
}

void defer_interrupts(void) {
  if (depth++ > 0) return;
  sigemptyset(&deferred);
  for (int number = 1; number <= SIGRTMAX; number++)
    if (is_interrupt(number)) sigaddset(&deferred, number);
  // Our parent may have left SIGCHLD ignored, which would discard the statuses of children.
  sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &ordinary_child_action);
  sigaddset(&deferred, SIGCHLD);
  sigprocmask(SIG_BLOCK, &deferred, &ordinary_mask);
}

void allow_interrupts(void) {
  if (--depth > 0) return;
  sigaction(SIGCHLD, &ordinary_child_action, NULL);
  sigprocmask(SIG_SETMASK, &ordinary_mask, NULL);
}

bool await_child_or_interrupt(void) {
  int number = SIGCHLD;
  sigwait(&deferred, &number);
  if (number == SIGCHLD) return true;
  raise(number); // sigwait took it; this makes it pending again
  return false;
}

const sigset_t *ordinary_signal_mask(void) { return &ordinary_mask; }
