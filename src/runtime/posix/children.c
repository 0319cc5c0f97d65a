// The programs that have been started. One that has ended takes a place in the system's table of
// processes until its status is asked for, so that is done even if the Scheme program never asks.
#include "runtime/posix/posix.h"

#include "runtime/control/interrupt.h"
#include "runtime/data/pair.h"
#include "runtime/data/scratch.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>

typedef struct Child {
  pid_t id;
  value status;               // as `smelt_await_process` gives it
  struct Child *next, **link; // the list of those that were running when last seen
} Child;

static Child *running;

static void unlist(const Child *child) {
  *child->link = child->next;
  if (child->next) child->next->link = child->link;
}

// Returns false, with `errno` set, on failure.
static bool ask_for_status(Child *child, int options) {
  if (child->status != TRUE) return true;
  int status = 0;
  pid_t ended;
  do ended = waitpid(child->id, &status, options);
  while (ended < 0 && errno == EINTR && !smelt_is_interrupted());
  if (ended <= 0) return ended == 0;
  child->status = make_fixnum(WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status));
  unlist(child);
  return true;
}

void smelt_reap_children(void) {
  siginfo_t ended = {0};
  if (waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid == 0) return;
  for (Child *child = running, *next; child; child = next) {
    next = child->next;
    ask_for_status(child, WNOHANG);
  }
}

static void *await_end(void *id) {
  waitpid((pid_t)(intptr_t)id, NULL, 0);
  return NULL;
}

// A handler of SIGCHLD could do this too, but would interrupt the system calls of C libraries.
static void await_in_background(pid_t id) {
  enum { STACK_BYTES = 1 << 17 };
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) return;
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  pthread_attr_setstacksize(&attributes, STACK_BYTES);
  // The thread inherits this mask, and so leaves every signal to the program.
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  pthread_t thread;
  pthread_create(&thread, &attributes, await_end, (void *)(intptr_t)id);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  pthread_attr_destroy(&attributes);
}

static void finalize_child(void *resource) {
  Child *child = resource;
  if (ask_for_status(child, WNOHANG) && child->status == TRUE) await_in_background(child->id);
  if (child->status == TRUE) unlist(child);
  free(child);
}

// An aligned address passes for a fixnum.
value smelt_make_child(int id) {
  Child *child = smelt_reallocate(NULL, sizeof *child);
  *child = (Child){.id = id, .status = TRUE, .next = running, .link = &running};
  if (running) running->link = &child->next;
  running = child;
  value handle = cons(make_fixnum(id), tag_pointer(child, TAG_FIXNUM));
  smelt_add_finalizer(handle, finalize_child, child);
  return handle;
}

value smelt_await_process(value handle, value waits) {
  Child *child = (Child *)header_at(cdr(handle), TAG_FIXNUM);
  return ask_for_status(child, waits == FALSE ? WNOHANG : 0) ? child->status
                                                             : report_error_number(errno);
}
