#include "check/warnings.h"

#include "check/checker.h"
#include "expand/errors.h"
#include "runtime/text/symbol.h"
#include "syntax/diagnostic.h"

#include <string.h>

typedef struct {
  Checker checker;
  Expressions failing; // calls
} Walk;

static void check_calls(Expression *part, void *context) {
  Walk *walk = context;
  if (part->kind == EXPRESSION_IF && part->branch.test->kind == EXPRESSION_CONSTANT) {
    check_calls(*part->branch.test->constant == FALSE ? part->branch.alternative
                                                      : part->branch.consequent,
                walk);
    return;
  }
  visit_parts(part, check_calls, walk);
  if (part->kind != EXPRESSION_CALL) return;
  fact_of(&walk->checker, part);
  if (map_get(&walk->checker.failures, part)) PUSH(walk->checker.arena, walk->failing, part);
}

// " of NAME", unless the message starts with that name.
static const char *name_of_callee(Arena *arena, const Expression *call, const char *message) {
  if (call->call.callee->kind != EXPRESSION_REFERENCE) return "";
  const char *name = smelt_symbol_name(call->call.callee->reference->name).bytes;
  bool is_named = strncmp(message, name, strlen(name)) == 0 && message[strlen(name)] == ':';
  return is_named ? "" : arena_format(arena, " of %s", name);
}

static void describe_warning(Arena *arena, const Expression *call, const Failure *failure,
                             Diagnostic *warning) {
  const char *name = name_of_callee(arena, call, failure->message);
  describe_error(warning, call->position, "this call%s will fail: %s", name, failure->message);
  Position site = failure->site->position;
  if (!*name || site.offset == call->position.offset || position_place(site).is_built_in) return;
  warning->note_position = site;
  strcpy(warning->note, "it fails here");
}

void print_warnings(const CoreProgram *program) {
  print_expander_warnings(program->expander);
  Arena arena = {0};
  Walk walk = {.checker.arena = &arena};
  find_definitions(&walk.checker, program->forms);
  FOR_EACH (form, program->forms) check_calls(form, &walk);
  Map warned = {0}; // by position, since a macro may make many copies of a call
  FOR_EACH (call, walk.failing) {
    const Failure *failure = map_get(&walk.checker.failures, call);
    const void *key = (const void *)(uintptr_t)call->position.offset;
    bool follows_another = failure->site != call && map_get(&walk.checker.failures, failure->site);
    if (follows_another || !key || map_get(&warned, key) ||
        position_place(call->position).is_built_in)
      continue;
    map_put(&arena, &warned, key, call);
    Diagnostic warning;
    describe_warning(&arena, call, failure, &warning);
    print_warning(&warning);
  }
  arena_free(&arena);
}
