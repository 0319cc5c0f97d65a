// Proofs that an integer stays within a limit that is not a constant, after "ABCD: eliminating
// array bounds checks on demand" (Bodík, Gupta and Sarkar 2000).
//
// Every question has the form: is x at most limit + slack? It is passed back to the nodes that
// tests have put x below, and to the operands from which x was computed. For the parameter of a
// block it is passed to every jump there, and may then be assumed of the parameter's earlier
// values, which is a proof by induction on the trips of a loop.
#include <stdlib.h>

#include "ir/graph.h"
#include "optimize/numbers/range_analysis.h"
#include "optimize/simplify/fold.h"

// For one proof. This keeps the time of the analysis in proportion to the size of the function.
enum { QUESTIONS_MAX = 64 };

// The limit is an exact integer: the value of `node`, or if there is a `type`, its length.
typedef struct {
  const Ranges *ranges;
  Node *node;
  TypeName type;
  const Fact *length_facts;
  int64_t low; // a constant that the limit is not below
  unsigned questions;
} Proof;

typedef struct Question {
  const Node *subject;
  int64_t slack;
  const Node *place;
  bool is_assumed;              // the search has gone on to the jumps that define the subject
  const struct Question *outer; // the one that this is to answer
} Question;

static bool is_at_most(Proof *proof, Question question);

static bool follows_from(Proof *proof, const Question *question, const Node *subject,
                         int64_t slack) {
  return is_at_most(proof, (Question){subject, slack, question->place, false, question});
}

// Whether the node is known to be the limit itself, or to have this other relation to a length.
static bool limit_is(const Proof *proof, Relation relation, const Node *node, const Node *place) {
  if (proof->type == TYPE_ANY) return relation == IS_EQUAL && node == proof->node;
  for (const Fact *fact = proof->length_facts; fact; fact = fact->next)
    if (fact->other == node && fact->relation == relation && fact->type == proof->type &&
        holds_at(fact, place))
      return true;
  return false;
}

static bool differs_from_limit(const Proof *proof, const Node *subject, const Node *place) {
  for (const Fact *fact = facts_about(&proof->ranges->facts, subject); fact; fact = fact->next)
    if (fact->other && fact->relation == IS_DIFFERENT && holds_at(fact, place) &&
        limit_is(proof, IS_EQUAL, fact->other, place))
      return true;
  return false;
}

static bool follows_from_tests(Proof *proof, const Question *question) {
  const Fact *fact = facts_about(&proof->ranges->facts, question->subject);
  for (; fact; fact = fact->next)
    if (fact->other &&
        (fact->relation == IS_BELOW || fact->relation == IS_AT_MOST ||
         fact->relation == IS_EQUAL) &&
        holds_at(fact, question->place) &&
        follows_from(proof, question, fact->other, question->slack + (fact->relation == IS_BELOW)))
      return true;
  return false;
}

static bool follows_from_operands(Proof *proof, const Question *question) {
  const Node *node = question->subject;
  if (node->op != OP_PRIMITIVE || node->operands.count != 2) return false;
  const Node *left = node->operands.items[0];
  const Node *right = node->operands.items[1];
  Interval first = interval_at(proof->ranges, left, question->place);
  Interval last = interval_at(proof->ranges, right, question->place);
  if (!first.is_integer || !last.is_integer) return false;
  int64_t slack = question->slack;
  switch (fixnum_form(node)) {
  case PRIMITIVE_fixnum_add:
    return (last.high != UNBOUNDED && follows_from(proof, question, left, slack - last.high)) ||
           (first.high != UNBOUNDED && follows_from(proof, question, right, slack - first.high));
  case PRIMITIVE_fixnum_subtract:
    return last.low != -UNBOUNDED && follows_from(proof, question, left, slack + last.low);
  case PRIMITIVE_fixnum_quotient:
    return first.low >= 0 && last.low >= 0 && follows_from(proof, question, left, slack);
  case PRIMITIVE_fixnum_modulo:
  case PRIMITIVE_fixnum_remainder:
    return last.low >= 0 && follows_from(proof, question, right, slack + 1);
  case PRIMITIVE_fixnum_min:
    return follows_from(proof, question, left, slack) ||
           follows_from(proof, question, right, slack);
  case PRIMITIVE_fixnum_max:
    return follows_from(proof, question, left, slack) &&
           follows_from(proof, question, right, slack);
  default: return false;
  }
}

// Whether the limit has the same value at the jumps to the block as it has afterwards.
static bool is_limit_older(const Proof *proof, const Block *block) {
  Node *node = proof->node;
  return is_static(node) || (node->block != block && dominates(node->block, block)) ||
         (proof->type != TYPE_ANY && loads_fixed_global(proof->ranges->facts.program, node));
}

static bool follows_from_jumps(Proof *proof, Question question) {
  const Block *block = question.subject->block;
  if (!block->predecessors.count || !is_limit_older(proof, block)) return false;
  size_t position = question.subject->index - block->parameters.items[0]->index;
  question.is_assumed = true;
  FOR_EACH (predecessor, block->predecessors) {
    const Node *jump = predecessor->exit;
    if (jump->op != OP_JUMP ||
        !is_at_most(proof, (Question){jump->operands.items[position], question.slack, jump, false,
                                      &question}))
      return false;
  }
  return true;
}

// Also proves that the subject is an exact integer.
static bool is_at_most(Proof *proof, Question question) {
  const Node *subject = question.subject;
  if (++proof->questions > QUESTIONS_MAX || labs(question.slack) > FIXNUM_MAX) return false;
  if (limit_is(proof, IS_EQUAL, subject, question.place)) return question.slack >= 0;
  Interval interval = interval_at(proof->ranges, subject, question.place);
  if (!interval.is_integer) return false;
  if (interval.high != UNBOUNDED && interval.high <= proof->low + question.slack) return true;
  if (question.slack >= -1 && limit_is(proof, IS_ABOVE, subject, question.place)) return true;
  if (question.slack == -1 && differs_from_limit(proof, subject, question.place))
    question.slack = 0;

  bool is_assumed = false;
  for (const Question *outer = question.outer; outer; outer = outer->outer) {
    if (outer->subject != subject) continue;
    if (outer->is_assumed && outer->slack <= question.slack) return true;
    // The tests have led round in a circle.
    if (!outer->is_assumed && outer->place == question.place) return false;
    is_assumed |= outer->is_assumed;
  }
  if (follows_from_tests(proof, &question)) return true;
  return subject->op == OP_PARAMETER ? !is_assumed && follows_from_jumps(proof, question)
                                     : follows_from_operands(proof, &question);
}

static Proof limited_by_length(const Ranges *ranges, const Node *operation, const Node *place) {
  Node *object = operation->operands.items[0];
  Proof proof = {.ranges = ranges,
                 .node = object,
                 .type = operation->primitive->arguments[0],
                 .length_facts = facts_about_length(&ranges->facts, object)};
  for (const Fact *fact = proof.length_facts; fact; fact = fact->next) {
    if (fact->type != proof.type || !holds_at(fact, place)) continue;
    int64_t low = interval_at(ranges, fact->other, place).low + (fact->relation == IS_ABOVE);
    if (low > proof.low) proof.low = low;
  }
  return proof;
}

// The limit must be a fixnum at that place.
static Proof limited_by(const Ranges *ranges, Node *limit, const Node *place) {
  return is_length(limit) ? limited_by_length(ranges, limit, place)
                          : (Proof){.ranges = ranges,
                                    .node = limit,
                                    .type = TYPE_ANY,
                                    .low = interval_at(ranges, limit, place).low};
}

static bool stays_within(Proof proof, const Node *subject, int64_t slack, const Node *place) {
  return is_at_most(&proof, (Question){subject, slack, place, false, NULL});
}

bool proves_comparison(const Ranges *ranges, Comparison comparison, const Node *place) {
  Node *left = comparison.left;
  Node *right = comparison.right;
  switch (comparison.relation) {
  case IS_ABOVE:
  case IS_AT_LEAST: return proves_comparison(ranges, mirror_comparison(comparison), place);
  case IS_DIFFERENT:
    return proves_comparison(ranges, (Comparison){left, IS_BELOW, right}, place) ||
           proves_comparison(ranges, (Comparison){left, IS_ABOVE, right}, place);
  case IS_EQUAL:
    return proves_comparison(ranges, (Comparison){left, IS_AT_MOST, right}, place) &&
           proves_comparison(ranges, (Comparison){left, IS_AT_LEAST, right}, place);
  default:
    return is_within_fixnums(interval_at(ranges, right, place)) &&
           stays_within(limited_by(ranges, right, place), left,
                        comparison.relation == IS_BELOW ? -1 : 0, place);
  }
}

bool proves_index(const Ranges *ranges, const Node *access) {
  const Node *index = access->operands.items[1];
  if (interval_at(ranges, index, access).low < 0) return false;
  // The vector exists, so the size that it was made with is a fixnum, whatever its type says.
  Node *size = known_length(ranges->facts.program, access->operands.items[0]);
  return stays_within(limited_by_length(ranges, access, access), index, -1, access) ||
         (size && stays_within(limited_by(ranges, size, access), index, -1, access));
}
