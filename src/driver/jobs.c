#define _GNU_SOURCE
#include "driver/jobs.h"

#include "driver/files.h"
#include "driver/interrupts.h"
#include "driver/progress.h"
#include "driver/report.h"

#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
  pid_t process;
  size_t index; // of its command
} Job;
typedef ARRAY(Job) Jobs;

static const char *messages_path(Arena *arena, const char *scratch, size_t index) {
  return arena_format(arena, "%s/messages-%zu", scratch, index);
}

const char *job_messages(Arena *arena, const char *scratch, size_t index) {
  const char *text = read_file(arena, messages_path(arena, scratch, index)).start;
  return text ? text : "";
}

static size_t count_cores(void) {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

static char *const *null_terminated(Arena *arena, Words words) {
  return memcpy(NEW_ARRAY(arena, char *, words.count + 1), words.items,
                words.count * sizeof *words.items);
}

static char *const *job_environment(Arena *arena, const char *scratch) {
  static const char setting[] = "TMPDIR=";
  Words variables = {0};
  PUSH(arena, variables, arena_format(arena, "%s%s", setting, scratch));
  for (char **variable = environ; variable && *variable; variable++)
    if (strncmp(*variable, setting, strlen(setting)) != 0) PUSH(arena, variables, *variable);
  return null_terminated(arena, variables);
}

// A job leads a process group, so that stopping it also stops the programs that it has started.
// Standard input and output belong to the program that `smelt run` is about to start. Standard
// error goes to the file `messages`, unless that is NULL.
static bool start_job(char *const *command, char *const *environment, const char *messages,
                      pid_t *process) {
  sigset_t mask = *ordinary_signal_mask();
  sigaddset(&mask, SIGTTOU); // lets a group that is not in the foreground write to the terminal
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  posix_spawnattr_setsigmask(&attributes, &mask);
  posix_spawn_file_actions_t actions;
  int error = posix_spawn_file_actions_init(&actions);
  if (!error)
    error = posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  if (!error)
    error = posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  if (!error && messages)
    error = posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, messages,
                                             O_WRONLY | O_CREAT | O_TRUNC, S_IRUSR | S_IWUSR);
  if (!error)
    error = posix_spawnp(process, command[0], &actions, &attributes, command, environment);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  return error == 0 || report("cannot run the C compiler '%s': %s. Set CC to a GCC or Clang that "
                              "runs on this machine.",
                              command[0], strerror(error));
}

// Waits until one of the jobs has ended, and takes it off the list.
static JobsOutcome finish_job(Jobs *running, Job *job) {
  do {
    for (size_t index = 0; index < running->count; index++) {
      int status = 0;
      pid_t ended = waitpid(running->items[index].process, &status, WNOHANG);
      if (ended == 0) continue;
      *job = running->items[index];
      running->items[index] = POP(*running);
      if (ended > 0 && WIFSIGNALED(status)) return JOBS_KILLED;
      return ended > 0 && status == 0 ? JOBS_SUCCEEDED : JOBS_FAILED;
    }
  } while (await_child_or_interrupt());
  return JOBS_STOPPED;
}

JobsOutcome run_jobs(Arena *arena, const char *scratch, const Words *commands, size_t count,
                     bool is_quiet) {
  char *const *environment = job_environment(arena, scratch);
  size_t cores = count_cores();
  Jobs running = {0};
  // A job's messages would land amid the line of progress, so they are passed on when it ends.
  bool relays = !is_quiet && may_show_progress();
  JobsOutcome outcome = JOBS_SUCCEEDED;
  for (size_t next = 0; outcome == JOBS_SUCCEEDED && (next < count || running.count > 0);) {
    Job job = {.index = next};
    if (count > 1) show_progress("compiling C, %zu of %zu parts done", next - running.count, count);
    if (next == count || running.count == cores) {
      outcome = finish_job(&running, &job);
      if (relays && outcome != JOBS_STOPPED) fputs(job_messages(arena, scratch, job.index), stderr);
    } else if (start_job(null_terminated(arena, commands[next++]), environment,
                         is_quiet || relays ? messages_path(arena, scratch, job.index) : NULL,
                         &job.process)) {
      PUSH(arena, running, job);
    } else {
      outcome = JOBS_STOPPED;
    }
  }
  FOR_EACH (job, running) {
    kill(-job.process, SIGKILL);
    waitpid(job.process, NULL, 0);
  }
  return outcome;
}
