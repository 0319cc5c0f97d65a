// Built-in definitions are expanded only when a program uses them, so a misspelled name in one
// could otherwise lie unseen. This loads every built-in library and expands all that it defines.
#include "eval/unit.h"
#include "expand/built_in_files.h"
#include "expand/library.h"
#include "runtime/memory/heap.h"

#include <stdio.h>
#include <string.h>

typedef struct {
  Expander expander;
  const char *path;
  size_t definition_count;
} Check;

static void expand_library_file(void *context) {
  Check *check = context;
  const Library *library = find_built_in_library(&check->expander, check->path, (Position){0});
  FOR_EACH (variable, library->variables)
    check->definition_count += !!built_in_definition(variable);
}

// The number of definitions, or 0 after an error.
static size_t expand_everything(bool is_thorough) {
  static Arena arena;
  Check check = {
      .expander = {.pool.arena = &arena, .compile_unit = compile_unit, .is_thorough = is_thorough}};
  for (const BuiltInFile *file = built_in_files; file->path; file++) {
    const char *suffix = strrchr(file->path, '.');
    if (!suffix || strcmp(suffix, ".sld") != 0) continue;
    check.path = file->path;
    if (!run_expander(&check.expander, expand_library_file, &check)) return 0;
  }
  return check.definition_count;
}

int main(void) {
  smelt_initialize_heap();
  size_t in_full = expand_everything(true);
  size_t from_outlines = expand_everything(false);
  if (in_full > 0 && from_outlines == in_full) return 0;
  fprintf(stderr, "%zu definitions when read in full, %zu from outlines\n", in_full, from_outlines);
  return 1;
}
