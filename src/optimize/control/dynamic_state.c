// The dynamic environment is not changed for code that cannot see the change.
//
//   (parameterize ((factor 3))          =>          (* x 3)
//     (* x (factor)))
//
// Going forwards, a read of a part of the environment gives way to what was last put there, and a
// parameter to the value that has just been bound. Going backwards, a store is dropped if the part
// is stored again before anything can look at it. A call can, and so can whatever may fail or poll,
// since a handler or an `after` thunk then runs. This serves `parameterize`, `dynamic-wind` and
// `with-exception-handler` alike.
#include "optimize/passes.h"
#include "optimize/simplify/fold.h"
#include "optimize/tools/effects.h"
#include "optimize/tools/revisit.h"

// A bit for each part.
typedef unsigned Parts;
enum { ALL_PARTS = (1 << DYNAMIC_COUNT) - 1 };

static DynamicPart part_accessed(Node *access) { return index_value(operand(access, 0)->constant); }

// A definition can run again only during a call, and so not within a block.
static bool is_same_key(Node *left, Node *right) {
  if (left == right) return true;
  if (left->op == OP_FREE && right->op == OP_FREE)
    return left->slot == right->slot && is_same_key(operand(left, 0), operand(right, 0));
  return left->op == OP_LOAD && right->op == OP_LOAD && left->global == right->global &&
         !left->global->is_assigned && !left->is_early && !right->is_early &&
         (left->global->is_stored_once || left->block == right->block);
}

// A key is often a free variable of its parameter.
static const Node *maker_of_key(Node *key) {
  if (key->op != OP_FREE) return maker_of(key);
  Node *parameter = maker_of(operand(key, 0));
  return accessed_part(key, parameter) < 0 ? key : maker_of(operand(parameter, key->slot));
}

// The value that the bindings give to the key, if that is among the ones that the block has added.
// The pair of an older one may have been assigned since.
static Node *bound_value(const Block *block, Node *bindings, Node *key) {
  if (!is_primitive(bindings, PRIMITIVE_cons)) return NULL;
  Node *binding = operand(bindings, 0);
  if (!is_primitive(binding, PRIMITIVE_cons) || binding->block != block) return NULL;
  if (is_same_key(operand(binding, 0), key)) return operand(binding, 1);
  // Two parameters may be the same one, unless different operations made them.
  const Node *makers[] = {maker_of_key(key), maker_of_key(operand(binding, 0))};
  bool differ = makers[0] != makers[1] && makes_object(makers[0]) && makes_object(makers[1]);
  Node *others = operand(bindings, 1);
  return differ && is_primitive(others, PRIMITIVE_without_binding)
             ? bound_value(block, operand(others, 0), key)
             : NULL;
}

typedef struct {
  Node *parts[DYNAMIC_COUNT]; // what each holds, or NULL
  const Block *binder;        // the block that stored the parameters
} Forward;

static void forward_operation(Program *program, Forward *state, Node *node) {
  Node **parts = state->parts;
  if (node->op != OP_PRIMITIVE || node->replacement) return;
  switch (node->primitive->id) {
  case PRIMITIVE_dynamic_ref:
    if (parts[part_accessed(node)])
      replace_node(node, parts[part_accessed(node)]);
    else
      parts[part_accessed(node)] = node;
    break;
  case PRIMITIVE_dynamic_set:
    if (parts[part_accessed(node)] == operand(node, 1))
      replace_node(node, constant_node(program, UNSPECIFIED));
    parts[part_accessed(node)] = operand(node, 1);
    if (part_accessed(node) == DYNAMIC_PARAMETERS) state->binder = node->block;
    break;
  case PRIMITIVE_without_binding:
    // It fails only for want of memory, so it can go with the store that it is for.
    if (!node->uses) replace_node(node, constant_node(program, NIL));
    break;
  case PRIMITIVE_boxed_parameter_value: {
    Node *bindings = parts[DYNAMIC_PARAMETERS];
    Node *bound = bindings ? bound_value(state->binder, bindings, operand(node, 0)) : NULL;
    if (bound) replace_node(node, bound);
    break;
  }
  default: break;
  }
}

static bool sets_parameter(const Block *block) {
  FOR_EACH (node, block->body)
    if (is_primitive(node, PRIMITIVE_smelt_set_parameter)) return true;
  return false;
}

static void meet(Forward *state, Forward other) {
  for (size_t part = 0; part < DYNAMIC_COUNT; part++)
    if (state->parts[part] != other.parts[part]) state->parts[part] = NULL;
  if (state->binder != other.binder) state->binder = NULL;
}

// Nothing is known after a call, or at the head of a loop.
static void forward_values(Program *program, Arena *arena, const Function *function) {
  Forward *at_ends = NEW_ARRAY(arena, Forward, function->blocks.count);
  FOR_EACH (block, function->blocks) {
    Forward state = {0};
    if (block->predecessors.count && !block->is_loop_head)
      state = at_ends[block->predecessors.items[0]->index];
    FOR_EACH (predecessor, block->predecessors) meet(&state, at_ends[predecessor->index]);
    if (sets_parameter(block)) continue;
    FOR_EACH (node, block->body) forward_operation(program, &state, node);
    if (block->exit->op != OP_CALL) at_ends[block->index] = state;
  }
}

static Parts parts_seen_by(Node *node) {
  if (node->op != OP_PRIMITIVE || node->replacement) return 0;
  switch (node->primitive->id) {
  case PRIMITIVE_dynamic_ref: return 1U << part_accessed(node);
  case PRIMITIVE_set_raise_hook:
  case PRIMITIVE_set_rewind_hook:
  case PRIMITIVE_without_binding: return 0;
  default: break;
  }
  bool uses_system = (state_read(node->primitive) | state_written(node->primitive)) & STATE_SYSTEM;
  return uses_system || (can_fail(node) && !node->is_total) || may_exhaust_memory(node) ? ALL_PARTS
                                                                                        : 0;
}

static void drop_unseen_stores(Program *program, Arena *arena, const Function *function) {
  Parts *seen_from = NEW_ARRAY(arena, Parts, function->blocks.count);
  for (size_t index = function->blocks.count; index--;) {
    const Block *block = function->blocks.items[index];
    Parts seen = block->exit->op == OP_CALL || !block->targets.count ? ALL_PARTS : 0;
    FOR_EACH (target, block->targets)
      seen |= target->is_loop_head ? ALL_PARTS : seen_from[target->index];
    for (size_t place = block->body.count; place--;) {
      Node *node = block->body.items[place];
      if (node->replacement || !is_primitive(node, PRIMITIVE_dynamic_set)) {
        seen |= parts_seen_by(node);
        continue;
      }
      Parts part = 1U << part_accessed(node);
      if (!(seen & part)) replace_node(node, constant_node(program, UNSPECIFIED));
      seen &= ~part;
    }
    seen_from[index] = seen;
  }
}

static bool stores_dynamic_state(const Function *function) {
  FOR_EACH (id, function->contents.primitives)
    if (id == PRIMITIVE_dynamic_set || id == PRIMITIVE_without_binding) return true;
  return false;
}

bool drop_dynamic_state(Program *program) {
  Moment since = start_run(program, drop_dynamic_state);
  Moment start = program->now;
  Arena arena = {0};
  FOR_EACH (function, program->functions) {
    if (!has_changed_since(function, since) || !stores_dynamic_state(function)) continue;
    forward_values(program, &arena, function);
    drop_unseen_stores(program, &arena, function);
  }
  arena_free(&arena);
  return program->now > start;
}
