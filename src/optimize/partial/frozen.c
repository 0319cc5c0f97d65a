// The analysis goes backwards, from the operations that store into an object, or that put it where
// the analysis cannot follow. For each value it finds the parts that are *exposed* so.
//
//   (set-cdr! (assq key counts) 1)       exposes the entries of `counts`, but not its own pairs
//   (cdr (assq key table))               exposes nothing, although `assq` is the same function
//
// A function is summed up by what it exposes of each argument, and by the parts of each that it may
// return. So its callers are kept apart. Flow analysis would put all the lists that ever reach
// `assq` in one space, and in a large program one of those is sure to change.
#include "optimize/partial/frozen.h"

#include "ir/graph.h"
#include "ir/sweep.h"
#include "optimize/flow/flow.h"
#include "optimize/partial/paths.h"
#include "optimize/tools/effects.h"
#include "runtime/data/pair.h"
#include "runtime/data/vector.h"

#define KINDS_FOLLOWED (KINDS(PAIR) | KINDS(VECTOR) | KINDS(BOX))

// What becomes of a value.
typedef struct Fate {
  Paths exposed;              // by its own function, or by one that this calls
  Paths returned;             // the parts that its function may return
  const struct Fate *results; // of that function, in all its callers
} Fate;

typedef enum {
  RULE_READ,   // `cause` is the part of the value that `step` leads to
  RULE_HELD,   // the value is that part of `cause`
  RULE_PASSED, // the value is passed to the parameter `cause`, in a call that gives `result`
  RULE_SHARED, // the value is a global, a field or a result, and some function has it as `cause`
  RULE_BLAMED, // the value may be an irritant of an error, and `cause` is all irritants
} RuleKind;

typedef struct {
  RuleKind kind;
  Paths step;
  Fate *fate;
  const Fate *cause, *result;
} Rule;

typedef struct {
  value literal;
  const Fate *fate;
} LiteralUse;

typedef ARRAY(Fate *) Fates;

typedef struct {
  Program *program;
  Arena arena;
  Fate *fates;     // by node index
  unsigned *plain; // likewise: the tests above the present block that show it to be none of ours
  Fate *results;   // by function index
  Fate *returning; // likewise: the fate of a value that it returns
  Map shared;      // from a global, record type or function to the Fates of its slots
  Fate irritants;
  ARRAY(Rule) rules;
  ARRAY(LiteralUse) literals;
} Analysis;

static Paths exposed_anywhere(const Fate *fate) {
  return fate->exposed |
         (fate->returned ? follow_paths(fate->returned, fate->results->exposed) : 0);
}

static Fate *shared_fate(Analysis *analysis, const void *owner, size_t slot) {
  Fates *slots = map_get(&analysis->shared, owner);
  if (!slots)
    map_put(&analysis->arena, &analysis->shared, owner, slots = NEW(&analysis->arena, Fates));
  while (slots->count <= slot) PUSH(&analysis->arena, *slots, NEW(&analysis->arena, Fate));
  return slots->items[slot];
}

static Fate *new_fate(Analysis *analysis, const Function *function) {
  Fate *fate = NEW(&analysis->arena, Fate);
  fate->results = &analysis->results[function->index];
  return fate;
}

static Fate *fate_of(Analysis *analysis, const Node *node) { return &analysis->fates[node->index]; }

// NULL if the operand is certainly none of the objects that are followed.
static Fate *operand_fate(Analysis *analysis, const Node *node, size_t index) {
  const Node *used = node->operands.items[index];
  if (!(used->type.kinds & KINDS_FOLLOWED)) return NULL;
  if (used->op != OP_CONSTANT) return analysis->plain[used->index] ? NULL : fate_of(analysis, used);
  Fate *fate = new_fate(analysis, node->block->function);
  PUSH(&analysis->arena, analysis->literals, ((LiteralUse){used->constant, fate}));
  return fate;
}

static void add_rule(Analysis *analysis, RuleKind kind, Fate *fate, const Fate *cause, Paths step) {
  if (fate) PUSH(&analysis->arena, analysis->rules, ((Rule){kind, step, fate, cause, NULL}));
}

static void move(Analysis *analysis, const Node *node, size_t index, const Fate *destination) {
  add_rule(analysis, RULE_READ, operand_fate(analysis, node, index), destination, PATHS_ITSELF);
}

static void expose(Analysis *analysis, const Node *node, size_t index, Paths paths) {
  Fate *fate = operand_fate(analysis, node, index);
  if (fate) fate->exposed |= paths;
}

static void store_field(Analysis *analysis, const Node *node, size_t index, value type,
                        size_t field) {
  if (reflects_on(analysis->program, type))
    expose(analysis, node, index, PATHS_ALL);
  else
    move(analysis, node, index, shared_fate(analysis, type, field));
}

// For a primitive that no other rule covers.
static Paths exposed_by(const Analysis *analysis, const Node *node, size_t index) {
  const Primitive *primitive = node->primitive;
  if (node->is_spread) return PATHS_BEYOND_SPINE;
  switch (primitive->id) {
  case PRIMITIVE_set_car:
  case PRIMITIVE_set_cdr:
  case PRIMITIVE_box_set:
  case PRIMITIVE_vector_set:
  case PRIMITIVE_smelt_vector_fill: return index == 0 ? PATHS_ITSELF : PATHS_ALL;
  case PRIMITIVE_smelt_vector_copy_into: return index == 0 ? PATHS_ITSELF : PATHS_BEYOND_SPINE;
  case PRIMITIVE_smelt_append:
  case PRIMITIVE_smelt_reverse:
  case PRIMITIVE_smelt_list_to_vector:
  case PRIMITIVE_smelt_vector_to_list:
  case PRIMITIVE_smelt_vector_copy: return index == 0 ? PATHS_BEYOND_SPINE : PATHS_ALL;
  case PRIMITIVE_smelt_make_error: return 0;
  case PRIMITIVE_smelt_raise:
    return analysis->program->uses_primitive[PRIMITIVE_set_raise_hook] ? PATHS_ALL : 0;
  default: break;
  }
  bool may_take_one = index >= primitive->argument_count ||
                      type_descriptions[primitive->arguments[index]].kinds & KINDS_FOLLOWED;
  bool only_looks = primitive->tests != TYPE_ANY || is_generic_arithmetic(node) ||
                    (only_borrows(node) && !(state_written(primitive) & ~STATE_SYSTEM));
  return may_take_one && !only_looks ? PATHS_ALL : 0;
}

// What fails the check of `car` is no pair, and vectors are all blamed where they are made.
static bool may_blame(const Node *node, size_t index) {
  if (body_may_fail(node) || node->is_spread || is_primitive(node, PRIMITIVE_smelt_make_error))
    return true;
  return needs_check(node, index) && node->primitive->arguments[index] != TYPE_PAIR;
}

static void add_primitive_rules(Analysis *analysis, const Node *node) {
  Fate *result = fate_of(analysis, node);
  const Node *const *operands = (const Node *const *)node->operands.items;
  for (size_t index = 0; index < node->operands.count; index++)
    if (may_blame(node, index) && !is_primitive(node, PRIMITIVE_check_defined))
      add_rule(analysis, RULE_BLAMED, operand_fate(analysis, node, index), &analysis->irritants, 0);
  if (makes_object(node) && node->primitive->result == TYPE_VECTOR)
    add_rule(analysis, RULE_BLAMED, result, &analysis->irritants, 0);
  switch (node->is_spread ? NO_PRIMITIVE : node->primitive->id) {
  case PRIMITIVE_check_defined: move(analysis, node, 0, result); break;
  case PRIMITIVE_car:
  case PRIMITIVE_cdr:
  case PRIMITIVE_vector_ref:
  case PRIMITIVE_box_ref:
  case PRIMITIVE_boxed_parameter_value:
    add_rule(analysis, RULE_READ, operand_fate(analysis, node, 0), result,
             is_primitive(node, PRIMITIVE_cdr) ? PATHS_TAIL : PATHS_ELEMENT);
    break;
  case PRIMITIVE_smelt_vector:
  case PRIMITIVE_cons:
  case PRIMITIVE_make_box:
    for (size_t index = 0; index < node->operands.count; index++)
      add_rule(analysis, RULE_HELD, operand_fate(analysis, node, index), result,
               is_primitive(node, PRIMITIVE_cons) && index == 1 ? PATHS_TAIL : PATHS_ELEMENT);
    break;
  case PRIMITIVE_smelt_record:
    for (size_t index = 1; index < node->operands.count; index++)
      store_field(analysis, node, index, operands[0]->constant, index - 1);
    break;
  case PRIMITIVE_record_set:
    store_field(analysis, node, 3, operands[1]->constant, index_value(operands[2]->constant));
    break;
  case PRIMITIVE_record_ref:
    add_rule(analysis, RULE_SHARED,
             shared_fate(analysis, operands[1]->constant, index_value(operands[2]->constant)),
             result, 0);
    break;
  case PRIMITIVE_condition_message:
  case PRIMITIVE_condition_irritants:
    add_rule(analysis, RULE_SHARED, &analysis->irritants, result, 0);
    break;
  default:
    for (size_t index = 0; index < node->operands.count; index++)
      expose(analysis, node, index, exposed_by(analysis, node, index));
    break;
  }
}

static void add_call_rules(Analysis *analysis, const Node *call) {
  const Block *block = call->block;
  const Function *callee = call->function;
  if (!callee) {
    for (size_t index = 0; index < call->operands.count; index++) {
      bool is_spread = is_primitive(call, PRIMITIVE_smelt_apply) && index == 1;
      expose(analysis, call, index, is_spread ? PATHS_BEYOND_SPINE : PATHS_ALL);
      if (is_spread)
        add_rule(analysis, RULE_BLAMED, operand_fate(analysis, call, 1), &analysis->irritants, 0);
    }
    return;
  }
  Fate *result = &analysis->returning[block->function->index];
  if (block->targets.count) {
    result = new_fate(analysis, block->function);
    FOR_EACH (parameter, block->targets.items[0]->parameters)
      add_rule(analysis, RULE_READ, result, fate_of(analysis, parameter), PATHS_ITSELF);
  }
  add_rule(analysis, RULE_SHARED, &analysis->results[callee->index], result, 0);
  FOR_EACH (parameter, callee->entry->parameters) {
    Fate *argument = operand_fate(analysis, call, parameter_index + 1);
    add_rule(analysis, RULE_PASSED, argument, fate_of(analysis, parameter), 0);
    if (argument) LAST(analysis->rules).result = result;
  }
}

// Where operand `index` goes, for a node that only passes its operands on.
static const Fate *destination_of(Analysis *analysis, const Node *node, size_t index) {
  switch (node->op) {
  case OP_JUMP: return fate_of(analysis, node->block->targets.items[0]->parameters.items[index]);
  case OP_RETURN: return &analysis->returning[node->block->function->index];
  case OP_CLOSURE: return shared_fate(analysis, node->function, index);
  default: return shared_fate(analysis, node->global, 0);
  }
}

static void add_rules(Analysis *analysis, const Node *node) {
  switch (node->op) {
  case OP_PRIMITIVE: add_primitive_rules(analysis, node); break;
  case OP_CALL: add_call_rules(analysis, node); break;
  case OP_LOAD:
  case OP_FREE:
    add_rule(analysis, RULE_SHARED,
             node->op == OP_LOAD ? shared_fate(analysis, node->global, 0)
                                 : shared_fate(analysis, node->function, node->slot),
             fate_of(analysis, node), 0);
    break;
  case OP_JUMP:
  case OP_RETURN:
  case OP_CLOSURE:
  case OP_STORE:
    for (size_t index = 0; index < node->operands.count; index++)
      move(analysis, node, index, destination_of(analysis, node, index));
    break;
  default: break;
  }
}

// The value that has passed a test such as `number?` on the only way into the block, or NULL.
static const Node *shown_plain(const Block *block) {
  const Block *above = block->predecessors.count == 1 ? block->predecessors.items[0] : NULL;
  if (!above || above->exit->op != OP_BRANCH || above->targets.items[0] != block) return NULL;
  const Node *test = above->exit->operands.items[0];
  if (test->op != OP_PRIMITIVE || type_descriptions[test->primitive->tests].kinds & KINDS_FOLLOWED)
    return NULL;
  return is_static(test->operands.items[0]) ? NULL : test->operands.items[0];
}

static void add_block_rules(Analysis *analysis, const Block *block) {
  const Node *plain = shown_plain(block);
  if (plain) analysis->plain[plain->index]++;
  FOR_EACH_NODE (node, block) add_rules(analysis, node);
  FOR_EACH (child, block->dominated) add_block_rules(analysis, child);
  if (plain) analysis->plain[plain->index]--;
}

static Fate consequence(Rule rule) {
  const Fate *cause = rule.cause;
  switch (rule.kind) {
  case RULE_READ:
    return (Fate){follow_paths(rule.step, cause->exposed), follow_paths(rule.step, cause->returned),
                  NULL};
  case RULE_HELD:
    // A summary cannot say that the result holds an argument, so that counts as exposing it.
    return (Fate){cause->returned & PATHS_ITSELF ? PATHS_ALL
                                                 : paths_within(cause->exposed, rule.step),
                  paths_within(cause->returned, rule.step), NULL};
  case RULE_PASSED:
    return (Fate){cause->exposed | follow_paths(cause->returned, rule.result->exposed),
                  follow_paths(cause->returned, rule.result->returned), NULL};
  case RULE_SHARED: return (Fate){exposed_anywhere(cause), 0, NULL};
  default: return (Fate){cause->exposed ? PATHS_ALL : 0, 0, NULL};
  }
}

static void solve(const Analysis *analysis) {
  // Uses come after definitions, and callers after callees, so neither direction suits all rules.
  size_t count = analysis->rules.count;
  for (bool has_grown = true, is_backwards = true; has_grown; is_backwards = !is_backwards) {
    has_grown = false;
    for (size_t step = 0; step < count; step++) {
      Rule rule = analysis->rules.items[is_backwards ? count - 1 - step : step];
      if (!(rule.cause->exposed | rule.cause->returned)) continue;
      Fate added = consequence(rule);
      has_grown |= added.exposed & ~rule.fate->exposed || added.returned & ~rule.fate->returned;
      rule.fate->exposed |= added.exposed;
      rule.fate->returned |= added.returned;
    }
  }
}

// `literals` maps an object to the Paths of its exposed parts, and perhaps this.
enum { VISITED = PATHS_ALL + 1 };

static void expose_literal(Analysis *analysis, Frozen *frozen, value literal, Paths paths) {
  typedef struct {
    value object;
    Paths paths;
  } Visit;
  ARRAY(Visit) pending = {0};
  PUSH(&analysis->arena, pending, ((Visit){literal, paths}));
  while (pending.count) {
    Visit visit = POP(pending);
    if (!is_pair(visit.object) && !is_vector(visit.object)) continue;
    if (analysis->irritants.exposed && is_vector(visit.object)) visit.paths = PATHS_ALL;
    uintptr_t before = (uintptr_t)map_get(&frozen->literals, visit.object);
    uintptr_t after = before | visit.paths | (analysis->irritants.exposed ? VISITED : 0);
    if (after == before) continue;
    map_put(frozen->arena, &frozen->literals, visit.object, FROM_BITS(after));
    Paths in_elements = paths_within(visit.paths, PATHS_ELEMENT);
    if (is_pair(visit.object)) {
      PUSH(&analysis->arena, pending,
           ((Visit){cdr(visit.object), paths_within(visit.paths, PATHS_TAIL)}));
      PUSH(&analysis->arena, pending, ((Visit){car(visit.object), in_elements}));
    } else {
      for (size_t index = 0; index < vector_count(visit.object); index++)
        PUSH(&analysis->arena, pending, ((Visit){vector_slots(visit.object)[index], in_elements}));
    }
  }
}

static bool stays_frozen(const Node *node, const Fate *fate) {
  if (node->op == OP_PARAMETER) return !((fate->exposed | fate->returned) & PATHS_SPINE);
  bool makes_one = is_primitive(node, PRIMITIVE_cons);
  return makes_object(node) && !(exposed_anywhere(fate) & (makes_one ? PATHS_ITSELF : PATHS_SPINE));
}

static void record_outcome(Analysis *analysis, Frozen *frozen) {
  FOR_EACH (function, analysis->program->functions) {
    FOR_EACH (parameter, function->entry->parameters)
      if (stays_frozen(parameter, fate_of(analysis, parameter))) note_frozen(frozen, parameter);
    FOR_EACH (block, function->blocks)
      FOR_EACH (node, block->body)
        if (stays_frozen(node, fate_of(analysis, node))) note_frozen(frozen, node);
  }
  FOR_EACH (use, analysis->literals)
    expose_literal(analysis, frozen, use.literal, exposed_anywhere(use.fate));
}

static KindSet changing_kinds(const Program *program) {
  KindSet kinds = KINDS(BOX); // that of a parameter changes without a store
  for (PrimitiveId id = NO_PRIMITIVE + 1; id < PRIMITIVE_COUNT; id++) {
    const Primitive *primitive = &primitives[id];
    unsigned written = program->uses_primitive[id] ? state_written(primitive) : 0;
    if (written & STATE_PAIRS) kinds |= KINDS(PAIR);
    if (written & STATE_VECTORS) kinds |= KINDS(VECTOR);
    if (written & STATE_BYTES && type_descriptions[primitive->arguments[0]].kinds & KINDS(STRING))
      kinds |= KINDS(STRING);
  }
  return kinds;
}

Frozen find_frozen(Program *program, Arena *arena) {
  Frozen frozen = {.arena = arena, .changing = changing_kinds(program)};
  frozen.knows_literals = !program->is_open;
  if (program->is_open) return frozen;
  Analysis analysis = {.program = program};
  size_t count = 0;
  FOR_EACH (function, program->functions) {
    find_dominators(program, function);
    count = number_nodes_from(function, count);
  }
  analysis.fates = NEW_ARRAY(&analysis.arena, Fate, count);
  analysis.plain = NEW_ARRAY(&analysis.arena, unsigned, count);
  analysis.results = NEW_ARRAY(&analysis.arena, Fate, program->functions.count);
  analysis.returning = NEW_ARRAY(&analysis.arena, Fate, program->functions.count);
  FOR_EACH (function, program->functions) {
    Fate *results = &analysis.results[function->index];
    results->exposed = function->escapes ? PATHS_ALL : 0;
    analysis.returning[function->index] = (Fate){0, PATHS_ITSELF, results};
    FOR_EACH (block, function->blocks) {
      FOR_EACH (parameter, block->parameters) fate_of(&analysis, parameter)->results = results;
      FOR_EACH (node, block->body) fate_of(&analysis, node)->results = results;
    }
    add_block_rules(&analysis, function->entry);
  }
  solve(&analysis);
  record_outcome(&analysis, &frozen);
  arena_free(&analysis.arena);
  return frozen;
}

bool is_frozen(const Frozen *frozen, const Node *node) {
  KindSet kinds = node->op == OP_PARAMETER ? KINDS(PAIR) : node->type.kinds;
  if (!(kinds & frozen->changing)) return true;
  if (node->op != OP_CONSTANT) return map_get(&frozen->nodes, node);
  return frozen->knows_literals && kinds & KINDS_FOLLOWED &&
         !((uintptr_t)map_get(&frozen->literals, node->constant) & PATHS_ITSELF);
}

void note_frozen(Frozen *frozen, const Node *node) {
  map_put(frozen->arena, &frozen->nodes, node, frozen);
}
