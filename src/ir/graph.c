#include "ir/graph.h"

#include "support/digraph.h"

static void visit_block(Program *program, Function *function, Block *block, unsigned mark) {
  block->mark = mark;
  block->function = function;
  block->predecessors.count = 0;
  block->is_loop_head = false;
  block->index = UINT_MAX; // until its successors are done
  // Backwards, so that the first target comes first in the end.
  for (size_t index = block->targets.count; index--;) {
    Block *target = block->targets.items[index];
    if (target->mark != mark)
      visit_block(program, function, target, mark);
    else if (target->index == UINT_MAX)
      target->is_loop_head = true;
  }
  block->index = 0;
  PUSH(program->arena, function->blocks, block);
}

void order_blocks(Program *program, Function *function) {
  if (function->analyses & ANALYSIS_ORDER) return;
  function->analyses |= ANALYSIS_ORDER;
  Blocks *blocks = &function->blocks;
  blocks->count = 0;
  visit_block(program, function, function->entry, fresh_mark(program));
  for (size_t low = 0, high = blocks->count - 1; low < high; low++, high--) {
    Block *swapped = blocks->items[low];
    blocks->items[low] = blocks->items[high];
    blocks->items[high] = swapped;
  }
  FOR_EACH (block, *blocks) {
    block->index = (unsigned)block_index;
    FOR_EACH (target, block->targets) PUSH(program->arena, target->predecessors, block);
  }
}

static Digraph block_graph(Arena *arena, const Function *function) {
  Digraph graph = new_digraph(arena, function->blocks.count);
  FOR_EACH (block, function->blocks)
    FOR_EACH (target, block->targets) add_edge(&graph, block->index, target->index);
  return graph;
}

static void number_tree(Block *block, unsigned *clock) {
  block->preorder = ++*clock;
  FOR_EACH (child, block->dominated) number_tree(child, clock);
  block->postorder = ++*clock;
}

void find_dominators(Program *program, Function *function) {
  if (function->analyses & ANALYSIS_DOMINATORS) return;
  order_blocks(program, function);
  function->analyses |= ANALYSIS_DOMINATORS;
  Arena scratch = {0};
  Digraph graph = block_graph(&scratch, function);
  unsigned *dominators = find_immediate_dominators(&graph);
  FOR_EACH (block, function->blocks) {
    block->dominated.count = 0;
    block->dominator = block->index ? function->blocks.items[dominators[block->index]] : NULL;
    if (block->dominator) PUSH(program->arena, block->dominator->dominated, block);
  }
  unsigned clock = 0;
  number_tree(function->entry, &clock);
  arena_free(&scratch);
}

// Marks the later blocks from which this one can be reached. If it starts from the first loop head
// that is not yet marked, those are exactly the blocks on cycles through that head (Kosaraju 1978).
static void mark_loop(Block *block, const Block *head) {
  if (block->is_in_loop || block->index < head->index) return;
  block->is_in_loop = true;
  FOR_EACH (predecessor, block->predecessors) mark_loop(predecessor, head);
}

bool find_loops(Function *function) {
  if (function->analyses & ANALYSIS_LOOPS) return function->has_loops;
  order_blocks(function->program, function);
  function->analyses |= ANALYSIS_LOOPS;
  function->has_loops = false;
  FOR_EACH (block, function->blocks) block->is_in_loop = false;
  FOR_EACH (block, function->blocks) {
    if (!block->is_loop_head) continue;
    mark_loop(block, block);
    function->has_loops = true;
  }
  return function->has_loops;
}

static inline size_t give_number(Node **listed, Node *node, size_t number) {
  if (listed) listed[number] = node;
  node->index = (unsigned)number;
  return number + 1;
}

// Numbers the nodes from `next` on, lists them in `listed` unless that is NULL, and returns the
// next free number.
static inline size_t number_into(Node **listed, Function *function, size_t next) {
  if (function->self) next = give_number(listed, function->self, next);
  FOR_EACH (block, function->blocks) {
    FOR_EACH (parameter, block->parameters) next = give_number(listed, parameter, next);
    FOR_EACH (node, block->body) next = give_number(listed, node, next);
    next = give_number(listed, block->exit, next);
  }
  return next;
}

size_t number_nodes_from(Function *function, size_t first) {
  return number_into(NULL, function, first);
}

Nodes number_nodes(Arena *arena, Function *function) {
  size_t count = function->self != NULL;
  FOR_EACH (block, function->blocks) count += block->parameters.count + block->body.count + 1;
  Nodes nodes = {NEW_ARRAY(arena, Node *, count), count, count};
  number_into(nodes.items, function, 0);
  return nodes;
}

// Walks back from the uses of each node to its definition, so the time is that of the live ranges.
Nodes *find_live_nodes(Arena *arena, Function *function, Nodes numbered) {
  Blocks *using = NEW_ARRAY(arena, Blocks, numbered.count);
  FOR_EACH (node, numbered) {
    Nodes operands = used_operands(node);
    FOR_EACH (used, operands)
      if (!is_static(used) && used->block != node->block)
        PUSH(arena, using[used->index], node -> block);
  }
  Nodes *live = NEW_ARRAY(arena, Nodes, function->blocks.count);
  FOR_EACH (node, numbered) {
    Blocks *pending = &using[node->index];
    while (pending->count) {
      Block *block = POP(*pending);
      Nodes *on_entry = &live[block->index];
      if (block == node->block || (on_entry->count && LAST(*on_entry) == node)) continue;
      PUSH(arena, *on_entry, node);
      FOR_EACH (predecessor, block->predecessors) PUSH(arena, *pending, predecessor);
    }
  }
  return live;
}
