// The declarations of `define-library`. Every import is done before any of the body is scanned.
#include "expand/body.h"
#include "expand/library.h"
#include "expand/library_template.h"
#include "expand/unbound.h"
#include "syntax/diagnostic.h"

typedef struct {
  const Form *definition;
  Syntaxes exports, body;
} Declarations;

static void append_all(Arena *arena, Syntaxes *list, Syntaxes more) {
  FOR_EACH (element, more) PUSH(arena, *list, element);
}

static Syntaxes splice_as(SpecialFormId id, Syntax *declaration, Scope *scope) {
  Form form = parse_form(&special_forms[id], declaration, scope);
  return special_forms[id].splice(&form);
}

static void declare_all(Declarations *declarations, Syntaxes list);

// The words that start declarations are known by their spelling, since nothing binds them.
static void declare(Declarations *declarations, Syntax *declaration) {
  Scope *scope = declarations->definition->scope;
  Arena *arena = scope->pool->arena;
  Syntaxes operands =
      syntaxes_after(list_in_form(declarations->definition, declaration, 1, MANY), 1);
  const Syntax *head = declaration->first;
  if (is_spelled(head, "export"))
    append_all(arena, &declarations->exports, operands);
  else if (is_spelled(head, "import"))
    import_sets(operands, scope);
  else if (is_spelled(head, "begin"))
    append_all(arena, &declarations->body, operands);
  else if (is_spelled(head, "include"))
    append_all(arena, &declarations->body, splice_as(FORM_splice_include, declaration, scope));
  else if (is_spelled(head, "include-ci"))
    append_all(arena, &declarations->body, splice_as(FORM_splice_include_ci, declaration, scope));
  else if (is_spelled(head, "include-library-declarations"))
    declare_all(declarations, splice_as(FORM_splice_include, declaration, scope));
  else if (is_spelled(head, "cond-expand"))
    declare_all(declarations, splice_as(FORM_splice_cond_expand, declaration, scope));
  else if (includes_template(declaration))
    declare_all(declarations,
                template_declarations(scope->pool, declaration, scope->expander->is_thorough));
  else
    syntax_error(declaration->position,
                 "a library declaration starts with export, import, begin, include, include-ci, "
                 "include-library-declarations or cond-expand");
}

static void declare_all(Declarations *declarations, Syntaxes list) {
  Expander *expander = declarations->definition->scope->expander;
  FOR_EACH (declaration, list) {
    spend_work(expander, WORK_TO_MAKE, declaration->position);
    enter_form(expander, declaration->position);
    declare(declarations, declaration);
    leave_form(expander);
  }
}

void list_exports(Pool *pool, const Syntax *declaration, Map *names) {
  if (includes_template(declaration)) {
    Syntaxes included = template_declarations(pool, declaration, false);
    FOR_EACH (inner, included) list_exports(pool, inner, names);
  }
  if (!is_spelled(declaration->first, "export")) return;
  for (const Syntax *rest = declaration->rest; is_syntax_pair(rest); rest = rest->rest) {
    const Syntax *export = rest->first;
    Name *name = is_identifier(export) ? export->name : export->rest->rest->first->name;
    map_put(pool->arena, names, name, name);
  }
}

static Export resolve_export(Syntax *specification, Scope *scope) {
  const Syntax *inner = specification;
  const Syntax *outer = specification;
  Syntaxes parts;
  if (syntax_elements(scope->pool, specification, &parts) && parts.count == 3 &&
      is_spelled(parts.items[0], "rename")) {
    inner = parts.items[1];
    outer = parts.items[2];
  }
  if (!is_identifier(inner) || !is_identifier(outer))
    syntax_error(specification->position, "an export is a name or (rename inner outer)");
  // An import is passed on as it is, so that a deferred one stays so.
  Binding *binding = map_get(&scope->top_level->imports, inner->name);
  if (!binding || !scope->top_level->is_built_in || map_get(&scope->bindings, inner->name))
    binding = binding_of(inner, scope);
  if (!binding)
    binding = new_binding(scope->pool,
                          (Binding){BINDING_VARIABLE, .variable = export_unbound(inner, scope)});
  return (Export){name_of_symbol(outer->name->symbol), binding};
}

// The library's own transformers may have run some of its definitions. They keep those values to
// themselves.
static void adopt_variable(Library *library, const Pending *pending) {
  Variable *variable = pending->variable;
  PUSH(library->scope->pool->arena, library->variables, variable);
  variable->library = library;
  if (library->is_built_in) return;
  bool is_constant = !variable->is_assigned && pending->expression->kind == EXPRESSION_LAMBDA;
  variable->definition = is_constant ? pending->expression : NULL;
  variable->slot = NULL;
  variable->box = NULL;
}

void expand_library(Library *library, const Form *definition) {
  Scope *scope = definition->scope;
  Arena *arena = scope->pool->arena;
  Declarations declarations = {.definition = definition};
  declare_all(&declarations, syntaxes_after(definition->operands, 1));
  Body body = {.scope = scope};
  scan_forms(&body, declarations.body);
  library->scope = scope;
  library->forms = finish_top_level(&body);
  FOR_EACH (pending, body.pending)
    if (pending->variable) adopt_variable(library, pending);

  FOR_EACH (specification, declarations.exports) {
    Export export = resolve_export(specification, scope);
    const Binding *earlier = map_get(&library->exports_by_name, export.name);
    if (earlier == export.binding || (earlier && is_empty_export(export.binding))) continue;
    if (earlier)
      syntax_error(specification->position, "%s is exported twice, with different meanings",
                   name_text(export.name));
    add_export(arena, library, export);
  }
}

void add_library_forms(Arena *arena, Library *library, Expressions *forms) {
  if (library->has_run) return;
  library->has_run = true;
  FOR_EACH (imported, library->scope->top_level->libraries)
    add_library_forms(arena, imported, forms);
  FOR_EACH (form, library->forms) PUSH(arena, *forms, form);
}

// Any name in a macro could reach a `set!`. A procedure, which is more likely there to be called
// and has more to lose, counts only if it follows one.
static void allow_assignment(Syntax *part, void *context) {
  const Library *library = context;
  bool follows_set =
      is_syntax_pair(part) && is_spelled(part->first, "set!") && is_syntax_pair(part->rest);
  const Binding *binding = binding_of(follows_set ? part->rest->first : part, library->scope);
  if (!binding || binding->kind != BINDING_VARIABLE) return;
  Variable *variable = binding->variable;
  if (variable->library != library || (variable->definition && !follows_set)) return;
  variable->is_assigned = true;
  variable->definition = NULL;
}

void allow_assignments_by_macros(const Library *library) {
  if (library->is_built_in) return;
  visit_syntax(library->scope->pool, library->scope->top_level->macros, allow_assignment,
               (void *)library);
}
