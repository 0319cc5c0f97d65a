// Worker/wrapper: pairs, records, closures and multiple values travel as their separate fields,
// through the parameters of blocks and functions, and as results.
//
//   (let loop ((i 0) (sums (cons 0 0)))                 (let loop ((i 0) (a 0) (b 0))
//     ... (loop (+ i 1) (cons (cdr sums) i)))     =>      ... (loop (+ i 1) b i))
//
// If everything that reaches a parameter comes from constructors and is only ever taken apart, no
// one can tell. If an object is also needed whole, it is built again at that place, and that is
// done only where flow analysis has shown that nothing compares or changes it.
//
// A function whose result is unboxed returns several.
#include "optimize/higher_order/unbox.h"

#include "optimize/explain/journal.h"
#include "optimize/passes.h"
#include "optimize/tools/clone.h"

static size_t field_count(const Node *shape) { return shape->operands.count - first_field(shape); }

// Appends what gives one field of `object`. The simplifier folds it where the constructor is in
// sight.
static Node *take_field(Program *program, Block *block, const Node *shape, Node *object,
                        size_t field) {
  const Origin *origin = block->exit->origin;
  if (object->primitive == shape->primitive && object->op == shape->op) {
    note_taken_apart(program->journal, object);
    return operand(object, first_field(shape) + field);
  }
  Node *index = constant_node(program, make_index(field));
  Node *access = NULL;
  if (shape->op == OP_CLOSURE) {
    access = append_node(program, block, OP_FREE, origin, NODES(object));
    access->function = shape->function;
    access->slot = (unsigned)field;
  } else if (is_primitive(shape, PRIMITIVE_cons)) {
    access = append_primitive(program, block, field ? PRIMITIVE_cdr : PRIMITIVE_car, origin,
                              NODES(object));
  } else if (first_field(shape)) {
    access = append_primitive(program, block, PRIMITIVE_record_ref, origin,
                              NODES(object, shape->operands.items[0], index));
  } else {
    access = append_primitive(program, block, PRIMITIVE_values_ref, origin, NODES(object, index));
  }
  access->proven = PROVEN_OPERANDS | 1U << 2;
  return access;
}

static Node *build(Program *program, Block *block, const Node *shape, Nodes fields) {
  Node *object = append_node(program, block, shape->op, shape->origin,
                             (Nodes){shape->operands.items, first_field(shape), 0});
  FOR_EACH (field, fields) add_operand(program, object, field);
  object->primitive = shape->primitive;
  object->function = shape->function;
  object->type = shape->type;
  return object;
}

static const Channel *unboxed_channel(const Unboxing *unboxing, const Node *node) {
  const Channel *channel = parameter_channel(unboxing, node);
  return channel && channel->shape ? channel : NULL;
}

// An unboxed parameter's `copy` is a constructor over its fields, which will be dropped as unused.
static void split_parameters(Unboxing *unboxing, Block *block, Nodes *parameters) {
  Program *program = unboxing->program;
  Nodes body = block->body;
  block->body = NO_NODES;
  FOR_EACH (parameter, block->parameters) {
    const Channel *channel = unboxed_channel(unboxing, parameter);
    if (!channel) {
      PUSH(program->arena, *parameters, parameter);
      continue;
    }
    size_t first = parameters->count;
    for (size_t field = 0; field < field_count(channel->shape); field++)
      PUSH(program->arena, *parameters, new_node(program, OP_PARAMETER, NULL));
    Nodes fields = {parameters->items + first, parameters->count - first, 0};
    parameter->copy = build(program, block, channel->shape, fields);
    parameter->copy->lacks_identity = parameter->lacks_identity;
    parameter->copy->name = parameter->name;
  }
  FOR_EACH (node, body) PUSH(program->arena, block->body, node);
}

static Node *stand_in(const Unboxing *unboxing, Node *node) {
  return unboxed_channel(unboxing, node) ? node->copy : node;
}

// Makes the node's operands ready, appending to its block whatever has to be built again.
static void rewrite_operands(Unboxing *unboxing, Node *node) {
  Program *program = unboxing->program;
  Nodes operands = node->operands;
  Nodes rewritten = {0};
  FOR_EACH (used, operands) {
    const Channel *destination = destination_of(unboxing, node, used_index);
    const Channel *source = unboxed_channel(unboxing, used);
    Node *object = stand_in(unboxing, used);
    if (source || (destination && destination->shape)) note_node_change(node);
    if (destination && destination->shape) {
      for (size_t field = 0; field < field_count(destination->shape); field++)
        PUSH(program->arena, rewritten,
             take_field(program, node->block, destination->shape, object, field));
      continue;
    }
    if (source && !only_inspects(node, used_index, source->shape)) {
      object = copy_node(program, object, node->block);
      place_node(program, node->block, object);
    }
    PUSH(program->arena, rewritten, object);
  }
  node->operands = rewritten;
}

// An object with no fields leaves nothing to return, but every function has a result.
static void return_fields(Unboxing *unboxing, Block *block) {
  if (!block->exit->operands.count)
    add_operand(unboxing->program, block->exit, constant_node(unboxing->program, UNSPECIFIED));
}

// The call's target may have other predecessors, and may not use the first result, which is then
// left whole. So a new block takes what the callee now returns, and passes on what the target
// takes.
static void receive_fields(Unboxing *unboxing, Block *block, const Channel *result) {
  Program *program = unboxing->program;
  Block *target = block->targets.items[0];
  bool is_used = unboxed_channel(unboxing, target->parameters.items[0]) != NULL;
  size_t fields = field_count(result->shape), others = target->parameters.count - 1;
  Block *receiver = new_block(program, block->function);
  set_target(block, 0, receiver);
  Node *jump = set_jump(program, receiver, block->exit->origin, target, NO_NODES);
  if (!is_used) add_operand(program, jump, constant_node(program, UNSPECIFIED));
  if (fields + others == 0) add_parameter(program, receiver, FALSE);
  for (size_t index = 0; index < fields + others; index++) {
    Node *part = add_parameter(program, receiver, FALSE);
    if (is_used || index >= fields) add_operand(program, jump, part);
  }
}

static void rewrite_block(Unboxing *unboxing, Block *block) {
  Program *program = unboxing->program;
  Nodes body = block->body;
  block->body = NO_NODES;
  size_t placed = 0;
  FOR_EACH (node, body) {
    bool is_affected = false;
    FOR_EACH (used, node->operands) is_affected |= unboxed_channel(unboxing, used) != NULL;
    if (is_affected) rewrite_operands(unboxing, node);
    // Closures that may refer to one another stay together, after whatever is built for them.
    if (node->op == OP_CLOSURE && node_index + 1 < body.count &&
        body.items[node_index + 1]->op == OP_CLOSURE)
      continue;
    while (placed <= node_index) PUSH(program->arena, block->body, body.items[placed++]);
  }
  Node *exit = block->exit;
  rewrite_operands(unboxing, exit);
  const Function *returning = exit->op == OP_RETURN  ? block->function
                              : block->targets.count ? exit->function
                                                     : NULL;
  Channel *result = returning ? result_channel(unboxing, returning) : NULL;
  if (!result || !result->shape) return;
  if (exit->op == OP_RETURN)
    return_fields(unboxing, block);
  else
    receive_fields(unboxing, block, result);
}

static void rewrite_program(Unboxing *unboxing) {
  Blocks blocks = {0};
  FOR_EACH (function, unboxing->program->functions)
    FOR_EACH (block, function->blocks) PUSH(&unboxing->arena, blocks, block);
  // The old parameters stay until the end, to tell where each operand goes.
  Nodes *parameters = NEW_ARRAY(&unboxing->arena, Nodes, blocks.count);
  FOR_EACH (block, blocks) split_parameters(unboxing, block, &parameters[block_index]);
  FOR_EACH (block, blocks) rewrite_block(unboxing, block);
  FOR_EACH (block, blocks) {
    if (block == block->function->entry && !block->function->escapes)
      block->function->has_rest = false;
    block->parameters = parameters[block_index];
  }
}

bool unbox(Program *program) {
  Unboxing unboxing = {.program = program};
  plan_unboxing(&unboxing);
  bool has_changed = unboxing.channels.count > 0;
  if (has_changed) rewrite_program(&unboxing);
  arena_free(&unboxing.arena);
  return has_changed;
}
