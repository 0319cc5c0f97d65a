// Intervals of exact integers, and arithmetic on them.
#ifndef SMELT_OPTIMIZE_NUMBERS_INTERVAL_H
#define SMELT_OPTIMIZE_NUMBERS_INTERVAL_H

#include "optimize/numbers/comparison.h"

// A bound is a fixnum, or else it is this or its negation, and then there is no bound on that side.
#define UNBOUNDED (FIXNUM_MAX + 2)

// If the value is an exact integer, it lies from `low` to `high`. The bounds say nothing of a value
// of any other type.
typedef struct {
  int64_t low, high;
  bool is_integer; // it is certain to be one
} Interval;

#define ANY_VALUE ((Interval){-UNBOUNDED, UNBOUNDED, false})
// For a place that no value reaches.
#define NO_VALUE ((Interval){UNBOUNDED, -UNBOUNDED, true})
// No object has more elements than there are addresses.
#define ANY_LENGTH ((Interval){0, 1L << 48, true})

static inline bool is_within_fixnums(Interval interval) {
  return interval.is_integer && interval.low >= FIXNUM_MIN && interval.high <= FIXNUM_MAX;
}

// Whether `outer` allows every value that `inner` does.
bool includes_interval(Interval outer, Interval inner);
// What is known of a value that is in both, and of one that is in either.
Interval meet_intervals(Interval left, Interval right);
Interval join_intervals(Interval left, Interval right);

Interval interval_of_type(Type type);
// Of the values that pass this test.
Interval interval_of_test(TypeName test);
// Of the result of a primitive operation. The intervals are those of its first and last operands.
Interval interval_of_result(const Node *node, Interval first, Interval last);
// Whether the primitive is the guard of a fixnum operation, and holds of all such operands.
bool guard_must_hold(PrimitiveId guard, Interval first, Interval last);
// What is left of `subject`, once it is known to have this relation to a value in `other`.
Interval interval_after_comparison(Interval subject, Relation relation, Interval other);

#endif
