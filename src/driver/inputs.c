#include "driver/inputs.h"

#include "driver/files.h"
#include "driver/library_files.h"
#include "runtime/observer.h"

#include <dirent.h>
#include <fnmatch.h>
#include <ftw.h>
#include <string.h>
#include <time.h>

static struct {
  Arena *arena; // NULL until the watch starts
  Paths files;
  ARRAY(FileStatus) statuses; // of the files that were noted before they were read, which are first
  double start;
  bool has_unknown_input;
} watch;

static double seconds_of(struct timespec time) {
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_REALTIME, &time);
  return seconds_of(time);
}

static bool add_file(const char *path) {
  FOR_EACH (file, watch.files)
    if (strcmp(file, path) == 0) return false;
  PUSH(watch.arena, watch.files, arena_format(watch.arena, "%s", path));
  return true;
}

static void note_input(const char *path) {
  if (!path)
    watch.has_unknown_input = true;
  else if (add_file(path))
    PUSH(watch.arena, watch.statuses, file_status(path));
}

static void note_libraries_in(Paths folders, Paths names) {
  FOR_EACH (name, names) {
    Paths candidates = library_candidates(watch.arena, folders, name);
    FOR_EACH (path, candidates) note_input(path);
  }
}

static int note_file(const char *path, const struct stat *status, int type) {
  (void)status;
  if (type == FTW_F) note_input(path);
  return 0;
}

void note_inputs_under(const char *path) {
  enum { DESCRIPTORS = 8 };
  if (watch.arena) ftw(path, note_file, DESCRIPTORS);
}

void watch_inputs(Arena *arena, const Options *options) {
  watch.arena = arena;
  watch.start = now();
  smelt_input_observer = note_input;
  note_input(resolve_path(arena, "/proc/self/exe"));
  note_libraries_in(options->c_folders, options->c_libraries);
  note_libraries_in(library_path_folders(arena), options->c_libraries);
}

static const char *without_make_escapes(Arena *arena, const char *text) {
  char *plain = arena_allocate(arena, strlen(text) + 1);
  for (char *end = plain; *text; *end++ = *text++)
    if ((text[0] == '\\' && text[1] && strchr(" \t#", text[1])) || strncmp(text, "$$", 2) == 0)
      text++;
  return plain;
}

// The list is a makefile in which each input also has a line to itself, `PATH:`. The compilers
// escape the path for `make`, and GNU's linker does not.
Paths read_input_list(Arena *arena, const char *list) {
  Paths inputs = {0};
  const char *text = read_file(arena, list).start;
  char *rest = text ? arena_format(arena, "%s", text) : NULL;
  for (char *line = NULL; (line = strsep(&rest, "\n"));) {
    size_t length = strlen(line);
    if (length == 0 || line[length - 1] != ':') continue;
    line[length - 1] = '\0';
    PUSH(arena, inputs, line);
    const char *plain = without_make_escapes(arena, line);
    if (strcmp(plain, line) != 0) PUSH(arena, inputs, plain);
  }
  return inputs;
}

void note_input_of_tool(const char *path) {
  if (watch.arena) add_file(path);
}

static void note_list(const char *list, const char *scratch) {
  Paths inputs = read_input_list(watch.arena, list);
  FOR_EACH (input, inputs)
    if (!strstr(input, strrchr(scratch, '/') + 1)) add_file(input); // not the build's own files
}

void note_inputs_of_tools(const char *scratch) {
  DIR *listing = watch.arena ? opendir(scratch) : NULL;
  if (!listing) return;
  for (const struct dirent *item = NULL; (item = readdir(listing));)
    if (fnmatch("*" INPUT_LIST_SUFFIX, item->d_name, 0) == 0)
      note_list(arena_format(watch.arena, "%s/%s", scratch, item->d_name), scratch);
  closedir(listing);
}

Paths noted_inputs(void) { return watch.files; }

// Only a clock can tell whether a file changed before it was noted. It is not asked about the
// others: once it has been set back, it passes their times again, and they seem to change.
static bool has_changed(size_t index) {
  FileStatus status = file_status(watch.files.items[index]);
  if (index < watch.statuses.count)
    return memcmp(&status, &watch.statuses.items[index], sizeof status) != 0;
  return seconds_of(status.changed) > watch.start && seconds_of(status.changed) <= now();
}

bool are_inputs_settled(void) { return !watch.has_unknown_input && are_files_settled(); }

bool are_files_settled(void) {
  FOR_EACH (file, watch.files) {
    struct stat status;
    if (stat(file, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))
      return false;
    if (has_changed(file_index)) return false;
  }
  return true;
}
