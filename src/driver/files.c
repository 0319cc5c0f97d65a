#include "driver/files.h"

#include "driver/interrupts.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

Bytes bytes_of_text(const char *text) { return (Bytes){text, strlen(text)}; }

Bytes read_open_file(Arena *arena, int descriptor) {
  struct stat status;
  if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) return (Bytes){0};
  size_t length = (size_t)status.st_size;
  char *start = arena_allocate(arena, length + 1);
  for (size_t done = 0; done < length;) {
    ssize_t count = read(descriptor, start + done, length - done);
    if (count <= 0) return (Bytes){0};
    done += (size_t)count;
  }
  return (Bytes){start, length};
}

Bytes read_file(Arena *arena, const char *path) {
  // Merely opening a named pipe would disturb its writer.
  struct stat status;
  if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return (Bytes){0};
  int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return (Bytes){0};
  Bytes contents = read_open_file(arena, descriptor);
  close(descriptor);
  return contents;
}

bool write_all(int descriptor, Bytes contents) {
  for (size_t done = 0; done < contents.length;) {
    ssize_t count = write(descriptor, contents.start + done, contents.length - done);
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) done += (size_t)count;
  }
  return true;
}

bool write_file(const char *path, Bytes contents) {
  int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, DEFFILEMODE);
  if (descriptor < 0) return false;
  bool is_written = write_all(descriptor, contents);
  return close(descriptor) == 0 && is_written;
}

bool replace_file(Arena *arena, const char *path, Bytes contents, mode_t mode, bool is_precious) {
  mode_t mask = umask(0);
  umask(mask);
  char *unfinished =
      arena_format(arena, "%s/" UNFINISHED_FILE_PREFIX "XXXXXX", folder_of(arena, path));
  defer_interrupts();
  int descriptor = mkstemp(unfinished);
  // Without `fsync`, a power cut could leave the new name on an empty file.
  bool is_written = descriptor >= 0 && write_all(descriptor, contents) &&
                    fchmod(descriptor, mode & ~mask) == 0 &&
                    (!is_precious || fsync(descriptor) == 0);
  bool is_replaced =
      descriptor >= 0 && close(descriptor) == 0 && is_written && rename(unfinished, path) == 0;
  int reason = errno;
  if (descriptor >= 0 && !is_replaced) unlink(unfinished);
  allow_interrupts();
  errno = reason;
  return is_replaced;
}

bool make_private_folders(Arena *arena, const char *path) {
  if (mkdir(path, S_IRWXU) == 0 || errno == EEXIST) return true;
  const char *parent = folder_of(arena, path);
  return errno == ENOENT && strcmp(parent, path) != 0 && make_private_folders(arena, parent) &&
         (mkdir(path, S_IRWXU) == 0 || errno == EEXIST);
}

FileStatus file_status(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0) return (FileStatus){0};
  return (FileStatus){status.st_ino, status.st_size, status.st_mtim, status.st_ctim};
}

const char *folder_of(Arena *arena, const char *path) {
  return dirname(arena_format(arena, "%s", path));
}

const char *resolve_path(Arena *arena, const char *path) {
  return realpath(path, arena_allocate(arena, PATH_MAX));
}
