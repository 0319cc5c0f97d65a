#include "optimize/partial/shape.h"

#include "ir/graph.h"

static void resolve_operands(const Function *function) {
  FOR_EACH (block, function->blocks)
    FOR_EACH_NODE (node, block)
      for (size_t index = 0; index < node->operands.count; index++) operand(node, index);
}

const Shape *shape_of(Shapes *shapes, Function *function) {
  Shape *shape = map_get(&shapes->by_function, function);
  if (shape) return shape;
  Arena *arena = shapes->arena;
  map_put(arena, &shapes->by_function, function, shape = NEW(arena, Shape));
  find_dominators(function->program, function);
  resolve_operands(function);
  FOR_EACH (block, function->blocks)
    FOR_EACH_NODE (node, block) node->block = block;
  shape->nodes = number_nodes(arena, function);
  shape->live = find_live_nodes(arena, function, shape->nodes);
  shape->loops = find_natural_loops(arena, function);
  shape->innermost = NEW_ARRAY(arena, Loop *, function->blocks.count);
  size_t heads = 0;
  FOR_EACH (block, function->blocks) heads += block->is_loop_head;
  shape->is_reducible = heads == shape->loops.count;
  FOR_EACH (loop, shape->loops)
    FOR_EACH (block, loop->blocks)
      if (!shape->innermost[block->index]) shape->innermost[block->index] = loop;
  return shape;
}

void forget_shape(Shapes *shapes, const Function *function) {
  map_remove(&shapes->by_function, function);
}
