#include "expand/classic.h"

#include "expand/files.h"
#include "expand/library.h"
#include "syntax/read.h"

#include <string.h>

// Only the library's one `export` declaration is read.
static const Map *classic_names(void) {
  static Arena arena;
  static Map names;
  if (names.count) return &names;
  const Source *source = find_built_in_source((Source){.path = CLASSIC_PATH});
  uint32_t offset = (uint32_t)(strstr(source->text, "(export ") - source->text);
  Syntax *declaration =
      read_form_at(&(Pool){.arena = &arena}, (Position){source->start.offset + offset});
  list_exports(&arena, declaration, &names);
  return &names;
}

Binding *find_in_classic(const Scope *scope, Name *name) {
  if (!scope->top_level->sees_classic || !map_get(classic_names(), name)) return NULL;
  const Library *library = find_built_in_library(scope->expander, CLASSIC_PATH, (Position){0});
  return settle_binding(map_get(&library->exports_by_name, name));
}
