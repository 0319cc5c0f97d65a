#include "driver/termination.h"

#include <pthread.h>
#include <signal.h>
#include <termios.h>
#include <unistd.h>

static sigset_t termination;
static struct termios usual_settings;
static bool is_watching;

static void *await_termination(void *unused) {
  int number = 0;
  sigwait(&termination, &number);
  tcsetattr(STDIN_FILENO, TCSANOW, &usual_settings);
  signal(number, SIG_DFL);
  pthread_sigmask(SIG_UNBLOCK, &termination, NULL);
  raise(number);
  return unused;
}

void watch_for_termination(void) {
  struct sigaction action;
  sigaction(SIGTERM, NULL, &action);
  if (action.sa_handler == SIG_IGN || tcgetattr(STDIN_FILENO, &usual_settings) != 0) return;
  sigemptyset(&termination);
  sigaddset(&termination, SIGTERM);
  // The thread inherits this mask, and so leaves every other signal to the REPL.
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  pthread_t thread;
  is_watching = pthread_create(&thread, NULL, await_termination, NULL) == 0;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void divert_termination(bool is_diverted) {
  if (is_watching) pthread_sigmask(is_diverted ? SIG_BLOCK : SIG_UNBLOCK, &termination, NULL);
}
