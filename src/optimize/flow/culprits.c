// A value that fails a check becomes an irritant of the error. If the program ever looks at
// irritants, that is a way for it to get anywhere, so whatever may fail a check escapes.
#include "optimize/flow/flow.h"
#include "optimize/tools/effects.h"

static void escape_unless(Flow *flow, Abstract argument, KindSet accepted) {
  argument.type.kinds &= ~accepted;
  let_escape(&flow->spaces, argument);
}

static bool is_proper_list(Flow *flow, Abstract list) {
  const KindSet kinds = KINDS(PAIR) | KINDS(NIL);
  list_elements(&flow->spaces, list);
  return is_only(list.type, kinds) &&
         is_only(read_part(&flow->spaces, list, PART_CDR).type, kinds) &&
         !(list.type.kinds & KINDS(PAIR) &&
           read_space(&flow->spaces, list.space)->may_change_or_cycle);
}

// The kinds of argument that the body of a primitive that RAISES is sure not to complain of.
static KindSet accepted_by_body(Flow *flow, const Node *node, size_t index, Abstract argument) {
  switch (node->primitive->id) {
  case PRIMITIVE_smelt_append:
  case PRIMITIVE_smelt_length:
  case PRIMITIVE_smelt_reverse:
  case PRIMITIVE_smelt_list_copy:
  case PRIMITIVE_smelt_list_to_vector:
    return index > 0 || is_proper_list(flow, argument) ? KINDS_ANY : 0;
  case PRIMITIVE_smelt_vector_append: return KINDS(VECTOR);
  case PRIMITIVE_check_defined:
  case PRIMITIVE_expect_values:
  case PRIMITIVE_smelt_make_vector:
  case PRIMITIVE_smelt_vector_copy:
  case PRIMITIVE_smelt_vector_copy_into:
  case PRIMITIVE_smelt_vector_fill:
  case PRIMITIVE_smelt_vector_to_list:
  case PRIMITIVE_smelt_display:
  case PRIMITIVE_smelt_write: return KINDS_ANY;
  default: return 0;
  }
}

void let_culprits_escape(Flow *flow, Node *node) {
  if (node->op == OP_CALL && !node->function) {
    escape_unless(flow, abstract_of(flow, node->operands.items[0]), KINDS(PROCEDURE));
    if (is_primitive(node, PRIMITIVE_smelt_apply) &&
        !is_proper_list(flow, abstract_of(flow, node->operands.items[1])))
      let_escape(&flow->spaces, abstract_of(flow, node->operands.items[1]));
  }
  if (node->op != OP_PRIMITIVE) return;
  FOR_EACH (used, node->operands) {
    Abstract argument = abstract_of(flow, used);
    if (!(argument.type.kinds & KINDS_IN_SPACES)) continue;
    if (node->is_spread && !is_proper_list(flow, argument)) let_escape(&flow->spaces, argument);
    if (body_may_fail(node))
      escape_unless(flow, argument, accepted_by_body(flow, node, used_index, argument));
    if (!needs_check(node, used_index)) continue;
    TypeName test = node->primitive->arguments[used_index];
    bool may_be_other_record =
        test == TYPE_RECORD && argument.type.record != node->operands.items[1]->constant;
    escape_unless(flow, argument, may_be_other_record ? 0 : type_descriptions[test].kinds);
  }
}
