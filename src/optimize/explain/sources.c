#include "optimize/explain/sources.h"

typedef ARRAY(Inflow) Inflows;

static void add_source_of(Sources *sources, const void *place, Inflow source) {
  if (!place) return;
  Arena *arena = &sources->flow->arena;
  Inflows *list = map_get(&sources->by_place, place);
  if (!list) map_put(arena, &sources->by_place, place, list = NEW(arena, Inflows));
  PUSH(arena, *list, source);
}

static void pass_operand(Sources *sources, const Node *user, size_t index, const void *place) {
  Node *used = user->operands.items[index];
  add_source_of(sources, place, (Inflow){used, used, user, abstract_of(sources->flow, used).type});
}

static void read_place(Sources *sources, const void *reader, const Node *user, const void *place) {
  if (place) add_source_of(sources, reader, (Inflow){NULL, place, user, ANY_TYPE});
}

// NULL for the unknown space, in which unrelated objects are lumped together.
static const void *part_of(Flow *flow, Node *container, Part part) {
  Space *space = abstract_of(flow, container).space;
  return space && find_space(space) != flow->spaces.unknown ? &find_space(space)->parts[part]
                                                            : NULL;
}

static const void *field_of(Flow *flow, const Node *access) {
  return fields_of(flow, access->operands.items[1]->constant) +
         index_value(access->operands.items[2]->constant);
}

static void survey_primitive(Sources *sources, Node *node) {
  Flow *flow = sources->flow;
  Node *first = node->operands.items[0];
  size_t last = node->operands.count - 1;
  switch (node->primitive->id) {
  case PRIMITIVE_car: return read_place(sources, node, node, part_of(flow, first, PART_CAR));
  case PRIMITIVE_cdr: return read_place(sources, node, node, part_of(flow, first, PART_CDR));
  case PRIMITIVE_box_ref: return read_place(sources, node, node, part_of(flow, first, PART_BOXED));
  case PRIMITIVE_vector_ref:
    return read_place(sources, node, node, part_of(flow, first, PART_ELEMENT));
  case PRIMITIVE_record_ref: return read_place(sources, node, node, field_of(flow, node));
  case PRIMITIVE_set_car: return pass_operand(sources, node, last, part_of(flow, first, PART_CAR));
  case PRIMITIVE_set_cdr: return pass_operand(sources, node, last, part_of(flow, first, PART_CDR));
  case PRIMITIVE_box_set:
    return pass_operand(sources, node, last, part_of(flow, first, PART_BOXED));
  case PRIMITIVE_vector_set:
    return pass_operand(sources, node, last, part_of(flow, first, PART_ELEMENT));
  case PRIMITIVE_smelt_vector_fill:
    return pass_operand(sources, node, 1, part_of(flow, first, PART_ELEMENT));
  case PRIMITIVE_record_set: return pass_operand(sources, node, last, field_of(flow, node));
  case PRIMITIVE_make_box: return pass_operand(sources, node, 0, part_of(flow, node, PART_BOXED));
  case PRIMITIVE_smelt_make_vector:
    return pass_operand(sources, node, last, part_of(flow, node, PART_ELEMENT));
  case PRIMITIVE_check_defined: return pass_operand(sources, node, 0, node);
  default: break;
  }
  for (size_t index = 0; index <= last; index++)
    if (is_generic_arithmetic(node))
      pass_operand(sources, node, index, node);
    else if (is_primitive(node, PRIMITIVE_cons) || is_primitive(node, PRIMITIVE_open_pair))
      pass_operand(sources, node, index, part_of(flow, node, PART_CAR + index));
    else if (is_primitive(node, PRIMITIVE_smelt_vector))
      pass_operand(sources, node, index, part_of(flow, node, PART_ELEMENT));
    else if (is_primitive(node, PRIMITIVE_smelt_record) && index)
      pass_operand(sources, node, index, fields_of(flow, first->constant) + index - 1);
}

// The place of result `index` of a function. It is only a key, so any distinct address will do.
static const void *result_of(const Function *function, size_t index) {
  return index < sizeof *function ? (const char *)function + index : NULL;
}

static void survey_call(Sources *sources, Node *call) {
  const Function *callee = call->function;
  const Block *block = call->block;
  if (!callee) {
    const void *result = block->targets.count ? block->targets.items[0]->parameters.items[0]
                                              : result_of(block->function, 0);
    return add_source_of(sources, result, (Inflow){call, call, call, ANY_TYPE});
  }
  FOR_EACH (parameter, callee->entry->parameters)
    pass_operand(sources, call, parameter_index + 1, parameter);
  size_t count = 1 + summary_of(sources->flow, callee)->more_result_count;
  for (size_t index = 0; index < count; index++)
    read_place(sources,
               block->targets.count ? block->targets.items[0]->parameters.items[index]
                                    : result_of(block->function, index),
               call, result_of(callee, index));
}

static void survey_node(Flow *flow, Node *node) {
  Sources *sources = flow->visitor_state;
  const Abstract *free =
      node->op == OP_CLOSURE || node->op == OP_FREE ? summary_of(flow, node->function)->free : NULL;
  if (node->op == OP_PRIMITIVE && node->operands.count && !node->is_spread)
    survey_primitive(sources, node);
  if (node->op == OP_CALL) survey_call(sources, node);
  if (node->op == OP_LOAD) read_place(sources, node, node, node->global);
  if (node->op == OP_FREE && free) read_place(sources, node, node, free + node->slot);
  for (size_t index = 0; index < node->operands.count; index++) {
    const Block *block = node->block;
    const void *place = node->op == OP_JUMP     ? block->targets.items[0]->parameters.items[index]
                        : node->op == OP_RETURN ? result_of(block->function, index)
                        : node->op == OP_STORE  ? node->global
                        : node->op == OP_CLOSURE && free ? (const void *)(free + index)
                                                         : NULL;
    if (place) pass_operand(sources, node, index, place);
  }
}

Sources survey_sources(Flow *flow) {
  Sources sources = {.flow = flow};
  visit_reached(flow, survey_node, &sources);
  return sources;
}

// In a generic copy, an operand is known to have failed the test for the very kind that is wanted.
static bool stands_for_wanted(Type type, KindSet wanted) {
  bool is_exact = is_only(type, KINDS_REAL & ~KINDS(FLONUM)) && !(type.hints & HINT_FLONUM);
  return type.kinds & wanted || (wanted == KINDS(FLONUM) && !is_exact);
}

// The kinds that arithmetic would give even if each operand that can be of a wanted kind were so.
static KindSet kinds_made_by(const Node *node, Inflows operands, KindSet wanted) {
  Type types[] = {operands.items[0].type, LAST(operands).type};
  for (size_t index = 0; index < 2; index++)
    if (stands_for_wanted(types[index], wanted))
      types[index].kinds = types[index].kinds & wanted ? types[index].kinds & wanted : wanted;
  return arithmetic_result(node->primitive, types).kinds;
}

Inflow find_culprit(Sources *sources, Inflow start, KindSet wanted) {
  // This keeps the time for a large program in proportion to its size.
  enum { PLACES_MAX = 2000 };
  Arena arena = {0};
  KindSet unwanted = start.type.kinds & ~wanted;
  Inflows waiting = {0};
  Map is_reached = {0};
  Inflow culprit = {0};
  PUSH(&arena, waiting, start);
  for (size_t next = 0; next < waiting.count && next < PLACES_MAX && !culprit.node; next++) {
    Inflow source = waiting.items[next];
    const Inflows *known = map_get(&sources->by_place, source.place);
    Inflows earlier = known ? *known : (Inflows){0};
    bool is_arithmetic = known && source.node && is_generic_arithmetic(source.node);
    KindSet own = is_arithmetic ? kinds_made_by(source.node, earlier, wanted)
                  : known       ? 0
                                : source.type.kinds;
    if (source.node && own & unwanted) {
      culprit = source;
      culprit.type.kinds = own & ~wanted;
    }
    FOR_EACH (other, earlier) {
      // An exact operand does not keep a product of flonums from being one.
      if (!(other.type.kinds & unwanted) ||
          (is_arithmetic && !stands_for_wanted(other.type, wanted)) ||
          map_get(&is_reached, other.place))
        continue;
      map_put(&arena, &is_reached, other.place, sources);
      PUSH(&arena, waiting, other);
    }
  }
  arena_free(&arena);
  return culprit;
}
