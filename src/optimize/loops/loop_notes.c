#include "optimize/loops/loop_notes.h"
#include "optimize/tools/effects.h"

#include <stdlib.h>

// Whether the value is computed, in a few steps, from a counter of the loop.
static bool follows_counter(Arena *arena, const Loop *loop, Node *node, unsigned steps) {
  if (node->block == loop->head && node->op == OP_PARAMETER)
    return find_induction(arena, loop, node).parameter != NULL;
  if (!steps || !loop_contains(loop, node->block)) return false;
  FOR_EACH (used, node->operands)
    if (follows_counter(arena, loop, resolve(used), steps - 1)) return true;
  return false;
}

// Whether `loop` has an access, or if so asked a store, whose index follows the counter of
// `counting`. A miss is worth telling only of a loop that sweeps an array.
static bool sweeps_array(Arena *arena, const Loop *loop, const Loop *counting, bool must_store) {
  enum { STEPS_MAX = 6 };
  FOR_EACH (block, loop->blocks)
    FOR_EACH (node, block->body)
      if (is_indexed_access(node) && (!must_store || changes_state(node)) &&
          node->primitive->arguments[0] != TYPE_STRING &&
          follows_counter(arena, loop, operand(node, 1), STEPS_MAX) &&
          follows_counter(arena, counting, operand(node, 1), STEPS_MAX))
        return true;
  return false;
}

// An obstacle within the library whose loop it is tells the user nothing.
static void pin_miss(Journal *journal, const Loop *loop, Note note) {
  if (is_users(loop_origin(journal, loop)->position) || note.cause.offset != note.position.offset)
    pin_note_to_blocks(journal, note, loop->blocks);
}

void note_no_nest(Program *program, const Loop *loop, Obstacle obstacle) {
  Journal *journal = program->journal;
  if (obstacle.node && loop->inner.count == 1 &&
      sweeps_array(program->arena, loop->inner.items[0], loop, false))
    pin_miss(journal, loop,
             missed_note(journal, FINDING_COLLAPSED, loop_position(journal, loop),
                         "this loop and the one inside it are not collapsed", obstacle));
}

static bool is_constant(const Polynomial *polynomial) {
  return polynomial && (!polynomial->terms.count ||
                        (polynomial->terms.count == 1 && !polynomial->terms.items[0].degree));
}

// Whether the value steps as far in one outer trip as in all the inner ones, of which there are
// taken to be several. This is what the test before the nest will find.
static Answer steps_evenly(Nest *nest, const Node *node, int outer) {
  const Polynomial *polynomial = map_get(&nest->polynomials, node);
  const Polynomial *across = coefficient_of(nest, polynomial, outer);
  const Polynomial *along = coefficient_of(nest, polynomial, outer + 1);
  if (!across->terms.count || !along->terms.count)
    return across->terms.count == along->terms.count ? ANSWER_YES : ANSWER_NO;
  if (is_constant(across) && labs(across->terms.items[0].coefficient) == 1) return ANSWER_NO;
  // A step of one or minus one is its own inverse.
  const Level *inner = &nest->levels.items[outer + 1];
  if (labs(constant_step(&inner->counting.induction)) != 1) return ANSWER_MAYBE;
  Relation relation = inner->counting.relation;
  const Polynomial *row =
      multiply_polynomials(nest, along, multiply_polynomials(nest, inner->distance, inner->step));
  if (relation == IS_AT_MOST || relation == IS_AT_LEAST) row = add_polynomials(nest, row, along, 1);
  const Polynomial *gap = add_polynomials(nest, across, row, -1);
  return !is_constant(gap) ? ANSWER_MAYBE : gap->terms.count ? ANSWER_NO : ANSWER_YES;
}

static void note_pair(NestPlan *plan, int outer) {
  Nest *nest = &plan->nest;
  Journal *journal = nest->program->journal;
  const Loop *loop = nest->levels.items[outer].loop;
  bool is_certain = true;
  FOR_EACH (node, plan->observed) {
    Answer answer = steps_evenly(nest, node, outer);
    is_certain &= answer == ANSWER_YES;
    if (answer != ANSWER_NO) continue;
    const Node *user = plan->observers.items[node_index];
    bool is_index = is_indexed_access(user) && user->operands.items[1] == node;
    note_no_nest(nest->program, loop,
                 (Obstacle){user, is_index ? "does not start each row where the last one ended"
                                           : "uses the value of a counter"});
    return;
  }
  Position position = loop_position(journal, loop);
  const char *inner =
      position_text(journal, loop_position(journal, loop->inner.items[0]), position);
  const char *message =
      SAY(journal, "this loop and the one at %s run as one%s", inner,
          is_certain ? ", with their checks made once, beforehand"
                     : " whenever a test beforehand finds that each row follows on from the last");
  pin_note_to_blocks(journal,
                     (Note){.kind = FINDING_COLLAPSED, .position = position, .message = message},
                     loop->blocks);
}

void note_nest(NestPlan *plan) {
  FOR_EACH (level, plan->nest.levels)
    if (plan->may_collapse[level_index])
      note_pair(plan, (int)level_index);
    else
      note_no_nest(plan->nest.program, level.loop, plan->imperfections[level_index]);
}

void note_kernel(Program *program, const Loop *loop, Node *call, Provisos provisos) {
  Journal *journal = program->journal;
  const Node *strided = provisos.strided;
  Note note = {.kind = FINDING_VECTORIZED,
               .position = loop_position(journal, loop),
               .message = strided ? ", if the elements are adjacent" : "",
               .kernel = call->function->id};
  if (provisos.overlapping && !strided)
    note.message = SAY(journal, ", unless %s uses an element within %d trips of a store to it",
                       node_text(journal, provisos.overlapping, note.position), KERNEL_TRIPS_MIN);
  // A library's stride is mostly 1, while a user who multiplies by one hardly expects that.
  if (strided && is_users(loop_origin(journal, loop)->position))
    note = missed_note(
        journal, FINDING_VECTORIZED, note.position, "this loop is not vectorized",
        (Obstacle){strided,
                   "steps through its array by a variable, and only a step of 1 would do"});
  pin_note(journal, note, NODES(call));
}

// A call or an effect also keeps the checks in a loop, and it is on those that the pass stumbles
// first.
static Obstacle root_cause(const Loop *loop, Obstacle obstacle) {
  FOR_EACH (block, loop->blocks) {
    if (block->is_cold) continue;
    FOR_EACH (node, block->body)
      if (changes_state(node) && !is_indexed_access(node) && node->op != OP_STORE)
        return (Obstacle){node, "has an effect"};
    if (block->exit->op == OP_CALL) return (Obstacle){block->exit, "is a call"};
  }
  return obstacle;
}

void note_no_kernel(Program *program, const Loop *loop, Obstacle obstacle, bool is_close) {
  Journal *journal = program->journal;
  if (obstacle.node && sweeps_array(program->arena, loop, loop, !is_close))
    pin_miss(journal, loop,
             missed_note(journal, FINDING_VECTORIZED, loop_position(journal, loop),
                         "this loop is not vectorized", root_cause(loop, obstacle)));
}
