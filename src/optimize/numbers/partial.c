#include "optimize/numbers/partial.h"

#include "ir/graph.h"
#include "optimize/flow/flow.h"
#include "optimize/tools/clone.h"

static bool is_partial(const Partials *partials, const Node *node) {
  return !is_static(node) && partials->guesses[node->index].is_partial;
}

Partials find_partials(Arena *arena, Nodes numbered, const Guess *guesses) {
  Partials partials = {.guesses = guesses, .last_uses = NEW_ARRAY(arena, unsigned, numbered.count)};
  FOR_EACH (node, numbered) {
    if (!guesses[node->index].fast) continue;
    if (is_partial(&partials, node)) PUSH(arena, partials.nodes, node);
    FOR_EACH (used, node->operands)
      if (is_partial(&partials, used)) partials.last_uses[used->index] = node->index;
  }
  return partials;
}

// The fast path has seen the operands' types, so doing this again cannot fail.
static void complete(const Partials *partials, Block *block, Node *node, unsigned mark) {
  if (!is_partial(partials, node) || node->mark == mark) return;
  node->mark = mark;
  FOR_EACH (used, node->operands) complete(partials, block, used, mark);
  Program *program = block->function->program;
  Node *whole = copy_node(program, node, block);
  whole->redefines = node;
  whole->is_total = is_generic_arithmetic(node);
  place_node(program, block, whole);
}

Block *complete_partials(const Partials *partials, const Node *place, Block *generic) {
  Program *program = generic->function->program;
  Block *block = generic;
  unsigned mark = fresh_mark(program);
  FOR_EACH (node, partials->nodes) {
    if (node->index >= place->index || partials->last_uses[node->index] < place->index ||
        !dominates(node->block, place->block))
      continue;
    if (block == generic) {
      block = new_block(program, generic->function);
      block->is_cold = true;
      set_jump(program, block, place->origin, generic, NO_NODES);
    }
    complete(partials, block, node, mark);
  }
  return block;
}
