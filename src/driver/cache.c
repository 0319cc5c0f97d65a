#include "driver/cache.h"

#include "driver/cache_folder.h"
#include "driver/inputs.h"
#include "driver/report.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

typedef XXH128_hash_t Hash;

static Hash hash_of(const void *start, size_t length) { return XXH3_128bits(start, length); }

// The name of an entry.

static void mix(Hash *key, const void *start, size_t length) {
  Hash both[] = {*key, hash_of(start, length)};
  *key = hash_of(both, sizeof both);
}

static void mix_text(Hash *key, const char *text) {
  mix(key, text ? text : "", text ? strlen(text) + 1 : 0);
}

static void mix_texts(Hash *key, const char *const *texts, size_t count) {
  mix(key, &count, sizeof count);
  for (size_t index = 0; index < count; index++) mix_text(key, texts[index]);
}

// A path counts as written, since messages show it, and as the file that it names from here. A
// program that uses `eval` also remembers where a relative one starts.
static void mix_path(Arena *arena, Hash *key, const char *path) {
  mix_text(key, path);
  mix_text(key, resolve_path(arena, path));
  if (*path != '/') mix_text(key, resolve_path(arena, "."));
}

// Compilers and C libraries are too large to read at every start, but changing one changes its
// status.
static Hash hash_of_status(const char *path) {
  FileStatus status = file_status(path);
  return hash_of(&status, sizeof status);
}

static void mix_toolchain(Hash *key, const Toolchain *toolchain) {
  static const char *const compiler_variables[] = {
      "CPATH", "C_INCLUDE_PATH", "COMPILER_PATH", "GCC_EXEC_PREFIX", "LD_RUN_PATH", "LIBRARY_PATH",
      NULL};
  mix_texts(key, toolchain->compiler.items, toolchain->compiler.count);
  mix_texts(key, toolchain->flags.items, toolchain->flags.count);
  mix_texts(key, toolchain->libraries.items, toolchain->libraries.count);
  mix(key, &toolchain->link_statically, sizeof toolchain->link_statically);
  FOR_EACH (file, toolchain->files) {
    Hash status = hash_of_status(file);
    mix(key, &status, sizeof status);
  }
  for (const char *const *name = compiler_variables; *name; name++) mix_text(key, getenv(*name));
}

const char *cache_entry_path(Arena *arena, const Options *options, const Toolchain *toolchain) {
  Bytes source = read_file(arena, options->source);
  const char *folder = source.start ? find_cache_folder(arena) : NULL;
  if (!folder) return NULL;
  Hash key = hash_of(source.start, source.length);
  mix_path(arena, &key, options->source);
  FOR_EACH (path, options->library_paths) mix_path(arena, &key, path);
  mix_texts(&key, options->features.items, options->features.count);
  mix_texts(&key, options->pipeline.disabled.items, options->pipeline.disabled.count);
  mix(&key, &options->pipeline.verify, sizeof options->pipeline.verify);
  mix_toolchain(&key, toolchain);
  return arena_format(arena, "%s/%016" PRIx64 "%016" PRIx64 CACHE_ENTRY_SUFFIX, folder, key.high64,
                      key.low64);
}

// The contents of an entry: the executable; for each file that the build consulted, a kind, a hash
// and a path ended by NUL; the length of the executable; a hash of all the foregoing.

typedef enum { HASH_OF_TEXT, HASH_OF_STATUS } HashKind;

enum { RECORD_HEAD_BYTES = 1 + sizeof(Hash), FOOTER_BYTES = sizeof(size_t) + sizeof(Hash) };

// A file that was looked for in vain is recorded too, since its arrival could hide another.
static const Hash absent_file = {0, 0};

static Hash hash_at(const char *place) {
  Hash hash;
  memcpy(&hash, place, sizeof hash);
  return hash;
}

static bool file_has_hash(Arena *arena, const char *path, HashKind kind, Hash hash) {
  if (kind == HASH_OF_STATUS) return XXH128_isEqual(hash, hash_of_status(path));
  if (XXH128_isEqual(hash, absent_file)) return access(path, F_OK) != 0;
  Bytes text = read_file(arena, path);
  return text.start && XXH128_isEqual(hash, hash_of(text.start, text.length));
}

static bool is_current(Arena *arena, Bytes entry) {
  if (entry.length < FOOTER_BYTES) return false;
  size_t checked = entry.length - sizeof(Hash);
  if (!XXH128_isEqual(hash_at(entry.start + checked), hash_of(entry.start, checked))) return false;

  const char *footer = entry.start + entry.length - FOOTER_BYTES;
  size_t executable_length = 0;
  memcpy(&executable_length, footer, sizeof executable_length);
  for (const char *record = entry.start + executable_length; record < footer;) {
    const char *path = record + RECORD_HEAD_BYTES;
    if (!file_has_hash(arena, path, (HashKind)*record, hash_at(record + 1))) return false;
    record = path + strlen(path) + 1;
  }
  return true;
}

int open_cache_entry(Arena *arena, const char *path) {
  int descriptor = access(path, X_OK) == 0 ? open(path, O_RDONLY | O_CLOEXEC) : -1;
  if (descriptor < 0) return -1;
  // The folder was private when it was checked, but it may not always have been.
  struct stat status;
  if (fstat(descriptor, &status) != 0 || status.st_uid != geteuid() ||
      !is_current(arena, read_open_file(arena, descriptor))) {
    close(descriptor);
    return -1;
  }
  futimens(descriptor, NULL); // marks it as recently used
  return descriptor;
}

static char *append(char *end, const void *start, size_t length) {
  return (char *)memcpy(end, start, length) + length;
}

static char *append_record(char *end, HashKind kind, Hash hash, const char *path) {
  *end++ = (char)kind;
  return append(append(end, &hash, sizeof hash), path, strlen(path) + 1);
}

void store_cache_entry(Arena *arena, const char *path, Bytes executable,
                       Dependencies dependencies) {
  size_t length = executable.length + FOOTER_BYTES;
  Paths inputs = noted_inputs();
  FOR_EACH (file, dependencies) length += RECORD_HEAD_BYTES + strlen(file.path) + 1;
  FOR_EACH (file, inputs) length += RECORD_HEAD_BYTES + strlen(file) + 1;
  char *entry = arena_allocate(arena, length);
  char *end = append(entry, executable.start, executable.length);
  FOR_EACH (file, dependencies) {
    // This is the text that was compiled, even if the file has been edited since.
    Hash hash = file.text ? hash_of(file.text, file.length) : absent_file;
    end = append_record(end, HASH_OF_TEXT, hash, file.path);
  }
  FOR_EACH (file, inputs) end = append_record(end, HASH_OF_STATUS, hash_of_status(file), file);
  if (!are_inputs_settled()) return;
  end = append(end, &executable.length, sizeof executable.length);
  Hash checksum = hash_of(entry, (size_t)(end - entry));
  append(end, &checksum, sizeof checksum);

  const char *folder = folder_of(arena, path);
  if (!replace_file(arena, path, (Bytes){entry, length}, S_IRWXU))
    report("warning: cannot write to the cache in %s: %s", folder, strerror(errno));
  // Trimming comes last, so that the bound holds once all of several parallel runs are over.
  trim_cache_folder(arena, folder);
}
