#include "expand/unbound.h"

#include "expand/advice.h"
#include "expand/branches.h"
#include "expand/errors.h"
#include "expand/top_level.h"

#include <string.h>

// Finding advice takes time in proportion to the program.
enum { ADVISED_NAMES_MAX = 20 };

typedef struct Mention {
  const Syntax *identifier;
  const Scope *scope;
  Variable *variable;
  const Expression *use; // NULL for an export
  Syntax *call;
} Mention;

static const char *describe(const Mention *mention, bool is_export, const char *advice) {
  return arena_format(mention->scope->pool->arena,
                      is_export ? "%s is exported, but neither defined nor imported%s"
                                : "unbound name: %s%s",
                      name_text(mention->identifier->name), advice);
}

static Advice advise_on(const Mention *mention) {
  return advise_on_name(mention->scope->pool->arena, mention->identifier->name, mention->scope);
}

static void add_complaint(const Mention *mention) {
  if (!mention->variable->complaint)
    mention->variable->complaint = describe(mention, false, advise_on(mention).text);
}

Variable *mention_unbound(const Syntax *identifier, Scope *scope, const Expression *use,
                          Syntax *call) {
  Expander *expander = scope->expander;
  Meaning meaning = resolve_name(identifier->name, scope);
  const TopLevel *top_level = meaning.outermost->top_level;
  Mention mention = {identifier, scope, top_level_variable(meaning.outermost, meaning.name), use,
                     call};
  if (top_level->is_built_in)
    syntax_error(identifier->position, "%s", describe(&mention, !use, ""));
  // Nothing can define such a name later, and the evaluator makes no report at the end.
  if (top_level->is_immutable ||
      (expander->is_evaluator && !top_level->is_open && expander->missing_branches.count &&
       blame_branch_for_name(expander->scratch->arena, meaning.name, meaning.outermost)))
    add_complaint(&mention);
  if (!expander->is_evaluator)
    PUSH(expander->pool.arena, expander->mentions,
         arena_copy(expander->pool.arena, &mention, sizeof mention));
  return mention.variable;
}

Variable *export_unbound(const Syntax *identifier, Scope *scope) {
  return mention_unbound(identifier, scope, NULL, NULL);
}

void advise_on_variable(Expander *expander, Variable *variable) {
  FOR_EACH (mention, expander->mentions)
    if (mention->variable == variable) add_complaint(mention);
}

void place_unbound_error(Expander *expander, const char *message) {
  FOR_EACH (mention, expander->mentions) {
    const char *complaint = mention->variable->complaint;
    if (!complaint || strcmp(complaint, message) != 0) continue;
    excuse_names(expander, (Syntax *)mention->identifier);
    syntax_error(mention->identifier->position, "%s", message);
  }
}

// What `excused` holds for a name that has been reported, and is probably no keyword.
static char likely_variable;

// A transformer may mention a name that is defined further down. The names after what is probably
// a keyword may be no variables.
static bool is_to_be_reported(Expander *expander, const Mention *mention) {
  const void *excuse = map_get(&expander->excused, mention->identifier->name->symbol);
  bool is_covered = map_get(&expander->excused, mention->identifier);
  if (excuse && excuse != &likely_variable && mention->call && !is_covered)
    excuse_names(expander, mention->call);
  return mention->variable->is_only_mentioned && !excuse;
}

// A name is reported once.
static const char *take_report(Expander *expander, const Mention *mention, bool has_advice) {
  Advice advice = has_advice ? advise_on(mention) : (Advice){.text = ""};
  map_put(expander->pool.arena, &expander->excused, mention->identifier->name->symbol,
          &likely_variable);
  if (mention->call && advises_syntax(advice, expander)) excuse_names(expander, mention->call);
  return describe(mention, !mention->use, advice.text);
}

// Once a form has failed, there is no telling what it would have reached.
void report_unbound_names(const Scope *program, const Reach *reach) {
  Expander *expander = program->expander;
  bool has_failed = expander->errors.count;
  size_t advised = 0;
  FOR_EACH (mention, expander->mentions) {
    if (!is_to_be_reported(expander, mention)) continue;
    const void *key = mention->use ? (const void *)mention->use : mention->variable;
    bool is_own = mention->scope->outermost == program;
    if (!map_get(&reach->early_uses, key) && !(has_failed && is_own)) continue;
    if (program->top_level->has_import)
      report_error(expander, mention->identifier->position, take_report(expander, mention, true));
    else if (!mention->variable->complaint && advised++ < ADVISED_NAMES_MAX)
      add_complaint(mention);
  }
}

static void print_unbound_warnings(void *context) {
  Expander *expander = context;
  size_t count = 0;
  FOR_EACH (mention, expander->mentions) {
    if (!is_to_be_reported(expander, mention)) continue;
    Diagnostic warning;
    describe_error(&warning, mention->identifier->position, "%s",
                   take_report(expander, mention, count++ < ADVISED_NAMES_MAX));
    add_macro_note(expander, &warning);
    print_warning(&warning);
  }
}

void warn_of_unbound_names(Expander *expander) {
  run_expander(expander, print_unbound_warnings, expander);
}
