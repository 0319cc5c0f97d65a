// Lowering expressions. Operands are evaluated left to right, and an assigned variable lives in a
// box, so that a frame can be resumed twice.
#include "lower/lowering.h"
#include "runtime/object.h"
#include "runtime/text/symbol.h"

static void keep_alive(Lowering *lowering, value object) {
  if (map_get(&lowering->kept, object)) return;
  map_put(lowering->arena, &lowering->kept, object, lowering);
  PUSH(lowering->program->arena, *lowering->keepsakes, object);
}

static void note_keepsakes(Lowering *lowering, const Expression *expression) {
  const Source *source = position_source(expression->position);
  if (source && source->keeper) keep_alive(lowering, source->keeper);
  if (expression->kind == EXPRESSION_CONSTANT &&
      is_object_of(*expression->constant, KIND_RECORD_TYPE))
    keep_alive(lowering, *expression->constant);
}

const Origin *origin_of(Lowering *lowering, const Expression *expression) {
  if (lowering->is_unit) note_keepsakes(lowering, expression);
  const Origin *caller = lowering->at.caller;
  Origin *origin = NEW(lowering->program->arena, Origin);
  *origin = (Origin){.position = expression->position,
                     .procedure = lowering->at.procedure,
                     .owner = lowering->at.owner,
                     .caller = caller,
                     .depth = caller ? caller->depth + 1 : 0,
                     .era = (unsigned)lowering->forms.count,
                     .assertions = caller ? caller->assertions : expression->assertions};
  lowering->program->has_assertions |= origin->assertions != NULL;
  return origin;
}

Node *add_primitive(Lowering *lowering, PrimitiveId id, const Origin *origin, Nodes operands) {
  return append_primitive(lowering->program, lowering->at.block, id, origin, operands);
}

Block *add_block(Lowering *lowering) {
  return new_block(lowering->program, lowering->at.block->function);
}

Node *deliver(Lowering *lowering, Node *result, const Origin *origin, Destination destination) {
  Program *program = lowering->program;
  Block *block = lowering->at.block;
  switch (destination.kind) {
  case TO_VALUE: return result;
  case TO_RETURN: set_exit(program, block, OP_RETURN, origin, NODES(result), NO_BLOCKS); break;
  case TO_JUMP: set_jump(program, block, origin, destination.target, NODES(result)); break;
  case TO_BRANCH:
    if (result->op == OP_CONSTANT)
      set_jump(program, block, origin,
               result->constant == FALSE ? destination.otherwise : destination.target, NO_NODES);
    else
      set_exit(program, block, OP_BRANCH, origin, NODES(result),
               BLOCKS(destination.target, destination.otherwise));
    break;
  }
  return NULL;
}

Node *open_join(Lowering *lowering, Destination *destination) {
  if (destination->kind != TO_VALUE) return NULL;
  *destination = (Destination){.kind = TO_JUMP, .target = add_block(lowering)};
  return add_parameter(lowering->program, destination->target, FALSE);
}

void bind_local(Lowering *lowering, const Variable *variable, Node *contents,
                const Origin *origin) {
  Local *local = NEW(lowering->arena, Local);
  local->is_boxed = variable->is_assigned;
  local->node = local->is_boxed
                    ? add_primitive(lowering, PRIMITIVE_make_box, origin, NODES(contents))
                    : contents;
  if (local->node->name == FALSE && !is_static(local->node)) local->node->name = variable->name;
  map_put(lowering->arena, &lowering->locals, variable, local);
}

// To the user, the loop of a `do` is no procedure.
static void give_owner(Program *program, Function *function) {
  const Owner *outer = function->origin->owner;
  if (function->name == smelt_symbol("do")) return;
  Owner *owner = NEW(program->arena, Owner);
  *owner = (Owner){function->name, FALSE, function->origin->position};
  if (outer) owner->outermost = outer->outermost != FALSE ? outer->outermost : outer->name;
  Origin *origin = arena_copy(program->arena, function->origin, sizeof *origin);
  origin->owner = owner;
  function->origin = origin;
}

void lower_clause(Lowering *lowering, const Clause *clause, Function *function) {
  give_owner(lowering->program, function);
  Cursor outer = lowering->at;
  lowering->at = (Cursor){
      .block = function->entry, .procedure = function->name, .owner = function->origin->owner};
  function->has_rest = clause->has_rest;
  FOR_EACH (variable, clause->parameters)
    bind_local(lowering, variable,
               add_parameter(lowering->program, function->entry, variable->name), function->origin);
  lower_procedure_body(lowering, clause->body);
  lowering->at = outer;
}

Node *lower_closure(Lowering *lowering, const Expression *lambda, const Clause *clause) {
  Function *function =
      new_function(lowering->program, lambda->lambda.name, origin_of(lowering, lambda));
  function->reference->op = OP_CLOSURE;
  function->is_local = true;
  lower_clause(lowering, clause, function);
  return function->reference;
}

static Node *lower_lambda(Lowering *lowering, const Expression *lambda, const Origin *origin) {
  Nodes closures = {0};
  for (size_t index = 0; index < lambda->lambda.clauses.count; index++) {
    Node *closure = lower_closure(lowering, lambda, &lambda->lambda.clauses.items[index]);
    PUSH(lowering->program->arena, lowering->at.block->body, closure);
    PUSH(lowering->arena, closures, closure);
  }
  return closures.count == 1
             ? closures.items[0]
             : add_primitive(lowering, PRIMITIVE_smelt_case_lambda, origin, closures);
}

static Node *local_node(Lowering *lowering, const Variable *variable, const Origin *origin) {
  Local *local = map_get(&lowering->locals, variable);
  return local->letrec ? use_early(lowering, variable, origin) : local->node;
}

// `source` is NULL to read the variable.
static Node *call_accessor(Lowering *lowering, const Expression *access, const Variable *variable,
                           Expression *source) {
  Expression callee = {EXPRESSION_REFERENCE, access->position, .reference = variable->accessor};
  return lower_value(lowering, &(Expression){EXPRESSION_CALL, access->position,
                                             .call = {&callee, {&source, source != NULL, 0}}});
}

static Node *lower_reference(Lowering *lowering, const Expression *reference,
                             const Origin *origin) {
  const Variable *variable = reference->reference;
  if (variable->accessor) return call_accessor(lowering, reference, variable, NULL);
  if (variable->is_global) return load_global(lowering, reference, origin);
  Node *node = local_node(lowering, variable, origin);
  const Local *local = map_get(&lowering->locals, variable);
  if (!variable->is_assigned && !local->is_boxed) return node;
  node = add_primitive(lowering, PRIMITIVE_box_ref, origin, NODES(node));
  if (local->letrec)
    node = add_primitive(lowering, PRIMITIVE_check_defined, origin,
                         NODES(node, constant_node(lowering->program, variable->name)));
  return node;
}

static Node *lower_assignment(Lowering *lowering, const Expression *assignment,
                              const Origin *origin) {
  Variable *variable = assignment->assign.variable;
  if (variable->accessor)
    return call_accessor(lowering, assignment, variable, assignment->assign.source);
  Node *contents = lower_value(lowering, assignment->assign.source);
  if (variable->is_global)
    assign_global(lowering, variable, contents, origin);
  else
    add_primitive(lowering, PRIMITIVE_box_set, origin,
                  NODES(local_node(lowering, variable, origin), contents));
  return constant_node(lowering->program, UNSPECIFIED);
}

// `(or a b)` is `(let ((x a)) (if x x b))`.
static bool yields_its_test(const Expression *conditional) {
  const Expression *test = conditional->branch.test;
  const Expression *consequent = conditional->branch.consequent;
  return test->kind == EXPRESSION_REFERENCE && consequent->kind == EXPRESSION_REFERENCE &&
         test->reference == consequent->reference;
}

static Node *lower_if(Lowering *lowering, const Expression *conditional, Destination destination) {
  Node *result = open_join(lowering, &destination);
  bool is_short = destination.kind == TO_BRANCH && yields_its_test(conditional);
  Destination arms = {TO_BRANCH, is_short ? destination.target : add_block(lowering),
                      add_block(lowering)};
  lower_to(lowering, conditional->branch.test, arms);
  bool test_calls = lowering->has_called;
  if (!is_short) {
    lowering->at.block = arms.target;
    lower_to(lowering, conditional->branch.consequent, destination);
  }
  bool consequent_calls = lowering->has_called;
  lowering->has_called = test_calls;
  lowering->at.block = arms.otherwise;
  lower_to(lowering, conditional->branch.alternative, destination);
  lowering->has_called |= consequent_calls;
  if (result) lowering->at.block = destination.target;
  return result;
}

Node *lower_to(Lowering *lowering, const Expression *expression, Destination destination) {
  switch (expression->kind) {
  case EXPRESSION_IF: return lower_if(lowering, expression, destination);
  case EXPRESSION_CALL: return lower_call(lowering, expression, destination);
  case EXPRESSION_SEQUENCE:
    for (size_t index = 0; index + 1 < expression->sequence.count; index++)
      lower_value(lowering, expression->sequence.items[index]);
    return lower_to(lowering, LAST(expression->sequence), destination);
  case EXPRESSION_LETREC:
    lower_letrec_bindings(lowering, expression);
    return lower_to(lowering, expression->letrec.body, destination);
  default: break;
  }

  const Origin *origin = origin_of(lowering, expression);
  Node *result = NULL;
  switch (expression->kind) {
  case EXPRESSION_CONSTANT: result = constant_node(lowering->program, *expression->constant); break;
  case EXPRESSION_REFERENCE: result = lower_reference(lowering, expression, origin); break;
  case EXPRESSION_PRIMITIVE:
    result = load_primitive(lowering, expression->primitive, origin);
    break;
  case EXPRESSION_LAMBDA: result = lower_lambda(lowering, expression, origin); break;
  default: result = lower_assignment(lowering, expression, origin); break;
  }
  return deliver(lowering, result, origin, destination);
}

Node *lower_value(Lowering *lowering, const Expression *expression) {
  return lower_to(lowering, expression, (Destination){.kind = TO_VALUE});
}
