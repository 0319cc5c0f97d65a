// Record fields that only ever hold flonums are stored as bare doubles.
//
//   (define-record-type point (make-point label x y) ...)      =>      [header][x][y][label]
//
// Flow analysis has seen every value that goes into each field, and every access is rewritten. The
// type keeps a note of which fields moved, for the printer. Evaluated code gets at a program's
// records only through its compiled accessors.
#include "runtime/data/raw_fields.h"
#include "optimize/flow/flow.h"
#include "optimize/passes.h"

static void choose_fields(Flow *flow, value type) {
  const Abstract *fields = map_get(&flow->fields, type);
  size_t count = vector_count(object_slots(type)[RECORD_TYPE_FIELDS]);
  uint64_t raw = 0;
  for (size_t field = 0; fields && field < count && field < RAW_FIELDS_MAX; field++)
    raw |= (uint64_t)is_exactly(fields[field].type, KINDS(FLONUM)) << field;
  object_slots(type)[RECORD_TYPE_RAW_FIELDS] = make_index(raw);
}

static void rewrite_access(Program *program, Node *access) {
  value type = access->operands.items[1]->constant;
  size_t field = index_value(access->operands.items[2]->constant);
  set_operand(access, 2, constant_node(program, make_index(record_field_word(type, field))));
  if (!is_raw_field(type, field)) return;
  bool is_read = is_primitive(access, PRIMITIVE_record_ref);
  set_primitive(access, is_read ? PRIMITIVE_record_ref_double : PRIMITIVE_record_set_double);
  access->proven = (access->proven & ~PROVEN_NO_BARRIER) | 1U << 3;
}

bool store_fields_raw(Program *program) {
  if (!program->uses_primitive[PRIMITIVE_smelt_record]) return false;
  Flow *flow = analyze_flow(program);
  FOR_EACH (function, program->functions)
    FOR_EACH (block, function->blocks)
      FOR_EACH (node, block->body)
        if (is_primitive(node, PRIMITIVE_smelt_record) && !flow->is_local)
          choose_fields(flow, node->operands.items[0]->constant);
  free_flow(flow);
  FOR_EACH (function, program->functions)
    FOR_EACH (block, function->blocks)
      FOR_EACH (node, block->body)
        if (is_primitive(node, PRIMITIVE_record_ref) || is_primitive(node, PRIMITIVE_record_set))
          rewrite_access(program, node);
  return true;
}
