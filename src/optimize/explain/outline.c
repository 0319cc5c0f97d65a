#include "optimize/explain/outline.h"

#include "support/digraph.h"

// All that a macro inserts has one position, so the name of the procedure helps to tell it apart.
static const void *key_of(Position position, value name) {
  return FROM_BITS((uintptr_t)position.offset << 32 | (uint32_t)bits_of(name));
}

Spot *spot_at(const Outline *outline, const Origin *origin) {
  return origin && origin->position.offset
             ? map_get(&outline->spots, key_of(origin->position, origin->procedure))
             : NULL;
}

Procedure *procedure_for(const Outline *outline, const Function *function) {
  return map_get(&outline->procedures, key_of(function->origin->position, function->name));
}

const Procedure *outermost(const Procedure *procedure) {
  while (procedure->outer) procedure = procedure->outer;
  return procedure;
}

typedef struct {
  Arena *arena;
  Outline *outline;
  Procedure *procedures; // by function index, like the vertices
  Digraph references, tail_calls;
} Survey;

static Spot *add_spot(Survey *survey, const Origin *origin, Procedure *home, bool *survives) {
  // A small built-in procedure has been lowered in place, and belongs to no one caller.
  while (origin->caller) origin = origin->caller;
  Spot *spot = spot_at(survey->outline, origin);
  if (spot) return spot;
  spot = NEW(survey->arena, Spot);
  *spot = (Spot){.home = home, .survives = survives};
  const void *place = position_key(origin->position);
  if (place && !map_get(&survey->outline->homes, place))
    map_put(survey->arena, &survey->outline->homes, place, home);
  map_put(survey->arena, &survey->outline->spots, key_of(origin->position, origin->procedure),
          spot);
  return spot;
}

static void note_use(Procedure *used, Position position, bool is_among_several) {
  if (!position.offset) return;
  if (!used->used_at.offset) used->used_at = position;
  used->has_several_uses |= is_among_several || used->used_at.offset != position.offset;
}

static void add_use(Survey *survey, const Node *user, const Function *function) {
  add_edge(&survey->references, user->block->function->index, function->index);
  note_use(&survey->procedures[function->index], user_position(user->origin), false);
}

static void survey_call(Survey *survey, const Block *block, Spot *spot) {
  const Node *called = block->exit->operands.items[0];
  const Function *callee = known_function(called);
  spot->is_awaited = !is_tail_call(block);
  spot->calls_variable = !callee && called->op != OP_LOAD;
  spot->home->calls_variable |= spot->calls_variable;
  spot->callee = callee ? &survey->procedures[callee->index] : NULL;
  if (callee && is_tail_call(block))
    add_edge(&survey->tail_calls, block->function->index, callee->index);
}

static void survey_function(Survey *survey, const Function *function) {
  Procedure *home = &survey->procedures[function->index];
  bool **survivals = NEW_ARRAY(survey->arena, bool *, function->blocks.count);
  FOR_EACH (block, function->blocks) {
    const Block *before = block->predecessors.count == 1 ? block->predecessors.items[0] : NULL;
    bool *survives = survivals[block->index] =
        before && before->targets.count == 1 ? survivals[before->index] : NEW(survey->arena, bool);
    FOR_EACH_NODE (node, block) {
      Spot *spot = add_spot(survey, node->origin, home, survives);
      if (node->op == OP_CLOSURE) survey->procedures[node->function->index].outer = home;
      if (node->op == OP_CALL && !node->primitive) survey_call(survey, block, spot);
      if (node->op == OP_LOAD && node->global->writers.count)
        add_use(survey, node, node->global->writers.items[0]->block->function);
      if (node->op == OP_CLOSURE) add_use(survey, node, node->function);
      FOR_EACH (used, node->operands) {
        if (!known_function(used)) continue;
        add_use(survey, node, used->function);
        survey->procedures[used->function->index].is_passed |=
            node->op != OP_CALL || used_index > 0;
      }
    }
  }
}

static void find_recursions(Survey *survey) {
  Components circles = find_components(&survey->tail_calls);
  FOR_EACH (circle, circles) {
    Procedures members = {0};
    FOR_EACH (index, circle.vertices)
      if (circle.is_cycle) PUSH(survey->arena, members, &survey->procedures[index]);
    FOR_EACH (member, members) member->circle = members;
  }
  // Backwards, so that a procedure comes before those that it uses.
  Components groups = find_components(&survey->references);
  for (size_t number = groups.count; number--;)
    FOR_EACH (index, groups.items[number].vertices) {
      Procedure *procedure = &survey->procedures[index];
      procedure->is_recursive = groups.items[number].is_cycle;
      if (is_users(procedure->position)) continue;
      FOR_EACH (used, survey->references.successors[index])
        note_use(&survey->procedures[used], procedure->used_at, procedure->has_several_uses);
    }
}

void take_outline(Program *program, Outline *outline) {
  Arena *arena = program->arena;
  size_t count = program->functions.count;
  Survey survey = {arena, outline, NEW_ARRAY(arena, Procedure, count), new_digraph(arena, count),
                   new_digraph(arena, count)};
  FOR_EACH (function, program->functions) {
    Procedure *procedure = &survey.procedures[function->index];
    *procedure = (Procedure){.name = function->name, .position = function->origin->position};
    FOR_EACH (parameter, function->entry->parameters)
      PUSH(arena, procedure->parameters, parameter->name);
    if (procedure->position.offset && !procedure_for(outline, function))
      map_put(arena, &outline->procedures, key_of(procedure->position, function->name), procedure);
    // A top-level form may start at the same place as the loop that is all of it.
    const void *place = position_key(procedure->position);
    if (place && !function->runs_once) map_put(arena, &outline->homes, place, procedure);
  }
  FOR_EACH (function, program->functions) survey_function(&survey, function);
  find_recursions(&survey);
}
