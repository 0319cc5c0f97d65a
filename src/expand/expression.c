#include "expand/expression.h"

#include "expand/body.h"
#include "expand/build.h"
#include "expand/errors.h"
#include "expand/macro.h"
#include "runtime/ports/printer.h"
#include "syntax/datum.h"
#include "syntax/diagnostic.h"

static bool report_unbound_name(const Syntax *identifier, const Scope *scope) {
  return report_unbound(
      identifier, scope,
      arena_format(scope->pool->arena, "unbound name: %s", name_text(identifier->name)));
}

// At an open top level, the name may be defined before the code runs. Elsewhere there is no binding
// only after an error.
static Meaning resolve_variable(const Syntax *identifier, const Scope *scope) {
  Meaning meaning = resolve_name(identifier->name, scope);
  const char *name = name_text(identifier->name);
  if (!meaning.binding && meaning.outermost->top_level->is_open) {
    define_open_variable(meaning.outermost, meaning.name)->is_only_mentioned = true;
    return resolve_name(identifier->name, scope);
  }
  if (!meaning.binding) {
    report_unbound_name(identifier, scope);
    return meaning;
  }
  if (meaning.binding->kind == BINDING_PATTERN_VARIABLE)
    syntax_error(identifier->position, "the pattern variable %s can be used only in a template",
                 name);
  if (meaning.binding->kind != BINDING_VARIABLE && meaning.binding->kind != BINDING_PRIMITIVE)
    syntax_error(identifier->position, "%s is syntax, and cannot be used as a variable", name);
  return meaning;
}

Expression *refer_to_binding(Origin origin, const Binding *binding) {
  if (binding->kind == BINDING_VARIABLE) return core_reference(origin, binding->variable);
  return core_expression(origin,
                         (Expression){EXPRESSION_PRIMITIVE, .primitive = binding->primitive});
}

static Expression *expand_call(Syntax *syntax, Scope *scope) {
  Syntaxes arguments;
  if (!syntax_elements(scope->pool, syntax->rest, &arguments))
    syntax_error(syntax->position, "a procedure call must be a proper list");
  Expression *callee = expand_expression(syntax->first, scope);
  if (callee->kind == EXPRESSION_CONSTANT && is_identifier(syntax->first) &&
      !binding_of(syntax->first, scope) && report_unbound_name(syntax->first, scope)) {
    excuse_names(scope->expander, syntax);
    return callee;
  }
  return core_call(origin_of(syntax, scope), callee, expand_expressions(arguments, scope));
}

static Expression *expand_list(Syntax *syntax, Scope *scope) {
  const SpecialForm *special_form = special_form_of(syntax, scope);
  if (!special_form) return expand_call(syntax, scope);
  if (!special_form->expand && !special_form->splice)
    syntax_error(syntax->position, "%s cannot be used where an expression is expected",
                 special_form->name);
  Form form = parse_form(special_form, syntax, scope);
  if (special_form->expand) return special_form->expand(&form);
  return expand_sequence(form.origin, special_form->splice(&form), scope);
}

Expression *expand_expression(Syntax *syntax, Scope *scope) {
  spend_work(scope->expander, (size_t)2 * WORK_TO_MAKE, syntax->position);
  syntax = expand_macro_uses(syntax, scope);
  if (is_identifier(syntax)) {
    const Binding *binding = resolve_variable(syntax, scope).binding;
    Origin origin = origin_of(syntax, scope);
    return binding ? refer_to_binding(origin, binding) : placeholder(origin);
  }
  if (is_syntax_nil(syntax))
    syntax_error(syntax->position, "() is not an expression; the empty list is written '()");
  if (!is_syntax_pair(syntax)) return expand_literal(syntax, scope);
  enter_form(scope->expander, syntax->position);
  Expression *expression = expand_list(syntax, scope);
  leave_form(scope->expander);
  return expression;
}

Expressions expand_expressions(Syntaxes list, Scope *scope) {
  Expressions expressions = {NEW_ARRAY(scope->pool->arena, Expression *, list.count), list.count,
                             list.count};
  for (size_t index = 0; index < list.count; index++)
    expressions.items[index] = expand_expression(list.items[index], scope);
  return expressions;
}

Expression *expand_sequence(Origin origin, Syntaxes list, Scope *scope) {
  return core_sequence(origin, expand_expressions(list, scope));
}

// A macro may have a long literal copied any number of times.
static void count_part(Syntax *syntax, value pair __attribute__((unused)), void *expander) {
  spend_work(expander, WORK_TO_MAKE / 2, syntax->position);
}

Expression *expand_literal(Syntax *datum, Scope *scope) {
  const value *original = map_get(&scope->pool->originals, datum);
  Exporter exporter = {scope->pool, export_as_symbol, count_part, scope->expander, {0}};
  return core_constant(origin_of(datum, scope),
                       original ? *original : export_syntax(&exporter, datum));
}

Expression *expand_quote(const Form *form) {
  return expand_literal(form->operands.items[0], form->scope);
}

static Variable *assigned_variable(const Syntax *target, const Scope *scope) {
  Meaning meaning = resolve_variable(target, scope);
  if (!meaning.binding) return core_variable(scope->pool, target->name->symbol);
  if (meaning.is_imported && meaning.outermost->top_level->is_open)
    return define_open_variable(meaning.outermost, meaning.name);
  if (meaning.is_imported || meaning.binding->variable->is_built_in)
    syntax_error(target->position, "cannot assign to %s, which is imported",
                 name_text(target->name));
  Variable *variable = meaning.binding->variable;
  if (variable->library && scope->expander->is_evaluator && !variable->is_assigned)
    syntax_error(target->position, "cannot assign to %s, which its library holds constant",
                 name_text(target->name));
  return variable;
}

Expression *expand_assignment(const Form *form) {
  Variable *variable =
      assigned_variable(identifier_in_form(form, form->operands.items[0]), form->scope);
  variable->is_assigned = true;
  Expression *source = expand_expression(form->operands.items[1], form->scope);
  return core_expression(form->origin,
                         (Expression){EXPRESSION_ASSIGN, .assign = {variable, source}});
}

Expression *expand_syntax_error(const Form *form) {
  Pool *pool = form->scope->pool;
  value text = syntax_to_datum(pool, form->operands.items[0]);
  if (!is_string(text)) malformed_form(form, form->operands.items[0]);
  const char *message = adopt_text(pool, smelt_print_to_c(text, PRINT_DISPLAY));
  Syntaxes irritants = syntaxes_after(form->operands, 1);
  FOR_EACH (irritant, irritants)
    message = arena_format(pool->arena, "%.*s %s", MESSAGE_BYTES_MAX, message,
                           describe_syntax(pool, irritant));
  syntax_error(form->origin.position, "%s", message);
}

Syntaxes splice_begin(const Form *form) { return form->operands; }
