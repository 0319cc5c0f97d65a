// A small immutable record lives inside the field that holds it.
//
//   (define-record-type vec (vec x y) ...)
//   (define-record-type body (make-body position mass) ...)    =>    [header][x][y][mass]
//
//   (position b)            =>    (vec (position.x b) (position.y b))
//   (set-position! b p)     =>    (set-position.x! b (vec-x p)) (set-position.y! b (vec-y p))
//
// The field must hold records of one type, whose identity nothing can see, so a copy does as well
// as the original. The passes that follow remove the records that are made only to be taken apart.
// So that a read does not come to allocate, the field is left alone if code that runs often needs
// what it reads as a whole. The owner's type keeps a note of the inner ones, for the printer.
#include "ir/graph.h"
#include "ir/sweep.h"
#include "optimize/flow/flow.h"
#include "optimize/passes.h"
#include "optimize/tools/heat.h"
#include "runtime/data/record.h"
#include "runtime/data/vector.h"
#include "runtime/ports/sharing.h"

enum { INNER_FIELDS_MAX = 4, OWNER_FIELDS_MAX = 32 };

typedef struct {
  Type contents; // all that is stored in it
  bool is_read, is_rejected;
  size_t first; // its number, or that of its first part, once the inner records have moved in
} Field;

typedef struct {
  value type;
  Field *fields;
  size_t count;
  bool has_inner_records;
} Layout;

typedef struct {
  Program *program;
  Arena arena;
  Map by_type;
  ARRAY(Layout *) layouts;
  Nodes reads;   // of records from fields
  unsigned mark; // of the records that are needed whole
  bool has_marked;
} Nesting;

static Layout *layout_of(Nesting *nesting, value type) {
  Layout *layout = map_get(&nesting->by_type, type);
  if (layout) return layout;
  layout = NEW(&nesting->arena, Layout);
  layout->type = type;
  layout->count = vector_count(object_slots(type)[RECORD_TYPE_FIELDS]);
  layout->fields = NEW_ARRAY(&nesting->arena, Field, layout->count);
  map_put(&nesting->arena, &nesting->by_type, type, layout);
  PUSH(&nesting->arena, nesting->layouts, layout);
  return layout;
}

static bool is_access(const Node *node) {
  return is_primitive(node, PRIMITIVE_record_ref) || is_primitive(node, PRIMITIVE_record_set);
}

static Field *accessed_field(Nesting *nesting, const Node *access) {
  return &layout_of(nesting, access->operands.items[1]->constant)
              ->fields[index_value(access->operands.items[2]->constant)];
}

// The field that an operand is stored in, or NULL.
static Field *destination_field(Nesting *nesting, const Node *node, size_t index) {
  if (is_primitive(node, PRIMITIVE_smelt_record) && index > 0)
    return &layout_of(nesting, node->operands.items[0]->constant)->fields[index - 1];
  return is_primitive(node, PRIMITIVE_record_set) && index + 1 == node->operands.count
             ? accessed_field(nesting, node)
             : NULL;
}

static void survey_node(Nesting *nesting, Node *node) {
  FOR_EACH (used, node->operands) {
    Field *field = destination_field(nesting, node, used_index);
    if (field) field->contents = join_types(field->contents, used->type);
  }
  if (!is_primitive(node, PRIMITIVE_record_ref)) return;
  Field *field = accessed_field(nesting, node);
  field->is_read = true;
  field->is_rejected |= !node->lacks_identity;
  if (!field->is_rejected) PUSH(&nesting->arena, nesting->reads, node);
}

static bool has_fixed_layout(const Program *program, value type) {
  return reflects_on(program, type) ||
         (!is_opaque_type(type) && program->uses_primitive[PRIMITIVE_record_type_slot]);
}

// Its fields hold nothing that the printer would have to look into.
static bool can_be_inner(Nesting *nesting, value type) {
  const Layout *layout = layout_of(nesting, type);
  if (!layout->count || layout->count > INNER_FIELDS_MAX ||
      smelt_printed_field_count(type) != layout->count)
    return false;
  for (size_t index = 0; index < layout->count; index++)
    if (is_field_mutable(nesting->program, type, make_index(index)) ||
        !is_only(narrow_type(layout->fields[index].contents, ~KINDS_NUMBER), KINDS_IMMEDIATE))
      return false;
  return true;
}

// Tells whether any field is left.
static bool reject_unfit_fields(Nesting *nesting) {
  bool has_candidate = false;
  FOR_EACH (layout, nesting->layouts) {
    size_t count = layout->count;
    for (Field *field = layout->fields; field < layout->fields + layout->count; field++) {
      value inner = field->contents.record;
      field->is_rejected |= !field->is_read || !is_exactly(field->contents, KINDS(RECORD)) ||
                            !inner || has_fixed_layout(nesting->program, layout->type) ||
                            !can_be_inner(nesting, inner) ||
                            count + layout_of(nesting, inner)->count - 1 > OWNER_FIELDS_MAX;
      if (field->is_rejected) continue;
      count += layout_of(nesting, inner)->count - 1;
      has_candidate = true;
    }
  }
  return has_candidate;
}

// Whether the use needs the record itself, as far as is known by now.
static bool needs_whole(Nesting *nesting, const Node *user, size_t index) {
  const Field *field = destination_field(nesting, user, index);
  if (field) return field->is_rejected;
  const Block *receiver = user->op == OP_JUMP ? user->block->targets.items[0] : NULL;
  if (user->op == OP_CALL && user->function && index > 0 && !user->function->escapes) {
    receiver = user->function->entry;
    index--;
  }
  if (!receiver) return !is_primitive(user, PRIMITIVE_record_ref);
  // Unboxing splits only a parameter that gets nothing else.
  const Node *parameter = receiver->parameters.items[index];
  return parameter->mark == nesting->mark || !is_exactly(parameter->type, KINDS(RECORD)) ||
         !parameter->type.record;
}

static void mark_needed_whole(Nesting *nesting, const Block *block) {
  if (block->exit->op == OP_UNREACHABLE) return;
  FOR_EACH_NODE (user, block)
    FOR_EACH (used, user->operands) {
      // A parameter that is needed whole at all may not be split, however seldom that is.
      bool matters = used->op == OP_PARAMETER || heat_of(block) != HEAT_COLD;
      if (!used->type.record || used->mark == nesting->mark || !matters ||
          !needs_whole(nesting, user, used_index))
        continue;
      used->mark = nesting->mark;
      nesting->has_marked = true;
    }
}

static void reject_costly_fields(Nesting *nesting) {
  FOR_EACH (function, nesting->program->functions) find_loops(function);
  nesting->mark = fresh_mark(nesting->program);
  do {
    nesting->has_marked = false;
    FOR_EACH (function, nesting->program->functions)
      FOR_EACH (block, function->blocks) mark_needed_whole(nesting, block);
    FOR_EACH (read, nesting->reads)
      accessed_field(nesting, read)->is_rejected |= read->mark == nesting->mark;
  } while (nesting->has_marked);
}

static const Layout *inner_layout(Nesting *nesting, const Field *field) {
  return field->is_rejected ? NULL : layout_of(nesting, field->contents.record);
}

static void lay_out(Nesting *nesting, Layout *layout) {
  size_t count = 0;
  for (Field *field = layout->fields; field < layout->fields + layout->count; field++) {
    field->first = count;
    count += field->is_rejected ? 1 : inner_layout(nesting, field)->count;
    layout->has_inner_records |= !field->is_rejected;
  }
  if (!layout->has_inner_records) return;
  value *slots = object_slots(layout->type);
  value names = smelt_make_vector(make_index(count), FALSE);
  value inner_types = smelt_make_vector(make_index(count), FALSE);
  for (size_t index = 0; index < layout->count; index++) {
    const Field *field = &layout->fields[index];
    for (size_t part = field->first; part < count; part++)
      vector_slots(names)[part] = vector_slots(slots[RECORD_TYPE_FIELDS])[index];
    if (!field->is_rejected) vector_slots(inner_types)[field->first] = field->contents.record;
  }
  store_slot(&slots[RECORD_TYPE_FIELDS], names);
  store_slot(&slots[RECORD_TYPE_INNER_TYPES], inner_types);
}

// Appends an access like `model` of another field. Only the first of a series checks the record.
static Node *append_access(Program *program, const Node *model, PrimitiveId id, Node *record,
                           value type, size_t field, bool checks) {
  Node *access = append_primitive(
      program, model->block, id, model->origin,
      NODES(record, constant_node(program, type), constant_node(program, make_index(field))));
  access->proven = (checks ? model->proven & 1 : 1) | 1U << 2;
  return access;
}

static Node *take_part(Program *program, const Node *user, const Layout *inner, Node *record,
                       size_t part) {
  Node *read = append_access(program, user, PRIMITIVE_record_ref, record, inner->type, part, false);
  read->type = inner->fields[part].contents;
  return read;
}

static void rewrite_constructor(Nesting *nesting, const Layout *layout, Node *node) {
  Program *program = nesting->program;
  Nodes fields = operands_from(node, 1);
  node->operands = copy_nodes(program, NODES(node->operands.items[0]));
  FOR_EACH (stored, fields) {
    const Layout *inner = inner_layout(nesting, &layout->fields[stored_index]);
    if (!inner) add_operand(program, node, stored);
    for (size_t part = 0; inner && part < inner->count; part++)
      add_operand(program, node, take_part(program, node, inner, stored, part));
  }
}

// Leaves the node as the last of the operations that take its place.
static void rewrite_access(Nesting *nesting, const Layout *layout, Node *node) {
  Program *program = nesting->program;
  const Field *field = accessed_field(nesting, node);
  const Layout *inner = inner_layout(nesting, field);
  Node *record = node->operands.items[0], *stored = LAST(node->operands);
  if (!inner) return set_operand(node, 2, constant_node(program, make_index(field->first)));
  bool reads = is_primitive(node, PRIMITIVE_record_ref);
  node->operands = copy_nodes(program, NODES(constant_node(program, inner->type)));
  for (size_t part = 0; part < inner->count; part++) {
    Node *contents = reads ? NULL : take_part(program, node, inner, stored, part);
    Node *access = append_access(program, node, node->primitive->id, record, layout->type,
                                 field->first + part, part == 0);
    if (reads) access->type = inner->fields[part].contents;
    add_operand(program, reads ? node : access, reads ? access : contents);
  }
  node->proven = 0;
  if (reads)
    set_primitive(node, PRIMITIVE_smelt_record);
  else
    replace_node(node, constant_node(program, UNSPECIFIED));
}

static void rewrite_block(Nesting *nesting, Block *block) {
  Nodes body = block->body;
  block->body = NO_NODES;
  FOR_EACH (node, body) {
    bool makes = is_primitive(node, PRIMITIVE_smelt_record);
    const Layout *layout = makes || is_access(node)
                               ? layout_of(nesting, node->operands.items[!makes]->constant)
                               : NULL;
    if (layout && layout->has_inner_records)
      (makes ? rewrite_constructor : rewrite_access)(nesting, layout, node);
    PUSH(nesting->program->arena, block->body, node);
  }
}

bool move_records_in(Program *program) {
  if (!program->uses_primitive[PRIMITIVE_smelt_record] || program->is_unit) return false;
  Moment start = program->now;
  Nesting nesting = {.program = program};
  FOR_EACH (function, program->functions)
    FOR_EACH (block, function->blocks)
      FOR_EACH (node, block->body) survey_node(&nesting, node);
  if (reject_unfit_fields(&nesting)) {
    reject_costly_fields(&nesting);
    FOR_EACH (layout, nesting.layouts) lay_out(&nesting, layout);
    FOR_EACH (function, program->functions)
      FOR_EACH (block, function->blocks) rewrite_block(&nesting, block);
  }
  arena_free(&nesting.arena);
  return program->now > start;
}
