#define _GNU_SOURCE
#include "driver/children.h"

#include "driver/files.h"
#include "runtime/ports/buffer.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int new_memory_file(void) {
  return smelt_avoid_standard_numbers(memfd_create("smelt", MFD_CLOEXEC));
}

// In a namespace, /proc may know this process by another number than `getpid` gives.
const char *memory_file_path(Arena *arena, int descriptor) {
  const char *self = resolve_path(arena, "/proc/self");
  return arena_format(arena, "%s/fd/%d", self ? self : "/proc/self", descriptor);
}

void run_from_memory(Arena *arena, Bytes executable, char *const *words) {
  int descriptor = new_memory_file();
  if (descriptor >= 0 && write_file(memory_file_path(arena, descriptor), executable))
    fexecve(descriptor, words, environ);
}

static volatile sig_atomic_t running;

// The terminal sends its signals to the child as well. Any other is passed on.
static void forward(int number, siginfo_t *signal, void *context __attribute__((unused))) {
  if (running && signal->si_code != SI_KERNEL) kill(running, number);
}

static double seconds_of(struct timeval time) {
  return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

bool run_child(Child *child, const char *program, char *const *words) {
  static const int signals[] = {SIGINT, SIGQUIT, SIGTERM};
  enum { SIGNAL_COUNT = sizeof signals / sizeof *signals };
  struct sigaction before[SIGNAL_COUNT];
  struct sigaction action = {.sa_sigaction = forward, .sa_flags = SA_SIGINFO | SA_RESTART};
  sigset_t held;
  sigset_t usual;
  sigemptyset(&held);
  for (size_t index = 0; index < SIGNAL_COUNT; index++) sigaddset(&held, signals[index]);
  sigprocmask(SIG_BLOCK, &held, &usual); // until there is a child to pass them to

  // Our parent may have left this ignored, which would discard the child's status.
  signal(SIGCHLD, SIG_DFL);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &usual);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  posix_spawn_file_actions_t actions;
  int error = posix_spawn_file_actions_init(&actions);
  if (!error && child->input != STDIN_FILENO)
    error = posix_spawn_file_actions_adddup2(&actions, child->input, STDIN_FILENO);
  if (!error && child->output != STDOUT_FILENO)
    error = posix_spawn_file_actions_adddup2(&actions, child->output, STDOUT_FILENO);
  pid_t process = 0;
  if (!error) error = posix_spawnp(&process, program, &actions, &attributes, words, environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);

  running = error ? 0 : process;
  for (size_t index = 0; index < SIGNAL_COUNT; index++)
    sigaction(signals[index], &action, &before[index]);
  sigprocmask(SIG_SETMASK, &usual, NULL);
  int status = 0;
  struct rusage usage = {0};
  if (!error && wait4(process, &status, 0, &usage) < 0) error = errno;
  running = 0;
  for (size_t index = 0; index < SIGNAL_COUNT; index++)
    sigaction(signals[index], &before[index], NULL);
  child->status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  child->seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
  errno = error;
  return error == 0;
}
