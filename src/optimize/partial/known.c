#include "optimize/partial/known.h"

#include "optimize/explain/journal.h"
#include "optimize/simplify/fold.h"
#include "optimize/tools/effects.h"
#include "runtime/data/pair.h"
#include "runtime/data/vector.h"

// The longest lists that are counted, and that are copied pair by pair.
enum { COUNTED_MAX = 256, COPIED_MAX = 8 };

Knowledge gather_knowledge(Program *program, Arena *arena) {
  return (Knowledge){.program = program,
                     .arena = arena,
                     .once = find_once_blocks(program, arena),
                     .frozen = find_frozen(program, arena)};
}

void settle_holders(Knowledge *knowledge, bool is_kept) {
  FOR_EACH (global, knowledge->unplaced) {
    Node *part = global->writers.items[0]->operands.items[0];
    if (is_kept) {
      place_definition(knowledge->program, global);
    } else {
      map_remove(&knowledge->holders, part);
      recount_uses(part->block->function);
    }
  }
  knowledge->unplaced.count = 0;
}

static bool is_literal(const Node *node, KindSet kinds) {
  return node->op == OP_CONSTANT && node->type.kinds & kinds;
}

static bool is_frozen_object(const Knowledge *knowledge, const Node *maker) {
  return (is_literal(maker, KINDS(PAIR) | KINDS(VECTOR) | KINDS(STRING)) ||
          is_primitive(maker, PRIMITIVE_cons) || is_primitive(maker, PRIMITIVE_smelt_vector) ||
          is_primitive(maker, PRIMITIVE_make_box)) &&
         !maker->is_spread && is_frozen(&knowledge->frozen, maker);
}

bool is_known_data(const Knowledge *knowledge, Node *node) {
  const Node *maker = maker_of(node);
  return maker->op == OP_CLOSURE || is_primitive(maker, PRIMITIVE_smelt_record) ||
         is_primitive(maker, PRIMITIVE_smelt_case_lambda) || is_frozen_object(knowledge, maker);
}

static Global *holder_of(Knowledge *knowledge, Node *part, unsigned era) {
  if (is_lasting_load(part)) return part->global;
  if (!is_bound_once(&knowledge->once, part)) return NULL;
  Global *global = map_get(&knowledge->holders, part);
  if (global) return global;
  global = new_global_for(knowledge->program, part, era);
  map_put(knowledge->arena, &knowledge->holders, part, global);
  PUSH(knowledge->arena, knowledge->unplaced, global);
  return global;
}

// Operand `index` of the object's constructor, or that slot of a literal. It is NULL if the value
// cannot be had in the block.
static Node *take_part(Knowledge *knowledge, Block *block, const Origin *origin, Node *object,
                       size_t index) {
  Node *maker = maker_of(object);
  if (maker->op == OP_CONSTANT) {
    value literal = maker->constant;
    return constant_node(knowledge->program,
                         (is_pair(literal) ? pair_slots(literal) : vector_slots(literal))[index]);
  }
  Node *part = part_of(object, index);
  if (part) return part;
  part = operand(maker, index);
  Global *holder = holder_of(knowledge, part, object->global->era);
  if (!holder) return NULL;
  Node *load = append_node(knowledge->program, block, OP_LOAD, origin, NO_NODES);
  load->global = holder;
  load->name = holder->name;
  load->type = part->type;
  return load;
}

static bool is_frozen_pair(const Knowledge *knowledge, const Node *maker) {
  return is_exactly(maker->type, KINDS(PAIR)) && is_frozen_object(knowledge, maker);
}

// The length of a proper list whose pairs are all known, or -1.
static long known_list_length(const Knowledge *knowledge, Node *list) {
  Program *program = knowledge->program;
  long length = 0;
  for (list = maker_of(list); is_frozen_pair(knowledge, list) && length < COUNTED_MAX; length++)
    list = list->op == OP_CONSTANT ? constant_node(program, cdr(list->constant))
                                   : maker_of(operand(list, 1));
  return is_literal(list, KINDS(NIL)) ? length : -1;
}

static bool take_elements(Knowledge *knowledge, Block *block, const Origin *origin, Node *list,
                          long length_max, Nodes *elements) {
  long length = known_list_length(knowledge, list);
  if (length < 0 || length > length_max) return false;
  for (; length > 0; length--) {
    Node *element = list ? take_part(knowledge, block, origin, list, 0) : NULL;
    if (!element) return false;
    PUSH(knowledge->arena, *elements, element);
    list = take_part(knowledge, block, origin, list, 1);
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
  if (!take_elements(knowledge, block, origin, operand(operation, 0), COPIED_MAX, &elements))
    return NULL;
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

// For `equal?`, `string-ref` and the like, given only strings and values that hold nothing.
static Node *evaluate_on_strings(Knowledge *knowledge, Node *operation) {
  const Primitive *primitive = operation->primitive;
  bool reads_only_strings = state_read(primitive) == STATE_BYTES || primitive->id == PRIMITIVE_is_equal;
  if (!reads_only_strings || changes_state(operation) || makes_object(operation) ||
      primitive->is_variadic)
    return NULL;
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
  const Node *makers[] = {maker_of(left), maker_of(right)};
  for (size_t side = 0; side < 2; side++)
    if (!is_primitive(makers[side], PRIMITIVE_cons) &&
        !is_primitive(makers[side], PRIMITIVE_smelt_record))
      return NULL;
  if (makers[0] == makers[1] && !is_bound_once(&knowledge->once, makers[0])) return NULL;
  return constant_node(knowledge->program, make_boolean(makers[0] == makers[1]));
}

Node *read_known_data(Knowledge *knowledge, Block *block, Node *operation) {
  if ((operation->op != OP_PRIMITIVE && operation->op != OP_FREE) || operation->is_spread ||
      !operation->operands.count || !is_known_data(knowledge, operand(operation, 0)))
    return NULL;
  Program *program = knowledge->program;
  Node *object = operand(operation, 0);
  int index = constant_part(knowledge, operation, maker_of(object));
  if (index >= 0) return take_part(knowledge, block, operation->origin, object, (size_t)index);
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
  case PRIMITIVE_is_eq:
  case PRIMITIVE_is_eqv: return compare_objects(knowledge, object, operand(operation, 1));
  default: return evaluate_on_strings(knowledge, operation);
  }
}

// The procedure that a call with so many arguments runs, or NULL.
static Node *choose_clause(Knowledge *knowledge, Block *block, Node *callee, size_t count) {
  Node *maker = maker_of(callee);
  const Function *function = known_function(maker);
  if (function) return function_accepts(function, count) && !function->tag ? callee : NULL;
  if (!is_primitive(maker, PRIMITIVE_smelt_case_lambda)) return NULL;
  for (size_t index = 0; index < maker->operands.count; index++) {
    function = known_function(operand(maker, index));
    if (!function || function->tag) return NULL;
    if (function_accepts(function, count))
      return take_part(knowledge, block, block->exit->origin, callee, index);
  }
  return NULL;
}

static void spread_arguments(Knowledge *knowledge, Block *block) {
  Node *call = block->exit;
  Nodes elements = {0};
  if (!take_elements(knowledge, block, call->origin, operand(call, 1), COPIED_MAX, &elements))
    return;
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
  Function *function = known_function(maker_of(callee));
  set_operand(call, 0, function->self ? callee : function->reference);
  make_direct(knowledge->program, block, function);
  Nodes parameters = function->entry->parameters;
  if (function->has_rest && is_frozen(&knowledge->frozen, LAST(parameters)))
    freeze_list(knowledge, LAST(call->operands), count + 1 - parameters.count);
  return true;
}
