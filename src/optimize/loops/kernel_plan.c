#include "optimize/loops/kernel_plan.h"

#include <stdlib.h>

#include "ir/graph.h"
#include "optimize/loops/induction.h"

static size_t place_among_parameters(const Block *head, const Node *node) {
  size_t place = 0;
  while (place < head->parameters.count && head->parameters.items[place] != node) place++;
  return place;
}

// The value from outside the loop that the node always has, even on its cold paths, or NULL.
static Node *invariant_value(const Loop *loop, Node *node) {
  if (!loop_contains(loop, node->block)) return node;
  size_t place = place_among_parameters(loop->head, node);
  if (place == loop->head->parameters.count) return NULL;
  FOR_EACH (latch, loop->latches)
    if (latch->exit->operands.items[place] != node) return NULL;
  return loop->head->dominator->exit->operands.items[place];
}

static bool find_test(Extraction *extraction) {
  const Loop *loop = extraction->loop;
  const Block *head = loop->head;
  Node *test = head->exit->op == OP_BRANCH ? head->exit->operands.items[0] : NULL;
  if (!test || test->block != head || test->uses != 1 || test->op != OP_PRIMITIVE ||
      test->primitive->arguments[0] != TYPE_FIXNUM || test->representation != AS_BOOL)
    return false;
  FOR_EACH (node, head->body)
    if (has_effect(node)) return false;
  FOR_EACH (latch, loop->latches)
    if (latch->exit->op != OP_JUMP) return false;
  bool holds = loop_contains(loop, head->targets.items[0]);
  extraction->test = test;
  extraction->onward = head->targets.items[!holds];
  extraction->out = head->targets.items[holds];
  Comparison comparison = read_comparison(extraction->program, test, holds);
  if (!comparison.left || comparison.relation == IS_EQUAL || loop_contains(loop, extraction->out))
    return false;
  if (!invariant_value(loop, comparison.right)) comparison = mirror_comparison(comparison);
  extraction->relation = comparison.relation;
  extraction->bound = invariant_value(loop, comparison.right);
  extraction->counter_place = place_among_parameters(head, comparison.left);
  return extraction->bound && extraction->counter_place < head->parameters.count;
}

// Whether the lane is the variable as the trip found it, though perhaps in another form.
static bool is_unchanged(const Lane *lane, const Lane *before) {
  return lane == before ||
         (lane->op == LANE_CONVERT && lane->operands[0] == before && before->form == FORM_WORD);
}

// The constant that the lane adds to the variable, or 0.
static int64_t constant_step_of(const Lane *lane, const Lane *before) {
  bool adds = applies(lane, PRIMITIVE_fixnum_add);
  if (!adds && !applies(lane, PRIMITIVE_fixnum_subtract)) return 0;
  size_t side = !adds || is_known_integer(lane->operands[1]);
  if (!is_known_integer(lane->operands[side]) || !is_unchanged(lane->operands[!side], before) ||
      labs(known_integer(lane->operands[side])) > INT32_MAX)
    return 0;
  return known_integer(lane->operands[side]) * (adds ? 1 : -1);
}

// Tells whether the trip bears out the pace that the variable was taken to have, or else raises it.
static bool confirm_pace(LoopVariable *variable) {
  const Lane *before = variable->before;
  const Lane *after = variable->after;
  if (variable->pace == PACE_VARYING || is_unchanged(after, before)) return true;
  if (variable->pace == PACE_LINEAR && after->pace == PACE_LINEAR &&
      after->operands[1] == before->operands[1] &&
      constant_step_of(after->operands[0], before->operands[0]) == variable->step)
    return true;
  variable->step = variable->pace == PACE_FIXED ? constant_step_of(after, before) : 0;
  variable->pace = variable->step ? PACE_LINEAR : PACE_VARYING;
  return false;
}

// No trip that a kernel does can fail or make a call, so it may keep a global to itself meanwhile.
static LoopVariables list_variables(Program *program, const Loop *loop) {
  LoopVariables variables = {0};
  FOR_EACH (parameter, loop->head->parameters)
    PUSH(program->arena, variables, (LoopVariable){.node = parameter});
  FOR_EACH (block, loop->blocks)
    FOR_EACH (node, block->is_cold ? NO_NODES : block->body) {
      bool is_new = node->op == OP_LOAD || node->op == OP_STORE;
      FOR_EACH (variable, variables) is_new &= variable.node->global != node->global;
      if (!is_new) continue;
      Node *load = new_node(program, OP_LOAD, node->origin);
      load->global = node->global;
      load->type = ANY_TYPE;
      load->is_early = true;
      PUSH(program->arena, variables, (LoopVariable){.node = load});
    }
  return variables;
}

// Takes every variable to be fixed at first, and tries again until the trip agrees.
static bool find_paces(Extraction *extraction) {
  Program *program = extraction->program;
  extraction->variables = list_variables(program, extraction->loop);
  for (bool are_confirmed = false; !are_confirmed;) {
    extraction->builder = (Builder){program, .kernel = NEW(program->arena, Kernel)};
    if (!flatten_trip(&extraction->builder, extraction->loop, extraction->variables)) return false;
    are_confirmed = true;
    for (size_t place = 0; place < extraction->variables.count; place++)
      are_confirmed &= confirm_pace(&extraction->variables.items[place]);
  }
  return true;
}

static bool counts_by_one(Extraction *extraction) {
  Relation relation = extraction->relation;
  bool may_rise = relation != IS_ABOVE && relation != IS_AT_LEAST;
  bool may_fall = relation != IS_BELOW && relation != IS_AT_MOST;
  return (may_rise && direction(extraction) == 1) || (may_fall && direction(extraction) == -1) ||
         give_up(&extraction->builder.obstacle, extraction->test,
                 "tests something other than a counter that goes up or down by one");
}

Places places_of_results(const Extraction *extraction) {
  Arena *arena = extraction->program->arena;
  Places places = {0};
  PUSH(arena, places, extraction->counter_place);
  for (Pace pace = PACE_LINEAR; pace <= PACE_VARYING; pace++)
    for (size_t place = 0; place < extraction->variables.count; place++)
      if (extraction->variables.items[place].pace == pace && place != extraction->counter_place)
        PUSH(arena, places, place);
  return places;
}

// What one of the loop's variables is at first. A loop that has a generic copy is entered through a
// block that the copy comes back to as well, and this looks through that.
static const Node *first_value(const Node *node) {
  if (node->op != OP_PARAMETER) return node;
  const Node *first = NULL;
  FOR_EACH (way_in, node->block->predecessors) {
    if (way_in->is_cold || dominates(node->block, way_in)) continue;
    if (first || way_in->exit->op != OP_JUMP) return node;
    first = way_in->exit->operands.items[place_among_parameters(node->block, node)];
  }
  return first ? first : node;
}

static const Node *start_of(const Node *parameter) { return first_value(first_value(parameter)); }

// Whether a fixed lane is the same whenever the loop starts.
static bool starts_constant(const Loop *loop, const Lane *lane) {
  FOR_EACH_OPERAND (used, lane)
    if (!starts_constant(loop, used)) return false;
  if (lane->op != LANE_GIVEN) return lane->op != LANE_LOAD;
  return is_static(lane->given->block == loop->head ? start_of(lane->given) : lane->given);
}

// A scanner takes up its text where it left off, and finds the end of a token within a few trips.
static bool is_scanner(const Extraction *extraction, const Cell *cell) {
  return extraction->builder.kernel->is_search && array_type(cell) == TYPE_STRING &&
         is_integer_lane(cell->step, 1) && !starts_constant(extraction->loop, cell->base);
}

// A kernel takes the C compiler long, and costs a few instructions whenever its loop starts.
static bool is_worthwhile(Extraction *extraction) {
  const Kernel *kernel = extraction->builder.kernel;
  Obstacle *obstacle = &extraction->builder.obstacle;
  const Node *start = start_of(extraction->loop->head->parameters.items[extraction->counter_place]);
  if (is_fixnum_constant(start) && is_fixnum_constant(extraction->bound) &&
      labs(fixnum_value(extraction->bound->constant) - fixnum_value(start->constant)) <
          trips_before_kernel(kernel) + fewest_trips(kernel))
    return give_up(obstacle, extraction->test, "ends it after too few trips");
  bool has_work = kernel->reductions.count;
  FOR_EACH (cell, kernel->cells) {
    if (is_scanner(extraction, cell))
      return give_up(obstacle, cell->access, "searches from the middle of a text, as for a token");
    has_work |= cell->after || (kernel->is_search && cell->before->pace == PACE_VARYING);
  }
  return has_work;
}

bool plan_kernel(Extraction *extraction) {
  Builder *builder = &extraction->builder;
  if (!find_test(extraction))
    return give_up(&builder->obstacle, extraction->loop->head->exit,
                   "does not begin each trip by testing a counter against a fixed bound");
  if (!find_paces(extraction)) return false;
  extraction->has_trip = true;
  Kernel *kernel = builder->kernel;
  Places places = places_of_results(extraction);
  if (!counts_by_one(extraction)) return false;
  if (places.count > RESULTS_MAX)
    return give_up(&builder->obstacle, extraction->test, "is in a loop with too many variables");
  FOR_EACH (place, places) {
    const LoopVariable *variable = &extraction->variables.items[place];
    if (variable->pace != PACE_LINEAR) continue;
    PUSH(extraction->program->arena, kernel->stepped, variable->before);
    confine(builder, variable->after, integer_lane(builder, FIXNUM_MIN),
            integer_lane(builder, FIXNUM_MAX));
  }
  kernel->bound = in_form(builder, given_lane(builder, extraction->bound), FORM_INTEGER);
  kernel->reaches_bound = extraction->relation == IS_AT_MOST || extraction->relation == IS_AT_LEAST;
  if (!find_reductions(builder, extraction->variables) ||
      !check_cells(builder, &extraction->provisos) || !choose_ranges(builder))
    return false;
  return is_worthwhile(extraction);
}
