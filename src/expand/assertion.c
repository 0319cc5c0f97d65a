// `assert-optimized`. It expands to its expression, with a label on each part (syntax/assertion.h).
#include <string.h>

#include "expand/expander.h"
#include "expand/expression.h"
#include "syntax/diagnostic.h"

// A property is a word and not a variable, so it does not matter what the name is bound to.
static Property parse_property(const Form *form, Syntax *syntax) {
  const char *name = name_text(identifier_in_form(form, syntax)->name);
  for (Property property = 0; property < PROPERTY_COUNT; property++)
    if (strcmp(name, property_names[property]) == 0) return property;
  syntax_error(syntax->position,
               "assert-optimized: unknown property %s; the properties are no-allocation, no-calls "
               "and vectorized",
               name);
}

typedef struct {
  Scope *scope;
  const Assertion *assertion;
  const Assertions *before, *after; // the latest label; neighbours mostly have the same
} Labeling;

static void add_label(Expression *part, void *context) {
  Labeling *labeling = context;
  spend_work(labeling->scope->expander, WORK_TO_MAKE, labeling->assertion->position);
  if (!labeling->after || part->assertions != labeling->before) {
    labeling->before = part->assertions;
    labeling->after =
        arena_copy(labeling->scope->pool->arena,
                   &(Assertions){labeling->assertion, part->assertions}, sizeof(Assertions));
  }
  part->assertions = labeling->after;
}

Expression *expand_assertion(const Form *form) {
  Assertion *assertion = NEW(form->scope->pool->arena, Assertion);
  assertion->position = form->origin.position;
  Syntaxes properties = list_in_form(form, form->operands.items[0], 1, MANY);
  FOR_EACH (property, properties) assertion->wants[parse_property(form, property)] = true;
  Expression *expression = expand_expression(form->operands.items[1], form->scope);
  visit_expressions(expression, add_label,
                    &(Labeling){.scope = form->scope, .assertion = assertion});
  return expression;
}
