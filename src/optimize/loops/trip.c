// Takes the branches out of one trip of a loop.
//
//   if a[i] < 0 then y = 0 else y = a[i] * k     =>     x = a[i]; y = select(x < 0, 0, x * k)
//
// The operations of all the blocks are done, and a choice is made where paths meet. That is safe
// since lanes have no effects. A check counts only in the trips that would have run its block. An
// edge that leaves the loop, or goes to cold code, rejects the trips that would take it.
#include "optimize/loops/trip.h"

#include "optimize/tools/effects.h"

typedef struct {
  Lane *when;
  Lane **tests; // by target: whether it is taken, if no earlier one is
  Memory memory;
  Lane **globals; // by the place of the variable: what each one holds
} Visit;

typedef struct {
  Builder *builder;
  const Loop *loop;
  LoopVariables variables;
  Arena arena;
  Map lanes;  // by node
  Map visits; // by block, for those that the fast path reaches
} Trip;

static Lane *lane_of(Trip *trip, Node *node) {
  Lane *lane = map_get(&trip->lanes, node);
  return refined(trip->builder, lane ? lane : given_lane(trip->builder, node));
}

static bool is_followed(const Trip *trip, const Block *target) {
  return loop_contains(trip->loop, target) && !target->is_cold;
}

static void enter(Trip *trip, const Block *block) {
  trip->builder->block = block;
  trip->builder->when = ((Visit *)map_get(&trip->visits, block))->when;
}

// Something that is wanted on arrival at a block, and depends on the way there.
typedef struct {
  enum { WHETHER_IT_ARRIVES, PARAMETER, CELL, GLOBAL } what;
  const Block *join;
  size_t index;
  Map answers; // by block
} Question;

static Lane *answer_on_edge(Trip *trip, const Question *question, const Block *from) {
  Builder *builder = trip->builder;
  if (question->what == WHETHER_IT_ARRIVES) return constant_lane(builder, TRUE);
  const Visit *visit = map_get(&trip->visits, from);
  if (question->what == GLOBAL) return visit->globals[question->index];
  if (question->what == CELL) {
    Lane *stored = visit->memory.stored[question->index];
    return stored ? stored : builder->kernel->cells.items[question->index]->before;
  }
  Builder saved = *builder;
  enter(trip, from);
  Lane *lane = lane_of(trip, from->exit->operands.items[question->index]);
  // The parameter is only ever a flonum, so the word that it is given is one.
  if (question->join->parameters.items[question->index]->representation == AS_DOUBLE)
    lane = in_form(builder, lane, FORM_REAL);
  builder->block = saved.block;
  builder->when = saved.when;
  return lane;
}

// The answer for a trip that has come to the end of this block. NULL if any will do.
static Lane *answer_from(Trip *trip, Question *question, const Block *block) {
  Lane *answer = map_get(&question->answers, block);
  if (answer) return answer;
  const Block *head = trip->loop->head;
  const Visit *visit = map_get(&trip->visits, block);
  for (size_t index = block->targets.count; index--;) {
    const Block *target = block->targets.items[index];
    if (!is_followed(trip, target)) continue;
    Lane *way = NULL;
    if (target == question->join)
      way = answer_on_edge(trip, question, block);
    else if (target != head && (question->join == head || target->index < question->join->index))
      way = answer_from(trip, question, target);
    else if (question->what == WHETHER_IT_ARRIVES)
      way = constant_lane(trip->builder, FALSE);
    if (way) answer = answer ? choose(trip->builder, visit->tests[index], way, answer) : way;
  }
  if (answer) map_put(&trip->arena, &question->answers, block, answer);
  return answer;
}

static Lane *ask(Trip *trip, Question question) {
  const Block *join = question.join;
  return answer_from(trip, &question, join == trip->loop->head ? join : join->dominator);
}

static Memory memory_on_arrival(Trip *trip, const Block *join) {
  Memory memory = {0};
  FOR_EACH (cell, trip->builder->kernel->cells) {
    Lane *held = ask(trip, (Question){CELL, join, .index = cell_index});
    if (held != cell->before) memory.stored[cell_index] = held;
  }
  return memory;
}

// If the node only guards the fast path against other types, the form that it lets through.
static Form form_guarded_by(const Trip *trip, const Node *node) {
  const Block *block = node->block;
  bool is_guard = block->exit->op == OP_BRANCH && block->exit->operands.items[0] == node &&
                  node->uses == 1 && block->targets.items[1]->is_cold &&
                  is_followed(trip, block->targets.items[0]);
  TypeName type = node->primitive->tests;
  return is_guard && !type_descriptions[type].is_narrower ? form_of_type(type) : FORM_WORD;
}

static bool works_on_bare_words(const Primitive *primitive) {
  for (unsigned index = 0; index < primitive->argument_count; index++)
    if (primitive->arguments[index] == TYPE_WORD) return true;
  return primitive->result == TYPE_WORD;
}

static Lane *use_global(Trip *trip, Node *node, Visit *visit) {
  size_t place = 0;
  while (trip->variables.items[place].node->global != node->global) place++;
  if (node->op == OP_STORE) visit->globals[place] = lane_of(trip, node->operands.items[0]);
  return visit->globals[place];
}

static Lane *translate_node(Trip *trip, Node *node, Visit *visit) {
  Builder *builder = trip->builder;
  builder->source = node;
  if (node->op == OP_LOAD || node->op == OP_STORE) return use_global(trip, node, visit);
  if (changes_state(node) && !is_indexed_access(node)) return refuse(builder, "has an effect");
  // Nothing in a kernel may box its result, as all would if representations had not been chosen.
  if (node->op != OP_PRIMITIVE || node->operands.count > LANE_OPERANDS_MAX || node->is_spread ||
      node->representation != node->primitive->returns || works_on_bare_words(node->primitive))
    return refuse(builder, "has no vector instruction");
  Lane *operands[LANE_OPERANDS_MAX] = {0};
  FOR_EACH (used, node->operands) operands[used_index] = lane_of(trip, used);
  if (is_indexed_access(node)) return translate_access(builder, node, operands, &visit->memory);
  if (form_guarded_by(trip, node) == FORM_WORD)
    return translate_operation(builder, node->primitive, operands);
  in_form(builder, operands[0], form_guarded_by(trip, node));
  return constant_lane(builder, TRUE);
}

static void translate_exit(Trip *trip, const Block *block, Visit *visit) {
  Builder *builder = trip->builder;
  Node *exit = block->exit;
  builder->source = exit;
  if (exit->op == OP_CALL) refuse(builder, "is a call");
  if (exit->op != OP_BRANCH && exit->op != OP_SWITCH) return;
  visit->tests = NEW_ARRAY(&trip->arena, Lane *, block->targets.count);
  Lane *subject = lane_of(trip, exit->operands.items[0]);
  Lane *goes_on = constant_lane(builder, TRUE); // no earlier target was taken
  FOR_EACH (target, block->targets) {
    Lane *test = constant_lane(builder, TRUE);
    if (target_index + 1 < block->targets.count)
      test = exit->op == OP_BRANCH
                 ? in_form(builder, subject, FORM_TRUTH)
                 : are_eqv(builder, subject, lane_of(trip, exit->operands.items[target_index + 1]));
    visit->tests[target_index] = test;
    Lane *is_taken = both(builder, goes_on, test);
    goes_on = both(builder, goes_on, negation(builder, test));
    if (is_followed(trip, target)) continue;
    builder->kernel->is_search |= !target->is_cold;
    reject(builder, target->is_cold ? is_taken : both(builder, builder->when, is_taken));
  }
}

// False if the fast path does not get there.
static bool arrive(Trip *trip, const Block *block, Visit *visit) {
  Builder *builder = trip->builder;
  bool is_reached = false;
  FOR_EACH (predecessor, block->predecessors) {
    is_reached |= map_get(&trip->visits, predecessor) != NULL;
    if (predecessor->index >= block->index) refuse(builder, "is in a loop of its own");
  }
  if (!is_reached || builder->obstacle.node) return false;
  enter(trip, block->dominator);
  visit->when =
      both(builder, builder->when, ask(trip, (Question){WHETHER_IT_ARRIVES, .join = block}));
  map_put(&trip->arena, &trip->visits, block, visit);
  enter(trip, block);
  visit->memory = memory_on_arrival(trip, block);
  for (size_t place = trip->loop->head->parameters.count; place < trip->variables.count; place++)
    visit->globals[place] = ask(trip, (Question){GLOBAL, block, .index = place});
  FOR_EACH (parameter, block->parameters)
    map_put(&trip->arena, &trip->lanes, parameter,
            ask(trip, (Question){PARAMETER, block, .index = parameter_index}));
  return true;
}

static Lane *lane_at_start(Builder *builder, const LoopVariable *variable) {
  Lane *start = given_lane(builder, variable->node);
  if (variable->pace == PACE_FIXED) return start;
  if (start->form == FORM_WORD) start = in_form(builder, start, FORM_INTEGER);
  if (variable->pace == PACE_VARYING)
    return add_lane(builder, (Lane){LANE_CARRIED, start->form, .operands = {start},
                                    .pace = PACE_VARYING, .is_carried = true});
  return linear_lane(builder, start, integer_lane(builder, variable->step));
}

static void translate_blocks(Trip *trip) {
  Builder *builder = trip->builder;
  const Block *head = trip->loop->head;
  FOR_EACH (block, trip->loop->blocks) {
    Visit *visit = NEW(&trip->arena, Visit);
    visit->globals = NEW_ARRAY(&trip->arena, Lane *, trip->variables.count);
    if (block == head) {
      visit->when = constant_lane(builder, TRUE);
      map_put(&trip->arena, &trip->visits, head, visit);
      enter(trip, head);
      for (size_t place = 0; place < trip->variables.count; place++) {
        LoopVariable *variable = &trip->variables.items[place];
        visit->globals[place] = variable->before = lane_at_start(builder, variable);
        map_put(&trip->arena, &trip->lanes, variable->node, variable->before);
      }
    } else if (block->is_cold || !arrive(trip, block, visit)) {
      continue;
    }
    FOR_EACH (node, block->body)
      if (!builder->obstacle.node && node != head->exit->operands.items[0])
        map_put(&trip->arena, &trip->lanes, node, translate_node(trip, node, visit));
    if (block != head && !builder->obstacle.node) translate_exit(trip, block, visit);
    if (builder->obstacle.node) return;
  }
}

static void come_round(Trip *trip) {
  Builder *builder = trip->builder;
  const Block *head = trip->loop->head;
  enter(trip, head);
  builder->source = head->exit;
  for (size_t place = 0; place < trip->variables.count; place++) {
    Lane *after = ask(trip, (Question){place < head->parameters.count ? PARAMETER : GLOBAL, head,
                                       .index = place});
    trip->variables.items[place].after = after ? after : refuse(builder, "has no fast path");
  }
  if (builder->obstacle.node) return;
  Memory memory = memory_on_arrival(trip, head);
  FOR_EACH (cell, builder->kernel->cells) cell->after = memory.stored[cell_index];
}

bool flatten_trip(Builder *builder, const Loop *loop, LoopVariables variables) {
  Trip trip = {builder, loop, .variables = variables};
  builder->source = loop->head->exit;
  translate_blocks(&trip);
  if (!builder->obstacle.node) come_round(&trip);
  arena_free(&trip.arena);
  return !builder->obstacle.node;
}
