#include "expand/strays.h"

#include "expand/errors.h"
#include "expand/expander.h"
#include "runtime/text/symbol.h"

typedef struct {
  const Scope *scope;
  Map visible; // the local variables whose scope the walk is in
} ScopeCheck;

static void set_visible(ScopeCheck *check, Variable *variable, bool is_visible) {
  if (variable)
    map_put(check->scope->pool->arena, &check->visible, variable, is_visible ? variable : NULL);
}

static void check_scopes(Expression *part, void *context) {
  ScopeCheck *check = context;
  if (part->kind == EXPRESSION_LAMBDA) {
    FOR_EACH (clause, part->lambda.clauses) {
      FOR_EACH (parameter, clause.parameters) set_visible(check, parameter, true);
      check_scopes(clause.body, check);
      FOR_EACH (parameter, clause.parameters) set_visible(check, parameter, false);
    }
  } else if (part->kind == EXPRESSION_LETREC) {
    FOR_EACH (binding, part->letrec.bindings) set_visible(check, binding.variable, true);
    visit_parts(part, check_scopes, check);
    FOR_EACH (binding, part->letrec.bindings) set_visible(check, binding.variable, false);
  } else {
    const Variable *variable = part->kind == EXPRESSION_ASSIGN      ? part->assign.variable
                               : part->kind == EXPRESSION_REFERENCE ? part->reference
                                                                    : NULL;
    if (variable && !variable->is_global && !map_get(&check->visible, variable))
      report_error(check->scope->expander, part->position,
                   arena_format(check->scope->pool->arena, "a macro uses %s outside its scope",
                                smelt_symbol_name(variable->name).bytes));
    visit_parts(part, check_scopes, check);
  }
}

void check_local_variables(Expression *expression, const Scope *scope) {
  // After an error, an unbound name that is assigned stands as a local variable.
  if (scope->expander->has_run_transformer && !scope->expander->errors.count)
    check_scopes(expression, &(ScopeCheck){.scope = scope});
}
