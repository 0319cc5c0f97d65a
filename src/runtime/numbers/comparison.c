// Generic comparisons. An exact number is compared with a flonum's exact value, never rounded to
// meet it, so that the comparisons are transitive.
#include "runtime/numbers/tower.h"

// Bits, so that a comparison is the set of orders for which it holds.
typedef enum { UNORDERED = 0, LESS = 1, EQUAL = 2, GREATER = 4, ORDER_FAILED = 8 } Order;

INLINE Order order_doubles(double left, double right) {
  return left < right ? LESS : left > right ? GREATER : left == right ? EQUAL : UNORDERED;
}

static Order order_integers(value left, value right) {
  if (either_failed(left, right)) return ORDER_FAILED;
  int sign = smelt_integer_compare(left, right);
  return sign < 0 ? LESS : sign > 0 ? GREATER : EQUAL;
}

static Order order_rationals(value left, value right) {
  if (both_fixnums(numerator_of(left), denominator_of(left)) &&
      both_fixnums(numerator_of(right), denominator_of(right))) {
    __int128 difference =
        (__int128)fixnum_value(numerator_of(left)) * fixnum_value(denominator_of(right)) -
        (__int128)fixnum_value(numerator_of(right)) * fixnum_value(denominator_of(left));
    return difference < 0 ? LESS : difference > 0 ? GREATER : EQUAL;
  }
  return order_integers(integer_product(numerator_of(left), denominator_of(right)),
                        integer_product(numerator_of(right), denominator_of(left)));
}

// At least one of the two is a flonum. Rounding never reverses an order, so only a tie needs more.
static Order order_mixed(value left, value right) {
  double rounded = real_to_double(left);
  Order order = order_doubles(rounded, real_to_double(right));
  if (order != EQUAL || is_flonum(left) == is_flonum(right)) return order;
  if (flonum_is_infinite(rounded)) return is_flonum(left) == (rounded > 0) ? GREATER : LESS;
  value exact = smelt_rational_from_double(rounded);
  return is_flonum(left) ? order_rationals(exact, right) : order_rationals(left, exact);
}

// On ORDER_FAILED the error has been recorded.
static Order order_reals(const char *operation, value left, value right) {
  switch (common_level(left, right)) {
  case LEVEL_INTEGER: return order_integers(left, right);
  case LEVEL_RATIO: return order_rationals(left, right);
  case LEVEL_FLONUM: return order_mixed(left, right);
  default: smelt_reject_numbers(operation, EXPECT_REAL, left, right); return ORDER_FAILED;
  }
}

OTHER_CASES value compare_by_level(value left, value right, unsigned accepted,
                                   const char *operation) {
  Order order = order_reals(operation, left, right);
  return order == ORDER_FAILED ? FAILED : make_boolean((order & accepted) != 0);
}

value smelt_less(value left, value right) {
  if (both_immediate_flonums(left, right))
    return make_boolean(flonum_value(left) < flonum_value(right));
  if (both_fixnums(left, right)) return make_boolean(fixnum_less(left, right));
  return compare_by_level(left, right, LESS, "<");
}

value smelt_greater(value left, value right) {
  if (both_immediate_flonums(left, right))
    return make_boolean(flonum_value(left) > flonum_value(right));
  if (both_fixnums(left, right)) return make_boolean(fixnum_greater(left, right));
  return compare_by_level(left, right, GREATER, ">");
}

value smelt_at_most(value left, value right) {
  if (both_immediate_flonums(left, right))
    return make_boolean(flonum_value(left) <= flonum_value(right));
  if (both_fixnums(left, right)) return make_boolean(fixnum_at_most(left, right));
  return compare_by_level(left, right, LESS | EQUAL, "<=");
}

value smelt_at_least(value left, value right) {
  if (both_immediate_flonums(left, right))
    return make_boolean(flonum_value(left) >= flonum_value(right));
  if (both_fixnums(left, right)) return make_boolean(fixnum_at_least(left, right));
  return compare_by_level(left, right, GREATER | EQUAL, ">=");
}

OTHER_CASES value equal_by_level(value left, value right) {
  switch (common_level(left, right)) {
  case LEVEL_NONE: return smelt_reject_numbers("=", EXPECT_NUMBER, left, right);
  case LEVEL_FLONUM: return compare_by_level(left, right, EQUAL, "=");
  case LEVEL_COMPLEX: {
    value same = smelt_equal_numbers(real_part(left), real_part(right));
    return same == TRUE ? smelt_equal_numbers(imaginary_part(left), imaginary_part(right)) : same;
  }
  default: return make_boolean(smelt_numbers_eqv(left, right));
  }
}

value smelt_equal_numbers(value left, value right) {
  if (both_immediate_flonums(left, right))
    return make_boolean(flonum_value(left) == flonum_value(right));
  if (both_fixnums(left, right)) return make_boolean(left == right);
  return equal_by_level(left, right);
}

// Each number has one form, so two are the same when their forms are. NaNs differ in bits that a
// program cannot see and that constant folding does not keep, so all of them count as one.
bool smelt_numbers_eqv(value left, value right) {
  if (left == right) return is_number(left);
  Kind kind = kind_of(left);
  if (kind != kind_of(right)) return false;
  switch (kind) {
  case KIND_FLONUM:
    return canonical_bits(flonum_value(left)) == canonical_bits(flonum_value(right));
  case KIND_BIGNUM: return smelt_integer_compare(left, right) == 0;
  case KIND_RATIO:
  case KIND_COMPLEX:
    return smelt_numbers_eqv(object_slots(left)[0], object_slots(right)[0]) &&
           smelt_numbers_eqv(object_slots(left)[1], object_slots(right)[1]);
  default: return false;
  }
}

static value exact_extreme(const char *operation, value left, value right, Order wanted) {
  Order order = order_reals(operation, left, right);
  if (order == ORDER_FAILED) return FAILED;
  return order == wanted ? left : right;
}

// Two numbers that round to zeros of different signs are told apart only by their exact order.
INLINE value extreme(const char *operation, value left, value right, Order wanted) {
  if (common_level(left, right) != LEVEL_FLONUM)
    return exact_extreme(operation, left, right, wanted);
  double first = real_to_double(left), second = real_to_double(right);
  if (first == 0 && second == 0 && (is_ratio(left) || is_ratio(right)))
    return smelt_inexact(exact_extreme(operation, left, right, wanted));
  return make_flonum(wanted == LESS ? flonum_min(first, second) : flonum_max(first, second));
}

value smelt_min(value left, value right) { return extreme("min", left, right, LESS); }
value smelt_max(value left, value right) { return extreme("max", left, right, GREATER); }
