#include "expand/expression.h"

#include "expand/body.h"
#include "expand/build.h"
#include "expand/errors.h"
#include "expand/macro.h"
#include "expand/program.h"
#include "expand/top_level.h"
#include "expand/unbound.h"
#include "runtime/data/pair.h"
#include "runtime/ports/printer.h"
#include "runtime/text/system_name.h"
#include "syntax/datum.h"
#include "syntax/diagnostic.h"

#include <string.h>

// The meaning has no binding if the name is unbound.
static Meaning resolve_variable(const Syntax *identifier, const Scope *scope) {
  Meaning meaning = resolve_name(identifier->name, scope);
  const char *name = name_text(identifier->name);
  if (!meaning.binding) return meaning;
  if (meaning.binding->kind == BINDING_PATTERN_VARIABLE)
    syntax_error(identifier->position, "the pattern variable %s can be used only in a template",
                 name);
  if (meaning.binding->kind != BINDING_VARIABLE && meaning.binding->kind != BINDING_PRIMITIVE)
    syntax_error(identifier->position, "%s is syntax, and cannot be used as a variable", name);
  return meaning;
}

Expression *refer_to_binding(SyntaxOrigin origin, const Binding *binding) {
  if (binding->kind == BINDING_VARIABLE) return core_reference(origin, binding->variable);
  return core_expression(origin,
                         (Expression){EXPRESSION_PRIMITIVE, .primitive = binding->primitive});
}

// `call` is the call that it is the operator of, or NULL.
static Expression *expand_reference(const Syntax *identifier, Scope *scope, Syntax *call) {
  Meaning meaning = resolve_variable(identifier, scope);
  SyntaxOrigin origin = origin_of(identifier, scope);
  const TopLevel *top_level = meaning.outermost->top_level;
  if (meaning.is_imported && top_level->is_open)
    return core_reference(origin, top_level_variable(meaning.outermost, meaning.name));
  if (!meaning.binding) {
    Expression *reference = core_reference(origin, NULL);
    reference->reference = mention_unbound(identifier, scope, reference, call);
    return reference;
  }
  if (meaning.is_imported && top_level->can_open && needs_open_top_level(meaning.name, call))
    open_top_level(meaning.outermost, identifier->position);
  // The transformer will have to see a later definition of the name.
  if (meaning.is_imported && top_level->can_open && top_level->is_in_define_macro)
    top_level_variable(meaning.outermost, meaning.name)->macro_use = identifier->position;
  return refer_to_binding(origin, meaning.binding);
}

typedef struct {
  Syntaxes list;
  Scope *scope;
  Expressions expanded;
} Operands;

static void expand_operands(void *context) {
  Operands *operands = context;
  operands->expanded = expand_expressions(operands->list, operands->scope);
}

static bool is_never_bound(const Expression *callee) {
  return callee->kind == EXPRESSION_REFERENCE && callee->reference->is_only_mentioned &&
         !callee->reference->is_open;
}

static Expression *expand_call(Syntax *syntax, Scope *scope) {
  Expression *callee = NULL;
  if (is_identifier(syntax->first)) {
    spend_work(scope->expander, (size_t)2 * WORK_TO_MAKE, syntax->position);
    callee = expand_reference(syntax->first, scope, syntax);
  }
  // An unbound name may be another system's macro, whose operands need not be expressions. They
  // will never run, since the operator fails first.
  bool is_doomed = callee && is_never_bound(callee);
  Operands operands = {.scope = scope};
  if (!syntax_elements(scope->pool, syntax->rest, &operands.list) && !is_doomed)
    syntax_error(syntax->position, "a procedure call must be a proper list");
  if (!callee) callee = expand_expression(syntax->first, scope);
  if (is_doomed)
    ignore_errors(scope->expander, expand_operands, &operands);
  else
    expand_operands(&operands);
  return core_call(origin_of(syntax, scope), callee, operands.expanded);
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
  if (is_identifier(syntax)) return expand_reference(syntax, scope, NULL);
  // Textbook code for MIT Scheme and Gauche leaves the empty list unquoted.
  if (is_syntax_nil(syntax) && !scope->top_level->sees_classic)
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

Expression *expand_sequence(SyntaxOrigin origin, Syntaxes list, Scope *scope) {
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

// At an open top level, assigning an imported name is like defining it.
static Variable *assign_open_variable(Meaning meaning) {
  Scope *scope = meaning.outermost;
  if (!meaning.binding) return top_level_variable(scope, meaning.name);
  Variable *variable = claim_variable(scope, meaning.name);
  rebind_name(scope, meaning.name, top_level_binding(scope, meaning.name));
  return variable;
}

static Variable *assigned_variable(const Syntax *target, Scope *scope, Expression *assignment) {
  Meaning meaning = resolve_variable(target, scope);
  const TopLevel *top_level = meaning.outermost->top_level;
  if (meaning.is_imported && top_level->is_open) return assign_open_variable(meaning);
  if (!meaning.binding) return mention_unbound(target, scope, assignment, NULL);
  if (meaning.is_imported && !top_level->has_import)
    open_top_level(meaning.outermost, target->position);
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
  Expression *assignment = core_expression(form->origin, (Expression){.kind = EXPRESSION_ASSIGN});
  Variable *variable = assignment->assign.variable =
      assigned_variable(identifier_in_form(form, form->operands.items[0]), form->scope, assignment);
  variable->is_assigned = true;
  if (variable->macro_use.offset) open_top_level(form->scope, variable->macro_use);
  assignment->assign.source = expand_expression(form->operands.items[1], form->scope);
  return assignment;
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

// The file, line and column as a list, or #f. In a template it is those of the macro's use.
Expression *expand_source_place(const Form *form) {
  Place place = position_place(form->origin.position);
  if (!place.file) return core_constant(form->origin, FALSE);
  value file = checked_result(form->origin, smelt_string_from_name(place.file, strlen(place.file)));
  value parts[] = {file, make_index(place.line), make_index(place.column)};
  return core_constant(form->origin, smelt_list(sizeof parts / sizeof *parts, parts));
}

Syntaxes splice_begin(const Form *form) { return form->operands; }
