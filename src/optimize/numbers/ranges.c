// Drops the checks, tests and guards that the ranges of integers make needless.
//
//   (do ((i 0 (+ i 1)))
//       ((>= i (- (vector-length v) 1)))         Here 0 <= i < length(v) - 1. Neither access needs
//     (f (vector-ref v i)                  =>    its bounds check, and (+ i 1) is an addition of
//        (vector-ref v (+ i 1))))                fixnums that cannot overflow.
//
// This needs no copy of a loop, so it serves loops with calls too. A wrong proof would remove a
// safety check, so here is why the analysis (range_analysis.h) is sound.
//
// - Flonums and ratios. The laws of order are used only for values that are certain to be exact
//   integers: by their type, by a check that they have passed, or because they were computed from
//   such integers. So a NaN, or a counter that goes up by halves, proves nothing.
// - Overflow and bignums. Generic arithmetic is exact, and a bound that leaves the fixnums is
//   dropped, so a result that may be a bignum keeps its generic operation. A fixnum operation runs
//   only where its guard holds, so it is exact too.
// - Assignment. A node never changes its value, and an object never changes its length. A variable
//   that is assigned is read by a new node each time, of which the earlier tests say nothing.
// - Continuations. One that is entered again brings back the values that its frame had, for which
//   the same tests had passed. It can also run a definition again, so two loads of a global count
//   as one object only in a program that captures no continuation.
// - Later passes. A proof may rest on the tests above its operation, as those of flow analysis do.
//   Fusion and `invariants` can move an operation ahead of such tests, so until both have run a
//   proof rests only on a loop's own test (see `Evidence`). A vector kernel makes its accesses
//   ahead of all tests, and so checks their bounds itself.
#include "ir/graph.h"
#include "optimize/flow/flow.h"
#include "optimize/numbers/range_analysis.h"
#include "optimize/passes.h"
#include "optimize/simplify/fold.h"
#include "optimize/tools/effects.h"
#include "optimize/tools/revisit.h"

static void drop_bounds_check(const Ranges *ranges, Node *node) {
  enum { PROVEN_INDEX_TYPE = 1 << 1 };
  if (is_indexed_access(node) && !(node->proven & PROVEN_IN_RANGE) && proves_index(ranges, node))
    prove(node, PROVEN_IN_RANGE | PROVEN_INDEX_TYPE);
}

static void drop_overflow_check(const Ranges *ranges, Node *node) {
  PrimitiveId id = fixnum_form(node);
  if (!is_generic_arithmetic(node) ||
      (id != PRIMITIVE_fixnum_add && id != PRIMITIVE_fixnum_subtract &&
       id != PRIMITIVE_fixnum_multiply) ||
      !is_within_fixnums(ranges->defined[node->index]))
    return;
  FOR_EACH (used, node->operands)
    if (!is_within_fixnums(interval_at(ranges, used, node))) return;
  make_fixnum_operation(node);
}

// The C compiler can then divide by a power of two with a shift or a mask alone.
static void note_natural_dividend(const Ranges *ranges, Node *node) {
  if (primitives[fixnum_form(node)].guard != PRIMITIVE_fixnum_can_divide) return;
  Interval dividend = interval_at(ranges, node->operands.items[0], node);
  if (dividend.is_integer && dividend.low >= 0) prove(node, PROVEN_NATURAL);
}

// Versioning then needs no guard for the value.
static void note_fixnum(const Ranges *ranges, Node *node) {
  if (is_only(node->type, KINDS(FIXNUM)) || !(node->type.kinds & KINDS(FIXNUM)) ||
      !is_within_fixnums(ranges->defined[node->index]))
    return;
  node->type = type_of_kinds(KINDS(FIXNUM));
  note_node_change(node);
}

// Whether the test is certain to come out this way. Besides the program's own comparisons, this
// settles the guards of versioning, and the part of the test before a loop nest (loops/nests.c)
// that is known at compile time.
static bool proves_outcome(const Ranges *ranges, const Node *test, bool outcome) {
  if (is_primitive(test, PRIMITIVE_fixnum_is_within_bits)) {
    Interval bits = interval_at(ranges, test->operands.items[1], test);
    return outcome && bits.is_integer && bits.low >= 0 && bits.low == bits.high &&
           bits.high < __builtin_popcountl(FIXNUM_MAX) &&
           includes_interval((Interval){-(1L << bits.low), (1L << bits.low) - 1, true},
                             interval_at(ranges, test->operands.items[0], test));
  }
  if (outcome && test->operands.count &&
      guard_must_hold(test->primitive->id, interval_at(ranges, test->operands.items[0], test),
                      interval_at(ranges, LAST(test->operands), test)))
    return true;
  Comparison comparison = read_comparison(ranges->facts.program, test, outcome);
  return comparison.left && is_within_fixnums(interval_at(ranges, comparison.left, test)) &&
         is_within_fixnums(interval_at(ranges, comparison.right, test)) &&
         proves_comparison(ranges, comparison, test);
}

static void decide_test(const Ranges *ranges, Node *node) {
  if (node->op != OP_PRIMITIVE || node->primitive->result != TYPE_BOOLEAN) return;
  bool holds = proves_outcome(ranges, node, true);
  if (holds || proves_outcome(ranges, node, false))
    replace_node(node, constant_node(ranges->facts.program, make_boolean(holds)));
}

// `invariants` cannot move a fixnum operation out of a loop, so at first the only ones to be made
// are those that step the loop's variables.
static void improve_loop_block(const Ranges *ranges, const Block *block) {
  FOR_EACH (node, block->body) drop_bounds_check(ranges, node);
  if (block->exit->op == OP_JUMP && block->targets.items[0]->index <= block->index)
    FOR_EACH (step, block->exit->operands) drop_overflow_check(ranges, step);
}

static void improve_block(const Ranges *ranges, const Block *block) {
  FOR_EACH (parameter, block->parameters) note_fixnum(ranges, parameter);
  FOR_EACH (node, block->body) {
    drop_bounds_check(ranges, node);
    drop_overflow_check(ranges, node);
    note_natural_dividend(ranges, node);
    note_fixnum(ranges, node);
    decide_test(ranges, node);
  }
}

static void improve_function(Program *program, Function *function, Evidence evidence) {
  Arena arena = {0};
  const Ranges *ranges = analyze_ranges(program, &arena, function, evidence);
  for (size_t index = 0; ranges && index < function->blocks.count; index++)
    (evidence == FROM_LOOP_TESTS ? improve_loop_block
                                 : improve_block)(ranges, function->blocks.items[index]);
  arena_free(&arena);
}

bool use_loop_ranges(Program *program) {
  Moment since = start_run(program, use_loop_ranges);
  Moment start = program->now;
  FOR_EACH (function, program->functions)
    if (has_changed_since(function, since) && find_loops(function))
      improve_function(program, function, FROM_LOOP_TESTS);
  return program->now > start;
}

bool use_ranges(Program *program) {
  Moment since = start_run(program, use_ranges);
  Moment start = program->now;
  FOR_EACH (function, program->functions)
    if (has_changed_since(function, since)) improve_function(program, function, FROM_EVERYTHING);
  return program->now > start;
}
