#include "expand/form.h"

#include "expand/advice.h"
#include "syntax/datum.h"
#include "syntax/diagnostic.h"
#include "syntax/outline.h"
#include "syntax/read.h"

const SpecialForm special_forms[SPECIAL_FORM_COUNT] = {
#define EXPRESSION(function, ...) {__VA_ARGS__, .expand = (function)},
#define DEFINITION(function, ...) {__VA_ARGS__, .scan = (function)},
#define SPLICE(function, ...) {__VA_ARGS__, .splice = (function)},
#define TRANSFORMER(function, ...) {__VA_ARGS__, .make_macro = (function)},
#define KEYWORD(identity, spelling) {.name = (spelling)},
#include "expand/special_forms.def"
};

Binding *special_form_binding(SpecialFormId id) {
  static Binding bindings[SPECIAL_FORM_COUNT];
  bindings[id] = (Binding){BINDING_SPECIAL_FORM, .special_form = &special_forms[id]};
  return &bindings[id];
}

const SpecialForm *special_form_of(const Syntax *syntax, const Scope *scope) {
  const Binding *binding = is_syntax_pair(syntax) ? binding_of(syntax->first, scope) : NULL;
  return binding && binding->kind == BINDING_SPECIAL_FORM ? binding->special_form : NULL;
}

// (smelt classic) gives no keyword another name, so most data need no look there.
bool is_keyword(const Syntax *syntax, const Scope *scope, SpecialFormId id) {
  if (!is_identifier(syntax)) return false;
  const Binding *binding = resolve_without_classic(syntax->name, scope).binding;
  if (!binding && is_spelled(syntax, special_forms[id].name)) binding = binding_of(syntax, scope);
  return binding && binding->kind == BINDING_SPECIAL_FORM &&
         binding->special_form == &special_forms[id];
}

Form parse_form(const SpecialForm *special_form, Syntax *syntax, Scope *scope) {
  Form form = {.special_form = special_form,
               .syntax = syntax,
               .scope = scope,
               .origin = origin_of(syntax, scope)};
  if (!syntax_elements(scope->pool, syntax->rest, &form.operands) ||
      form.operands.count < special_form->fewest_operands ||
      form.operands.count > special_form->most_operands)
    malformed_form(&form, syntax);
  return form;
}

Form complete_definition(const Form *form) {
  if (!is_unread(LAST(form->operands))) return *form;
  Syntax *whole = read_form_at(form->scope->pool, form->origin.position);
  return parse_form(form->special_form, whole, form->scope);
}

void malformed_form(const Form *form, const Syntax *part) {
  syntax_error(part->position, "malformed %s: expected %s%s", form->special_form->name,
               form->special_form->usage, advise_on_keyword(part, form->scope));
}

Syntaxes list_in_form(const Form *form, Syntax *part, size_t fewest, size_t most) {
  Syntaxes elements;
  if (!syntax_elements(form->scope->pool, part, &elements) || elements.count < fewest ||
      elements.count > most)
    malformed_form(form, part);
  return elements;
}

Syntax *identifier_in_form(const Form *form, Syntax *part) {
  if (!is_identifier(part))
    syntax_error(part->position, "malformed %s: expected a name, got %s", form->special_form->name,
                 describe_syntax(form->scope->pool, part));
  return part;
}

Syntaxes parameters_in_form(const Form *form, Syntax *part, bool *has_rest) {
  Arena *arena = form->scope->pool->arena;
  size_t count = 0;
  Syntax *tail = syntax_tail(part, &count);
  if (!tail) malformed_form(form, part);
  Syntaxes identifiers = {0};
  for (; part != tail; part = part->rest)
    PUSH(arena, identifiers, identifier_in_form(form, part->first));
  *has_rest = !is_syntax_nil(tail);
  if (*has_rest) PUSH(arena, identifiers, identifier_in_form(form, tail));
  return identifiers;
}
