#define _GNU_SOURCE // for strverscmp
#include "expand/advice.h"

#include "expand/branches.h"
#include "expand/built_in_files.h"
#include "expand/classic.h"
#include "expand/files.h"
#include "expand/library.h"
#include "expand/spelling.h"
#include "runtime/text/symbol.h"
#include "syntax/datum.h"
#include "syntax/outline.h"

#include <stdlib.h>
#include <string.h>
#include <unictype.h>
#include <unistr.h>

enum { LIBRARIES_NAMED_MAX = 3 };

// The catalogue: what each public built-in library exports. It is read from their declarations when
// it is first needed, and nothing is expanded.
typedef struct {
  const char *path, *name;
  Map exports;
} Listing;

typedef ARRAY(Listing) Catalogue;

// The standard's libraries come first, then the SRFIs by number. (scheme r5rs) repeats the others.
static int rank_of(const char *path) {
  if (strcmp(path, "scheme/r5rs.sld") == 0) return 3;
  return strncmp(path, "scheme/", strlen("scheme/")) == 0 ? 0
         : strncmp(path, "srfi/", strlen("srfi/")) == 0   ? 1
                                                          : 2;
}

static int compare_listings(const void *left, const void *right) {
  const char *first = ((const Listing *)left)->path;
  const char *second = ((const Listing *)right)->path;
  return rank_of(first) != rank_of(second) ? rank_of(first) - rank_of(second)
                                           : strverscmp(first, second);
}

static Catalogue read_catalogue(void) {
  static Arena arena;
  static Pool pool = {.arena = &arena};
  static Catalogue catalogue;
  if (catalogue.count) return catalogue;
  for (const BuiltInFile *file = built_in_files; file->path; file++) {
    if (!strstr(file->path, ".sld") || is_private_library(file->path)) continue;
    const Source *source = find_built_in_source((Source){.path = file->path});
    const Syntax *operands = read_outline(&pool, source).items[0]->rest;
    Listing listing = {.path = file->path, .name = describe_syntax(&pool, operands->first)};
    for (const Syntax *rest = operands->rest; is_syntax_pair(rest); rest = rest->rest)
      list_exports(&pool, rest->first, &listing.exports);
    PUSH(&arena, catalogue, listing);
  }
  if (catalogue.count) qsort(catalogue.items, catalogue.count, sizeof(Listing), compare_listings);
  return catalogue;
}

// The text is the names of the libraries, or NULL if none exports the name.
static Advice find_exporters(Arena *arena, Name *name) {
  Advice advice = {.name = name};
  Catalogue catalogue = read_catalogue();
  size_t count = 0;
  FOR_EACH (listing, catalogue) {
    if (!map_get(&listing.exports, name)) continue;
    if (count++ == 0) {
      advice = (Advice){.text = listing.name, .name = name, .path = listing.path};
      if (rank_of(listing.path) == 0) break;
    } else if (count <= LIBRARIES_NAMED_MAX && strcmp(listing.path, CLASSIC_PATH) != 0) {
      advice.text = arena_format(arena, "%s or %s", advice.text, listing.name);
    }
  }
  return advice;
}

bool has_meaning(Name *name, const Scope *scope) {
  Meaning meaning = resolve_name(name, scope);
  if (!meaning.binding || meaning.binding->kind != BINDING_VARIABLE) return meaning.binding;
  const Variable *variable = meaning.binding->variable;
  if (!variable->is_open) return !variable->is_only_mentioned;
  return variable->imported || (variable->slot && *variable->slot != UNDEFINED);
}

// Text that was pasted from a page or a word processor can look right and not be.
static const char *find_deceptive_character(Arena *arena, const Name *name) {
  ucs4_t character = 0;
  for (const uint8_t *text = (const uint8_t *)name_text(name);
       (text = u8_next(&character, text));) {
    if (character < 0x80 && !uc_is_cntrl(character)) continue;
    const char *what = uc_is_property_quotation_mark(character) ? "a typographic quotation mark"
                       : uc_is_property_dash(character)         ? "a typographic dash"
                       : uc_is_general_category(character, UC_SEPARATOR) ||
                               uc_is_general_category(character, UC_FORMAT) ||
                               uc_is_cntrl(character)
                           ? "an invisible character"
                           : NULL;
    if (what) return arena_format(arena, "; it holds %s, U+%04X", what, (unsigned)character);
  }
  return NULL;
}

static Advice find_in_own_libraries(Arena *arena, Name *name, const Scope *scope) {
  FOR_EACH (library, scope->expander->libraries) {
    if (library->is_built_in) continue;
    const Binding *exported = map_get(&library->exports_by_name, name);
    const Binding *defined = map_get(&library->scope->bindings, name);
    if ((!exported && !defined) || is_empty_export(exported)) continue;
    const char *text = describe_syntax(scope->pool, library->name);
    text = exported ? arena_format(arena, "; import it from %s", text)
                    : arena_format(arena, "; %s defines it, but does not export it", text);
    return (Advice){.text = text, .name = name, .binding = exported ? exported : defined};
  }
  return (Advice){0};
}

// A name that is in scope is preferred to any that would have to be imported.
static Advice find_near_name(Arena *arena, const Name *name, const Scope *scope) {
  Names names = all_names();
  Spelling spelling = {.written = name_text(name)};
  Advice advice = {0};
  FOR_EACH (other, names) {
    Spelling trial = spelling;
    if (!consider_spelling(&trial, name_text(other)) || !has_meaning(other, scope)) continue;
    spelling = trial;
    advice = (Advice){.name = other, .binding = resolve_name(other, scope).binding};
  }
  advice.text = suggest_spelling(arena, spelling);
  if (advice.name) return advice;
  FOR_EACH (other, names) {
    Spelling trial = spelling;
    if (!consider_spelling(&trial, name_text(other))) continue;
    Advice source = find_exporters(arena, other);
    if (!source.text) continue;
    spelling = trial;
    advice = source;
    advice.text = arena_format(arena, "; did you mean %s, from %s?", spelling.nearest, source.text);
  }
  return advice;
}

static Advice advise_on_spelling(Arena *arena, Name *name, const Scope *scope) {
  Advice advice = {.text = find_deceptive_character(arena, name)};
  if (!advice.text) advice = find_in_own_libraries(arena, name, scope);
  if (advice.text) return advice;
  advice = find_exporters(arena, name);
  if (!advice.text) return find_near_name(arena, name, scope);
  advice.text = arena_format(arena, "; import it from %s", advice.text);
  return advice;
}

Advice advise_on_name(Arena *arena, Name *name, const Scope *scope) {
  for (; name->original; name = name->original) scope = name->mark->scope;
  if (scope->top_level->is_built_in) return (Advice){.text = ""};
  Advice advice = advise_on_spelling(arena, name, scope);
  const char *blame = blame_branch_for_name(arena, name, scope);
  if (blame) advice.text = arena_format(arena, "%s%s", blame, advice.text);
  return advice;
}

bool advises_syntax(Advice advice, Expander *expander) {
  const Binding *binding = advice.binding;
  if (advice.path) {
    const Library *library = find_built_in_library(expander, advice.path, (Position){0});
    binding = settle_binding(map_get(&library->exports_by_name, advice.name));
  }
  return binding && (binding->kind == BINDING_MACRO || binding->kind == BINDING_SPECIAL_FORM);
}

const char *advise_on_keyword(const Syntax *identifier, const Scope *scope) {
  for (SpecialFormId id = 0; id < SPECIAL_FORM_COUNT; id++) {
    if (special_forms[id].usage || !is_spelled(identifier, special_forms[id].name) ||
        binding_of(identifier, scope))
      continue;
    Arena *arena = scope->pool->arena;
    return arena_format(arena, "; %s is unbound here%s", special_forms[id].name,
                        advise_on_name(arena, identifier->name, scope).text);
  }
  return "";
}

const char *advise_on_library(Arena *arena, const char *name) {
  // One SRFI's number is no misspelling of another's.
  if (strncmp(name, "(srfi ", strlen("(srfi ")) == 0) return "";
  Catalogue catalogue = read_catalogue();
  Spelling spelling = {.written = name};
  FOR_EACH (listing, catalogue) consider_spelling(&spelling, listing.name);
  return suggest_spelling(arena, spelling);
}
