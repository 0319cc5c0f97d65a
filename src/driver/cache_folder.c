#include "driver/cache_folder.h"

#include "driver/files.h"
#include "driver/report.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { MEGABYTE = 1 << 20, DEFAULT_MEGABYTES = 256, SECONDS_UNTIL_ABANDONED = 60 * 60 };

static const char *configured_folder(Arena *arena) {
  const char *setting = getenv("SMELT_CACHE_DIR");
  if (setting && *setting) return setting;
  setting = getenv("XDG_CACHE_HOME");
  if (setting && *setting == '/') return arena_format(arena, "%s/smelt", setting);
  setting = getenv("HOME");
  if (setting && *setting) return arena_format(arena, "%s/.cache/smelt", setting);
  return NULL;
}

// Why the folder cannot be used, or NULL if it can.
static const char *folder_fault(Arena *arena, const char *folder) {
  struct stat status;
  if (!make_private_folders(arena, folder) || stat(folder, &status) != 0) return strerror(errno);
  if (!S_ISDIR(status.st_mode)) return strerror(ENOTDIR);
  if (status.st_uid != geteuid()) return "it belongs to another user";
  if (status.st_mode & (S_IWGRP | S_IWOTH)) return "other users can write to it";
  return NULL;
}

const char *find_cache_folder(Arena *arena, bool warns) {
  const char *folder = configured_folder(arena);
  const char *fault = folder ? folder_fault(arena, folder) : "HOME is not set";
  if (!fault) return folder;
  if (warns)
    report("warning: not using the cache in %s: %s. Set SMELT_CACHE_DIR to a private folder.",
           folder ? folder : "~/.cache/smelt", fault);
  return NULL;
}

static double most_bytes(void) {
  const char *setting = getenv("SMELT_CACHE_MEGABYTES");
  if (setting && *setting) {
    char *end = NULL;
    double megabytes = strtod(setting, &end);
    if (isdigit((unsigned char)*setting) && !*end) return megabytes * MEGABYTE;
    report("warning: SMELT_CACHE_MEGABYTES must be a number, not '%s'", setting);
  }
  return (double)DEFAULT_MEGABYTES * MEGABYTE;
}

typedef struct {
  const char *path;
  double bytes;
  double last_use;
} Entry;

static int most_recent_first(const void *left, const void *right) {
  double difference = ((const Entry *)right)->last_use - ((const Entry *)left)->last_use;
  return (difference > 0) - (difference < 0);
}

// The user may have named a folder that holds other things, so only our own names are touched.
void trim_cache_folder(Arena *arena, const char *folder) {
  DIR *listing = opendir(folder);
  if (!listing) return;
  ARRAY(Entry) entries = {0};
  for (const struct dirent *item = NULL; (item = readdir(listing));) {
    const char *path = arena_format(arena, "%s/%s", folder, item->d_name);
    struct stat status;
    if (lstat(path, &status) != 0) continue;
    double last_use = (double)status.st_mtim.tv_sec + (double)status.st_mtim.tv_nsec / 1e9;
    if (fnmatch("*" CACHE_ENTRY_SUFFIX, item->d_name, 0) == 0 ||
        fnmatch("*" OBJECT_ENTRY_SUFFIX, item->d_name, 0) == 0)
      PUSH(arena, entries, (Entry){path, (double)status.st_size, last_use});
    else if (fnmatch(UNFINISHED_FILE_PREFIX "??????", item->d_name, 0) == 0 &&
             time(NULL) - status.st_mtime > SECONDS_UNTIL_ABANDONED)
      unlink(path); // its writer was killed outright
  }
  closedir(listing);

  if (entries.items) qsort(entries.items, entries.count, sizeof(Entry), most_recent_first);
  double bound = most_bytes(), room = bound;
  FOR_EACH (entry, entries) {
    if (entry.bytes <= bound) room -= entry.bytes; // one that can never fit displaces no other
    if (entry.bytes > bound || room < 0) unlink(entry.path);
  }
}
