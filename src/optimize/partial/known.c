#include "optimize/partial/known.h"

#include "optimize/simplify/fold.h"
#include "optimize/tools/effects.h"
#include "runtime/data/pair.h"
#include "runtime/data/vector.h"

// The longest lists that are counted, and that are copied pair by pair.
enum { COUNTED_MAX = 256, COPIED_MAX = 8 };

static bool is_literal(const Node *node, KindSet kinds) {
  return node->op == OP_CONSTANT && node->type.kinds & kinds;
}

static bool is_frozen_object(const Knowledge *knowledge, const Node *maker) {
  return (is_literal(maker, KINDS(PAIR) | KINDS(VECTOR) | KINDS(STRING)) ||
          is_primitive(maker, PRIMITIVE_cons) || is_primitive(maker, PRIMITIVE_smelt_vector) ||
          is_primitive(maker, PRIMITIVE_make_box)) &&
         !maker->is_spread && is_frozen(&knowledge->frozen, maker);
}

// Which part of the object the operation reads, if that never changes, or else -1.
static int constant_part(const Knowledge *knowledge, Node *access, Node *maker) {
  if (changes_state(access)) return -1;
  // A parameter that is ever bound or set has exposed its box.
  if (is_primitive(access, PRIMITIVE_boxed_parameter_value))
    return is_primitive(maker, PRIMITIVE_make_box) && is_frozen_object(knowledge, maker) ? 0 : -1;
  if (maker->op != OP_CONSTANT)
    return is_frozen_object(knowledge, maker) || reads_immutable_part(knowledge->program, access)
               ? accessed_part(access, maker)
               : -1;
  if (!is_frozen_object(knowledge, maker)) return -1;
  if (is_pair(maker->constant))
    return is_primitive(access, PRIMITIVE_car) ? 0 : is_primitive(access, PRIMITIVE_cdr) ? 1 : -1;
  if (!is_primitive(access, PRIMITIVE_vector_ref) || !is_vector(maker->constant)) return -1;
  const Node *index = operand(access, 1);
  return index->op == OP_CONSTANT && is_index(index->constant) &&
                 index_value(index->constant) < vector_count(maker->constant)
             ? (int)index_value(index->constant)
             : -1;
}

// Operand `index` of a constructor, or that slot of a literal.
static Node *part_of_maker(const Knowledge *knowledge, Node *maker, size_t index) {
  if (maker->op != OP_CONSTANT) return operand(maker, index);
  value literal = maker->constant;
  return constant_node(knowledge->program,
                       (is_pair(literal) ? pair_slots(literal) : vector_slots(literal))[index]);
}

static bool may_read_part(const Node *node) {
  return node->op == OP_FREE || (node->op == OP_PRIMITIVE && !node->is_spread &&
                                 node->operands.count && reads_state(node));
}

Node *known_maker(Knowledge *knowledge, Node *node) {
  enum { NESTING_MAX = 1000 };
  node = maker_of(resolve(node));
  if (!may_read_part(node) || knowledge->nesting == NESTING_MAX) return node;
  Node *maker = map_get(&knowledge->makers, node);
  if (maker) return resolve(maker);
  knowledge->nesting++;
  Node *object = known_maker(knowledge, operand(node, 0));
  int index = constant_part(knowledge, node, object);
  maker =
      index < 0 ? node : known_maker(knowledge, part_of_maker(knowledge, object, (size_t)index));
  knowledge->nesting--;
  map_put(knowledge->arena, &knowledge->makers, node, maker);
  return maker;
}

bool is_known_data(Knowledge *knowledge, Node *node) {
  const Node *maker = known_maker(knowledge, node);
  return maker->op == OP_CLOSURE || is_primitive(maker, PRIMITIVE_smelt_record) ||
         is_primitive(maker, PRIMITIVE_smelt_case_lambda) || is_frozen_object(knowledge, maker);
}

// That part of a known object, or NULL if the only way to have it in the block is to read it.
static Node *name_part(Knowledge *knowledge, Block *block, const Origin *origin, Node *object,
                       size_t index) {
  Node *maker = known_maker(knowledge, object);
  Node *part = part_of_maker(knowledge, maker, index);
  if (maker == object) return part;
  if (is_static(known_maker(knowledge, part))) return known_maker(knowledge, part);
  if (!is_lasting_load(part)) return NULL;
  Node *load = append_node(knowledge->program, block, OP_LOAD, origin, NO_NODES);
  load->global = part->global;
  load->name = part->name;
  load->type = part->type;
  return load;
}

static Node *take_half(Knowledge *knowledge, Block *block, const Origin *origin, Node *pair,
                       PrimitiveId accessor) {
  Node *part = name_part(knowledge, block, origin, pair, accessor == PRIMITIVE_cdr);
  if (part) return part;
  part = append_primitive(knowledge->program, block, accessor, origin, NODES(pair));
  prove(part, 1);
  return part;
}

static bool is_frozen_pair(const Knowledge *knowledge, const Node *maker) {
  return is_exactly(maker->type, KINDS(PAIR)) && is_frozen_object(knowledge, maker);
}

// The length of a proper list whose pairs are all known, or -1.
static long known_list_length(Knowledge *knowledge, Node *list) {
  long length = 0;
  for (list = known_maker(knowledge, list); is_frozen_pair(knowledge, list) && length < COUNTED_MAX;
       length++)
    list = known_maker(knowledge, part_of_maker(knowledge, list, 1));
  return is_literal(list, KINDS(NIL)) ? length : -1;
}

static bool take_elements(Knowledge *knowledge, Block *block, const Origin *origin, Node *list,
                          Nodes *elements) {
  long length = known_list_length(knowledge, list);
  if (length < 0 || length > COPIED_MAX) return false;
  for (; length > 0; length--) {
    PUSH(knowledge->arena, *elements, take_half(knowledge, block, origin, list, PRIMITIVE_car));
    list = take_half(knowledge, block, origin, list, PRIMITIVE_cdr);
  }
  return true;
}

static void freeze_list(Knowledge *knowledge, Node *list, size_t length) {
  for (; length > 0; length--, list = operand(list, 1)) note_frozen(&knowledge->frozen, list);
}

static Node *copy_known_list(Knowledge *knowledge, Block *block, Node *operation) {
  Program *program = knowledge->program;
  const Origin *origin = operation->origin;
  Nodes elements = {0};
  if (!take_elements(knowledge, block, origin, operand(operation, 0), &elements)) return NULL;
  Node *list = NULL;
  if (is_primitive(operation, PRIMITIVE_smelt_append)) {
    list = append_list(program, block, origin, elements, operand(operation, 1));
  } else {
    list = constant_node(program, NIL);
    FOR_EACH (element, elements) list = append_list(program, block, origin, NODES(element), list);
  }
  if (map_get(&knowledge->frozen.nodes, operation)) freeze_list(knowledge, list, elements.count);
  return list;
}

static Node *make_known_vector(Knowledge *knowledge, Block *block, Node *operation) {
  Nodes elements = {0};
  if (!take_elements(knowledge, block, operation->origin, operand(operation, 0), &elements))
    return NULL;
  Node *vector = append_primitive(knowledge->program, block, PRIMITIVE_smelt_vector,
                                  operation->origin, elements);
  if (map_get(&knowledge->frozen.nodes, operation)) note_frozen(&knowledge->frozen, vector);
  return vector;
}

// For `equal?`, `string-ref` and the like, given only strings and values that hold nothing. The
// program may never get here, so the primitive must be harmless on any arguments: some trust their
// caller to have checked a range, and `string->number` can make a number of any size.
static Node *evaluate_on_strings(Knowledge *knowledge, Node *operation) {
  const Primitive *primitive = operation->primitive;
  bool reads_only_strings =
      state_read(primitive) == STATE_BYTES || primitive->id == PRIMITIVE_is_equal;
  bool is_harmless = is_speculable(operation) || is_indexed_access(operation);
  if (!reads_only_strings || !is_harmless || changes_state(operation)) return NULL;
  value arguments[PRIMITIVE_ARGUMENTS_MAX] = {0};
  for (size_t index = 0; index < operation->operands.count; index++) {
    const Node *argument = operand(operation, index);
    if (!is_literal(argument, KINDS_IMMEDIATE) &&
        !(is_literal(argument, KINDS(STRING)) && is_frozen_object(knowledge, argument)))
      return NULL;
    arguments[index] = argument->constant;
  }
  value result = apply_primitive(primitive, operation->operands.count, arguments);
  return result == FAILED ? NULL : constant_node(knowledge->program, result);
}

// Two constructors never make the same object.
static Node *compare_objects(Knowledge *knowledge, Node *left, Node *right) {
  const Node *makers[] = {known_maker(knowledge, left), known_maker(knowledge, right)};
  for (size_t side = 0; side < 2; side++)
    if (!is_primitive(makers[side], PRIMITIVE_cons) &&
        !is_primitive(makers[side], PRIMITIVE_smelt_record))
      return NULL;
  bool is_same = is_lasting_load(left) && is_lasting_load(right) && left->global == right->global;
  return is_same || makers[0] != makers[1]
             ? constant_node(knowledge->program, make_boolean(is_same))
             : NULL;
}

static void note_known_read(Knowledge *knowledge, Node *read) {
  Type type = known_maker(knowledge, read)->type;
  if (is_known_data(knowledge, read) && type.kinds != read->type.kinds) {
    read->type = type;
    note_node_change(read);
  }
  if (read->op == OP_FREE) return;
  if (is_primitive(read, PRIMITIVE_boxed_parameter_value)) set_primitive(read, PRIMITIVE_box_ref);
  for (size_t index = 0; index < read->operands.count; index++)
    if (needs_check(read, index)) prove(read, 1U << index);
  if (is_indexed_access(read)) prove(read, PROVEN_IN_RANGE);
}

Node *read_known_data(Knowledge *knowledge, Block *block, Node *operation) {
  if ((operation->op != OP_PRIMITIVE && operation->op != OP_FREE) || operation->is_spread ||
      !operation->operands.count || !is_known_data(knowledge, operand(operation, 0)))
    return NULL;
  Program *program = knowledge->program;
  Node *object = operand(operation, 0);
  int index = constant_part(knowledge, operation, known_maker(knowledge, object));
  if (index >= 0) {
    Node *part = name_part(knowledge, block, operation->origin, object, (size_t)index);
    if (!part) note_known_read(knowledge, operation);
    return part ? part : operation;
  }
  if (operation->op == OP_FREE) return NULL;
  switch (operation->primitive->id) {
  case PRIMITIVE_smelt_length:
  case PRIMITIVE_is_list: {
    long length = known_list_length(knowledge, object);
    if (length < 0) return NULL;
    return constant_node(program,
                         is_primitive(operation, PRIMITIVE_is_list) ? TRUE : make_fixnum(length));
  }
  case PRIMITIVE_smelt_append:
  case PRIMITIVE_smelt_reverse: return copy_known_list(knowledge, block, operation);
  case PRIMITIVE_smelt_list_to_vector: return make_known_vector(knowledge, block, operation);
  case PRIMITIVE_is_eq:
  case PRIMITIVE_is_eqv: return compare_objects(knowledge, object, operand(operation, 1));
  default: return evaluate_on_strings(knowledge, operation);
  }
}

// The procedure that a call with so many arguments runs, or NULL.
static Node *choose_clause(Knowledge *knowledge, Block *block, Node *callee, size_t count) {
  Node *maker = known_maker(knowledge, callee);
  const Function *function = known_function(maker);
  if (function) return function_accepts(function, count) && !function->tag ? callee : NULL;
  if (!is_primitive(maker, PRIMITIVE_smelt_case_lambda)) return NULL;
  for (size_t index = 0; index < maker->operands.count; index++) {
    function = known_function(operand(maker, index));
    if (!function || function->tag) return NULL;
    if (function_accepts(function, count))
      return name_part(knowledge, block, block->exit->origin, callee, index);
  }
  return NULL;
}

static void spread_arguments(Knowledge *knowledge, Block *block) {
  Node *call = block->exit;
  Nodes elements = {0};
  if (!take_elements(knowledge, block, call->origin, operand(call, 1), &elements)) return;
  call->primitive = NULL;
  remove_operand(call, 1);
  FOR_EACH (element, elements) add_operand(knowledge->program, call, element);
}

bool resolve_call(Knowledge *knowledge, Block *block) {
  Node *call = block->exit;
  if (call->function) return false;
  bool was_apply = is_primitive(call, PRIMITIVE_smelt_apply);
  if (was_apply) spread_arguments(knowledge, block);
  if (call->primitive) return false;
  size_t count = call->operands.count - 1;
  Node *callee = choose_clause(knowledge, block, operand(call, 0), count);
  if (!callee) return was_apply;
  Function *function = known_function(known_maker(knowledge, callee));
  set_operand(call, 0, function->self ? callee : function->reference);
  make_direct(knowledge->program, block, function);
  Nodes parameters = function->entry->parameters;
  if (function->has_rest && is_frozen(&knowledge->frozen, LAST(parameters)))
    freeze_list(knowledge, LAST(call->operands), count + 1 - parameters.count);
  return true;
}
