// How often the code of each finding is likely to run, so that the hottest can come first. The
// findings in one procedure or loop share a rank, and so stay together.
#include "optimize/explain/reading.h"
#include "optimize/tools/heat.h"
#include "support/digraph.h"

// Beyond this, the depth says more about the length of a chain of calls than about the time.
enum { DEPTH_MAX = 8 };

// By block index. Each round finds the cycles that are left, and then cuts them at their heads. The
// natural loops would not do, since a generic copy adds some and makes others unnatural.
static unsigned *count_loops_around(Arena *arena, const Function *function) {
  Blocks blocks = function->blocks;
  unsigned *depths = NEW_ARRAY(arena, unsigned, blocks.count);
  bool *is_cut = NEW_ARRAY(arena, bool, blocks.count);
  for (unsigned round = 0; round < DEPTH_MAX && function->has_loops; round++) {
    Arena scratch = {0};
    Digraph graph = new_digraph(&scratch, blocks.count);
    FOR_EACH (block, blocks)
      FOR_EACH (target, block->targets)
        if (!is_cut[target->index] && !target->is_cold)
          add_edge(&graph, block->index, target->index);
    Components cycles = find_components(&graph);
    FOR_EACH (cycle, cycles) {
      FOR_EACH (index, cycle.vertices) depths[index] += cycle.is_cycle;
      is_cut[cycle.vertices.items[0]] = true;
    }
    arena_free(&scratch);
  }
  FOR_EACH (block, blocks)
    if (block->is_in_loop && !depths[block->index]) depths[block->index] = 1;
  return depths;
}

static const Procedure *home_at(const Reading *reading, Position position) {
  return position.offset ? map_get(&reading->outline->homes, position_key(position)) : NULL;
}

static void raise_rank(Reading *reading, const Procedure *procedure, Rank rank) {
  if (!procedure) return;
  Rank *known = map_get(&reading->ranks, procedure);
  if (!known)
    map_put(reading->journal->arena, &reading->ranks, procedure,
            known = NEW(reading->journal->arena, Rank));
  if (compare_ranks(rank, *known) > 0) *known = rank;
}

void rank_procedures(Reading *reading) {
  static const Temperature temperatures[] = {
      [HEAT_COLD] = RUNS_RARELY, [HEAT_WARM] = RUNS_SOMETIMES, [HEAT_HOT] = RUNS_OFTEN};
  Arena *arena = reading->journal->arena;
  Functions functions = reading->program->functions;
  unsigned *call_depths = NEW_ARRAY(arena, unsigned, functions.count);
  // Callers first.
  for (size_t index = functions.count; index--;) {
    const Function *function = functions.items[index];
    const unsigned *depths = count_loops_around(arena, function);
    FOR_EACH (block, function->is_kernel ? NO_BLOCKS : function->blocks) {
      if (block->is_cold || block->exit->op == OP_UNREACHABLE) continue;
      unsigned depth = call_depths[index] + function->is_recursive + depths[block->index];
      Rank rank = {temperatures[heat_of(block)], depth < DEPTH_MAX ? depth : DEPTH_MAX};
      FOR_EACH_NODE (node, block)
        raise_rank(reading, home_at(reading, written_at(reading->journal, node)), rank);
      const Function *callee = block->exit->function;
      if (callee && callee != function && call_depths[callee->index] < rank.depth)
        call_depths[callee->index] = rank.depth;
    }
  }
}

Rank rank_at(const Reading *reading, Position position) {
  const Procedure *home = home_at(reading, position);
  const Rank *rank = home ? map_get(&reading->ranks, home) : NULL;
  return rank ? *rank : (Rank){0};
}

void share_home(Reading *reading, Position position, Position other) {
  if (home_at(reading, other))
    map_put(reading->journal->arena, &reading->journal->outline.homes, position_key(position),
            (void *)home_at(reading, other));
}
