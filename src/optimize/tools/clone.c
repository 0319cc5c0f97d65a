#include "optimize/tools/clone.h"

#include "ir/graph.h"

typedef struct {
  Program *program;
  Arena scratch;
  unsigned mark; // of the nodes that have been copied
  Nodes copies;
  Inlining inlinings[2]; // for the function itself, and for those nested in it
  bool is_in_nested;
} Cloning;

Node *copy_node(Program *program, Node *node, Block *block) {
  Node *copy = NEW(program->arena, Node);
  *copy = *node;
  copy->id = ++program->last_id;
  copy->block = block;
  copy->mark = 0;
  note_node_change(node); // since the uses of its operands are about to be miscounted
  copy->operands = copy_nodes(program, node->operands);
  for (size_t index = 0; index < copy->operands.count; index++) operand(copy, index)->uses++;
  return copy;
}

const Origin *inlined_origin(Inlining *inlining, const Origin *origin) {
  if (!origin || !inlining->call) return origin ? origin : inlining->call;
  Origin *inlined = map_get(&inlining->origins, origin);
  if (inlined) return inlined;
  // A nested function may run when the call has long returned.
  inlined = copy_origin(inlining->program, origin, inlining->is_nested ? NULL : inlining->call);
  inlined->caller = inlined_origin(inlining, origin->caller);
  inlined->depth = inlined->caller->depth + 1;
  map_put(inlining->scratch, &inlining->origins, origin, inlined);
  return inlined;
}

static Node *clone_node(Cloning *cloning, Node *node, Block *block) {
  Node *copy = NEW(cloning->program->arena, Node);
  *copy = *node;
  copy->id = ++cloning->program->last_id;
  copy->block = block;
  if (node->origin)
    copy->origin = inlined_origin(&cloning->inlinings[cloning->is_in_nested], node->origin);
  node->copy = copy;
  node->mark = cloning->mark;
  PUSH(&cloning->scratch, cloning->copies, copy);
  return copy;
}

static Blocks clone_blocks(Cloning *cloning, Function *source, Function *host);

static void clone_nested(Cloning *cloning, Node *closure) {
  Function *source = closure->function;
  Function *function = NEW(cloning->program->arena, Function);
  *function = *source;
  function->id = ++cloning->program->last_id;
  function->reference = closure;
  function->uncurried = NULL;
  function->contents = (Contents){0};
  note_new_edges(function);
  bool was_in_nested = cloning->is_in_nested;
  cloning->is_in_nested = true;
  function->blocks = clone_blocks(cloning, source, function);
  cloning->is_in_nested = was_in_nested;
  function->entry = function->blocks.items[0];
  closure->function = function;
}

static Blocks clone_blocks(Cloning *cloning, Function *source, Function *host) {
  Program *program = cloning->program;
  order_blocks(program, source);
  Blocks copies = {0};
  FOR_EACH (block, source->blocks) {
    Block *copy = new_block(program, host);
    copy->is_cold = block->is_cold;
    copy->is_loop_head = block->is_loop_head;
    copy->is_in_loop = block->is_in_loop;
    PUSH(program->arena, copies, copy);
  }
  FOR_EACH (block, source->blocks) {
    Block *copy = copies.items[block->index];
    FOR_EACH (target, block->targets)
      PUSH(program->arena, copy->targets, copies.items[target->index]);
    FOR_EACH (parameter, block->parameters)
      PUSH(program->arena, copy->parameters, clone_node(cloning, parameter, copy));
    FOR_EACH (node, block->body) {
      PUSH(program->arena, copy->body, clone_node(cloning, node, copy));
      if (node->op == OP_CLOSURE && !program->is_closed) clone_nested(cloning, node->copy);
    }
    copy->exit = clone_node(cloning, block->exit, copy);
  }
  return copies;
}

Blocks clone_body(Program *program, Function *source, Function *host, Node *self,
                  const Origin *call) {
  Cloning cloning = {.program = program, .mark = fresh_mark(program)};
  cloning.inlinings[0] = (Inlining){program, &cloning.scratch, call, .is_nested = false};
  cloning.inlinings[1] = (Inlining){program, &cloning.scratch, call, .is_nested = true};
  if (source->self) {
    source->self->mark = cloning.mark;
    source->self->copy = self;
    self->uses += source->self->uses;
  }
  Blocks copies = clone_blocks(&cloning, source, host);
  FOR_EACH (copy, cloning.copies) {
    copy->operands = copy_nodes(program, copy->operands);
    for (size_t index = 0; index < copy->operands.count; index++) {
      Node *used = operand(copy, index);
      if (used->mark == cloning.mark)
        copy->operands.items[index] = used->copy;
      else
        used->uses++;
    }
  }
  // A direct call of a nested function now calls its copy.
  FOR_EACH (copy, cloning.copies)
    if (copy->op == OP_CALL && copy->function && !program->is_closed)
      copy->function = operand(copy, 0)->function;
  arena_free(&cloning.scratch);
  return copies;
}

void return_to(Program *program, Block *block, Block *target) {
  if (!target || (block->exit->op != OP_RETURN && !is_tail_call(block))) return;
  if (block->exit->op == OP_RETURN) block->exit->op = OP_JUMP;
  add_target(program, block, target);
}
