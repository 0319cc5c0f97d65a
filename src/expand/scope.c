#include "expand/scope.h"

#include "expand/build.h"
#include "expand/classic.h"
#include "expand/library.h"
#include "syntax/diagnostic.h"

static uint64_t scope_count;

Scope *new_top_level_scope(Expander *expander, TopLevel top_level) {
  Arena *arena = top_level.pool->arena;
  Scope *scope = NEW(arena, Scope);
  *scope = (Scope){.expander = expander,
                   .pool = top_level.pool,
                   .outermost = scope,
                   .number = ++scope_count,
                   .top_level = arena_copy(arena, &top_level, sizeof top_level)};
  return scope;
}

Scope *new_scope(Scope *parent) {
  Scope *scope = NEW(parent->pool->arena, Scope);
  *scope = *parent;
  scope->parent = parent;
  scope->bindings = (Map){0};
  scope->number = ++scope_count;
  return scope;
}

Binding *new_binding(Pool *pool, Binding binding) {
  return arena_copy(pool->arena, &binding, sizeof binding);
}

void rebind_name(Scope *scope, Name *name, Binding *binding) {
  if (!is_top_level_scope(scope)) name->is_bound_locally = true;
  name->last_scope = 0;
  map_put(lasting_pool(scope)->arena, &scope->bindings, name, binding);
}

void bind_identifier(Scope *scope, const Syntax *identifier, Binding *binding) {
  if (map_get(&scope->bindings, identifier->name))
    syntax_error(identifier->position, "%s is bound twice here", name_text(identifier->name));
  rebind_name(scope, identifier->name, binding);
}

Variable *bind_variable(Scope *scope, const Syntax *identifier) {
  Variable *variable = core_variable(scope->pool, identifier->name->symbol);
  bind_identifier(scope, identifier,
                  new_binding(scope->pool, (Binding){BINDING_VARIABLE, .variable = variable}));
  return variable;
}

// A walk outwards stops at the scope where the name's last one started, and takes its result.
static Binding *find_definition(Name *name, const Scope *start) {
  if (!name->is_bound_locally) return map_get(&start->outermost->bindings, name);
  const Scope *scope = start;
  while (scope->parent && scope->number != name->last_scope && !map_get(&scope->bindings, name))
    scope = scope->parent;
  if (scope->number != name->last_scope) name->last_binding = map_get(&scope->bindings, name);
  name->last_scope = start->number;
  return name->last_binding;
}

Binding *find_import(const TopLevel *top_level, Name *name) {
  Binding *binding = map_get(&top_level->imports, name);
  for (size_t index = 0; !binding && index < top_level->fallbacks.count; index++)
    binding = map_get(top_level->fallbacks.items[index], name);
  return settle_binding(binding);
}

Meaning resolve_without_classic(Name *name, const Scope *scope) {
  for (;;) {
    Binding *binding = find_definition(name, scope);
    if (binding) return (Meaning){binding, false, scope->outermost, name};
    if (!name->original) break;
    scope = name->mark->scope;
    name = name->original;
  }
  return (Meaning){find_import(scope->top_level, name), true, scope->outermost, name};
}

Meaning resolve_name(Name *name, const Scope *scope) {
  Meaning meaning = resolve_without_classic(name, scope);
  // Outside any procedure, code runs in its turn, before the definitions below it.
  bool runs_now = is_top_level_scope(scope);
  if (!meaning.binding)
    meaning.binding = find_in_classic(meaning.outermost, meaning.name, runs_now);
  else if (runs_now && !meaning.is_imported)
    keep_classic_meaning(&meaning);
  return meaning;
}

Binding *binding_of(const Syntax *syntax, const Scope *scope) {
  return is_identifier(syntax) ? resolve_name(syntax->name, scope).binding : NULL;
}

bool is_empty_export(const Binding *binding) {
  return binding && binding->kind == BINDING_VARIABLE && binding->variable->is_only_mentioned;
}

static bool is_free(Meaning meaning) {
  return !meaning.binding || is_empty_export(meaning.binding);
}

static const Binding *real_binding(Meaning meaning) {
  if (!meaning.binding) return find_in_classic(meaning.outermost, meaning.name, true);
  return is_free(meaning) ? NULL : meaning.binding;
}

// Nobody has asked for the names of (smelt classic), so they must not spoil a library's literals.
bool mean_the_same(Name *left, const Scope *left_scope, Name *right, const Scope *right_scope) {
  Meaning first = resolve_without_classic(left, left_scope);
  Meaning second = resolve_without_classic(right, right_scope);
  if (left->symbol == right->symbol && is_free(first) && is_free(second)) return true;
  const Binding *binding = real_binding(first);
  return binding && binding == real_binding(second);
}
