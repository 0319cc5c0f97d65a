#include "eval/reclaim.h"

#include "eval/unit.h"
#include "expand/library.h"
#include "runtime/data/record_numbers.h"
#include "runtime/memory/heap.h"

#include <stdlib.h>
#include <string.h>

enum { GROWTH_BYTES_MIN = 256 * 1024, BYTES_PER_NAME = 128 };

// A stretch of a pool's memory, or else a passing name.
typedef struct {
  const char *start, *end;
  Pool *pool;
} Stretch;

typedef struct {
  Arena arena;
  ARRAY(Stretch) stretches; // in the order of their addresses
  Pool *current;            // the one whose stretches are being added
  Map live;                 // the pools and names that have been marked
  Pools unscanned;
  size_t bytes; // of the pools that have been scanned
} Marking;

static void add_stretch(const char *start, const char *end, void *context) {
  Marking *marking = context;
  PUSH(&marking->arena, marking->stretches, (Stretch){start, end, marking->current});
}

static int compare_stretches(const void *left, const void *right) {
  uintptr_t first = (uintptr_t)((const Stretch *)left)->start;
  uintptr_t second = (uintptr_t)((const Stretch *)right)->start;
  return (first > second) - (first < second);
}

static int locate_address(const void *address, const void *item) {
  const Stretch *stretch = item;
  return ((uintptr_t)address >= (uintptr_t)stretch->end) -
         ((uintptr_t)address < (uintptr_t)stretch->start);
}

static void mark(Marking *marking, const void *address) {
  const Stretch *stretch = address
                               ? bsearch(address, marking->stretches.items,
                                         marking->stretches.count, sizeof *stretch, locate_address)
                               : NULL;
  if (!stretch) return;
  const void *owner = stretch->pool ? (const void *)stretch->pool : stretch->start;
  if (map_get(&marking->live, owner)) return;
  map_put(&marking->arena, &marking->live, owner, marking);
  if (stretch->pool) PUSH(&marking->arena, marking->unscanned, stretch->pool);
}

static void scan_stretch(const char *start, const char *end, void *context) {
  for (const char *word = start; word < end; word += sizeof(void *)) {
    const char *address = NULL;
    memcpy((void *)&address, word, sizeof address);
    if ((uintptr_t)address - (uintptr_t)start >= (size_t)(end - start)) mark(context, address);
  }
}

// What an alias means there is reached from the alias instead (expand/top_level.h).
static void mark_interaction(Marking *marking, const Scope *scope) {
  const TopLevel *top_level = scope->top_level;
  const Map *meanings[] = {&scope->bindings, &top_level->variables, &top_level->imports};
  Names names = all_names();
  FOR_EACH (name, names)
    for (size_t index = 0; index < sizeof meanings / sizeof *meanings; index++) {
      const Binding *binding = map_get(meanings[index], name);
      if (!binding || (meanings[index] == &top_level->variables && is_unbound(binding->variable)))
        continue;
      mark(marking, name);
      mark(marking, binding);
    }
  FOR_EACH (library, top_level->libraries) mark(marking, library);
  FOR_EACH (variable, top_level->newly_imported) mark(marking, variable);
}

static void settle_unbound_names(Marking *marking, TopLevel *top_level) {
  Names names = all_names();
  FOR_EACH (name, names) {
    const Binding *binding = map_get(&top_level->variables, name);
    if (binding && map_get(&marking->live, binding->variable->pool))
      mark(marking, name);
    else
      map_remove(&top_level->variables, name);
  }
}

static bool is_marked(const Name *name, void *context) {
  return map_get(&((const Marking *)context)->live, name);
}

static void scan_marked(Marking *marking) {
  while (marking->unscanned.count) {
    const Arena *arena = POP(marking->unscanned)->arena;
    marking->bytes += arena->bytes;
    arena_visit(arena, scan_stretch, marking);
  }
}

// What the evaluator's names lead to counts against the bound on memory. What is only held does so
// by itself, and must not make the collector wait longer to find that it is dead.
static void mark_all(Marking *marking, const Expander *evaluator) {
  static size_t noted_bytes;
  Names names = all_names();
  FOR_EACH (name, names)
    if (is_passing_name(name)) add_stretch((const char *)name, (const char *)(name + 1), marking);
  FOR_EACH (pool, kept_pools) {
    marking->current = pool;
    arena_visit(pool->arena, add_stretch, marking);
  }
  if (!marking->stretches.count) return;
  qsort(marking->stretches.items, marking->stretches.count, sizeof(Stretch), compare_stretches);
  FOR_EACH (library, evaluator->libraries) mark(marking, library);
  FOR_EACH (definition, evaluator->declarations) mark(marking, definition);
  if (evaluator->interaction) mark_interaction(marking, evaluator->interaction);
  scan_marked(marking);
  smelt_forget_external_bytes(noted_bytes);
  noted_bytes = marking->bytes;
  smelt_note_external_bytes(noted_bytes);
  FOR_EACH (pool, kept_pools)
    if (pool->holds) mark(marking, pool);
  scan_marked(marking);
  if (evaluator->interaction) settle_unbound_names(marking, evaluator->interaction->top_level);
}

// All are released before any is freed, since a cleanup may look into another.
static void collect_pools(Expander *evaluator) {
  map_clear(&evaluator->environments);
  map_clear(&evaluator->local_record_types);
  Marking marking = {0};
  mark_all(&marking, evaluator);
  FOR_EACH (pool, kept_pools)
    if (!map_get(&marking.live, pool)) release_pool(pool);
  size_t count = 0;
  FOR_EACH (pool, kept_pools) {
    if (map_get(&marking.live, pool))
      kept_pools.items[count++] = pool;
    else
      free_pool(pool);
  }
  kept_pools.count = count;
  sweep_names(is_marked, &marking);
  arena_free(&marking.arena);
}

// A pool grows little once it has been kept, so each is measured only once between collections.
static size_t counted_pools, counted_bytes;

static size_t count_bytes(void) {
  while (counted_pools < kept_pools.count)
    counted_bytes += kept_pools.items[counted_pools++]->arena->bytes;
  return counted_bytes + BYTES_PER_NAME * all_names().count;
}

void reclaim_memory(Expander *evaluator) {
  static size_t threshold = (size_t)2 * GROWTH_BYTES_MIN;
  free_dropped_places();
  smelt_free_unused_record_types();
  if (count_bytes() < threshold) return;
  collect_pools(evaluator);
  counted_pools = counted_bytes = 0;
  size_t live = count_bytes();
  threshold = live + live / 2 + GROWTH_BYTES_MIN;
}
