// Chooses how large the integers that enter a kernel may be, and a C type for each lane.
//
//   sum += a[i] * b[i]     =>     reject unless a[i] and b[i] have at most 22 bits and a sign
//
// One cheap test of each element then stands for all the tests for overflow. The number of bits is
// the greatest with which arithmetic on intervals shows that everything fits. Any choice is safe,
// since the kernel tests what it assumes, and leaves larger numbers to the ordinary loop.
//
// Narrow lanes matter as much as vectors do: a register holds 64 bytes, but only 8 words.
#include "optimize/loops/trip.h"
#include "optimize/numbers/interval.h"

enum {
  FIXNUM_BITS = 60,
  CODE_POINT_MAX = 0x10FFFF,
  // To save a check or narrow a lane, elements may be held to this many bits, and other values to
  // that many.
  AMPLE_BITS = 24,
  AMPLE_FIXED_BITS = 15,
  BITS_MIN = 8,
};

// Numbers of bits besides the sign.
typedef struct {
  unsigned words;    // for elements of 64 bits, and for linear values
  unsigned elements; // for those of 32 bits
  unsigned fixed;
} Allowance;

typedef struct {
  const Lane *misfit; // a lane that is not shown to fit, or NULL
  unsigned checks;    // of ranges, in each lane
  unsigned wide_lanes;
} Outcome;

typedef struct {
  Kernel *kernel;
  Allowance allowance;
  unsigned narrowest, widest; // the bits of its arrays' elements
  bool *is_limited;           // by lane number: its size bears on whether something fits
} Planner;

static Interval between(int64_t low, int64_t high) { return (Interval){low, high, true}; }
static Interval range_of(const Lane *lane) { return between(lane->low, lane->high); }
static Interval of_bits(unsigned bits) { return between(-(1L << bits), (1L << bits) - 1); }

static Interval of_width(Width width) {
  if (width.bits == 64) return between(-UNBOUNDED, UNBOUNDED);
  return width.is_signed ? of_bits(width.bits - 1) : between(0, (1L << width.bits) - 1);
}

static void set_range(Lane *lane, Interval range) {
  // Every trip that would get an empty range is rejected, so then any range is true.
  if (range.low > range.high) range = between(0, 0);
  lane->low = range.low;
  lane->high = range.high;
}

// Ranges.

// The least range of whole bits that has both.
static Interval bitwise_range(Interval left, Interval right) {
  Interval all = join_intervals(left, right);
  unsigned bits = 0;
  while (bits < FIXNUM_BITS && !includes_interval(of_bits(bits), all)) bits++;
  return all.low >= 0 ? between(0, of_bits(bits).high) : of_bits(bits);
}

static Interval applied_range(const Lane *lane, Interval left, Interval right) {
  PrimitiveId id = lane->primitive->id;
  switch (id) {
  case PRIMITIVE_fixnum_abs: return between(0, -fewer(left.low, -left.high));
  case PRIMITIVE_fixnum_or:
  case PRIMITIVE_fixnum_xor: return bitwise_range(left, right);
  case PRIMITIVE_fixnum_shift_right:
    if (is_known_integer(lane->operands[1]))
      return between(left.low >> right.low, left.high >> right.low);
    return join_intervals(left, between(0, 0));
  case PRIMITIVE_fixnum_quotient:
  case PRIMITIVE_fixnum_floor_quotient: {
    int64_t divisor = known_integer(lane->operands[1]);
    return between(left.low / divisor - (left.low < 0), left.high / divisor);
  }
  default: break;
  }
  Interval range =
      interval_of_result(&(Node){.op = OP_PRIMITIVE, .primitive = lane->primitive}, left, right);
  return id == PRIMITIVE_fixnum_and ? meet_intervals(range, bitwise_range(left, right)) : range;
}

// The range of the lane in the trips where `subject` is known to be within `known`.
static Interval range_given(const Lane *lane, const Lane *subject, Interval known, unsigned depth) {
  if (lane == subject) return meet_intervals(range_of(lane), known);
  if (!depth || lane->pace != PACE_VARYING || (lane->op != LANE_SELECT && lane->op != LANE_APPLY))
    return range_of(lane);
  Lane *const *operands = lane->operands + (lane->op == LANE_SELECT);
  Interval left = range_given(operands[0], subject, known, depth - 1);
  Interval right = operands[1] ? range_given(operands[1], subject, known, depth - 1) : left;
  if (lane->op == LANE_SELECT) return meet_intervals(range_of(lane), join_intervals(left, right));
  if (left.low > left.high || right.low > right.high) return NO_VALUE;
  return meet_intervals(range_of(lane), applied_range(lane, left, right));
}

// The range of one arm of a choice, which for a clamp is narrower than that of the arm itself.
static Interval range_of_arm(const Lane *test, bool holds, const Lane *arm) {
  enum { DEPTH_MAX = 3 };
  Interval range = range_of(arm);
  if (test->op != LANE_APPLY || !applies(test, PRIMITIVE_fixnum_less)) return range;
  for (size_t side = 0; side < 2; side++) {
    Relation relation = holds ? (side ? IS_ABOVE : IS_BELOW) : (side ? IS_AT_MOST : IS_AT_LEAST);
    const Lane *subject = test->operands[side];
    Interval known =
        interval_after_comparison(range_of(subject), relation, range_of(test->operands[!side]));
    range = meet_intervals(range, range_given(arm, subject, known, DEPTH_MAX));
  }
  return range;
}

static Interval assumed_range(const Planner *planner, const Lane *lane) {
  const Lane *element = lane->operands[0];
  Allowance allowance = planner->allowance;
  Interval allowed = of_bits(!planner->is_limited[lane->number] ? FIXNUM_BITS
                             : element->width.bits == 32        ? allowance.elements
                                                                : allowance.words);
  if (element->form == FORM_WORD) return allowed;
  return meet_intervals(between(element->width.is_signed ? element->low : 0, element->high),
                        allowed);
}

static Interval range_of_integer(const Planner *planner, const Lane *lane) {
  const Lane *first = lane->operands[0];
  if (is_constant_lane(lane)) {
    int64_t number =
        lane->form == FORM_INTEGER ? known_integer(lane) : char_value(lane->given->constant);
    return between(number, number);
  }
  if (lane->op == LANE_LOAD) return of_width(lane->cell->width);
  if (lane->op == LANE_CONVERT && is_integral(first) && lane->pace == PACE_VARYING)
    return range_of(first);
  if (lane->form == FORM_CHARACTER) return between(0, CODE_POINT_MAX);
  if (lane->pace != PACE_VARYING) return of_bits(FIXNUM_BITS);
  switch (lane->op) {
  case LANE_ASSUME: return assumed_range(planner, lane);
  case LANE_RANK: return of_width((Width){.bits = first->width.bits == 32 ? 32 : 64, true});
  case LANE_SELECT:
    return join_intervals(range_of_arm(first, true, lane->operands[1]),
                          range_of_arm(first, false, lane->operands[2]));
  default:
    return applied_range(lane, range_of(first),
                         range_of(lane->operands[1] ? lane->operands[1] : first));
  }
}

// Whether the truth can hold at all.
static bool is_possible(const Lane *lane) {
  const Lane *first = lane->operands[0];
  switch (lane->op) {
  case LANE_OUTSIDE:
    return (lane->pace == PACE_FIXED && !is_constant_lane(first)) ||
           !includes_interval(between(lane->first, lane->second), range_of(first));
  case LANE_BOTH: return first->high && lane->operands[1]->high;
  case LANE_REJECT: return first->high;
  default: return true;
  }
}

// A fixed value that is compared with narrow elements, or masks them, is likely to be like them.
static bool likens_operands(const Lane *lane) {
  return applies(lane, PRIMITIVE_fixnum_less) || applies(lane, PRIMITIVE_fixnum_equal) ||
         applies(lane, PRIMITIVE_fixnum_min) || applies(lane, PRIMITIVE_fixnum_max) ||
         applies(lane, PRIMITIVE_fixnum_and) || applies(lane, PRIMITIVE_fixnum_or) ||
         applies(lane, PRIMITIVE_fixnum_xor);
}

// Narrows the fixed and linear operands of a varying lane.
static void assume_of_operands(const Planner *planner, const Lane *lane) {
  enum { LINEAR_BITS_AMONG_NARROW = 30 };
  FOR_EACH_OPERAND (used, lane) {
    if (!is_integral(used) || used->pace == PACE_VARYING || is_constant_lane(used)) continue;
    unsigned bits = used->pace == PACE_FIXED ? planner->allowance.fixed : planner->allowance.words;
    if (!planner->is_limited[used->number] && planner->widest == 64) continue;
    if (used->pace == PACE_LINEAR && planner->widest < 64 && bits > LINEAR_BITS_AMONG_NARROW)
      bits = LINEAR_BITS_AMONG_NARROW;
    const Lane *partner = likens_operands(lane) ? lane->operands[lane->operands[0] == used] : NULL;
    bool is_likened = partner && used->pace == PACE_FIXED && partner->pace == PACE_VARYING &&
                      partner->width.bits < 64;
    set_range(used, meet_intervals(range_of(used),
                                   is_likened ? of_width(partner->width) : of_bits(bits)));
  }
}

// Widths.

static Width width_to_hold(Interval range, unsigned bits) {
  for (; bits < 64; bits *= 2) {
    if (includes_interval(of_width((Width){.bits = bits}), range)) return (Width){.bits = bits};
    if (includes_interval(of_bits(bits - 1), range)) return (Width){.bits = bits, true};
  }
  return (Width){.bits = 64, true};
}

static bool is_single_precision(const Lane *lane) {
  if (!is_constant_lane(lane)) return lane->width.bits == 32;
  double number = flonum_value(lane->given->constant);
  return (double)(float)number == number;
}

// Whether the result is as exact in single precision as the operands are.
static bool keeps_precision(const Lane *lane) {
  return lane->op == LANE_SELECT || applies(lane, PRIMITIVE_flonum_min) ||
         applies(lane, PRIMITIVE_flonum_max) || applies(lane, PRIMITIVE_flonum_abs) ||
         applies(lane, PRIMITIVE_flonum_negate);
}

static bool divides(const Lane *lane) {
  return applies(lane, PRIMITIVE_fixnum_quotient) || applies(lane, PRIMITIVE_fixnum_remainder) ||
         applies(lane, PRIMITIVE_fixnum_floor_quotient) || applies(lane, PRIMITIVE_fixnum_modulo);
}

// Changing width takes shuffles, so a lane is never narrower than its operands.
static Width choose_width(const Planner *planner, const Lane *lane) {
  if (lane->op == LANE_LOAD) return lane->cell->width;
  if (lane->op == LANE_ROUND) return (Width){.bits = 32};
  if (lane->pace != PACE_VARYING || lane->form == FORM_WORD)
    return (Width){.bits = 64, lane->form != FORM_WORD};
  if (lane->op == LANE_ASSUME && lane->operands[0]->form != FORM_WORD)
    return (Width){.bits = lane->operands[0]->width.bits,
                   lane->operands[0]->width.is_signed || lane->operands[0]->width.bits == 64};
  unsigned bits = planner->narrowest;
  Interval all = is_integral(lane) ? range_of(lane) : between(0, 0);
  bool is_tagged = lane->op == LANE_ASSUME;
  FOR_EACH_OPERAND (used, lane) {
    if (used->pace == PACE_VARYING && used->width.bits > bits) bits = used->width.bits;
    if (used->form == FORM_REAL && !is_single_precision(used)) bits = 64;
    if (is_integral(used)) all = join_intervals(all, range_of(used));
    is_tagged |= used->form == FORM_INTEGER && used->width.is_tagged;
  }
  if (lane->form == FORM_REAL)
    return (Width){.bits = bits <= 32 && keeps_precision(lane) ? 32 : 64};
  Width width = width_to_hold(all, bits);
  width.is_tagged = is_tagged && lane->form != FORM_CHARACTER && !divides(lane) &&
                    !applies(lane, PRIMITIVE_fixnum_shift_right) &&
                    includes_interval(of_bits(FIXNUM_BITS), all);
  return width;
}

// Choosing.

static Outcome plan_lanes(Planner *planner, Allowance allowance) {
  Outcome outcome = {0};
  planner->allowance = allowance;
  FOR_EACH (lane, planner->kernel->lanes) {
    if (lane->is_carried) continue;
    if (lane->pace == PACE_VARYING) assume_of_operands(planner, lane);
    set_range(lane, is_integral(lane) ? range_of_integer(planner, lane)
                                      : between(0, lane->form != FORM_TRUTH || is_possible(lane)));
    lane->width = choose_width(planner, lane);
    if (lane->pace != PACE_VARYING) continue;
    if (lane->must_fit && (lane->high >= lane->must_fit || lane->low <= -lane->must_fit))
      outcome.misfit = lane;
    outcome.checks += lane->op == LANE_OUTSIDE && lane->high;
    outcome.wide_lanes += is_integral(lane) && lane->width.bits == 64;
  }
  return outcome;
}

// Takes the largest allowance with which everything fits, or an ample one that needs fewer checks.
static Allowance choose_allowance(Planner *planner) {
  Allowance best = {0};
  unsigned checks = 0;
  for (unsigned turn = 0; turn < 2; turn++)
    for (unsigned bits = turn ? 31 : FIXNUM_BITS;
         bits >= (turn && !best.words ? BITS_MIN : AMPLE_BITS); bits--) {
      Allowance allowance = {bits, turn ? bits : 32, bits};
      Outcome outcome = plan_lanes(planner, allowance);
      if (outcome.misfit || (best.words && outcome.checks >= checks)) continue;
      best = allowance;
      checks = outcome.checks;
      if (!checks) return best;
    }
  return best.words ? best : planner->allowance;
}

// Among narrow elements, a factor or an addend that is taken to be small keeps the lanes narrow.
static Allowance narrow_fixed_values(Planner *planner, Allowance best) {
  unsigned wide_lanes = plan_lanes(planner, best).wide_lanes;
  Allowance allowance = best;
  while (wide_lanes && --allowance.fixed >= AMPLE_FIXED_BITS) {
    unsigned fewer_wide = plan_lanes(planner, allowance).wide_lanes;
    if (fewer_wide >= wide_lanes) continue;
    best = allowance;
    wide_lanes = fewer_wide;
  }
  return best;
}

// A number that is only compared may be as large as it likes, as one that stands for infinity is.
static bool *find_limited_lanes(Arena *arena, Lanes lanes) {
  bool *is_limited = NEW_ARRAY(arena, bool, lanes.count);
  for (size_t number = lanes.count; number--;) {
    const Lane *lane = lanes.items[number];
    if (lane->pace != PACE_VARYING || lane->is_carried) continue;
    is_limited[number] |= lane->must_fit || lane->op == LANE_OUTSIDE;
    FOR_EACH_OPERAND (used, lane)
      is_limited[used->number] |= is_limited[number] && is_integral(used);
  }
  return is_limited;
}

static void choose_width_of_result(Reduction *reduction) {
  const Lane *term = reduction->term;
  reduction->width = term->width;
  if (reduction->id != PRIMITIVE_fixnum_add || term->width.bits == 64) return;
  reduction->width = width_to_hold(between(term->low * KERNEL_STRETCH, term->high * KERNEL_STRETCH),
                                   term->width.bits);
  if (reduction->mask < 0) return;
  // A sum may wrap round above the bits that are kept.
  Width masked = width_to_hold(between(0, reduction->mask), term->width.bits);
  if (masked.bits < reduction->width.bits) reduction->width = masked;
}

bool choose_ranges(Builder *builder) {
  Kernel *kernel = builder->kernel;
  Planner planner = {kernel, .narrowest = 64,
                     .is_limited = find_limited_lanes(builder->program->arena, kernel->lanes)};
  FOR_EACH (cell, kernel->cells) {
    if (cell->before->pace == PACE_FIXED) continue;
    if (cell->width.bits < planner.narrowest) planner.narrowest = cell->width.bits;
    if (cell->width.bits > planner.widest) planner.widest = cell->width.bits;
  }
  if (!planner.widest) planner.widest = 64;
  Allowance allowance = choose_allowance(&planner);
  if (planner.widest < 64) allowance = narrow_fixed_values(&planner, allowance);
  const Lane *misfit = plan_lanes(&planner, allowance).misfit;
  if (misfit) return give_up(&builder->obstacle, misfit->source, "may overflow on small numbers");
  FOR_EACH (lane, kernel->lanes)
    if (lane->op == LANE_APPLY && !lane->is_carried && divides(lane) && lane->width.bits == 64 &&
        __builtin_popcountl((uint64_t)known_integer(lane->operands[1])) > 1)
      return give_up(&builder->obstacle, lane->source, "divides integers of more than 32 bits");
  for (size_t index = 0; index < kernel->reductions.count; index++)
    choose_width_of_result(&kernel->reductions.items[index]);
  return true;
}
