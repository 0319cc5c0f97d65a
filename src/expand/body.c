#include "expand/body.h"

#include "expand/build.h"
#include "expand/errors.h"
#include "expand/expression.h"
#include "expand/macro.h"
#include "expand/strays.h"
#include "expand/top_level.h"
#include "runtime/text/symbol.h"
#include "syntax/diagnostic.h"

#include <stdlib.h>

static Variable *new_variable(const Scope *scope, Pool *pool, value name) {
  Variable *variable = core_variable(pool, name);
  variable->is_global = is_top_level_scope(scope);
  variable->is_built_in = variable->is_global && scope->top_level->is_built_in;
  return variable;
}

static bool is_open(const Scope *scope) {
  return is_top_level_scope(scope) && scope->top_level->is_open;
}

// The one macro that has no scope stands for a name that two imports disagree on.
static bool is_keyword_binding(const Binding *binding) {
  return binding && (binding->kind == BINDING_SPECIAL_FORM ||
                     (binding->kind == BINDING_MACRO && binding->macro->scope));
}

static bool is_users_top_level(const Scope *scope) {
  return is_top_level_scope(scope) && !scope->top_level->is_built_in;
}

static void check_mutable(const Scope *scope, const Syntax *identifier) {
  if (scope->top_level->is_immutable)
    syntax_error(identifier->position, "cannot define %s: this environment is immutable",
                 name_text(identifier->name));
}

// The forms above a definition keep what the name meant to them. One that it did not have, or that
// is a variable like the new one, is not worth keeping. A library's own definitions hide its
// imports throughout.
static void bind_at_top_level(Body *body, Name *name, Binding *binding) {
  Scope *scope = body->scope;
  Binding *before = map_get(&scope->bindings, name);
  const Binding *imported =
      scope->top_level->is_program ? find_import(scope->top_level, name) : NULL;
  if (before || is_keyword_binding(imported) || (imported && is_keyword_binding(binding)))
    PUSH(scope->expander->scratch->arena, body->rebindings,
         (Rebinding){body->pending.count, name, before, binding});
  if (!before && scope->top_level->sees_classic && !is_open(scope))
    map_put(scope->pool->arena, &scope->top_level->forms_above, name,
            arena_copy(scope->pool->arena, &body->pending.count, sizeof body->pending.count));
  if (name->mark && is_open(scope)) tie_to_alias(scope, name, binding);
  rebind_name(scope, name, binding);
}

void define_keyword(Body *body, const Syntax *identifier, Binding *binding) {
  Scope *scope = body->scope;
  if (!is_users_top_level(scope)) {
    bind_identifier(scope, identifier, binding);
    return;
  }
  check_mutable(scope, identifier);
  keep_pool(scope->pool);
  bind_at_top_level(body, identifier->name, binding);
}

Variable *define_variable(Body *body, const Syntax *identifier) {
  Scope *scope = body->scope;
  if (!is_users_top_level(scope)) {
    Variable *variable = new_variable(scope, scope->pool, identifier->name->symbol);
    bind_identifier(scope, identifier,
                    new_binding(scope->pool, (Binding){BINDING_VARIABLE, .variable = variable}));
    return variable;
  }
  check_mutable(scope, identifier);
  Variable *variable = claim_variable(scope, identifier->name);
  const Binding *before = map_get(&scope->bindings, identifier->name);
  if (!before || before->kind != BINDING_VARIABLE)
    bind_at_top_level(body, identifier->name, top_level_binding(scope, identifier->name));
  return variable;
}

Variable *define_hidden_variable(Body *body, const char *description) {
  Variable *variable = new_variable(body->scope, body->scope->pool, smelt_symbol(description));
  variable->is_private = is_open(body->scope);
  return variable;
}

const Syntax *record_definition_of(const Variable *variable) {
  const Form *form = variable->pending ? &variable->pending->form : NULL;
  return form && form->special_form == &special_forms[FORM_scan_define_record_type] ? form->syntax
                                                                                    : NULL;
}

void add_pending(Body *body, Pending pending) {
  Arena *arena = body->scope->pool->arena;
  PUSH(arena, body->pending, arena_copy(arena, &pending, sizeof pending));
  if (pending.variable && pending.variable->is_global && !is_open(body->scope))
    pending.variable->pending = LAST(body->pending);
}

void add_initializer(Body *body, const Form *form, Variable *variable, Expression *initializer) {
  add_pending(body, (Pending){.form = *form,
                              .variable = variable,
                              .expression = name_after(variable, initializer)});
}

static Expression *expand_whole_form(const Pending *pending) {
  return expand_expression(pending->form.syntax, pending->form.scope);
}

typedef struct {
  Body *body;
  Syntax *syntax;
  bool renews_budget;
  bool brings_names; // if it fails, there is no telling which names are missing
} Scan;

static void scan_form(Scan scan);

static void expand_and_scan(void *context) {
  Scan *scan = context;
  Body *body = scan->body;
  Syntax *syntax = scan->syntax;
  Scope *scope = body->scope;
  if (scan->renews_budget) renew_budget(scope->expander);
  spend_work(scope->expander, (size_t)4 * WORK_TO_MAKE, syntax->position);
  Syntax *expanded = expand_macro_uses(syntax, scope);
  const SpecialForm *special_form = special_form_of(expanded, scope);
  bool is_error = special_form == &special_forms[FORM_expand_syntax_error];
  if (!special_form || !(special_form->scan || special_form->splice || is_error)) {
    Form form = {.syntax = expanded, .scope = scope, .origin = origin_of(expanded, scope)};
    add_pending(body, (Pending){.form = form, .expand = expand_whole_form});
    return;
  }
  scan->brings_names = special_form->splice || special_form->scan == scan_import ||
                       special_form->scan == scan_define_library;
  Form form = parse_form(special_form, expanded, scope);
  // Reported now, because its message explains the errors that a missing definition would cause.
  if (is_error) expand_syntax_error(&form);
  enter_form(scope->expander, expanded->position);
  if (special_form->scan) {
    special_form->scan(&form, body);
  } else {
    Syntaxes forms = special_form->splice(&form);
    bool is_source = expanded == syntax && !syntax->is_shared;
    FOR_EACH (spliced, forms)
      scan_form((Scan){body, spliced, scan->renews_budget && is_source, false});
  }
  leave_form(scope->expander);
}

static void scan_form(Scan scan) {
  Expander *expander = scan.body->scope->expander;
  if (recover_from_error(expander, expand_and_scan, &scan)) return;
  if (scan.brings_names) stop_expanding();
  excuse_names(expander, scan.syntax);
  // It may have been the expression that ends its body.
  Form form = {.scope = scan.body->scope, .origin = origin_of(scan.syntax, scan.body->scope)};
  add_pending(scan.body, (Pending){.form = form, .expression = placeholder(form.origin)});
}

// Each form at a top level has a budget of work to itself, unless a macro made it: the macro could
// otherwise go on for ever by making more.
void scan_forms(Body *body, Syntaxes forms) {
  FOR_EACH (form, forms) scan_form((Scan){body, form, is_top_level_scope(body->scope), false});
}

static void complete_pending(void *context) {
  Pending *pending = context;
  pending->expression = pending->expand(pending);
  if (pending->variable) name_after(pending->variable, pending->expression);
}

static Expression *expand_pending(Pending *pending) {
  if (!pending->expression &&
      !recover_from_error(pending->form.scope->expander, complete_pending, pending))
    pending->expression = placeholder(pending->form.origin);
  return pending->expression;
}

static Expression *expand_local_forms(SyntaxOrigin origin, Syntaxes forms, Scope *scope,
                                      bool needs_value) {
  Arena *arena = scope->pool->arena;
  Body body = {.scope = new_scope(scope)};
  scan_forms(&body, forms);
  size_t bound_count = body.pending.count;
  while (bound_count > 0 && !body.pending.items[bound_count - 1]->variable) bound_count--;
  if (needs_value && bound_count > 0 && bound_count == body.pending.count)
    report_error(scope->expander, LAST(body.pending)->form.origin.position,
                 "a body must end with an expression, not a definition");

  Expression letrec = {EXPRESSION_LETREC, .letrec.is_sequential = true};
  Expressions sequence = {0};
  for (size_t index = 0; index < body.pending.count; index++) {
    Pending *pending = body.pending.items[index];
    Expression *expression = expand_pending(pending);
    if (index < bound_count)
      PUSH(arena, letrec.letrec.bindings, (Initialization){pending->variable, expression});
    else
      PUSH(arena, sequence, expression);
  }
  letrec.letrec.body = core_sequence(origin, sequence);
  return bound_count ? core_expression(origin, letrec) : letrec.letrec.body;
}

Expression *expand_body(SyntaxOrigin origin, Syntaxes forms, Scope *scope) {
  return expand_local_forms(origin, forms, scope, true);
}

Expression *expand_syntax_body(SyntaxOrigin origin, Syntaxes forms, Scope *scope) {
  return expand_local_forms(origin, forms, scope, false);
}

static void add_top_level_form(Expressions *forms, Pending *pending) {
  renew_budget(pending->form.scope->expander);
  pending->form.scope->top_level->form_count = forms->count + 1;
  Expression *expression = expand_pending(pending);
  check_local_variables(expression, pending->form.scope);
  if (pending->variable) {
    Expression definition = {EXPRESSION_DEFINE, .assign = {pending->variable, expression}};
    expression = core_expression(pending->form.origin, definition);
  }
  PUSH(pending->form.scope->pool->arena, *forms, expression);
}

Expressions finish_top_level(Body *body) {
  Scope *scope = body->scope;
  Expressions forms = {0};
  if (scope->top_level->is_built_in) {
    FOR_EACH (pending, body->pending)
      if (!pending->variable)
        syntax_error(pending->form.origin.position, "a built-in library holds only definitions");
    return forms;
  }
  // Winding the names back, then forward in step, shows each form the macros of its own time.
  for (size_t index = body->rebindings.count; index-- > 0;)
    rebind_name(scope, body->rebindings.items[index].name, body->rebindings.items[index].before);
  size_t next = 0;
  FOR_EACH (rebinding, body->rebindings) {
    while (next < rebinding.from) add_top_level_form(&forms, body->pending.items[next++]);
    rebind_name(scope, rebinding.name, rebinding.after);
  }
  while (next < body->pending.count) add_top_level_form(&forms, body->pending.items[next++]);
  scope->top_level->form_count = 0;
  return forms;
}

Expression *built_in_definition(Variable *variable) {
  Pending *pending = variable->pending;
  if (pending->expression) return pending->expression;
  Expander *expander = pending->form.scope->expander;
  expander->forbids_code = true;
  // An error here is a fault in Smelt, which no change to the program would mend.
  if (!run_expander(expander, complete_pending, pending)) abort();
  expander->forbids_code = false;
  return pending->expression;
}
