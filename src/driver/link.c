// From object files to an executable.
#define _GNU_SOURCE
#include "driver/inputs.h"
#include "driver/invocation.h"
#include "driver/library_files.h"
#include "driver/report.h"
#include "syntax/diagnostic.h"

#include <stdio.h>
#include <string.h>

static const char *link_list_path(const Build *build) {
  return arena_format(build->arena, "%s/link" INPUT_LIST_SUFFIX, build->scratch);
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
        arena_format(arena, "-Wl,--exclude-libs=libffi.a:libpcre2-8.a:libpcre2-32.a:%s",
                     basename(build->archive)));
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

bool link_executable(const Build *build, Words objects, Imports imports, Bytes *executable) {
  const char *path = arena_format(build->arena, "%s/program", build->scratch);
  Words command = link_command(build, objects, path);
  if (!link_program(build, command, imports) || !link_indirect_libraries(build, command))
    return false;
  note_inputs_of_tools(build->scratch);
  *executable = read_file(build->arena, path);
  return executable->start || report_errno("read the C compiler's output", path);
}
