#include "optimize/numbers/interval.h"
#include "optimize/tools/effects.h"

static int64_t least(int64_t left, int64_t right) { return left < right ? left : right; }
static int64_t greatest(int64_t left, int64_t right) { return left > right ? left : right; }

bool includes_interval(Interval outer, Interval inner) {
  return outer.low <= inner.low && outer.high >= inner.high &&
         (inner.is_integer || !outer.is_integer);
}

Interval meet_intervals(Interval left, Interval right) {
  Interval both = {greatest(left.low, right.low), least(left.high, right.high),
                   left.is_integer || right.is_integer};
  return both.low <= both.high ? both : (Interval){UNBOUNDED, -UNBOUNDED, both.is_integer};
}

Interval join_intervals(Interval left, Interval right) {
  return (Interval){least(left.low, right.low), greatest(left.high, right.high),
                    left.is_integer && right.is_integer};
}

static Interval interval_of_kinds(KindSet kinds) {
  bool is_integer = !(kinds & ~(KINDS(FIXNUM) | KINDS(BIGNUM)));
  return kinds & KINDS(BIGNUM) ? (Interval){-UNBOUNDED, UNBOUNDED, is_integer}
                               : (Interval){FIXNUM_MIN, FIXNUM_MAX, is_integer};
}

Interval interval_of_type(Type type) {
  Interval interval = interval_of_kinds(type.kinds);
  if (traits_of(type) & (TRAIT_WORD | TRAIT_NOT_NEGATIVE)) interval.low = 0;
  return interval;
}

Interval interval_of_test(TypeName test) {
  if (test == TYPE_BYTE) return (Interval){0, UINT8_MAX, true};
  if (test == TYPE_INDEX) return (Interval){0, FIXNUM_MAX, true};
  return interval_of_kinds(type_descriptions[test].kinds);
}

// A missing bound is taken as so large that a sum or a product with it is beyond the fixnums too.
static __int128 extended(int64_t bound) {
  return bound == UNBOUNDED || bound == -UNBOUNDED ? (__int128)bound * 4 : bound;
}

// The integers from `low` to `high`. Where a bound is not a fixnum, the interval only grows.
static Interval integers_between(__int128 low, __int128 high) {
  return (Interval){low < FIXNUM_MIN   ? -UNBOUNDED
                    : low > FIXNUM_MAX ? FIXNUM_MAX
                                       : (int64_t)low,
                    high > FIXNUM_MAX   ? UNBOUNDED
                    : high < FIXNUM_MIN ? FIXNUM_MIN
                                        : (int64_t)high,
                    true};
}

static Interval multiply(Interval left, Interval right) {
  Interval product = NO_VALUE;
  for (unsigned corner = 0; corner < 4; corner++) {
    __int128 point =
        extended(corner & 1 ? left.low : left.high) * extended(corner & 2 ? right.low : right.high);
    product = join_intervals(product, integers_between(point, point));
  }
  return product;
}

// Division by zero gives no result, so a divisor that is not negative counts as positive.
static Interval divide(PrimitiveId id, Interval dividend, Interval divisor) {
  if (divisor.low < 0) return integers_between(-UNBOUNDED, UNBOUNDED);
  Interval towards_zero = {least(dividend.low, 0), greatest(dividend.high, 0), true};
  __int128 largest = extended(divisor.high) - 1;
  switch (id) {
  case PRIMITIVE_fixnum_modulo: return integers_between(0, largest);
  case PRIMITIVE_fixnum_remainder:
    return meet_intervals(towards_zero, integers_between(-largest, largest));
  default: return towards_zero;
  }
}

// A mask that is not negative keeps only some of its own bits.
static Interval masked_by(Interval mask) {
  return mask.low >= 0 ? (Interval){0, mask.high, true} : ANY_VALUE;
}

static Interval calculate(PrimitiveId id, Interval left, Interval right) {
  if (!left.is_integer || !right.is_integer) return ANY_VALUE;
  if (left.low > left.high || right.low > right.high) return NO_VALUE;
  switch (id) {
  case PRIMITIVE_fixnum_add:
    return integers_between(extended(left.low) + extended(right.low),
                            extended(left.high) + extended(right.high));
  case PRIMITIVE_fixnum_subtract:
    return integers_between(extended(left.low) - extended(right.high),
                            extended(left.high) - extended(right.low));
  case PRIMITIVE_fixnum_multiply: return multiply(left, right);
  case PRIMITIVE_fixnum_quotient:
  case PRIMITIVE_fixnum_modulo:
  case PRIMITIVE_fixnum_remainder: return divide(id, left, right);
  case PRIMITIVE_fixnum_and: return meet_intervals(masked_by(left), masked_by(right));
  case PRIMITIVE_fixnum_min:
    return (Interval){least(left.low, right.low), least(left.high, right.high), true};
  case PRIMITIVE_fixnum_max:
    return (Interval){greatest(left.low, right.low), greatest(left.high, right.high), true};
  default: return ANY_VALUE;
  }
}

Interval interval_of_result(const Node *node, Interval first, Interval last) {
  enum { CODE_POINT_MAX = 0x10FFFF };
  const Primitive *primitive = node->primitive;
  if (primitive->id == PRIMITIVE_char_to_integer) return (Interval){0, CODE_POINT_MAX, true};
  // Such an index measures its operand: it is a length, a count of bits, or a hash of 32 bits.
  if (primitive->result == TYPE_INDEX && node->operands.count && !changes_state(node))
    return ANY_LENGTH;
  Interval declared = interval_of_test(primitive->result);
  if (primitive->argument_count != 2 || primitive->result == TYPE_BOOLEAN ||
      !(primitive->on_fixnums || primitive->result == TYPE_FIXNUM))
    return declared;
  // There is a result only if the operands have passed their checks.
  if (!primitive->on_fixnums) {
    first = meet_intervals(first, interval_of_test(primitive->arguments[0]));
    last = meet_intervals(last, interval_of_test(primitive->arguments[1]));
  }
  return meet_intervals(declared, calculate(fixnum_form(node), first, last));
}

bool guard_must_hold(PrimitiveId guard, Interval first, Interval last) {
  if (!is_within_fixnums(first) || !is_within_fixnums(last)) return false;
  switch (guard) {
  case PRIMITIVE_fixnum_add_fits:
    return is_within_fixnums(calculate(PRIMITIVE_fixnum_add, first, last));
  case PRIMITIVE_fixnum_subtract_fits:
    return is_within_fixnums(calculate(PRIMITIVE_fixnum_subtract, first, last));
  case PRIMITIVE_fixnum_multiply_fits: return is_within_fixnums(multiply(first, last));
  case PRIMITIVE_fixnum_negate_fits: return first.low > FIXNUM_MIN;
  case PRIMITIVE_fixnum_can_divide: return last.low > 0;
  default: return false;
  }
}

Interval interval_after_comparison(Interval subject, Relation relation, Interval other) {
  if (!other.is_integer) return subject;
  if (other.low > other.high) return NO_VALUE;
  __int128 low = -UNBOUNDED;
  __int128 high = UNBOUNDED;
  switch (relation) {
  case IS_BELOW:
  case IS_AT_MOST: high = extended(other.high) - (relation == IS_BELOW); break;
  case IS_ABOVE:
  case IS_AT_LEAST: low = extended(other.low) + (relation == IS_ABOVE); break;
  case IS_EQUAL:
    low = other.low;
    high = other.high;
    break;
  case IS_DIFFERENT:
    if (other.low == other.high && other.low == subject.low) low = subject.low + 1;
    if (other.low == other.high && other.low == subject.high) high = subject.high - 1;
    break;
  }
  // A flonum or a ratio can pass the comparison too.
  Interval allowed = integers_between(low, high);
  allowed.is_integer = false;
  return meet_intervals(subject, allowed);
}
