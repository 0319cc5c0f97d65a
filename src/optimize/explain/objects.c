// The objects that repeated code still makes, and those that it no longer does.
#include "optimize/explain/reading.h"
#include "optimize/higher_order/unbox.h"
#include "optimize/tools/callers.h"
#include "optimize/tools/effects.h"

typedef struct {
  Reading *reading;
  Journal *journal;
  Map users;       // for each node, a Nodes
  Map assignments; // for each record type, a store into one of its fields
  Nodes *callers;
  bool *allocates;       // by function index: it is a library's, and makes objects
  Map made, taken_apart; // by spot
} Objects;

static bool is_fresh(const Node *node) { return makes_object(node); }

static bool makes_objects(const Objects *objects, const Node *node) {
  return is_fresh(node) ||
         (node->op == OP_CALL && node->function && objects->allocates[node->function->index]);
}

// Where an object goes: the parameters that it is passed to, and what else is done with it.
typedef struct {
  Nodes carriers;
  Map is_carrier, has_returned;
  bool goes_round; // it comes back to a loop's head, or to a recursion
  bool is_opened;
  bool is_structure; // one such object holds another, so they are meant to stay
  Obstacle obstacle;
} Journey;

static void reach(Objects *objects, Journey *journey, Node *carrier) {
  if (map_get(&journey->is_carrier, carrier)) return;
  map_put(objects->journal->arena, &journey->is_carrier, carrier, carrier);
  PUSH(objects->journal->arena, journey->carriers, carrier);
  const Block *block = carrier->block;
  journey->goes_round |=
      carrier->op == OP_PARAMETER &&
      (block->is_loop_head || (block == block->function->entry && block->function->is_recursive));
}

static void follow_return(Objects *objects, Journey *journey, Function *function) {
  if (map_get(&journey->has_returned, function)) return;
  map_put(objects->journal->arena, &journey->has_returned, function, function);
  FOR_EACH (call, objects->callers[function->index])
    if (is_tail_call(call->block))
      follow_return(objects, journey, call->block->function);
    else
      reach(objects, journey, call->block->targets.items[0]->parameters.items[0]);
}

static const char *complaint_about(const Node *user) {
  if (user->op == OP_CALL) return "passes it to a procedure that is not known";
  if (user->op == OP_RETURN) return "returns it to a caller that is not known";
  if (user->op == OP_CLOSURE) return "holds it";
  if (user->op == OP_BRANCH) return "may find another value in its place";
  if (user->op == OP_STORE) return "stores it";
  bool compares = is_primitive(user, PRIMITIVE_is_eq) || is_primitive(user, PRIMITIVE_is_eqv);
  return compares ? "can tell it from a copy" : "needs the whole object";
}

static void follow_use(Objects *objects, Journey *journey, const Node *user, size_t index) {
  const Node *maker = journey->carriers.items[0];
  Function *function = user->block->function;
  if (only_inspects(user, index, maker) || is_primitive(user, PRIMITIVE_record_ref_double)) {
    journey->is_opened = true;
  } else if (user->op == OP_JUMP) {
    reach(objects, journey, user->block->targets.items[0]->parameters.items[index]);
  } else if (user->op == OP_CALL && user->function && index > 0) {
    reach(objects, journey, user->function->entry->parameters.items[index - 1]);
  } else if (user->op == OP_RETURN && index > 0) {
    journey->is_structure = true; // it is returned as a field of an object that is unboxed
  } else if (user->op == OP_RETURN && !function->escapes) {
    follow_return(objects, journey, function);
  } else if (first_field(maker)
                 ? first_field(user) && user->operands.items[0] == maker->operands.items[0]
                 : is_primitive(user, PRIMITIVE_cons) || is_primitive(user, PRIMITIVE_open_pair) ||
                       is_primitive(user, PRIMITIVE_close_pair)) {
    journey->is_structure = true;
  } else if (user->block->exit->op != OP_UNREACHABLE &&
             (!journey->obstacle.node || (user->op == OP_PRIMITIVE && !is_fresh(user) &&
                                          journey->obstacle.node->op == OP_CLOSURE))) {
    give_up(&journey->obstacle, user, complaint_about(user));
  }
}

// What keeps whole a pair or record that is only the state of a loop. Otherwise its node is NULL.
static Obstacle obstacle_to_unboxing(Objects *objects, Node *maker) {
  enum { CARRIERS_MAX = 200 };
  Journey journey = {0};
  if (!is_primitive(maker, PRIMITIVE_cons) && !first_field(maker)) return (Obstacle){0};
  reach(objects, &journey, maker);
  FOR_EACH (carrier, journey.carriers) {
    const Nodes *users = map_get(&objects->users, carrier);
    if (carrier_index == CARRIERS_MAX) return (Obstacle){0};
    if (!users) continue;
    FOR_EACH (user, *users)
      FOR_EACH (used, user->operands)
        if (used == carrier) follow_use(objects, &journey, user, used_index);
  }
  // One that is unboxed on its way round may still be built for a single use.
  bool is_state =
      (journey.goes_round && journey.is_opened) ||
      (first_field(maker) &&
       map_get(&objects->taken_apart, spot_at(objects->reading->outline, user_origin(maker))));
  if (!is_state || journey.is_structure) return (Obstacle){0};
  const Node *assignment =
      first_field(maker) ? map_get(&objects->assignments, maker->operands.items[0]) : NULL;
  if (assignment) return (Obstacle){assignment, "assigns a field of such records"};
  if (maker->operands.count > UNBOXED_FIELDS_MAX + first_field(maker))
    return (Obstacle){maker, "gives it too many fields to pass one by one"};
  return journey.obstacle;
}

static void read_missed_unboxing(Objects *objects, Node *node) {
  Journal *journal = objects->journal;
  Obstacle obstacle =
      is_written_by_user(node) ? obstacle_to_unboxing(objects, node) : (Obstacle){0};
  if (obstacle.node)
    add_note(objects->reading,
             missed_note(journal, FINDING_UNBOXED, written_at(journal, node),
                         SAY(journal, "%s is not unboxed", object_text(journal, node)), obstacle));
}

static void survey_node(Objects *objects, Node *node) {
  Arena *arena = objects->journal->arena;
  FOR_EACH (used, node->operands) {
    if (is_static(used)) continue;
    Nodes *users = map_get(&objects->users, used);
    if (!users) map_put(arena, &objects->users, used, users = NEW(arena, Nodes));
    PUSH(arena, *users, node);
  }
  if (is_primitive(node, PRIMITIVE_record_set) || is_primitive(node, PRIMITIVE_record_set_double))
    map_put(arena, &objects->assignments, node->operands.items[1], node);
  const Block *block = node->block;
  if (!makes_objects(objects, node) || block->is_cold || block->exit->op == OP_UNREACHABLE) return;
  objects->allocates[block->function->index] |=
      !is_users(block->function->origin->position) && !user_origin(node);
  const Spot *spot = spot_at(objects->reading->outline, user_origin(node));
  if (spot) map_put(arena, &objects->made, spot, node);
}

static void read_unboxed(Objects *objects) {
  FOR_EACH (constructor, objects->journal->taken_apart) {
    const Spot *spot = spot_at(objects->reading->outline, user_origin(constructor));
    if (spot) map_put(objects->journal->arena, &objects->taken_apart, spot, constructor);
    // A call's rest list, an assigned variable's box and a library's workings are not the user's.
    bool is_written = first_field(constructor)
                          ? is_users(constructor->origin->position)
                          : spot && !spot->callee && !spot->calls_variable &&
                                user_origin(constructor) == constructor->origin &&
                                !is_primitive(constructor, PRIMITIVE_make_box);
    if (spot && is_written && *spot->survives && !map_get(&objects->made, spot))
      add_finding(objects->reading, FINDING_UNBOXED, written_at(objects->journal, constructor),
                  SAY(objects->journal, "%s is never built here: its fields are kept in variables",
                      object_text(objects->journal, constructor)));
  }
}

void read_objects(Reading *reading) {
  Functions functions = reading->program->functions;
  Arena *arena = reading->journal->arena;
  Objects objects = {.reading = reading,
                     .journal = reading->journal,
                     .callers = find_callers(reading->program, arena),
                     .allocates = NEW_ARRAY(arena, bool, functions.count)};
  FOR_EACH (function, functions)
    FOR_EACH (block, function->blocks)
      FOR_EACH_NODE (node, block) survey_node(&objects, node);
  read_unboxed(&objects);
  Nodes makers = {0};
  FOR_EACH (function, functions)
    FOR_EACH (block, function->blocks)
      FOR_EACH_NODE (node, block)
        if (makes_objects(&objects, node) && is_repeated(reading, block)) PUSH(arena, makers, node);
  FOR_EACH (maker, makers) read_missed_unboxing(&objects, maker);
  read_allocations(reading, makers);
}
