// Looks up each use's definition backwards through the blocks (Braun et al. 2013).
#include "optimize/tools/ssa.h"

#include "ir/graph.h"
#include "optimize/tools/clone.h"
#include "optimize/tools/redundant.h"

typedef struct {
  Program *program;
  Arena arena;
  unsigned mark; // of the variables that have several definitions
  Map *on_entry; // by block: from a variable to its definition there
  Map *on_exit;  // only for those that the block defines
} Repair;

Block *copy_block(Program *program, Block *source) {
  Block *block = new_block(program, source->function);
  block->is_cold = source->is_cold;
  FOR_EACH (parameter, source->parameters) {
    PUSH(program->arena, block->parameters, copy_node(program, parameter, block));
    LAST(block->parameters)->redefines = original_of(parameter);
  }
  FOR_EACH (node, source->body) {
    Node *copy = copy_node(program, node, block);
    copy->redefines = original_of(node);
    place_node(program, block, copy);
  }
  set_exit(program, block, OP_UNREACHABLE, NULL, NO_NODES, source->targets);
  block->exit = copy_node(program, source->exit, block);
  return block;
}

static Node *find_on_entry(Repair *repair, Block *block, Node *variable);

static Node *find_on_exit(Repair *repair, Block *block, Node *variable) {
  Node *found = map_get(&repair->on_exit[block->index], variable);
  return found ? found : find_on_entry(repair, block, variable);
}

static Node *find_on_entry(Repair *repair, Block *block, Node *variable) {
  Map *known = &repair->on_entry[block->index];
  Node *found = map_get(known, variable);
  if (found) return found;
  // Only a path that can never be taken gets as far as the function's entry.
  if (!block->predecessors.count) return constant_node(repair->program, UNDEFINED);
  if (block->predecessors.count == 1) {
    found = find_on_exit(repair, block->predecessors.items[0], variable);
    map_put(&repair->arena, known, variable, found);
    return found;
  }
  found = add_parameter(repair->program, block, variable->name);
  map_put(&repair->arena, known, variable, found);
  // The search never comes back to this block for another variable, so the order is kept.
  FOR_EACH (predecessor, block->predecessors)
    add_operand(repair->program, predecessor->exit, find_on_exit(repair, predecessor, variable));
  return found;
}

// Only a jump can pass the new parameters.
static void split_edges_into_joins(Program *program, Function *function) {
  order_blocks(program, function);
  FOR_EACH (block, function->blocks)
    FOR_EACH (target, block->targets)
      if (block->exit->op != OP_JUMP && target->predecessors.count > 1)
        split_edge(program, block, target_index);
}

static void define(Repair *repair, Map *definitions, Node *node) {
  if (original_of(node)->mark == repair->mark)
    map_put(&repair->arena, definitions, original_of(node), node);
}

static void rename_uses(Repair *repair, Block *block, size_t exit_operand_count) {
  Map current = {0};
  FOR_EACH (parameter, block->parameters) define(repair, &current, parameter);
  FOR_EACH_NODE (node, block) {
    // Consecutive closures may refer to one another.
    if (node->op == OP_CLOSURE)
      for (size_t index = node_index;
           index < block->body.count && block->body.items[index]->op == OP_CLOSURE; index++)
        define(repair, &current, block->body.items[index]);
    for (size_t index = 0;
         index < (node == block->exit ? exit_operand_count : node->operands.count); index++) {
      Node *variable = operand(node, index);
      if (variable->mark != repair->mark) continue;
      Node *found = map_get(&current, variable);
      if (!found) found = find_on_entry(repair, block, variable);
      set_operand(node, index, found);
    }
    define(repair, &current, node);
  }
}

void repair_definitions(Program *program, Function *function) {
  split_edges_into_joins(program, function);
  order_blocks(program, function);
  Repair repair = {.program = program, .mark = fresh_mark(program)};
  size_t count = function->blocks.count;
  repair.on_entry = NEW_ARRAY(&repair.arena, Map, count);
  repair.on_exit = NEW_ARRAY(&repair.arena, Map, count);
  size_t *exit_operand_counts = NEW_ARRAY(&repair.arena, size_t, count);

  Nodes nodes = number_nodes(&repair.arena, function);
  FOR_EACH (node, nodes)
    if (node->redefines) node->redefines->mark = repair.mark;
  FOR_EACH (node, nodes) define(&repair, &repair.on_exit[node->block->index], node);
  FOR_EACH (block, function->blocks)
    exit_operand_counts[block->index] = block->exit->operands.count;
  FOR_EACH (block, function->blocks) rename_uses(&repair, block, exit_operand_counts[block->index]);
  FOR_EACH (node, nodes) node->redefines = NULL;
  arena_free(&repair.arena);
  remove_redundant_parameters(function);
}
