// `define-record-type`. The type is made now, so that each procedure has it as a constant:
//
//   (define point-x (lambda (record) (%record-ref record '#<type point> 0)))
//
// A definition inside a body must give a distinct type each time that it is evaluated. Its records
// get a hidden last field for a token, a copy of the type that is made by that evaluation, and its
// procedures take only records that carry their own token.
//
// A type with a parent is known only at run time, so lib/smelt/private/records.sld makes it and its
// procedures.
#include "runtime/data/record.h"

#include "expand/body.h"
#include "expand/build.h"
#include "expand/expression.h"
#include "expand/library.h"
#include "expand/record_syntax.h"
#include "runtime/data/pair.h"
#include "runtime/data/vector.h"
#include "runtime/ports/printer.h"
#include "runtime/text/string.h"
#include "runtime/text/symbol.h"
#include "syntax/datum.h"
#include "syntax/diagnostic.h"

#include <string.h>

typedef struct RecordType {
  const Form *form;
  Body *body;
  SyntaxOrigin origin;
  Syntax *name;
  RecordFields fields;
  const value *type;
  Variable *token;   // NULL at a top level
  Variable *derived; // the type, if it has a parent; then there is no `type` or `token`
  // Empty unless the type is at the top level of a user's library: see `define_for_patterns`.
  Variable *tester;
  Variables readers, writers;
} RecordType;

static Expression *get_field(const RecordType *type, Variable *record, size_t index) {
  SyntaxOrigin origin = type->origin;
  return core_primitive_call(origin, PRIMITIVE_record_ref,
                             EXPRESSIONS(origin, core_reference(origin, record),
                                         core_constant(origin, *type->type),
                                         core_constant(origin, make_index(index))));
}

static Expression *set_field(const RecordType *type, Variable *record, size_t index,
                             Expression *contents) {
  SyntaxOrigin origin = type->origin;
  return core_primitive_call(origin, PRIMITIVE_record_set,
                             EXPRESSIONS(origin, core_reference(origin, record),
                                         core_constant(origin, *type->type),
                                         core_constant(origin, make_index(index)), contents));
}

static Expression *test_membership(const RecordType *type, Variable *object) {
  SyntaxOrigin origin = type->origin;
  Expression *has_type = core_primitive_call(
      origin, PRIMITIVE_is_record,
      EXPRESSIONS(origin, core_reference(origin, object), core_constant(origin, *type->type)));
  if (!type->token) return has_type;
  Expression *has_token =
      core_primitive_call(origin, PRIMITIVE_is_eq,
                          EXPRESSIONS(origin, get_field(type, object, type->fields.count),
                                      core_reference(origin, type->token)));
  return core_if(origin, has_type, has_token, core_constant(origin, FALSE));
}

// The record primitives check the type themselves, but not the token.
static Expression *check_token(const RecordType *type, const Syntax *operation, Variable *record,
                               Expression *access) {
  if (!type->token) return access;
  SyntaxOrigin origin = type->origin;
  const char *text =
      arena_format(origin.pool->arena, "a record of type %s", name_text(type->name->name));
  value expected = checked_result(origin, smelt_string_from_utf8(text, strlen(text)));
  Expression *failure = core_primitive_call(
      origin, PRIMITIVE_smelt_reject_argument,
      EXPRESSIONS(origin, core_constant(origin, operation->name->symbol),
                  core_constant(origin, make_fixnum(1)), core_constant(origin, expected),
                  core_reference(origin, record)));
  return core_if(origin, test_membership(type, record), access, failure);
}

static Variable *add_parameter(const RecordType *type, Clause *clause, const char *name) {
  PUSH(type->origin.pool->arena, clause->parameters, core_temporary(type->origin.pool, name));
  return LAST(clause->parameters);
}

static void define_procedure(const RecordType *type, const Syntax *name, Clause clause) {
  add_initializer(type->body, type->form, define_variable(type->body, name),
                  core_lambda(type->origin, clause));
}

static void define_constructor(const RecordType *type, const RecordSyntax *syntax) {
  SyntaxOrigin origin = type->origin;
  Scope *field_names = new_scope(type->form->scope);
  FOR_EACH (field, type->fields) bind_variable(field_names, field.name);
  Syntaxes given = syntax->constructor_fields;
  if (syntax->takes_every_field)
    FOR_EACH (field, type->fields) PUSH(origin.pool->arena, given, field.name);
  Scope *parameters = new_scope(type->form->scope);
  Clause clause = {0};
  FOR_EACH (field, given) {
    if (!map_get(&field_names->bindings, field->name))
      syntax_error(field->position, "%s is not a field of %s", name_text(field->name),
                   name_text(type->name->name));
    PUSH(origin.pool->arena, clause.parameters, bind_variable(parameters, field));
  }
  Expressions contents = EXPRESSIONS(origin, core_constant(origin, *type->type));
  FOR_EACH (field, type->fields) {
    const Binding *parameter = map_get(&parameters->bindings, field.name->name);
    PUSH(origin.pool->arena, contents,
         parameter ? core_reference(origin, parameter->variable) : core_constant(origin, FALSE));
  }
  if (type->token) PUSH(origin.pool->arena, contents, core_reference(origin, type->token));
  clause.body = core_primitive_call(origin, PRIMITIVE_smelt_record, contents);
  define_procedure(type, syntax->constructor, clause);
}

static void define_predicate(const RecordType *type, const Syntax *name) {
  Clause clause = {0};
  clause.body = test_membership(type, add_parameter(type, &clause, "object"));
  define_procedure(type, name, clause);
}

static void define_accessor(const RecordType *type, const Syntax *name, size_t index) {
  Clause clause = {0};
  Variable *record = add_parameter(type, &clause, "record");
  clause.body = check_token(type, name, record, get_field(type, record, index));
  define_procedure(type, name, clause);
}

static void define_modifier(const RecordType *type, const Syntax *name, size_t index) {
  SyntaxOrigin origin = type->origin;
  Clause clause = {0};
  Variable *record = add_parameter(type, &clause, "record");
  Variable *contents = add_parameter(type, &clause, "contents");
  Expression *store = set_field(type, record, index, core_reference(origin, contents));
  clause.body = check_token(type, name, record, store);
  define_procedure(type, name, clause);
}

// The name of the hidden field is #f.
static value slot_names(const RecordType *type) {
  size_t count = type->fields.count + (type->token != NULL);
  value names = checked_result(type->origin, smelt_make_vector(make_index(count), FALSE));
  FOR_EACH (field, type->fields)
    vector_set(names, make_index(field_index), field.name->name->symbol);
  return names;
}

static value mutability_of(const RecordType *type) {
  value flags =
      checked_result(type->origin, smelt_make_vector(make_index(type->fields.count), FALSE));
  FOR_EACH (field, type->fields)
    vector_set(flags, make_index(field_index), make_boolean(field.modifier != NULL));
  return flags;
}

// Smelt's own libraries trust their records, so their types stay opaque.
static value make_new_type(const RecordType *type) {
  value made = checked_result(type->origin,
                              smelt_make_record_type(type->name->name->symbol, slot_names(type)));
  if (!type->body->scope->top_level->is_built_in)
    store_slot(&object_slots(made)[RECORD_TYPE_MUTABILITY], mutability_of(type));
  return made;
}

static value make_type(const RecordType *type) {
  Expander *expander = type->form->scope->expander;
  if (!type->token || !expander->is_evaluator) return make_new_type(type);
  // Types are slow to be freed, and `eval` may meet one definition any number of times. Tokens keep
  // the records apart, so definitions that are written alike can share their type.
  value shape = cons(type->name->name->symbol, cons(slot_names(type), mutability_of(type)));
  const char *text = adopt_text(type->origin.pool, smelt_print_to_c(shape, PRINT_WRITE));
  const Name *key = name_of_symbol(smelt_intern(text, strlen(text)));
  value *known = map_get(&expander->local_record_types, key);
  if (known) return *known;
  known = hold_in_pool(keep_pool(new_pool()), make_new_type(type));
  map_put(expander->pool.arena, &expander->local_record_types, key, known);
  return *known;
}

static Variable *define_hidden_procedure(const RecordType *type, Clause clause) {
  Variable *variable = define_hidden_variable(type->body, "match");
  add_initializer(type->body, type->form, variable, core_lambda(type->origin, clause));
  return variable;
}

// The evaluator expands a library again, which makes a type that is not the program's. It does get
// the program's procedures of the type (lower/share.h), so there a pattern calls these.
static void define_for_patterns(RecordType *type) {
  SyntaxOrigin origin = type->origin;
  Clause test = {0};
  test.body = test_membership(type, add_parameter(type, &test, "object"));
  type->tester = define_hidden_procedure(type, test);
  for (size_t index = 0; index < type->fields.count; index++) {
    Clause read = {0}, write = {0};
    read.body = get_field(type, add_parameter(type, &read, "record"), index);
    Variable *record = add_parameter(type, &write, "record");
    Variable *contents = add_parameter(type, &write, "contents");
    write.body = set_field(type, record, index, core_reference(origin, contents));
    PUSH(origin.pool->arena, type->readers, define_hidden_procedure(type, read));
    PUSH(origin.pool->arena, type->writers, define_hidden_procedure(type, write));
  }
}

// Lets patterns find the type from its name, once the form that defines it is gone.
static void attach_to_name(const RecordType *type) {
  Scope *scope = type->body->scope;
  RecordType *kept = NEW(scope->pool->arena, RecordType);
  *kept = *type;
  kept->form = NULL;
  kept->body = NULL;
  // Under `eval` the binding outlives the form, and all that `kept` refers to is in its pool.
  if (is_top_level_scope(scope)) keep_pool(scope->pool);
  Binding *binding = map_get(&scope->bindings, type->name->name);
  // Patterns above a second definition of the name still mean the first type.
  if (binding->record_type) {
    binding = new_binding(scope->pool, *binding);
    define_keyword(type->body, type->name, binding);
  }
  binding->record_type = kept;
}

// A constructor may take the name of its type, which R7RS gives no use.
static bool names_type(const RecordSyntax *syntax) {
  return !syntax->constructor || syntax->constructor->name != syntax->name->name;
}

static void define_plain_type(RecordType *type, const RecordSyntax *syntax) {
  SyntaxOrigin origin = type->origin;
  Body *body = type->body;
  if (!is_top_level_scope(body->scope)) type->token = define_hidden_variable(body, "token");
  Expression *constant = core_constant(origin, make_type(type));
  type->type = constant->constant;
  if (type->token)
    add_initializer(body, type->form, type->token,
                    core_primitive_call(origin, PRIMITIVE_smelt_copy_record_type,
                                        EXPRESSIONS(origin, constant)));
  if (names_type(syntax))
    add_initializer(body, type->form, define_variable(body, type->name),
                    type->token ? core_reference(origin, type->token) : constant);
  if (syntax->constructor) define_constructor(type, syntax);
  if (syntax->predicate) define_predicate(type, syntax->predicate);
  FOR_EACH (field, type->fields) {
    define_accessor(type, field.accessor, field_index);
    if (field.modifier) define_modifier(type, field.modifier, field_index);
  }
  const TopLevel *top_level = body->scope->top_level;
  if (!type->token && !top_level->is_program && !top_level->is_built_in) define_for_patterns(type);
}

static Expression *call_library(const Form *form, const char *procedure, Expressions arguments) {
  return core_call(form->origin,
                   refer_to_built_in(form->origin, form->scope->expander,
                                     "smelt/private/records.sld", procedure),
                   arguments);
}

static Expression *quoted(SyntaxOrigin origin, Syntax *syntax) {
  return core_constant(origin, syntax_to_datum(origin.pool, syntax));
}

// The parent is an expression, so this waits for the second pass over the body.
static Expression *expand_derived_type(const Pending *pending) {
  const Form *form = &pending->form;
  SyntaxOrigin origin = form->origin;
  RecordSyntax syntax = parse_record_definition(form);
  RecordType type = {.origin = origin, .fields = syntax.fields};
  Expression *parent = expand_expression(syntax.parent, form->scope);
  return call_library(form, "inherit",
                      EXPRESSIONS(origin, quoted(origin, syntax.name),
                                  core_constant(origin, slot_names(&type)),
                                  core_constant(origin, mutability_of(&type)), parent));
}

// (define name (maker 'name type detail))
static void define_from_library(const RecordType *type, Syntax *name, const char *maker,
                                value detail) {
  SyntaxOrigin origin = type->origin;
  Expression *argument = core_constant(origin, detail);
  Expressions arguments =
      EXPRESSIONS(origin, quoted(origin, name), core_reference(origin, type->derived), argument);
  add_initializer(type->body, type->form, define_variable(type->body, name),
                  call_library(type->form, maker, arguments));
}

static value constructor_fields(SyntaxOrigin origin, const RecordSyntax *syntax) {
  if (syntax->takes_every_field) return FALSE;
  value names = NIL;
  for (Syntaxes fields = syntax->constructor_fields; fields.count;)
    names = cons(POP(fields)->name->symbol, names);
  return checked_result(origin, smelt_list_to_vector(names));
}

static void define_derived_type(RecordType *type, const RecordSyntax *syntax) {
  SyntaxOrigin origin = type->origin;
  Body *body = type->body;
  type->derived =
      names_type(syntax) ? define_variable(body, type->name) : define_hidden_variable(body, "type");
  add_pending(
      body,
      (Pending){.form = *type->form, .expand = expand_derived_type, .variable = type->derived});
  if (syntax->constructor)
    define_from_library(type, syntax->constructor, "constructor-of",
                        constructor_fields(origin, syntax));
  if (syntax->predicate)
    add_initializer(body, type->form, define_variable(body, syntax->predicate),
                    call_library(type->form, "predicate-of",
                                 EXPRESSIONS(origin, core_reference(origin, type->derived))));
  FOR_EACH (field, type->fields) {
    define_from_library(type, field.accessor, "own-accessor", make_index(field_index));
    if (field.modifier)
      define_from_library(type, field.modifier, "own-mutator", make_index(field_index));
  }
}

void scan_define_record_type(const Form *form, Body *body) {
  RecordSyntax syntax = parse_record_definition(form);
  RecordType type = {.form = form,
                     .body = body,
                     .origin = form->origin,
                     .name = syntax.name,
                     .fields = syntax.fields};
  (syntax.parent ? define_derived_type : define_plain_type)(&type, &syntax);
  attach_to_name(&type);
}

// The two forms below are for (smelt match). Their operands start with a type and a variable.

static RecordType type_operand(const Form *form) {
  const Syntax *name = identifier_in_form(form, form->operands.items[0]);
  const Binding *binding = binding_of(name, form->scope);
  if (!binding || !binding->record_type)
    syntax_error(name->position, "%s is not the name of a record type", name_text(name->name));
  RecordType type = *binding->record_type;
  type.origin = form->origin;
  if (!form->scope->expander->is_evaluator) type.tester = NULL;
  return type;
}

static Variable *variable_operand(const Form *form) {
  const Binding *binding = binding_of(form->operands.items[1], form->scope);
  if (!binding || binding->kind != BINDING_VARIABLE) malformed_form(form, form->operands.items[1]);
  return binding->variable;
}

// `field` is a name, or an index.
static size_t index_of_field(const RecordType *type, const Syntax *field) {
  const char *type_name = name_text(type->name->name);
  if (is_identifier(field)) {
    for (size_t index = 0; index < type->fields.count; index++)
      if (type->fields.items[index].name->name->symbol == field->name->symbol) return index;
    syntax_error(field->position, "%s is not a field of %s", name_text(field->name), type_name);
  }
  if (field->kind != SYNTAX_CONSTANT || !is_index(*field->constant) ||
      index_value(*field->constant) >= type->fields.count)
    syntax_error(field->position, "the pattern has more fields than %s", type_name);
  return index_value(*field->constant);
}

// A call with the record, and then any new contents.
static Expression *call_for_pattern(const Form *form, Expression *procedure) {
  SyntaxOrigin origin = form->origin;
  Expressions arguments = EXPRESSIONS(origin, core_reference(origin, variable_operand(form)));
  if (form->operands.count == 4)
    PUSH(origin.pool->arena, arguments, expand_expression(form->operands.items[3], form->scope));
  return core_call(origin, procedure, arguments);
}

Expression *expand_record_test(const Form *form) {
  RecordType type = type_operand(form);
  SyntaxOrigin origin = form->origin;
  if (type.derived)
    return core_primitive_call(origin, PRIMITIVE_smelt_is_instance,
                               EXPRESSIONS(origin, core_reference(origin, variable_operand(form)),
                                           core_reference(origin, type.derived)));
  if (type.tester) return call_for_pattern(form, core_reference(origin, type.tester));
  return test_membership(&type, variable_operand(form));
}

Expression *expand_record_field(const Form *form) {
  RecordType type = type_operand(form);
  SyntaxOrigin origin = form->origin;
  bool is_read = form->operands.count == 3;
  if (type.derived)
    return call_for_pattern(form,
                            call_library(form, is_read ? "pattern-accessor" : "pattern-mutator",
                                         EXPRESSIONS(origin, core_reference(origin, type.derived),
                                                     quoted(origin, form->operands.items[2]))));
  size_t index = index_of_field(&type, form->operands.items[2]);
  if (type.tester)
    return call_for_pattern(
        form, core_reference(origin, (is_read ? type.readers : type.writers).items[index]));
  if (is_read) return get_field(&type, variable_operand(form), index);
  return set_field(&type, variable_operand(form), index,
                   expand_expression(form->operands.items[3], form->scope));
}
