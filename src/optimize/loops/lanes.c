#include "optimize/loops/lanes.h"

#include <string.h>

#include "ir/graph.h"

// Each lane is compared with all the earlier ones, and costs the C compiler time in every version.
enum { LANES_MAX = 500 };

Lane *refuse(Builder *builder, const char *complaint) {
  if (!builder->obstacle.node) give_up(&builder->obstacle, builder->source, complaint);
  return integer_lane(builder, 0);
}

static bool is_same_lane(const Lane *left, const Lane *right) {
  return left->op == right->op && left->form == right->form &&
         memcmp(left->operands, right->operands, sizeof left->operands) == 0 &&
         left->primitive == right->primitive && left->given == right->given &&
         left->cell == right->cell && left->first == right->first && left->second == right->second;
}

Lane *add_lane(Builder *builder, Lane lane) {
  Lanes *lanes = &builder->kernel->lanes;
  FOR_EACH_OPERAND (used, &lane) {
    if (used->pace != PACE_FIXED && lane.op != LANE_CONFINE) lane.pace = PACE_VARYING;
    lane.is_carried |= used->is_carried;
  }
  FOR_EACH (earlier, *lanes)
    if (earlier->pace == lane.pace && is_same_lane(earlier, &lane)) return earlier;
  lane.number = (unsigned)lanes->count;
  lane.source = builder->source;
  Lane *added = arena_copy(builder->program->arena, &lane, sizeof lane);
  PUSH(builder->program->arena, *lanes, added);
  if (lanes->count == LANES_MAX) refuse(builder, "comes after too many other operations");
  return added;
}

Lane *given_lane(Builder *builder, Node *node) {
  if (node->representation == AS_WORD) return refuse(builder, "works on integers of 64 bits");
  Form form = node->representation == AS_DOUBLE ? FORM_REAL
              : node->representation == AS_BOOL ? FORM_TRUTH
                                                : FORM_WORD;
  if (node->op == OP_CONSTANT)
    form = is_fixnum(node->constant)    ? FORM_INTEGER
           : is_char(node->constant)    ? FORM_CHARACTER
           : is_boolean(node->constant) ? FORM_TRUTH
           : is_flonum(node->constant)  ? FORM_REAL
                                        : FORM_WORD;
  return add_lane(builder, (Lane){LANE_GIVEN, form, .given = node});
}

Lane *constant_lane(Builder *builder, value constant) {
  return given_lane(builder, constant_node(builder->program, constant));
}

static bool is_always(const Lane *test, bool truth) {
  return is_constant_lane(test) && test->given->constant == make_boolean(truth);
}

// Truths.

Lane *negation(Builder *builder, Lane *test) {
  if (is_constant_lane(test)) return constant_lane(builder, make_boolean(is_always(test, false)));
  if (test->op == LANE_NOT) return test->operands[0];
  return add_lane(builder, (Lane){LANE_NOT, FORM_TRUTH, .operands = {test}});
}

static Lane *connect(Builder *builder, LaneOp op, Lane *left, Lane *right) {
  bool decisive = op == LANE_EITHER;
  if (is_always(left, decisive) || is_always(right, !decisive) || left == right) return left;
  if (is_always(right, decisive) || is_always(left, !decisive)) return right;
  return add_lane(builder, (Lane){op, FORM_TRUTH, .operands = {left, right}});
}

Lane *both(Builder *builder, Lane *left, Lane *right) {
  return connect(builder, LANE_BOTH, left, right);
}

Lane *either(Builder *builder, Lane *left, Lane *right) {
  return connect(builder, LANE_EITHER, left, right);
}

Lane *has_bits(Builder *builder, Lane *word, int64_t mask, int64_t bits) {
  if (is_constant_lane(word) && !is_pointer(word->given->constant))
    return constant_lane(builder,
                         make_boolean(((int64_t)bits_of(word->given->constant) & mask) == bits));
  return add_lane(builder, (Lane){LANE_HAS_BITS, FORM_TRUTH, .operands = {word}, .first = mask,
                                  .second = bits});
}

// Checks.

void reject(Builder *builder, Lane *test) {
  if (is_always(test, false)) return;
  if (is_always(test, true)) refuse(builder, "leaves the fast path on every trip");
  // One test before the loop is cheaper than one in each lane, though it may turn away more.
  if (test->pace != PACE_FIXED) test = both(builder, builder->when, test);
  add_lane(builder, (Lane){LANE_REJECT, FORM_TRUTH, .operands = {test}});
}

void reject_outside(Builder *builder, Lane *integer, int64_t low, int64_t high) {
  reject(builder, add_lane(builder, (Lane){LANE_OUTSIDE, FORM_TRUTH, .operands = {integer},
                                           .first = low, .second = high}));
}

void confine(Builder *builder, Lane *lane, Lane *low, Lane *high) {
  add_lane(builder, (Lane){LANE_CONFINE, FORM_TRUTH, .operands = {lane, low, high}});
}

// Forms.

Lane *refined(const Builder *builder, Lane *lane) {
  FOR_EACH (refinement, builder->refinements)
    if (refinement.word == lane && dominates(refinement.block, builder->block))
      return refinement.checked;
  return lane;
}

static Lane *refine(Builder *builder, const Lane *word, Lane *checked) {
  PUSH(builder->program->arena, builder->refinements, (Refinement){word, checked, builder->block});
  return checked;
}

Lane *assume_small(Builder *builder, Lane *lane) {
  if (refined(builder, lane) != lane) return refined(builder, lane);
  return refine(
      builder, lane,
      add_lane(builder, (Lane){LANE_ASSUME, FORM_INTEGER, .operands = {lane, builder->when}}));
}

static Lane *converted(Builder *builder, Lane *lane, Form form) {
  return add_lane(builder, (Lane){LANE_CONVERT, form, .operands = {lane}});
}

static Lane *word_of(Builder *builder, Lane *lane) {
  if (is_constant_lane(lane))
    return add_lane(builder, (Lane){LANE_GIVEN, FORM_WORD, .given = lane->given});
  if ((lane->op == LANE_CONVERT || lane->op == LANE_ASSUME) && lane->operands[0]->form == FORM_WORD)
    return lane->operands[0];
  if (lane->form == FORM_TRUTH)
    return choose(builder, lane, word_of(builder, constant_lane(builder, TRUE)),
                  word_of(builder, constant_lane(builder, FALSE)));
  Lane *word = converted(builder, lane, FORM_WORD);
  // Any other flonum would have to be allocated.
  if (lane->form == FORM_REAL)
    reject(builder, negation(builder, has_bits(builder, word, TAG_MASK, TAG_FLONUM)));
  return word;
}

static void reject_unless_it_passes(Builder *builder, Lane *fixed, TypeName type) {
  Lane passes = {LANE_PASSES, FORM_TRUTH, .operands = {in_form(builder, fixed, FORM_WORD)},
                 .first = type};
  reject(builder, negation(builder, add_lane(builder, passes)));
}

static Lane *from_word(Builder *builder, Lane *word, Form form) {
  if (word->pace == PACE_FIXED)
    reject_unless_it_passes(builder, word,
                            form == FORM_INTEGER ? TYPE_FIXNUM
                            : form == FORM_REAL  ? TYPE_FLONUM
                                                 : TYPE_CHAR);
  else if (form == FORM_INTEGER)
    return assume_small(builder, word);
  else
    reject(builder,
           negation(builder, form == FORM_REAL ? has_bits(builder, word, TAG_MASK, TAG_FLONUM)
                                               : has_bits(builder, word, UINT8_MAX, BYTE_CHAR)));
  return refine(builder, word, converted(builder, word, form));
}

Lane *in_form(Builder *builder, Lane *lane, Form form) {
  if (lane->form == form) return lane;
  if (form == FORM_WORD) return word_of(builder, lane);
  lane = refined(builder, lane);
  if (lane->form == form) return lane;
  if (form == FORM_TRUTH)
    return lane->form == FORM_WORD
               ? negation(builder, has_bits(builder, lane, -1, (int64_t)bits_of(FALSE)))
               : constant_lane(builder, TRUE);
  return lane->form == FORM_WORD
             ? from_word(builder, lane, form)
             : refuse(builder, "is given a value of another type than a kernel takes it for");
}

// Choices.

PrimitiveId extremum_of(const Lane *test, const Lane *yes, const Lane *no) {
  if (!applies(test, PRIMITIVE_fixnum_less) && !applies(test, PRIMITIVE_flonum_less) &&
      !applies(test, PRIMITIVE_flonum_at_most))
    return NO_PRIMITIVE;
  if (test->operands[0] == yes && test->operands[1] == no) return PRIMITIVE_fixnum_min;
  return test->operands[0] == no && test->operands[1] == yes ? PRIMITIVE_fixnum_max : NO_PRIMITIVE;
}

static Lane *choose_truth(Builder *builder, Lane *test, Lane *yes, Lane *no) {
  if (is_always(yes, true)) return either(builder, test, no);
  if (is_always(no, true)) return either(builder, negation(builder, test), yes);
  return either(builder, both(builder, test, yes), both(builder, negation(builder, test), no));
}

Lane *choose(Builder *builder, Lane *test, Lane *yes, Lane *no) {
  if (yes == no || is_always(test, true)) return yes;
  if (is_always(test, false)) return no;
  if (test->op == LANE_NOT) return choose(builder, test->operands[0], no, yes);
  if (yes->form != no->form)
    return choose(builder, test, in_form(builder, yes, FORM_WORD), in_form(builder, no, FORM_WORD));
  if (yes->form == FORM_TRUTH) return choose_truth(builder, test, yes, no);
  if (yes->form == FORM_INTEGER && extremum_of(test, yes, no))
    return apply(builder, extremum_of(test, yes, no), yes, no);
  return add_lane(builder, (Lane){LANE_SELECT, yes->form, .operands = {test, yes, no}});
}

// Arithmetic.

static Form result_form(const Primitive *primitive) {
  return primitive->returns == AS_BOOL ? FORM_TRUTH : form_of_type(primitive->result);
}

bool can_run_early(const Primitive *primitive) {
  for (unsigned index = 0; index < primitive->argument_count; index++)
    if (primitive->arguments[index] == TYPE_RECORD) return false;
  return is_pure(primitive) && !(primitive->flags & (RAISES | ALLOCATES)) &&
         (primitive->flags & SPECULABLE || primitive->guard) && !primitive->is_variadic &&
         primitive->argument_count <= LANE_OPERANDS_MAX && primitive->id != PRIMITIVE_is_record;
}

Lane *run_early(Builder *builder, const Primitive *primitive, Lane *const *operands) {
  Lane lane = {LANE_SCALAR, result_form(primitive), .primitive = primitive};
  for (unsigned index = 0; index < primitive->argument_count; index++) {
    TypeName type = primitive->arguments[index];
    // The operation's proofs may rest on tests inside the loop, so all its checks are made.
    if (type != TYPE_ANY &&
        (form_of_type(type) == FORM_WORD || type_descriptions[type].is_narrower))
      reject_unless_it_passes(builder, operands[index], type);
    lane.operands[index] = in_form(builder, operands[index], form_of_type(type));
  }
  if (primitive->guard)
    reject(builder, negation(builder, run_early(builder, &primitives[primitive->guard], operands)));
  return add_lane(builder, lane);
}

Lane *base_of(Lane *lane) { return lane->pace == PACE_LINEAR ? lane->operands[0] : lane; }

Lane *step_of(Builder *builder, Lane *lane) {
  return lane->pace == PACE_LINEAR ? lane->operands[1] : integer_lane(builder, 0);
}

Lane *linear_lane(Builder *builder, Lane *base, Lane *step) {
  if (is_integer_lane(step, 0)) return base;
  return add_lane(builder,
                  (Lane){LANE_LINEAR, FORM_INTEGER, .operands = {base, step}, .pace = PACE_LINEAR});
}

// A sum, a difference or a product, if it needs no work in each lane. Otherwise NULL.
static Lane *simpler_arithmetic(Builder *builder, PrimitiveId id, Lane *left, Lane *right) {
  bool multiplies = id == PRIMITIVE_fixnum_multiply;
  if (is_integer_lane(right, multiplies)) return left;
  if (is_integer_lane(left, multiplies) && id != PRIMITIVE_fixnum_subtract) return right;
  if (is_known_integer(left) && is_known_integer(right)) {
    value constants[] = {left->given->constant, right->given->constant};
    if (primitives[primitives[id].guard].call(2, constants) != FALSE)
      return constant_lane(builder, primitives[id].call(2, constants));
  }
  if (left->pace == PACE_VARYING || right->pace == PACE_VARYING ||
      (left->pace == PACE_FIXED && right->pace == PACE_FIXED))
    return NULL;
  if (multiplies && right->pace == PACE_LINEAR)
    return left->pace == PACE_LINEAR ? NULL : simpler_arithmetic(builder, id, right, left);
  Lane *base = apply(builder, id, base_of(left), base_of(right));
  Lane *left_step = step_of(builder, left);
  return linear_lane(builder, base,
                     apply(builder, id, left_step, multiplies ? right : step_of(builder, right)));
}

Lane *apply(Builder *builder, PrimitiveId id, Lane *left, Lane *right) {
  const Primitive *primitive = &primitives[id];
  Lane *simpler = id == PRIMITIVE_fixnum_add || id == PRIMITIVE_fixnum_subtract ||
                          id == PRIMITIVE_fixnum_multiply
                      ? simpler_arithmetic(builder, id, left, right)
                      : NULL;
  if (simpler) return simpler;
  if (left->pace == PACE_FIXED && (!right || right->pace == PACE_FIXED))
    return run_early(builder, primitive, (Lane *[]){left, right, NULL});
  return add_lane(builder, (Lane){LANE_APPLY, result_form(primitive), .operands = {left, right},
                                  .primitive = primitive});
}
