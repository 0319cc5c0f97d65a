// A wrong guess costs only time. Flow analysis settles most operands. The rest, such as input, are
// grouped with the others that they are added to, compared with or merged with, and each group goes
// by the company it keeps. Elements of vectors that keep none go by what the program puts in
// vectors.
#include "optimize/numbers/guess.h"

#include <stdlib.h>

#include "optimize/flow/flow.h"
#include "optimize/numbers/words.h"
#include "optimize/tools/effects.h"
#include "runtime/data/pair.h"
#include "runtime/data/vector.h"
#include "runtime/numbers/binary_float.h"

// Being an index, or an operand of `quotient`, outweighs everything else.
enum { DECISIVE = 1000 };

typedef struct {
  unsigned *groups;  // by node index, as a union-find
  int *flonum_votes; // less those for fixnums
} Ballot;

// TYPE_FIXNUM, TYPE_FLONUM, or TYPE_ANY if flow analysis cannot say.
static TypeName leaning(const Node *node) {
  KindSet kinds = node->type.kinds;
  if (!(kinds & KINDS(FLONUM))) return TYPE_FIXNUM;
  if (!(kinds & KINDS(FIXNUM)) || node->type.hints == HINT_FLONUM) return TYPE_FLONUM;
  return node->type.hints == HINT_FIXNUM ? TYPE_FIXNUM : TYPE_ANY;
}

static unsigned group_of(const Ballot *ballot, const Node *node) {
  unsigned index = node->index;
  while (ballot->groups[index] != index)
    index = ballot->groups[index] = ballot->groups[ballot->groups[index]];
  return index;
}

static void vote(Ballot *ballot, const Node *node, int weight) {
  if (leaning(node) == TYPE_ANY) ballot->flonum_votes[group_of(ballot, node)] += weight;
}

// An exact constant says little, since people write (* 2 x) for any x.
static int weight_of(const Node *company) {
  if (!(company->type.kinds & (KINDS(FIXNUM) | KINDS(FLONUM)))) return 0;
  return leaning(company) == TYPE_FLONUM ? 4 : company->op == OP_CONSTANT ? -1 : -4;
}

static void associate(Ballot *ballot, const Node *left, const Node *right) {
  if (leaning(right) != TYPE_ANY) {
    vote(ballot, left, weight_of(right));
  } else if (leaning(left) != TYPE_ANY) {
    vote(ballot, right, weight_of(left));
  } else if (group_of(ballot, left) != group_of(ballot, right)) {
    ballot->flonum_votes[group_of(ballot, left)] += ballot->flonum_votes[group_of(ballot, right)];
    ballot->groups[group_of(ballot, right)] = group_of(ballot, left);
  }
}

static void count_votes(Ballot *ballot, const Node *node) {
  if (node->op == OP_JUMP)
    FOR_EACH (parameter, node->block->targets.items[0]->parameters)
      associate(ballot, parameter, node->operands.items[parameter_index]);
  if (node->op != OP_PRIMITIVE) return;
  const Primitive *primitive = node->primitive;
  if (!is_generic_arithmetic(node)) {
    for (size_t index = 0; index < primitive->argument_count; index++)
      if (type_descriptions[primitive->arguments[index]].kinds == KINDS(FIXNUM))
        vote(ballot, node->operands.items[index], -DECISIVE);
    return;
  }
  FOR_EACH (used, node->operands) {
    if (!primitive->on_flonums) vote(ballot, used, -DECISIVE);
    if (!primitive->on_fixnums || primitive->id == PRIMITIVE_smelt_exact ||
        (primitive->on_fixnums == PRIMITIVE_fixnum_identity && primitive->on_flonums))
      vote(ballot, used, 4);
    if (primitive->id == PRIMITIVE_smelt_divide) vote(ballot, used, 2);
    // Flonums are known to get here. A sum that starts at 0 is the usual reason that fixnums do
    // too.
    if (used->type.hints & HINT_FLONUM)
      vote(ballot, used, is_only(used->type, KINDS_NUMBER) ? 6 : 1);
    if (primitive->result != TYPE_BOOLEAN && leaning(node) == TYPE_ANY && leaning(used) == TYPE_ANY)
      associate(ballot, node, used);
  }
  // Flonums are seldom tested for equality.
  if (primitive->id == PRIMITIVE_smelt_equal_numbers) vote(ballot, node->operands.items[0], -1);
  if (node->operands.count == 2)
    associate(ballot, node->operands.items[0], node->operands.items[1]);
}

static TypeName elect(const Ballot *ballot, const Node *node) {
  if (leaning(node) != TYPE_ANY) return leaning(node);
  return ballot->flonum_votes[group_of(ballot, node)] > 0 ? TYPE_FLONUM : TYPE_FIXNUM;
}

bool converts_exactly(const Node *node) {
  return node->op == OP_CONSTANT && is_fixnum(node->constant) &&
         labs(fixnum_value(node->constant)) < 1L << SIGNIFICAND_BITS;
}

// Whether converting the fixnum first gives what the generic operation does.
static bool may_convert(const Node *node, const Node *fixnum) {
  PrimitiveId id = node->primitive->id;
  if (is_ordering(node->primitive) ||
      (id == PRIMITIVE_smelt_expt && fixnum == LAST(node->operands)))
    return converts_exactly(fixnum);
  return converts_exact_operand(id);
}

static Guess guess_operation(const Ballot *ballot, const Node *node) {
  Guess guess = {0};
  bool has_flonum = false;
  FOR_EACH (used, node->operands) {
    TypeName wanted = guess.wants[used_index] = elect(ballot, used);
    if (!(used->type.kinds & type_descriptions[wanted].kinds)) return (Guess){0};
    // A guard that kept failing would keep the real arithmetic nearby in the generic copy.
    if (used->type.hints == HINT_COMPLEX && used->type.kinds & KINDS(COMPLEX)) return (Guess){0};
    has_flonum |= wanted == TYPE_FLONUM;
  }
  FOR_EACH (used, node->operands)
    if (has_flonum && guess.wants[used_index] == TYPE_FIXNUM && !may_convert(node, used))
      return (Guess){0};
  guess.fast = has_flonum ? node->primitive->on_flonums : node->primitive->on_fixnums;
  return guess;
}

typedef struct {
  size_t flonums, fixnums;
  size_t budget; // of parts of literals, which may be circular
} Tally;

// A 0 is often just a fill.
static void tally_element(Tally *tally, Type type) {
  tally->flonums += type.hints == HINT_FLONUM;
  tally->fixnums += type.hints == HINT_FIXNUM && !has_trait(type, TRAIT_EXACT_IS_ZERO);
}

static void tally_literal(Tally *tally, value literal, unsigned depth) {
  enum { DEPTH_MAX = 8 };
  if (depth > DEPTH_MAX) return;
  for (; is_pair(literal) && tally->budget; literal = cdr(literal)) {
    tally->budget--;
    tally_literal(tally, car(literal), depth + 1);
  }
  for (size_t index = 0; is_vector(literal) && index < vector_count(literal) && tally->budget;
       index++) {
    tally->budget--;
    tally_element(tally, type_of_constant(vector_slots(literal)[index]));
    tally_literal(tally, vector_slots(literal)[index], depth + 1);
  }
}

bool favours_flonum_elements(const Program *program) {
  enum { LITERAL_PARTS_MAX = 20000, MARGIN = 3 };
  Tally tally = {.budget = LITERAL_PARTS_MAX};
  FOR_EACH (function, program->functions)
    FOR_EACH (block, function->blocks)
      FOR_EACH_NODE (node, block) {
        bool stores_last = is_primitive(node, PRIMITIVE_vector_set) ||
                           is_primitive(node, PRIMITIVE_smelt_make_vector);
        FOR_EACH (used, node->operands) {
          if (used->op == OP_CONSTANT) tally_literal(&tally, used->constant, 0);
          if (is_primitive(node, PRIMITIVE_smelt_vector) ||
              (stores_last && used_index + 1 == node->operands.count))
            tally_element(&tally, used->type);
        }
      }
  return tally.flonums > MARGIN * tally.fixnums;
}

bool may_be_versioned(const Node *node) {
  return is_generic_arithmetic(node) &&
         (!node->block->function->runs_once || node->block->is_in_loop);
}

Guess *guess_arithmetic(Arena *arena, Function *function, Nodes numbered, bool favours_flonums) {
  Ballot ballot = {NEW_ARRAY(arena, unsigned, numbered.count),
                   NEW_ARRAY(arena, int, numbered.count)};
  FOR_EACH (node, numbered) ballot.groups[node->index] = node->index;
  FOR_EACH (node, numbered) count_votes(&ballot, node);
  FOR_EACH (node, numbered)
    if (favours_flonums && is_primitive(node, PRIMITIVE_vector_ref) &&
        !ballot.flonum_votes[group_of(&ballot, node)])
      vote(&ballot, node, 1);
  Guess *guesses = NEW_ARRAY(arena, Guess, numbered.count);
  FOR_EACH (node, numbered)
    if (may_be_versioned(node)) guesses[node->index] = guess_operation(&ballot, node);
  guess_words(arena, function, numbered, guesses);
  return guesses;
}
