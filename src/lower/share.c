#include "lower/share.h"

#include "expand/body.h"
#include "expand/build.h"
#include "expand/features.h"
#include "expand/files.h"
#include "expand/identifiers.h"
#include "expand/library.h"
#include "expand/packing.h"
#include "lower/manifest.h"
#include "runtime/data/bytevector.h"
#include "runtime/data/numeric_vector.h"
#include "runtime/data/pair.h"
#include "runtime/data/record.h"
#include "runtime/data/vector.h"
#include "runtime/text/symbol.h"
#include "syntax/datum.h"
#include "syntax/source.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
  Arena *arena;
  Literals literals;
} Search;

static void note_literal(Expression *part, void *context) {
  Search *search = context;
  if (part->kind != EXPRESSION_CONSTANT || part->has_keys) return;
  value literal = *part->constant;
  if (is_pair(literal) || is_vector(literal) || is_string(literal) ||
      smelt_numeric_type(kind_of(literal)))
    PUSH(search->arena, search->literals, part->constant);
}

Literals find_literals(Arena *arena, Expression *expression) {
  Search search = {.arena = arena};
  visit_expressions(expression, note_literal, &search);
  return search.literals;
}

// Nothing here polls, so values need no roots.
typedef struct {
  const CoreProgram *program;
  SyntaxOrigin origin;
  Expressions forms;
  ARRAY(value) entries;
} Sharing;

static void add_form(Sharing *sharing, Expression *form) {
  PUSH(sharing->origin.pool->arena, sharing->forms, form);
}

static value make_vector(const Sharing *sharing, size_t count, const value *elements) {
  return checked_result(sharing->origin, smelt_vector(count, elements));
}

// `library` is NULL for a primitive, and for a variable of the program, which has no `name` either.
static void add_entry(Sharing *sharing, const Library *library, size_t ordinal, value name,
                      value literals) {
  bool is_assigned = library && library->variables.items[ordinal]->is_assigned;
  value entry[ENTRY_SLOTS] = {[ENTRY_LIBRARY] = library ? library->path : FALSE,
                              [ENTRY_IS_BUILT_IN] = make_boolean(!library || library->is_built_in),
                              [ENTRY_ORDINAL] = make_index(ordinal),
                              [ENTRY_NAME] = name,
                              [ENTRY_IS_ASSIGNED] = make_boolean(is_assigned),
                              [ENTRY_LITERALS] = literals};
  PUSH(sharing->origin.pool->arena, sharing->entries, make_vector(sharing, ENTRY_SLOTS, entry));
}

// Gives the latest entry its value.
static void share(Sharing *sharing, Expression *object) {
  SyntaxOrigin origin = sharing->origin;
  Expression *index = core_constant(origin, make_index(sharing->entries.count - 1));
  add_form(sharing,
           core_primitive_call(origin, PRIMITIVE_smelt_share, EXPRESSIONS(origin, index, object)));
}

// (case-lambda (() variable) ((contents) (set! variable contents)))
static Expression *make_accessor(SyntaxOrigin origin, Variable *variable) {
  Variable *contents = core_temporary(origin.pool, "contents");
  Clause setter = {
      .body = core_expression(
          origin,
          (Expression){EXPRESSION_ASSIGN, .assign = {variable, core_reference(origin, contents)}})};
  PUSH(origin.pool->arena, setter.parameters, contents);
  Expression *accessor = core_lambda(origin, (Clause){.body = core_reference(origin, variable)});
  PUSH(origin.pool->arena, accessor->lambda.clauses, setter);
  return accessor;
}

static void share_literals(Sharing *sharing, const Library *library, size_t ordinal) {
  Variable *variable = library->variables.items[ordinal];
  Literals literals = find_literals(sharing->origin.pool->arena, variable->definition);
  value list = NIL;
  while (literals.count) list = cons(*POP(literals), list);
  if (list != NIL) add_entry(sharing, library, ordinal, variable->name, list);
}

static void share_library(Sharing *sharing, const Library *library) {
  SyntaxOrigin origin = sharing->origin;
  Map reached_types = {0};
  FOR_EACH (variable, library->variables)
    if (variable->is_reached && record_definition_of(variable))
      map_put(origin.pool->arena, &reached_types, record_definition_of(variable), variable);

  FOR_EACH (variable, library->variables) {
    const Syntax *type = record_definition_of(variable);
    // A pattern can use a type of the user's without reaching any of its procedures.
    if (variable->is_used_as_value ||
        (type && (!library->is_built_in || map_get(&reached_types, type))) ||
        (!library->is_built_in && (!variable->definition || variable->is_assigned))) {
      add_entry(sharing, library, variable_index, variable->name, FALSE);
      share(sharing, variable->is_assigned ? make_accessor(origin, variable)
                                           : core_reference(origin, variable));
    } else if (!library->is_built_in) {
      share_literals(sharing, library, variable_index);
    }
  }
}

// A library that a macro wrote may use variables of the program. Those are not yet defined when
// the libraries run, so each is shared as an assigned one is.
static value share_declarations(Sharing *sharing) {
  Variables variables = {0};
  value package = pack_declarations(sharing->program->expander, &variables);
  FOR_EACH (variable, variables) {
    variable->is_assigned = true;
    add_entry(sharing, NULL, 0, FALSE, FALSE);
    share(sharing, make_accessor(sharing->origin, variable));
  }
  return package;
}

static void share_primitives(Sharing *sharing) {
  for (PrimitiveId id = NO_PRIMITIVE + 1; id < PRIMITIVE_COUNT; id++) {
    const Variable *variable = primitive_variable(&primitives[id]);
    if (!variable->is_used_as_value) continue;
    add_entry(sharing, NULL, id, variable->name, FALSE);
    share(sharing, variable->definition);
  }
}

static value make_text(const Sharing *sharing, const char *text, size_t length) {
  return checked_result(sharing->origin, smelt_bytevector_from((const uint8_t *)text, length));
}

static value make_path(const Sharing *sharing, const char *path) {
  return make_text(sharing, path, strlen(path));
}

static void add_item(const Sharing *sharing, value *list, const char *path, value detail) {
  *list = cons(make_vector(sharing, 2, (value[]){make_path(sharing, path), detail}), *list);
}

static void describe_sources(const Sharing *sharing, value *manifest) {
  const Expander *expander = sharing->program->expander;
  char *folder = getcwd(NULL, 0);
  manifest[MANIFEST_HOME_FOLDER] = make_path(sharing, folder ? folder : "");
  free(folder);
  for (Paths paths = expander->library_paths; paths.count;)
    manifest[MANIFEST_LIBRARY_PATHS] =
        cons(make_path(sharing, POP(paths)), manifest[MANIFEST_LIBRARY_PATHS]);
  for (Paths features = added_features; features.count;)
    manifest[MANIFEST_FEATURES] =
        cons(make_path(sharing, POP(features)), manifest[MANIFEST_FEATURES]);
  // The program's own text is needed only for the libraries in it.
  const Source *own = sharing->program->source;
  FOR_EACH (file, expander->dependencies)
    if (strcmp(file.path, own->path) != 0)
      add_item(sharing, &manifest[MANIFEST_FILES], file.path,
               file.text ? make_text(sharing, file.text, file.length) : FALSE);
  if (expander->declarations.count)
    add_item(sharing, &manifest[MANIFEST_FILES], own->path,
             make_text(sharing, own->text, own->length));
}

static void share_all(void *context) {
  Sharing *sharing = context;
  const CoreProgram *program = sharing->program;
  SyntaxOrigin origin = sharing->origin;
  value manifest[MANIFEST_SLOTS];
  for (size_t slot = 0; slot < MANIFEST_SLOTS; slot++) manifest[slot] = NIL;
  add_form(sharing, NULL); // for the manifest, which is not complete until the end

  manifest[MANIFEST_DECLARATIONS] = share_declarations(sharing);
  share_primitives(sharing);
  FOR_EACH (library, program->expander->libraries)
    if (library->is_built_in) share_library(sharing, library);
  size_t done = 0;
  FOR_EACH (library, program->expander->libraries) {
    if (library->is_built_in) continue;
    allow_assignments_by_macros(library);
    FOR_EACH (form, library->forms) add_form(sharing, form);
    done += library->forms.count;
    share_library(sharing, library);
    manifest[MANIFEST_LIBRARIES] =
        cons(cons(library->path, template_keys_of(library->scope)), manifest[MANIFEST_LIBRARIES]);
  }
  while (done < program->forms.count) add_form(sharing, program->forms.items[done++]);

  describe_sources(sharing, manifest);
  manifest[MANIFEST_ENTRIES] = make_vector(sharing, sharing->entries.count, sharing->entries.items);
  manifest[MANIFEST_LAST_TYPE] = checked_result(
      origin, smelt_make_record_type(smelt_symbol("last"), make_vector(sharing, 0, NULL)));
  Expression *constant = core_constant(origin, make_vector(sharing, MANIFEST_SLOTS, manifest));
  sharing->forms.items[0] =
      core_primitive_call(origin, PRIMITIVE_smelt_link, EXPRESSIONS(origin, constant));
}

Expressions share_libraries(const CoreProgram *program) {
  Sharing sharing = {.program = program, .origin.pool = &program->expander->pool};
  // Only running out of memory can make it fail.
  if (!run_expander(program->expander, share_all, &sharing)) exit(EXIT_FAILURE);
  return sharing.forms;
}
