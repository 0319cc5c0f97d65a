#define _GNU_SOURCE
#include "driver/toolchain.h"

#include "driver/inputs.h"
#include "driver/library_files.h"
#include "driver/progress.h"
#include "driver/report.h"
#include "driver/scratch.h"
#include "syntax/diagnostic.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void add_words(Arena *arena, Words *words, const char *text) {
  char *rest = arena_format(arena, "%s", text ? text : "");
  for (char *word = NULL; (word = strsep(&rest, " \t\n"));)
    if (*word) PUSH(arena, *words, word);
}

static void add_list(Arena *arena, Words *words, const char *const *list) {
  for (; *list; list++) PUSH(arena, *words, *list);
}
#define ADD(arena, words, ...) add_list(arena, words, (const char *const[]){__VA_ARGS__, NULL})

static void add_all(Arena *arena, Words *words, Words more) {
  FOR_EACH (word, more) PUSH(arena, *words, word);
}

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
  return true;
}

// One use of the toolchain.
typedef struct {
  Arena *arena;
  const Toolchain *toolchain;
  const char *scratch;
  bool wants_remarks; // on the loops that are vectorized
  bool is_gcc;
  bool pins_heap; // see runtime/mutator.h
  const char *archive;
  bool looks_up_names; // of C functions, as it runs
} Build;

static const char *in_home(const Build *build, const char *name) {
  return arena_format(build->arena, "%s/%s", build->toolchain->home, name);
}

static const char *unit_path(const Build *build, size_t number, const char *suffix) {
  return arena_format(build->arena, "%s/" UNIT_NAME ".%s", build->scratch, number, suffix);
}

static const char *link_list_path(const Build *build) {
  return arena_format(build->arena, "%s/link" INPUT_LIST_SUFFIX, build->scratch);
}

static Words start_command(const Build *build) {
  Words command = {0};
  add_all(build->arena, &command, build->toolchain->compiler);
  return command;
}

static bool check_outcome(const Build *build, JobsOutcome outcome) {
  if (outcome == JOBS_KILLED)
    report("the C compiler '%s' was ended by a signal. It may have run out of memory or of time: "
           "raise any limit on those, or set CC to another GCC or Clang.",
           build->toolchain->compiler.items[0]);
  if (outcome == JOBS_FAILED)
    report("the C compiler '%s' failed. CC must name a working GCC or Clang, with the development "
           "files of GMP, libunistring and libffi (on Debian: apt-get install gcc libgmp-dev "
           "libunistring-dev libffi-dev). If it does, and SMELT_CFLAGS and any -l are right, this "
           "is a fault in Smelt: "
           "please report it with the messages above.",
           build->toolchain->compiler.items[0]);
  return outcome == JOBS_SUCCEEDED;
}

static bool run_compiler(const Build *build, const Words *commands, size_t count) {
  return check_outcome(build, run_jobs(build->arena, build->scratch, commands, count, false));
}

static bool use_archive(Build *build, const char *path) {
  build->archive = path;
  note_inputs_under(path);
  return access(path, R_OK) == 0 ||
         report("cannot find Smelt's runtime, %s. `smelt` must stay in the folder where it was "
                "built or installed; to run it from elsewhere, make a symbolic link.",
                path);
}

// The name of a compiler says little, since `cc` and even `gcc` may be Clang; its macros tell.
static bool choose_runtime(Build *build) {
  const char *path = arena_format(build->arena, "%s/macros", build->scratch);
  Words command = start_command(build);
  ADD(build->arena, &command, "-dM", "-E", "-x", "c", "/dev/null", "-o", path);
  if (!run_compiler(build, &command, 1)) return false;
  const char *macros = read_file(build->arena, path).start;
  if (!macros || !strstr(macros, "__GNUC__"))
    return report("'%s' is neither GCC nor Clang; set CC to one of them", command.items[0]);
  build->is_gcc = !strstr(macros, "__clang__");

  // A Smelt that was itself built by Clang has no pinned runtime.
  const char *pinned = in_home(build, "libsmelt-pinned.a");
  build->pins_heap = build->is_gcc && access(pinned, R_OK) == 0;
  note_inputs_under(in_home(build, "include"));
  return use_archive(build, build->pins_heap ? pinned : in_home(build, "libsmelt.a"));
}

// The line table must not say where the program was built. Later rules take precedence.
static Words path_hiding_flags(const Build *build) {
  Arena *arena = build->arena;
  Words flags = {0};
  char *current = get_current_dir_name();
  if (current && strcmp(current, "/") != 0)
    ADD(arena, &flags, arena_format(arena, "-ffile-prefix-map=%s=.", current));
  free(current);
  ADD(arena, &flags, arena_format(arena, "-ffile-prefix-map=%s=smelt", in_home(build, "include")),
      arena_format(arena, "-ffile-prefix-map=%s=.", build->scratch));
  return flags;
}

static Words compile_command(const Build *build, size_t number) {
  Arena *arena = build->arena;
  Words command = start_command(build);
  // Clang cannot place its remarks in a file whose path is hidden.
  if (build->wants_remarks)
    ADD(arena, &command, build->is_gcc ? "-fopt-info-vec-optimized" : "-Rpass=loop-vectorize");
  else
    add_all(arena, &command, path_hiding_flags(build));
  ADD(arena, &command, "-pipe", "-I", in_home(build, "include"));
  if (build->pins_heap) ADD(arena, &command, "-DSMELT_PIN_HEAP", "-fno-ipa-ra"); // see mutator.h
  add_list(arena, &command, emitted_c_flags);
  if (build->is_gcc) add_list(arena, &command, emitted_c_flags_for_gcc);
  ADD(arena, &command, "-MMD", "-MP"); // see note_inputs_of_tools
  ADD(arena, &command, "-c", unit_path(build, number, "c"), "-o", unit_path(build, number, "o"));
  add_all(arena, &command, build->toolchain->flags);
  return command;
}

// Any function of a static library may be asked for by name, so all of them are kept where `dlsym`
// finds them. Of two with one name the first counts, as it does otherwise.
static void add_libraries(const Build *build, Words *command) {
  Arena *arena = build->arena;
  const Toolchain *toolchain = build->toolchain;
  bool keeps_all =
      build->looks_up_names && toolchain->library_names.count > 0 && !toolchain->link_statically;
  if (keeps_all)
    ADD(arena, command, "-Wl,--whole-archive,--allow-multiple-definition,--export-dynamic",
        arena_format(arena, "-Wl,--exclude-libs=libffi.a:%s", basename(build->archive)));
  add_all(arena, command, toolchain->libraries);
  if (keeps_all) ADD(arena, command, "-Wl,--no-whole-archive");
  add_words(arena, command, SMELT_LIBRARIES);
}

// A fixed address, and no code or library that is not used, keep start-up short.
static Words link_command(const Build *build, Words inputs, const char *executable) {
  Arena *arena = build->arena;
  Words command = start_command(build);
  ADD(arena, &command, build->toolchain->link_statically ? "-static" : "-no-pie",
      "-Wl,--gc-sections", "-Wl,--as-needed", "-o", executable);
  ADD(arena, &command, "-Xlinker",
      arena_format(arena, "--dependency-file=%s", link_list_path(build)));
  add_all(arena, &command, inputs);
  ADD(arena, &command, build->archive);
  add_libraries(build, &command);
  add_all(arena, &command, build->toolchain->flags);
  return command;
}

static JobsOutcome run_quietly(const Build *build, Words command) {
  return run_jobs(build->arena, build->scratch, &command, 1, true);
}

// Links a program that calls this function and nothing else.
static JobsOutcome link_probe(const Build *build, const char *function) {
  Arena *arena = build->arena;
  const char *path = arena_format(arena, "%s/probe.c", build->scratch);
  const char *text = arena_format(
      arena, "extern void probe(void) __asm__(\"%s\");\nint main(void) { probe(); }\n", function);
  Words inputs = {0};
  ADD(arena, &inputs, path);
  if (!write_file(path, bytes_of_text(text))) return JOBS_STOPPED;
  return run_quietly(build,
                     link_command(build, inputs, arena_format(arena, "%s/probe", build->scratch)));
}

// Linkers word their complaints differently, so the missing functions are found by trial. If not
// even `abort` can be linked, the fault lies elsewhere.
static bool report_missing(const Build *build, Imports imports) {
  bool has_reported = false;
  if (link_probe(build, "abort") != JOBS_SUCCEEDED) return false;
  FOR_EACH (import, imports) {
    if (link_probe(build, import.name) != JOBS_FAILED) continue;
    Diagnostic diagnostic = {.position = import.position};
    snprintf(diagnostic.message, sizeof diagnostic.message,
             "no library that is linked defines %s; name one with -l", import.name);
    print_diagnostic(&diagnostic);
    has_reported = true;
  }
  return has_reported;
}

static bool link_program(const Build *build, Words command, Imports imports) {
  // A static link warns of the runtime's `dlopen` and `getpwnam`, which every `eval` can reach.
  bool is_quiet = imports.count > 0 || build->toolchain->link_statically;
  if (is_quiet && run_quietly(build, command) == JOBS_SUCCEEDED) return true;
  if (imports.count > 0 && report_missing(build, imports)) return false;
  return run_compiler(build, &command, 1);
}

// Writes the units, and gives the command that compiles each.
static bool prepare_units(Build *build, Units units, Words *commands) {
  show_progress("compiling C");
  if (!choose_runtime(build)) return false;
  for (size_t number = 0; number < units.count; number++) {
    const char *path = unit_path(build, number, "c");
    if (!write_file(path, bytes_of_text(units.items[number]))) return report_errno("write", path);
    commands[number] = compile_command(build, number);
  }
  return true;
}

// The loader does not look in the executable's folders on behalf of a library that has folders of
// its own. So if the linker has found libraries there for others, the executable names them too.
static bool link_indirect_libraries(const Build *build, Words command) {
  Arena *arena = build->arena;
  Paths names =
      indirect_libraries(arena, build->toolchain->library_folders, build->toolchain->library_names,
                         read_input_list(arena, link_list_path(build)));
  if (names.count == 0) return true;
  ADD(arena, &command, "-lc", "-Wl,--no-as-needed"); // they stay behind the C library
  FOR_EACH (name, names) ADD(arena, &command, arena_format(arena, "-l:%s", name));
  return run_compiler(build, &command, 1);
}

static bool link_executable(const Build *build, Words objects, Imports imports, Bytes *executable) {
  const char *path = arena_format(build->arena, "%s/program", build->scratch);
  Words command = link_command(build, objects, path);
  if (!link_program(build, command, imports) || !link_indirect_libraries(build, command))
    return false;
  note_inputs_of_tools(build->scratch);
  *executable = read_file(build->arena, path);
  return executable->start || report_errno("read the C compiler's output", path);
}

static bool compile_and_link(Build *build, const Translation *translation, Bytes *executable) {
  Units units = translation->units;
  Words *commands = NEW_ARRAY(build->arena, Words, units.count);
  if (!prepare_units(build, units, commands) || !run_compiler(build, commands, units.count))
    return false;
  show_progress("linking");
  Words objects = {0};
  for (size_t number = 0; number < units.count; number++)
    ADD(build->arena, &objects, unit_path(build, number, "o"));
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

static bool collect_remarks(Build *build, Units units, const char **remarks) {
  Arena *arena = build->arena;
  Words *commands = NEW_ARRAY(arena, Words, units.count);
  if (!prepare_units(build, units, commands)) return false;
  JobsOutcome outcome = run_jobs(arena, build->scratch, commands, units.count, true);
  *remarks = "";
  for (size_t number = 0; number < units.count; number++)
    *remarks = arena_format(arena, "%s%s", *remarks, job_messages(arena, build->scratch, number));
  if (outcome != JOBS_SUCCEEDED) fputs(*remarks, stderr);
  return check_outcome(build, outcome);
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
