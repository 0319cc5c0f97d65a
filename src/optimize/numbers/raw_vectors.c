// Vectors that only ever hold flonums, or only words, store them bare (runtime/data/raw_vector.h).
//
//   (define v (make-vector n 0.0))      =>      [header][double][double]...
//
// All the vectors of a space get one layout, so an access knows which it has. Besides flonums there
// may be exact zeros, such as the fill of (make-vector n), which are stored as blanks. A space
// stays as it is if it has a literal, or if anything but the printer looks inside its vectors
// without knowing their layout.
//
// The elements may also be inexact complex numbers, if nothing suggests that they will be: a square
// root might be one, and so might any result computed from input. A vector that is given one
// becomes ordinary, so in such a space each access first tests the layout, and has a cold copy.
#include "optimize/numbers/raw_storage.h"

#include "optimize/tools/clone.h"

static void keep_ordinary(RawStorage *storage, Space *space) {
  map_put(&storage->flow->arena, &storage->ordinary, find_space(space), storage);
}

typedef struct {
  RawStorage *storage;
  Map walked; // the spaces that are ordinary with all that they hold
} Survey;

static void keep_ordinary_within(Survey *survey, Space *space) {
  space = space ? find_space(space) : NULL;
  if (!space || map_get(&survey->walked, space)) return;
  map_put(&survey->storage->flow->arena, &survey->walked, space, survey);
  keep_ordinary(survey->storage, space);
  for (Part part = 0; part < PART_COUNT; part++)
    keep_ordinary_within(survey, space->parts[part].space);
}

// Whether the primitive looks at the elements of no vector but through its layout.
static bool heeds_layouts(const Primitive *primitive) {
  switch (primitive->id) {
  case PRIMITIVE_vector_ref:
  case PRIMITIVE_vector_set:
  case PRIMITIVE_smelt_vector_copy:
  case PRIMITIVE_smelt_vector_copy_into:
  case PRIMITIVE_smelt_vector_fill:
  case PRIMITIVE_smelt_vector_to_list:
  case PRIMITIVE_smelt_display:
  case PRIMITIVE_smelt_write:
  case PRIMITIVE_smelt_write_shared:
  case PRIMITIVE_smelt_write_simple:
  case PRIMITIVE_smelt_raise:
  case PRIMITIVE_smelt_make_error: return true;
  default: return !((state_read(primitive) | state_written(primitive)) & STATE_VECTORS);
  }
}

static Space *space_of_vectors(Flow *flow, Node *node) {
  Abstract abstract = abstract_of(flow, node);
  return abstract.type.kinds & KINDS(VECTOR) ? abstract.space : NULL;
}

// Elements are copied as they are stored, so both vectors must have one layout.
static void join_copies(Flow *flow, Node *node) {
  bool copies_into = is_primitive(node, PRIMITIVE_smelt_vector_copy_into);
  if (!copies_into && !is_primitive(node, PRIMITIVE_smelt_vector_copy)) return;
  Space *first = space_of_vectors(flow, node->operands.items[0]);
  Space *second = space_of_vectors(flow, copies_into ? node->operands.items[2] : node);
  if (first && second) unify(&flow->spaces, first, second);
}

static void survey_node(Flow *flow, Node *node) {
  Survey *survey = flow->visitor_state;
  FOR_EACH (used, node->operands) {
    Space *space = abstract_of(flow, used).space;
    if (space && used->op == OP_CONSTANT) keep_ordinary(survey->storage, space);
    if (node->op == OP_PRIMITIVE && !heeds_layouts(node->primitive))
      keep_ordinary_within(survey, space);
  }
}

void choose_raw_vectors(RawStorage *storage) {
  FOR_EACH (function, storage->program->functions)
    FOR_EACH (block, function->blocks)
      FOR_EACH (node, block->body) join_copies(storage->flow, node);
  visit_reached(storage->flow, survey_node, &(Survey){.storage = storage});
}

// C could make the NaN that stands for a blank.
static bool gets_doubles_from_c(const Program *program) {
  const bool *uses = program->uses_primitive;
  return uses[PRIMITIVE_smelt_foreign_address] || uses[PRIMITIVE_smelt_foreign_call] ||
         uses[PRIMITIVE_foreign_call_for_fixnum] || uses[PRIMITIVE_foreign_call_for_integer] ||
         uses[PRIMITIVE_foreign_call_for_flonum] || uses[PRIMITIVE_smelt_defer_foreign_call] ||
         uses[PRIMITIVE_smelt_foreign_ref] || uses[PRIMITIVE_smelt_foreign_set];
}

static Representation element_representation(const RawStorage *storage, Space *space) {
  space = space ? find_space(space) : NULL;
  if (!space || space->is_unknown || map_get(&storage->ordinary, space)) return AS_VALUE;
  Type elements = space->parts[PART_ELEMENT].type;
  bool has_mostly_flonums =
      elements.kinds & KINDS(FLONUM) &&
      is_only(elements, KINDS(FLONUM) | KINDS(FIXNUM) | KINDS(COMPLEX)) &&
      has_trait(elements, TRAIT_EXACT_IS_ZERO) && !(elements.hints & HINT_COMPLEX) &&
      !(elements.kinds & KINDS(FIXNUM) && gets_doubles_from_c(storage->program));
  return has_mostly_flonums ? AS_DOUBLE : best_representation(elements);
}

static Kind raw_vector_kind(Representation representation) {
  return representation == AS_WORD ? KIND_WORD_VECTOR : KIND_DOUBLE_VECTOR;
}

// Makes the operand a double, which is a blank if the operand is an exact 0.
static void pass_as_double(RawStorage *storage, Node *node, size_t index) {
  Node *element = node->operands.items[index];
  const DoubtfulRead *doubt = map_get(&storage->doubtful, element);
  if (doubt ? !doubt->rare : is_exactly(element->type, KINDS(FLONUM))) return;
  element = true_value(storage, node->block, node->origin, element);
  set_operand(node, index,
              append_proven(storage->program, node->block, PRIMITIVE_element_to_double,
                            node->origin, NODES(element)));
}

void access_raw_vector(RawStorage *storage, Node *node, Representation representation) {
  enum { ELEMENT = 2 };
  bool has_words = representation == AS_WORD;
  if (node->operands.count <= ELEMENT)
    return read_bare(storage, node,
                     has_words ? PRIMITIVE_vector_ref_word : PRIMITIVE_vector_ref_double);
  set_primitive(node, has_words ? PRIMITIVE_vector_set_word : PRIMITIVE_vector_set_double);
  node->proven = (node->proven & ~PROVEN_NO_BARRIER) | 1U << ELEMENT;
  if (!has_words) pass_as_double(storage, node, ELEMENT);
}

void make_raw_vector(RawStorage *storage, Node *node, Representation representation) {
  Program *program = storage->program;
  Nodes elements = node->operands;
  node->operands = NO_NODES;
  set_primitive(node, PRIMITIVE_smelt_raw_vector);
  add_operand(program, node, constant_node(program, make_index(raw_vector_kind(representation))));
  bool may_be_ordinary = false;
  FOR_EACH (element, elements) {
    add_operand(program, node, true_value(storage, node->block, node->origin, element));
    may_be_ordinary |= !is_only(LAST(node->operands)->type, KINDS_REAL);
  }
  for (size_t index = 1; representation == AS_DOUBLE && !may_be_ordinary && index <= elements.count;
       index++)
    pass_as_double(storage, node, index);
}

static Block *new_cold_block(Program *program, Function *function) {
  Block *block = new_block(program, function);
  block->is_cold = true;
  return block;
}

static Block *pass_test(Program *program, Block *block, PrimitiveId test, const Node *access,
                        Node *subject, Block *otherwise) {
  return branch_on(program, block,
                   append_proven(program, block, test, access->origin, NODES(subject)), true,
                   otherwise);
}

// Gives the join a double and a rare value.
static void read_either_layout(RawStorage *storage, Node *read, Block *raw, Block *ordinary,
                               Block *join) {
  Program *program = storage->program;
  Node *bare = copy_node(program, read, raw), *whole = copy_node(program, read, ordinary);
  set_primitive(bare, PRIMITIVE_vector_ref_double);
  prove(bare, 1);
  bare->type = type_of_kinds(KINDS(FLONUM));
  place_node(program, raw, bare);
  Type type = storage->flow->cells[read->index].type;
  if (type.kinds & KINDS(FIXNUM)) {
    Block *blank = new_cold_block(program, raw->function);
    raw = pass_test(program, raw, PRIMITIVE_is_filled, read, bare, blank);
    set_jump(program, blank, read->origin, join,
             NODES(bare, constant_node(program, make_fixnum(0))));
  }
  set_jump(program, raw, read->origin, join, NODES(bare, constant_node(program, UNDEFINED)));
  place_node(program, ordinary, whole);
  Node *rare = add_parameter(program, join, FALSE);
  Arena *arena = &storage->flow->arena;
  map_put(arena, &storage->doubtful, read,
          arena_copy(arena, &(DoubtfulRead){type, rare}, sizeof(DoubtfulRead)));
  read->type = bare->type;
  Node *number =
      append_proven(program, ordinary, PRIMITIVE_double_or_zero, read->origin, NODES(whole));
  set_jump(program, ordinary, read->origin, join,
           NODES(number, append_proven(program, ordinary, PRIMITIVE_unless_flonum, read->origin,
                                       NODES(whole))));
}

static void write_either_layout(RawStorage *storage, Node *write, Block *raw, Block *ordinary,
                                Block *join) {
  enum { ELEMENT = 2 };
  Program *program = storage->program;
  Node *element = write->operands.items[ELEMENT];
  if (!is_only(element->type, KINDS_REAL)) {
    raw = pass_test(program, raw, PRIMITIVE_is_real, write, element, ordinary);
    append_proven(program, ordinary, PRIMITIVE_smelt_make_ordinary, write->origin,
                  NODES(write->operands.items[0]));
  }
  Node *bare = copy_node(program, write, raw);
  prove(bare, 1);
  access_raw_vector(storage, bare, AS_DOUBLE);
  place_node(program, raw, bare);
  place_node(program, ordinary, copy_node(program, write, ordinary));
  set_jump(program, raw, write->origin, join, NODES(constant_node(program, UNSPECIFIED)));
  set_jump(program, ordinary, write->origin, join, NODES(constant_node(program, UNSPECIFIED)));
}

// The access is done in a block for each layout, and itself becomes a parameter where those meet.
static void access_either_layout(RawStorage *storage, Node *access) {
  Program *program = storage->program;
  Block *block = storage->block;
  FOR_EACH (used, access->operands)
    set_operand(access, used_index, true_value(storage, block, access->origin, used));
  Block *ordinary = new_cold_block(program, block->function);
  Node *vector = access->operands.items[0];
  if (needs_check(access, 0))
    block = pass_test(program, block, PRIMITIVE_is_vector, access, vector, ordinary);
  Block *raw = pass_test(program, block, PRIMITIVE_is_raw_vector, access, vector, ordinary);
  Block *join = storage->block = new_block(program, block->function);
  join->is_cold = block->is_cold;
  PUSH(program->arena, join->parameters, access);
  (is_primitive(access, PRIMITIVE_vector_ref) ? read_either_layout : write_either_layout)(
      storage, access, raw, ordinary, join);
  access->op = OP_PARAMETER;
  access->block = join;
  access->primitive = NULL;
  access->operands = NO_NODES;
  access->proven = 0;
}

static void make_raw_by_kind(RawStorage *storage, Node *node, PrimitiveId id,
                             Representation representation) {
  set_primitive(node, id);
  prove(node, 1U << node->operands.count);
  add_operand(storage->program, node,
              constant_node(storage->program, make_index(raw_vector_kind(representation))));
}

bool rewrite_vector_operation(RawStorage *storage, Node *node) {
  bool accesses =
      is_primitive(node, PRIMITIVE_vector_ref) || is_primitive(node, PRIMITIVE_vector_set);
  bool fills = is_primitive(node, PRIMITIVE_smelt_make_vector);
  // An empty vector has the same layout either way.
  bool lists = is_primitive(node, PRIMITIVE_smelt_vector) && node->operands.count;
  if (!accesses && !fills && !lists && !is_primitive(node, PRIMITIVE_smelt_list_to_vector))
    return false;
  Space *space = space_of_vectors(storage->flow, accesses ? node->operands.items[0] : node);
  Representation representation = element_representation(storage, space);
  if (representation == AS_VALUE) return false;
  bool may_be_ordinary =
      accesses && find_space(space)->parts[PART_ELEMENT].type.kinds & KINDS(COMPLEX);
  if (may_be_ordinary)
    access_either_layout(storage, node);
  else if (accesses)
    access_raw_vector(storage, node, representation);
  else if (lists)
    make_raw_vector(storage, node, representation);
  else
    make_raw_by_kind(storage, node,
                     fills ? PRIMITIVE_smelt_make_raw_vector : PRIMITIVE_smelt_list_to_raw_vector,
                     representation);
  return may_be_ordinary;
}
