// The transformer `syntax-rules`.
#include "expand/advice.h"
#include "expand/errors.h"
#include "expand/macro.h"
#include "expand/template.h"
#include "syntax/diagnostic.h"

typedef struct {
  const Pattern *operands;
  const Template *template; // NULL if the rule has several
} Rule;

typedef struct {
  Macro macro;
  ARRAY(Rule) rules;
  size_t most_variables;
  const Syntax *false_ellipsis; // a pattern variable that is called `...`, if there is one
} SyntaxRules;

// A keyword that was not imported is a pattern variable in the macro, and matches no literal.
static const char *explain_mismatch(const SyntaxRules *rules, Syntax *use, const Scope *scope) {
  const char *advice =
      rules->false_ellipsis ? advise_on_keyword(rules->false_ellipsis, rules->macro.scope) : "";
  Syntaxes operands = {0};
  syntax_elements(scope->pool, use->rest, &operands);
  FOR_EACH (operand, operands)
    if (!*advice)
      advice = advise_on_keyword(is_syntax_pair(operand) ? operand->first : operand, scope);
  return advice;
}

static Syntax *apply_rules(const Macro *macro, Syntax *use, Scope *scope, Mark *mark) {
  const SyntaxRules *rules = (const SyntaxRules *)macro;
  Syntax **matches = NEW_ARRAY(scope->pool->arena, Syntax *, rules->most_variables);
  spend_work(scope->expander, rules->most_variables * WORK_TO_MAKE, use->position);
  FOR_EACH (rule, rules->rules) {
    if (!match_pattern(rule.operands, use->rest, scope, matches)) continue;
    if (!rule.template)
      syntax_error(use->position, "this use of %s matches a rule that has more than one template",
                   name_text(use->first->name));
    return instantiate_template(rule.template, matches, use, scope, mark);
  }
  syntax_error(use->position, "no rule of the macro %s matches this use%s",
               name_text(use->first->name), explain_mismatch(rules, use, scope));
}

Macro *make_syntax_rules(const Form *form) {
  Arena *arena = form->scope->pool->arena;
  Syntaxes operands = form->operands;
  Notation notation = {.scope = form->scope};
  if (is_identifier(operands.items[0])) {
    if (operands.count < 2) malformed_form(form, form->syntax);
    notation.ellipsis = operands.items[0]->name;
    operands = syntaxes_after(operands, 1);
  }
  declare_literals(&notation, form, operands.items[0]);

  SyntaxRules *rules = NEW(arena, SyntaxRules);
  rules->macro = (Macro){.scope = form->scope, .transform = apply_rules};
  operands = syntaxes_after(operands, 1);
  FOR_EACH (operand, operands) {
    Syntaxes parts = list_in_form(form, operand, 2, MANY);
    if (!is_syntax_pair(parts.items[0]))
      syntax_error(parts.items[0]->position, "a pattern must be a list that starts with a keyword");
    PatternVariables variables = {0};
    const Pattern *pattern = compile_pattern(&notation, parts.items[0]->rest, &variables);
    // Like an unbound name, a faulty rule stops only the programs that need it.
    const Template *template = NULL;
    if (parts.count == 2)
      template = compile_template(&notation, parts.items[1], &variables);
    else
      keep_warning(form->scope->expander, operand->position,
                   "this rule has more than one template, so a use that matches it is an error");
    FOR_EACH (variable, variables.by_index)
      if (is_spelled(variable->identifier, "...")) rules->false_ellipsis = variable->identifier;
    PUSH(arena, rules->rules, (Rule){pattern, template});
    if (variables.by_index.count > rules->most_variables)
      rules->most_variables = variables.by_index.count;
  }
  return &rules->macro;
}
