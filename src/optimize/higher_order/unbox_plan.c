// Which channels to unbox. Every channel is assumed to be, and is rejected when a rule fails.
#include "ir/graph.h"
#include "optimize/higher_order/unbox.h"
#include "optimize/simplify/fold.h"
#include "optimize/tools/effects.h"

enum { PARAMETERS_MAX = 14 };

Channel *result_channel(const Unboxing *unboxing, const Function *function) {
  Channel *channel = unboxing->results[function->index];
  while (channel->same) channel = channel->same;
  return unboxing->results[function->index] = channel;
}

Channel *destination_of(const Unboxing *unboxing, const Node *node, size_t index) {
  if (node->op == OP_RETURN)
    return index == 0 ? result_channel(unboxing, node->block->function) : NULL;
  if (node->op == OP_JUMP)
    return parameter_channel(unboxing, node->block->targets.items[0]->parameters.items[index]);
  if (node->op == OP_CALL && node->function && index > 0)
    return parameter_channel(unboxing, node->function->entry->parameters.items[index - 1]);
  return NULL;
}

static inline bool is_constructor(const Program *program, const Node *node) {
  bool is_record = is_primitive(node, PRIMITIVE_smelt_record);
  if (node->op != OP_CLOSURE && !is_record && !is_primitive(node, PRIMITIVE_cons) &&
      !(is_primitive(node, PRIMITIVE_smelt_values) && node->operands.count != 1))
    return false;
  if (node->is_spread || node->operands.count > UNBOXED_FIELDS_MAX + first_field(node))
    return false;
  for (size_t field = 0; is_record && field + 1 < node->operands.count; field++)
    if (is_field_mutable(program, node->operands.items[0]->constant, make_index(field)))
      return false;
  return true;
}

// Most channels have an input that could fit no shape, so they are rejected before any other work.
static inline void add_input(Unboxing *unboxing, Channel *channel, Node *input) {
  if (channel->is_rejected) return;
  const Channel *source = parameter_channel(unboxing, input);
  if (input->lacks_identity ||
      (source ? !source->is_rejected : is_constructor(unboxing->program, input)))
    PUSH(&unboxing->arena, channel->inputs, input);
  else
    channel->is_rejected = true;
}

static void connect_exit(Unboxing *unboxing, const Block *block) {
  const Node *exit = block->exit;
  if (exit->op == OP_BRANCH || exit->op == OP_SWITCH) return;
  FOR_EACH (used, exit->operands) {
    Channel *destination = destination_of(unboxing, exit, used_index);
    if (destination) add_input(unboxing, destination, used);
  }
  if (exit->op == OP_RETURN && exit->operands.count - 1 + UNBOXED_FIELDS_MAX > RESULTS_MAX)
    result_channel(unboxing, block->function)->is_rejected = true;
  if (exit->op != OP_CALL) return;
  FOR_EACH (target, block->targets)
    for (size_t index = 1; index < target->parameters.count; index++)
      parameter_channel(unboxing, target->parameters.items[index])->is_rejected = true;
  Channel *next = block->targets.count
                      ? parameter_channel(unboxing, block->targets.items[0]->parameters.items[0])
                      : result_channel(unboxing, block->function);
  if (!exit->function)
    next->is_rejected = true;
  else if (block->targets.count)
    PUSH(&unboxing->arena, next->results, result_channel(unboxing, exit->function));
}

static void make_channels(Unboxing *unboxing) {
  Functions functions = unboxing->program->functions;
  size_t count = 0;
  FOR_EACH (function, functions)
    FOR_EACH (block, function->blocks) count += block->parameters.count;
  unboxing->of_parameters.items = NEW_ARRAY(&unboxing->arena, Channel, count);
  unboxing->results = NEW_ARRAY(&unboxing->arena, Channel *, functions.count);
  FOR_EACH (function, functions)
    unboxing->results[function->index] = NEW(&unboxing->arena, Channel);
  FOR_EACH (function, functions)
    FOR_EACH (block, function->blocks) {
      FOR_EACH (parameter, block->parameters) {
        parameter->index = (unsigned)unboxing->of_parameters.count++;
        LAST(unboxing->of_parameters).parameter = parameter;
        LAST(unboxing->of_parameters).is_rejected =
            block == function->entry &&
            (function->escapes || block->parameters.count > PARAMETERS_MAX);
      }
      if (block->targets.count || !block->exit->function) continue;
      Channel *callee = result_channel(unboxing, block->exit->function);
      if (callee != result_channel(unboxing, function))
        callee->same = result_channel(unboxing, function);
    }
}

// A result is unboxed only if all who receive it take it so. Tells whether it rejected any.
static bool reject_results_of(const Channel *channel) {
  bool has_rejected = false;
  FOR_EACH (result, channel->results)
    if (channel->is_rejected && !result->is_rejected && channel->parameter->uses)
      has_rejected = result->is_rejected = true;
  return has_rejected;
}

// Takes the rejected channels out of `channels`.
static void drop_rejected(Unboxing *unboxing) {
  size_t kept = 0;
  FOR_EACH (channel, unboxing->channels) {
    reject_results_of(channel);
    if (channel->is_rejected)
      channel->shape = NULL;
    else
      unboxing->channels.items[kept++] = channel;
  }
  unboxing->channels.count = kept;
}

static void find_channels(Unboxing *unboxing) {
  Functions functions = unboxing->program->functions;
  make_channels(unboxing);
  FOR_EACH (function, functions)
    result_channel(unboxing, function)->is_rejected |= function->escapes;
  FOR_EACH (function, functions)
    FOR_EACH (block, function->blocks) connect_exit(unboxing, block);

  FOR_EACH (function, functions) {
    Channel *result = result_channel(unboxing, function);
    if (!result->is_listed && !result->is_rejected)
      PUSH(&unboxing->arena, unboxing->channels, result);
    result->is_listed = true;
  }
  for (size_t index = 0; index < unboxing->of_parameters.count; index++) {
    Channel *channel = &unboxing->of_parameters.items[index];
    FOR_EACH (result, channel->results) channel->is_rejected |= result->is_rejected;
    reject_results_of(channel);
    if (!channel->is_rejected) PUSH(&unboxing->arena, unboxing->channels, channel);
  }
}

static bool is_same_shape(const Node *left, const Node *right) {
  return left->primitive == right->primitive && left->function == right->function &&
         left->operands.count == right->operands.count &&
         (!first_field(left) || left->operands.items[0] == right->operands.items[0]);
}

// Whether a value made elsewhere can be taken apart on the way in.
static bool fits_shape(const Node *node, const Node *shape) {
  if (!node->lacks_identity) return false;
  if (first_field(shape))
    return has_record_type(node->type, shape->operands.items[0]->constant) == ANSWER_YES;
  return is_primitive(shape, PRIMITIVE_cons) && is_exactly(node->type, KINDS(PAIR));
}

bool only_inspects(const Node *user, size_t index, const Node *shape) {
  if (index > 0 || (user->op != OP_PRIMITIVE && user->op != OP_FREE)) return false;
  if (accessed_part(user, shape) >= 0) return !changes_state(user);
  if (is_primitive(user, PRIMITIVE_expect_values))
    return is_primitive(shape, PRIMITIVE_smelt_values) &&
           index_value(user->operands.items[1]->constant) == shape->operands.count;
  return user->op == OP_PRIMITIVE &&
         (user->primitive->tests != TYPE_ANY || is_primitive(user, PRIMITIVE_is_record) ||
          is_primitive(user, PRIMITIVE_procedure_tag));
}

static Channel *open_channel(const Unboxing *unboxing, const Node *node) {
  Channel *channel = parameter_channel(unboxing, node);
  return channel && !channel->is_rejected ? channel : NULL;
}

static inline const Node *shape_of(const Unboxing *unboxing, const Node *node) {
  const Channel *channel = open_channel(unboxing, node);
  return channel ? channel->shape : is_constructor(unboxing->program, node) ? node : NULL;
}

static void spread_shapes(Unboxing *unboxing) {
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    FOR_EACH (channel, unboxing->channels) {
      if (channel->shape || channel->is_rejected) continue;
      FOR_EACH (input, channel->inputs)
        if (!channel->shape) channel->shape = shape_of(unboxing, input);
      FOR_EACH (result, channel->results)
        if (!channel->shape) channel->shape = result->shape;
      has_changed |= channel->shape != NULL;
    }
  }
  FOR_EACH (channel, unboxing->channels) channel->is_rejected |= !channel->shape;
}

// How the objects of a constructor or an open channel are used.
typedef struct {
  unsigned escapes; // uses that need the object itself
  bool escapes_often;
} Usage;

static void count_escapes(Unboxing *unboxing, Nodes users, Map *usages, Arena *arena) {
  FOR_EACH (user, users)
    FOR_EACH (used, user->operands) {
      const Node *shape = shape_of(unboxing, used);
      if (!shape || only_inspects(user, used_index, shape)) continue;
      const Channel *destination = destination_of(unboxing, user, used_index);
      if (destination && !destination->is_rejected) continue;
      Usage *usage = map_get(usages, used);
      if (!usage) map_put(arena, usages, used, usage = NEW(arena, Usage));
      // An object that only goes into an error is built again for it, at no cost that matters.
      if (user->block->exit->op == OP_UNREACHABLE) continue;
      usage->escapes++;
      usage->escapes_often |= user->block->is_in_loop || user->block->function->is_recursive;
    }
}

// An object that is still needed whole somewhere would exist twice, which the program must not be
// able to tell.
static bool may_copy(const Node *node, const Node *shape) {
  return node->lacks_identity || is_primitive(shape, PRIMITIVE_smelt_values);
}

static bool keeps_rules(const Unboxing *unboxing, const Channel *channel, const Map *usages) {
  const Node *parameter = channel->parameter;
  const Usage *own = parameter ? map_get(usages, parameter) : NULL;
  if (own && (!may_copy(parameter, channel->shape) || own->escapes_often ||
              own->escapes == parameter->uses))
    return false;
  FOR_EACH (result, channel->results)
    if (result->is_rejected || !is_same_shape(result->shape, channel->shape)) return false;
  FOR_EACH (input, channel->inputs) {
    const Node *shape = shape_of(unboxing, input);
    if (shape ? !is_same_shape(shape, channel->shape) : !fits_shape(input, channel->shape))
      return false;
    if (shape && map_get(usages, input) && !may_copy(input, shape)) return false;
    // Taking apart what is already built, only to build it again, gains nothing.
    if (!shape && own && own->escapes && parameter->block == parameter->block->function->entry)
      return false;
  }
  return true;
}

static bool find_savings(Unboxing *unboxing, const Map *usages) {
  FOR_EACH (channel, unboxing->channels) channel->saves_allocation = false;
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    FOR_EACH (channel, unboxing->channels) {
      if (channel->is_rejected || channel->saves_allocation) continue;
      FOR_EACH (result, channel->results) channel->saves_allocation |= result->saves_allocation;
      FOR_EACH (input, channel->inputs) {
        const Channel *source = open_channel(unboxing, input);
        const Usage *usage = map_get(usages, input);
        channel->saves_allocation |= source
                                         ? source->saves_allocation
                                         : shape_of(unboxing, input) && (!usage || !usage->escapes);
      }
      has_changed |= channel->saves_allocation;
    }
  }
  bool has_rejected = false;
  FOR_EACH (channel, unboxing->channels)
    if (!channel->is_rejected && !channel->saves_allocation)
      has_rejected = channel->is_rejected = true;
  return has_rejected;
}

static bool apply_rules(Unboxing *unboxing, Nodes users) {
  Arena arena = {0};
  Map usages = {0};
  count_escapes(unboxing, users, &usages, &arena);
  bool has_rejected = false;
  FOR_EACH (channel, unboxing->channels) {
    if (!channel->is_rejected && !keeps_rules(unboxing, channel, &usages))
      has_rejected = channel->is_rejected = true;
    has_rejected |= reject_results_of(channel);
  }
  has_rejected = has_rejected || find_savings(unboxing, &usages);
  arena_free(&arena);
  return has_rejected;
}

// The operations that use a constructor or an open channel, in the functions where that matters.
static Nodes find_users(Unboxing *unboxing) {
  bool *matters = NEW_ARRAY(&unboxing->arena, bool, unboxing->program->functions.count);
  FOR_EACH (channel, unboxing->channels) {
    if (channel->parameter) matters[channel->parameter->block->function->index] = true;
    FOR_EACH (input, channel->inputs)
      if (input->block) matters[input->block->function->index] = true;
  }
  Nodes users = {0};
  FOR_EACH (function, unboxing->program->functions) {
    if (!matters[function->index]) continue;
    find_loops(function);
    FOR_EACH (block, function->blocks)
      FOR_EACH_NODE (node, block) {
        bool is_user = false;
        FOR_EACH (used, node->operands) is_user |= shape_of(unboxing, used) != NULL;
        if (is_user) PUSH(&unboxing->arena, users, node);
      }
  }
  return users;
}

void plan_unboxing(Unboxing *unboxing) {
  find_channels(unboxing);
  spread_shapes(unboxing);
  drop_rejected(unboxing);
  Nodes users = find_users(unboxing);
  while (apply_rules(unboxing, users)) continue;
  drop_rejected(unboxing);
}
