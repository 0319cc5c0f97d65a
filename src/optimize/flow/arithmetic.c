// The kinds of number that generic arithmetic can return.
#include "optimize/flow/flow.h"

static bool is_field_operation(PrimitiveId id) {
  return id == PRIMITIVE_smelt_add || id == PRIMITIVE_smelt_subtract ||
         id == PRIMITIVE_smelt_multiply || id == PRIMITIVE_smelt_divide;
}

bool converts_exact_operand(PrimitiveId id) {
  return is_field_operation(id) || id == PRIMITIVE_smelt_min || id == PRIMITIVE_smelt_max;
}

static KindSet result_kinds(const Primitive *primitive, Type first, Type last) {
  const Primitive *on_flonums = &primitives[primitive->on_flonums];
  KindSet declared = type_descriptions[primitive->result].kinds;
  KindSet given = first.kinds | last.kinds;
  if (primitive->id == PRIMITIVE_smelt_inexact) return KINDS(FLONUM) | (given & KINDS(COMPLEX));
  if (primitive->id == PRIMITIVE_smelt_exact) return declared & ~KINDS(FLONUM);
  // The bitwise operations fail on anything but exact integers.
  if (primitive->result == TYPE_EXACT_INTEGER)
    return given & KINDS(BIGNUM) || primitives[primitive->on_fixnums].guard ? declared
                                                                            : KINDS(FIXNUM);
  if (primitive->id == PRIMITIVE_smelt_expt && is_only(last, KINDS_INTEGER) &&
      is_only(first, KINDS_REAL))
    return is_exactly(first, KINDS(FLONUM))
               ? KINDS(FLONUM)
               : KINDS_INTEGER | KINDS(RATIO) | (first.kinds & KINDS(FLONUM));
  if (given == KINDS(FLONUM) && primitive->on_flonums)
    return KINDS(FLONUM) | (on_flonums->guard ? KINDS(COMPLEX) : 0);
  if (given & KINDS(COMPLEX) || !primitive->on_fixnums) return declared;
  if (converts_exact_operand(primitive->id) &&
      (first.kinds == KINDS(FLONUM) || last.kinds == KINDS(FLONUM)))
    return KINDS(FLONUM);
  if (given & KINDS(FLONUM)) return KINDS_REAL;
  if (given & KINDS(RATIO) || primitive->id == PRIMITIVE_smelt_divide)
    return KINDS_INTEGER | KINDS(RATIO);
  bool is_bounded =
      (primitive->id == PRIMITIVE_smelt_remainder || primitive->id == PRIMITIVE_smelt_modulo)
          ? last.kinds == KINDS(FIXNUM)
          : given == KINDS(FIXNUM) && !primitives[primitive->on_fixnums].guard;
  return is_bounded ? KINDS(FIXNUM) : KINDS_INTEGER;
}

// A place that holds all sorts of things has probably been lumped together with others.
static unsigned telling_hints(Type type) {
  bool is_mixed = type.hints & (type.hints - 1);
  return is_mixed && !is_only(type, KINDS_NUMBER) ? 0 : type.hints;
}

static unsigned result_hints(const Primitive *primitive, Type first, Type last) {
  if (is_field_operation(primitive->id) &&
      (telling_hints(first) | telling_hints(last)) & HINT_COMPLEX)
    return HINT_COMPLEX;
  if (primitive->id == PRIMITIVE_smelt_exact || !primitive->on_flonums) return HINT_FIXNUM;
  if (primitive->id == PRIMITIVE_smelt_expt) return first.hints;
  if (primitive->id == PRIMITIVE_smelt_inexact || !primitive->on_fixnums) return HINT_FLONUM;
  return ((telling_hints(first) | telling_hints(last)) & HINT_FLONUM) |
         (telling_hints(first) & telling_hints(last) & HINT_FIXNUM);
}

Type arithmetic_result(const Primitive *primitive, const Type *types) {
  if (primitive->result == TYPE_BOOLEAN)
    return type_of_kinds(type_descriptions[TYPE_BOOLEAN].kinds);
  Type first = types[0];
  Type last = types[primitive->argument_count - 1];
  return (Type){.kinds = result_kinds(primitive, first, last),
                .hints = result_hints(primitive, first, last)};
}

bool arithmetic_cannot_fail(const Node *node, const Type *types) {
  const Primitive *primitive = node->primitive;
  const Node *last = resolve(LAST(node->operands));
  KindSet given = types[0].kinds | types[primitive->argument_count - 1].kinds;
  PrimitiveId guard = primitives[primitive->on_fixnums].guard;
  bool divides = guard == PRIMITIVE_fixnum_can_divide || primitive->id == PRIMITIVE_smelt_divide;
  if (divides && (last->op != OP_CONSTANT || last->constant == make_fixnum(0))) return false;
  if (!primitive->on_fixnums) return false;
  // Some fail for a fraction, and `exact` and `numerator` for an infinity.
  bool takes_any_real = primitive->on_flonums && primitive->id != PRIMITIVE_smelt_exact;
  return !(given & ~(is_field_operation(primitive->id) ? KINDS_NUMBER
                     : takes_any_real                  ? KINDS_REAL
                                                       : KINDS_INTEGER));
}
