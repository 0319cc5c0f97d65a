#include "syntax/name.h"

#include "runtime/memory/heap.h"
#include "runtime/text/symbol.h"
#include "syntax/syntax.h"

static Arena arena;
static Names made, spare;
static Map by_symbol;

bool makes_passing_names;

Names all_names(void) { return made; }

Name *name_of_symbol(value symbol) {
  Name *name = map_get(&by_symbol, symbol);
  if (name) return name;
  name = spare.count ? POP(spare) : NEW(&arena, Name);
  if (!makes_passing_names) smelt_keep_symbol(symbol);
  *name =
      (Name){.symbol = symbol, .root = smelt_is_symbol_kept(symbol) ? NULL : smelt_hold(symbol)};
  map_put(&arena, &by_symbol, symbol, name);
  PUSH(&arena, made, name);
  return name;
}

bool is_passing_name(const Name *name) { return name->root && !smelt_is_symbol_kept(name->symbol); }

void sweep_names(bool (*is_in_use)(const Name *name, void *context), void *context) {
  size_t count = 0;
  FOR_EACH (name, made) {
    if (!is_passing_name(name) || is_in_use(name, context)) {
      made.items[count++] = name;
      continue;
    }
    map_remove(&by_symbol, name->symbol);
    smelt_release(name->root);
    PUSH(&arena, spare, name);
  }
  made.count = count;
}

Mark *new_mark(Pool *pool, struct Scope *scope) {
  return arena_copy(pool->arena, &(Mark){.pool = pool, .scope = scope}, sizeof(Mark));
}

Name *alias_of(Name *original, Mark *mark) {
  Name *alias = map_get(&mark->aliases, original);
  if (!alias) {
    alias = NEW(mark->pool->arena, Name);
    *alias = (Name){.symbol = original->symbol, .original = original, .mark = mark};
    map_put(mark->pool->arena, &mark->aliases, original, alias);
  }
  return alias;
}

const char *name_text(const Name *name) { return smelt_symbol_name(name->symbol).bytes; }
