// Reading and writing whole files.
#ifndef SMELT_DRIVER_FILES_H
#define SMELT_DRIVER_FILES_H

#include "support/arena.h"

#include <stdbool.h>
#include <sys/stat.h>

typedef struct {
  const char *start;
  size_t length;
} Bytes;

Bytes bytes_of_text(const char *text);

// These read a regular file and put a NUL after its contents. If they cannot, `start` is NULL.
Bytes read_open_file(Arena *arena, int descriptor);
Bytes read_file(Arena *arena, const char *path);

// These report nothing: after a failure `errno` says why.
bool write_all(int descriptor, Bytes contents);
bool write_file(const char *path, Bytes contents);
// Others see the old file or the whole of the new one, and a failure or a signal leaves nothing
// behind. The umask applies to `mode`. If the file is precious, that holds after a power cut too.
bool replace_file(Arena *arena, const char *path, Bytes contents, mode_t mode, bool is_precious);
// Creates the folder and its missing ancestors, for the user alone.
bool make_private_folders(Arena *arena, const char *path);

// `replace_file` writes a file whose name starts with this beside its target, then renames it.
#define UNFINISHED_FILE_PREFIX ".smelt-unfinished-"

// What any change to a file alters. It is all zero if there is no such file, and has no padding.
typedef struct {
  ino_t number;
  off_t size;
  struct timespec modified, changed;
} FileStatus;

FileStatus file_status(const char *path);

const char *folder_of(Arena *arena, const char *path);

// The absolute path without symbolic links, or NULL if there is no such file.
const char *resolve_path(Arena *arena, const char *path);

#endif
