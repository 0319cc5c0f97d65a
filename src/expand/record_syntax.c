#include "expand/record_syntax.h"

#include "runtime/object.h"
#include "runtime/text/symbol.h"
#include "syntax/diagnostic.h"

enum { FIRST_FIELD_OPERAND = 3, FIELDS_MAX = MIXED_WORDS_MAX - 1 };

static bool is_constant(const Syntax *syntax, value constant) {
  return syntax->kind == SYNTAX_CONSTANT && *syntax->constant == constant;
}

static Name *with_marks_of(const Name *model, Name *name) {
  return model->mark ? alias_of(with_marks_of(model->original, name), model->mark) : name;
}

// An implicit name is visible wherever the name of the type is.
static Syntax *implicit_name(const Form *form, const Syntax *type, const char *before,
                             const char *after) {
  Pool *pool = form->scope->pool;
  const char *text = arena_format(pool->arena, "%s%s%s", before, name_text(type->name), after);
  return syntax_identifier((SyntaxOrigin){pool, type->position},
                           with_marks_of(type->name, name_of_symbol(smelt_symbol(text))));
}

// A name, #t for the implicit one, or #f for none.
static Syntax *optional_name(const Form *form, Syntax *given, const Syntax *type,
                             const char *before, const char *after) {
  if (is_constant(given, FALSE)) return NULL;
  if (is_constant(given, TRUE)) return implicit_name(form, type, before, after);
  return identifier_in_form(form, given);
}

// `field` alone is immutable and `(field)` mutable, and the names of their procedures are implicit.
static RecordField parse_field(const Form *form, Syntax *specification, const Syntax *type) {
  bool is_bare = is_identifier(specification);
  Syntaxes parts =
      is_bare ? (Syntaxes){&specification, 1, 1} : list_in_form(form, specification, 1, 3);
  RecordField field = {.name = identifier_in_form(form, parts.items[0])};
  if (parts.count > 1) {
    field.accessor = identifier_in_form(form, parts.items[1]);
    if (parts.count > 2) field.modifier = identifier_in_form(form, parts.items[2]);
    return field;
  }
  Arena *arena = form->scope->pool->arena;
  const char *suffix = arena_format(arena, "-%s", name_text(field.name->name));
  field.accessor = implicit_name(form, type, "", suffix);
  if (!is_bare)
    field.modifier = implicit_name(form, type, "", arena_format(arena, "%s-set!", suffix));
  return field;
}

RecordSyntax parse_record_definition(const Form *form) {
  RecordSyntax syntax = {.name = form->operands.items[0]};
  if (is_syntax_pair(syntax.name)) {
    Syntaxes parts = list_in_form(form, syntax.name, 2, 2);
    syntax.name = parts.items[0];
    if (!is_constant(parts.items[1], FALSE)) syntax.parent = parts.items[1];
  }
  identifier_in_form(form, syntax.name);

  Syntax *constructor = form->operands.items[1];
  syntax.takes_every_field = !is_syntax_pair(constructor);
  if (syntax.takes_every_field) {
    syntax.constructor = optional_name(form, constructor, syntax.name, "make-", "");
  } else {
    syntax.constructor_fields = syntaxes_after(list_in_form(form, constructor, 1, MANY), 1);
    syntax.constructor = identifier_in_form(form, constructor->first);
    FOR_EACH (field, syntax.constructor_fields) identifier_in_form(form, field);
  }
  syntax.predicate = optional_name(form, form->operands.items[2], syntax.name, "", "?");

  Syntaxes specifications = syntaxes_after(form->operands, FIRST_FIELD_OPERAND);
  if (specifications.count > FIELDS_MAX)
    syntax_error(form->origin.position, "a record type can have at most %d fields", FIELDS_MAX);
  // Binding the names reports any that comes twice.
  Scope *field_names = new_scope(form->scope);
  FOR_EACH (specification, specifications) {
    PUSH(form->scope->pool->arena, syntax.fields, parse_field(form, specification, syntax.name));
    bind_variable(field_names, LAST(syntax.fields).name);
  }
  return syntax;
}
