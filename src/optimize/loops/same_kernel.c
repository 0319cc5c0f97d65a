// Whether two kernels do the same, as those of a loop that has been inlined in several places do.
// They then share a function, since each one costs the C compiler as much as a large procedure.
#include "optimize/loops/trip.h"

static bool correspond(const Lane *left, const Lane *right) {
  return left && right ? left->number == right->number : left == right;
}

static bool are_given_alike(const Node *left, const Node *right) {
  if (!left || is_static(left) || is_static(right)) return left == right;
  return left->representation == right->representation;
}

// Widths follow from the rest.
static bool are_same_lanes(const Lane *left, const Lane *right) {
  for (size_t index = 0; index < LANE_OPERANDS_MAX; index++)
    if (!correspond(left->operands[index], right->operands[index])) return false;
  return left->op == right->op && left->form == right->form && left->pace == right->pace &&
         left->primitive == right->primitive && are_given_alike(left->given, right->given) &&
         left->first == right->first && left->second == right->second &&
         left->kinds == right->kinds && left->low == right->low && left->high == right->high;
}

static bool are_same_cells(const Cell *left, const Cell *right) {
  return array_type(left) == array_type(right) && correspond(left->array, right->array) &&
         correspond(left->base, right->base) && correspond(left->step, right->step) &&
         correspond(left->before, right->before) && correspond(left->after, right->after) &&
         left->is_read_late == right->is_read_late;
}

static bool are_same_reductions(Reduction left, Reduction right) {
  return left.id == right.id && left.mask == right.mask &&
         correspond(left.carried, right.carried) && correspond(left.term, right.term);
}

bool are_same_kernels(const Kernel *left, const Kernel *right) {
  bool are_same =
      left->lanes.count == right->lanes.count && left->cells.count == right->cells.count &&
      left->stepped.count == right->stepped.count &&
      left->reductions.count == right->reductions.count && correspond(left->bound, right->bound) &&
      left->reaches_bound == right->reaches_bound && left->is_search == right->is_search;
  FOR_EACH (lane, left->lanes)
    are_same = are_same && are_same_lanes(lane, right->lanes.items[lane_index]);
  FOR_EACH (cell, left->cells)
    are_same = are_same && are_same_cells(cell, right->cells.items[cell_index]);
  FOR_EACH (lane, left->stepped)
    are_same = are_same && correspond(lane, right->stepped.items[lane_index]);
  FOR_EACH (reduction, left->reductions)
    are_same = are_same && are_same_reductions(reduction, right->reductions.items[reduction_index]);
  return are_same;
}
