#include "expand/top_level.h"

#include "expand/build.h"
#include "expand/classic.h"
#include "expand/expression.h"
#include "expand/identifiers.h"
#include "expand/library.h"
#include "expand/program.h"
#include "runtime/control/watch.h"

// NULL unless the binding is one that has a value.
static Expression *imported_value(const Variable *variable, const Binding *binding) {
  if (!binding || is_empty_export(binding) ||
      (binding->kind != BINDING_VARIABLE && binding->kind != BINDING_PRIMITIVE))
    return NULL;
  return refer_to_binding((SyntaxOrigin){.pool = variable->pool}, binding);
}

// A name that a macro inserts is new, and has no import whatever its spelling means to the macro.
bool start_with_import(Scope *scope, Name *name) {
  Variable *variable = top_level_variable(scope, name);
  const Binding *binding = find_import(scope->top_level, name);
  if (!binding) binding = find_in_classic(scope, name, true);
  variable->imported = imported_value(variable, binding);
  variable->is_assigned |= variable->imported != NULL;
  return variable->imported;
}

typedef struct {
  Scope *scope;
  const Name *alias;
  const void *meaning;
} Tie;

static void forget_alias_definition(void *context) {
  const Tie *tie = context;
  map_remove(&tie->scope->bindings, tie->alias);
  map_remove(&tie->scope->top_level->variables, tie->alias);
}

void tie_to_alias(Scope *scope, Name *alias, const void *meaning) {
  Pool *pool = keep_pool(alias->mark->pool);
  Tie *tie = arena_copy(pool->arena, &(Tie){scope, alias, meaning}, sizeof(Tie));
  PUSH(pool->arena, pool->cleanups, (Cleanup){forget_alias_definition, tie});
  let_stand_in_keep_pool(alias);
}

// An immutable environment can never define the name, and so need not remember it. At an open top
// level an import may replace the variable, so that has a pool to itself.
Binding *top_level_binding(Scope *scope, Name *name) {
  TopLevel *top_level = scope->top_level;
  Binding *binding = map_get(&top_level->variables, name);
  if (binding) return binding;
  Pool *pool = top_level->is_open ? keep_pool(new_pool()) : scope->pool;
  Variable *variable = core_variable(pool, *hold_in_pool(pool, name->symbol));
  variable->is_global = variable->is_only_mentioned = true;
  variable->is_private = top_level->is_immutable;
  binding = new_binding(pool, (Binding){BINDING_VARIABLE, .variable = variable});
  if (top_level->is_immutable) return binding;
  map_put(top_level->pool->arena, &top_level->variables, name, binding);
  if (!top_level->is_open) return binding;
  variable->is_open = variable->is_assigned = true;
  if (name->mark) tie_to_alias(scope, name, binding);
  start_with_import(scope, name);
  return binding;
}

Variable *top_level_variable(Scope *scope, Name *name) {
  return top_level_binding(scope, name)->variable;
}

Variable *find_top_level_variable(const Scope *scope, const Name *name) {
  const Binding *binding = map_get(&scope->top_level->variables, name);
  return binding ? binding->variable : NULL;
}

Variable *claim_variable(Scope *scope, Name *name) {
  Variable *variable = top_level_variable(scope, name);
  if (variable->macro_use.offset) open_top_level(scope, variable->macro_use);
  variable->is_assigned |= !variable->is_only_mentioned;
  variable->is_only_mentioned = false;
  variable->complaint = NULL;
  smelt_note_replaced(variable->watch);
  return variable;
}

// Code that is already compiled keeps the variable that it has. If that was unbound, the import
// gives it a value, as a definition would.
void replace_by_import(Scope *scope, Name *name, Binding *binding) {
  Variable *variable = find_top_level_variable(scope, name);
  bool was_unbound = variable && is_unbound(variable);
  if (variable && !was_unbound) {
    const Binding *before = resolve_name(name, scope).binding;
    if (before != settle_binding(binding)) map_remove(&scope->top_level->variables, name);
  }
  rebind_name(scope, name, NULL);
  if (!was_unbound) return;
  variable->imported = imported_value(variable, settle_binding(binding));
  if (variable->imported && variable->slot)
    PUSH(lasting_pool(scope)->arena, scope->top_level->newly_imported, variable);
}
