#define _GNU_SOURCE
#include "driver/output.h"

#include "driver/inputs.h"
#include "driver/report.h"

#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_same_file(const struct stat *one, const struct stat *other) {
  return one->st_dev == other->st_dev && one->st_ino == other->st_ino;
}

// A terminal or /dev/null may be both. Writing to a pipe that is an input would wait for ever.
static bool spares_input(const char *output, const char *input) {
  struct stat written, read;
  if (stat(output, &written) != 0 || S_ISCHR(written.st_mode) || stat(input, &read) != 0 ||
      !is_same_file(&written, &read))
    return true;
  return report("the output %s would overwrite the input %s; name another", output, input);
}

static bool spares_noted_inputs(const char *output) {
  Paths inputs = noted_inputs();
  FOR_EACH (input, inputs)
    if (!spares_input(output, input)) return false;
  return true;
}

// As /dev/fd/3 does, and the link that /dev/stdout leads to.
static bool names_descriptor(Arena *arena, const char *path) {
  const char *folder = resolve_path(arena, folder_of(arena, path));
  const char *descriptors = resolve_path(arena, "/proc/self/fd");
  return folder && descriptors && strcmp(folder, descriptors) == 0;
}

// Unlike `realpath`, this follows a link to a file that does not exist yet, and stops at one of our
// descriptors.
static const char *link_target(Arena *arena, const char *path) {
  char *target = arena_allocate(arena, PATH_MAX + 1);
  if (names_descriptor(arena, path) || readlink(path, target, PATH_MAX) < 0) return path;
  return link_target(arena, *target == '/'
                                ? target
                                : arena_format(arena, "%s/%s", folder_of(arena, path), target));
}

static bool is_named_as_source(const char *path) {
  return path && (fnmatch("*.scm", path, 0) == 0 || fnmatch("*.sld", path, 0) == 0);
}

// For a file that does not exist. If not, `errno` says why.
static bool can_create(Arena *arena, const char *path) {
  const char *target = link_target(arena, path);
  if (!names_descriptor(arena, target)) return access(folder_of(arena, target), W_OK) == 0;
  errno = EBADF;
  return false;
}

bool check_output(Arena *arena, const char *output, Dependencies inputs) {
  struct stat status;
  if (stat(output, &status) != 0)
    return (errno == ENOENT && can_create(arena, output)) || report_errno("write", output);
  if (S_ISDIR(status.st_mode)) return report("cannot write %s: it is a folder", output);
  FOR_EACH (input, inputs)
    if (!spares_input(output, input.path)) return false;
  // As after `smelt build old.scm.bak`, or `-o` with the wrong word completed.
  if (is_named_as_source(output) || is_named_as_source(resolve_path(arena, output)))
    return report("the output %s would overwrite Scheme source; name another", output);
  return spares_noted_inputs(output);
}

bool write_output(Arena *arena, const char *output, Bytes contents, mode_t mode) {
  if (!spares_noted_inputs(output)) return false; // the linker's are known only now
  struct stat status;
  bool exists = stat(output, &status) == 0;
  if (!exists && errno != ENOENT) return report_errno("write", output);
  const char *target = link_target(arena, output);
  // The shell may have opened its file for appending.
  if (names_descriptor(arena, target))
    return flush_standard_output() &&
           (write_all((int)strtol(basename(target), NULL, 10), contents) ||
            report_errno("write", output));
  return (exists && !S_ISREG(status.st_mode) ? write_file(output, contents)
                                             : replace_file(arena, target, contents, mode, true)) ||
         report_errno("write", output);
}
