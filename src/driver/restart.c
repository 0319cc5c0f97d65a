#define _GNU_SOURCE
#include "driver/restart.h"

#include "driver/children.h"
#include "driver/library_files.h"
#include "driver/report.h"
#include "driver/toolchain.h"
#include "runtime/ports/buffer.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <unistd.h>

// This tells the second start from the first. It lists the descriptors that were opened for it.
static const char handover[] = "SMELT_RESTARTED";

// The loader takes these for separators and variables, and has no way to quote them.
static const char loader_syntax[] = " :;$";

static const char *through_descriptor(Arena *arena, const char *path) {
  int descriptor = smelt_avoid_standard_numbers(open(path, O_PATH | O_CLOEXEC));
  if (descriptor < 0 || fcntl(descriptor, F_SETFD, 0) != 0) return "/dev/null";
  setenv(handover, arena_format(arena, "%s %d", getenv(handover), descriptor), true);
  return arena_format(arena, "/proc/self/fd/%d", descriptor);
}

// A file stays in its folder if it can, since a library may look for others beside itself.
static const char *for_loader(Arena *arena, const char *path) {
  if (!strpbrk(path, loader_syntax)) return path;
  if (strpbrk(basename(path), loader_syntax)) return through_descriptor(arena, path);
  return arena_format(arena, "%s/%s", for_loader(arena, folder_of(arena, path)), basename(path));
}

// Given to the loader as options and not in the environment, the libraries do not reach children.
static bool restart_under_loader(Arena *arena, const Options *options, Paths libraries) {
  const char *preloads = "", *folders = "";
  FOR_EACH (library, libraries)
    preloads = arena_format(arena, "%s %s", preloads, for_loader(arena, library));
  FOR_EACH (folder, options->c_folders) {
    const char *path = resolve_path(arena, folder);
    if (!path) return report_errno("find the folder", folder);
    folders = arena_format(arena, "%s:%s", folders, for_loader(arena, path));
  }
  const char *inherited = getenv("LD_LIBRARY_PATH");
  if (inherited && *inherited) folders = arena_format(arena, "%s:%s", folders, inherited);

  const char *self = resolve_path(arena, "/proc/self/exe");
  Dl_info loader;
  if (!self || !dladdr((void *)getauxval(AT_BASE), &loader))
    return report("cannot find Smelt and the system's loader, to start again with -l and -L");
  const char *opening[] = {
      loader.dli_fname, "--preload", preloads, "--library-path", folders + (*folders == ':'), self};
  Words words = {0};
  for (size_t index = 0; index < sizeof opening / sizeof *opening; index++)
    PUSH(arena, words, opening[index]);
  for (char **word = options->words + 1; *word; word++) PUSH(arena, words, *word);
  PUSH(arena, words, NULL);
  // An emulator such as QEMU finds its own copy of the loader only for `open`.
  int descriptor = open(loader.dli_fname, O_RDONLY | O_CLOEXEC);
  if (descriptor >= 0) fexecve(descriptor, (char *const *)words.items, environ);
  return report_errno("run", loader.dli_fname);
}

// The code of a static library need not be fit for loading, so it is linked as a build links it.
static bool restart_linked(Arena *arena, const Options *options, const char *name) {
  Toolchain toolchain;
  Bytes executable;
  if (!find_toolchain(arena, options, &toolchain) ||
      !link_interpreter(arena, &toolchain, &executable))
    return report(
        "-l %s: %s is missing or is no shared library, and the linker could not supply it", name,
        library_file_name(arena, name, "so"));
  run_from_memory(arena, executable, options->words);
  return report_errno("run", "the interpreter with the libraries of -l");
}

static void finish_restart(const char *descriptors) {
  for (char *end = NULL; *descriptors == ' '; descriptors = end)
    fcntl((int)strtol(descriptors + 1, &end, 10), F_SETFD, FD_CLOEXEC);
  unsetenv(handover);
  prctl(PR_SET_NAME, "smelt"); // or `ps` would show the loader
}

bool bring_in_libraries(Arena *arena, const Options *options) {
  if (options->c_libraries.count == 0 && options->c_folders.count == 0) return true;
  const char *descriptors = getenv(handover);
  if (descriptors) {
    finish_restart(descriptors);
    return true;
  }
  Paths libraries = {0};
  const char *needs_linker = find_shared_libraries(arena, options, &libraries);
  setenv(handover, "", true);
  return needs_linker ? restart_linked(arena, options, needs_linker)
                      : restart_under_loader(arena, options, libraries);
}
