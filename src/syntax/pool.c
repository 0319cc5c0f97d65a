#include "syntax/pool.h"

#include "runtime/text/symbol.h"
#include "syntax/keeper.h"

#include <stdlib.h>

Pools kept_pools;

value *hold_in_pool(Pool *pool, value object) {
  if (is_symbol(object) && !pool->is_collected) smelt_keep_symbol(object);
  if (is_symbol(object) ? smelt_is_symbol_kept(object) : !is_pointer(object))
    return arena_copy(pool->arena, (void *)&object, sizeof(value));
  PUSH(pool->arena, pool->roots, smelt_hold(object));
  return LAST(pool->roots);
}

void release_pool(Pool *pool) {
  while (pool->cleanups.count) {
    Cleanup cleanup = POP(pool->cleanups);
    cleanup.run(cleanup.context);
  }
  while (pool->roots.count) smelt_release(POP(pool->roots));
}

const char *adopt_text(Pool *pool, char *text) {
  const char *copy = arena_format(pool->arena, "%s", text);
  free(text);
  return copy;
}

Pool *new_pool(void) {
  Arena first = {0};
  Pool *pool = NEW(&first, Pool);
  pool->arena = NEW(&first, Arena);
  *pool->arena = first;
  pool->is_collected = true;
  return pool;
}

void free_pool(Pool *pool) {
  Arena arena = *pool->arena;
  arena_free(&arena);
}

Pool *keep_pool(Pool *pool) {
  static Arena arena;
  if (pool->is_collected && !pool->is_kept) PUSH(&arena, kept_pools, pool);
  pool->is_kept = true;
  return pool;
}

// Counting its memory brings on the collection that may end the hold.
void hold_pool(Pool *pool) {
  if (!pool->is_collected || keep_pool(pool)->holds++) return;
  pool->held_bytes = pool->arena->bytes;
  smelt_note_external_bytes(pool->held_bytes);
}

void let_pool_go(Pool *pool) {
  if (pool->is_collected && --pool->holds == 0) smelt_forget_external_bytes(pool->held_bytes);
}

static void forget_keeper(void *context) {
  Pool *pool = context;
  pool->keeper = NULL;
  let_pool_go(pool);
}

value pool_keeper(Pool *pool) {
  if (!pool->is_collected) return FALSE;
  if (pool->keeper) return pool->keeper;
  hold_pool(pool);
  value keeper = make_keeper(forget_keeper, pool);
  if (keeper != FALSE) pool->keeper = keeper;
  return keeper;
}
