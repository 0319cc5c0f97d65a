#include "expand/identifiers.h"

#include "eval/bodies.h"
#include "runtime/data/pair.h"

MacroUse *current_macro_use;

// The aliases, by the symbols that stand in for them.
static Arena arena;
static Map aliases;

static void forget_alias(void *context) {
  const Name *alias = context;
  map_put(&arena, &aliases, *alias->stand_in, NULL);
  smelt_release(alias->stand_in);
}

value symbol_for_name(Name *name) {
  if (!name->mark) return name->symbol;
  if (!name->stand_in) {
    Pool *pool = name->mark->pool;
    name->stand_in = smelt_hold(smelt_uninterned_symbol(name->symbol));
    map_put(&arena, &aliases, *name->stand_in, name);
    PUSH(pool->arena, pool->cleanups, (Cleanup){forget_alias, name});
  }
  return *name->stand_in;
}

value smelt_identifier_to_symbol(value identifier) {
  SymbolName name = smelt_symbol_name(identifier);
  return smelt_intern(name.bytes, name.length);
}

// A symbol that has outlived its alias counts as its text.
Name *name_for_symbol(value symbol) {
  Name *alias = map_get(&aliases, symbol);
  return alias ? alias : name_of_symbol(smelt_identifier_to_symbol(symbol));
}

typedef struct TemplateName {
  Name *name;
  Scope *scope;
} TemplateName;

static void forget_template_name(void *context) {
  TemplateName *entry = context;
  __auto_type table = &entry->scope->expander->template_names;
  size_t index = table->count - 1;
  while (table->items[index] != entry) index--;
  table->items[index] = NULL;
  while (table->count && !LAST(*table)) table->count--;
}

// A key has meaning only for the expander that gave it, but may end up in the running program,
// which has another. Its lowest bit tells them apart, and none is zero.
static value key_at(const Expander *expander, size_t index) {
  return make_index(2 * (index + 1) + expander->is_evaluator);
}

value template_name_to_datum(Name *name, Scope *scope) {
  Expander *expander = scope->expander;
  Pool *pool = scope->pool;
  // Only a transformer is sure to be forgotten with its pool.
  if (!scope->macro_home) pool->is_kept = true;
  TemplateName *entry = NEW(pool->arena, TemplateName);
  *entry = (TemplateName){name, scope->macro_home ? scope->macro_home : scope->outermost};
  value key = key_at(expander, expander->template_names.count);
  PUSH(expander->pool.arena, expander->template_names, entry);
  PUSH(pool->arena, pool->cleanups, (Cleanup){forget_template_name, entry});
  return TAGGED("name", name->symbol, key);
}

static Map adopted_names; // the evaluator's, by the program's keys

static TemplateName *find_template_name(const Expander *expander, value key) {
  if (!is_index(key)) return NULL;
  if (index_value(key) % 2 != expander->is_evaluator) return map_get(&adopted_names, key);
  size_t index = index_value(key) / 2 - 1;
  return index < expander->template_names.count ? expander->template_names.items[index] : NULL;
}

value template_keys_of(const Scope *scope) {
  value keys = NIL;
  FOR_EACH (entry, scope->expander->template_names)
    if (entry && entry->scope == scope) keys = cons(key_at(scope->expander, entry_index), keys);
  return keys;
}

void adopt_template_keys(const Scope *scope, value keys) {
  for (value own = template_keys_of(scope); own != NIL && keys != NIL;
       own = cdr(own), keys = cdr(keys))
    map_put(&arena, &adopted_names, car(keys), find_template_name(scope->expander, car(own)));
}

static Mark *mark_for_scope(MacroUse *use, Scope *scope) {
  if (scope == use->mark->scope) return use->mark;
  Mark *mark = map_get(&use->other_marks, scope);
  if (!mark) {
    mark = new_mark(use->mark->pool, scope);
    map_put(mark->pool->arena, &use->other_marks, scope, mark);
  }
  return mark;
}

value smelt_rename(value symbol, value key) {
  MacroUse *use = current_macro_use;
  if (!use) return symbol;
  const TemplateName *entry = find_template_name(use->scope->expander, key);
  // A closure can outlive its transformer under `eval`, and then its keys are given out again.
  if (entry && entry->name->symbol != symbol) entry = NULL;
  return symbol_for_name(entry ? alias_of(entry->name, mark_for_scope(use, entry->scope))
                               : alias_of(name_for_symbol(symbol), use->mark));
}

static Name *rename_like(const Name *model, Name *name) {
  return model->mark ? alias_of(rename_like(model->original, name), model->mark) : name;
}

value smelt_rename_like(value model, value symbol) {
  const Name *alias = map_get(&aliases, model);
  if (!alias || map_get(&aliases, symbol)) return symbol;
  return symbol_for_name(rename_like(alias, name_for_symbol(symbol)));
}

value smelt_new_identifier(void) {
  value symbol = smelt_symbol("temporary");
  const MacroUse *use = current_macro_use;
  if (!use) return smelt_uninterned_symbol(symbol);
  return symbol_for_name(
      alias_of(name_of_symbol(symbol), new_mark(use->mark->pool, use->mark->scope)));
}

bool smelt_mean_the_same(value left, value right) {
  const MacroUse *use = current_macro_use;
  if (!use) return left == right;
  return mean_the_same(name_for_symbol(left), use->scope, name_for_symbol(right), use->scope);
}
