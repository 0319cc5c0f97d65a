#include "ir/ir.h"

#include "ir/sweep.h"
#include "runtime/control/procedure.h"
#include "runtime/data/record.h"
#include "runtime/text/symbol.h"
#include "syntax/source.h"

Node *new_node(Program *program, Op op, const Origin *origin) {
  Node *node = NEW(program->arena, Node);
  *node = (Node){.op = op, .id = ++program->last_id, .name = FALSE, .origin = origin};
  node->type = op == OP_FUNCTION || op == OP_CLOSURE || op == OP_SELF
                   ? type_of_kinds(KINDS(PROCEDURE))
                   : ANY_TYPE;
  return node;
}

// No value has the header tag, so this is never the null key.
static const void *constant_key(value constant) {
  return FROM_BITS(bits_of(constant) ^ TAG_HEADER);
}

bool has_constant_node(const Program *program, value constant) {
  return map_get(&program->constants, constant_key(constant));
}

Node *constant_node(Program *program, value constant) {
  const void *key = constant_key(constant);
  Node *node = map_get(&program->constants, key);
  if (node) return node;
  node = new_node(program, OP_CONSTANT, NULL);
  node->constant = constant;
  node->type = type_of_constant(constant);
  map_put(program->arena, &program->constants, key, node);
  return node;
}

Block *new_block(Program *program, Function *function) {
  Block *block = NEW(program->arena, Block);
  block->id = ++program->last_id;
  block->function = function;
  return block;
}

Node *add_parameter(Program *program, Block *block, value name) {
  Node *parameter = new_node(program, OP_PARAMETER, NULL);
  parameter->name = name;
  parameter->block = block;
  PUSH(program->arena, block->parameters, parameter);
  note_change(block->function);
  return parameter;
}

Function *new_function(Program *program, value name, const Origin *origin) {
  Function *function = NEW(program->arena, Function);
  *function =
      (Function){.program = program, .id = ++program->last_id, .name = name, .origin = origin};
  note_new_edges(function);
  function->entry = new_block(program, function);
  function->reference = new_node(program, OP_FUNCTION, origin);
  function->reference->function = function;
  function->reference->name = name;
  return function;
}

Global *new_global(Program *program, value name) {
  Global *global = NEW(program->arena, Global);
  *global = (Global){.id = ++program->last_id, .name = name};
  return global;
}

Origin *copy_origin(Program *program, const Origin *origin, const Origin *pending) {
  Origin *copy = arena_copy(program->arena, origin, sizeof *origin);
  copy->inner = origin;
  copy->pending = pending;
  if (pending)
    copy->assertions = join_assertions(program->arena, origin->assertions, pending->assertions);
  return copy;
}

void add_operand(Program *program, Node *node, Node *added) {
  PUSH(program->arena, node->operands, added);
  added->uses++;
  note_node_change(node);
}

void set_operand(Node *node, size_t index, Node *used) {
  node->operands.items[index] = used;
  used->uses++;
  note_node_change(node);
}

void set_primitive(Node *node, PrimitiveId id) {
  node->primitive = &primitives[id];
  note_node_change(node);
}

bool prove(Node *node, unsigned bits) {
  if ((node->proven & bits) == bits) return false;
  node->proven |= bits;
  note_node_change(node);
  return true;
}

void place_node(Program *program, Block *block, Node *node) {
  node->block = block;
  PUSH(program->arena, block->body, node);
  note_change(block->function);
}

void insert_node(Program *program, Block *block, size_t place, Node *node) {
  place_node(program, block, node);
  Node **body = block->body.items;
  for (size_t index = block->body.count - 1; index > place; index--) body[index] = body[index - 1];
  body[place] = node;
}

void add_target(Program *program, Block *block, Block *target) {
  PUSH(program->arena, block->targets, target);
  note_new_edges(block->function);
}

void set_target(Block *block, size_t index, Block *target) {
  block->targets.items[index] = target;
  note_new_edges(block->function);
}

Nodes copy_nodes(Program *program, Nodes nodes) {
  return (Nodes){arena_copy(program->arena, nodes.items, nodes.count * sizeof(void *)), nodes.count,
                 nodes.count};
}

static Node *new_operation(Program *program, Block *block, Op op, const Origin *origin,
                           Nodes operands) {
  Node *node = new_node(program, op, origin);
  node->block = block;
  node->operands = copy_nodes(program, operands);
  for (size_t index = 0; index < operands.count; index++) operand(node, index)->uses++;
  return node;
}

Node *append_node(Program *program, Block *block, Op op, const Origin *origin, Nodes operands) {
  Node *node = new_operation(program, block, op, origin, operands);
  place_node(program, block, node);
  return node;
}

Node *append_primitive(Program *program, Block *block, PrimitiveId id, const Origin *origin,
                       Nodes operands) {
  Node *node = append_node(program, block, OP_PRIMITIVE, origin, operands);
  node->primitive = &primitives[id];
  node->type = type_of_kinds(type_descriptions[node->primitive->result].kinds);
  if (id == PRIMITIVE_smelt_record) node->type.record = operand(node, 0)->constant;
  return node;
}

Node *set_exit(Program *program, Block *block, Op op, const Origin *origin, Nodes operands,
               Blocks targets) {
  block->targets =
      (Blocks){arena_copy(program->arena, targets.items, targets.count * sizeof(void *)),
               targets.count, targets.count};
  note_new_edges(block->function);
  return block->exit = new_operation(program, block, op, origin, operands);
}

Node *set_jump(Program *program, Block *block, const Origin *origin, Block *target,
               Nodes operands) {
  return set_exit(program, block, OP_JUMP, origin, operands, BLOCKS(target));
}

Node *append_list(Program *program, Block *block, const Origin *origin, Nodes elements,
                  Node *tail) {
  for (size_t index = elements.count; index--;)
    tail = append_primitive(program, block, PRIMITIVE_cons, origin,
                            NODES(elements.items[index], tail));
  return tail;
}

static void remove_node(Nodes *nodes, size_t index) {
  for (nodes->count--; index < nodes->count; index++) nodes->items[index] = nodes->items[index + 1];
}

void remove_operand(Node *node, size_t index) {
  remove_node(&node->operands, index);
  note_node_change(node);
}

void remove_parameter(Block *block, size_t index) {
  note_change(block->function);
  remove_node(&block->parameters, index);
  FOR_EACH (predecessor, block->predecessors) remove_operand(predecessor->exit, index);
}

uint32_t function_arity(const Function *function) {
  if (function->tag) return function->arity;
  uint32_t count = (uint32_t)function->entry->parameters.count;
  return function->has_rest ? ARITY_REST + count - 1 : count;
}

void give_tag(Program *program, Function *function) {
  function->arity = function_arity(function);
  function->tag = make_index(++program->last_tag);
  note_change(function);
}

void make_direct(Program *program, Block *block, Function *callee) {
  Node *call = block->exit;
  call->function = callee;
  note_change(block->function);
  if (!callee->has_rest) return;
  size_t first = callee->entry->parameters.count;
  Node *rest = append_list(program, block, call->origin, operands_from(call, first),
                           constant_node(program, NIL));
  call->operands.count = first;
  add_operand(program, call, rest);
}

Block *split_block(Program *program, Block *block, size_t first) {
  Block *rest = new_block(program, block->function);
  rest->body =
      copy_nodes(program, (Nodes){block->body.items + first, block->body.count - first, 0});
  rest->exit = block->exit;
  rest->targets = block->targets;
  rest->is_in_loop = block->is_in_loop;
  rest->is_cold = block->is_cold;
  FOR_EACH_NODE (node, rest) node->block = rest;
  block->body.count = first;
  block->exit = NULL;
  block->targets = NO_BLOCKS;
  note_new_edges(block->function);
  return rest;
}

Block *branch_on(Program *program, Block *block, Node *test, bool expected, Block *otherwise) {
  Block *passed = new_block(program, block->function);
  passed->is_cold = block->is_cold;
  set_exit(program, block, OP_BRANCH, test->origin, NODES(test),
           expected ? BLOCKS(passed, otherwise) : BLOCKS(otherwise, passed));
  return passed;
}

Block *split_after(Program *program, const Node *node) {
  Block *block = node->block;
  size_t place = 0;
  while (block->body.items[place] != node) place++;
  Block *rest = split_block(program, block, place + 1);
  set_jump(program, block, node->origin, rest, NO_NODES);
  return rest;
}

// Gives `block` parameters like those of `target`, and makes it pass them on.
static void forward_to(Program *program, Block *block, Block *target, const Origin *origin) {
  FOR_EACH (parameter, target->parameters)
    add_parameter(program, block, parameter->name)->type = parameter->type;
  set_jump(program, block, origin, target, block->parameters);
}

Block *split_edge(Program *program, Block *block, size_t target_index) {
  Block *middle = new_block(program, block->function);
  middle->is_cold = block->is_cold || block->targets.items[target_index]->is_cold;
  forward_to(program, middle, block->targets.items[target_index], block->exit->origin);
  set_target(block, target_index, middle);
  return middle;
}

Block *add_entry(Program *program, Function *function) {
  Block *old = function->entry;
  function->entry = new_block(program, function);
  forward_to(program, function->entry, old, function->origin);
  if (function->self) function->self->block = function->entry;
  return old;
}

unsigned count_operations(const Program *program, const Function *function, bool with_nested) {
  unsigned count = 0;
  bool adds_nested = with_nested && !program->is_closed;
  if (function->analyses & ANALYSIS_CONTENTS) {
    if (adds_nested)
      FOR_EACH (link, function->contents.links)
        if (!link.is_operand && link.node->op == OP_CLOSURE) count += link.node->function->size;
    return count + function->contents.operations;
  }
  FOR_EACH (block, function->blocks) {
    Op exit = block->exit->op;
    count += block->body.count + (exit != OP_JUMP && exit != OP_RETURN && exit != OP_UNREACHABLE);
    if (adds_nested)
      FOR_EACH (node, block->body)
        if (node->op == OP_CLOSURE) count += node->function->size;
  }
  return count;
}

bool function_accepts(const Function *function, size_t count) {
  size_t parameters = function->entry->parameters.count;
  return function->has_rest ? count + 1 >= parameters : count == parameters;
}

bool needs_check(const Node *node, size_t index) {
  return index < node->primitive->argument_count && node->primitive->arguments[index] != TYPE_ANY &&
         !(node->proven & 1U << index);
}

bool can_fail(const Node *node) {
  if (node->op != OP_PRIMITIVE) return false;
  if (node->primitive->flags & RAISES || node->is_spread) return true;
  if (node->primitive->flags & INDEXED && !(node->proven & PROVEN_IN_RANGE)) return true;
  for (size_t index = 0; index < node->primitive->argument_count; index++)
    if (needs_check(node, index)) return true;
  return false;
}

bool has_barrier(const Node *node) {
  return node->op == OP_PRIMITIVE && node->primitive->flags & BARRIER;
}

bool has_effect(const Node *node) {
  return node->op == OP_STORE || node->op >= OP_JUMP || (can_fail(node) && !node->is_total) ||
         (node->op == OP_PRIMITIVE && node->primitive->flags & (WRITES | PINNED));
}

static const void *field_key(value record_type, value index) {
  return FROM_BITS((uintptr_t)record_type_number(record_type) << 32 | bits_of(index) | 1);
}

bool is_field_mutable(const Program *program, value record_type, value index) {
  return program->is_unit || reflects_on(program, record_type) ||
         map_get(&program->mutable_fields, field_key(record_type, index));
}

void note_mutable_field(Program *program, value record_type, value index) {
  map_put(program->arena, &program->mutable_fields, field_key(record_type, index), record_type);
}

Position user_position(const Origin *origin) {
  for (; origin; origin = origin->caller)
    if (is_users(origin->position)) return origin->position;
  return (Position){0};
}

Place user_place(const Origin *origin) { return position_place(user_position(origin)); }

// A record's accessor is known to the user by its own name.
const char *checked_operation(const Node *node) {
  value procedure = node->origin->procedure;
  return node->primitive->arguments[0] == TYPE_RECORD && procedure != FALSE
             ? smelt_symbol_name(procedure).bytes
             : node->primitive->name;
}
