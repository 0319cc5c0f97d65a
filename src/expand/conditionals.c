// `if` and the forms derived from it. A chain of tests is built from left to right, by filling the
// hole that the previous test left, so its length costs no stack.
#include "expand/build.h"
#include "expand/errors.h"
#include "expand/expression.h"
#include "syntax/diagnostic.h"

Expression *expand_if(const Form *form) {
  Expression *test = expand_expression(form->operands.items[0], form->scope);
  Expression *consequent = expand_expression(form->operands.items[1], form->scope);
  return core_if(form->origin, test, consequent,
                 expand_sequence(form->origin, syntaxes_after(form->operands, 2), form->scope));
}

static Expression *expand_one_armed(const Form *form, bool runs_if_true) {
  Expression *test = expand_expression(form->operands.items[0], form->scope);
  Expression *body = expand_sequence(form->origin, syntaxes_after(form->operands, 1), form->scope);
  Expression *nothing = core_constant(form->origin, UNSPECIFIED);
  return core_if(form->origin, test, runs_if_true ? body : nothing, runs_if_true ? nothing : body);
}

Expression *expand_when(const Form *form) { return expand_one_armed(form, true); }
Expression *expand_unless(const Form *form) { return expand_one_armed(form, false); }

// Returns the hole for the alternative.
static Expression **open_if(SyntaxOrigin origin, Expression **hole, Expression *test,
                            Expression *consequent) {
  *hole = core_if(origin, test, consequent, NULL);
  return &(*hole)->branch.alternative;
}

// Like `open_if`, but the consequent is the value of the test, passed to `receiver` if there is
// one.
static Expression **open_or(SyntaxOrigin origin, Expression **hole, Expression *test,
                            Expression *receiver) {
  Variable *outcome = core_temporary(origin.pool, "test");
  Expression *consequent = core_reference(origin, outcome);
  if (receiver) consequent = core_call(origin, receiver, EXPRESSIONS(origin, consequent));
  hole = open_let(origin, hole, outcome, test);
  return open_if(origin, hole, core_reference(origin, outcome), consequent);
}

Expression *expand_and(const Form *form) {
  Expressions operands = expand_expressions(form->operands, form->scope);
  Expression *result = operands.count ? POP(operands) : core_constant(form->origin, TRUE);
  while (operands.count)
    result = core_if(form->origin, POP(operands), result, core_constant(form->origin, FALSE));
  return result;
}

Expression *expand_or(const Form *form) {
  Expressions operands = expand_expressions(form->operands, form->scope);
  Expression *last = operands.count ? POP(operands) : core_constant(form->origin, FALSE);
  Expression *result = NULL;
  Expression **hole = &result;
  FOR_EACH (operand, operands) hole = open_or(form->origin, hole, operand, NULL);
  *hole = last;
  return result;
}

static bool is_else_clause(const Form *form, size_t index, Syntaxes parts) {
  if (!is_keyword(parts.items[0], form->scope, FORM_else)) return false;
  const Syntax *clause = form->operands.items[index];
  if (parts.count < 2) malformed_form(form, clause);
  return true;
}

// The receiver in the clause (test => receiver). NULL for a clause of another shape.
static Expression *expand_receiver(const Form *form, Syntaxes parts) {
  if (parts.count < 2 || !is_keyword(parts.items[1], form->scope, FORM_arrow)) return NULL;
  if (parts.count != 3)
    syntax_error(parts.items[1]->position, "=> must be followed by exactly one expression");
  return expand_expression(parts.items[2], form->scope);
}

Expression *expand_cond(const Form *form) {
  Scope *scope = form->scope;
  Expression *result = NULL;
  Expression **hole = &result;
  for (size_t index = 0; index < form->operands.count; index++) {
    SyntaxOrigin origin = origin_of(form->operands.items[index], scope);
    Syntaxes parts = list_in_form(form, form->operands.items[index], 1, MANY);
    if (is_else_clause(form, index, parts)) {
      if (index + 1 < form->operands.count)
        syntax_error(origin.position, "the else clause of cond must be its last");
      *hole = expand_sequence(origin, syntaxes_after(parts, 1), scope);
      return result;
    }
    Expression *test = expand_expression(parts.items[0], scope);
    Expression *receiver = expand_receiver(form, parts);
    if (parts.count == 1 && index + 1 == form->operands.count) {
      *hole = test;
      return result;
    }
    if (receiver || parts.count == 1)
      hole = open_or(origin, hole, test, receiver);
    else
      hole = open_if(origin, hole, test, expand_sequence(origin, syntaxes_after(parts, 1), scope));
  }
  *hole = core_constant(form->origin, UNSPECIFIED);
  return result;
}

// Whether the key is `eqv?` to any of the data.
static Expression *expand_membership(SyntaxOrigin origin, Variable *key, Syntaxes data,
                                     Scope *scope) {
  Expression *result = NULL;
  while (data.count) {
    Expression *datum = expand_literal(POP(data), scope);
    Expression *test = core_primitive_call(origin, PRIMITIVE_is_eqv,
                                           EXPRESSIONS(origin, core_reference(origin, key), datum));
    result = result ? core_if(origin, test, core_constant(origin, TRUE), result) : test;
  }
  return result ? result : core_constant(origin, FALSE);
}

Expression *expand_case(const Form *form) {
  Scope *scope = form->scope;
  Variable *key = core_temporary(scope->pool, "key");
  Expression *result = NULL;
  Expression **hole =
      open_let(form->origin, &result, key, expand_expression(form->operands.items[0], scope));
  for (size_t index = 1; index < form->operands.count; index++) {
    SyntaxOrigin origin = origin_of(form->operands.items[index], scope);
    Syntaxes parts = list_in_form(form, form->operands.items[index], 2, MANY);
    Expression *receiver = expand_receiver(form, parts);
    Expression *body =
        receiver ? core_call(origin, receiver, EXPRESSIONS(origin, core_reference(origin, key)))
                 : expand_sequence(origin, syntaxes_after(parts, 1), scope);
    if (is_else_clause(form, index, parts)) {
      if (index + 1 < form->operands.count)
        keep_warning(scope->expander, origin.position,
                     "the else clause of case is not its last, so those after it never run");
      *hole = body;
      return result;
    }
    Syntaxes data = list_in_form(form, parts.items[0], 0, MANY);
    hole = open_if(origin, hole, expand_membership(origin, key, data, scope), body);
  }
  *hole = core_constant(form->origin, UNSPECIFIED);
  return result;
}
