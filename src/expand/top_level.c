#include "expand/top_level.h"

#include "eval/watch.h"
#include "expand/build.h"
#include "expand/classic.h"
#include "expand/expression.h"
#include "expand/library.h"
#include "expand/program.h"

// NULL unless the binding is one that has a value.
static Expression *imported_value(const Scope *scope, const Binding *binding) {
  if (!binding || is_empty_export(binding) ||
      (binding->kind != BINDING_VARIABLE && binding->kind != BINDING_PRIMITIVE))
    return NULL;
  return refer_to_binding((SyntaxOrigin){.pool = lasting_pool(scope)}, binding);
}

// A name that a macro inserts is new, and has no import whatever its spelling means to the macro.
bool start_with_import(Scope *scope, Name *name) {
  Variable *variable = top_level_variable(scope, name);
  const Binding *binding = find_import(scope->top_level, name);
  if (!binding) binding = find_in_classic(scope, name);
  variable->imported = imported_value(scope, binding);
  variable->is_assigned |= variable->imported != NULL;
  return variable->imported;
}

Variable *top_level_variable(Scope *scope, Name *name) {
  TopLevel *top_level = scope->top_level;
  Variable *variable = map_get(&top_level->variables, name);
  if (variable) return variable;
  // An immutable environment can never define it, and so need not remember it.
  Pool *pool = top_level->is_immutable ? scope->pool : lasting_pool(scope);
  variable = core_variable(pool, name->symbol);
  variable->is_global = variable->is_only_mentioned = true;
  variable->is_private = top_level->is_immutable;
  if (top_level->is_immutable) return variable;
  map_put(pool->arena, &top_level->variables, name, variable);
  if (!top_level->is_open) return variable;
  variable->is_open = variable->is_assigned = true;
  if (name->mark) name->mark->pool->is_kept = true;
  start_with_import(scope, name);
  return variable;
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
  Variable *variable = map_get(&scope->top_level->variables, name);
  bool is_unbound = variable && variable->is_only_mentioned && !variable->imported;
  if (variable && !is_unbound) {
    const Binding *before = resolve_name(name, scope).binding;
    if (before != settle_binding(binding))
      map_put(lasting_pool(scope)->arena, &scope->top_level->variables, name, NULL);
  }
  rebind_name(scope, name, NULL);
  if (!is_unbound) return;
  variable->imported = imported_value(scope, settle_binding(binding));
  if (variable->imported && variable->slot)
    PUSH(lasting_pool(scope)->arena, scope->top_level->newly_imported, variable);
}
