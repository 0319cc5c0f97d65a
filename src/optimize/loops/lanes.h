// Making the lanes of a kernel (ir/kernel.h). Equal lanes are made once, so they can be compared by
// address. Nothing here returns NULL: what cannot be done sets the builder's obstacle.
#ifndef SMELT_OPTIMIZE_LOOPS_LANES_H
#define SMELT_OPTIMIZE_LOOPS_LANES_H

#include "ir/kernel.h"
#include "optimize/explain/journal.h"

// A lane that has been checked in a block, and what it is in the blocks which that one dominates.
typedef struct {
  const Lane *word;
  Lane *checked;
  const Block *block;
} Refinement;

typedef struct {
  Program *program;
  Kernel *kernel;
  const Node *source; // the operation that is being translated
  const Block *block;
  Lane *when; // whether a trip runs that block
  ARRAY(Refinement) refinements;
  Obstacle obstacle; // the first
} Builder;

// Returns some lane, so that the caller need not stop at once.
Lane *refuse(Builder *builder, const char *complaint);

Lane *add_lane(Builder *builder, Lane lane);
// For a constant, or a value from outside the loop.
Lane *given_lane(Builder *builder, Node *node);
Lane *constant_lane(Builder *builder, value constant);
static inline Lane *integer_lane(Builder *builder, int64_t number) {
  return constant_lane(builder, make_fixnum(number));
}
static inline bool is_integer_lane(const Lane *lane, int64_t number) {
  return is_known_integer(lane) && known_integer(lane) == number;
}

// These four reject a trip only if it runs the builder's block.
void reject(Builder *builder, Lane *test);
void reject_outside(Builder *builder, Lane *integer, int64_t low, int64_t high);
// Rejects the trips in which the lane holds a value of another kind.
Lane *in_form(Builder *builder, Lane *lane, Form form);
// The same as `in_form` for an integer, whose range lane_ranges.c is then free to choose.
Lane *assume_small(Builder *builder, Lane *lane);
// What the checks that dominate the builder's block have made of the lane.
Lane *refined(const Builder *builder, Lane *lane);

Lane *negation(Builder *builder, Lane *test);
Lane *both(Builder *builder, Lane *left, Lane *right);
Lane *either(Builder *builder, Lane *left, Lane *right);
Lane *choose(Builder *builder, Lane *test, Lane *yes, Lane *no);
Lane *has_bits(Builder *builder, Lane *word, int64_t mask, int64_t bits);
// If the choice is of the lesser or the greater of what it compares: the fixnum primitive for that.
PrimitiveId extremum_of(const Lane *test, const Lane *yes, const Lane *no);

// The operands have their forms already. `right` may be NULL.
Lane *apply(Builder *builder, PrimitiveId id, Lane *left, Lane *right);
// Whether a primitive can be run before the loop, whenever its operands pass their checks.
bool can_run_early(const Primitive *primitive);
// Such a primitive, on fixed lanes of any form.
Lane *run_early(Builder *builder, const Primitive *primitive, Lane *const *operands);

// The parts of a lane that is fixed or linear.
Lane *base_of(Lane *lane);
Lane *step_of(Builder *builder, Lane *lane);
Lane *linear_lane(Builder *builder, Lane *base, Lane *step);
void confine(Builder *builder, Lane *lane, Lane *low, Lane *high);

// lane_operations.c: the lane for an operation other than an access.
Lane *translate_operation(Builder *builder, const Primitive *primitive, Lane *const *operands);
// Whether two values are `eqv?`.
Lane *are_eqv(Builder *builder, Lane *left, Lane *right);

#endif
