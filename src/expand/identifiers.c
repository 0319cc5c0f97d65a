#include "expand/identifiers.h"

#include "runtime/data/pair.h"
#include "runtime/eval_bodies.h"

MacroUse *current_macro_use;

// The aliases, by the symbols that stand in for them.
static Arena arena;
static Map aliases;

static void forget_alias(void *context) {
  const Name *alias = context;
  if (alias->stand_in) map_remove(&aliases, *alias->stand_in);
}

value symbol_for_name(Name *name) {
  if (!name->mark) return name->symbol;
  if (!name->stand_in) {
    Pool *pool = name->mark->pool;
    name->stand_in = hold_in_pool(pool, smelt_uninterned_symbol(name->symbol));
    map_put(&arena, &aliases, *name->stand_in, name);
    PUSH(pool->arena, pool->cleanups, (Cleanup){forget_alias, name});
  }
  return *name->stand_in;
}

static void drop_stand_in(void *context) {
  Name *alias = context;
  forget_alias(alias);
  alias->stand_in = NULL;
  alias->is_held_by_stand_in = false;
  let_pool_go(alias->mark->pool);
}

// The pool's own root is emptied, or each would keep the other for ever.
void let_stand_in_keep_pool(Name *alias) {
  if (!alias->stand_in || alias->is_held_by_stand_in) return;
  Pool *pool = alias->mark->pool;
  value *root = alias->stand_in;
  alias->stand_in = arena_copy(pool->arena, root, sizeof *root);
  *root = FALSE;
  alias->is_held_by_stand_in = true;
  hold_pool(pool);
  smelt_add_finalizer(*alias->stand_in, drop_stand_in, alias);
}

value symbol_of_identifier(value identifier) {
  SymbolName name = smelt_symbol_name(identifier);
  return smelt_intern(name.bytes, name.length);
}

typedef struct TemplateName {
  Name *name;
  Scope *scope;
  size_t index; // among the expander's
} TemplateName;

static void forget_template_name(void *context) {
  const TemplateName *entry = context;
  Expander *expander = entry->scope->expander;
  expander->template_names.items[entry->index] = NULL;
  PUSH(expander->pool.arena, expander->vacant_templates, entry->index);
}

// A key has meaning only for the expander that gave it, but may end up in the running program,
// which has another. Its lowest bit tells them apart, and none is zero.
static value key_at(const Expander *expander, size_t index) {
  return make_index(2 * (index + 1) + expander->is_evaluator);
}

static TemplateName *add_template_name(Pool *pool, Name *name, Scope *scope) {
  Expander *expander = scope->expander;
  bool may_reuse = expander->vacant_templates.count;
  if (!may_reuse) PUSH(expander->pool.arena, expander->template_names, NULL);
  size_t index = may_reuse ? POP(expander->vacant_templates) : expander->template_names.count - 1;
  TemplateName *entry = arena_copy(pool->arena, &(TemplateName){name, scope, index}, sizeof *entry);
  PUSH(pool->arena, pool->cleanups, (Cleanup){forget_template_name, entry});
  hold_in_pool(pool, name->symbol);
  if (is_top_level_scope(scope) && pool == lasting_pool(scope))
    PUSH(pool->arena, scope->top_level->templates, entry);
  return expander->template_names.items[index] = entry;
}

// A transformer is forgotten with its pool. Other code may run long after that, so its names get
// entries that belong to the top level, one for each.
static TemplateName *template_name_for(Name *name, Scope *scope) {
  TopLevel *top_level = scope->top_level;
  if (scope->macro_home) return add_template_name(scope->pool, name, scope->macro_home);
  TemplateName *entry = map_get(&top_level->template_keys, name);
  if (entry) return entry;
  if (name->mark && scope->pool != top_level->pool) hold_pool(name->mark->pool);
  entry = add_template_name(top_level->pool, name, scope->outermost);
  map_put(top_level->pool->arena, &top_level->template_keys, name, entry);
  return entry;
}

value template_name_to_datum(Name *name, Scope *scope) {
  return TAGGED("name", name->symbol,
                key_at(scope->expander, template_name_for(name, scope)->index));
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
  FOR_EACH (entry, scope->top_level->templates)
    keys = cons(key_at(scope->expander, entry->index), keys);
  return keys;
}

void adopt_template_keys(const Scope *scope, value keys) {
  for (value own = template_keys_of(scope); own != NIL && keys != NIL;
       own = cdr(own), keys = cdr(keys))
    map_put(&arena, &adopted_names, car(keys), find_template_name(scope->expander, car(own)));
}

// A template may run outside any use of a macro, as in a library's (define name #'car), and a
// transformer of the evaluator's may insert the result later. There may be no alias yet, so the
// result is a *loose* identifier: a symbol of its own, which is known to stand for its key.
static Map loose_by_key, keys_by_loose;

static value loose_identifier(value symbol, value key) {
  if (!is_index(key) || !(index_value(key) % 2 || is_program_linked)) return symbol;
  value *loose = map_get(&loose_by_key, key);
  if (loose && symbol_of_identifier(*loose) == symbol_of_identifier(symbol)) return *loose;
  if (loose) map_remove(&keys_by_loose, *loose); // its key has been given out again
  if (!loose) map_put(&arena, &loose_by_key, key, loose = smelt_hold(FALSE));
  *loose = smelt_uninterned_symbol(symbol);
  map_put(&arena, &keys_by_loose, *loose, key);
  return *loose;
}

value unless_loose(value symbol) {
  return map_get(&keys_by_loose, symbol) ? symbol_of_identifier(symbol) : symbol;
}

// NULL unless the symbol is a loose identifier from a top level that the evaluator knows.
static Name *alias_for_loose(value symbol, const Name *plain) {
  value key = map_get(&keys_by_loose, symbol);
  const TemplateName *entry = key && evaluator ? find_template_name(evaluator, key) : NULL;
  if (!entry || entry->name->symbol != plain->symbol || !is_top_level_scope(entry->scope))
    return NULL;
  TopLevel *top_level = entry->scope->top_level;
  if (map_get(&top_level->template_keys, entry->name) != entry) return NULL;
  if (!top_level->template_mark) top_level->template_mark = new_mark(top_level->pool, entry->scope);
  return alias_of(entry->name, top_level->template_mark);
}

// A symbol that has outlived its alias counts as its text.
Name *name_for_symbol(value symbol) {
  Name *alias = map_get(&aliases, symbol);
  if (alias) return alias;
  Name *plain = name_of_symbol(symbol_of_identifier(symbol));
  alias = alias_for_loose(symbol, plain);
  return alias ? alias : plain;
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
  if (!use) return loose_identifier(symbol, key);
  const TemplateName *entry = find_template_name(use->scope->expander, key);
  // A closure can outlive its transformer under `eval`, and then its keys are given out again.
  if (entry && entry->name->symbol != symbol) entry = NULL;
  return symbol_for_name(entry ? alias_of(entry->name, mark_for_scope(use, entry->scope))
                               : alias_of(name_for_symbol(symbol), use->mark));
}

static Name *rename_like(const Name *model, Name *name) {
  return model->mark ? alias_of(rename_like(model->original, name), model->mark) : name;
}

value identifier_like(value model, value symbol) {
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
  if (!use) return unless_loose(left) == unless_loose(right);
  return mean_the_same(name_for_symbol(left), use->scope, name_for_symbol(right), use->scope);
}
