#include "driver/toolchain.h"

#include "driver/invocation.h"
#include "driver/progress.h"
#include "driver/report.h"
#include "driver/scratch.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_program(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

// The file that a shell would run for this name, or NULL.
static const char *find_program(Arena *arena, const char *name) {
  if (strchr(name, '/')) return is_program(name) ? name : NULL;
  const char *search_path = getenv("PATH");
  char *rest = arena_format(arena, "%s", search_path ? search_path : "/bin:/usr/bin");
  for (char *folder = NULL; (folder = strsep(&rest, ":"));) {
    const char *path = arena_format(arena, "%s/%s", *folder ? folder : ".", name);
    if (is_program(path)) return path;
  }
  return NULL;
}

// $CC is several words, as in "ccache gcc -m64", unless as a whole it is the path of a program.
static Words compiler_words(Arena *arena) {
  const char *setting = getenv("CC");
  Words words = {0};
  if (setting && strchr(setting, '/') && is_program(setting))
    ADD(arena, &words, setting);
  else
    add_words(arena, &words, setting);
  if (words.count == 0) ADD(arena, &words, "cc");
  return words;
}

// The loader splits its search path at colons, and puts other text in place of these names.
static const char *find_loader_syntax(const char *path) {
  static const char *const patterns[] = {":", "$ORIGIN", "$LIB", "$PLATFORM", "${"};
  for (size_t index = 0; index < sizeof patterns / sizeof *patterns; index++)
    if (strstr(path, patterns[index])) return patterns[index];
  return NULL;
}

// The executable remembers the folders, so that it finds their shared libraries when it runs. In
// the older of the two ways to record them, they also serve for what those libraries need.
static bool choose_libraries(Arena *arena, const Options *options, Toolchain *toolchain) {
  Words *flags = &toolchain->libraries;
  FOR_EACH (folder, options->c_folders) {
    const char *path = resolve_path(arena, folder);
    if (!path) return report_errno("find the folder", folder);
    PUSH(arena, toolchain->library_folders, path);
    ADD(arena, flags, "-L", path);
    if (options->link_statically) continue;
    if (find_loader_syntax(path))
      return report("an executable cannot look for libraries in %s, since the loader gives '%s' a "
                    "meaning of its own; rename the folder, or use --static",
                    path, find_loader_syntax(path));
    ADD(arena, flags, "-Wl,--disable-new-dtags", "-Xlinker", "-rpath", "-Xlinker", path);
    ADD(arena, flags, "-Xlinker", "-rpath-link", "-Xlinker", path); // a cross linker needs both
  }
  // As in the interpreter, each library is there whether or not the program names a function of it,
  // may use any other, and brings the functions of the libraries that it needs.
  if (options->c_libraries.count == 0) return true;
  ADD(arena, flags, "-Wl,--no-as-needed,--copy-dt-needed-entries,--start-group");
  FOR_EACH (name, options->c_libraries) ADD(arena, flags, arena_format(arena, "-l%s", name));
  ADD(arena, flags, "-Wl,--end-group,--no-copy-dt-needed-entries,--as-needed");
  return true;
}

// The C compiler reads these files, but does not list them with the headers.
static void add_files_of_flags(Arena *arena, Words *files, Words flags) {
  static const char *const prefixes[] = {
      "@", "-specs=", "--specs=", "-fplugin=", "-fprofile-use=", NULL};
  FOR_EACH (flag, flags)
    for (const char *const *prefix = prefixes; *prefix; prefix++)
      if (strncmp(flag, *prefix, strlen(*prefix)) == 0) ADD(arena, files, flag + strlen(*prefix));
}

// The C compiler runs the assembler and the linker that it finds in PATH, unless it has its own.
static void add_other_tools(Arena *arena, Words *files) {
  static const char *const names[] = {"as", "ld", NULL};
  for (const char *const *name = names; *name; name++) {
    const char *program = find_program(arena, *name);
    if (program) ADD(arena, files, program);
  }
}

bool find_toolchain(Arena *arena, const Options *options, Toolchain *toolchain) {
  static const char link_to_self[] = "/proc/self/exe";
  const char *self = resolve_path(arena, link_to_self);
  if (!self) return report_errno("find Smelt's own folder through", link_to_self);
  *toolchain = (Toolchain){.compiler = compiler_words(arena),
                           .home = folder_of(arena, self),
                           .library_names = options->c_libraries,
                           .link_statically = options->link_statically};
  if (!choose_libraries(arena, options, toolchain)) return false;
  if (options->is_native) ADD(arena, &toolchain->flags, "-march=native", "-DSMELT_NATIVE");
  add_words(arena, &toolchain->flags, getenv("SMELT_CFLAGS"));
  ADD(arena, &toolchain->files, self);
  FOR_EACH (word, toolchain->compiler) {
    const char *program = find_program(arena, word);
    if (program)
      ADD(arena, &toolchain->files, program);
    else if (word_index == 0)
      return report("cannot find the C compiler '%s'. Install GCC or Clang (on Debian: "
                    "apt-get install gcc), or set CC to the one to use.",
                    word);
  }
  add_other_tools(arena, &toolchain->files);
  add_files_of_flags(arena, &toolchain->files, toolchain->compiler);
  add_files_of_flags(arena, &toolchain->files, toolchain->flags);
  return true;
}

static bool compile_and_link(Build *build, const Translation *translation, Bytes *executable) {
  Words objects = {0};
  if (!make_objects(build, translation->units, &objects)) return false;
  show_progress("linking");
  return link_executable(build, objects, translation->imports, executable);
}

bool compile_units(Arena *arena, const Toolchain *toolchain, const Translation *translation,
                   Bytes *executable) {
  Build build = {.arena = arena,
                 .toolchain = toolchain,
                 .scratch = open_scratch(arena),
                 .looks_up_names = translation->is_open};
  bool succeeded = build.scratch && compile_and_link(&build, translation, executable);
  end_progress();
  close_scratch();
  return succeeded;
}

bool link_interpreter(Arena *arena, const Toolchain *toolchain, Bytes *executable) {
  Build build = {.arena = arena,
                 .toolchain = toolchain,
                 .scratch = open_scratch(arena),
                 .looks_up_names = true};
  bool succeeded = build.scratch && use_archive(&build, in_home(&build, "libsmelt-command.a")) &&
                   link_executable(&build, (Words){0}, (Imports){0}, executable);
  close_scratch();
  return succeeded;
}

bool report_on_loops(Arena *arena, const Toolchain *toolchain, Units units, const char **remarks) {
  Build build = {.arena = arena,
                 .toolchain = toolchain,
                 .scratch = open_scratch(arena),
                 .wants_remarks = true};
  bool succeeded = build.scratch && collect_remarks(&build, units, remarks);
  close_scratch();
  return succeeded;
}
