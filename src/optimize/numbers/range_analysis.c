// Intervals with constant bounds, by abstract interpretation (Cousot and Cousot 1977).
//
// The parameters of blocks start with no value, and grow to take in what is passed to them. So that
// a loop settles in a few sweeps, a bound that grows round the loop is widened: first to the
// constants that the function compares with or divides by, then to well beyond any length, then to
// the end of the fixnums, and then to no bound at all.
#include "optimize/numbers/range_analysis.h"

#include "ir/graph.h"
#include "optimize/tools/effects.h"

enum { THRESHOLDS_MAX = 32, WIDENINGS_TO_THRESHOLDS_MAX = 4, SWEEPS_MAX = 40 };

typedef struct {
  Ranges *ranges;
  const Function *function;
  Nodes nodes;
  ARRAY(int64_t) thresholds;
  unsigned *widenings; // by node index
  bool has_loop_grown;
} Solver;

Interval interval_at(const Ranges *ranges, const Node *node, const Node *place) {
  if (node->op == OP_CONSTANT && is_fixnum(node->constant))
    return (Interval){fixnum_value(node->constant), fixnum_value(node->constant), true};
  if (is_static(node)) return interval_of_type(node->type);
  Interval interval = ranges->defined[node->index];
  for (const Fact *fact = facts_about(&ranges->facts, node); fact; fact = fact->next)
    if (holds_at(fact, place)) interval = meet_intervals(interval, fact->interval);
  return interval;
}

static Interval evaluate(const Ranges *ranges, const Node *node) {
  Interval typed = interval_of_type(node->type);
  if (node->op != OP_PRIMITIVE || !(node->type.kinds & KINDS(FIXNUM))) return typed;
  bool is_binary = node->operands.count == 2;
  Interval first = is_binary ? interval_at(ranges, node->operands.items[0], node) : ANY_VALUE;
  Interval last = is_binary ? interval_at(ranges, node->operands.items[1], node) : ANY_VALUE;
  return meet_intervals(typed, interval_of_result(node, first, last));
}

static Interval widen(Solver *solver, const Node *parameter, Interval before, Interval grown) {
  Interval wide = {grown.low < FIXNUM_MIN ? -UNBOUNDED : FIXNUM_MIN,
                   grown.high > FIXNUM_MAX ? UNBOUNDED : FIXNUM_MAX, grown.is_integer};
  // This leaves room for the arithmetic that is done on indices.
  int64_t beyond_lengths = 16 * ANY_LENGTH.high;
  if (grown.high <= beyond_lengths) wide.high = beyond_lengths;
  if (solver->widenings[parameter->index]++ < WIDENINGS_TO_THRESHOLDS_MAX)
    FOR_EACH (threshold, solver->thresholds) {
      if (threshold <= grown.low && threshold > wide.low) wide.low = threshold;
      if (threshold >= grown.high && threshold < wide.high) wide.high = threshold;
    }
  if (grown.low == before.low) wide.low = before.low;
  if (grown.high == before.high) wide.high = before.high;
  return wide;
}

static void pass_arguments(Solver *solver, const Block *block, const Block *target) {
  FOR_EACH (parameter, target->parameters) {
    Interval given = interval_of_type(parameter->type);
    if (block->exit->op == OP_JUMP && parameter->type.kinds & KINDS(FIXNUM))
      given = meet_intervals(
          given,
          interval_at(solver->ranges, block->exit->operands.items[parameter_index], block->exit));
    Interval *cell = &solver->ranges->defined[parameter->index];
    if (includes_interval(*cell, given)) continue;
    Interval grown = join_intervals(*cell, given);
    bool goes_back = target->index <= block->index;
    *cell = goes_back ? widen(solver, parameter, *cell, grown) : grown;
    solver->has_loop_grown |= goes_back;
  }
}

static void renew_fact(const Ranges *ranges, Fact *fact) {
  fact->interval =
      interval_after_comparison(interval_at(ranges, fact->subject, fact->source), fact->relation,
                                interval_at(ranges, fact->other, fact->source));
}

// In reverse postorder, all that an interval depends on has been renewed before it, except what
// comes back round a loop.
static void sweep_function(Solver *solver) {
  Ranges *ranges = solver->ranges;
  size_t renewed = 0;
  FOR_EACH (block, solver->function->blocks) {
    FOR_EACH_NODE (node, block) {
      while (renewed < ranges->facts.relating.count &&
             ranges->facts.relating.items[renewed]->first <= node->index)
        renew_fact(ranges, ranges->facts.relating.items[renewed++]);
      ranges->defined[node->index] = evaluate(ranges, node);
    }
    FOR_EACH (target, block->targets) pass_arguments(solver, block, target);
  }
}

// Tells whether the intervals have settled.
static bool solve(Solver *solver) {
  FOR_EACH (node, solver->nodes) {
    bool is_passed = node->op == OP_PARAMETER && node->block != solver->function->entry;
    solver->ranges->defined[node->index] = is_passed ? NO_VALUE : interval_of_type(node->type);
    solver->widenings[node->index] = 0;
  }
  for (unsigned sweeps = 0; sweeps < SWEEPS_MAX; sweeps++) {
    solver->has_loop_grown = false;
    sweep_function(solver);
    if (!solver->has_loop_grown) return true;
  }
  return false;
}

static void find_thresholds(Solver *solver, Arena *arena) {
  PUSH(arena, solver->thresholds, 0);
  FOR_EACH (node, solver->nodes) {
    const Primitive *form = &primitives[fixnum_form(node)];
    bool sets_bound = is_ordering(form) || form->guard == PRIMITIVE_fixnum_can_divide ||
                      form->id == PRIMITIVE_fixnum_and;
    FOR_EACH (used, node->operands)
      if (sets_bound && used->op == OP_CONSTANT && is_fixnum(used->constant) &&
          solver->thresholds.count < THRESHOLDS_MAX)
        PUSH(arena, solver->thresholds, fixnum_value(used->constant));
  }
}

// A loop that stops when (= i n) says only that i differs from n. If i can be shown never to pass
// n, then it is below n, which bounds it. Tells whether any fact became stronger in this way.
static bool sharpen_differences(const Ranges *ranges) {
  bool has_sharpened = false;
  FOR_EACH (fact, ranges->facts.relating)
    if (fact->relation == IS_DIFFERENT && fact->subject->op == OP_PARAMETER &&
        fact->subject->block->is_loop_head &&
        is_within_fixnums(interval_at(ranges, fact->other, fact->source)) &&
        proves_comparison(ranges, (Comparison){fact->subject, IS_AT_MOST, fact->other},
                          fact->source)) {
      fact->relation = IS_BELOW;
      has_sharpened = true;
    }
  return has_sharpened;
}

const Ranges *analyze_ranges(Program *program, Arena *arena, Function *function,
                             Evidence evidence) {
  find_dominators(program, function);
  Nodes nodes = number_nodes(arena, function);
  Ranges *ranges = NEW(arena, Ranges);
  *ranges = (Ranges){gather_facts(program, arena, function, nodes, evidence),
                     NEW_ARRAY(arena, Interval, nodes.count)};
  Solver solver = {.ranges = ranges,
                   .function = function,
                   .nodes = nodes,
                   .widenings = NEW_ARRAY(arena, unsigned, nodes.count)};
  find_thresholds(&solver, arena);
  bool has_settled = solve(&solver) && (!sharpen_differences(ranges) || solve(&solver));
  return has_settled ? ranges : NULL;
}
