#include "expand/classic.h"

#include "expand/files.h"
#include "expand/library.h"
#include "syntax/diagnostic.h"
#include "syntax/read.h"

#include <string.h>

// Only the library's one `export` declaration is read.
static const Map *classic_names(void) {
  static Arena arena;
  static Map names;
  if (names.count) return &names;
  const Source *source = find_built_in_source((Source){.path = CLASSIC_PATH});
  uint32_t offset = (uint32_t)(strstr(source->text, "(export ") - source->text);
  Pool pool = {.arena = &arena};
  Syntax *declaration = read_form_at(&pool, (Position){source->start.offset + offset});
  list_exports(&pool, declaration, &names);
  return &names;
}

// The library's names that one source defines at its top level.
typedef struct {
  const Source *source; // valid only while it is being read
  uint64_t source_number;
  Pool *pool;
  Arena arena;
  Map defined;
} Survey;

static void survey_source(void *context) {
  Survey *survey = context;
  Bookmark bookmark = start_of_source(survey->source);
  for (Syntax *form; (form = read_form_after(survey->pool, &bookmark));) {
    if (!is_syntax_pair(form) || !is_spelled(form->first, "define") || !is_syntax_pair(form->rest))
      continue;
    const Syntax *target = form->rest->first;
    for (size_t depth = 0; is_syntax_pair(target) && depth < NESTING_MAX; depth++)
      target = target->first;
    if (is_identifier(target) && map_get(classic_names(), target->name))
      map_put(&survey->arena, &survey->defined, target->name, survey);
  }
}

// An open top level expands a form before it has read the next. Without this look ahead, a call of
// the file's own `time`, above its definition, would be taken for a use of the library's macro.
static bool is_defined_in_current_source(const Scope *scope, const Name *name) {
  static Survey survey;
  const Source *source = position_source(scope->top_level->current_form);
  if (!source) return false;
  if (survey.source_number != source->number) {
    arena_free(&survey.arena);
    survey = (Survey){.source = source, .source_number = source->number, .pool = scope->pool};
    // Bad text is reported when its turn comes.
    Diagnostic ignored;
    catch_syntax_error(survey_source, &survey, &ignored);
  }
  return map_get(&survey.defined, name);
}

static bool is_variable(const Binding *binding) {
  return binding->kind == BINDING_VARIABLE || binding->kind == BINDING_PRIMITIVE;
}

Binding *find_in_classic(const Scope *scope, Name *name, bool runs_now) {
  if (!scope->top_level->sees_classic || !map_get(classic_names(), name)) return NULL;
  const Library *library = find_built_in_library(scope->expander, CLASSIC_PATH, (Position){0});
  Binding *binding = settle_binding(map_get(&library->exports_by_name, name));
  if (is_variable(binding) || runs_now) return binding;
  return is_defined_in_current_source(scope, name) ? NULL : binding;
}

// A variable that replaces a variable needs nothing here, since it starts with the imported value.
void keep_classic_meaning(Meaning *meaning) {
  const TopLevel *top_level = meaning->outermost->top_level;
  const size_t *above = map_get(&top_level->forms_above, meaning->name);
  if (!top_level->form_count || !above || top_level->form_count > *above) return;
  Binding *classic = find_in_classic(meaning->outermost, meaning->name, true);
  if (!classic || (is_variable(classic) && is_variable(meaning->binding))) return;
  meaning->binding = classic;
  meaning->is_imported = true;
}
