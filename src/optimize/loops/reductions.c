// Finds what a trip adds to a sum, or offers to a minimum, a maximum or a bitwise combination.
//
//   count = select(x > 0, count + 1, count)     =>     count += select(x > 0, 1, 0)
//   best = select(x > best, x, best)            =>     best = max(best, x)
//
// These operations are associative and commutative on integers, so the terms can be combined in any
// order. That is safe only if nothing else looks at the variable meanwhile. A sum cannot overflow
// on the way, since its terms are small and the kernel stops before it comes near. Sums of flonums
// depend on their order, and are left alone.
#include "optimize/loops/trip.h"

typedef struct {
  Builder *builder;
  Reduction reduction;
  Lane **terms; // by lane number, for the lanes that are the variable combined with a term
} Search;

static bool is_of_reals(const Search *search) {
  return search->reduction.carried->form == FORM_REAL;
}

// The term that changes nothing.
static Lane *neutral_term(Search *search) {
  PrimitiveId id = search->reduction.id;
  if (is_of_reals(search))
    return constant_lane(
        search->builder,
        immediate_flonum(id == PRIMITIVE_fixnum_min ? __builtin_inf() : -__builtin_inf()));
  return integer_lane(search->builder, id == PRIMITIVE_fixnum_min   ? FIXNUM_MAX
                                       : id == PRIMITIVE_fixnum_max ? FIXNUM_MIN
                                       : id == PRIMITIVE_fixnum_and ? -1
                                                                    : 0);
}

// The reduction of which the lane could be a step, or NO_PRIMITIVE.
static PrimitiveId combining_operation(const Lane *lane) {
  if (lane->op == LANE_SELECT)
    return extremum_of(lane->operands[0], lane->operands[1], lane->operands[2]);
  if (lane->op != LANE_APPLY) return NO_PRIMITIVE;
  switch (lane->primitive->id) {
  case PRIMITIVE_fixnum_subtract:
    return lane->operands[1]->is_carried ? NO_PRIMITIVE : PRIMITIVE_fixnum_add;
  case PRIMITIVE_flonum_min: return PRIMITIVE_fixnum_min;
  case PRIMITIVE_flonum_max: return PRIMITIVE_fixnum_max;
  case PRIMITIVE_fixnum_add:
  case PRIMITIVE_fixnum_min:
  case PRIMITIVE_fixnum_max:
  case PRIMITIVE_fixnum_and:
  case PRIMITIVE_fixnum_or:
  case PRIMITIVE_fixnum_xor: return lane->primitive->id;
  default: return NO_PRIMITIVE;
  }
}

static Lane *term_of(Search *search, Lane *lane);

static Lane *term_of_step(Search *search, Lane *lane) {
  Builder *builder = search->builder;
  PrimitiveId id = combining_operation(lane);
  Lane *const *operands = lane->operands + (lane->op == LANE_SELECT);
  if (!id || (search->reduction.id && id != search->reduction.id) ||
      operands[0]->is_carried == operands[1]->is_carried)
    return NULL;
  search->reduction.id = id;
  Lane *so_far = operands[operands[1]->is_carried];
  Lane *offered = operands[operands[0]->is_carried];
  Lane *earlier = term_of(search, so_far);
  if (!earlier) return NULL;
  if (id != PRIMITIVE_fixnum_add && so_far == search->reduction.carried) return offered;
  // Each real term must be seen to have a rank, so a trip can have only one.
  if (is_of_reals(search)) return NULL;
  Lane *term = apply(builder, lane->primitive->id, earlier, offered);
  if (id != PRIMITIVE_fixnum_add) return term;
  // A copy that is varying has a range even if the term is fixed or linear.
  term = add_lane(builder,
                  (Lane){LANE_CONVERT, FORM_INTEGER, .operands = {term}, .pace = PACE_VARYING});
  term->must_fit = 1L << KERNEL_TERM_BITS;
  return term;
}

static Lane *term_of_choice(Search *search, Lane *lane) {
  // The arm that is not just the variable says which reduction this is.
  size_t first = 1 + (lane->operands[1] == search->reduction.carried);
  Lane *terms[LANE_OPERANDS_MAX] = {0};
  terms[first] = term_of(search, lane->operands[first]);
  terms[3 - first] = terms[first] ? term_of(search, lane->operands[3 - first]) : NULL;
  return terms[3 - first] ? choose(search->builder, lane->operands[0], terms[1], terms[2]) : NULL;
}

// NULL if the lane is not the variable combined with something that does not depend on it.
static Lane *term_of(Search *search, Lane *lane) {
  if (lane == search->reduction.carried) return neutral_term(search);
  if (!lane->is_carried) return NULL;
  if (!search->terms[lane->number])
    search->terms[lane->number] = lane->op == LANE_SELECT && !lane->operands[0]->is_carried
                                      ? term_of_choice(search, lane)
                                      : term_of_step(search, lane);
  return search->terms[lane->number];
}

// A checksum keeps the low bits of a sum, which it may as well do once for many terms.
static Lane *without_mask(Lane *lane, int64_t *mask) {
  if (!applies(lane, PRIMITIVE_fixnum_and)) return lane;
  size_t side = is_known_integer(lane->operands[1]);
  Lane *sum = lane->operands[!side];
  int64_t bits = is_known_integer(lane->operands[side]) ? known_integer(lane->operands[side]) : 0;
  if (bits <= 0 || bits & (bits + 1) || bits >> KERNEL_TERM_BITS ||
      combining_operation(sum) != PRIMITIVE_fixnum_add)
    return lane;
  *mask = bits;
  return sum;
}

static Lane *rank_of(Builder *builder, Lane *real) {
  enum { RANK_OF_NEGATIVE_ZERO = -1 };
  Lane *rank =
      add_lane(builder, (Lane){LANE_RANK, FORM_INTEGER, .operands = {real}, .pace = PACE_VARYING});
  reject(builder, negation(builder, apply(builder, PRIMITIVE_flonum_equal, real, real)));
  reject(builder, apply(builder, PRIMITIVE_fixnum_equal, rank,
                        integer_lane(builder, RANK_OF_NEGATIVE_ZERO)));
  return rank;
}

static bool carries_value(Builder *builder, const Lane *lane) {
  return give_up(&builder->obstacle, lane->source,
                 applies(lane, PRIMITIVE_flonum_add)
                     ? "adds flonums, whose sum depends on their order"
                     : "carries a value from one trip to the next");
}

bool find_reductions(Builder *builder, LoopVariables variables) {
  Kernel *kernel = builder->kernel;
  Arena *arena = builder->program->arena;
  Lanes lanes = kernel->lanes;
  bool *is_explained = NEW_ARRAY(arena, bool, lanes.count);
  FOR_EACH (variable, variables) {
    if (variable.pace != PACE_VARYING) continue;
    Search search = {
        builder, {.carried = variable.before, .mask = -1}, NEW_ARRAY(arena, Lane *, lanes.count)};
    Lane *after = variable.after;
    builder->source = after->source;
    Lane *term = term_of(&search, without_mask(after, &search.reduction.mask));
    if (!term || !search.reduction.id) return carries_value(builder, after);
    search.reduction.term =
        is_of_reals(&search) ? rank_of(builder, term)
                             : add_lane(builder, (Lane){LANE_CONVERT, FORM_INTEGER,
                                                        .operands = {term}, .pace = PACE_VARYING});
    PUSH(arena, kernel->reductions, search.reduction);
    FOR_EACH (lane, lanes) is_explained[lane->number] |= search.terms[lane->number] != NULL;
  }
  FOR_EACH (lane, lanes)
    if (lane->is_carried && !is_explained[lane_index] &&
        (lane->must_fit || lane->op == LANE_REJECT || lane->op == LANE_ASSUME))
      return give_up(&builder->obstacle, lane->source, "looks at a result of the earlier trips");
  FOR_EACH (cell, kernel->cells)
    if (cell->after && cell->after->is_carried)
      return give_up(&builder->obstacle, cell->access, "stores a result of the earlier trips");
  return !builder->obstacle.node;
}
