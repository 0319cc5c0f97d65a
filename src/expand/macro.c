// Using macros, and the forms that bind them.
#include "expand/macro.h"

#include "expand/body.h"
#include "expand/errors.h"
#include "expand/packing.h"
#include "syntax/diagnostic.h"
#include "syntax/outline.h"

// A use takes a mark and its table of aliases, besides whatever the transformer spends.
enum { WORK_TO_USE_MACRO = 12 * WORK_TO_MAKE };

static const Macro *macro_of(const Binding *binding) {
  return binding && binding->kind == BINDING_MACRO ? binding->macro : NULL;
}

// NULL if the syntax is not the use of a macro.
static const Macro *macro_used_by(const Syntax *syntax, const Scope *scope) {
  if (!is_syntax_pair(syntax)) {
    const Macro *macro = macro_of(binding_of(syntax, scope));
    return macro && macro->takes_name ? macro : NULL;
  }
  const Binding *head = binding_of(syntax->first, scope);
  if (head != special_form_binding(FORM_expand_assignment) || !is_syntax_pair(syntax->rest))
    return macro_of(head);
  const Macro *macro = macro_of(binding_of(syntax->rest->first, scope));
  return macro && macro->takes_assignment ? macro : NULL;
}

Syntax *expand_macro_uses(Syntax *syntax, Scope *scope) {
  for (const Macro *macro; (macro = macro_used_by(syntax, scope));) {
    spend_work(scope->expander, WORK_TO_USE_MACRO, syntax->position);
    note_macro_use(scope->expander, syntax, macro);
    Mark *mark = new_mark(scope->pool, macro->scope);
    if (macro->keyword) mark->definition = macro->keyword->position;
    syntax = macro->transform(macro, syntax, scope, mark);
  }
  return syntax;
}

// A transformer may be the result of a macro, or the name of another keyword.
static Binding *evaluate_transformer(Syntax *keyword, Syntax *syntax, Scope *scope) {
  if (!is_identifier(syntax)) syntax = expand_macro_uses(syntax, scope);
  Binding *named = binding_of(syntax, scope);
  if (named && (named->kind == BINDING_MACRO || named->kind == BINDING_SPECIAL_FORM)) return named;
  const SpecialForm *special_form = special_form_of(syntax, scope);
  Macro *macro = NULL;
  if (special_form && special_form->make_macro) {
    Form form = parse_form(special_form, syntax, scope);
    macro = special_form->make_macro(&form);
  } else {
    macro = make_procedural_macro(syntax, scope);
  }
  macro->keyword = keyword;
  return new_binding(scope->pool, (Binding){BINDING_MACRO, .macro = macro});
}

// A macro of a built-in library, until its first use.
typedef struct {
  Macro macro;
  Form definition;
  Binding binding;
} UnreadMacro;

// Reads the macro into its binding and gives back the use, to be tried again.
static Syntax *read_macro(const Macro *macro, Syntax *use, Scope *scope __attribute__((unused)),
                          Mark *mark __attribute__((unused))) {
  UnreadMacro *unread = (UnreadMacro *)macro;
  Form definition = complete_definition(&unread->definition);
  unread->binding = *evaluate_transformer(definition.operands.items[0],
                                          definition.operands.items[1], definition.scope);
  return use;
}

static Binding *bind_unread_macro(const Form *definition) {
  UnreadMacro *unread = NEW(definition->scope->pool->arena, UnreadMacro);
  *unread = (UnreadMacro){{.scope = definition->scope, .transform = read_macro},
                          *definition,
                          {BINDING_MACRO, .macro = &unread->macro}};
  return &unread->binding;
}

void scan_define_syntax(const Form *form, Body *body) {
  Syntax *name = identifier_in_form(form, form->operands.items[0]);
  Syntax *transformer = form->operands.items[1];
  define_keyword(body, name,
                 is_unread(transformer) ? bind_unread_macro(form)
                                        : evaluate_transformer(name, transformer, form->scope));
  if (is_top_level_scope(body->scope) && !body->scope->top_level->is_program)
    PUSH(form->scope->pool->arena, body->scope->top_level->macros, transformer);
  note_declaration(form, DECLARES_KEYWORD);
}

void scan_define_macro(const Form *form, Body *body) {
  Syntax *name = defined_name(form);
  Macro *macro = make_unhygienic_macro(form);
  macro->keyword = name;
  define_keyword(body, name,
                 new_binding(form->scope->pool, (Binding){BINDING_MACRO, .macro = macro}));
  note_declaration(form, DECLARES_KEYWORD);
}

static Expression *expand_with_keywords(const Form *form, bool is_recursive) {
  Syntaxes rows = list_in_form(form, form->operands.items[0], 0, MANY);
  Scope *scope = new_scope(form->scope);
  FOR_EACH (row, rows) {
    Syntaxes parts = list_in_form(form, row, 2, 2);
    Syntax *name = identifier_in_form(form, parts.items[0]);
    bind_identifier(scope, name,
                    evaluate_transformer(name, parts.items[1], is_recursive ? scope : form->scope));
  }
  return expand_syntax_body(form->origin, syntaxes_after(form->operands, 1), scope);
}

Expression *expand_let_syntax(const Form *form) { return expand_with_keywords(form, false); }
Expression *expand_letrec_syntax(const Form *form) { return expand_with_keywords(form, true); }
