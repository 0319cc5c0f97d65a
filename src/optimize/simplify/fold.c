// Constant folding, and operations on values that were made in plain sight:
//
//   (car (cons a b)) => a        (pair? (vector)) => #f        (eqv? x 'k) => (eq? x 'k)
//
// A field is taken from its constructor only if nothing in the program assigns such fields. The
// contents of literals are left to partial/, which knows which of them the program may change.
#include "optimize/simplify/fold.h"

#include <stdlib.h>

#include "optimize/explain/journal.h"
#include "optimize/tools/effects.h"
#include "runtime/memory/heap.h"

// Values of the other kinds are `eqv?`, or `equal?`, only if they are `eq?`.
#define KINDS_EQV_APART ((KINDS_REAL & ~KINDS(FIXNUM)) | KINDS(COMPLEX))
#define KINDS_EQUAL_APART                                                                          \
  (KINDS_EQV_APART | KINDS(PAIR) | KINDS(VECTOR) | KINDS(STRING) | KINDS_NUMERIC_VECTOR |          \
   KINDS(STRUCTURE))

// What the definition stores, if the node loads a global that has no other value. Otherwise NULL.
static Node *defined_value(const Node *node) {
  if (node->op != OP_LOAD || node->is_early || node->global->is_assigned ||
      node->global->writers.count != 1)
    return NULL;
  return operand(node->global->writers.items[0], 0);
}

Node *maker_of(Node *node) {
  enum { ALIASES_MAX = 16 };
  for (unsigned steps = 0; steps < ALIASES_MAX && defined_value(node); steps++)
    node = defined_value(node);
  return node;
}

bool is_lasting_load(const Node *node) {
  return node->op == OP_LOAD && !node->is_early && node->global->is_stored_once;
}

// Loading the same global again gives the same value, wherever that is done.
static void become_load(Node *node, const Node *load) {
  node->op = OP_LOAD;
  node->global = load->global;
  node->primitive = NULL;
  node->function = NULL;
  node->operands = NO_NODES;
  node->proven = 0;
  note_node_change(node);
}

Node *part_of(Node *node, size_t index) {
  Node *maker = maker_of(node);
  Node *part = operand(maker, index);
  return maker == node || is_static(part) ? part : NULL;
}

bool known_elements(Program *program, Node *list, Nodes *elements) {
  bool is_immutable =
      !program->uses_primitive[PRIMITIVE_set_car] && !program->uses_primitive[PRIMITIVE_set_cdr];
  for (; is_primitive(list, PRIMITIVE_cons) && (is_immutable || list->uses == 1);
       list = operand(list, 1))
    PUSH(program->arena, *elements, operand(list, 0));
  return list->op == OP_CONSTANT && list->constant == NIL;
}

int accessed_part(const Node *access, const Node *maker) {
  if (access->op == OP_FREE)
    return maker->op == OP_CLOSURE && maker->function == access->function ? (int)access->slot : -1;
  if (access->op != OP_PRIMITIVE || maker->op != OP_PRIMITIVE || maker->is_spread) return -1;
  const Node *last = access->operands.count > 1 ? resolve(access->operands.items[1]) : NULL;
  PrimitiveId made_by = PRIMITIVE_smelt_vector;
  switch (access->primitive->id) {
  case PRIMITIVE_car:
  case PRIMITIVE_set_car: return is_primitive(maker, PRIMITIVE_cons) ? 0 : -1;
  case PRIMITIVE_cdr:
  case PRIMITIVE_set_cdr: return is_primitive(maker, PRIMITIVE_cons) ? 1 : -1;
  case PRIMITIVE_box_ref:
  case PRIMITIVE_box_set: return is_primitive(maker, PRIMITIVE_make_box) ? 0 : -1;
  case PRIMITIVE_record_ref:
  case PRIMITIVE_record_set:
    if (!is_primitive(maker, PRIMITIVE_smelt_record) || resolve(maker->operands.items[0]) != last)
      return -1;
    return 1 + (int)index_value(access->operands.items[2]->constant);
  case PRIMITIVE_values_ref: made_by = PRIMITIVE_smelt_values; break;
  case PRIMITIVE_vector_ref:
  case PRIMITIVE_vector_set: break;
  default: return -1;
  }
  bool is_within = last && last->op == OP_CONSTANT && is_index(last->constant) &&
                   index_value(last->constant) < maker->operands.count;
  return is_primitive(maker, made_by) && is_within ? (int)index_value(last->constant) : -1;
}

bool reads_immutable_part(const Program *program, Node *node) {
  if (node->op == OP_FREE) return true;
  switch (node->primitive->id) {
  case PRIMITIVE_car:
    return operand(node, 0)->lacks_identity || !program->uses_primitive[PRIMITIVE_set_car];
  case PRIMITIVE_cdr:
    return operand(node, 0)->lacks_identity || !program->uses_primitive[PRIMITIVE_set_cdr];
  case PRIMITIVE_record_ref:
    return !is_field_mutable(program, operand(node, 1)->constant, operand(node, 2)->constant);
  case PRIMITIVE_values_ref: return true;
  default: return false;
  }
}

Answer passes_check(const Node *node, const Type *types, size_t index) {
  const Node *argument = resolve(node->operands.items[index]);
  TypeName test = node->primitive->arguments[index];
  if (test == TYPE_RECORD)
    return has_record_type(types[0], resolve(node->operands.items[1])->constant);
  if (argument->op == OP_CONSTANT)
    return type_descriptions[test].test(argument->constant) ? ANSWER_YES : ANSWER_NO;
  TypeName made = argument->op == OP_PRIMITIVE ? argument->primitive->result : TYPE_ANY;
  if (made == test || (made == TYPE_BYTE && test == TYPE_INDEX)) return ANSWER_YES;
  return passes_test(types[index], test);
}

bool never_finishes(const Node *node, const Type *types) {
  if (node->op != OP_PRIMITIVE) return false;
  for (size_t index = 0; index < node->primitive->argument_count; index++)
    if (needs_check(node, index) && passes_check(node, types, index) == ANSWER_NO) return true;
  return node->primitive->result == TYPE_NEVER;
}

Node *known_length(Program *program, Node *vector) {
  Node *maker = maker_of(vector);
  if (is_primitive(maker, PRIMITIVE_smelt_make_vector)) return part_of(vector, 0);
  if (is_primitive(maker, PRIMITIVE_smelt_vector) && !maker->is_spread)
    return constant_node(program, make_index(maker->operands.count));
  if (maker->op == OP_CONSTANT && is_vector(maker->constant))
    return constant_node(program,
                         make_index(header_length(*header_at(maker->constant, TAG_VECTOR))));
  return NULL;
}

void make_fixnum_operation(Node *node) {
  set_primitive(node, node->primitive->on_fixnums);
  node->type = type_of_kinds(KINDS(FIXNUM));
  node->proven = PROVEN_OPERANDS;
  node->is_total = false;
}

static void prove_checks(Program *program, Node *node, const Type *types) {
  const Primitive *primitive = node->primitive;
  for (size_t index = 0; index < primitive->argument_count; index++)
    if (needs_check(node, index) && passes_check(node, types, index) == ANSWER_YES)
      prove(node, 1U << index);
  if (is_indexed_access(node) && primitive->arguments[0] == TYPE_VECTOR) {
    Node *length = known_length(program, operand(node, 0));
    Node *index = operand(node, 1);
    if (length && length->op == OP_CONSTANT && index->op == OP_CONSTANT &&
        is_index(length->constant) && bits_of(index->constant) < bits_of(length->constant))
      prove(node, PROVEN_IN_RANGE);
  }
  size_t last = primitive->argument_count - 1;
  if (has_barrier(node) && is_only(types[last], KINDS_IMMEDIATE)) prove(node, PROVEN_NO_BARRIER);
}

static Node *evaluate(Program *program, Node *node) {
  enum { EXPONENT_MAX = 512, LIMBS_MAX = 16 };
  const Primitive *primitive = node->primitive;
  if (!is_pure(primitive) || primitive->is_variadic || primitive->id == PRIMITIVE_values_ref)
    return NULL;
  value arguments[PRIMITIVE_ARGUMENTS_MAX] = {0};
  size_t count = node->operands.count;
  for (size_t index = 0; index < count; index++) {
    if (operand(node, index)->op != OP_CONSTANT) return NULL;
    arguments[index] = operand(node, index)->constant;
    // Huge numbers are better made at run time, if the program gets that far.
    if (is_object_of(arguments[index], KIND_BIGNUM) && object_length(arguments[index]) > LIMBS_MAX)
      return NULL;
    if (is_object_of(arguments[index], KIND_RATIO) || is_object_of(arguments[index], KIND_COMPLEX))
      if (makes_number(node)) return NULL;
  }
  if ((primitive->id == PRIMITIVE_smelt_expt ||
       primitive->id == PRIMITIVE_smelt_arithmetic_shift) &&
      (is_object_of(arguments[1], KIND_BIGNUM) ||
       (is_fixnum(arguments[1]) && labs(fixnum_value(arguments[1])) > EXPONENT_MAX)))
    return NULL;
  if (primitive->guard && apply_primitive(&primitives[primitive->guard], count, arguments) != TRUE)
    return NULL;
  value result = apply_primitive(primitive, count, arguments);
  return result == FAILED ? NULL : constant_node(program, result);
}

static Node *answer_node(Program *program, Answer answer) {
  return answer == ANSWER_MAYBE ? NULL : constant_node(program, make_boolean(answer == ANSWER_YES));
}

static Node *fold_equivalence(Program *program, Node *node, const Type *types) {
  KindSet shared = types[0].kinds & types[1].kinds;
  if (!shared) return answer_node(program, ANSWER_NO);
  if (operand(node, 0) == operand(node, 1) && !(shared & KINDS_EQV_APART))
    return answer_node(program, ANSWER_YES);
  if (is_primitive(node, PRIMITIVE_is_equal) && !(shared & KINDS_EQUAL_APART & ~KINDS_EQV_APART))
    set_primitive(node, PRIMITIVE_is_eqv);
  if (is_primitive(node, PRIMITIVE_is_eqv) && !(shared & KINDS_EQV_APART))
    set_primitive(node, PRIMITIVE_is_eq);
  if (!is_primitive(node, PRIMITIVE_is_eq)) return NULL;
  for (size_t index = 0; index < 2; index++) {
    const Node *side = operand(node, index);
    if (side->op != OP_CONSTANT || (side->constant != NIL && side->constant != FALSE)) continue;
    set_primitive(node, side->constant == NIL ? PRIMITIVE_is_null : PRIMITIVE_is_false);
    node->operands = copy_nodes(program, NODES(operand(node, 1 - index)));
    return answer_node(program, passes_test(types[1 - index], node->primitive->tests));
  }
  return NULL;
}

static Node *fold_expectation(Program *program, Node *node, Type result_type) {
  const Node *result = operand(node, 0);
  size_t count = index_value(operand(node, 1)->constant);
  bool holds = count == 1 ? !(result_type.kinds & KINDS(VALUES))
                          : is_primitive(result, PRIMITIVE_smelt_values) && !result->is_spread &&
                                result->operands.count == count;
  return holds ? constant_node(program, UNSPECIFIED) : NULL;
}

static void unspread(Program *program, Node *node) {
  Nodes elements = {0};
  if (!known_elements(program, operand(node, 0), &elements)) return;
  node->is_spread = false;
  node->operands = NO_NODES;
  note_node_change(node);
  FOR_EACH (element, elements) add_operand(program, node, element);
}

static Node *fold_primitive(Program *program, Node *node, const Type *types) {
  if (is_primitive(node, PRIMITIVE_can_capture) && !can_reenter(program))
    return constant_node(program, FALSE);
  if (is_primitive(node, PRIMITIVE_may_call_back) &&
      !program->uses_primitive[PRIMITIVE_smelt_make_callback])
    return constant_node(program, FALSE);
  if (is_primitive(node, PRIMITIVE_default_port) &&
      !program->uses_primitive[PRIMITIVE_smelt_set_default_port])
    set_primitive(node, PRIMITIVE_initial_port);
  // The libraries ask this only of procedures, so no check is lost.
  if (is_primitive(node, PRIMITIVE_smelt_promise_inside) &&
      !program->uses_primitive[PRIMITIVE_smelt_callable_promise])
    return constant_node(program, FALSE);
  if (node->is_spread) unspread(program, node);
  if (node->is_spread) return NULL;
  prove_checks(program, node, types);
  Node *constant = evaluate(program, node);
  if (constant) return constant;
  if (node->primitive->tests != TYPE_ANY)
    return answer_node(program, passes_test(types[0], node->primitive->tests));
  switch (node->primitive->id) {
  case PRIMITIVE_is_eq:
  case PRIMITIVE_is_eqv:
  case PRIMITIVE_is_equal: return fold_equivalence(program, node, types);
  case PRIMITIVE_is_record:
    return answer_node(program, has_record_type(types[0], operand(node, 1)->constant));
  case PRIMITIVE_check_defined: return types[0].kinds & KINDS(MARKER) ? NULL : operand(node, 0);
  case PRIMITIVE_smelt_values: return node->operands.count == 1 ? operand(node, 0) : NULL;
  case PRIMITIVE_expect_values: return fold_expectation(program, node, types[0]);
  case PRIMITIVE_vector_length: return known_length(program, operand(node, 0));
  case PRIMITIVE_fixnum_can_divide: {
    // Only the divisor matters.
    const Node *divisor = operand(node, 1);
    return divisor->op == OP_CONSTANT && !can_fail(node)
               ? constant_node(program,
                               apply_primitive(node->primitive, 2,
                                               (value[]){divisor->constant, divisor->constant}))
               : NULL;
  }
  case PRIMITIVE_fixnum_identity: return can_fail(node) ? NULL : operand(node, 0);
  case PRIMITIVE_flonum_identity:
    return operand(node, 0)->op == OP_PRIMITIVE && operand(node, 0)->primitive->returns == AS_DOUBLE
               ? operand(node, 0)
               : NULL;
  case PRIMITIVE_procedure_tag: {
    const Function *function = known_function(operand(node, 0));
    return function && function->tag ? constant_node(program, function->tag) : NULL;
  }
  default: return NULL;
  }
}

Node *fold_operation(Program *program, Node *node, const Type *types) {
  if (node->op == OP_COPY) return operand(node, 0);
  if (node->op == OP_LOAD) {
    const Node *aliased = defined_value(node);
    if (aliased && is_lasting_load(aliased)) become_load(node, aliased);
    return is_static(maker_of(node)) ? maker_of(node) : NULL;
  }
  if (node->op != OP_PRIMITIVE && node->op != OP_FREE) return NULL;
  if (reads_immutable_part(program, node)) {
    Node *maker = maker_of(operand(node, 0));
    int index = accessed_part(node, maker);
    Node *part = index < 0 ? NULL : part_of(operand(node, 0), (size_t)index);
    if (part) {
      note_taken_apart(program->journal, maker);
      return part;
    }
    if (index >= 0 && is_lasting_load(operand(maker, (size_t)index))) {
      become_load(node, operand(maker, (size_t)index));
      return NULL;
    }
  }
  return node->op == OP_PRIMITIVE ? fold_primitive(program, node, types) : NULL;
}
