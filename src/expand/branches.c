#include "expand/branches.h"

#include "expand/features.h"
#include "syntax/source.h"

typedef struct MissingBranch {
  Position position;
  const Scope *top_level;
  Syntaxes skipped; // its clauses
  Syntax *fallback;
} MissingBranch;

void note_missing_branch(const Form *form, Syntax *fallback) {
  Expander *expander = form->scope->expander;
  if (expander->is_evaluator || !is_users(form->origin.position)) return;
  MissingBranch branch = {form->origin.position, form->scope->outermost, form->operands, fallback};
  if (fallback) branch.skipped.count--;
  PUSH(expander->pool.arena, expander->missing_branches,
       arena_copy(expander->pool.arena, &branch, sizeof branch));
}

typedef struct {
  Arena *arena;
  Map seen;
  const char *text;
} Offer;

// Defining a feature does nothing for a library, or for a requirement that it be absent.
static void add_features(Offer *offer, const Syntax *requirement) {
  if (is_identifier(requirement) && !has_feature(requirement->name->symbol) &&
      !map_get(&offer->seen, requirement->name->symbol)) {
    map_put(offer->arena, &offer->seen, requirement->name->symbol, offer);
    offer->text = arena_format(offer->arena, "%.*s%s-D %s", MESSAGE_BYTES_MAX, offer->text,
                               *offer->text ? ", " : "; it offers ", name_text(requirement->name));
  }
  if (!is_syntax_pair(requirement) || requirement->is_shared ||
      !(is_spelled(requirement->first, "and") || is_spelled(requirement->first, "or")))
    return;
  for (const Syntax *rest = requirement->rest; is_syntax_pair(rest) && !rest->is_shared;
       rest = rest->rest)
    add_features(offer, rest->first);
}

static const char *describe_lack(Arena *arena, const MissingBranch *branch) {
  Offer offer = {.arena = arena, .text = ""};
  FOR_EACH (clause, branch->skipped) add_features(&offer, clause->first);
  return arena_format(arena, "has no branch for Smelt%s", offer.text);
}

typedef struct {
  value symbol;
  Position position;
  bool is_found;
  bool brings_names; // from text that is not in the form itself
} Search;

static void search_part(Syntax *part, void *context) {
  Search *search = context;
  search->is_found |= is_identifier(part) && part->name->symbol == search->symbol;
  search->is_found |= search->position.offset && part->position.offset == search->position.offset;
  search->brings_names |= is_spelled(part, "import") || is_spelled(part, "include") ||
                          is_spelled(part, "include-ci") || is_spelled(part, "include-shared") ||
                          is_spelled(part, "include-library-declarations");
}

// A form is to blame if a skipped clause has the name, though one with an `else` only at its own
// top level. Failing that, one with no `else` is to blame there if it might have brought the name
// in.
const char *blame_branch_for_name(Arena *arena, const Name *name, const Scope *scope) {
  const MissingBranch *culprit = NULL;
  FOR_EACH (branch, scope->expander->missing_branches) {
    Search search = {.symbol = name->symbol};
    visit_syntax(&(Pool){.arena = arena}, branch->skipped, search_part, &search);
    bool is_near = branch->top_level == scope->outermost;
    if (search.is_found && (is_near || !branch->fallback)) {
      culprit = branch;
      break;
    }
    if (!culprit && is_near && !branch->fallback && search.brings_names) culprit = branch;
  }
  if (!culprit) return NULL;
  Place place = position_place(culprit->position);
  return arena_format(arena, "; the cond-expand at %s:%u:%u %s", place.file, place.line,
                      place.column, describe_lack(arena, culprit));
}

void blame_branch_for_error(Expander *expander, Diagnostic *diagnostic) {
  FOR_EACH (branch, expander->missing_branches) {
    if (!branch->fallback || *diagnostic->note) continue;
    Search search = {.position = diagnostic->position};
    visit_syntax(&expander->pool, (Syntaxes){&branch->fallback, 1, 1}, search_part, &search);
    if (!search.is_found) continue;
    diagnostic->note_position = branch->position;
    snprintf(diagnostic->note, sizeof diagnostic->note, "this cond-expand %s",
             describe_lack(expander->pool.arena, branch));
  }
}
