#include "expand/build.h"

#include "runtime/text/symbol.h"

Expressions copy_expressions(Pool *pool, Expression *const *null_terminated) {
  Expressions copy = {0};
  for (; *null_terminated; null_terminated++) PUSH(pool->arena, copy, *null_terminated);
  return copy;
}

Variable *core_variable(Pool *pool, value name) {
  Variable *variable = NEW(pool->arena, Variable);
  variable->name = name;
  variable->pool = pool;
  return variable;
}

Variable *core_temporary(Pool *pool, const char *name) {
  return core_variable(pool, smelt_symbol(name));
}

Expression *core_expression(SyntaxOrigin origin, Expression expression) {
  expression.position = origin.position;
  return arena_copy(origin.pool->arena, &expression, sizeof expression);
}

Expression *core_constant(SyntaxOrigin origin, value constant) {
  value *slot = hold_in_pool(origin.pool, constant);
  return core_expression(origin, (Expression){EXPRESSION_CONSTANT, .constant = slot});
}

Expression *core_reference(SyntaxOrigin origin, Variable *variable) {
  return core_expression(origin, (Expression){EXPRESSION_REFERENCE, .reference = variable});
}

Expression *core_if(SyntaxOrigin origin, Expression *test, Expression *consequent,
                    Expression *alternative) {
  return core_expression(origin,
                         (Expression){EXPRESSION_IF, .branch = {test, consequent, alternative}});
}

Expression *core_lambda(SyntaxOrigin origin, Clause clause) {
  Clause *clauses = arena_copy(origin.pool->arena, &clause, sizeof clause);
  return core_expression(origin,
                         (Expression){EXPRESSION_LAMBDA, .lambda = {FALSE, {clauses, 1, 1}}});
}

Expression *core_call(SyntaxOrigin origin, Expression *callee, Expressions arguments) {
  return core_expression(origin, (Expression){EXPRESSION_CALL, .call = {callee, arguments}});
}

Expression *core_primitive_call(SyntaxOrigin origin, PrimitiveId primitive, Expressions arguments) {
  Expression callee = {EXPRESSION_PRIMITIVE, .primitive = &primitives[primitive]};
  return core_call(origin, core_expression(origin, callee), arguments);
}

Expression *core_sequence(SyntaxOrigin origin, Expressions sequence) {
  if (sequence.count == 0) return core_constant(origin, UNSPECIFIED);
  if (sequence.count == 1) return sequence.items[0];
  return core_expression(origin, (Expression){EXPRESSION_SEQUENCE, .sequence = sequence});
}

Expression **open_let(SyntaxOrigin origin, Expression **hole, Variable *variable,
                      Expression *source) {
  Clause clause = {0};
  PUSH(origin.pool->arena, clause.parameters, variable);
  Expression *lambda = core_lambda(origin, clause);
  *hole = core_call(origin, lambda, EXPRESSIONS(origin, source));
  return &lambda->lambda.clauses.items[0].body;
}

Expression **open_let_values(SyntaxOrigin origin, Expression **hole, Clause receiver,
                             Expression *source) {
  Expression *lambda = core_lambda(origin, receiver);
  *hole = core_primitive_call(origin, PRIMITIVE_smelt_apply_values,
                              EXPRESSIONS(origin, lambda, source));
  return &lambda->lambda.clauses.items[0].body;
}

Expression *name_after(const Variable *variable, Expression *source) {
  if (source->kind == EXPRESSION_LAMBDA && source->lambda.name == FALSE)
    source->lambda.name = variable->name;
  return source;
}
