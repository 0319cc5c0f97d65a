// Lowering calls. A call of a primitive becomes an operation, and a call of a lambda binds its
// parameters. So does a call of a small built-in procedure: (+ a b) is one operation in both
// engines, with no help from the optimizer.
#include "lower/lowering.h"
#include "runtime/ports/custom.h"
#include "runtime/text/symbol.h"

enum { IN_PLACE_SIZE_MAX = 14, WAITS_MAX = 256 };

static Node *finish_call(Lowering *lowering, const Origin *origin, Nodes operands,
                         const Primitive *primitive, Function *function, Destination destination) {
  Block *block = lowering->at.block;
  Block *target = destination.kind == TO_JUMP ? destination.target : NULL;
  Node *result = NULL;
  if (destination.kind == TO_VALUE || destination.kind == TO_BRANCH) {
    target = lowering->at.block = add_block(lowering);
    result = add_parameter(lowering->program, target, FALSE);
  }
  Node *call = set_exit(lowering->program, block, OP_CALL, origin, operands,
                        target ? BLOCKS(target) : NO_BLOCKS);
  call->primitive = primitive;
  call->function = function;
  lowering->has_called = true;
  return result ? deliver(lowering, result, origin, destination) : NULL;
}

// Calls the port's handler if it has one, and otherwise runs the primitive.
static Node *operate_on_port(Lowering *lowering, const Primitive *primitive, const Origin *origin,
                             Nodes arguments, Destination destination) {
  Program *program = lowering->program;
  size_t position = 0;
  while (primitive->arguments[position] != TYPE_PORT) position++;
  Node *handler =
      add_primitive(lowering, PRIMITIVE_port_handler, origin, NODES(arguments.items[position]));
  Nodes operands =
      copy_nodes(program, NODES(handler, constant_node(program, smelt_symbol(primitive->name))));
  FOR_EACH (argument, arguments)
    if (argument_index != position) PUSH(lowering->arena, operands, argument);
  while (operands.count < 1 + HANDLER_ARGUMENTS)
    PUSH(lowering->arena, operands, constant_node(program, FALSE));

  Node *result = open_join(lowering, &destination);
  Block *custom = add_block(lowering), *ordinary = add_block(lowering);
  deliver(lowering, handler, origin, (Destination){TO_BRANCH, custom, ordinary});
  lowering->at.block = custom;
  finish_call(lowering, origin, operands, NULL, NULL, destination);
  lowering->at.block = ordinary;
  deliver(lowering, add_primitive(lowering, primitive->id, origin, arguments), origin, destination);
  if (result) lowering->at.block = destination.target;
  return result;
}

static Node *call_primitive(Lowering *lowering, const Primitive *primitive, const Origin *origin,
                            Nodes arguments, Destination destination) {
  if (primitive->flags & EVALUATES) lowering->program->is_open = true;
  if (primitive->flags & EVALUATES || primitive->id == PRIMITIVE_smelt_call_with_continuation)
    lowering->can_capture = true;
  if (primitive->id == PRIMITIVE_smelt_make_custom_port) lowering->program->has_custom_ports = true;
  if (lowering->program->has_custom_ports && is_port_operation(primitive))
    return operate_on_port(lowering, primitive, origin, arguments, destination);
  if (primitive->flags & CONTROL)
    return finish_call(lowering, origin, arguments, primitive, NULL, destination);
  Node *result = primitive->id == PRIMITIVE_smelt_list
                     ? append_list(lowering->program, lowering->at.block, origin, arguments,
                                   constant_node(lowering->program, NIL))
                     : add_primitive(lowering, primitive->id, origin, arguments);
  return deliver(lowering, result, origin, destination);
}

Node *primitive_as_procedure(Lowering *lowering, const Primitive *primitive) {
  Function *function = map_get(&lowering->functions, primitive);
  if (function) return function->reference;
  Program *program = lowering->program;
  value name = smelt_symbol(primitive->name);
  Origin *origin = NEW(program->arena, Origin);
  origin->procedure = name;
  function = new_function(program, name, origin);
  function->has_rest = primitive->is_variadic;
  map_put(lowering->arena, &lowering->functions, primitive, function);
  for (size_t index = 0; index < primitive->argument_count + primitive->is_variadic; index++)
    add_parameter(program, function->entry, FALSE);

  Cursor outer = lowering->at;
  lowering->at = (Cursor){.block = function->entry, .procedure = name};
  Nodes parameters = function->entry->parameters;
  Destination out = {.kind = TO_RETURN};
  if (!primitive->is_variadic) {
    call_primitive(lowering, primitive, origin, parameters, out);
  } else if (primitive->id == PRIMITIVE_smelt_list) {
    deliver(lowering, parameters.items[0], origin, out);
  } else {
    Node *result = add_primitive(lowering, primitive->id, origin, parameters);
    result->is_spread = true;
    deliver(lowering, result, origin, out);
  }
  lowering->at = outer;
  return function->reference;
}

// The arguments, with those for a rest parameter gathered into its list.
static Nodes match_parameters(Lowering *lowering, const Clause *clause, const Origin *origin,
                              Nodes arguments) {
  if (!clause->has_rest) return arguments;
  size_t required = clause->parameters.count - 1;
  Node *rest = append_list(lowering->program, lowering->at.block, origin,
                           (Nodes){arguments.items + required, arguments.count - required, 0},
                           constant_node(lowering->program, NIL));
  arguments = copy_nodes(lowering->program, (Nodes){arguments.items, required, 0});
  PUSH(lowering->arena, arguments, rest);
  return arguments;
}

static void bind_parameters(Lowering *lowering, const Clause *clause, const Origin *origin,
                            Nodes arguments) {
  arguments = match_parameters(lowering, clause, origin, arguments);
  FOR_EACH (variable, clause->parameters)
    bind_local(lowering, variable, arguments.items[variable_index], origin);
}

// Counts calls and tests. Anything that binds or assigns counts as too large.
static size_t expression_size(const Expression *expression) {
  switch (expression->kind) {
  case EXPRESSION_CONSTANT:
  case EXPRESSION_REFERENCE:
  case EXPRESSION_PRIMITIVE: return 0;
  case EXPRESSION_IF:
    return 4 + expression_size(expression->branch.test) +
           expression_size(expression->branch.consequent) +
           expression_size(expression->branch.alternative);
  case EXPRESSION_CALL: {
    size_t size = 2 + expression_size(expression->call.callee);
    FOR_EACH (argument, expression->call.arguments) size += expression_size(argument);
    return size;
  }
  default: return IN_PLACE_SIZE_MAX + 1;
  }
}

// That of the operation whose second operand is the argument at `index`.
static const Origin *origin_for_argument(Lowering *lowering, const Origin *origin, size_t index) {
  Origin *copy = arena_copy(lowering->program->arena, origin, sizeof *origin);
  copy->argument = (unsigned)index + 1;
  return copy;
}

static Node *fold_arguments(Lowering *lowering, const Primitive *primitive, const Origin *origin,
                            Nodes arguments, Destination destination) {
  Node *result = arguments.items[0];
  for (size_t index = 1; index < arguments.count; index++)
    result = add_primitive(lowering, primitive->id, origin_for_argument(lowering, origin, index),
                           NODES(result, arguments.items[index]));
  return deliver(lowering, result, origin, destination);
}

// Every comparison is made before any is tested, so that every argument is checked.
static Node *chain_arguments(Lowering *lowering, const Primitive *primitive, const Origin *origin,
                             Nodes arguments, Destination destination) {
  Program *program = lowering->program;
  Nodes tests = {0};
  for (size_t index = 1; index < arguments.count; index++)
    PUSH(lowering->arena, tests,
         add_primitive(lowering, primitive->id, origin_for_argument(lowering, origin, index),
                       NODES(arguments.items[index - 1], arguments.items[index])));
  Block *join = add_block(lowering);
  Block *fails = add_block(lowering);
  set_jump(program, fails, origin, join, NODES(constant_node(program, FALSE)));
  for (size_t index = 0; index + 1 < tests.count; index++) {
    Block *holds = add_block(lowering);
    deliver(lowering, tests.items[index], origin, (Destination){TO_BRANCH, holds, fails});
    lowering->at.block = holds;
  }
  set_jump(program, lowering->at.block, origin, join, NODES(LAST(tests)));
  lowering->at.block = join;
  return deliver(lowering, add_parameter(program, join, FALSE), origin, destination);
}

static Node *lower_in_place(Lowering *lowering, const Expression *lambda, const Clause *clause,
                            const Origin *origin, Nodes arguments, Destination destination) {
  Cursor outer = lowering->at;
  bind_parameters(lowering, clause, origin, arguments);
  lowering->at.procedure = lambda->lambda.name;
  lowering->at.caller = origin;
  map_put(lowering->arena, &lowering->bound_clauses, clause, lowering);
  Node *result = lower_to(lowering, clause->body, destination);
  map_put(lowering->arena, &lowering->bound_clauses, clause, NULL);
  outer.block = lowering->at.block;
  lowering->at = outer;
  return result;
}

static Node *call_global(Lowering *lowering, const Expression *call, const Expression *lambda,
                         const Clause *clause, Nodes arguments, Destination destination) {
  const Origin *origin = origin_of(lowering, call);
  if (call->call.callee->reference->is_built_in) {
    const Primitive *binary = arguments.count > 2 ? binary_primitive(lambda) : NULL;
    if (binary && binary->flags & FOLDS_LEFT)
      return fold_arguments(lowering, binary, origin, arguments, destination);
    if (binary && binary->flags & CHAINS)
      return chain_arguments(lowering, binary, origin, arguments, destination);
    if (!map_get(&lowering->bound_clauses, clause) &&
        expression_size(clause->body) <= IN_PLACE_SIZE_MAX)
      return lower_in_place(lowering, lambda, clause, origin, arguments, destination);
  }
  Function *function =
      has_own_code(lowering, call->call.callee) ? global_function(lowering, lambda, clause) : NULL;
  Node *callee = function ? function->reference : load_global(lowering, call->call.callee, origin);
  Nodes operands = copy_nodes(lowering->program, NODES(callee));
  if (function) arguments = match_parameters(lowering, clause, origin, arguments);
  FOR_EACH (argument, arguments) PUSH(lowering->arena, operands, argument);
  return finish_call(lowering, origin, operands, NULL, function, destination);
}

// The values of the arguments so far wait through each call or branch of those to come, which takes
// time and room in proportion to the square of their number. So a long table waits as one list.
typedef struct {
  Nodes separate;
  Node *reversed; // if it is not NULL, the list of all the values, in place of `separate`
} Evaluated;

static Evaluated lower_arguments(Lowering *lowering, const Expression *call, Expressions arguments,
                                 size_t waits_max) {
  Evaluated evaluated = {0};
  Blocks ends = {0};
  size_t waits = 0;
  FOR_EACH (argument, arguments) {
    const Block *before = lowering->at.block;
    PUSH(lowering->arena, evaluated.separate, lower_value(lowering, argument));
    PUSH(lowering->arena, ends, lowering->at.block);
    waits += lowering->at.block != before;
  }
  if (waits <= waits_max) return evaluated;
  const Origin *origin = origin_of(lowering, call);
  evaluated.reversed = constant_node(lowering->program, NIL);
  FOR_EACH (node, evaluated.separate)
    evaluated.reversed = append_primitive(lowering->program, ends.items[node_index], PRIMITIVE_cons,
                                          origin, NODES(node, evaluated.reversed));
  return evaluated;
}

static bool is_cons(const Expression *expression) {
  return expression->kind == EXPRESSION_CALL && expression->call.arguments.count == 2 &&
         expression->call.callee->kind == EXPRESSION_PRIMITIVE &&
         expression->call.callee->primitive->id == PRIMITIVE_cons;
}

// In (cons a (cons b tail)), as `quasiquote` makes it, the elements wait as arguments do.
static Node *lower_pairs(Lowering *lowering, const Expression *first, Destination destination) {
  ARRAY(const Expression *) pairs = {0};
  Expressions parts = {0};
  for (const Expression *pair = first; is_cons(pair); pair = LAST(pair->call.arguments)) {
    PUSH(lowering->arena, pairs, pair);
    PUSH(lowering->arena, parts, pair->call.arguments.items[0]);
  }
  PUSH(lowering->arena, parts, LAST(LAST(pairs)->call.arguments));
  Evaluated evaluated = lower_arguments(lowering, first, parts, WAITS_MAX);
  const Origin *origin = NULL;
  if (evaluated.reversed) {
    origin = origin_of(lowering, first);
    Node *tail = add_primitive(lowering, PRIMITIVE_car, origin, NODES(evaluated.reversed));
    Node *list = add_primitive(lowering, PRIMITIVE_cdr, origin, NODES(evaluated.reversed));
    list = add_primitive(lowering, PRIMITIVE_smelt_reverse, origin, NODES(list));
    list = add_primitive(lowering, PRIMITIVE_smelt_append, origin, NODES(list, tail));
    return deliver(lowering, list, origin, destination);
  }
  Node *list = LAST(evaluated.separate);
  for (size_t index = pairs.count; index--;) {
    origin = origin_of(lowering, pairs.items[index]);
    list = add_primitive(lowering, PRIMITIVE_cons, origin,
                         NODES(evaluated.separate.items[index], list));
  }
  return deliver(lowering, list, origin, destination);
}

// `procedure` is NULL if the callee is a constant that has not been lowered.
static Node *apply_to_reversed(Lowering *lowering, const Expression *call, Node *procedure,
                               Node *reversed, Destination destination) {
  const Origin *origin = origin_of(lowering, call);
  if (!procedure) procedure = lower_value(lowering, call->call.callee);
  Node *list = add_primitive(lowering, PRIMITIVE_smelt_reverse, origin, NODES(reversed));
  return call_primitive(lowering, &primitives[PRIMITIVE_smelt_apply], origin,
                        NODES(procedure, list), destination);
}

// The primitive that a call of `known` with so many arguments runs, or NULL.
static const Primitive *matching_primitive(const Expression *known, size_t count) {
  if (!known || known->kind != EXPRESSION_PRIMITIVE) return NULL;
  const Primitive *primitive = known->primitive;
  return primitive->is_variadic || primitive->argument_count == count ? primitive : NULL;
}

// What is known of a callee. If it is neither a primitive nor a clause, its value is needed.
typedef struct {
  const Expression *known;
  const Primitive *primitive;
  const Clause *clause;
} Callee;

static Callee examine_callee(Lowering *lowering, const Expression *call) {
  const Expression *known = constant_procedure(lowering, call->call.callee);
  size_t count = call->call.arguments.count;
  return (Callee){known, matching_primitive(known, count),
                  known && known->kind == EXPRESSION_LAMBDA ? matching_clause(known, count) : NULL};
}

static Node *lower_callee(Lowering *lowering, const Expression *call, Callee callee) {
  return callee.primitive || callee.clause ? NULL : lower_value(lowering, call->call.callee);
}

// `procedure` is the value of the callee, if that is needed.
static Node *apply_callee(Lowering *lowering, const Expression *call, Callee callee,
                          Node *procedure, Evaluated evaluated, Destination destination) {
  if (evaluated.reversed)
    return apply_to_reversed(lowering, call, procedure, evaluated.reversed, destination);
  Nodes values = evaluated.separate;
  if (procedure) {
    Nodes operands = {0};
    PUSH(lowering->arena, operands, procedure);
    FOR_EACH (node, values) PUSH(lowering->arena, operands, node);
    return finish_call(lowering, origin_of(lowering, call), operands, NULL, NULL, destination);
  }
  if (callee.primitive)
    return call_primitive(lowering, callee.primitive, origin_of(lowering, call), values,
                          destination);
  if (callee.known != call->call.callee)
    return call_global(lowering, call, callee.known, callee.clause, values, destination);
  bind_parameters(lowering, callee.clause, origin_of(lowering, call), values);
  return lower_to(lowering, callee.clause->body, destination);
}

// See imports.c.
static Node *call_import(Lowering *lowering, const Expression *call, Destination destination) {
  Variable *variable = call->call.callee->reference;
  Evaluated evaluated = lower_arguments(lowering, call, call->call.arguments, WAITS_MAX);
  Expression imported = *variable->imported, direct = *call;
  imported.position = call->call.callee->position;
  direct.call.callee = &imported;
  Callee callee = examine_callee(lowering, &direct);
  if (can_trust_imports(lowering))
    return apply_callee(lowering, &direct, callee, lower_callee(lowering, &direct, callee),
                        evaluated, destination);
  Node *result = open_join(lowering, &destination);
  Node *replacement = NULL;
  Block *replaced = branch_on_import(lowering, variable, origin_of(lowering, call), &replacement);
  apply_callee(lowering, &direct, callee, lower_callee(lowering, &direct, callee), evaluated,
               destination);
  lowering->at.block = replaced;
  apply_callee(lowering, call, callee, replacement, evaluated, destination);
  if (result) lowering->at.block = destination.target;
  return result;
}

Node *lower_call(Lowering *lowering, const Expression *call, Destination destination) {
  if (is_cons(call)) return lower_pairs(lowering, call, destination);
  if (is_still_imported(call->call.callee)) return call_import(lowering, call, destination);
  Callee callee = examine_callee(lowering, call);
  Expressions arguments = call->call.arguments;
  if (callee.primitive && callee.primitive->id == PRIMITIVE_is_false &&
      destination.kind == TO_BRANCH)
    return lower_to(lowering, arguments.items[0],
                    (Destination){TO_BRANCH, destination.otherwise, destination.target});
  bool is_let = callee.clause && callee.known == call->call.callee;
  Node *procedure = lower_callee(lowering, call, callee);
  Evaluated evaluated = lower_arguments(lowering, call, arguments, is_let ? SIZE_MAX : WAITS_MAX);
  return apply_callee(lowering, call, callee, procedure, evaluated, destination);
}
