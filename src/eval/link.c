#include "eval/link.h"

#include "eval/unit.h"
#include "expand/body.h"
#include "expand/build.h"
#include "expand/features.h"
#include "expand/files.h"
#include "expand/identifiers.h"
#include "expand/library.h"
#include "expand/packing.h"
#include "lower/manifest.h"
#include "lower/share.h"
#include "runtime/data/bytevector.h"
#include "runtime/data/pair.h"
#include "runtime/data/vector.h"
#include "runtime/eval_bodies.h"

#include <string.h>

static Arena arena;
static value *manifest; // NULL if no program is running
static value *shared;   // by the index of the entry

static value manifest_part(size_t slot) { return manifest ? vector_slots(*manifest)[slot] : NIL; }

static size_t entry_count(void) {
  return manifest ? vector_count(manifest_part(MANIFEST_ENTRIES)) : 0;
}

static const value *entry_at(size_t index) {
  return vector_slots(vector_slots(manifest_part(MANIFEST_ENTRIES))[index]);
}

value smelt_link(value new_manifest) {
  evaluator = NULL; // any that there is has served a transformer
  manifest = smelt_hold(new_manifest);
  is_program_linked = true;
  shared = NEW_ARRAY(&arena, value, entry_count());
  for (size_t index = 0; index < entry_count(); index++) shared[index] = UNDEFINED;
  smelt_add_roots(shared, entry_count());
  return UNSPECIFIED;
}

value smelt_share(value index, value object) {
  shared[index_value(index)] = object;
  return UNSPECIFIED;
}

Expander *the_evaluator(void) {
  if (!evaluator) {
    evaluator = NEW(&arena, Expander);
    *evaluator = (Expander){.pool.arena = &arena,
                            .scratch = &evaluator->pool,
                            .compile_unit = compile_unit,
                            .is_evaluator = true,
                            .link_library = link_library};
  }
  return evaluator;
}

// With a NUL after it.
static const char *copy_text(value bytevector) {
  char *text = arena_allocate(&arena, object_length(bytevector) + 1);
  return memcpy(text, bytevector_bytes(bytevector), object_length(bytevector));
}

static void link_variable(Variable *variable, value *slot) {
  if (variable->is_assigned) {
    variable->accessor = core_variable(&evaluator->pool, variable->name);
    variable = variable->accessor;
    variable->is_global = true;
  }
  variable->slot = slot;
  variable->definition = NULL;
  // A built-in procedure may still be lowered in place of a call, but not with another record type.
  variable->is_linked = !variable->is_built_in || record_definition_of(variable);
}

// The program's own variables have the first entries.
static void link_program_variable(Variable *variable, size_t index) {
  variable->is_global = variable->is_assigned = true;
  link_variable(variable, &shared[index]);
}

#define FOR_EACH_IN_LIST(rest, list) for (value rest = (list); (rest) != NIL; (rest) = cdr(rest))

void prepare_evaluator(void) {
  if (!manifest || evaluator->home_folder) return;
  evaluator->home_folder = copy_text(manifest_part(MANIFEST_HOME_FOLDER));
  FOR_EACH_IN_LIST (rest, manifest_part(MANIFEST_LIBRARY_PATHS))
    PUSH(&arena, evaluator->library_paths, copy_text(car(rest)));
  added_features = (Paths){0};
  FOR_EACH_IN_LIST (rest, manifest_part(MANIFEST_FEATURES))
    PUSH(&arena, added_features, copy_text(car(rest)));
  FOR_EACH_IN_LIST (rest, manifest_part(MANIFEST_FILES)) {
    const value *file = vector_slots(car(rest));
    PUSH(&arena, evaluator->copies,
         file[1] == FALSE
             ? (Dependency){.path = copy_text(file[0])}
             : (Dependency){copy_text(file[0]), copy_text(file[1]), object_length(file[1])});
  }
  for (size_t index = 0; index < entry_count(); index++)
    if (entry_at(index)[ENTRY_LIBRARY] == FALSE && entry_at(index)[ENTRY_NAME] != FALSE)
      primitive_variable(&primitives[index_value(entry_at(index)[ENTRY_ORDINAL])])->slot =
          &shared[index];
  unpack_declarations(evaluator, manifest_part(MANIFEST_DECLARATIONS), link_program_variable);
}

// Only a transformer whose results vary can cause this.
static _Noreturn void fail_to_link(const Library *library) {
  syntax_error(library->name->position, "this library does not expand as it did for the program");
}

static void link_literals(const Library *library, const Variable *variable, value list) {
  if (!variable->definition) fail_to_link(library);
  Literals literals = find_literals(&arena, variable->definition);
  if ((int64_t)literals.count != smelt_proper_length(list)) fail_to_link(library);
  FOR_EACH (slot, literals) {
    *slot = car(list);
    list = cdr(list);
  }
}

void link_library(Library *library) {
  allow_assignments_by_macros(library);
  if (map_get(&evaluator->redefined_libraries, library->path)) return;
  FOR_EACH_IN_LIST (rest, manifest_part(MANIFEST_LIBRARIES))
    if (car(car(rest)) == library->path && !library->is_built_in) {
      library->has_run = true;
      hold_pool(library->scope->pool); // the program's keys lead into it for good
      adopt_template_keys(library->scope, cdr(car(rest)));
    }
  for (size_t index = 0; index < entry_count(); index++) {
    const value *entry = entry_at(index);
    if (entry[ENTRY_LIBRARY] != library->path ||
        entry[ENTRY_IS_BUILT_IN] != make_boolean(library->is_built_in))
      continue;
    size_t ordinal = index_value(entry[ENTRY_ORDINAL]);
    if (ordinal >= library->variables.count ||
        library->variables.items[ordinal]->name != entry[ENTRY_NAME])
      fail_to_link(library);
    library->variables.items[ordinal]->is_assigned |= entry[ENTRY_IS_ASSIGNED] != FALSE;
    if (entry[ENTRY_LITERALS] == FALSE)
      link_variable(library->variables.items[ordinal], &shared[index]);
    else
      link_literals(library, library->variables.items[ordinal], entry[ENTRY_LITERALS]);
  }
}
