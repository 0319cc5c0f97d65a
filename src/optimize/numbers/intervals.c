// Bounds on exact integers.
//
//   (do ((j 0 (+ j 1))) ((= j 100))              j is 0 to 99 here, so its square is a fixnum and
//   needs
//     ... (remainder (+ i (* j j)) 1024))        no guard; and if i is not negative this is a mask
//
// Only values that flow analysis has shown to be exact integers get bounds, so the laws of integers
// hold. A loop's variable widens to the constants that the function compares with or divides by,
// then to infinity.
#include "ir/graph.h"
#include "optimize/flow/flow.h"
#include "optimize/passes.h"
#include "optimize/simplify/fold.h"

// Beyond the fixnums a bound counts as infinite.
#define INFINITE (FIXNUM_MAX + 2)

typedef struct {
  int64_t low, high; // low > high if nothing has reached it yet
} Interval;

#define EVERYTHING ((Interval){-INFINITE, INFINITE})
#define NOTHING ((Interval){INFINITE, -INFINITE})

typedef struct {
  const Node *node;
  Interval before;
} Tightening;

typedef struct {
  Arena arena;
  Interval *defined, *known; // by node index: at its definition, and from the tests above
  unsigned *widenings;
  ARRAY(Tightening) tightenings;
  ARRAY(int64_t) thresholds;
  bool has_changed, is_final;
} Analysis;

static int64_t least(int64_t left, int64_t right) { return left < right ? left : right; }
static int64_t greatest(int64_t left, int64_t right) { return left > right ? left : right; }
static bool is_integer_node(const Node *node) {
  return is_only(node->type, KINDS(FIXNUM) | KINDS(BIGNUM));
}

static Interval interval_of(const Analysis *analysis, const Node *node) {
  if (is_static(node))
    return node->op == OP_CONSTANT && is_fixnum(node->constant)
               ? (Interval){fixnum_value(node->constant), fixnum_value(node->constant)}
               : EVERYTHING;
  Interval defined = analysis->defined[node->index];
  Interval known = analysis->known[node->index];
  return (Interval){greatest(defined.low, known.low), least(defined.high, known.high)};
}

// An infinite bound is taken as so large that what is computed from it is out of range too.
static __int128 widened(int64_t bound) {
  return bound == INFINITE || bound == -INFINITE ? (__int128)bound * 4 : bound;
}

// A low bound may only move down, and a high one up.
static Interval clamp(__int128 low, __int128 high) {
  return (Interval){low < FIXNUM_MIN   ? -INFINITE
                    : low > FIXNUM_MAX ? FIXNUM_MAX
                                       : (int64_t)low,
                    high > FIXNUM_MAX   ? INFINITE
                    : high < FIXNUM_MIN ? FIXNUM_MIN
                                        : (int64_t)high};
}

static Interval multiply(Interval left, Interval right) {
  __int128 low = widened(left.low) * widened(right.low);
  __int128 high = low;
  const __int128 corners[] = {widened(left.low) * widened(right.high),
                              widened(left.high) * widened(right.low),
                              widened(left.high) * widened(right.high)};
  for (size_t index = 0; index < 3; index++) {
    if (corners[index] < low) low = corners[index];
    if (corners[index] > high) high = corners[index];
  }
  return clamp(low, high);
}

static PrimitiveId fixnum_form(const Node *node) {
  return node->primitive->on_fixnums ? node->primitive->on_fixnums : node->primitive->id;
}

static Interval evaluate(const Analysis *analysis, const Node *node) {
  if (node->op != OP_PRIMITIVE || !is_integer_node(node)) return EVERYTHING;
  if (node->primitive->result == TYPE_BYTE) return (Interval){0, UINT8_MAX};
  if (is_primitive(node, PRIMITIVE_char_to_integer)) return (Interval){0, 0x10FFFF};
  if (node->primitive->result == TYPE_INDEX)
    return (Interval){0, node->operands.count ? 1L << 48 : FIXNUM_MAX};
  if (node->operands.count != 2) return EVERYTHING;
  Interval left = interval_of(analysis, node->operands.items[0]);
  Interval right = interval_of(analysis, node->operands.items[1]);
  if (left.low > left.high || right.low > right.high) return NOTHING;
  int64_t below_divisor = right.high == INFINITE ? INFINITE : right.high - 1;
  switch (fixnum_form(node)) {
  case PRIMITIVE_fixnum_add:
    return clamp(widened(left.low) + widened(right.low), widened(left.high) + widened(right.high));
  case PRIMITIVE_fixnum_subtract:
    return clamp(widened(left.low) - widened(right.high), widened(left.high) - widened(right.low));
  case PRIMITIVE_fixnum_multiply: return multiply(left, right);
  case PRIMITIVE_fixnum_quotient:
    return right.low > 0 ? (Interval){least(left.low, 0), greatest(left.high, 0)} : EVERYTHING;
  case PRIMITIVE_fixnum_modulo: return right.low > 0 ? (Interval){0, below_divisor} : EVERYTHING;
  case PRIMITIVE_fixnum_remainder:
    return right.low > 0 ? (Interval){left.low < 0 ? -below_divisor : 0, below_divisor}
                         : EVERYTHING;
  default: return EVERYTHING;
  }
}

static void tighten(Analysis *analysis, const Node *node, int64_t low, int64_t high) {
  if (is_static(node)) return;
  Interval *known = &analysis->known[node->index];
  PUSH(&analysis->arena, analysis->tightenings, (Tightening){node, *known});
  // One step beyond the fixnums would be taken for no bound at all.
  *known = (Interval){greatest(known->low, least(low, FIXNUM_MAX)),
                      least(known->high, greatest(high, FIXNUM_MIN))};
}

// That left + gap <= right.
static void learn_order(Analysis *analysis, const Node *left, const Node *right, int64_t gap) {
  int64_t high = interval_of(analysis, right).high;
  int64_t low = interval_of(analysis, left).low;
  if (high != INFINITE) tighten(analysis, left, -INFINITE, high - gap);
  if (low != -INFINITE) tighten(analysis, right, low + gap, INFINITE);
}

static void learn_difference(Analysis *analysis, const Node *node, const Node *other) {
  Interval range = interval_of(analysis, node);
  Interval point = interval_of(analysis, other);
  if (other->op == OP_CONSTANT && point.low == point.high)
    tighten(analysis, node, range.low + (range.low == point.low),
            range.high - (range.high == point.low));
}

static void learn_outcome(Analysis *analysis, const Node *test, bool holds) {
  if (test->op != OP_PRIMITIVE || test->operands.count != 2) return;
  const Node *left = test->operands.items[0];
  const Node *right = test->operands.items[1];
  if (!is_integer_node(left) || !is_integer_node(right)) return;
  PrimitiveId id = fixnum_form(test);
  bool is_strict = id == PRIMITIVE_fixnum_less || id == PRIMITIVE_fixnum_greater;
  if (is_strict || id == PRIMITIVE_fixnum_at_most || id == PRIMITIVE_fixnum_at_least) {
    bool is_ascending = (id == PRIMITIVE_fixnum_less || id == PRIMITIVE_fixnum_at_most) == holds;
    learn_order(analysis, is_ascending ? left : right, is_ascending ? right : left,
                is_strict == holds);
  } else if (id == PRIMITIVE_fixnum_equal && !holds) {
    learn_difference(analysis, left, right);
    learn_difference(analysis, right, left);
  }
}

static void pass(Analysis *analysis, const Node *parameter, Interval given) {
  enum { WIDENINGS_MAX = 4 };
  Interval *cell = &analysis->defined[parameter->index];
  if (given.low > given.high || (given.low >= cell->low && given.high <= cell->high)) return;
  if (parameter->block->is_loop_head && cell->low <= cell->high) {
    Interval wide = EVERYTHING;
    FOR_EACH (threshold, analysis->thresholds) {
      if (analysis->widenings[parameter->index] >= WIDENINGS_MAX) break;
      if (threshold <= given.low) wide.low = greatest(wide.low, threshold);
      if (threshold >= given.high) wide.high = least(wide.high, threshold);
    }
    analysis->widenings[parameter->index]++;
    given = (Interval){given.low < cell->low ? wide.low : given.low,
                       given.high > cell->high ? wide.high : given.high};
  }
  *cell = (Interval){least(cell->low, given.low), greatest(cell->high, given.high)};
  analysis->has_changed = true;
}

static bool is_within_fixnums(Interval interval) {
  return interval.low >= FIXNUM_MIN && interval.high <= FIXNUM_MAX;
}

static void use_bounds(const Analysis *analysis, Node *node) {
  if (!is_generic_arithmetic(node) || node->operands.count != 2 || !is_integer_node(node)) return;
  const Node *left = node->operands.items[0];
  const Node *right = node->operands.items[1];
  if (!is_integer_node(left) || !is_integer_node(right)) return;
  PrimitiveId id = fixnum_form(node);
  bool divides = primitives[id].guard == PRIMITIVE_fixnum_can_divide;
  if (divides && interval_of(analysis, left).low >= 0) prove(node, PROVEN_NATURAL);
  bool is_ring_operation = id == PRIMITIVE_fixnum_add || id == PRIMITIVE_fixnum_subtract ||
                           id == PRIMITIVE_fixnum_multiply;
  if (is_ring_operation && is_within_fixnums(analysis->defined[node->index]) &&
      is_within_fixnums(interval_of(analysis, left)) &&
      is_within_fixnums(interval_of(analysis, right)))
    make_fixnum_operation(node);
}

static void visit_block(Analysis *analysis, const Block *block) {
  size_t outer = analysis->tightenings.count;
  const Block *above = block->predecessors.count == 1 ? block->predecessors.items[0] : NULL;
  if (above && above->exit->op == OP_BRANCH)
    learn_outcome(analysis, above->exit->operands.items[0], above->targets.items[0] == block);
  FOR_EACH (node, block->body) {
    analysis->defined[node->index] = evaluate(analysis, node);
    if (analysis->is_final) use_bounds(analysis, node);
  }
  FOR_EACH (target, block->targets)
    FOR_EACH (parameter, target->parameters)
      pass(analysis, parameter,
           block->exit->op == OP_JUMP && is_integer_node(parameter)
               ? interval_of(analysis, block->exit->operands.items[parameter_index])
               : EVERYTHING);
  FOR_EACH (child, block->dominated) visit_block(analysis, child);
  while (analysis->tightenings.count > outer) {
    Tightening undone = POP(analysis->tightenings);
    analysis->known[undone.node->index] = undone.before;
  }
}

static void bound_function(Program *program, Function *function) {
  enum { THRESHOLDS_MAX = 32, VISITS_MAX = 40 };
  Analysis analysis = {.has_changed = true};
  find_dominators(program, function);
  Nodes nodes = number_nodes(&analysis.arena, function);
  analysis.defined = NEW_ARRAY(&analysis.arena, Interval, nodes.count);
  analysis.known = NEW_ARRAY(&analysis.arena, Interval, nodes.count);
  analysis.widenings = NEW_ARRAY(&analysis.arena, unsigned, nodes.count);
  PUSH(&analysis.arena, analysis.thresholds, 0);
  FOR_EACH (node, nodes) {
    analysis.known[node->index] = EVERYTHING;
    analysis.defined[node->index] =
        node->op == OP_PARAMETER && node->block != function->entry ? NOTHING : EVERYTHING;
    FOR_EACH (used, node->operands)
      if (is_generic_arithmetic(node) &&
          (node->primitive->flags & CHAINS || !node->primitive->on_flonums) &&
          used->op == OP_CONSTANT && is_fixnum(used->constant) &&
          analysis.thresholds.count < THRESHOLDS_MAX)
        PUSH(&analysis.arena, analysis.thresholds, fixnum_value(used->constant));
  }
  for (unsigned visits = 0; analysis.has_changed && visits < VISITS_MAX; visits++) {
    analysis.has_changed = false;
    visit_block(&analysis, function->entry);
  }
  analysis.is_final = true;
  if (!analysis.has_changed) visit_block(&analysis, function->entry);
  arena_free(&analysis.arena);
}

bool bound_integers(Program *program) {
  FOR_EACH (function, program->functions) bound_function(program, function);
  return true;
}
