#include "driver/output.h"

#include "driver/inputs.h"
#include "driver/report.h"

#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

static bool is_same_file(const struct stat *one, const struct stat *other) {
  return one->st_dev == other->st_dev && one->st_ino == other->st_ino;
}

static bool spares_input(const char *output, const char *input) {
  struct stat written, read;
  if (stat(output, &written) != 0 || !S_ISREG(written.st_mode) || stat(input, &read) != 0 ||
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

// Unlike `realpath`, this follows a link to a file that does not exist yet.
static const char *link_target(Arena *arena, const char *path) {
  char *target = arena_allocate(arena, PATH_MAX + 1);
  if (readlink(path, target, PATH_MAX) < 0) return path;
  return link_target(arena, *target == '/'
                                ? target
                                : arena_format(arena, "%s/%s", folder_of(arena, path), target));
}

static bool is_named_as_source(const char *path) {
  return fnmatch("*.scm", path, 0) == 0 || fnmatch("*.sld", path, 0) == 0;
}

bool check_output(Arena *arena, const char *output, Dependencies inputs) {
  struct stat status;
  if (stat(output, &status) != 0)
    return (errno == ENOENT && access(folder_of(arena, link_target(arena, output)), W_OK) == 0) ||
           report_errno("write", output);
  if (S_ISDIR(status.st_mode)) return report("cannot write %s: it is a folder", output);
  FOR_EACH (input, inputs)
    if (!spares_input(output, input.path)) return false;
  // As after `smelt build old.scm.bak`, or `-o` with the wrong word completed.
  if (is_named_as_source(output) || is_named_as_source(link_target(arena, output)))
    return report("the output %s would overwrite Scheme source; name another", output);
  return spares_noted_inputs(output);
}

// /dev/stdout may lead to a file that the shell has opened for appending.
static bool is_link_to_standard_output(const char *path, const struct stat *file) {
  struct stat link, standard;
  return lstat(path, &link) == 0 && S_ISLNK(link.st_mode) && fstat(STDOUT_FILENO, &standard) == 0 &&
         is_same_file(file, &standard);
}

bool write_output(Arena *arena, const char *output, Bytes contents, mode_t mode) {
  if (!spares_noted_inputs(output)) return false; // the linker's are known only now
  struct stat status;
  bool exists = stat(output, &status) == 0;
  if (!exists && errno != ENOENT) return report_errno("write", output);
  if (exists && is_link_to_standard_output(output, &status)) {
    fwrite(contents.start, 1, contents.length, stdout);
    return flush_standard_output();
  }
  return (exists && !S_ISREG(status.st_mode)
              ? write_file(output, contents)
              : replace_file(arena, link_target(arena, output), contents, mode)) ||
         report_errno("write", output);
}
