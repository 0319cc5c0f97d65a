#include "driver/invocation.h"

#include "driver/inputs.h"
#include "driver/report.h"

#include <string.h>
#include <unistd.h>

void add_words(Arena *arena, Words *words, const char *text) {
  char *rest = arena_format(arena, "%s", text ? text : "");
  for (char *word = NULL; (word = strsep(&rest, " \t\n"));)
    if (*word) PUSH(arena, *words, word);
}

void add_word_list(Arena *arena, Words *words, const char *const *list) {
  for (; *list; list++) PUSH(arena, *words, *list);
}

void add_all(Arena *arena, Words *words, Words more) {
  FOR_EACH (word, more) PUSH(arena, *words, word);
}

const char *in_home(const Build *build, const char *name) {
  return arena_format(build->arena, "%s/%s", build->toolchain->home, name);
}

Words start_command(const Build *build) {
  Words command = {0};
  add_all(build->arena, &command, build->toolchain->compiler);
  return command;
}

bool check_outcome(const Build *build, JobsOutcome outcome) {
  if (outcome == JOBS_KILLED)
    report("the C compiler '%s' was ended by a signal. It may have run out of memory or of time: "
           "raise any limit on those, or set CC to another GCC or Clang.",
           build->toolchain->compiler.items[0]);
  if (outcome == JOBS_FAILED)
    report(
        "the C compiler '%s' failed. CC must name a working GCC or Clang, with the development "
        "files of GMP, libunistring, libffi and PCRE2 (on Debian: apt-get install gcc libgmp-dev "
        "libunistring-dev libffi-dev libpcre2-dev). If it does, and SMELT_CFLAGS and any -l are "
        "right, this "
        "is a fault in Smelt: "
        "please report it with the messages above.",
        build->toolchain->compiler.items[0]);
  return outcome == JOBS_SUCCEEDED;
}

bool run_compiler(const Build *build, const Words *commands, size_t count) {
  return check_outcome(build, run_jobs(build->arena, build->scratch, commands, count, false));
}

bool use_archive(Build *build, const char *path) {
  build->archive = path;
  note_inputs_under(path);
  return access(path, R_OK) == 0 ||
         report("cannot find Smelt's runtime, %s. `smelt` must stay in the folder where it was "
                "built or installed; to run it from elsewhere, make a symbolic link.",
                path);
}

// The name of a compiler says little, since `cc` and even `gcc` may be Clang; its macros tell.
bool choose_runtime(Build *build) {
  const char *path = arena_format(build->arena, "%s/macros", build->scratch);
  Words command = start_command(build);
  // Without `-x none`, an object file among the user's flags would be read as C too.
  ADD(build->arena, &command, "-dM", "-E", "-x", "c", "/dev/null", "-x", "none", "-o", path);
  add_all(build->arena, &command, build->toolchain->flags);
  if (!run_compiler(build, &command, 1)) return false;
  const char *macros = build->macros = read_file(build->arena, path).start;
  if (!macros || !strstr(macros, "__GNUC__"))
    return report("'%s' is neither GCC nor Clang; set CC to one of them", command.items[0]);
  build->is_gcc = !strstr(macros, "__clang__");

  // A Smelt that was itself built by Clang has no pinned runtime.
  const char *pinned = in_home(build, "libsmelt-pinned.a");
  build->pins_heap = build->is_gcc && access(pinned, R_OK) == 0;
  note_inputs_under(in_home(build, "include"));
  return use_archive(build, build->pins_heap ? pinned : in_home(build, "libsmelt.a"));
}
