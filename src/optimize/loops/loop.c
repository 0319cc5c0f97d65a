#include "optimize/loops/loop.h"

#include <stdlib.h>

#include "ir/graph.h"

// A cycle that can be entered elsewhere too is not a natural loop.
static bool is_natural_head(const Block *block) {
  FOR_EACH (predecessor, block->predecessors)
    if (predecessor->index >= block->index && !dominates(block, predecessor)) return false;
  return block->is_loop_head;
}

static void add_preheader(Program *program, Block *head) {
  Blocks outside = {0};
  FOR_EACH (predecessor, head->predecessors)
    if (predecessor->index < head->index) PUSH(program->arena, outside, predecessor);
  if (outside.count == 1 && outside.items[0]->exit->op == OP_JUMP) return;
  Block *preheader = NULL;
  FOR_EACH (block, outside)
    FOR_EACH (target, block->targets) {
      if (target != head) continue;
      if (!preheader) preheader = split_edge(program, block, target_index);
      preheader->is_cold &= block->is_cold || head->is_cold;
      set_target(block, target_index, preheader);
    }
}

void add_preheaders(Program *program, Function *function) {
  find_dominators(program, function);
  FOR_EACH (block, function->blocks)
    if (is_natural_head(block)) add_preheader(program, block);
  find_dominators(program, function);
}

static int compare_order(const void *left, const void *right) {
  return (int)((*(Block *const *)left)->index - (*(Block *const *)right)->index);
}

static void add_member(Arena *arena, Loop *loop, Block *block) {
  if (loop_contains(loop, block)) return;
  map_put(arena, &loop->members, block, block);
  PUSH(arena, loop->blocks, block);
  loop->has_calls |= block->exit->op == OP_CALL;
}

static Loop *find_loop(Arena *arena, Block *head) {
  Loop *loop = NEW(arena, Loop);
  loop->head = head;
  add_member(arena, loop, head);
  FOR_EACH (predecessor, head->predecessors) {
    if (predecessor->index < head->index) continue;
    PUSH(arena, loop->latches, predecessor);
    add_member(arena, loop, predecessor);
  }
  FOR_EACH (block, loop->blocks)
    if (block != head)
      FOR_EACH (predecessor, block->predecessors) add_member(arena, loop, predecessor);
  qsort(loop->blocks.items, loop->blocks.count, sizeof(void *), compare_order);
  return loop;
}

Loops find_natural_loops(Arena *arena, const Function *function) {
  Loops loops = {0};
  Loop **headed = NEW_ARRAY(arena, Loop *, function->blocks.count);
  for (size_t index = function->blocks.count; index--;) {
    if (!is_natural_head(function->blocks.items[index])) continue;
    Loop *loop = find_loop(arena, function->blocks.items[index]);
    FOR_EACH (block, loop->blocks) {
      Loop *inner = headed[block->index];
      if (!inner || inner->outer) continue;
      inner->outer = loop;
      PUSH(arena, loop->inner, inner);
    }
    PUSH(arena, loops, headed[index] = loop);
  }
  return loops;
}
