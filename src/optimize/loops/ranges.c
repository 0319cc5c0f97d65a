// The checks that a loop's own test makes needless.
//
//   (do ((i 0 (+ i 1))) ((= i (vector-length v)))
//     (f (vector-ref v i)))                             no bounds check, and i cannot overflow
//
// A counter that goes by ones towards a fixnum stays between its start and that bound. This needs
// no copy of the loop, so it serves loops with calls too.
#include "ir/graph.h"
#include "optimize/loops/induction.h"
#include "optimize/passes.h"
#include "optimize/simplify/fold.h"

static bool is_length_of(Program *program, const Node *length, const Node *access) {
  Node *object = access->operands.items[0];
  return length == known_length(program, object) ||
         (is_primitive(length, length_primitive(access->primitive->arguments[0])) &&
          length->operands.items[0] == object);
}

static bool is_natural(const Node *node) {
  return node->op == OP_CONSTANT ? is_index(node->constant)
                                 : node->primitive && node->primitive->result == TYPE_INDEX;
}

static bool is_constant(const Node *node, int64_t number) {
  return node->op == OP_CONSTANT && node->constant == make_fixnum(number);
}

// The length that the counter stays below, without being negative, inside the loop; or NULL.
static const Node *limiting_length(const Counting *counting, int64_t step) {
  const Node *start = counting->induction.start;
  if (step == 1 && counting->relation == WHILE_BELOW && is_natural(start)) return counting->bound;
  if (step == 1 && counting->relation == WHILE_DIFFERENT && is_constant(start, 0))
    return counting->bound;
  bool starts_at_last =
      is_primitive(start, PRIMITIVE_smelt_subtract) && is_constant(start->operands.items[1], 1);
  bool stops_at_first = counting->relation == WHILE_AT_LEAST && is_natural(counting->bound);
  return step == -1 && starts_at_last && stops_at_first ? start->operands.items[0] : NULL;
}

static bool cannot_overflow(const Counting *counting, int64_t step) {
  if (!is_exactly(counting->induction.start->type, KINDS(FIXNUM)) ||
      !is_exactly(counting->bound->type, KINDS(FIXNUM)))
    return false;
  return (step == 1 && counting->relation == WHILE_BELOW) ||
         (step == -1 && counting->relation == WHILE_ABOVE) ||
         (step == 1 && counting->relation == WHILE_DIFFERENT &&
          is_constant(counting->induction.start, 0) && is_natural(counting->bound));
}

static void use_range(Program *program, const Loop *loop, const Counting *counting) {
  int64_t step = constant_step(&counting->induction);
  const Node *length = limiting_length(counting, step);
  FOR_EACH (block, loop->blocks)
    FOR_EACH (node, block->body)
      if (length && node->primitive && node->primitive->flags & INDEXED &&
          node->operands.items[1] == counting->induction.parameter &&
          dominates(counting->onward, block) && is_length_of(program, length, node))
        prove(node, PROVEN_IN_RANGE);

  bool is_bounded = cannot_overflow(counting, step);
  FOR_EACH (increment, counting->induction.increments)
    is_bounded &= dominates(counting->onward, increment->block);
  FOR_EACH (increment, counting->induction.increments)
    if (is_bounded && increment->primitive->on_fixnums) make_fixnum_operation(increment);
}

bool use_ranges(Program *program) {
  FOR_EACH (function, program->functions) {
    Arena arena = {0};
    add_preheaders(program, function);
    Loops loops = find_natural_loops(&arena, function);
    FOR_EACH (loop, loops) {
      Counting counting = find_counting(program, &arena, loop);
      if (counting.induction.parameter && !counting.tests_next) use_range(program, loop, &counting);
    }
    arena_free(&arena);
  }
  return true;
}
