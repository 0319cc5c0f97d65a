// `define` and `define-values`.
#include "expand/body.h"
#include "expand/build.h"
#include "expand/expression.h"

// The name in a target such as f, (f a) or ((f a) b). Its lists of parameters are added to `lists`,
// from left to right.
static Syntax *split_target(const Form *form, Syntax *target, Syntaxes *lists) {
  if (!is_syntax_pair(target)) return identifier_in_form(form, target);
  enter_form(form->scope->expander, target->position);
  Syntax *name = split_target(form, target->first, lists);
  leave_form(form->scope->expander);
  PUSH(form->scope->pool->arena, *lists, target->rest);
  return name;
}

static Syntax *parse_target(const Form *form, Syntaxes *lists) {
  Syntax *target = form->operands.items[0];
  if (is_syntax_pair(target) ? form->operands.count < 2 : form->operands.count > 2)
    malformed_form(form, form->syntax);
  return split_target(form, target, lists);
}

Syntax *defined_name(const Form *form) { return parse_target(form, &(Syntaxes){0}); }

Expression *expand_defined_value(const Form *form) {
  Syntaxes lists = {0}, body = syntaxes_after(form->operands, 1);
  parse_target(form, &lists);
  if (lists.count) return expand_curried_procedure(form, lists, body);
  return body.count ? expand_expression(body.items[0], form->scope)
                    : core_constant(form->origin, UNSPECIFIED);
}

static Expression *expand_initializer(const Pending *pending) {
  Form form = complete_definition(&pending->form);
  return expand_defined_value(&form);
}

void scan_define(const Form *form, Body *body) {
  Variable *variable = define_variable(body, defined_name(form));
  add_pending(body, (Pending){.form = *form, .expand = expand_initializer, .variable = variable});
}

// (%apply-values (lambda (a b . c) (values a b c)) expression), which checks the number of results
// and gives one for each variable.
static Expression *expand_results(const Pending *pending) {
  const Form *form = &pending->form;
  SyntaxOrigin origin = form->origin;
  Clause receiver = {0};
  Syntaxes identifiers = parameters_in_form(form, form->operands.items[0], &receiver.has_rest);
  Scope *parameters = new_scope(form->scope);
  Expressions results = {0};
  FOR_EACH (identifier, identifiers) {
    PUSH(origin.pool->arena, receiver.parameters, bind_variable(parameters, identifier));
    PUSH(origin.pool->arena, results, core_reference(origin, LAST(receiver.parameters)));
  }
  Expression *source = expand_expression(form->operands.items[1], form->scope);
  Expression *result = NULL;
  *open_let_values(origin, &result, receiver, source) =
      results.count > 1 ? core_primitive_call(origin, PRIMITIVE_smelt_values, results)
                        : core_sequence(origin, results);
  return result;
}

void scan_define_values(const Form *form, Body *body) {
  SyntaxOrigin origin = form->origin;
  bool has_rest = false;
  Syntaxes identifiers = parameters_in_form(form, form->operands.items[0], &has_rest);
  Variable *results = identifiers.count == 1 ? define_variable(body, identifiers.items[0])
                                             : define_hidden_variable(body, "results");
  add_pending(body, (Pending){.form = *form, .expand = expand_results, .variable = results});
  if (identifiers.count == 1) return;
  for (size_t index = 0; index < identifiers.count; index++) {
    Expressions arguments = EXPRESSIONS(origin, core_reference(origin, results),
                                        core_constant(origin, make_index(index)));
    add_initializer(body, form, define_variable(body, identifiers.items[index]),
                    core_primitive_call(origin, PRIMITIVE_values_ref, arguments));
  }
}
