// Marks what is needed, starting from the effects of the first function, then drops the rest. A
// block parameter is needed only if a needed operation uses it, so dead loop variables go too.
#include "ir/sweep.h"

#include <limits.h>
#include <string.h>

#include "ir/graph.h"

typedef struct {
  Program *program;
  Arena scratch;
  unsigned mark;
  Nodes pending;
  Map seen_globals;
} Sweep;

static void need(Sweep *sweep, Node *node) {
  if (node->mark == sweep->mark) return;
  node->mark = sweep->mark;
  node->uses = node->calls = 0;
  PUSH(&sweep->scratch, sweep->pending, node);
}

static Node *need_operand(Sweep *sweep, Node *node, size_t index) {
  while (operand(node, index)->op == OP_COPY)
    node->operands.items[index] = operand(operand(node, index), 0);
  Node *used = operand(node, index);
  need(sweep, used);
  used->uses++;
  return used;
}

static Global *see_global(Sweep *sweep, Global *global) {
  if (!map_get(&sweep->seen_globals, global)) {
    map_put(&sweep->scratch, &sweep->seen_globals, global, global);
    global->is_read = false;
    global->writers.count = 0;
  }
  return global;
}

static void need_function(Sweep *sweep, Function *function) {
  if (function->mark == sweep->mark) return;
  function->mark = sweep->mark;
  function->index = UINT_MAX;
  function->is_recursive = function->escapes = false;
  order_blocks(sweep->program, function);
  FOR_EACH (block, function->blocks) {
    FOR_EACH (parameter, block->parameters) {
      parameter->block = block;
      parameter->index = (unsigned)parameter_index;
    }
    FOR_EACH_NODE (node, block) {
      node->block = block;
      if (node->replacement) continue;
      bool writes = node->op == OP_STORE || (node->op == OP_LOAD && node->global->is_register);
      if (writes) PUSH(sweep->program->arena, see_global(sweep, node->global)->writers, node);
      if (writes ? node->global->is_read || node->global->is_exported : has_effect(node))
        need(sweep, node);
    }
    if (block->exit->op == OP_CALL && block->targets.count)
      need(sweep, block->targets.items[0]->parameters.items[0]);
  }
  FOR_EACH (parameter, function->entry->parameters) need(sweep, parameter);
  if (function->self) need(sweep, function->self);
}

static void follow(Sweep *sweep, Node *node) {
  Program *program = sweep->program;
  if (node->op == OP_PARAMETER) {
    FOR_EACH (predecessor, node->block->predecessors)
      if (predecessor->exit->op == OP_JUMP) need_operand(sweep, predecessor->exit, node->index);
  } else if (node->op != OP_JUMP) {
    for (size_t index = 0; index < node->operands.count; index++) need_operand(sweep, node, index);
  }
  if (needs_code(node)) need_function(sweep, node->function);
  if (node->op == OP_FREE || (node->op == OP_CALL && node->function)) operand(node, 0)->calls++;
  if (node->primitive) program->uses_primitive[node->primitive->id] = true;
  if (is_primitive(node, PRIMITIVE_record_set))
    note_mutable_field(program, operand(node, 1)->constant, operand(node, 2)->constant);
  if (node->op == OP_LOAD && !see_global(sweep, node->global)->is_read) {
    node->global->is_read = true;
    node->global->index = (unsigned)program->globals.count;
    PUSH(program->arena, program->globals, node->global);
    FOR_EACH (store, node->global->writers) need(sweep, store);
  }
}

static void keep_needed(Nodes *nodes, const Nodes *deciding, unsigned mark) {
  size_t kept = 0;
  FOR_EACH (node, *deciding)
    if (node->mark == mark) nodes->items[kept++] = nodes->items[node_index];
  nodes->count = kept;
}

static void drop_unneeded(Function *function, unsigned mark) {
  FOR_EACH (block, function->blocks)
    if (block->exit->op == OP_JUMP)
      keep_needed(&block->exit->operands, &block->targets.items[0]->parameters, mark);
  FOR_EACH (block, function->blocks) {
    keep_needed(&block->parameters, &block->parameters, mark);
    keep_needed(&block->body, &block->body, mark);
  }
}

enum { IN_PROGRESS = UINT_MAX - 1 };

static void list_function(Sweep *sweep, Function *function);

static void list_referent(Sweep *sweep, const Node *node) {
  if (!needs_code(node)) return;
  list_function(sweep, node->function);
  if (node->op != OP_CALL && node->uses > node->calls) node->function->escapes = true;
}

static void list_function(Sweep *sweep, Function *function) {
  if (function->index == IN_PROGRESS) function->is_recursive = true;
  if (function->index != UINT_MAX) return;
  function->index = IN_PROGRESS;
  drop_unneeded(function, sweep->mark);
  if (function->self && !function->tag && function->self->uses > function->self->calls)
    function->escapes = true;
  FOR_EACH (block, function->blocks) {
    FOR_EACH_NODE (node, block) {
      list_referent(sweep, node);
      FOR_EACH (used, node->operands)
        if (used->op == OP_FUNCTION || used->op == OP_CLOSURE) list_referent(sweep, used);
    }
  }
  function->size = count_operations(sweep->program, function, true);
  function->index = (unsigned)sweep->program->functions.count;
  PUSH(sweep->program->arena, sweep->program->functions, function);
}

void sweep_program(Program *program) {
  Sweep sweep = {.program = program, .mark = fresh_mark(program)};
  program->functions.count = program->globals.count = 0;
  program->mutable_fields = (Map){0};
  memset(program->uses_primitive, program->is_open, sizeof program->uses_primitive);
  need(&sweep, program->start->reference);
  program->start->reference->uses++;
  while (sweep.pending.count) follow(&sweep, POP(sweep.pending));
  list_referent(&sweep, program->start->reference);
  arena_free(&sweep.scratch);
}
