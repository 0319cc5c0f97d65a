// Import sets.
#include "expand/body.h"
#include "expand/errors.h"
#include "expand/library.h"
#include "expand/macro.h"
#include "expand/packing.h"
#include "expand/spelling.h"
#include "expand/top_level.h"
#include "runtime/text/symbol.h"
#include "syntax/datum.h"
#include "syntax/diagnostic.h"

#include <string.h>

// Imports are by spelling, even if a macro wrote them.
static Name *spelling_of(const Syntax *syntax, const Syntax *set) {
  if (!is_identifier(syntax))
    syntax_error(syntax->position, "malformed %s: expected a name", name_text(set->first->name));
  return name_of_symbol(syntax->name->symbol);
}

static Exports add_prefix(Exports inner, const Name *prefix, Pool *pool) {
  Arena *arena = pool->arena;
  SymbolName start = smelt_symbol_name(prefix->symbol);
  Exports result = {0};
  FOR_EACH (export, inner) {
    SymbolName end = smelt_symbol_name(export.name->symbol);
    char *text = arena_allocate(arena, start.length + end.length);
    memcpy(text, start.bytes, start.length);
    memcpy(text + start.length, end.bytes, end.length);
    export.name =
        name_of_symbol(*hold_in_pool(pool, smelt_intern(text, start.length + end.length)));
    PUSH(arena, result, export);
  }
  return result;
}

// Maps each name that `only`, `except` or `rename` mentions to the name that it is to have.
static Map mentioned_names(const Syntax *set, Syntaxes mentions, Exports inner, Pool *pool) {
  Map available = {0};
  FOR_EACH (export, inner) map_put(pool->arena, &available, export.name, export.binding);
  Map mentioned = {0};
  FOR_EACH (mention, mentions) {
    Syntaxes pair = {(Syntax *[]){mention, mention}, 2, 2};
    if (is_spelled(set->first, "rename") &&
        (!syntax_elements(pool, mention, &pair) || pair.count != 2))
      syntax_error(mention->position, "malformed rename: expected (old-name new-name)");
    Name *name = spelling_of(pair.items[0], set);
    if (!map_get(&available, name)) {
      Spelling spelling = {.written = name_text(name)};
      FOR_EACH (export, inner) consider_spelling(&spelling, name_text(export.name));
      syntax_error(pair.items[0]->position, "%s is not among the names of %s%s", name_text(name),
                   describe_syntax(pool, set->rest->first),
                   suggest_spelling(pool->arena, spelling));
    }
    map_put(pool->arena, &mentioned, name, spelling_of(pair.items[1], set));
  }
  return mentioned;
}

static Exports select_names(const Syntax *set, Syntaxes mentions, Exports inner, Pool *pool) {
  Map mentioned = mentioned_names(set, mentions, inner, pool);
  bool keeps_mentioned = !is_spelled(set->first, "except");
  bool keeps_others = !is_spelled(set->first, "only");
  Exports result = {0};
  FOR_EACH (export, inner) {
    Name *name = map_get(&mentioned, export.name);
    if (name) export.name = name;
    if (name ? keeps_mentioned : keeps_others) PUSH(pool->arena, result, export);
  }
  return result;
}

// A library's name holds no lists, which tells (only (a) b) from the library (only a).
static bool is_modified_set(Syntaxes parts) {
  if (parts.count < 2 || !is_syntax_pair(parts.items[1])) return false;
  const Syntax *head = parts.items[0];
  return is_spelled(head, "only") || is_spelled(head, "except") || is_spelled(head, "rename") ||
         is_spelled(head, "prefix");
}

static const Library *import_library(Syntax *name, const Scope *scope) {
  Library *library = require_library(name, scope);
  if (!library->is_built_in && !library->has_run)
    PUSH(lasting_pool(scope)->arena, scope->top_level->libraries, library);
  return library;
}

typedef struct DeferredImport {
  Expander *expander;
  const char *path;
  const Syntax *name;
  Binding *binding; // once it is known
} DeferredImport;

Binding *settle_binding(Binding *binding) {
  if (!binding || binding->kind != BINDING_DEFERRED) return binding;
  DeferredImport *import = binding->deferred;
  if (!import->binding) {
    const Library *library =
        find_built_in_library(import->expander, import->path, import->name->position);
    import->binding = settle_binding(map_get(&library->exports_by_name, import->name->name));
  }
  return import->binding;
}

// Built-in libraries are known to be right, and a thorough expansion checks that they are.
static bool is_trusted(const Scope *scope) {
  return scope->top_level->is_built_in && !scope->expander->is_thorough;
}

static bool names_library(Syntax *set, Pool *pool) {
  Syntaxes parts;
  return !syntax_elements(pool, set, &parts) || !is_modified_set(parts);
}

static Exports defer_imports(Syntax *library, Syntaxes names, const Scope *scope) {
  Pool *pool = scope->pool;
  const char *path = library_path(pool, library);
  Exports result = {0};
  FOR_EACH (name, names) {
    DeferredImport *import = NEW(pool->arena, DeferredImport);
    *import = (DeferredImport){.expander = scope->expander, .path = path, .name = name};
    PUSH(pool->arena, result,
         (Export){name->name, new_binding(pool, (Binding){BINDING_DEFERRED, .deferred = import})});
  }
  return result;
}

static Exports evaluate_set(Syntax *set, Scope *scope) {
  Syntaxes parts;
  if (!syntax_elements(scope->pool, set, &parts) || !is_modified_set(parts))
    return import_library(set, scope)->exports;
  if (is_trusted(scope) && is_spelled(parts.items[0], "only") &&
      names_library(parts.items[1], scope->pool))
    return defer_imports(parts.items[1], syntaxes_after(parts, 2), scope);
  enter_form(scope->expander, set->position);
  Exports inner = evaluate_set(parts.items[1], scope);
  leave_form(scope->expander);
  spend_work(scope->expander, inner.count * 8 * WORK_TO_MAKE, set->position);
  if (!is_spelled(parts.items[0], "prefix"))
    return select_names(set, syntaxes_after(parts, 2), inner, scope->pool);
  if (parts.count != 3)
    syntax_error(set->position, "malformed prefix: expected (prefix import-set name)");
  return add_prefix(inner, spelling_of(parts.items[2], set), scope->pool);
}

static Syntax *reject_ambiguous_name(const Macro *macro __attribute__((unused)), Syntax *use,
                                     Scope *scope __attribute__((unused)),
                                     Mark *mark __attribute__((unused))) {
  const Syntax *name = is_syntax_pair(use) ? use->first : use;
  syntax_error(name->position,
               "%s is imported twice, with different meanings; leave one out with except",
               name_text(name->name));
}

static const Macro ambiguous_macro = {.transform = reject_ambiguous_name, .takes_name = true};
static Binding ambiguous = {BINDING_MACRO, .macro = &ambiguous_macro};

static bool is_built_in_procedure(const Binding *binding) {
  return binding == &ambiguous || binding->kind == BINDING_PRIMITIVE ||
         (binding->kind == BINDING_VARIABLE && binding->variable->is_built_in);
}

// The meanings of these names differ so little that one of them serves a program that imports both.
static const char *preferred_library(const char *name) {
  if (strcmp(name, "hash") == 0) return "srfi/69.sld";
  if (strcmp(name, "make-bytevector") == 0) return "scheme/bytevector.sld";
  return strcmp(name, "string-upcase") == 0 || strcmp(name, "string-downcase") == 0
             ? "scheme/char.sld"
             : NULL;
}

// The later import wins, as it does in the systems that most libraries were written for. Some SRFIs
// disagree on a few names, and must be usable together all the same, in any order.
static Binding *resolve_conflict(const Scope *scope, Export export, Binding *earlier,
                                 const Syntax *set) {
  Binding *later = settle_binding(export.binding);
  earlier = settle_binding(earlier);
  if (earlier == later || is_empty_export(earlier)) return later;
  if (scope->top_level->is_built_in)
    syntax_error(set->position, "%s is imported twice, with different meanings",
                 name_text(export.name));
  if (!is_built_in_procedure(earlier) || !is_built_in_procedure(later)) {
    keep_warning(scope->expander, set->position,
                 arena_format(scope->pool->arena,
                              "%s is imported twice, with different meanings; this one holds",
                              name_text(export.name)));
    return later;
  }
  const char *path = preferred_library(name_text(export.name));
  if (!path) return &ambiguous;
  const Library *standard = find_built_in_library(scope->expander, path, set->position);
  Binding *preferred = settle_binding(map_get(&standard->exports_by_name, export.name));
  return preferred == earlier || preferred == later ? preferred : &ambiguous;
}

static void import_name(Scope *scope, Export export, const Syntax *set) {
  Map *imports = &scope->top_level->imports;
  Binding *earlier = map_get(imports, export.name);
  if (is_empty_export(export.binding) && resolve_name(export.name, scope).binding) return;
  if (scope->top_level->is_open)
    replace_by_import(scope, export.name, export.binding);
  else if (earlier && earlier != export.binding)
    export.binding = resolve_conflict(scope, export, earlier, set);
  map_put(lasting_pool(scope)->arena, imports, export.name, export.binding);
}

void import_sets(Syntaxes sets, Scope *scope) {
  FOR_EACH (set, sets) {
    // Its names are known not to conflict, so it saves start-up time by not copying them.
    if (is_trusted(scope) && names_library(set, scope->pool)) {
      const Library *library = require_library(set, scope);
      PUSH(scope->pool->arena, scope->top_level->fallbacks, &library->exports_by_name);
      continue;
    }
    Exports exports = evaluate_set(set, scope);
    FOR_EACH (export, exports) import_name(scope, export, set);
  }
}

void scan_import(const Form *form, Body *body) {
  if (!is_top_level_scope(body->scope) || !body->scope->top_level->is_program)
    syntax_error(form->origin.position, "import belongs at the top level of a program");
  body->scope->top_level->has_import = true;
  import_sets(form->operands, body->scope);
  note_declaration(form, DECLARES_IMPORTS);
}
