// Constructors for the core language.
#ifndef SMELT_EXPAND_BUILD_H
#define SMELT_EXPAND_BUILD_H

#include "expand/core.h"
#include "syntax/syntax.h"

// Its arguments as an array that lasts as long as the pool.
#define EXPRESSIONS(origin, ...)                                                                   \
  copy_expressions((origin).pool, (Expression *[]){__VA_ARGS__, NULL})
Expressions copy_expressions(Pool *pool, Expression *const *null_terminated);

// A local variable. One that no scope binds is hidden from the program, whatever it is called.
Variable *core_variable(Pool *pool, value name);
Variable *core_temporary(Pool *pool, const char *name);

Expression *core_expression(SyntaxOrigin origin, Expression expression);
Expression *core_constant(SyntaxOrigin origin, value constant);
Expression *core_reference(SyntaxOrigin origin, Variable *variable);
Expression *core_if(SyntaxOrigin origin, Expression *test, Expression *consequent,
                    Expression *alternative);
Expression *core_lambda(SyntaxOrigin origin, Clause clause);
Expression *core_call(SyntaxOrigin origin, Expression *callee, Expressions arguments);
Expression *core_primitive_call(SyntaxOrigin origin, PrimitiveId primitive, Expressions arguments);
// With no expressions, its result is unspecified.
Expression *core_sequence(SyntaxOrigin origin, Expressions sequence);

// The next two bind variables around a body that is still to be made. They store the binding
// expression at `hole` and return the hole for its body, so that long chains need no recursion.
Expression **open_let(SyntaxOrigin origin, Expression **hole, Variable *variable,
                      Expression *source);
// The parameters of `receiver` get the results of `source`.
Expression **open_let_values(SyntaxOrigin origin, Expression **hole, Clause receiver,
                             Expression *source);

// Returns `source`, after giving it the variable's name if it is a lambda that has none.
Expression *name_after(const Variable *variable, Expression *source);

#endif
