#include "ir/bulk.h"

#include "ir/graph.h"

bool is_bulky(const Node *node) {
  if (node->op != OP_PRIMITIVE || gets_second_try(node)) return false;
  const Primitive *primitive = node->primitive;
  if (allocates_any_amount(node) || (primitive->flags & FRESH && primitive->result == TYPE_PORT))
    return true;
  KindSet large = KINDS(BIGNUM) | KINDS(RATIO) | KINDS(COMPLEX);
  if (!(primitive->flags & ALLOCATES) ||
      !(node->type.kinds & type_descriptions[primitive->result].kinds & large))
    return false;
  // The sum or the product of small numbers is small, but a power need not be.
  bool may_be_large =
      primitive->id == PRIMITIVE_smelt_expt || primitive->id == PRIMITIVE_smelt_arithmetic_shift;
  FOR_EACH (used, node->operands) may_be_large |= (used->type.kinds & large) != 0;
  return may_be_large;
}

// A value is taken to be live from its definition to its last use, in the order of the blocks.
unsigned *find_bulky_run_limits(Arena *arena, Function *function) {
  enum { USUAL_LIMIT = 8, LIVE_VALUES_PER_OPERATION = 64 };
  Nodes numbered = number_nodes(arena, function);
  unsigned *limits = NEW_ARRAY(arena, unsigned, numbered.count);
  bool *is_live = NEW_ARRAY(arena, bool, numbered.count);
  unsigned live_count = 0;
  for (size_t index = numbered.count; index--;) {
    limits[index] = USUAL_LIMIT + live_count / LIVE_VALUES_PER_OPERATION;
    live_count -= is_live[index];
    Nodes operands = used_operands(numbered.items[index]);
    FOR_EACH (used, operands) {
      if (is_static(used) || used->index >= index || is_live[used->index]) continue;
      is_live[used->index] = true;
      live_count++;
    }
  }
  return limits;
}
