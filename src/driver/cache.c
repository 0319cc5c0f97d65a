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

static void mix_statuses(Hash *key, const char *const *paths, size_t count) {
  for (size_t index = 0; index < count; index++) {
    Hash status = hash_of_status(paths[index]);
    mix(key, &status, sizeof status);
  }
}

static void mix_compiler(Hash *key, const Toolchain *toolchain) {
  static const char *const compiler_variables[] = {
      "CPATH", "C_INCLUDE_PATH", "COMPILER_PATH", "GCC_EXEC_PREFIX", "LD_RUN_PATH", "LIBRARY_PATH",
      NULL};
  mix_texts(key, toolchain->compiler.items, toolchain->compiler.count);
  mix_texts(key, toolchain->flags.items, toolchain->flags.count);
  mix_statuses(key, toolchain->files.items, toolchain->files.count);
  for (const char *const *name = compiler_variables; *name; name++) mix_text(key, getenv(*name));
}

static const char *entry_path(Arena *arena, const char *folder, Hash key, const char *suffix) {
  return arena_format(arena, "%s/%016" PRIx64 "%016" PRIx64 "%s", folder, key.high64, key.low64,
                      suffix);
}

CacheKey key_of_compiler(const Toolchain *toolchain, Words facts, Paths files) {
  Hash key = {0, 0};
  mix_compiler(&key, toolchain);
  mix_texts(&key, facts.items, facts.count);
  mix_statuses(&key, files.items, files.count);
  return (CacheKey){key.low64, key.high64};
}

const char *object_entry_path(Arena *arena, const char *folder, CacheKey key,
                              const ProgramUnit *unit) {
  Hash hash = {key.low, key.high};
  mix(&hash, &unit->kind, sizeof unit->kind);
  mix_text(&hash, unit->name);
  mix_text(&hash, unit->text);
  return entry_path(arena, folder, hash, OBJECT_ENTRY_SUFFIX);
}

const char *cache_entry_path(Arena *arena, const Options *options, const Toolchain *toolchain) {
  Bytes source = read_file(arena, options->source);
  if (!source.start || !toolchain->cache_folder) return NULL;
  Hash key = hash_of(source.start, source.length);
  mix_path(arena, &key, options->source);
  FOR_EACH (path, options->library_paths) mix_path(arena, &key, path);
  mix_texts(&key, options->features.items, options->features.count);
  mix_texts(&key, options->pipeline.disabled.items, options->pipeline.disabled.count);
  mix(&key, &options->pipeline.verify, sizeof options->pipeline.verify);
  mix_compiler(&key, toolchain);
  mix_texts(&key, toolchain->libraries.items, toolchain->libraries.count);
  mix(&key, &toolchain->link_statically, sizeof toolchain->link_statically);
  return entry_path(arena, toolchain->cache_folder, key, CACHE_ENTRY_SUFFIX);
}

// The contents of an entry: the file that it keeps; for each file that the build consulted, a kind,
// a hash and a path ended by NUL; the length of the first part; a hash of all the foregoing.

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

// The file that the entry keeps, or nothing if that is damaged or out of date.
static Bytes current_contents(Arena *arena, Bytes entry) {
  if (entry.length < FOOTER_BYTES) return (Bytes){0};
  size_t checked = entry.length - sizeof(Hash);
  if (!XXH128_isEqual(hash_at(entry.start + checked), hash_of(entry.start, checked)))
    return (Bytes){0};

  const char *footer = entry.start + entry.length - FOOTER_BYTES;
  Bytes contents = {.start = entry.start};
  memcpy(&contents.length, footer, sizeof contents.length);
  for (const char *record = entry.start + contents.length; record < footer;) {
    const char *path = record + RECORD_HEAD_BYTES;
    if (!file_has_hash(arena, path, (HashKind)*record, hash_at(record + 1))) return (Bytes){0};
    // If this is an object file, the executable that is made of it depends on the same files.
    note_input_of_tool(path);
    record = path + strlen(path) + 1;
  }
  return contents;
}

static Bytes read_entry(Arena *arena, int descriptor) {
  // The folder was private when it was checked, but it may not always have been.
  struct stat status;
  if (fstat(descriptor, &status) != 0 || status.st_uid != geteuid()) return (Bytes){0};
  Bytes contents = current_contents(arena, read_open_file(arena, descriptor));
  if (contents.start) futimens(descriptor, NULL); // marks it as recently used
  return contents;
}

int open_cache_entry(Arena *arena, const char *path) {
  int descriptor = access(path, X_OK) == 0 ? open(path, O_RDONLY | O_CLOEXEC) : -1;
  if (descriptor < 0 || read_entry(arena, descriptor).start) return descriptor;
  close(descriptor);
  return -1;
}

Bytes load_object(Arena *arena, const char *path) {
  int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return (Bytes){0};
  Bytes object = read_entry(arena, descriptor);
  close(descriptor);
  return object;
}

static char *append(char *end, const void *start, size_t length) {
  return (char *)memcpy(end, start, length) + length;
}

static char *append_record(char *end, HashKind kind, Hash hash, const char *path) {
  *end++ = (char)kind;
  return append(append(end, &hash, sizeof hash), path, strlen(path) + 1);
}

static Bytes make_entry(Arena *arena, Bytes contents, Dependencies dependencies, Paths inputs) {
  size_t length = contents.length + FOOTER_BYTES;
  FOR_EACH (file, dependencies) length += RECORD_HEAD_BYTES + strlen(file.path) + 1;
  FOR_EACH (file, inputs) length += RECORD_HEAD_BYTES + strlen(file) + 1;
  char *entry = arena_allocate(arena, length);
  char *end = append(entry, contents.start, contents.length);
  FOR_EACH (file, dependencies) {
    // This is the text that was compiled, even if the file has been edited since.
    Hash hash = file.text ? hash_of(file.text, file.length) : absent_file;
    end = append_record(end, HASH_OF_TEXT, hash, file.path);
  }
  FOR_EACH (file, inputs) end = append_record(end, HASH_OF_STATUS, hash_of_status(file), file);
  end = append(end, &contents.length, sizeof contents.length);
  Hash checksum = hash_of(entry, (size_t)(end - entry));
  append(end, &checksum, sizeof checksum);
  return (Bytes){entry, length};
}

void store_object(Arena *arena, const char *path, Bytes object, Paths inputs) {
  replace_file(arena, path, make_entry(arena, object, (Dependencies){0}, inputs), S_IRUSR | S_IWUSR,
               false);
}

void store_cache_entry(Arena *arena, const char *path, Bytes executable,
                       Dependencies dependencies) {
  Bytes entry = make_entry(arena, executable, dependencies, noted_inputs());
  if (!are_inputs_settled()) return;
  const char *folder = folder_of(arena, path);
  if (!replace_file(arena, path, entry, S_IRWXU, false))
    report("warning: cannot write to the cache in %s: %s", folder, strerror(errno));
  // Trimming comes last, so that the bound holds once all of several parallel runs are over.
  trim_cache_folder(arena, folder);
}
