// The expansion of expressions.
#ifndef SMELT_EXPAND_EXPRESSION_H
#define SMELT_EXPAND_EXPRESSION_H

#include "expand/form.h"

Expression *expand_expression(Syntax *syntax, Scope *scope);

// The binding is of a variable or a primitive.
Expression *refer_to_binding(SyntaxOrigin origin, const Binding *binding);

// Each in turn, from left to right.
Expressions expand_expressions(Syntaxes list, Scope *scope);

// The same as one expression, as `begin` gives it.
Expression *expand_sequence(SyntaxOrigin origin, Syntaxes list, Scope *scope);

// The datum as a constant, as `quote` gives it.
Expression *expand_literal(Syntax *datum, Scope *scope);

// A procedure in the form's scope that takes the first list of parameters. If there are more lists,
// it returns such a procedure for those (binding_forms.c).
Expression *expand_curried_procedure(const Form *form, Syntaxes lists, Syntaxes body);

#endif
