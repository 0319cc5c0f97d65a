// The primitives that have vector instructions, in terms of the few operations of lanes.
//
//   (odd? x)           =>    not (x & 1 = 0)
//   (char-upcase c)    =>    reject unless c is ASCII; if 'a' <= c <= 'z' then c ^ 32 else c
//
// Each gives the primitive's own result in every trip that it does not reject.
#include "optimize/loops/lanes.h"
#include "runtime/text/char.h"

static Lane *refuse_operation(Builder *builder) {
  return refuse(builder, "has no vector instruction");
}

// Types and identity.

// Kinds whose values can be told apart without a load.
static const struct {
  KindSet kinds;
  int64_t mask, bits;
} patterns[] = {
    {KINDS(FIXNUM), TAG_MASK, TAG_FIXNUM},
    {KINDS(FLONUM), TAG_MASK, TAG_FLONUM},
    {KINDS(PAIR), TAG_MASK, TAG_PAIR},
    {KINDS(VECTOR), TAG_MASK, TAG_VECTOR},
    {KINDS(PROCEDURE), TAG_MASK, TAG_PROCEDURE},
    {KINDS(BOOLEAN) | KINDS_FALSE, UINT8_MAX, BYTE_BOOLEAN},
    {KINDS(NIL), UINT8_MAX, BYTE_NIL},
    {KINDS(CHAR), UINT8_MAX, BYTE_CHAR},
    {KINDS(SYMBOL), UINT8_MAX, BYTE_SYMBOL},
    {KINDS(EOF), UINT8_MAX, BYTE_EOF},
};

static Lane *passes_type(Builder *builder, Lane *lane, TypeName type) {
  if (type == TYPE_IS_FALSE) return negation(builder, in_form(builder, lane, FORM_TRUTH));
  KindSet kinds = type_descriptions[type].kinds;
  if (type_descriptions[type].is_narrower) return refuse_operation(builder);
  if (lane->form != FORM_WORD) {
    KindSet held = (KindSet[]){[FORM_TRUTH] = KINDS(BOOLEAN),
                               [FORM_INTEGER] = KINDS(FIXNUM),
                               [FORM_CHARACTER] = KINDS(CHAR),
                               [FORM_REAL] = KINDS(FLONUM)}[lane->form];
    return constant_lane(builder, make_boolean(kinds & held));
  }
  Lane *test = constant_lane(builder, FALSE);
  KindSet covered = 0;
  for (size_t index = 0; index < sizeof patterns / sizeof *patterns; index++) {
    if (!(kinds & patterns[index].kinds)) continue;
    covered |= patterns[index].kinds;
    test =
        either(builder, test, has_bits(builder, lane, patterns[index].mask, patterns[index].bits));
  }
  if (!covered) return refuse_operation(builder);
  // Only its header tells what another object is, and a flonum may be one.
  if (kinds & (~covered | KINDS(FLONUM)))
    reject(builder, has_bits(builder, lane, TAG_MASK, TAG_OBJECT));
  return test;
}

static Lane *recast(Builder *builder, Lane *lane, Form form) {
  if (lane->op == LANE_CONVERT && lane->operands[0]->form == form) return lane->operands[0];
  return add_lane(builder, (Lane){LANE_CONVERT, form, .operands = {lane}});
}

static Lane *code_of(Builder *builder, Lane *character) {
  if (is_constant_lane(character) && character->form == FORM_CHARACTER)
    return integer_lane(builder, char_value(character->given->constant));
  return recast(builder, character, FORM_INTEGER);
}

// `id` is that of `eq?`, `eqv?` or `equal?`.
static Lane *are_same(Builder *builder, PrimitiveId id, Lane *left, Lane *right) {
  if (left->pace == PACE_FIXED && right->pace == PACE_FIXED)
    return run_early(builder, &primitives[id], (Lane *[]){left, right, NULL});
  if (left->pace == PACE_FIXED) return are_same(builder, id, right, left);
  // Narrow elements are compared as they are, and not as words.
  if (is_integral(left) &&
      (right->form == left->form ||
       (right->form == FORM_WORD && right->pace == PACE_FIXED && !is_constant_lane(right)))) {
    right = in_form(builder, right, left->form);
    return left->form == FORM_INTEGER
               ? apply(builder, PRIMITIVE_fixnum_equal, left, right)
               : are_same(builder, id, code_of(builder, left), code_of(builder, right));
  }
  bool is_plain = id == PRIMITIVE_is_eq || is_integral(left) || is_integral(right);
  left = in_form(builder, left, FORM_WORD);
  right = in_form(builder, right, FORM_WORD);
  // The words decide, unless both are flonums or objects that need a closer look.
  if (!is_plain) {
    reject(builder, has_bits(builder, right, TAG_MASK, TAG_FLONUM));
    reject(builder, id == PRIMITIVE_is_eqv ? has_bits(builder, right, TAG_MASK, TAG_OBJECT)
                                           : has_bits(builder, right, 1, 1));
  }
  return apply(builder, PRIMITIVE_is_eq, left, right);
}

Lane *are_eqv(Builder *builder, Lane *left, Lane *right) {
  return are_same(builder, PRIMITIVE_is_eqv, left, right);
}

// Integers.

static Lane *is_less(Builder *builder, Lane *left, Lane *right) {
  return apply(builder, PRIMITIVE_fixnum_less, left, right);
}

static Lane *with_constant(Builder *builder, PrimitiveId id, Lane *left, int64_t right) {
  return apply(builder, id, left, integer_lane(builder, right));
}

// A test for overflow is not made in each lane. The operands are kept so small that it holds.
static Lane *fits(Builder *builder, Lane *result) {
  if (result->pace == PACE_LINEAR)
    confine(builder, result, integer_lane(builder, FIXNUM_MIN), integer_lane(builder, FIXNUM_MAX));
  if (result->op == LANE_APPLY) result->must_fit = FIXNUM_MAX;
  return constant_lane(builder, TRUE);
}

static Lane *shift_right(Builder *builder, Lane *integer, Lane *count) {
  enum { COUNT_MAX = 60 };
  if (count->pace != PACE_FIXED) return refuse(builder, "shifts by a count that varies");
  reject_outside(builder, count, 0, FIXNUM_MAX);
  return apply(builder, PRIMITIVE_fixnum_shift_right, integer,
               is_known_integer(count)
                   ? integer_lane(builder, fewer(known_integer(count), COUNT_MAX))
                   : with_constant(builder, PRIMITIVE_fixnum_min, count, COUNT_MAX));
}

// A count that is not a constant is taken to be positive, unless it is written as a negation.
static Lane *shift(Builder *builder, Lane *integer, Lane *count) {
  enum { COUNT_MAX = 59 };
  if (count->pace != PACE_FIXED) return refuse(builder, "shifts by a count that varies");
  Lane *zero = integer_lane(builder, 0);
  if (is_known_integer(count)
          ? known_integer(count) < 0
          : applies(count, PRIMITIVE_fixnum_negate) ||
                (applies(count, PRIMITIVE_fixnum_subtract) && count->operands[0] == zero))
    return shift_right(builder, integer, apply(builder, PRIMITIVE_fixnum_subtract, zero, count));
  reject_outside(builder, count, 0, COUNT_MAX);
  Lane *factor = is_known_integer(count)
                     ? integer_lane(builder, 1L << fewer(known_integer(count), COUNT_MAX))
                     : apply(builder, PRIMITIVE_fixnum_shift, integer_lane(builder, 1), count);
  return apply(builder, PRIMITIVE_fixnum_multiply, integer, factor);
}

static bool is_plain_divisor(const Lane *divisor) {
  return is_known_integer(divisor) && known_integer(divisor) > 0;
}

// No processor divides vectors of integers, but a constant divisor makes a product or a shift.
static Lane *divide(Builder *builder, PrimitiveId id, Lane *dividend, Lane *divisor) {
  if (!is_plain_divisor(divisor))
    return refuse(builder, "divides by something other than a positive constant");
  if (id == PRIMITIVE_fixnum_can_divide) return constant_lane(builder, TRUE);
  int64_t amount = known_integer(divisor);
  bool is_power_of_two = !(amount & (amount - 1));
  if (id == PRIMITIVE_fixnum_modulo && is_power_of_two)
    return with_constant(builder, PRIMITIVE_fixnum_and, dividend, amount - 1);
  if (id == PRIMITIVE_fixnum_floor_quotient && is_power_of_two)
    return shift_right(builder, dividend, integer_lane(builder, __builtin_ctzl((uint64_t)amount)));
  return apply(builder, id, dividend, divisor);
}

static Lane *is_even(Builder *builder, Lane *integer) {
  return with_constant(builder, PRIMITIVE_fixnum_equal,
                       with_constant(builder, PRIMITIVE_fixnum_and, integer, 1), 0);
}

// Adds neighbouring bits, then pairs of those sums, and so on.
static Lane *count_bits(Builder *builder, Lane *integer) {
  enum { COUNT_MASK = 63 };
  static const int64_t masks[] = {0x555555555555555, 0x333333333333333, 0xF0F0F0F0F0F0F0F};
  reject_outside(builder, integer, 0, FIXNUM_MAX);
  for (size_t step = 0; 1 << step <= COUNT_MASK; step++) {
    Lane *upper = shift_right(builder, integer, integer_lane(builder, 1 << step));
    // Once each sum has a byte to itself, none can carry into the next.
    if (step < sizeof masks / sizeof *masks) {
      integer = with_constant(builder, PRIMITIVE_fixnum_and, integer, masks[step]);
      upper = with_constant(builder, PRIMITIVE_fixnum_and, upper, masks[step]);
    }
    integer = apply(builder, PRIMITIVE_fixnum_add, integer, upper);
  }
  return with_constant(builder, PRIMITIVE_fixnum_and, integer, COUNT_MASK);
}

// NULL if the primitive is not one of these.
static Lane *translate_integer(Builder *builder, PrimitiveId id, Lane *left, Lane *right) {
  Lane *zero = integer_lane(builder, 0);
  switch (id) {
  case PRIMITIVE_fixnum_add:
  case PRIMITIVE_fixnum_subtract:
  case PRIMITIVE_fixnum_multiply:
  case PRIMITIVE_fixnum_min:
  case PRIMITIVE_fixnum_max:
  case PRIMITIVE_fixnum_abs:
  case PRIMITIVE_fixnum_and:
  case PRIMITIVE_fixnum_or:
  case PRIMITIVE_fixnum_xor:
  case PRIMITIVE_fixnum_equal:
  case PRIMITIVE_fixnum_less:
  case PRIMITIVE_fixnum_to_flonum: return apply(builder, id, left, right);
  // Only the low bits of these are used, and those are right however a lane wraps round.
  case PRIMITIVE_wrapping_add: return apply(builder, PRIMITIVE_fixnum_add, left, right);
  case PRIMITIVE_wrapping_subtract: return apply(builder, PRIMITIVE_fixnum_subtract, left, right);
  case PRIMITIVE_wrapping_multiply: return apply(builder, PRIMITIVE_fixnum_multiply, left, right);
  case PRIMITIVE_wrapping_shift:
  case PRIMITIVE_fixnum_shift: return shift(builder, left, right);
  case PRIMITIVE_fixnum_identity: return left;
  case PRIMITIVE_fixnum_negate: return apply(builder, PRIMITIVE_fixnum_subtract, zero, left);
  case PRIMITIVE_fixnum_not: return with_constant(builder, PRIMITIVE_fixnum_xor, left, -1);
  case PRIMITIVE_fixnum_shift_right: return shift_right(builder, left, right);
  case PRIMITIVE_fixnum_can_divide:
  case PRIMITIVE_fixnum_quotient:
  case PRIMITIVE_fixnum_remainder:
  case PRIMITIVE_fixnum_floor_quotient:
  case PRIMITIVE_fixnum_modulo: return divide(builder, id, left, right);

  case PRIMITIVE_fixnum_add_fits:
    return fits(builder, apply(builder, PRIMITIVE_fixnum_add, left, right));
  case PRIMITIVE_fixnum_subtract_fits:
    return fits(builder, apply(builder, PRIMITIVE_fixnum_subtract, left, right));
  case PRIMITIVE_fixnum_multiply_fits:
    return fits(builder, apply(builder, PRIMITIVE_fixnum_multiply, left, right));
  case PRIMITIVE_fixnum_negate_fits:
    return fits(builder, apply(builder, PRIMITIVE_fixnum_subtract, zero, left));
  case PRIMITIVE_fixnum_shift_fits: return fits(builder, shift(builder, left, right));

  case PRIMITIVE_fixnum_greater: return is_less(builder, right, left);
  case PRIMITIVE_fixnum_at_most: return negation(builder, is_less(builder, right, left));
  case PRIMITIVE_fixnum_at_least: return negation(builder, is_less(builder, left, right));
  case PRIMITIVE_fixnum_is_zero: return apply(builder, PRIMITIVE_fixnum_equal, left, zero);
  case PRIMITIVE_fixnum_is_positive: return is_less(builder, zero, left);
  case PRIMITIVE_fixnum_is_negative: return is_less(builder, left, zero);
  case PRIMITIVE_fixnum_is_even: return is_even(builder, left);
  case PRIMITIVE_fixnum_is_odd: return negation(builder, is_even(builder, left));
  default: return NULL;
  }
}

// Flonums.

static Lane *translate_real(Builder *builder, PrimitiveId id, Lane *left, Lane *right) {
  Lane *zero = constant_lane(builder, immediate_flonum(0));
  switch (id) {
  case PRIMITIVE_flonum_min:
  case PRIMITIVE_flonum_max:
  case PRIMITIVE_flonum_equal:
  case PRIMITIVE_flonum_less:
  case PRIMITIVE_flonum_at_most: return apply(builder, id, left, right);
  case PRIMITIVE_flonum_greater: return apply(builder, PRIMITIVE_flonum_less, right, left);
  case PRIMITIVE_flonum_at_least: return apply(builder, PRIMITIVE_flonum_at_most, right, left);
  case PRIMITIVE_flonum_is_zero: return apply(builder, PRIMITIVE_flonum_equal, left, zero);
  case PRIMITIVE_flonum_is_positive: return apply(builder, PRIMITIVE_flonum_less, zero, left);
  case PRIMITIVE_flonum_is_negative: return apply(builder, PRIMITIVE_flonum_less, left, zero);
  case PRIMITIVE_flonum_is_not_negative:
    return negation(builder, apply(builder, PRIMITIVE_flonum_less, left, zero));
  case PRIMITIVE_flonum_is_nan:
    return negation(builder, apply(builder, PRIMITIVE_flonum_equal, left, left));
  default: return primitives[id].flags & VECTORIZES ? apply(builder, id, left, right) : NULL;
  }
}

// Characters.

static Lane *is_between(Builder *builder, Lane *code, int64_t first, int64_t last) {
  return both(builder, is_less(builder, integer_lane(builder, first - 1), code),
              is_less(builder, code, integer_lane(builder, last + 1)));
}

static Lane *change_case(Builder *builder, Lane *code, int64_t first, int64_t last) {
  Lane *changed = with_constant(builder, PRIMITIVE_fixnum_xor, code, ASCII_CASE_BIT);
  return recast(builder, choose(builder, is_between(builder, code, first, last), changed, code),
                FORM_CHARACTER);
}

// The rest of Unicode needs tables.
static Lane *translate_ascii(Builder *builder, PrimitiveId id, Lane *code) {
  reject_outside(builder, code, 0, ASCII_MAX);
  switch (id) {
  case PRIMITIVE_char_is_numeric: return is_between(builder, code, '0', '9');
  case PRIMITIVE_char_is_upper_case: return is_between(builder, code, 'A', 'Z');
  case PRIMITIVE_char_is_lower_case: return is_between(builder, code, 'a', 'z');
  case PRIMITIVE_char_is_alphabetic:
    return is_between(builder, with_constant(builder, PRIMITIVE_fixnum_or, code, ASCII_CASE_BIT),
                      'a', 'z');
  case PRIMITIVE_char_is_whitespace:
    return either(builder, with_constant(builder, PRIMITIVE_fixnum_equal, code, ' '),
                  is_between(builder, code, '\t', '\r'));
  case PRIMITIVE_char_upcase: return change_case(builder, code, 'a', 'z');
  case PRIMITIVE_char_downcase:
  case PRIMITIVE_char_foldcase: return change_case(builder, code, 'A', 'Z');
  default: return NULL;
  }
}

static Lane *translate_character(Builder *builder, PrimitiveId id, Lane *left, Lane *right) {
  switch (id) {
  case PRIMITIVE_char_to_integer: return left;
  case PRIMITIVE_char_equal: return apply(builder, PRIMITIVE_fixnum_equal, left, right);
  case PRIMITIVE_char_less: return is_less(builder, left, right);
  case PRIMITIVE_char_greater: return is_less(builder, right, left);
  case PRIMITIVE_char_less_or_equal: return negation(builder, is_less(builder, right, left));
  case PRIMITIVE_char_greater_or_equal: return negation(builder, is_less(builder, left, right));
  default: return translate_ascii(builder, id, left);
  }
}

static Lane *character_of(Builder *builder, Lane *code) {
  enum { LAST_BEFORE_SURROGATES = 0xD7FF };
  reject_outside(builder, code, 0, LAST_BEFORE_SURROGATES);
  return recast(builder, code, FORM_CHARACTER);
}

// A primitive whose operands are all integers, all flonums or all characters. NULL for any other.
static Lane *translate_typed(Builder *builder, const Primitive *primitive, Lane *const *operands) {
  Form form = form_of_type(primitive->arguments[0]);
  if (primitive->argument_count == 0 || primitive->argument_count > 2 || form == FORM_WORD ||
      form_of_type(primitive->arguments[primitive->argument_count - 1]) != form)
    return NULL;
  Lane *left = in_form(builder, operands[0], form);
  Lane *right = operands[1] ? in_form(builder, operands[1], form) : NULL;
  if (primitive->id == PRIMITIVE_integer_to_char) return character_of(builder, left);
  if (form == FORM_INTEGER) return translate_integer(builder, primitive->id, left, right);
  if (form == FORM_REAL) return translate_real(builder, primitive->id, left, right);
  left = code_of(builder, left);
  return translate_character(builder, primitive->id, left, right ? code_of(builder, right) : NULL);
}

Lane *translate_operation(Builder *builder, const Primitive *primitive, Lane *const *operands) {
  PrimitiveId id = primitive->id;
  if (id == PRIMITIVE_flonum_identity) return in_form(builder, operands[0], FORM_REAL);
  if (id == PRIMITIVE_is_eq || id == PRIMITIVE_is_eqv || id == PRIMITIVE_is_equal)
    if (operands[0]->pace != PACE_FIXED || operands[1]->pace != PACE_FIXED)
      return are_same(builder, id, operands[0], operands[1]);
  bool is_fixed = true;
  for (size_t index = 0; index < LANE_OPERANDS_MAX && operands[index]; index++)
    is_fixed &= operands[index]->pace == PACE_FIXED;
  if (primitive->tests && (operands[0]->form != FORM_WORD || !is_fixed))
    return passes_type(builder, operands[0], primitive->tests);
  if (is_fixed && can_run_early(primitive)) return run_early(builder, primitive, operands);
  if (id == PRIMITIVE_bit_count)
    return count_bits(builder, in_form(builder, operands[0], FORM_INTEGER));
  if (primitive->on_fixnums || primitive->on_flonums)
    return refuse(builder, "works on numbers of a type that is not known");
  Lane *lane = translate_typed(builder, primitive, operands);
  return lane ? lane : refuse_operation(builder);
}
