// Takes the checks out of loop nests, and collapses them.
//
//   (do ((j 1 (+ j 1))) ((> j m))                 if n and m are small fixnums, v is a vector,
//     (do ((i 1 (+ i 1))) ((> i n))        =>        and 0 and n m - 1 are indices of it:
//       (vector-set! v (at i j) 0)))                    for t below n m: v[t] = 0, unchecked
//                                                 otherwise: the nest as it was
//
// One test before the nest covers types, bounds and overflow for all its trips (affine.h). It has
// no effects, so if it fails the original nest runs, and any error comes at the same trip after the
// same effects. The fast copy counts each loop from zero and computes the indices from the
// counters.
//
// A loop that does nothing but run another can be collapsed into it if every value that is used
// steps as far in one outer trip as in all the inner ones. That is tested at run time, and needs no
// further copy: the inner loop is given all the trips and the outer loop one.
#include <stdlib.h>

#include "ir/graph.h"
#include "optimize/loops/loop_notes.h"
#include "optimize/passes.h"
#include "optimize/simplify/fold.h"
#include "optimize/tools/ssa.h"
#include "runtime/text/symbol.h"

typedef struct {
  NestPlan plan;
  Program *program;
  const Origin *origin;
  Block *test;     // the block being appended to, before the nest
  Block *fallback; // goes to the original nest
  Node **counts;   // by level: the number of trips
  Node **counters;
  Map copies; // of blocks
} Rewriting;

static Node *number(const Rewriting *rewriting, int64_t amount) {
  return constant_node(rewriting->program, make_fixnum(amount));
}

static Node *before(Rewriting *rewriting, PrimitiveId id, Node *left, Node *right) {
  return compute(rewriting->program, rewriting->test, rewriting->origin, id, left, right);
}

static Node *evaluate(Rewriting *rewriting, const Polynomial *polynomial) {
  return compute_polynomial(rewriting->program, rewriting->test, rewriting->origin, polynomial);
}

static Node *stride(Rewriting *rewriting, const Polynomial *polynomial, int level) {
  return evaluate(rewriting, coefficient_of(&rewriting->plan.nest, polynomial, level));
}

static void require(Rewriting *rewriting, Node *test, Block *otherwise) {
  rewriting->test = branch_on(rewriting->program, rewriting->test, test, true, otherwise);
}

static void require_less(Rewriting *rewriting, Node *left, Node *right) {
  require(rewriting, before(rewriting, PRIMITIVE_fixnum_less, left, right), rewriting->fallback);
}

static void require_type(Rewriting *rewriting, Node *node, TypeName type) {
  require(rewriting,
          append_primitive(rewriting->program, rewriting->test, predicate_for(type),
                           rewriting->origin, NODES(node)),
          rewriting->fallback);
}

// An empty loop, or one that would step past its bound, is left to the original.
static Node *count_trips(Rewriting *rewriting, const Level *level, unsigned bits) {
  Relation relation = level->counting.relation;
  Node *zero = number(rewriting, 0);
  Node *one = number(rewriting, 1);
  Node *distance = evaluate(rewriting, level->distance);
  Node *step = evaluate(rewriting, level->step);
  if (relation == IS_ABOVE || relation == IS_AT_LEAST ||
      (relation == IS_DIFFERENT &&
       (constant_step(&level->counting.induction) ? constant_step(&level->counting.induction) < 0
                                                  : level->counting.induction.subtracts))) {
    distance = before(rewriting, PRIMITIVE_fixnum_subtract, zero, distance);
    step = before(rewriting, PRIMITIVE_fixnum_subtract, zero, step);
  }
  if (relation == IS_AT_MOST || relation == IS_AT_LEAST)
    distance = before(rewriting, PRIMITIVE_fixnum_add, distance, one);
  require_less(rewriting, zero, step);
  require_less(rewriting, zero, distance);
  Node *count = distance;
  if (labs(constant_step(&level->counting.induction)) != 1) {
    if (relation == IS_DIFFERENT)
      require(rewriting, before(rewriting, PRIMITIVE_fixnum_divides_exactly, distance, step),
              rewriting->fallback);
    Node *whole_steps = before(rewriting, PRIMITIVE_fixnum_quotient,
                               before(rewriting, PRIMITIVE_fixnum_subtract, distance, one), step);
    count = before(rewriting, PRIMITIVE_fixnum_add, whole_steps, one);
  }
  require_less(rewriting, count, number(rewriting, 1L << bits));
  return count;
}

static void require_in_range(Rewriting *rewriting, const Node *access) {
  Nest *nest = &rewriting->plan.nest;
  Node *object = access->operands.items[0];
  const Polynomial *index = polynomial_of(nest, access->operands.items[1], access->block);
  Node *zero = number(rewriting, 0);
  Node *lowest = stride(rewriting, index, NO_COUNTER);
  Node *highest = lowest;
  FOR_EACH (level, nest->levels) {
    Node *each = stride(rewriting, index, (int)level_index);
    // What comes before a loop's test runs once more than its body.
    Node *last = before(rewriting, PRIMITIVE_fixnum_subtract, rewriting->counts[level_index],
                        number(rewriting, dominates(level.counting.onward, access->block)));
    Node *reach = before(rewriting, PRIMITIVE_fixnum_multiply, each, last);
    bool is_known = each->op == OP_CONSTANT;
    if (!is_known || fixnum_value(each->constant) < 0)
      lowest = before(rewriting, PRIMITIVE_fixnum_add, lowest,
                      is_known ? reach : before(rewriting, PRIMITIVE_fixnum_min, reach, zero));
    if (!is_known || fixnum_value(each->constant) > 0)
      highest = before(rewriting, PRIMITIVE_fixnum_add, highest,
                       is_known ? reach : before(rewriting, PRIMITIVE_fixnum_max, reach, zero));
  }
  TypeName type = access->primitive->arguments[0];
  require_type(rewriting, object, type);
  require_less(rewriting, number(rewriting, -1), lowest);
  require_less(rewriting, highest,
               append_primitive(rewriting->program, rewriting->test, length_primitive(type),
                                rewriting->origin, NODES(object)));
}

// `trips` are the counts as collapsed so far, from the outside in.
static void try_collapse(Rewriting *rewriting, int outer, Node **trips) {
  Program *program = rewriting->program;
  Block *apart = new_block(program, rewriting->test->function);
  Block *decided = new_block(program, rewriting->test->function);
  set_jump(program, apart, rewriting->origin, decided, NODES(trips[outer], trips[outer + 1]));
  FOR_EACH (node, rewriting->plan.observed) {
    const Polynomial *polynomial = map_get(&rewriting->plan.nest.polynomials, node);
    Node *row = before(rewriting, PRIMITIVE_fixnum_multiply,
                       stride(rewriting, polynomial, outer + 1), rewriting->counts[outer + 1]);
    require(rewriting,
            before(rewriting, PRIMITIVE_fixnum_equal, stride(rewriting, polynomial, outer), row),
            apart);
  }
  require(rewriting,
          before(rewriting, PRIMITIVE_fixnum_multiply_fits, trips[outer], trips[outer + 1]), apart);
  Node *all = before(rewriting, PRIMITIVE_fixnum_multiply, trips[outer], trips[outer + 1]);
  set_jump(program, rewriting->test, rewriting->origin, decided, NODES(number(rewriting, 1), all));
  trips[outer] = add_parameter(program, decided, FALSE);
  trips[outer + 1] = add_parameter(program, decided, smelt_symbol("collapsed"));
  rewriting->test = decided;
}

static Node **write_test(Rewriting *rewriting) {
  NestPlan *plan = &rewriting->plan;
  FOR_EACH (invariant, plan->invariants) {
    require_type(rewriting, invariant.node, TYPE_FIXNUM);
    require(rewriting,
            before(rewriting, PRIMITIVE_fixnum_is_within_bits, invariant.node,
                   number(rewriting, invariant.bits)),
            rewriting->fallback);
  }
  size_t count = plan->nest.levels.count;
  rewriting->counts = NEW_ARRAY(&plan->nest.arena, Node *, count);
  FOR_EACH (level, plan->nest.levels)
    rewriting->counts[level_index] = count_trips(rewriting, &level, plan->count_bits[level_index]);
  FOR_EACH (access, plan->accesses) require_in_range(rewriting, access);
  Node **trips = arena_copy(&plan->nest.arena, rewriting->counts, count * sizeof(void *));
  for (int level = 0; level < (int)count; level++)
    if (plan->may_collapse[level]) try_collapse(rewriting, level, trips);
  return trips;
}

// Appends a new definition of an affine node to a block of the copy.
static void recompute(Rewriting *rewriting, Block *block, Node *original) {
  Program *program = rewriting->program;
  const Polynomial *polynomial = map_get(&rewriting->plan.nest.polynomials, original);
  Node *sum = stride(rewriting, polynomial, NO_COUNTER);
  for (int level = 0; level < (int)rewriting->plan.nest.levels.count; level++) {
    Node *steps = compute(program, block, rewriting->origin, PRIMITIVE_fixnum_multiply,
                          stride(rewriting, polynomial, level), rewriting->counters[level]);
    sum = compute(program, block, rewriting->origin, PRIMITIVE_fixnum_add, sum, steps);
  }
  append_node(program, block, OP_COPY, rewriting->origin, NODES(sum))->redefines = original;
}

static void rewrite_copy(Rewriting *rewriting, const Block *original) {
  Block *copy = map_get(&rewriting->copies, original);
  const Map *polynomials = &rewriting->plan.nest.polynomials;
  Nodes body = copy->body;
  copy->body = NO_NODES;
  FOR_EACH (parameter, original->parameters)
    if (map_get(polynomials, parameter)) recompute(rewriting, copy, parameter);
  FOR_EACH (node, body) {
    if (map_get(polynomials, node->redefines)) {
      recompute(rewriting, copy, node->redefines);
      continue;
    }
    FOR_EACH (access, rewriting->plan.accesses)
      if (access == node->redefines) node->proven |= PROVEN_OPERANDS | PROVEN_IN_RANGE;
    PUSH(rewriting->program->arena, copy->body, node);
  }
  FOR_EACH (target, copy->targets)
    if (map_get(&rewriting->copies, target))
      set_target(copy, target_index, map_get(&rewriting->copies, target));
}

static void count_from_zero(Rewriting *rewriting, size_t number_of_level, Node *trips) {
  Program *program = rewriting->program;
  const Level *level = &rewriting->plan.nest.levels.items[number_of_level];
  Node *counter = rewriting->counters[number_of_level];
  Block *preheader =
      number_of_level ? map_get(&rewriting->copies, level->loop->head->dominator) : rewriting->test;
  add_operand(program, preheader->exit, number(rewriting, 0));
  FOR_EACH (original, level->loop->latches) {
    Block *latch = map_get(&rewriting->copies, original);
    add_operand(program, latch->exit,
                compute(program, latch, rewriting->origin, PRIMITIVE_fixnum_add, counter,
                        number(rewriting, 1)));
  }
  Block *testing = map_get(&rewriting->copies, level->counting.testing);
  bool is_swapped = level->counting.testing->targets.items[0] == level->counting.out;
  set_exit(
      program, testing, OP_BRANCH, testing->exit->origin,
      NODES(compute(program, testing, rewriting->origin, PRIMITIVE_fixnum_less, counter, trips)),
      BLOCKS(testing->targets.items[is_swapped], testing->targets.items[!is_swapped]));
}

static void rewrite_nest(Rewriting *rewriting, const Loop *loop) {
  Program *program = rewriting->program;
  Nest *nest = &rewriting->plan.nest;
  Block *preheader = rewriting->test = loop->head->dominator;
  Nodes arguments = preheader->exit->operands;
  rewriting->origin = nest->levels.items[0].counting.testing->exit->origin;
  rewriting->fallback = new_block(program, preheader->function);
  rewriting->fallback->is_cold = true;
  set_jump(program, rewriting->fallback, rewriting->origin, loop->head, arguments);
  Node **trips = write_test(rewriting);

  FOR_EACH (block, loop->blocks)
    map_put(&nest->arena, &rewriting->copies, block, copy_block(program, block));
  set_jump(program, rewriting->test, rewriting->origin, map_get(&rewriting->copies, loop->head),
           arguments);
  rewriting->counters = NEW_ARRAY(&nest->arena, Node *, nest->levels.count);
  FOR_EACH (level, nest->levels)
    rewriting->counters[level_index] =
        add_parameter(program, map_get(&rewriting->copies, level.loop->head), FALSE);
  FOR_EACH (block, loop->blocks) rewrite_copy(rewriting, block);
  for (size_t level = 0; level < nest->levels.count; level++)
    count_from_zero(rewriting, level, trips[level]);
}

// Rewrites the outermost nests that qualify.
static bool rewrite_nests(Program *program, const Function *function, const Loop *loop,
                          unsigned *budget) {
  Rewriting rewriting = {.plan.nest.program = program, .program = program};
  bool has_changed = *budget && plan_nest(&rewriting.plan, function, loop);
  if (has_changed) {
    if (program->journal) note_nest(&rewriting.plan);
    rewrite_nest(&rewriting, loop);
    --*budget;
  } else {
    if (!*budget)
      give_up(&rewriting.plan.obstacle, loop->head->exit, "comes after too many other nests");
    if (program->journal) note_no_nest(program, loop, rewriting.plan.obstacle);
    FOR_EACH (inner, loop->inner) has_changed |= rewrite_nests(program, function, inner, budget);
  }
  arena_free(&rewriting.plan.nest.arena);
  return has_changed;
}

bool optimize_nests(Program *program) {
  // Each costs a copy of its code.
  enum { NESTS_PER_FUNCTION = 60 };
  Moment start = program->now;
  FOR_EACH (function, program->functions) {
    unsigned budget = NESTS_PER_FUNCTION;
    Arena arena = {0};
    add_preheaders(program, function);
    Loops loops = find_natural_loops(&arena, function);
    bool has_changed = false;
    // Earlier nests go first. A plan must see every use of its nest's values, and rewriting a later
    // nest would move some of those to blocks that the function does not list yet.
    for (size_t index = loops.count; index--;)
      if (!loops.items[index]->outer)
        has_changed |= rewrite_nests(program, function, loops.items[index], &budget);
    if (has_changed) repair_definitions(program, function);
    arena_free(&arena);
  }
  return program->now > start;
}
