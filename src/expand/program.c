#include "expand/program.h"

#include "expand/errors.h"
#include "expand/library.h"
#include "runtime/text/symbol.h"

#include <string.h>

bool opens_top_level(const Name *name) {
  static const char *const openers[] = {"load", "defined?", "interaction-environment",
                                        "system-global-environment", "user-initial-environment"};
  for (size_t index = 0; index < sizeof openers / sizeof *openers; index++)
    if (strcmp(name_text(name), openers[index]) == 0) return true;
  return false;
}

// `eval` uses the interaction environment if it is given none.
bool needs_open_top_level(const Name *name, Syntax *call) {
  if (strcmp(name_text(name), "eval") != 0) return opens_top_level(name);
  size_t count = 0;
  return !call || !syntax_tail(call->rest, &count) || count != 2;
}

static _Noreturn void open_program(Expander *expander, Position position) {
  expander->opener = position;
  stop_expanding();
}

void open_top_level(const Scope *scope, Position position) {
  if (scope->top_level->can_open) open_program(scope->expander, position);
}

void open_if_load(Scope *scope, Syntax *form) {
  size_t count = 0;
  if (!is_syntax_pair(form) || !is_spelled(form->first, "load") ||
      !syntax_tail(form->rest, &count) || count != 1)
    return;
  const Binding *binding = binding_of(form->first, scope);
  if (binding && binding->kind == BINDING_VARIABLE && binding->variable->is_built_in)
    open_program(scope->expander, form->first->position);
}

// The standard libraries that are not listed add no name to those of (scheme r5rs).
static void add_standard_libraries(Scope *scope) {
  static const char *const names[] = {"base", "case-lambda",     "char", "eval",  "file", "inexact",
                                      "lazy", "process-context", "time", "write", "r5rs"};
  Arena *arena = scope->pool->arena;
  for (size_t index = 0; index < sizeof names / sizeof *names; index++) {
    const char *path = arena_format(arena, "scheme/%s.sld", names[index]);
    const Library *library = find_built_in_library(scope->expander, path, (Position){0});
    PUSH(arena, scope->top_level->fallbacks, &library->exports_by_name);
  }
  scope->top_level->sees_classic = true;
}

Scope *new_program_scope(Expander *expander, ProgramKind kind) {
  // `cond-expand` is here so that a program can choose its imports.
  static const SpecialFormId always_visible[] = {FORM_scan_import, FORM_scan_define_library,
                                                 FORM_splice_cond_expand};
  Scope *scope =
      new_top_level_scope(expander, (TopLevel){.pool = &expander->pool,
                                               .is_program = true,
                                               .has_import = kind == PROGRAM_WITH_IMPORTS,
                                               .can_open = kind == PROGRAM_CLOSED,
                                               .is_open = kind == PROGRAM_OPEN});
  Arena *arena = scope->pool->arena;
  Map *keywords = NEW(arena, Map);
  for (size_t index = 0; index < sizeof always_visible / sizeof *always_visible; index++) {
    SpecialFormId id = always_visible[index];
    map_put(arena, keywords, name_of_symbol(smelt_symbol(special_forms[id].name)),
            special_form_binding(id));
  }
  PUSH(arena, scope->top_level->fallbacks, keywords);
  if (kind != PROGRAM_WITH_IMPORTS) add_standard_libraries(scope);
  return scope;
}
