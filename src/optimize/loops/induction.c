#include "optimize/loops/induction.h"

#include "ir/graph.h"

Induction find_induction(Arena *arena, const Loop *loop, Node *parameter) {
  Induction induction = {.parameter = parameter};
  size_t place = 0;
  while (place < loop->head->parameters.count && loop->head->parameters.items[place] != parameter)
    place++;
  if (place == loop->head->parameters.count) return (Induction){0};
  induction.start = loop->head->dominator->exit->operands.items[place];
  FOR_EACH (latch, loop->latches) {
    Node *next = latch->exit->op == OP_JUMP ? latch->exit->operands.items[place] : parameter;
    bool subtracts = fixnum_form(next) == PRIMITIVE_fixnum_subtract;
    if (!subtracts && fixnum_form(next) != PRIMITIVE_fixnum_add) return (Induction){0};
    bool is_swapped = !subtracts && next->operands.items[1] == parameter;
    Node *step = next->operands.items[!is_swapped];
    if (next->operands.items[is_swapped] != parameter || loop_contains(loop, step->block) ||
        (induction.step && (step != induction.step || subtracts != induction.subtracts)))
      return (Induction){0};
    induction.step = step;
    induction.subtracts = subtracts;
    PUSH(arena, induction.increments, next);
  }
  return induction;
}

int64_t constant_step(const Induction *induction) {
  if (!induction->parameter || !is_fixnum_constant(induction->step)) return 0;
  return induction->subtracts ? -fixnum_value(induction->step->constant)
                              : fixnum_value(induction->step->constant);
}

static bool find_counter(Arena *arena, const Loop *loop, Node *tested, Counting *counting) {
  FOR_EACH (parameter, loop->head->parameters) {
    counting->induction = find_induction(arena, loop, parameter);
    counting->tests_next = false;
    FOR_EACH (increment, counting->induction.increments)
      counting->tests_next |= increment == tested;
    if (counting->induction.parameter == tested || counting->tests_next) return true;
  }
  return false;
}

static bool is_on_every_trip(const Loop *loop, const Block *block) {
  FOR_EACH (inner, loop->inner)
    if (loop_contains(inner, block)) return false;
  FOR_EACH (latch, loop->latches)
    if (!dominates(block, latch)) return false;
  return true;
}

Counting find_counting(Program *program, Arena *arena, const Loop *loop) {
  FOR_EACH (block, loop->blocks) {
    if (block->exit->op != OP_BRANCH || !is_on_every_trip(loop, block)) continue;
    bool holds = loop_contains(loop, block->targets.items[0]);
    Counting counting = {.testing = block,
                         .onward = block->targets.items[!holds],
                         .out = block->targets.items[holds]};
    Comparison comparison = read_comparison(program, block->exit->operands.items[0], holds);
    if (!comparison.left || comparison.relation == IS_EQUAL || loop_contains(loop, counting.out) ||
        counting.onward->predecessors.count != 1)
      continue;
    for (size_t side = 0; side < 2; side++, comparison = mirror_comparison(comparison)) {
      counting.bound = comparison.right;
      counting.relation = comparison.relation;
      if (!loop_contains(loop, counting.bound->block) &&
          find_counter(arena, loop, comparison.left, &counting))
        return counting;
    }
  }
  return (Counting){0};
}

PrimitiveId length_primitive(TypeName type) {
  for (PrimitiveId id = NO_PRIMITIVE + 1; id < PRIMITIVE_COUNT; id++)
    if (primitives[id].result == TYPE_INDEX && primitives[id].argument_count == 1 &&
        primitives[id].arguments[0] == type && is_pure(&primitives[id]))
      return id;
  return NO_PRIMITIVE;
}
