// `lambda`, the family of `let`, and `do`.
#include "expand/body.h"
#include "expand/build.h"
#include "expand/expression.h"

static Variables bind_variables(Scope *scope, Syntaxes identifiers) {
  Variables variables = {0};
  FOR_EACH (identifier, identifiers)
    PUSH(scope->pool->arena, variables, bind_variable(scope, identifier));
  return variables;
}

// A clause with no body yet.
static Clause bind_parameters(const Form *form, Syntax *parameters, Scope *scope) {
  Clause clause = {0};
  clause.parameters = bind_variables(scope, parameters_in_form(form, parameters, &clause.has_rest));
  return clause;
}

static Clause expand_clause(const Form *form, Syntax *parameters, Syntaxes body) {
  Scope *scope = new_scope(form->scope);
  Clause clause = bind_parameters(form, parameters, scope);
  clause.body = expand_body(form->origin, body, scope);
  return clause;
}

static Expression *expand_procedure(const Form *form, Syntax *parameters, Syntaxes body) {
  return core_lambda(form->origin, expand_clause(form, parameters, body));
}

Expression *expand_curried_procedure(const Form *form, Syntaxes lists, Syntaxes body) {
  Expression *procedure = NULL;
  enter_form(form->scope->expander, form->origin.position);
  if (lists.count == 1) {
    procedure = expand_procedure(form, lists.items[0], body);
  } else {
    Form inner = *form;
    inner.scope = new_scope(form->scope);
    Clause clause = bind_parameters(form, lists.items[0], inner.scope);
    clause.body = expand_curried_procedure(&inner, syntaxes_after(lists, 1), body);
    procedure = core_lambda(form->origin, clause);
  }
  leave_form(form->scope->expander);
  return procedure;
}

Expression *expand_lambda(const Form *form) {
  return expand_procedure(form, form->operands.items[0], syntaxes_after(form->operands, 1));
}

Expression *expand_case_lambda(const Form *form) {
  enum { CLAUSES_MAX = MIXED_WORDS_MAX - 1 };
  if (form->operands.count > CLAUSES_MAX)
    syntax_error(form->origin.position, "a case-lambda can have at most %d clauses", CLAUSES_MAX);
  Expression *procedure =
      core_expression(form->origin, (Expression){EXPRESSION_LAMBDA, .lambda.name = FALSE});
  FOR_EACH (operand, form->operands) {
    Syntaxes parts = list_in_form(form, operand, 2, MANY);
    PUSH(form->scope->pool->arena, procedure->lambda.clauses,
         expand_clause(form, parts.items[0], syntaxes_after(parts, 1)));
  }
  return procedure;
}

// The columns of ((name source [step]) ...). A missing step is the name itself.
typedef struct {
  Syntaxes names, sources, steps;
} Columns;

static Columns parse_bindings(const Form *form, Syntax *list, bool has_steps) {
  Arena *arena = form->scope->pool->arena;
  Syntaxes rows = list_in_form(form, list, 0, MANY);
  Columns columns = {0};
  FOR_EACH (row, rows) {
    Syntaxes parts = list_in_form(form, row, 2, has_steps ? 3 : 2);
    PUSH(arena, columns.names, identifier_in_form(form, parts.items[0]));
    PUSH(arena, columns.sources, parts.items[1]);
    if (has_steps) PUSH(arena, columns.steps, parts.items[parts.count == 3 ? 2 : 0]);
  }
  return columns;
}

static Expressions expand_sources(Variables variables, Syntaxes sources, Scope *scope) {
  Expressions expressions = expand_expressions(sources, scope);
  for (size_t index = 0; index < variables.count; index++)
    name_after(variables.items[index], expressions.items[index]);
  return expressions;
}

// The first call goes inside the `letrec`, where the optimizer sees that the loop does not escape.
// The arguments were expanded outside, so they cannot refer to it.
static Expression *make_loop(SyntaxOrigin origin, Variable *loop, Clause clause,
                             Expressions arguments) {
  Expression *letrec = core_expression(origin, (Expression){.kind = EXPRESSION_LETREC});
  PUSH(origin.pool->arena, letrec->letrec.bindings,
       (Initialization){loop, name_after(loop, core_lambda(origin, clause))});
  letrec->letrec.body = core_reference(origin, loop);
  // If the loop assigns its own name, an argument that returns twice could tell the difference.
  if (loop->is_assigned) return core_call(origin, letrec, arguments);
  letrec->letrec.body = core_call(origin, letrec->letrec.body, arguments);
  return letrec;
}

Expression *expand_let(const Form *form) {
  Syntaxes operands = form->operands;
  Scope *scope = form->scope;
  Variable *loop = NULL;
  if (is_identifier(operands.items[0])) {
    if (operands.count < 3) malformed_form(form, form->syntax);
    scope = new_scope(scope);
    loop = bind_variable(scope, operands.items[0]);
    operands = syntaxes_after(operands, 1);
  }
  Columns bindings = parse_bindings(form, operands.items[0], false);
  scope = new_scope(scope);
  Clause clause = {.parameters = bind_variables(scope, bindings.names)};
  Expressions arguments = expand_sources(clause.parameters, bindings.sources, form->scope);
  clause.body = expand_body(form->origin, syntaxes_after(operands, 1), scope);
  if (loop) return make_loop(form->origin, loop, clause, arguments);
  return core_call(form->origin, core_lambda(form->origin, clause), arguments);
}

// Lets `scope` see the variable that `inner` has for the identifier. A sequential form thus needs
// one scope, however many bindings it has, and look-ups stay short. This is safe because all that
// could see the former binding has been expanded by now.
static void hoist_binding(Scope *scope, const Scope *inner, const Syntax *identifier) {
  rebind_name(scope, identifier->name, binding_of(identifier, inner));
}

Expression *expand_let_star(const Form *form) {
  Columns bindings = parse_bindings(form, form->operands.items[0], false);
  Scope *scope = new_scope(form->scope);
  Expression *result = NULL;
  Expression **hole = &result;
  for (size_t index = 0; index < bindings.names.count; index++) {
    Expression *source = expand_expression(bindings.sources.items[index], scope);
    Scope *inner = new_scope(scope);
    Variable *variable = bind_variable(inner, bindings.names.items[index]);
    hoist_binding(scope, inner, bindings.names.items[index]);
    hole = open_let(form->origin, hole, variable, name_after(variable, source));
  }
  *hole = expand_body(form->origin, syntaxes_after(form->operands, 1), scope);
  return result;
}

static Expression *expand_recursive(const Form *form, bool is_sequential) {
  Columns bindings = parse_bindings(form, form->operands.items[0], false);
  Scope *scope = new_scope(form->scope);
  Variables variables = bind_variables(scope, bindings.names);
  Expressions sources = expand_sources(variables, bindings.sources, scope);
  Expression *body = expand_body(form->origin, syntaxes_after(form->operands, 1), scope);
  if (variables.count == 0) return body;
  Expression letrec = {EXPRESSION_LETREC, .letrec = {.is_sequential = is_sequential, .body = body}};
  for (size_t index = 0; index < variables.count; index++)
    PUSH(scope->pool->arena, letrec.letrec.bindings,
         (Initialization){variables.items[index], sources.items[index]});
  return core_expression(form->origin, letrec);
}

Expression *expand_letrec(const Form *form) { return expand_recursive(form, false); }
Expression *expand_letrec_star(const Form *form) { return expand_recursive(form, true); }

static Expression *expand_receivers(const Form *form, bool is_sequential) {
  Syntaxes rows = list_in_form(form, form->operands.items[0], 0, MANY);
  Scope *scope = new_scope(form->scope);
  Expression *result = NULL;
  Expression **hole = &result;
  FOR_EACH (row, rows) {
    Syntaxes parts = list_in_form(form, row, 2, 2);
    Expression *source = expand_expression(parts.items[1], is_sequential ? scope : form->scope);
    Scope *inner = is_sequential ? new_scope(scope) : scope;
    Clause receiver = {0};
    Syntaxes identifiers = parameters_in_form(form, parts.items[0], &receiver.has_rest);
    receiver.parameters = bind_variables(inner, identifiers);
    FOR_EACH (identifier, identifiers) hoist_binding(scope, inner, identifier);
    hole = open_let_values(origin_of(row, scope), hole, receiver, source);
  }
  *hole = expand_body(form->origin, syntaxes_after(form->operands, 1), scope);
  return result;
}

Expression *expand_let_values(const Form *form) { return expand_receivers(form, false); }
Expression *expand_let_star_values(const Form *form) { return expand_receivers(form, true); }

Expression *expand_do(const Form *form) {
  SyntaxOrigin origin = form->origin;
  Columns bindings = parse_bindings(form, form->operands.items[0], true);
  Syntaxes ending = list_in_form(form, form->operands.items[1], 1, MANY);
  Scope *scope = new_scope(form->scope);
  Clause clause = {.parameters = bind_variables(scope, bindings.names)};
  Expressions arguments = expand_sources(clause.parameters, bindings.sources, form->scope);

  Variable *loop = core_temporary(origin.pool, "do");
  Expressions steps = expand_expressions(bindings.steps, scope);
  Expression *test = expand_expression(ending.items[0], scope);
  Expression *result = expand_sequence(origin, syntaxes_after(ending, 1), scope);
  Expressions commands = expand_expressions(syntaxes_after(form->operands, 2), scope);
  PUSH(origin.pool->arena, commands, core_call(origin, core_reference(origin, loop), steps));
  clause.body = core_if(origin, test, result, core_sequence(origin, commands));
  return make_loop(origin, loop, clause, arguments);
}
