#include "optimize/loops/nest_plan.h"

#include <stdlib.h>

#include "ir/graph.h"
#include "optimize/tools/effects.h"

// A fixnum has 60 bits and a sign. This leaves room for a sum of ranges.
enum { VALUE_BITS = 57, USEFUL_BITS_MIN = 10, SIZE_MAX_FOR_COPY = 200 };

static bool add_levels(NestPlan *plan, const Loop *loop, int outer) {
  Nest *nest = &plan->nest;
  Level level = {
      .loop = loop, .counting = find_counting(nest->program, &nest->arena, loop), .outer = outer};
  int number = (int)nest->levels.count;
  PUSH(&nest->arena, nest->levels, level);
  bool all_count = level.counting.induction.parameter ||
                   give_up(&plan->obstacle, loop->head->exit,
                           "does not compare a counter with a bound that stays the same");
  FOR_EACH (inner, loop->inner) all_count = all_count && add_levels(plan, inner, number);
  return all_count;
}

static bool measure_level(Nest *nest, Level *level) {
  const Counting *counting = &level->counting;
  const Block *preheader = level->loop->head->dominator;
  if (!polynomial_of(nest, counting->induction.parameter, level->loop->head)) return false;
  level->step = add_polynomials(nest, &(Polynomial){0},
                                polynomial_of(nest, counting->induction.step, preheader),
                                counting->induction.subtracts ? -1 : 1);
  level->distance = add_polynomials(nest, polynomial_of(nest, counting->bound, preheader),
                                    polynomial_of(nest, counting->induction.start, preheader), -1);
  if (counting->tests_next)
    level->distance = add_polynomials(nest, level->distance, level->step, -1);
  return level->distance && !has_counters(level->distance) && level->step->terms.count;
}

static const Loop *innermost_loop(const Nest *nest, const Block *block) {
  const Loop *innermost = NULL;
  FOR_EACH (level, nest->levels)
    if (loop_contains(level.loop, block)) innermost = level.loop;
  return innermost;
}

// An access that is made only sometimes may well be out of range the other times.
static bool find_accesses(NestPlan *plan) {
  Nest *nest = &plan->nest;
  const Loop *whole = nest->levels.items[0].loop;
  FOR_EACH (block, whole->blocks) {
    const Loop *loop = innermost_loop(nest, block);
    bool is_on_every_trip = true;
    FOR_EACH (latch, loop->latches) is_on_every_trip &= dominates(block, latch);
    FOR_EACH (node, block->body) {
      if (!is_on_every_trip || !is_indexed_access(node)) continue;
      const Node *object = node->operands.items[0];
      if (!loop_contains(whole, object->block) &&
          polynomial_of(nest, node->operands.items[1], block))
        PUSH(&nest->arena, plan->accesses, node);
      else if (loop != whole && !loop->inner.count && !loop_contains(loop, object->block) &&
               (loop_contains(whole, object->block) || node->operands.items[1]->op == OP_PARAMETER))
        return give_up(&plan->obstacle, node,
                       "takes its array or its index from elsewhere in each row");
    }
  }
  return true;
}

// Even without a check to remove, the copy has a plainer index and a plainer count, which collapse
// and vector instructions need. It cannot improve on a counter that stops short of its bound.
static bool gains_from_copy(const Nest *nest, const Node *access) {
  const Node *index = access->operands.items[1];
  bool reaches_bound = false;
  FOR_EACH (level, nest->levels)
    reaches_bound |=
        level.counting.induction.parameter == index && level.counting.relation == IS_AT_MOST;
  return !(access->proven & PROVEN_IN_RANGE) || index->op == OP_PRIMITIVE || reaches_bound;
}

// Whether the checks that would go are enough of the nest to pay for a copy of it.
static bool is_worthwhile(NestPlan *plan, size_t size) {
  enum { OPERATIONS_PER_CHECK_MAX = 14 };
  size_t checks = 0;
  // An outer loop that only repeats the work would add a way for the test to fail, and nothing
  // else.
  bool is_outermost_used = false;
  FOR_EACH (access, plan->accesses) {
    checks += gains_from_copy(&plan->nest, access);
    const Polynomial *index = polynomial_of(&plan->nest, access->operands.items[1], access->block);
    is_outermost_used |= coefficient_of(&plan->nest, index, 0)->terms.count > 0;
  }
  return (is_outermost_used && checks * OPERATIONS_PER_CHECK_MAX >= size) ||
         give_up(&plan->obstacle, plan->nest.levels.items[0].loop->head->exit,
                 "starts a nest in which too few checks could be made beforehand to pay for a copy "
                 "of it");
}

static void bound_invariant(NestPlan *plan, Node *node, unsigned bits) {
  for (size_t index = 0; index < plan->invariants.count; index++) {
    Bounded *known = &plan->invariants.items[index];
    if (known->node != node) continue;
    if (bits < known->bits) known->bits = bits;
    return;
  }
  PUSH(&plan->nest.arena, plan->invariants, (Bounded){node, bits});
}

// Shares the bits of a fixnum among the factors of each term, so that nothing can overflow.
static bool bound_polynomial(NestPlan *plan, const Polynomial *polynomial) {
  uint64_t weight = 1;
  FOR_EACH (term, polynomial->terms) weight += (uint64_t)labs(term.coefficient);
  unsigned available = VALUE_BITS - (64 - (unsigned)__builtin_clzl(weight));
  FOR_EACH (term, polynomial->terms) {
    unsigned factors = term.degree + (term.counter != NO_COUNTER);
    unsigned bits = factors ? available / factors : available;
    if (bits < USEFUL_BITS_MIN) return false;
    if (term.counter != NO_COUNTER && bits < plan->count_bits[term.counter])
      plan->count_bits[term.counter] = bits;
    for (unsigned index = 0; index < term.degree; index++)
      bound_invariant(plan, term.factors[index], bits);
  }
  return true;
}

static bool bound_everything(NestPlan *plan) {
  Nest *nest = &plan->nest;
  plan->count_bits = NEW_ARRAY(&nest->arena, unsigned, nest->levels.count);
  for (size_t level = 0; level < nest->levels.count; level++) plan->count_bits[level] = VALUE_BITS;
  bool fits = true;
  FOR_EACH (level, nest->levels)
    fits = fits && bound_polynomial(plan, level.distance) && bound_polynomial(plan, level.step);
  FOR_EACH (node, nest->affine)
    fits = fits && bound_polynomial(plan, map_get(&nest->polynomials, node));
  // An invariant that cancels out of every polynomial must still be a fixnum.
  FOR_EACH (level, nest->levels)
    if (!loop_contains(nest->levels.items[0].loop, level.counting.bound->block))
      bound_invariant(plan, level.counting.bound, VALUE_BITS);
  FOR_EACH (access, plan->accesses)
    fits = fits &&
           bound_polynomial(plan, polynomial_of(nest, access->operands.items[1], access->block));
  FOR_EACH (node, nest->affine) {
    Nodes inputs = node->operands;
    Induction induction =
        node->op == OP_PARAMETER
            ? find_induction(&nest->arena, innermost_loop(nest, node->block), node)
            : (Induction){0};
    Node *both[] = {induction.start, induction.step};
    if (induction.parameter) inputs = (Nodes){both, 2, 0};
    FOR_EACH (input, inputs)
      if (!loop_contains(nest->levels.items[0].loop, input->block))
        bound_invariant(plan, input, VALUE_BITS);
  }
  return fits;
}

static bool is_affine(const Nest *nest, const Node *node) {
  return map_get(&nest->polynomials, node) != NULL;
}

static bool is_counting_test(const Nest *nest, const Node *node) {
  FOR_EACH (level, nest->levels)
    if (node == level.counting.testing->exit->operands.items[0] && node->uses == 1) return true;
  return false;
}

// Finds the affine nodes whose values matter, and forbids collapsing if one outlives its loop.
static void find_observed(NestPlan *plan, const Function *function) {
  Nest *nest = &plan->nest;
  FOR_EACH (block, function->blocks)
    FOR_EACH_NODE (node, block)
      FOR_EACH (used, node->operands) {
        if (!is_affine(nest, used) || is_affine(nest, node) || is_counting_test(nest, node) ||
            (node->op == OP_JUMP &&
             is_affine(nest, block->targets.items[0]->parameters.items[used_index])))
          continue;
        PUSH(&nest->arena, plan->observed, used);
        PUSH(&nest->arena, plan->observers, node);
        if (!loop_contains(innermost_loop(nest, used->block), block))
          for (size_t level = 0; level < nest->levels.count; level++)
            plan->may_collapse[level] =
                give_up(&plan->imperfections[level], node, "uses a counter after its loop");
      }
}

// What the block does besides counting, or NULL.
static const Node *other_work(const Nest *nest, const Block *block, bool is_test) {
  FOR_EACH (node, block->body)
    if (!is_affine(nest, node) && !is_counting_test(nest, node)) return node;
  return is_test || block->exit->op == OP_JUMP ? NULL : block->exit;
}

// The inner loop, or an early exit from it, would see a variable of the outer loop as it was at the
// start of the whole nest instead of the row.
static bool is_seen_midway(const Level *outer, const Level *inner, const Node *parameter) {
  const Block *out = outer->counting.out;
  FOR_EACH (block, out->function->blocks) {
    if (out->predecessors.count == 1 && dominates(out, block)) continue;
    FOR_EACH_NODE (node, block)
      FOR_EACH (used, node->operands)
        if (used == parameter && node != inner->loop->head->dominator->exit) return true;
  }
  return false;
}

// Whether each of the outer loop's other variables just goes into the inner loop and back out.
static bool passes_state_through(const Nest *nest, const Level *outer, const Level *inner) {
  Nodes starts = inner->loop->head->dominator->exit->operands;
  size_t count = 0;
  FOR_EACH (parameter, inner->loop->head->parameters) count += !is_affine(nest, parameter);
  FOR_EACH (parameter, outer->loop->head->parameters) {
    if (is_affine(nest, parameter)) continue;
    size_t place = 0;
    while (place < starts.count && starts.items[place] != parameter) place++;
    if (place == starts.count || count-- == 0) return false;
    FOR_EACH (latch, outer->loop->latches)
      if (latch->exit->operands.items[parameter_index] !=
          inner->loop->head->parameters.items[place])
        return false;
    if (is_seen_midway(outer, inner, parameter)) return false;
  }
  return count == 0;
}

// Whether the outer loop does nothing but run the inner one, from its start to its end.
static bool is_perfect_pair(const Nest *nest, const Level *outer, const Level *inner,
                            Obstacle *obstacle) {
  if (outer->loop->inner.count != 1) return false;
  if (outer->counting.tests_next || inner->counting.tests_next)
    return give_up(obstacle, (outer->counting.tests_next ? outer : inner)->counting.testing->exit,
                   "tests its counter at the end of a trip");
  FOR_EACH (block, outer->loop->blocks) {
    bool is_inner_body =
        loop_contains(inner->loop, block) && dominates(inner->counting.onward, block);
    bool is_test = block == outer->counting.testing || block == inner->counting.testing;
    const Node *work = is_inner_body ? NULL : other_work(nest, block, is_test);
    if (work) return give_up(obstacle, work, "runs between the rows");
    FOR_EACH (target, block->targets)
      if (is_inner_body && !loop_contains(inner->loop, target) &&
          loop_contains(outer->loop, target))
        return give_up(obstacle, block->exit, "can end a row early");
  }
  return (dominates(outer->counting.onward, inner->loop->head) &&
          passes_state_through(nest, outer, inner)) ||
         give_up(obstacle, inner->loop->head->dominator->exit,
                 "starts each row with variables of its own");
}

bool plan_nest(NestPlan *plan, const Function *function, const Loop *loop) {
  Nest *nest = &plan->nest;
  size_t size = 0;
  if (loop->head->is_cold) return false;
  FOR_EACH (block, loop->blocks) {
    if (block->exit->op == OP_CALL) return give_up(&plan->obstacle, block->exit, "is a call");
    size += block->body.count + 1;
  }
  if (size > SIZE_MAX_FOR_COPY)
    return give_up(&plan->obstacle, loop->head->exit, "starts a nest that is too large to copy");
  if (!add_levels(plan, loop, NO_COUNTER)) return false;
  FOR_EACH (level, nest->levels)
    if (!measure_level(nest, &nest->levels.items[level_index]))
      return give_up(&plan->obstacle, level.counting.testing->exit->operands.items[0],
                     "counts over a range that changes within the nest");
  if (!find_accesses(plan) || !is_worthwhile(plan, size) || !bound_everything(plan)) return false;
  plan->may_collapse = NEW_ARRAY(&nest->arena, bool, nest->levels.count);
  plan->imperfections = NEW_ARRAY(&nest->arena, Obstacle, nest->levels.count);
  for (size_t level = 0; level + 1 < nest->levels.count; level++)
    plan->may_collapse[level] =
        is_perfect_pair(nest, &nest->levels.items[level], &nest->levels.items[level + 1],
                        &plan->imperfections[level]);
  find_observed(plan, function);
  return true;
}
