// The analysis of integer ranges in one closed function. ranges.c says why it is sound.
//
// It has two halves. range_analysis.c gives each value an interval with constant bounds, by going
// over the function until the intervals settle. range_proofs.c answers questions about bounds that
// are not constants, such as whether i < length(v) - 1, by a short search back from the place where
// they are asked.
#ifndef SMELT_OPTIMIZE_NUMBERS_RANGE_ANALYSIS_H
#define SMELT_OPTIMIZE_NUMBERS_RANGE_ANALYSIS_H

#include "optimize/numbers/range_facts.h"

typedef struct {
  Facts facts;
  Interval *defined; // by node index: what is known of a value where it is defined
} Ranges;

// NULL if the intervals did not settle within a fixed number of sweeps. The result lives in the
// arena, and is valid while the function's blocks and the order of its operations stay the same.
const Ranges *analyze_ranges(Program *program, Arena *arena, Function *function, Evidence evidence);

// In these, `place` is an operation or an exit at which the nodes may be used.
Interval interval_at(const Ranges *ranges, const Node *node, const Node *place);
// Whether both sides are certain to be exact integers for which the comparison holds.
bool proves_comparison(const Ranges *ranges, Comparison comparison, const Node *place);
// For an INDEXED operation: whether its index is certain to be within its object.
bool proves_index(const Ranges *ranges, const Node *access);

#endif
