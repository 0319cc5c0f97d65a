// Record fields that only ever hold flonums, or only words, are stored bare.
//
//   (define-record-type point (make-point label x y) ...)      =>      [header][x][y][label]
//
// So is a field that is only guessed to hold flonums: it may start as an exact 0, or come from a
// square root that could be complex. Such a value goes in a slot of the record that is kept for
// rare values (runtime/data/raw_fields.h).
//
// The type keeps a note of which fields moved, for the printer. Evaluated code gets at a program's
// records only through its compiled accessors.
#include "optimize/numbers/raw_storage.h"

#include "ir/sweep.h"
#include "runtime/data/raw_fields.h"

// How the code that runs often treats the fields of one type, as a bit for each.
typedef struct {
  uint64_t expected_flonums, expected_others;
} Usage;

static Usage *usage_of(Flow *flow, Map *usages, value type) {
  Usage *usage = map_get(usages, type);
  if (!usage) map_put(&flow->arena, usages, type, usage = NEW(&flow->arena, Usage));
  return usage;
}

static size_t accessed_field(const Node *access) {
  return index_value(access->operands.items[2]->constant);
}

static uint64_t field_bit(size_t field) { return field < RAW_FIELDS_MAX ? 1UL << field : 0; }

// A constant is probably just a first value.
static void note_store(Usage *usage, size_t field, const Node *stored) {
  if (!is_static(stored) && !(stored->type.kinds & KINDS(FLONUM)))
    usage->expected_others |= field_bit(field);
}

static void note_usage(Flow *flow, Map *usages, const Node *node) {
  if (is_primitive(node, PRIMITIVE_record_set))
    note_store(usage_of(flow, usages, node->operands.items[1]->constant), accessed_field(node),
               LAST(node->operands));
  for (size_t index = 1; is_primitive(node, PRIMITIVE_smelt_record) && index < node->operands.count;
       index++)
    note_store(usage_of(flow, usages, node->operands.items[0]->constant), index - 1,
               node->operands.items[index]);
  bool is_test =
      node->op == OP_BRANCH || (node->op == OP_PRIMITIVE && node->primitive->tests != TYPE_ANY);
  const Node *read = is_test ? node->operands.items[0] : NULL;
  if (!read || !is_primitive(read, PRIMITIVE_record_ref)) return;
  Usage *usage = usage_of(flow, usages, read->operands.items[1]->constant);
  *(is_primitive(node, PRIMITIVE_is_flonum) ? &usage->expected_flonums : &usage->expected_others) |=
      field_bit(accessed_field(read));
}

// A field that holds all sorts of things would too often need the rare form.
static bool is_likely_flonum(Type type) {
  return type.kinds & KINDS(FLONUM) &&
         (type.hints == HINT_FLONUM ||
          (type.hints == (HINT_FLONUM | HINT_FIXNUM) && is_only(type, KINDS_NUMBER | KINDS_FALSE)));
}

static void choose_fields(Flow *flow, Map *usages, value type) {
  const Abstract *fields = map_get(&flow->fields, type);
  if (!fields || reflects_on(flow->program, type)) return;
  const Usage *usage = usage_of(flow, usages, type);
  size_t count = vector_count(object_slots(type)[RECORD_TYPE_FIELDS]);
  uint64_t doubles = 0, words = 0, guessed = 0;
  for (size_t field = 0; field < count; field++) {
    Representation representation = best_representation(fields[field].type);
    if (representation == AS_DOUBLE) doubles |= field_bit(field);
    if (representation == AS_WORD) words |= field_bit(field);
    if (representation == AS_VALUE && is_likely_flonum(fields[field].type) &&
        count < MIXED_WORDS_MAX)
      guessed |= field_bit(field) & usage->expected_flonums & ~usage->expected_others;
  }
  object_slots(type)[RECORD_TYPE_RAW_FIELDS] = make_index(doubles | words | guessed);
  object_slots(type)[RECORD_TYPE_WORD_FIELDS] = make_index(words);
  object_slots(type)[RECORD_TYPE_GUESSED_FIELDS] = make_index(guessed);
}

void choose_raw_fields(RawStorage *storage) {
  Flow *flow = storage->flow;
  Map usages = {0};
  FOR_EACH (function, storage->program->functions)
    FOR_EACH (block, function->blocks)
      FOR_EACH_NODE (node, block)
        if (!block->is_cold) note_usage(flow, &usages, node);
  FOR_EACH (function, storage->program->functions)
    FOR_EACH (block, function->blocks)
      FOR_EACH (node, block->body)
        if (is_primitive(node, PRIMITIVE_smelt_record))
          choose_fields(flow, &usages, node->operands.items[0]->constant);
}

static bool is_guessed(value type, size_t field) {
  return is_field_in(type, RECORD_TYPE_GUESSED_FIELDS, field);
}

// Appends one of the primitives for a guessed field, after `place` has checked the record.
static Node *append_for_guessed(Program *program, PrimitiveId id, const Node *place, Node *record,
                                Node *type, size_t field) {
  return append_proven(
      program, place->block, id, place->origin,
      NODES(record, type,
            constant_node(program, make_index(record_field_word(type->constant, field))),
            constant_node(program, make_index(raw_field_count(type->constant)))));
}

static void rewrite_read(RawStorage *storage, Node *read, Node *type, size_t field) {
  if (is_raw_field(type->constant, field))
    read_bare(storage, read,
              is_field_in(type->constant, RECORD_TYPE_WORD_FIELDS, field)
                  ? PRIMITIVE_record_ref_word
                  : PRIMITIVE_record_ref_double);
  place_node(storage->program, read->block, read);
  DoubtfulRead *doubt = map_get(&storage->doubtful, read);
  if (doubt)
    doubt->rare = append_for_guessed(storage->program, PRIMITIVE_record_ref_rare, read,
                                     read->operands.items[0], type, field);
}

static void rewrite_write(RawStorage *storage, Node *write, Node *type, size_t field) {
  enum { STORED = 3 };
  Program *program = storage->program;
  Node *stored = write->operands.items[STORED];
  bool may_be_rare = is_guessed(type->constant, field) && !is_exactly(stored->type, KINDS(FLONUM));
  if (is_raw_field(type->constant, field)) {
    set_primitive(write, may_be_rare ? PRIMITIVE_record_set_guessed
                         : is_field_in(type->constant, RECORD_TYPE_WORD_FIELDS, field)
                             ? PRIMITIVE_record_set_word
                             : PRIMITIVE_record_set_double);
    write->proven = (write->proven & ~PROVEN_NO_BARRIER) | 1U << STORED;
  }
  if (may_be_rare) {
    set_operand(write, STORED, constant_node(program, make_index(raw_field_count(type->constant))));
    add_operand(program, write, stored);
  }
  place_node(program, write->block, write);
  if (is_guessed(type->constant, field) && !may_be_rare)
    append_for_guessed(program, PRIMITIVE_record_drop_rare, write, write->operands.items[0], type,
                       field);
}

// A guessed field that may not be given a flonum is set once the record has been made.
static void rewrite_constructor(RawStorage *storage, Node *record) {
  Program *program = storage->program;
  Node *type = record->operands.items[0];
  Nodes fields = copy_nodes(program, operands_from(record, 1));
  place_node(program, record->block, record);
  FOR_EACH (field, fields) {
    if (!is_guessed(type->constant, field_index) || is_exactly(field->type, KINDS(FLONUM)))
      continue;
    set_operand(record, field_index + 1, constant_node(program, make_flonum(0)));
    add_operand(program,
                append_for_guessed(program, PRIMITIVE_record_set_guessed, record, record, type,
                                   field_index),
                field);
  }
}

bool rewrite_record_operation(RawStorage *storage, Node *node) {
  bool makes = is_primitive(node, PRIMITIVE_smelt_record);
  bool reads = is_primitive(node, PRIMITIVE_record_ref);
  if (!makes && !reads && !is_primitive(node, PRIMITIVE_record_set)) return false;
  FOR_EACH (used, node->operands)
    set_operand(node, used_index, true_value(storage, node->block, node->origin, used));
  if (makes) return rewrite_constructor(storage, node), true;
  Node *type = node->operands.items[1];
  size_t field = accessed_field(node);
  set_operand(
      node, 2,
      constant_node(storage->program, make_index(record_field_word(type->constant, field))));
  (reads ? rewrite_read : rewrite_write)(storage, node, type, field);
  return true;
}
