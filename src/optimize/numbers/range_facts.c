#include "optimize/numbers/range_facts.h"

#include "ir/graph.h"
#include "optimize/flow/flow.h"
#include "optimize/simplify/fold.h"
#include "optimize/tools/capture.h"
#include "optimize/tools/effects.h"

// Every question about a subject reads all its facts, so later ones than this are forgotten.
enum { FACTS_PER_SUBJECT_MAX = 64 };

bool holds_at(const Fact *fact, const Node *place) {
  return place->index >= fact->first && dominates(fact->block, place->block);
}

bool is_length(const Node *node) {
  const KindSet sequences = KINDS(VECTOR) | KINDS(STRING) | KINDS_NUMERIC_VECTOR;
  const Primitive *primitive = node->primitive;
  return node->op == OP_PRIMITIVE && primitive->result == TYPE_INDEX && is_pure(primitive) &&
         primitive->argument_count == 1 &&
         !(type_descriptions[primitive->arguments[0]].kinds & ~sequences);
}

// A continuation could enter the definition again, and give the global another value.
bool loads_fixed_global(const Program *program, Node *node) {
  return maker_of(node) != node && !can_reenter(program);
}

static const void *identity_of(const Facts *facts, Node *object) {
  return loads_fixed_global(facts->program, object) ? (const void *)object->global : object;
}

const Fact *facts_about_length(const Facts *facts, Node *object) {
  return map_get(&facts->by_object, identity_of(facts, object));
}

// Returns the list with the fact at its front, if there is room.
static Fact *add_fact(Facts *facts, Fact *list, Fact fact) {
  fact.next = list;
  fact.count = list ? list->count + 1 : 1;
  if (fact.count > FACTS_PER_SUBJECT_MAX) return list;
  Fact *added = arena_copy(facts->arena, &fact, sizeof fact);
  if (fact.subject && fact.other) PUSH(facts->arena, facts->relating, added);
  return added;
}

// `where` has the fields that say where the fact comes from and where it holds.
static void learn_comparison(Facts *facts, Fact where, Comparison comparison) {
  if (is_static(comparison.left)) return;
  where.subject = comparison.left;
  where.relation = comparison.relation;
  where.other = comparison.right;
  where.interval = ANY_VALUE;
  Fact **list = &facts->by_node[where.subject->index];
  *list = add_fact(facts, *list, where);
}

static void learn_interval(Facts *facts, Fact where, Node *subject, Interval interval) {
  if (is_static(subject) || !interval.is_integer ||
      includes_interval(interval, interval_of_type(subject->type)))
    return;
  Fact **list = &facts->by_node[subject->index];
  for (const Fact *known = *list; known; known = known->next)
    if (includes_interval(interval, known->interval) && holds_at(known, where.source)) return;
  where.subject = subject;
  where.interval = interval;
  *list = add_fact(facts, *list, where);
}

// The object is the first operand of the source.
static void learn_length(Facts *facts, Fact where, Relation relation, Node *other) {
  const void *identity = identity_of(facts, where.source->operands.items[0]);
  where.relation = relation;
  where.other = other;
  where.type = where.source->primitive->arguments[0];
  map_put(facts->arena, &facts->by_object, identity,
          add_fact(facts, map_get(&facts->by_object, identity), where));
}

// Once i + 1 is known to be below a limit, so is i. A proof looks from a sum to its operands, and
// needs this fact to look the other way.
static void learn_below_sum(Facts *facts, Fact where, Comparison comparison) {
  Node *sum = comparison.left;
  if (fixnum_form(sum) != PRIMITIVE_fixnum_add ||
      (comparison.relation != IS_BELOW && comparison.relation != IS_AT_MOST))
    return;
  FOR_EACH (step, sum->operands)
    if (step->op == OP_CONSTANT && is_index(step->constant) && index_value(step->constant) > 0)
      learn_comparison(facts, where,
                       (Comparison){sum->operands.items[1 - step_index], IS_BELOW, sum});
}

// `run_start` is the nearest block above the test that has several ways in.
static void learn_outcome(Facts *facts, const Block *block, const Block *run_start,
                          Evidence evidence) {
  const Block *above = block->predecessors.items[0];
  const Node *test = above->exit->operands.items[0];
  bool holds = above->targets.items[0] == block;
  Fact where = {.source = above->exit,
                .block = block,
                .first = block->body.count ? block->body.items[0]->index : block->exit->index};
  Comparison comparison = read_comparison(facts->program, test, holds);
  if (!comparison.left) {
    if (evidence == FROM_EVERYTHING && holds && test->op == OP_PRIMITIVE &&
        test->primitive->tests != TYPE_ANY)
      learn_interval(facts, where, test->operands.items[0],
                     interval_of_test(test->primitive->tests));
    return;
  }
  if (!(comparison.left->type.kinds & comparison.right->type.kinds & KINDS(FIXNUM))) return;
  for (size_t side = 0; side < 2; side++, comparison = mirror_comparison(comparison)) {
    if (evidence == FROM_EVERYTHING) learn_below_sum(facts, where, comparison);
    if (evidence == FROM_EVERYTHING ||
        (run_start->is_loop_head && comparison.left->op == OP_PARAMETER &&
         comparison.left->block == run_start))
      learn_comparison(facts, where, comparison);
  }
}

// Control goes on only if the operation's checks have passed.
static void learn_operation(Facts *facts, Node *node, Evidence evidence) {
  if (node->op != OP_PRIMITIVE || node->is_spread || is_generic_arithmetic(node)) return;
  const Primitive *primitive = node->primitive;
  Fact where = {.source = node, .block = node->block, .first = node->index + 1};
  if (is_length(node)) learn_length(facts, where, IS_EQUAL, node);
  if (evidence == FROM_LOOP_TESTS && primitive->id != PRIMITIVE_smelt_make_vector) return;
  if (is_indexed_access(node)) {
    Node *index = node->operands.items[1];
    Node *length = known_length(facts->program, node->operands.items[0]);
    learn_interval(facts, where, index, ANY_LENGTH);
    learn_length(facts, where, IS_ABOVE, index);
    if (length) learn_comparison(facts, where, (Comparison){index, IS_BELOW, length});
  }
  for (size_t index = 0; index < primitive->argument_count; index++)
    learn_interval(facts, where, node->operands.items[index],
                   interval_of_test(primitive->arguments[index]));
}

Facts gather_facts(Program *program, Arena *arena, const Function *function, Nodes numbered,
                   Evidence evidence) {
  Facts facts = {
      .program = program, .arena = arena, .by_node = NEW_ARRAY(arena, Fact *, numbered.count)};
  const Block **run_starts = NEW_ARRAY(arena, const Block *, function->blocks.count);
  FOR_EACH (block, function->blocks) {
    const Block *above = block->predecessors.count == 1 ? block->predecessors.items[0] : NULL;
    run_starts[block->index] = above ? run_starts[above->index] : block;
    if (above && above->exit->op == OP_BRANCH)
      learn_outcome(&facts, block, run_starts[block->index], evidence);
    FOR_EACH (node, block->body) learn_operation(&facts, node, evidence);
  }
  return facts;
}
