#define _GNU_SOURCE
#include "driver/library_files.h"

#include "driver/files.h"

#include <ar.h>
#include <dlfcn.h>
#include <elf.h>
#include <gnu/lib-names.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
  Arena *arena;
  Paths own_folders, system_folders;
  Paths *found;
  size_t script_count;
} Search;

// Scripts that name one another in a circle are left to the linker.
enum { SCRIPTS_MAX = 64 };

const char *library_file_name(Arena *arena, const char *name, const char *suffix) {
  return *name == ':' ? name + 1 : arena_format(arena, "lib%s.%s", name, suffix);
}

Paths library_candidates(Arena *arena, Paths folders, const char *name) {
  Paths paths = {0};
  FOR_EACH (folder, folders) {
    PUSH(arena, paths, arena_format(arena, "%s/%s", folder, library_file_name(arena, name, "so")));
    PUSH(arena, paths, arena_format(arena, "%s/%s", folder, library_file_name(arena, name, "a")));
  }
  return paths;
}

Paths library_path_folders(Arena *arena) {
  Paths folders = {0};
  const char *setting = getenv("LIBRARY_PATH");
  char *rest = setting ? arena_format(arena, "%s", setting) : NULL;
  for (char *folder = NULL; (folder = strsep(&rest, ":"));)
    PUSH(arena, folders, *folder ? folder : ".");
  return folders;
}

static bool has_path(Paths paths, const char *wanted) {
  FOR_EACH (path, paths)
    if (strcmp(path, wanted) == 0) return true;
  return false;
}

Paths indirect_libraries(Arena *arena, Paths folders, Paths names, Paths inputs) {
  Paths found = {0};
  FOR_EACH (input, inputs) {
    bool is_indirect = strstr(basename(input), ".so") &&
                       has_path(folders, folder_of(arena, input)) && access(input, F_OK) == 0;
    FOR_EACH (name, names)
      is_indirect &= !has_path(library_candidates(arena, folders, name), input);
    if (is_indirect) PUSH(arena, found, basename(input));
  }
  return found;
}

static Paths system_folders(Arena *arena) {
  Paths folders = library_path_folders(arena);
  void *self = dlopen(NULL, RTLD_LAZY);
  Dl_serinfo sizes;
  dlinfo(self, RTLD_DI_SERINFOSIZE, &sizes);
  Dl_serinfo *list = memcpy(arena_allocate(arena, sizes.dls_size), &sizes, sizeof sizes);
  dlinfo(self, RTLD_DI_SERINFO, list);
  const Dl_serpath *paths = list->dls_serpath;
  for (size_t index = 0; index < list->dls_cnt; index++)
    PUSH(arena, folders, paths[index].dls_name);
  PUSH(arena, folders, "/usr/local/lib");
  return folders;
}

static const char *find_in(Arena *arena, Paths folders, const char *name) {
  Paths candidates = library_candidates(arena, folders, name);
  FOR_EACH (path, candidates)
    if (access(path, F_OK) == 0) return path;
  return NULL;
}

static bool add_library(Search *search, const char *name);
static bool add_file(Search *search, const char *path);

// A script that stands for a library lists others, as in `INPUT(libncurses.so.6 -ltinfo)`.
static bool add_script(Search *search, const char *path) {
  Arena *arena = search->arena;
  const char *text = read_file(arena, path).start;
  if (!text || ++search->script_count > SCRIPTS_MAX) return false;
  char *rest = arena_format(arena, "%s", text);
  for (char *start = NULL, *end = NULL;
       (start = strstr(rest, "/*")) && (end = strstr(start, "*/"));)
    memset(start, ' ', (size_t)(end - start) + strlen("*/"));
  bool is_format = false;
  for (const char *word = NULL; (word = strsep(&rest, " \t\r\n(),"));) {
    if (!*word || strcmp(word, "INPUT") == 0 || strcmp(word, "GROUP") == 0 ||
        strcmp(word, "AS_NEEDED") == 0)
      continue;
    bool names_format = is_format;
    is_format = strcmp(word, "OUTPUT_FORMAT") == 0;
    if (is_format || names_format) continue;
    const char *beside = arena_format(arena, "%s/%s", folder_of(arena, path), word);
    if (!(strncmp(word, "-l", 2) == 0 ? add_library(search, word + 2)
          : *word == '/'              ? add_file(search, word)
          : access(beside, F_OK) == 0 ? add_file(search, beside)
                                      : add_library(search, arena_format(arena, ":%s", word))))
      return false;
  }
  return true;
}

static bool add_file(Search *search, const char *path) {
  FILE *file = fopen(path, "re");
  if (!file) return false;
  Elf64_Ehdr header = {0};
  size_t length = fread(&header, 1, sizeof header, file);
  fclose(file);
  if (length == 0 || memcmp(header.e_ident, ARMAG, SARMAG) == 0) return false;
  if (memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) return add_script(search, path);
  PUSH(search->arena, *search->found, path);
  return header.e_type == ET_DYN;
}

// These need no development files.
static const char *part_of_c_library(const char *name) {
  static const struct {
    const char *name, *file;
  } parts[] = {{"c", LIBC_SO},   {"dl", LIBDL_SO},           {"m", LIBM_SO},
               {"rt", LIBRT_SO}, {"pthread", LIBPTHREAD_SO}, {"util", LIBUTIL_SO}};
  for (size_t index = 0; index < sizeof parts / sizeof *parts; index++)
    if (strcmp(name, parts[index].name) == 0) return parts[index].file;
  return NULL;
}

static bool add_library(Search *search, const char *name) {
  Arena *arena = search->arena;
  const char *path = find_in(arena, search->own_folders, name);
  const char *known = path ? NULL : part_of_c_library(name);
  if (!path && !known) path = find_in(arena, search->system_folders, name);
  if (path) return add_file(search, path);
  if (!known) {
    // The loader also has a cache of libraries in other folders, which it does not list.
    known = library_file_name(arena, name, "so");
    if (!dlopen(known, RTLD_LAZY)) return false;
  }
  PUSH(arena, *search->found, known);
  return true;
}

const char *find_shared_libraries(Arena *arena, const Options *options, Paths *found) {
  Search search = {arena, options->c_folders, system_folders(arena), found, 0};
  FOR_EACH (name, options->c_libraries)
    if (!add_library(&search, name)) return name;
  return NULL;
}
