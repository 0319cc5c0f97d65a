// Analyses of a function's blocks. Their results are kept in the blocks. Code that is about to read
// a result asks for its analysis first, which costs nothing unless the edges have changed since the
// last time. A change does not erase the results, so a pass can go on reading the old ones while it
// rewrites. Running an analysis again overwrites the `mark` of the blocks.
#ifndef SMELT_IR_GRAPH_H
#define SMELT_IR_GRAPH_H

#include "ir/ir.h"

// Finds the blocks that can be reached, in reverse postorder, with their `function`, `index`,
// `predecessors` and `is_loop_head`. Every cycle goes through a loop head.
void order_blocks(Program *program, Function *function);

// These put the blocks in order too.
void find_dominators(Program *program, Function *function);
// Sets `is_in_loop`, and tells whether any block is.
bool find_loops(Function *function);

static inline bool dominates(const Block *above, const Block *below) {
  return above->preorder <= below->preorder && below->postorder <= above->postorder;
}

// Whether its parameters get all their values from jumps, and none from a call or a caller.
static inline bool takes_only_jumps(const Block *block) {
  FOR_EACH (predecessor, block->predecessors)
    if (predecessor->exit->op != OP_JUMP) return false;
  return block->predecessors.count > 0;
}

// Sets the `index` of every parameter and operation, and returns them in that order.
Nodes number_nodes(Arena *arena, Function *function);
// The same from any number, without the list. It returns the next free number.
size_t number_nodes_from(Function *function, size_t first);

// For each block by index, the nodes that are live on entry to it, besides its parameters. It needs
// a closed function, with its blocks in order and its nodes numbered.
Nodes *find_live_nodes(Arena *arena, Function *function, Nodes numbered);

// The operands that hold values at run time: all but the callee of a direct call that has no use
// for its procedure.
static inline Nodes used_operands(const Node *node) {
  return operands_from(node, node->op == OP_CALL && node->function && !node->function->self);
}

#endif
