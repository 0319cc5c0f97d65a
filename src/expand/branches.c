#include "expand/branches.h"

#include "expand/features.h"
#include "syntax/datum.h"
#include "syntax/source.h"

#include <string.h>

// A running program may evaluate such forms without end, so only the latest are remembered.
enum { EVALUATED_BRANCHES_MAX = 32 };

// It has no pointer to the form's own pool, which would keep all that the form has defined.
typedef struct MissingBranch {
  Pool *pool;
  Position position;
  uint64_t top_level; // the number of that scope
  Syntaxes skipped;   // its clauses
  bool has_fallback;
  const char *note;    // for an error in its `else` clause
  Map fallback_places; // by `position_key`, the positions of the parts of its `else` clause
} MissingBranch;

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

static void note_place(Syntax *part, void *context) {
  MissingBranch *branch = context;
  if (!part->position.offset) return;
  map_put(branch->pool->arena, &branch->fallback_places, position_key(part->position), branch);
  attach_note(part->position, (ErrorNote){branch->position, branch->note});
}

static Syntax *copy_syntax(Pool *pool, Syntax *syntax, Pool *scratch) {
  return datum_to_syntax(&(Importer){.origin.pool = pool}, syntax_to_datum(scratch, syntax));
}

static void forget_oldest_branch(Expander *expander) {
  MissingBranch **branches = expander->missing_branches.items;
  let_pool_go(branches[0]->pool);
  memmove((void *)branches, (void *)(branches + 1),
          --expander->missing_branches.count * sizeof *branches);
}

void note_missing_branch(const Form *form, Syntax *fallback) {
  Expander *expander = form->scope->expander;
  if (!is_users(form->origin.position)) return;
  Pool *pool = expander->is_evaluator ? new_pool() : &expander->pool;
  hold_pool(pool);
  MissingBranch *branch = NEW(pool->arena, MissingBranch);
  *branch = (MissingBranch){.pool = pool,
                            .position = form->origin.position,
                            .top_level = form->scope->outermost->number,
                            .has_fallback = fallback};
  if (expander->is_evaluator && expander->missing_branches.count == EVALUATED_BRANCHES_MAX)
    forget_oldest_branch(expander);
  PUSH(expander->pool.arena, expander->missing_branches, branch);
  FOR_EACH (clause, form->operands) {
    if (clause == fallback) break;
    PUSH(pool->arena, branch->skipped,
         expander->is_evaluator ? copy_syntax(pool, clause, expander->scratch) : clause);
  }
  if (!fallback) return;
  branch->note =
      arena_format(pool->arena, "this cond-expand %s", describe_lack(pool->arena, branch));
  visit_syntax(expander->scratch, (Syntaxes){&fallback, 1, 1}, note_place, branch);
}

static const char *blame(Arena *arena, const MissingBranch *branch) {
  Place place = position_place(branch->position);
  return arena_format(arena, "; the cond-expand at %s:%u:%u %s", place.file, place.line,
                      place.column, describe_lack(arena, branch));
}

typedef struct {
  value symbol;
  bool is_found;
  bool brings_names; // from text that is not in the form itself
} Search;

static void search_part(Syntax *part, void *context) {
  Search *search = context;
  search->is_found |= is_identifier(part) && part->name->symbol == search->symbol;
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
    if (!position_source(branch->position)) continue; // its file has been freed
    Search search = {.symbol = name->symbol};
    visit_syntax(&(Pool){.arena = arena}, branch->skipped, search_part, &search);
    bool is_near = branch->top_level == scope->outermost->number;
    if (search.is_found && (is_near || !branch->has_fallback)) {
      culprit = branch;
      break;
    }
    if (!culprit && is_near && !branch->has_fallback && search.brings_names) culprit = branch;
  }
  return culprit ? blame(arena, culprit) : NULL;
}

static const MissingBranch *find_fallback_around(const Expander *expander, Position position) {
  FOR_EACH (branch, expander->missing_branches)
    if (map_get(&branch->fallback_places, position_key(position)) &&
        position_source(branch->position))
      return branch;
  return NULL;
}

const char *blame_branch_for_place(Arena *arena, const Expander *expander, Position position) {
  const MissingBranch *branch = find_fallback_around(expander, position);
  return branch ? blame(arena, branch) : "";
}

void blame_branch_for_error(Expander *expander, Diagnostic *diagnostic) {
  const MissingBranch *branch = find_fallback_around(expander, diagnostic->position);
  if (!branch || *diagnostic->note) return;
  diagnostic->note_position = branch->position;
  snprintf(diagnostic->note, sizeof diagnostic->note, "%s", branch->note);
}
