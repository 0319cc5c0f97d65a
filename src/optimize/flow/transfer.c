// What operations and calls do to abstract values. A primitive that has no rule here is assumed to
// let its arguments escape, unless its row says that it only borrows them.
#include "ir/sweep.h"
#include "optimize/flow/flow.h"
#include "optimize/tools/effects.h"
#include "runtime/data/record.h"
#include "runtime/data/vector.h"

static inline Abstract argument(Flow *flow, const Node *node, size_t index) {
  return abstract_of(flow, node->operands.items[index]);
}

static Abstract plain(KindSet kinds) { return (Abstract){.type = type_of_kinds(kinds)}; }

Abstract any_value(const Flow *flow) {
  Abstract anything = unknown_value(&flow->spaces, KINDS_ANY);
  anything.type.kinds = KINDS_ANY;
  return anything;
}

// What is read from a place that other functions write.
static inline Abstract shared(Flow *flow, const Abstract *cell) {
  return flow->is_local ? any_value(flow) : read_cell(&flow->spaces, cell);
}

// The objects that one operation makes are all in one space.
static Abstract made_by(Flow *flow, const Node *node, KindSet kinds) {
  Abstract *cell = &flow->cells[node->index];
  if (!cell->space) cell->space = new_space(&flow->spaces);
  return (Abstract){.type.kinds = kinds, .space = cell->space};
}

Abstract procedure_of(Flow *flow, Function *function) {
  Summary *summary = summary_of(flow, function);
  if (!summary->procedure.space) {
    summary->procedure = (Abstract){.type = type_of_kinds(KINDS(PROCEDURE)),
                                    .space = new_space(&flow->spaces),
                                    .function = function};
    // One that is only ever called directly is not called by whatever calls the rest of its space.
    if (function->escapes && !function->tag)
      PUSH(&flow->arena, summary->procedure.space->functions, function);
  }
  return summary->procedure;
}

Abstract *fields_of(Flow *flow, value record_type) {
  Abstract *fields = map_get(&flow->fields, record_type);
  if (fields) return fields;
  size_t count = vector_count(object_slots(record_type)[RECORD_TYPE_FIELDS]);
  fields = NEW_ARRAY(&flow->arena, Abstract, count + 1);
  if (reflects_on(flow->program, record_type))
    for (size_t index = 0; index < count; index++)
      fields[index] = unknown_value(&flow->spaces, type_descriptions[TYPE_ANY].kinds);
  map_put(&flow->arena, &flow->fields, record_type, fields);
  return fields;
}

static Abstract *accessed_field(Flow *flow, const Node *access) {
  return &fields_of(
      flow, access->operands.items[1]->constant)[index_value(access->operands.items[2]->constant)];
}

static Abstract construct(Flow *flow, const Node *node, KindSet kind, Part first, bool is_uniform) {
  Abstract object = made_by(flow, node, kind);
  for (size_t index = 0; index < node->operands.count; index++)
    write_part(&flow->spaces, object, is_uniform ? first : first + index,
               argument(flow, node, index));
  return object;
}

static Abstract make_record(Flow *flow, const Node *node) {
  Abstract record = made_by(flow, node, KINDS(RECORD));
  record.type.record = node->operands.items[0]->constant;
  for (size_t index = 1; index < node->operands.count; index++)
    flow_into(&flow->spaces, &fields_of(flow, record.type.record)[index - 1],
              argument(flow, node, index));
  return record;
}

static Abstract vector_of(Flow *flow, const Node *node, Abstract elements) {
  Abstract vector = made_by(flow, node, KINDS(VECTOR));
  write_part(&flow->spaces, vector, PART_ELEMENT, elements);
  return vector;
}

static Abstract copy_list(Flow *flow, const Node *node) {
  Abstract copy = list_of(&flow->spaces, made_by(flow, node, 0).space,
                          list_elements(&flow->spaces, argument(flow, node, 0)));
  if (is_primitive(node, PRIMITIVE_smelt_append)) {
    write_part(&flow->spaces, copy, PART_CDR, argument(flow, node, 1));
    flow_into(&flow->spaces, &copy, argument(flow, node, 1));
  }
  return copy;
}

// The result is in the space of the operands, so that all keep the ordinary layout together.
static Abstract append_vectors(Flow *flow, const Node *node) {
  Abstract joined = made_by(flow, node, KINDS(VECTOR));
  for (size_t index = 0; index < node->operands.count; index++) {
    Abstract given = argument(flow, node, index);
    if (given.type.kinds & KINDS(VECTOR)) unify(&flow->spaces, joined.space, given.space);
  }
  return joined;
}

static Abstract store(Flow *flow, const Node *node, Part part, Abstract contents) {
  Abstract container = argument(flow, node, 0);
  write_part(&flow->spaces, container, part, contents);
  if (part <= PART_CDR) note_changing_pairs(container.space);
  return plain(KINDS(UNSPECIFIED));
}

static Abstract from_answer(Answer answer) {
  return plain((answer != ANSWER_NO ? KINDS(BOOLEAN) : 0) |
               (answer != ANSWER_YES ? KINDS_FALSE : 0));
}

static Abstract compare(Flow *flow, const Node *node) {
  Abstract sides[] = {argument(flow, node, 0), argument(flow, node, 1)};
  KindSet common = sides[0].type.kinds & sides[1].type.kinds;
  for (size_t index = 0; index < 2 && common & KINDS_IN_SPACES; index++) {
    Space *space = read_space(&flow->spaces, sides[index].space);
    if (is_primitive(node, PRIMITIVE_is_equal))
      space->is_walked = true;
    else if (space == find_space(sides[1 - index].space))
      space->compared |= common;
  }
  return from_answer(common ? ANSWER_MAYBE : ANSWER_NO);
}

// What is raised, or put in an error object, is seen again only if the program can get at it there.
static bool may_keep_arguments(const Flow *flow, const Node *node) {
  const bool *uses = flow->program->uses_primitive;
  switch (node->primitive->id) {
  case PRIMITIVE_smelt_raise:
  case PRIMITIVE_smelt_reject_in_system: return uses[PRIMITIVE_set_raise_hook];
  case PRIMITIVE_smelt_make_error:
    return uses[PRIMITIVE_condition_message] || uses[PRIMITIVE_condition_irritants];
  default: return !only_borrows(node);
  }
}

// Whether it takes numbers of one kind, and gives a number.
static bool is_plain_arithmetic(const Primitive *primitive) {
  TypeName first = primitive->arguments[0];
  return (first == TYPE_FIXNUM || first == TYPE_FLONUM || first == TYPE_WORD) &&
         is_pure(primitive) && !(type_descriptions[primitive->result].kinds & ~KINDS_REAL);
}

static Type number_result(Flow *flow, const Node *node) {
  Type types[] = {argument(flow, node, 0).type,
                  argument(flow, node, node->operands.count - 1).type};
  Type result = is_generic_arithmetic(node)
                    ? arithmetic_result(node->primitive, types)
                    : type_of_kinds(type_descriptions[node->primitive->result].kinds);
  return add_traits(node, types[0], types[1], result);
}

static Abstract default_result(Flow *flow, const Node *node) {
  const Primitive *primitive = node->primitive;
  if (primitive->tests != TYPE_ANY)
    return from_answer(passes_test(argument(flow, node, 0).type, primitive->tests));
  if (is_generic_arithmetic(node) || is_plain_arithmetic(primitive))
    return (Abstract){.type = number_result(flow, node)};
  for (size_t index = 0; index < node->operands.count; index++) {
    Abstract given = argument(flow, node, index);
    if (may_keep_arguments(flow, node)) let_escape(&flow->spaces, given);
    if (sees_identity(node) && given.type.kinds & KINDS_IN_SPACES) {
      find_space(given.space)->compared |= given.type.kinds;
      find_space(given.space)->is_walked = true;
    }
  }
  Abstract result = unknown_value(&flow->spaces, type_descriptions[primitive->result].kinds);
  if (primitive->result == TYPE_INDEX || primitive->result == TYPE_BYTE)
    result.type.traits = TRAIT_WORD;
  if (primitive->id == PRIMITIVE_smelt_make_rectangular ||
      primitive->id == PRIMITIVE_smelt_make_polar)
    result.type.hints = HINT_COMPLEX;
  if ((primitive->id == PRIMITIVE_real_part || primitive->id == PRIMITIVE_imaginary_part ||
       primitive->id == PRIMITIVE_smelt_magnitude) &&
      argument(flow, node, 0).type.hints & HINT_COMPLEX)
    result.type.hints = HINT_FLONUM;
  return result;
}

static void require_code(Space *space, const Node *node) {
  find_space(space)->needs_code = true;
  find_space(space)->needs_code_for = node;
}

static Abstract primitive_result(Flow *flow, const Node *node) {
  Spaces *spaces = &flow->spaces;
  // This is how `apply` makes the rest list of a procedure that it calls directly.
  if (node->is_spread && is_primitive(node, PRIMITIVE_smelt_list)) return copy_list(flow, node);
  if (!node->operands.count && is_primitive(node, PRIMITIVE_smelt_vector))
    return made_by(flow, node, KINDS(VECTOR));
  if (node->is_spread || !node->operands.count) return default_result(flow, node);
  Abstract first = argument(flow, node, 0);
  Abstract last =
      node->operands.count == 1 ? first : argument(flow, node, node->operands.count - 1);
  switch (node->primitive->id) {
  case PRIMITIVE_is_eq:
  case PRIMITIVE_is_eqv:
  case PRIMITIVE_is_equal: return compare(flow, node);
  case PRIMITIVE_check_defined: first.type.kinds &= ~KINDS(MARKER); return first;
  case PRIMITIVE_record_number:
  case PRIMITIVE_procedure_tag: return plain(KINDS(FIXNUM) | KINDS_FALSE);
  case PRIMITIVE_smelt_string_to_number: return plain(KINDS_NUMBER | KINDS_FALSE);
  case PRIMITIVE_u64vector_ref:
    return (Abstract){.type = {.kinds = KINDS_INTEGER, .hints = HINT_FIXNUM, .traits = TRAIT_WORD}};
  case PRIMITIVE_exact_or_number:
    last.type.kinds &= ~KINDS_FALSE;
    flow_into(spaces, &first, last);
    return first;
  case PRIMITIVE_fixnum_shift_fits: {
    const Node *count = node->operands.items[1];
    bool goes_right = count->op == OP_CONSTANT && is_fixnum(count->constant) &&
                      fixnum_value(count->constant) <= 0;
    return from_answer(goes_right ? ANSWER_YES : ANSWER_MAYBE);
  }
  case PRIMITIVE_flonum_is_not_negative:
    return from_answer(has_trait(first.type, TRAIT_NOT_NEGATIVE) ? ANSWER_YES : ANSWER_MAYBE);
  case PRIMITIVE_char_digit_value: return plain(KINDS(FIXNUM) | KINDS_FALSE);

  case PRIMITIVE_close_pair:
    write_part(spaces, first, PART_CDR, last);
    return plain(KINDS(UNSPECIFIED));
  case PRIMITIVE_open_pair:
    // The pair before the first of a list holds no element (fusion/build_lists.c).
    if (node->operands.items[0]->op == OP_CONSTANT &&
        node->operands.items[0]->constant == UNDEFINED)
      return made_by(flow, node, KINDS(PAIR));
    return construct(flow, node, KINDS(PAIR), PART_CAR, false);
  case PRIMITIVE_cons: return construct(flow, node, KINDS(PAIR), PART_CAR, false);
  case PRIMITIVE_car: return read_part(spaces, first, PART_CAR);
  case PRIMITIVE_cdr: return read_part(spaces, first, PART_CDR);
  case PRIMITIVE_set_car: return store(flow, node, PART_CAR, last);
  case PRIMITIVE_set_cdr: return store(flow, node, PART_CDR, last);
  case PRIMITIVE_smelt_reverse:
  case PRIMITIVE_smelt_append: return copy_list(flow, node);
  case PRIMITIVE_smelt_list_copy: return first;

  case PRIMITIVE_make_box: return construct(flow, node, KINDS(BOX), PART_BOXED, true);
  case PRIMITIVE_box_ref: {
    // A box that the analysis has lost sight of may not have been filled yet.
    Abstract contents = read_part(spaces, first, PART_BOXED);
    if (contents.space == spaces->unknown) contents.type.kinds |= KINDS(MARKER);
    return contents;
  }
  case PRIMITIVE_box_set: return store(flow, node, PART_BOXED, last);

  case PRIMITIVE_smelt_vector: return construct(flow, node, KINDS(VECTOR), PART_ELEMENT, true);
  case PRIMITIVE_smelt_make_vector: return vector_of(flow, node, last);
  case PRIMITIVE_smelt_list_to_vector: return vector_of(flow, node, list_elements(spaces, first));
  case PRIMITIVE_smelt_vector_copy:
    return vector_of(flow, node, read_part(spaces, first, PART_ELEMENT));
  case PRIMITIVE_smelt_vector_append:
    // Programs have no use for it with one operand, so that is how tests hide a value.
    return node->operands.count > 1 ? append_vectors(flow, node) : default_result(flow, node);
  case PRIMITIVE_smelt_vector_to_list:
    return list_of(spaces, made_by(flow, node, 0).space, read_part(spaces, first, PART_ELEMENT));
  case PRIMITIVE_vector_ref: return read_part(spaces, first, PART_ELEMENT);
  case PRIMITIVE_vector_set: return store(flow, node, PART_ELEMENT, last);
  case PRIMITIVE_smelt_vector_fill: return store(flow, node, PART_ELEMENT, argument(flow, node, 1));
  case PRIMITIVE_smelt_vector_copy_into:
    return store(flow, node, PART_ELEMENT,
                 read_part(spaces, argument(flow, node, 2), PART_ELEMENT));

  case PRIMITIVE_smelt_record: return make_record(flow, node);
  case PRIMITIVE_is_record:
    return from_answer(has_record_type(first.type, node->operands.items[1]->constant));
  case PRIMITIVE_record_ref: return shared(flow, accessed_field(flow, node));
  case PRIMITIVE_record_set:
    flow_into(spaces, accessed_field(flow, node), last);
    return plain(KINDS(UNSPECIFIED));

  case PRIMITIVE_smelt_values:
    return node->operands.count == 1 ? first
                                     : construct(flow, node, KINDS(VALUES), PART_RESULT, false);
  case PRIMITIVE_values_ref:
    return read_part(spaces, first, PART_RESULT + index_value(node->operands.items[1]->constant));

  case PRIMITIVE_smelt_case_lambda: {
    Abstract procedure = made_by(flow, node, KINDS(PROCEDURE));
    for (size_t index = 0; index < node->operands.count; index++)
      unify(spaces, procedure.space, argument(flow, node, index).space);
    require_code(procedure.space, node);
    return procedure;
  }
  default: return default_result(flow, node);
  }
}

static Abstract make_closure(Flow *flow, const Node *closure) {
  Summary *summary = summary_of(flow, closure->function);
  if (!summary->free) {
    summary->free = NEW_ARRAY(&flow->arena, Abstract, closure->operands.count);
    summary->no_free.version++;
  }
  for (size_t slot = 0; slot < closure->operands.count; slot++)
    flow_into(&flow->spaces, &summary->free[slot], argument(flow, closure, slot));
  return procedure_of(flow, closure->function);
}

Abstract operation_result(Flow *flow, Node *node) {
  switch (node->op) {
  case OP_CLOSURE: return make_closure(flow, node);
  case OP_FREE: {
    const Summary *summary = summary_of(flow, node->function);
    return shared(flow, summary->free ? &summary->free[node->slot] : &summary->no_free);
  }
  case OP_LOAD: {
    Abstract contents = shared(flow, &flow->globals[node->global->index]);
    if (node->is_early) contents.type.kinds |= KINDS(MARKER);
    return contents;
  }
  case OP_STORE:
    flow_into(&flow->spaces, &flow->globals[node->global->index], argument(flow, node, 0));
    return plain(KINDS(UNSPECIFIED));
  default: return primitive_result(flow, node);
  }
}

static Summary *enter(Flow *flow, Function *function) {
  Summary *summary = summary_of(flow, function);
  summary->is_stale |= !summary->is_reached;
  summary->is_reached = true;
  return summary;
}

static inline void pass(Flow *flow, Function *function, size_t index, Abstract given,
                        bool is_direct) {
  Nodes parameters = function->entry->parameters;
  if (!is_direct && function->has_rest && index + 1 >= parameters.count) {
    Summary *summary = summary_of(flow, function);
    if (!summary->rest_space) summary->rest_space = new_space(&flow->spaces);
    given = list_of(&flow->spaces, summary->rest_space, given);
    index = parameters.count - 1;
  }
  flow_into(&flow->spaces, &flow->cells[parameters.items[index]->index], given);
}

// Calls with any number of arguments that are all like `given`.
static Abstract call_with_any(Flow *flow, Function *function, Abstract given) {
  for (size_t index = 0; index < function->entry->parameters.count; index++)
    pass(flow, function, index, given, false);
  return read_cell(&flow->spaces, &enter(flow, function)->result);
}

void call_from_unknown(Flow *flow, Function *function) {
  flow->spaces.blamed = where_lost(summary_of(flow, function)->procedure);
  Abstract anything = flow->is_local ? any_value(flow) : unknown_value(&flow->spaces, KINDS_ANY);
  for (size_t index = 0; flow->is_local && index < function->entry->parameters.count; index++)
    pass(flow, function, index, anything, true);
  let_escape(&flow->spaces, call_with_any(flow, function, anything));
}

static Abstract call_function(Flow *flow, Function *function, const Node *call) {
  for (size_t index = 1; index < call->operands.count; index++)
    pass(flow, function, index - 1, argument(flow, call, index), call->function != NULL);
  if (function->has_rest && !call->function)
    pass(flow, function, function->entry->parameters.count - 1, (Abstract){0}, false);
  return shared(flow, &enter(flow, function)->result);
}

// The arguments that a control primitive passes to its first one.
static Abstract control_arguments(Flow *flow, const Node *call) {
  Spaces *spaces = &flow->spaces;
  if (is_primitive(call, PRIMITIVE_smelt_apply))
    return list_elements(spaces, argument(flow, call, 1));
  if (!is_primitive(call, PRIMITIVE_smelt_apply_values))
    return unknown_value(spaces, KINDS(PROCEDURE));
  Abstract results = argument(flow, call, 1);
  Abstract joined = results;
  for (Part part = PART_RESULT; part < PART_COUNT; part++)
    flow_into(spaces, &joined, read_part(spaces, results, part));
  return joined;
}

Abstract call_result(Flow *flow, Node *call) {
  Spaces *spaces = &flow->spaces;
  if (call->function) return call_function(flow, call->function, call);
  bool is_capture = is_primitive(call, PRIMITIVE_smelt_call_with_continuation);
  bool is_understood = !call->primitive || is_capture ||
                       is_primitive(call, PRIMITIVE_smelt_apply) ||
                       is_primitive(call, PRIMITIVE_smelt_apply_values);
  Abstract callee =
      is_understood ? argument(flow, call, 0) : unknown_value(spaces, KINDS(PROCEDURE));
  if (!(callee.type.kinds & KINDS(PROCEDURE))) return (Abstract){0};
  Space *space = read_space(spaces, callee.space);
  if (call->primitive) require_code(space, call);
  if (space == spaces->unknown && (!callee.function || flow->is_local)) {
    if (where_lost(callee)) spaces->blamed = where_lost(callee);
    for (size_t index = is_understood; index < call->operands.count; index++)
      let_escape(spaces, argument(flow, call, index));
    return unknown_value(spaces, KINDS_ANY);
  }

  Abstract result = is_capture ? unknown_value(spaces, KINDS_ANY) : (Abstract){0};
  Abstract given = call->primitive ? control_arguments(flow, call) : (Abstract){0};
  Functions functions =
      callee.function ? (Functions){&callee.function, !callee.function->tag, 0} : space->functions;
  flow->work += functions.count;
  FOR_EACH (function, functions) {
    if (call->primitive)
      flow_into(spaces, &result, call_with_any(flow, function, given));
    else if (function_accepts(function, call->operands.count - 1))
      flow_into(spaces, &result, call_function(flow, function, call));
  }
  return result;
}
