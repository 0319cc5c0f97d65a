// Finding libraries. (foo bar) is the one that the program's own file defines, or else foo/bar.sld
// under a library path, or else built in. The names that start with `scheme` or `smelt` are looked
// for among the built-in ones first, so that a folder of another Scheme's libraries can be used.
#define _GNU_SOURCE // for memmem
#include "expand/library.h"

#include "expand/advice.h"
#include "expand/body.h"
#include "expand/expression.h"
#include "expand/files.h"
#include "expand/packing.h"
#include "runtime/text/symbol.h"
#include "syntax/datum.h"
#include "syntax/diagnostic.h"
#include "syntax/outline.h"
#include "syntax/read.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

#define PRIMITIVES_PATH "smelt/primitives.sld"
#define PRIVATE_FOLDER "smelt/private/"

bool is_private_library(const char *path) {
  return strcmp(path, PRIMITIVES_PATH) == 0 ||
         strncmp(path, PRIVATE_FOLDER, strlen(PRIVATE_FOLDER)) == 0;
}

// NULL if it cannot be part of a library's name.
static const char *name_part_text(Arena *arena, const Syntax *part) {
  if (part->kind == SYNTAX_CONSTANT && is_index(*part->constant))
    return arena_format(arena, "%" PRId64, fixnum_value(*part->constant));
  if (!is_identifier(part)) return NULL;
  SymbolName name = smelt_symbol_name(part->name->symbol);
  return name.length > 0 && strlen(name.bytes) == name.length ? name.bytes : NULL;
}

const char *library_path(Pool *pool, Syntax *name) {
  Syntaxes parts;
  if (!syntax_elements(pool, name, &parts) || parts.count == 0)
    syntax_error(name->position, "a library name is a list, such as (scheme base)");
  const char *path = "";
  FOR_EACH (part, parts) {
    const char *text = name_part_text(pool->arena, part);
    if (!text)
      syntax_error(part->position, "a library name holds only names and non-negative integers");
    path = arena_format(pool->arena, "%s%s%s", path, *path ? "/" : "", text);
    if (strlen(path) > PATH_MAX) syntax_error(name->position, "this library name is too long");
  }
  return arena_format(pool->arena, "%s.sld", path);
}

static const char *describe_cycle(Pool *pool, const Library *last, const Library *first) {
  const char *name = describe_syntax(pool, last->name);
  if (last == first) return name;
  return arena_format(pool->arena, "%s imports %s", describe_cycle(pool, last->importer, first),
                      name);
}

static void check_for_cycle(Expander *expander, const Library *library, Position position) {
  for (const Library *waiting = library->importer; waiting; waiting = waiting->importer)
    if (waiting->path == library->path && waiting->is_built_in == library->is_built_in)
      syntax_error(position, "libraries import each other: %s",
                   describe_cycle(expander->scratch, library, waiting));
}

// The evaluator may replace a library of the user's, or fail on it any number of times.
static Pool *pool_for_library(Expander *expander, bool is_built_in) {
  return expander->is_evaluator && !is_built_in ? keep_pool(new_pool()) : &expander->pool;
}

// Only a finished library is registered, so one that fails can be tried again.
static Library *load(Expander *expander, Pool *pool, Syntax *definition, const char *path,
                     bool is_built_in, Position position) {
  Arena *arena = expander->pool.arena;
  Scope *scope =
      new_top_level_scope(expander, (TopLevel){.pool = pool, .is_built_in = is_built_in});
  Form form = parse_form(&special_forms[FORM_scan_define_library], definition, scope);
  Library *library = NEW(pool->arena, Library);
  *library = (Library){.path = smelt_symbol(path),
                       .name = form.operands.items[0],
                       .is_built_in = is_built_in,
                       .importer = expander->loading};
  check_for_cycle(expander, library, position);
  expander->loading = library;
  expand_library(library, &form);
  expander->loading = library->importer;
  library->importer = NULL;
  if (expander->is_evaluator) expander->link_library(library);
  PUSH(arena, expander->libraries, library);
  map_put(arena, is_built_in ? &expander->built_in_libraries : &expander->user_libraries,
          library->path, library);
  return library;
}

static Library *load_from(Expander *expander, const Source *source, const char *path) {
  if (source->is_built_in) path = source->path; // it may have been asked for by a second name
  Pool *pool = pool_for_library(expander, source->is_built_in);
  Syntaxes forms = source->is_built_in && !expander->is_thorough ? read_outline(pool, source)
                                                                 : read_forms(pool, source, false);
  Syntax *definition = NULL;
  FOR_EACH (form, forms) {
    if (!is_syntax_pair(form) || !is_spelled(form->first, "define-library") ||
        !is_syntax_pair(form->rest))
      syntax_error(form->position, "a library's file can hold only define-library forms");
    if (strcmp(library_path(pool, form->rest->first), path) == 0) definition = form;
  }
  if (!definition)
    syntax_error(forms.count ? forms.items[0]->position : source->start,
                 "this file does not define the library that its name stands for");
  return load(expander, pool, definition, path, source->is_built_in, source->requested_at);
}

void add_export(Arena *arena, Library *library, Export export) {
  PUSH(arena, library->exports, export);
  map_put(arena, &library->exports_by_name, export.name, export.binding);
}

static void export_as(Expander *expander, Library *library, const char *name, Binding *binding) {
  add_export(expander->pool.arena, library, (Export){name_of_symbol(smelt_symbol(name)), binding});
}

// The two libraries that are made from tables. NULL for any other path.
static Library *synthesize(Expander *expander, const char *path) {
  bool is_core = strcmp(path, PRIVATE_FOLDER "core.sld") == 0;
  if (!is_core && strcmp(path, PRIMITIVES_PATH) != 0) return NULL;
  Library *library = NEW(expander->pool.arena, Library);
  *library = (Library){.path = smelt_symbol(path), .is_built_in = true};
  if (is_core)
    for (SpecialFormId id = 0; id < SPECIAL_FORM_COUNT; id++)
      export_as(expander, library, special_forms[id].name, special_form_binding(id));
  else
    for (PrimitiveId id = NO_PRIMITIVE + 1; id < PRIMITIVE_COUNT; id++)
      export_as(
          expander, library, primitives[id].name,
          new_binding(&expander->pool, (Binding){BINDING_PRIMITIVE, .primitive = &primitives[id]}));
  map_put(expander->pool.arena, &expander->built_in_libraries, library->path, library);
  return library;
}

// Where a library is to be had. At most one field is set.
typedef struct {
  Library *loaded;
  Syntax *definition;
  const Source *source;
} Whereabouts;

static bool is_found(Whereabouts place) { return place.loaded || place.definition || place.source; }

// R7RS-large gives some SRFIs a second name.
static const char *first_name_of(Arena *arena, const char *path) {
  static const char vectors[] = "scheme/vector/";
  if (strncmp(path, vectors, strlen(vectors)) == 0)
    return arena_format(arena, "srfi/160/%s", path + strlen(vectors));
  static const char *const names[][2] = {
      {"scheme/bitwise.sld", "srfi/151.sld"},
      {"scheme/box.sld", "srfi/111.sld"},
      {"scheme/charset.sld", "srfi/14.sld"},
      {"scheme/comparator.sld", "srfi/128.sld"},
      {"scheme/division.sld", "srfi/141.sld"},
      {"scheme/ephemeron.sld", "srfi/124.sld"},
      {"scheme/fixnum.sld", "srfi/143.sld"},
      {"scheme/flonum.sld", "srfi/144.sld"},
      {"scheme/generator.sld", "srfi/158.sld"},
      {"scheme/hash-table.sld", "srfi/125.sld"},
      {"scheme/ideque.sld", "srfi/134.sld"},
      {"scheme/ilist.sld", "srfi/116.sld"},
      {"scheme/list-queue.sld", "srfi/117.sld"},
      {"scheme/list.sld", "srfi/1.sld"},
      {"scheme/lseq.sld", "srfi/127.sld"},
      {"scheme/mapping.sld", "srfi/146.sld"},
      {"scheme/mapping/hash.sld", "srfi/146/hash.sld"},
      {"scheme/regex.sld", "srfi/115.sld"},
      {"scheme/set.sld", "srfi/113.sld"},
      {"scheme/show.sld", "srfi/166.sld"},
      {"scheme/sort.sld", "srfi/132.sld"},
      {"scheme/stream.sld", "srfi/41.sld"},
      {"scheme/text.sld", "srfi/135.sld"},
      {"scheme/vector.sld", "srfi/133.sld"},
  };
  for (size_t index = 0; index < sizeof names / sizeof *names; index++)
    if (strcmp(path, names[index][0]) == 0) return names[index][1];
  return path;
}

// Unlike `smelt_symbol`, this keeps nothing of a path that leads nowhere.
static value key_for(const char *path) { return smelt_intern(path, strlen(path)); }

static Whereabouts locate_built_in(Expander *expander, const char *path, Position position) {
  path = first_name_of(expander->scratch->arena, path);
  Library *loaded = map_get(&expander->built_in_libraries, key_for(path));
  if (!loaded) loaded = synthesize(expander, path);
  if (loaded) return (Whereabouts){.loaded = loaded};
  Source request = {.path = path, .requested_at = position};
  return (Whereabouts){.source = find_built_in_source(request)};
}

static Whereabouts locate_among_users(Expander *expander, const char *path, Position position) {
  Library *loaded = map_get(&expander->user_libraries, key_for(path));
  if (loaded) return (Whereabouts){.loaded = loaded};
  Syntax *definition = map_get(&expander->declared_libraries, key_for(path));
  if (definition) return (Whereabouts){.definition = definition};
  Source request = {.requested_at = position};
  return (Whereabouts){.source = find_under_library_paths(expander, request, path)};
}

// Gauche and Guile keep the library (foo) in foo.scm. A file of that name is more often a program,
// or a body that a library includes, so it counts only if it has the word that defines a library.
static Whereabouts locate_as_scm(Expander *expander, const char *path, Position position) {
  static const char word[] = "(define-library";
  path = arena_format(expander->pool.arena, "%.*s.scm", (int)(strlen(path) - strlen(".sld")), path);
  const Source *source =
      find_under_library_paths(expander, (Source){.requested_at = position}, path);
  bool is_library = source && memmem(source->text, source->length, word, strlen(word));
  return (Whereabouts){.source = is_library ? source : NULL};
}

static Whereabouts locate(const Syntax *name, const char *path, const Scope *scope) {
  Expander *expander = scope->expander;
  if (scope->top_level->is_built_in) return locate_built_in(expander, path, name->position);
  if (is_private_library(path))
    syntax_error(name->position, "this library is for the use of Smelt's own libraries only");
  bool is_reserved = is_spelled(name->first, "scheme") || is_spelled(name->first, "smelt");
  Whereabouts place =
      (is_reserved ? locate_built_in : locate_among_users)(expander, path, name->position);
  if (is_found(place)) return place;
  place = (is_reserved ? locate_among_users : locate_built_in)(expander, path, name->position);
  return is_found(place) ? place : locate_as_scm(expander, path, name->position);
}

const Library *find_built_in_library(Expander *expander, const char *path, Position position) {
  Whereabouts place = locate_built_in(expander, path, position);
  return place.source ? load_from(expander, place.source, path) : place.loaded;
}

Expression *refer_to_built_in(SyntaxOrigin origin, Expander *expander, const char *path,
                              const char *name) {
  const Library *library = find_built_in_library(expander, path, origin.position);
  Binding *binding = map_get(&library->exports_by_name, name_of_symbol(smelt_symbol(name)));
  return refer_to_binding(origin, settle_binding(binding));
}

bool library_exists(Syntax *name, const Scope *scope) {
  return is_found(locate(name, library_path(scope->pool, name), scope));
}

Library *require_library(Syntax *name, const Scope *scope) {
  Expander *expander = scope->expander;
  Arena *arena = scope->pool->arena;
  const char *path = library_path(scope->pool, name);
  Whereabouts place = locate(name, path, scope);
  if (place.loaded) return place.loaded;
  if (place.definition)
    return load(expander, pool_for_library(expander, false), place.definition, path, false,
                name->position);
  if (place.source) return load_from(expander, place.source, path);
  const char *searched = "";
  FOR_EACH (folder, expander->library_paths)
    if (strcmp(folder, BUILT_IN_FOLDER) != 0)
      searched = arena_format(arena, "%s%s%s", searched, *searched ? ", " : "; looked for ",
                              path_under(arena, folder, path));
  const char *text = describe_syntax(scope->pool, name);
  syntax_error(name->position, "cannot find the library %s among the built-in ones%s%s", text,
               searched, advise_on_library(arena, text));
}

// Takes the item out of an array, if it is there.
#define REMOVE(array, unwanted)                                                                    \
  do {                                                                                             \
    size_t count = 0;                                                                              \
    FOR_EACH (item, array)                                                                         \
      if (item != (unwanted)) (array).items[count++] = item;                                       \
    (array).count = count;                                                                         \
  } while (false)

void declare_library(Expander *expander, Syntax *definition) {
  value path = smelt_symbol(library_path(expander->scratch, definition->rest->first));
  const Library *replaced = map_get(&expander->user_libraries, path);
  const Syntax *earlier = map_get(&expander->declared_libraries, path);
  if (replaced) REMOVE(expander->libraries, replaced);
  if (earlier) REMOVE(expander->declarations, earlier);
  map_remove(&expander->user_libraries, path);
  map_put(expander->pool.arena, &expander->declared_libraries, path, definition);
  PUSH(expander->pool.arena, expander->declarations, definition);
}

void require_declared_library(Expander *expander, Syntax *definition) {
  const char *path = library_path(&expander->pool, definition->rest->first);
  if (!map_get(&expander->user_libraries, smelt_symbol(path)))
    load(expander, &expander->pool, definition, path, false, definition->position);
}

void scan_define_library(const Form *form, Body *body) {
  Expander *expander = form->scope->expander;
  if (!is_top_level_scope(body->scope) || !body->scope->top_level->is_program)
    syntax_error(form->origin.position, "define-library belongs at the top level of a file");
  Syntax *name = form->operands.items[0];
  value path = smelt_symbol(library_path(form->scope->pool, name));
  if (!body->scope->top_level->is_open &&
      (map_get(&expander->declared_libraries, path) || map_get(&expander->user_libraries, path)))
    syntax_error(name->position, "the library %s is already defined",
                 describe_syntax(form->scope->pool, name));
  keep_pool(form->scope->pool);
  map_put(expander->pool.arena, &expander->redefined_libraries, path, expander);
  map_clear(&expander->environments); // some may hold an earlier library of this name
  declare_library(expander, form->syntax);
  note_declaration(form, DECLARES_LIBRARY);
}
