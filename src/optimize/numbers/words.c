// Arithmetic under a mask is done modulo a power of two, and so makes no bignum.
//
//   (bitwise-and (* (bitwise-xor h byte) prime)           (%word-and (%word* (%word-xor h byte)
//                #xFFFFFFFFFFFFFFFF)                 =>                       prime) mask)
//
// The low bits of a sum, a product, a left shift or a logical operation depend only on the low bits
// of its operands. So if every use of such a result ends in a mask, the fast path works out only
// its low bits, and the result is called partial. Fixnums that wrap round serve for up to 60 bits,
// and machine words for up to 64. What comes out of the mask is a word, and stays a bare one
// through the logical operations, right shifts, divisions and comparisons that follow.
//
// This only chooses the operations. Versioning (version.c) guards them as it does any others, and
// where a guard fails it first works out in full the partial results that are still needed. So that
// no other way leads from a partial result to generic code, all its uses must be in its own
// stretch: the code that follows it with no call and no loop head.
#include "optimize/numbers/words.h"

#include "optimize/flow/flow.h"
#include "runtime/numbers/word.h"

// Every guard may have to work out a whole chain of partial results again, so those are kept short.
enum { ALL_BITS = WORD_BITS + 1, CHAIN_MAX = 24, SHIFT_MAX = 2 * WORD_BITS, ROUNDS_MAX = 16 };
enum { REMAINDER_BITS_MIN = 16 };

typedef enum {
  ROLE_NONE,
  ROLE_RING,           // the result may need more bits than the operands have
  ROLE_LOGIC,          // it needs no more
  ROLE_MASK,           // a `bitwise-and` with a word, or a remainder by a power of two
  ROLE_RIGHT_SHIFT,    // by a constant
  ROLE_VARIABLE_SHIFT, // either way
  ROLE_WHOLE,          // it needs all the bits of its operands
} Role;

typedef struct {
  PrimitiveId generic;
  Role role;
  PrimitiveId on_words, on_low_bits; // the second is for fixnums
} Form;

static const Form forms[] = {
    {PRIMITIVE_smelt_add, ROLE_RING, PRIMITIVE_word_add, PRIMITIVE_wrapping_add},
    {PRIMITIVE_smelt_subtract, ROLE_RING, PRIMITIVE_word_subtract, PRIMITIVE_wrapping_subtract},
    {PRIMITIVE_smelt_multiply, ROLE_RING, PRIMITIVE_word_multiply, PRIMITIVE_wrapping_multiply},
    {PRIMITIVE_smelt_bitwise_not, ROLE_RING, PRIMITIVE_word_not, PRIMITIVE_fixnum_not},
    {PRIMITIVE_smelt_arithmetic_shift, ROLE_RING, PRIMITIVE_word_shift, PRIMITIVE_wrapping_shift},
    {PRIMITIVE_smelt_bitwise_and, ROLE_LOGIC, PRIMITIVE_word_and, PRIMITIVE_fixnum_and},
    {PRIMITIVE_smelt_bitwise_or, ROLE_LOGIC, PRIMITIVE_word_or, PRIMITIVE_fixnum_or},
    {PRIMITIVE_smelt_bitwise_xor, ROLE_LOGIC, PRIMITIVE_word_xor, PRIMITIVE_fixnum_xor},
    {PRIMITIVE_smelt_modulo, ROLE_WHOLE, PRIMITIVE_word_remainder, NO_PRIMITIVE},
    {PRIMITIVE_smelt_remainder, ROLE_WHOLE, PRIMITIVE_word_remainder, NO_PRIMITIVE},
    {PRIMITIVE_smelt_quotient, ROLE_WHOLE, PRIMITIVE_word_quotient, NO_PRIMITIVE},
    {PRIMITIVE_smelt_floor_quotient, ROLE_WHOLE, PRIMITIVE_word_quotient, NO_PRIMITIVE},
    {PRIMITIVE_smelt_equal_numbers, ROLE_WHOLE, PRIMITIVE_word_equal, NO_PRIMITIVE},
    {PRIMITIVE_smelt_less, ROLE_WHOLE, PRIMITIVE_word_less, NO_PRIMITIVE},
    {PRIMITIVE_smelt_greater, ROLE_WHOLE, PRIMITIVE_word_greater, NO_PRIMITIVE},
    {PRIMITIVE_smelt_at_most, ROLE_WHOLE, PRIMITIVE_word_at_most, NO_PRIMITIVE},
    {PRIMITIVE_smelt_at_least, ROLE_WHOLE, PRIMITIVE_word_at_least, NO_PRIMITIVE},
    {PRIMITIVE_smelt_is_zero, ROLE_WHOLE, PRIMITIVE_word_is_zero, NO_PRIMITIVE},
    {PRIMITIVE_smelt_is_odd, ROLE_WHOLE, PRIMITIVE_word_is_odd, NO_PRIMITIVE},
    {PRIMITIVE_smelt_is_even, ROLE_WHOLE, PRIMITIVE_word_is_even, NO_PRIMITIVE},
    {PRIMITIVE_smelt_inexact, ROLE_WHOLE, PRIMITIVE_word_to_flonum, NO_PRIMITIVE},
};

// What is worked out about one node.
typedef struct {
  Form form;
  size_t masked;      // for a mask: which operand it applies to
  unsigned mask_bits; // and how many bits it keeps at most
  unsigned demand;    // how many of its low bits are used, or ALL_BITS
  unsigned depth;     // the most operations between it and a mask
  bool needs_sign;    // the mask is a `remainder`, which is one only if this is not negative
  bool is_on_words, is_partial, is_wide;
} Plan;

typedef struct {
  Program *program;
  Plan *plans;         // by node index
  unsigned *stretches; // by block index
  bool has_changed;
} Planning;

static Plan *plan_of(const Planning *planning, const Node *node) {
  return &planning->plans[node->index];
}

static bool is_partial(const Planning *planning, const Node *node) {
  return !is_static(node) && plan_of(planning, node)->is_partial;
}

// Whether it is likely to be too large for a fixnum.
static bool is_wide(const Planning *planning, const Node *node) {
  return is_exactly(node->type, KINDS(BIGNUM)) ||
         (!is_static(node) && plan_of(planning, node)->is_wide);
}

static bool is_shift(const Node *node) {
  return is_primitive(node, PRIMITIVE_smelt_arithmetic_shift);
}

// Of a shift by a constant.
static int64_t places_of(const Node *shift) {
  return fixnum_value(LAST(shift->operands)->constant);
}

// A shift's count and a mask's divisor are not among them.
static Nodes integer_operands(const Planning *planning, const Node *node) {
  bool has_one = is_shift(node) || (plan_of(planning, node)->form.role == ROLE_MASK &&
                                    !is_primitive(node, PRIMITIVE_smelt_bitwise_and));
  return (Nodes){node->operands.items, has_one ? 1 : node->operands.count, 0};
}

static bool has_constant_beyond_words(Nodes operands) {
  FOR_EACH (used, operands)
    if (is_static(used) && !is_word_type(used->type)) return true;
  return false;
}

// The most bits that the value can have, or ALL_BITS if it may not be a word.
static unsigned bits_of_word(const Node *node) {
  if (!is_word_type(node->type)) return ALL_BITS;
  if (node->op == OP_CONSTANT) return (unsigned)index_value(integer_length(node->constant));
  return is_index_type(node->type) ? NATURAL_FIXNUM_BITS : WORD_BITS;
}

static void become_mask(Plan *plan, size_t masked, unsigned bits) {
  plan->form = (Form){plan->form.generic, ROLE_MASK, PRIMITIVE_word_and, PRIMITIVE_fixnum_and};
  plan->masked = masked;
  plan->mask_bits = bits;
}

static void choose_role(Plan *plan, const Node *node, const Guess *guess) {
  if (!may_be_versioned(node) || guess->wants[0] == TYPE_FLONUM || guess->wants[1] == TYPE_FLONUM)
    return;
  FOR_EACH (used, node->operands)
    if (!(used->type.kinds & KINDS_INTEGER)) return;
  for (size_t row = 0; row < sizeof forms / sizeof *forms; row++)
    if (is_primitive(node, forms[row].generic)) plan->form = forms[row];
  const Node *first = node->operands.items[0], *last = LAST(node->operands);
  if (is_shift(node)) {
    plan->form.role = !(last->type.kinds & KINDS(FIXNUM)) ? ROLE_NONE
                      : !is_static(last)                  ? ROLE_VARIABLE_SHIFT
                      : places_of(node) <= 0              ? ROLE_RIGHT_SHIFT
                      : places_of(node) <= SHIFT_MAX      ? ROLE_RING
                                                          : ROLE_NONE;
  } else if (is_primitive(node, PRIMITIVE_smelt_bitwise_and)) {
    size_t masked = bits_of_word(first) < bits_of_word(last);
    unsigned bits = bits_of_word(masked ? first : last);
    if (bits < ALL_BITS) become_mask(plan, masked, bits);
  } else if (plan->form.on_words == PRIMITIVE_word_remainder) {
    // A `remainder` by a small number is often of a negative one, which would fail its guard.
    int least = is_primitive(node, PRIMITIVE_smelt_remainder) ? REMAINDER_BITS_MIN : 0;
    if (power_of_two_bits(last) >= least) become_mask(plan, 0, (unsigned)power_of_two_bits(last));
  }
}

static unsigned *find_stretches(Arena *arena, const Function *function) {
  unsigned *stretches = NEW_ARRAY(arena, unsigned, function->blocks.count);
  FOR_EACH (block, function->blocks) {
    bool goes_on = block->predecessors.count && !block->is_loop_head;
    unsigned above = goes_on ? stretches[block->predecessors.items[0]->index] : 0;
    FOR_EACH (predecessor, block->predecessors)
      goes_on &= predecessor->exit->op != OP_CALL && stretches[predecessor->index] == above;
    stretches[block->index] = goes_on ? above : block->index;
  }
  return stretches;
}

// How many low bits the node needs of one of its operands.
static unsigned demand_on(const Plan *plan, const Node *node, size_t index) {
  switch (plan->form.role) {
  case ROLE_RING: return is_shift(node) && index > 0 ? ALL_BITS : plan->demand;
  case ROLE_LOGIC: return plan->demand;
  case ROLE_MASK: return index == plan->masked ? plan->mask_bits : ALL_BITS;
  case ROLE_RIGHT_SHIFT:
    return index == 0 && plan->demand - places_of(node) < ALL_BITS
               ? (unsigned)(plan->demand - places_of(node))
               : ALL_BITS;
  default: return ALL_BITS;
  }
}

static bool needs_signs_of_operands(const Plan *plan, const Node *node) {
  return plan->form.role == ROLE_MASK ? is_primitive(node, PRIMITIVE_smelt_remainder)
                                      : plan->needs_sign;
}

// All the uses of an operation come after it, so its own demand is settled by now.
static void pass_demand(Planning *planning, const Node *node) {
  Plan *plan = plan_of(planning, node);
  bool may_lose_sign = is_primitive(node, PRIMITIVE_smelt_subtract) ||
                       is_primitive(node, PRIMITIVE_smelt_bitwise_not) ||
                       has_constant_beyond_words(integer_operands(planning, node));
  if (!node->uses || plan->depth > CHAIN_MAX || (plan->needs_sign && may_lose_sign))
    plan->demand = ALL_BITS;
  FOR_EACH (used, node->operands) {
    if (is_static(used) || used->op != OP_PRIMITIVE) continue;
    Plan *source = plan_of(planning, used);
    bool is_near =
        planning->stretches[used->block->index] == planning->stretches[node->block->index];
    unsigned demand = is_near ? demand_on(plan, node, used_index) : ALL_BITS;
    if (demand > source->demand) source->demand = demand;
    if (demand == ALL_BITS) continue;
    unsigned depth = plan->form.role == ROLE_MASK ? 1 : plan->depth + 1;
    if (depth > source->depth) source->depth = depth;
    source->needs_sign |= needs_signs_of_operands(plan, node);
  }
}

// A count that is worked out so, as in the right half of a rotation, is likely to be negative.
static bool looks_negative(const Node *count) {
  PrimitiveId id = count->op == OP_PRIMITIVE ? count->primitive->id : NO_PRIMITIVE;
  return id == PRIMITIVE_smelt_negate || id == PRIMITIVE_smelt_subtract ||
         id == PRIMITIVE_fixnum_subtract;
}

// The test that an operand must pass, unless it is partial, if the node is done on words.
static TypeName word_test(const Planning *planning, const Node *node, size_t index) {
  const Plan *plan = plan_of(planning, node);
  const Node *used = node->operands.items[index];
  bool is_likely_word = is_static(used) ? is_word_type(used->type) : is_wide(planning, used);
  return is_likely_word || demand_on(plan, node, index) == ALL_BITS ||
                 needs_signs_of_operands(plan, node)
             ? TYPE_U64
             : TYPE_EXACT_INTEGER;
}

static bool can_be_on_words(const Planning *planning, const Node *node) {
  const Plan *plan = plan_of(planning, node);
  Role role = plan->form.role;
  if (role == ROLE_NONE) return false;
  if (plan->demand == ALL_BITS &&
      (role == ROLE_RING || (role == ROLE_VARIABLE_SHIFT && !looks_negative(LAST(node->operands)))))
    return false;
  Nodes operands = integer_operands(planning, node);
  FOR_EACH (used, operands)
    if (is_static(used) && !is_word_type(used->type) &&
        word_test(planning, node, used_index) == TYPE_U64)
      return false;
  return true;
}

static void set_flag(Planning *planning, bool *flag, bool holds) {
  planning->has_changed |= holds && !*flag;
  *flag |= holds;
}

static bool has_wide_result(const Planning *planning, const Node *node) {
  const Plan *plan = plan_of(planning, node);
  const Node *last = LAST(node->operands);
  if (plan->is_partial) return true;
  switch (plan->form.role) {
  case ROLE_MASK: return plan->mask_bits > NATURAL_FIXNUM_BITS;
  case ROLE_RIGHT_SHIFT: return WORD_BITS + places_of(node) > NATURAL_FIXNUM_BITS;
  case ROLE_WHOLE:
    if (plan->form.on_words == PRIMITIVE_word_remainder) return is_wide(planning, last);
    return plan->form.on_words == PRIMITIVE_word_quotient && node->type.kinds & KINDS(BIGNUM) &&
           power_of_two_bits(last) < WORD_BITS - NATURAL_FIXNUM_BITS;
  default: return true;
  }
}

static bool gives_low_bits_only(const Planning *planning, const Node *node) {
  const Plan *plan = plan_of(planning, node);
  Role role = plan->form.role;
  if (plan->demand == ALL_BITS || role == ROLE_MASK || role == ROLE_WHOLE) return false;
  Nodes operands = integer_operands(planning, node);
  FOR_EACH (used, operands)
    if (is_partial(planning, used) ||
        (plan->is_on_words && word_test(planning, node, used_index) != TYPE_U64))
      return true;
  if (plan->is_on_words) return role == ROLE_RING || role == ROLE_VARIABLE_SHIFT;
  // Tests of the operands' signs would cost more than the test for a sum's overflow.
  bool seldom_overflows = plan->form.on_words == PRIMITIVE_word_not ||
                          (plan->needs_sign && plan->form.on_words == PRIMITIVE_word_add);
  return (role == ROLE_RING || role == ROLE_VARIABLE_SHIFT) &&
         plan->demand <= NATURAL_FIXNUM_BITS && !seldom_overflows;
}

static void plan_operation(Planning *planning, const Node *node) {
  Plan *plan = plan_of(planning, node);
  Nodes operands = integer_operands(planning, node);
  unsigned bits = plan->form.role == ROLE_MASK ? plan->mask_bits : plan->demand;
  bool wants_words = plan->form.role != ROLE_WHOLE && bits > NATURAL_FIXNUM_BITS && bits < ALL_BITS;
  FOR_EACH (used, operands) wants_words |= is_wide(planning, used);
  set_flag(planning, &plan->is_on_words, wants_words && can_be_on_words(planning, node));
  // This may be taken back, once the operands turn out to be words.
  bool was_partial = plan->is_partial;
  plan->is_partial = gives_low_bits_only(planning, node);
  planning->has_changed |= plan->is_partial != was_partial;
  if (!plan->is_on_words) return;
  set_flag(planning, &plan->is_wide, has_wide_result(planning, node));
  // What is mixed with words is probably made of words, as the two halves of a rotation are.
  FOR_EACH (used, operands) {
    if (is_static(used) || is_only(used->type, KINDS(FIXNUM))) continue;
    Plan *source = plan_of(planning, used);
    if (plan->form.role == ROLE_LOGIC && source->form.role != ROLE_MASK &&
        source->form.role != ROLE_WHOLE)
      set_flag(planning, &source->is_on_words, can_be_on_words(planning, used));
  }
}

static void plan_round(Planning *planning, Nodes numbered) {
  FOR_EACH (node, numbered) {
    if (plan_of(planning, node)->form.role != ROLE_NONE) plan_operation(planning, node);
    if (node->op != OP_JUMP) continue;
    FOR_EACH (parameter, node->block->targets.items[0]->parameters) {
      const Node *argument = node->operands.items[parameter_index];
      set_flag(planning, &plan_of(planning, parameter)->is_wide,
               !is_static(argument) && plan_of(planning, argument)->is_wide);
    }
  }
}

static Guess guess_low_bits(const Planning *planning, const Node *node) {
  const Plan *plan = plan_of(planning, node);
  Guess guess = {.fast = plan->is_on_words ? plan->form.on_words : plan->form.on_low_bits,
                 .wants = {TYPE_FIXNUM, TYPE_FIXNUM},
                 .is_partial = plan->is_partial};
  Nodes operands = integer_operands(planning, node);
  FOR_EACH (used, operands)
    guess.wants[used_index] = is_partial(planning, used) ? PARTIAL_OPERAND
                              : plan->is_on_words        ? word_test(planning, node, used_index)
                              : needs_signs_of_operands(plan, node) ? TYPE_INDEX
                                                                    : TYPE_FIXNUM;
  if (plan->form.role == ROLE_MASK && operands.count == 1) {
    Word mask = plan->mask_bits < WORD_BITS ? ((Word)1 << plan->mask_bits) - 1 : UINT64_MAX;
    guess.mask = constant_node(planning->program, make_word(mask));
    guess.wants[1] = TYPE_EXACT_INTEGER;
  }
  // A very long shift must still run out of memory.
  if (plan->form.role == ROLE_VARIABLE_SHIFT)
    guess.count_max =
        constant_node(planning->program, make_fixnum(plan->is_partial ? SHIFT_MAX : 0));
  return guess;
}

static void make_guess(const Planning *planning, const Node *node, Guess *guess) {
  const Plan *plan = plan_of(planning, node);
  bool is_overruled = plan->is_on_words || plan->is_partial;
  FOR_EACH (used, node->operands) is_overruled |= is_partial(planning, used);
  if (is_overruled) *guess = guess_low_bits(planning, node);
  FOR_EACH (used, node->operands) {
    if (is_overruled || !guess->fast || !is_wide(planning, used)) continue;
    // The test for a fixnum would nearly always fail.
    if (primitives[guess->fast].arguments[used_index] == TYPE_FIXNUM)
      *guess = (Guess){0};
    else if (guess->wants[used_index] == TYPE_FIXNUM)
      guess->wants[used_index] = TYPE_U64;
  }
  guess->is_wide = plan->is_wide;
}

void guess_words(Arena *arena, Function *function, Nodes numbered, Guess *guesses) {
  Planning planning = {function->program, NEW_ARRAY(arena, Plan, numbered.count),
                       find_stretches(arena, function), true};
  FOR_EACH (node, numbered) {
    choose_role(plan_of(&planning, node), node, &guesses[node->index]);
    plan_of(&planning, node)->is_wide = is_wide_word_type(node->type);
  }
  for (size_t index = numbered.count; index--;) pass_demand(&planning, numbered.items[index]);
  for (unsigned round = 0; planning.has_changed; round++) {
    if (round == ROUNDS_MAX) return;
    planning.has_changed = false;
    plan_round(&planning, numbered);
  }
  FOR_EACH (node, numbered) make_guess(&planning, node, &guesses[node->index]);
}
