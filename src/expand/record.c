// `define-record-type`. The type is made now, so that each procedure has it as a constant:
//
//   (define point-x (lambda (record) (%record-ref record '#<type point> 0)))
//
// A definition inside a body must give a distinct type each time that it is evaluated. Its records
// get a hidden last field for a token that is made by that evaluation, and its procedures take only
// records that carry their own token.
#include "runtime/data/record.h"

#include "expand/body.h"
#include "expand/build.h"
#include "expand/expression.h"
#include "runtime/data/pair.h"
#include "runtime/data/vector.h"
#include "runtime/ports/printer.h"
#include "runtime/text/string.h"
#include "runtime/text/symbol.h"
#include "syntax/datum.h"
#include "syntax/diagnostic.h"

#include <string.h>

enum { FIRST_FIELD_OPERAND = 3, FIELDS_MAX = MIXED_WORDS_MAX - 1 };

typedef struct RecordType {
  const Form *form;
  Body *body;
  Origin origin;
  Syntax *name;
  Syntaxes fields;
  const value *type;
  Variable *token; // NULL at a top level
  // Empty unless the type is at the top level of a user's library: see `define_for_patterns`.
  Variable *tester;
  Variables readers, writers;
} RecordType;

static Expression *get_field(const RecordType *type, Variable *record, size_t index) {
  Origin origin = type->origin;
  return core_primitive_call(origin, PRIMITIVE_record_ref,
                             EXPRESSIONS(origin, core_reference(origin, record),
                                         core_constant(origin, *type->type),
                                         core_constant(origin, make_index(index))));
}

static Expression *set_field(const RecordType *type, Variable *record, size_t index,
                             Expression *contents) {
  Origin origin = type->origin;
  return core_primitive_call(origin, PRIMITIVE_record_set,
                             EXPRESSIONS(origin, core_reference(origin, record),
                                         core_constant(origin, *type->type),
                                         core_constant(origin, make_index(index)), contents));
}

static Expression *test_membership(const RecordType *type, Variable *object) {
  Origin origin = type->origin;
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
  Origin origin = type->origin;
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

// `specification` is (name field ...), or a name alone to take every field.
static void define_constructor(const RecordType *type, Syntax *specification,
                               const Scope *field_names) {
  const Form *form = type->form;
  Origin origin = type->origin;
  Syntax *name = specification;
  Syntaxes given = type->fields;
  if (!is_identifier(specification)) {
    given = syntaxes_after(list_in_form(form, specification, 1, MANY), 1);
    name = identifier_in_form(form, specification->first);
  }
  Scope *parameters = new_scope(form->scope);
  Clause clause = {0};
  FOR_EACH (field, given) {
    if (!map_get(&field_names->bindings, identifier_in_form(form, field)->name))
      syntax_error(field->position, "%s is not a field of %s", name_text(field->name),
                   name_text(type->name->name));
    PUSH(origin.pool->arena, clause.parameters, bind_variable(parameters, field));
  }
  Expressions contents = EXPRESSIONS(origin, core_constant(origin, *type->type));
  FOR_EACH (field, type->fields) {
    const Binding *parameter = map_get(&parameters->bindings, field->name);
    PUSH(origin.pool->arena, contents,
         parameter ? core_reference(origin, parameter->variable) : core_constant(origin, FALSE));
  }
  if (type->token) PUSH(origin.pool->arena, contents, core_reference(origin, type->token));
  clause.body = core_primitive_call(origin, PRIMITIVE_smelt_record, contents);
  define_procedure(type, name, clause);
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
  Origin origin = type->origin;
  Clause clause = {0};
  Variable *record = add_parameter(type, &clause, "record");
  Variable *contents = add_parameter(type, &clause, "contents");
  Expression *store = set_field(type, record, index, core_reference(origin, contents));
  clause.body = check_token(type, name, record, store);
  define_procedure(type, name, clause);
}

// The name of the hidden field is #f.
static value make_type(const RecordType *type) {
  Origin origin = type->origin;
  if (type->fields.count > FIELDS_MAX)
    syntax_error(origin.position, "a record type can have at most %d fields", FIELDS_MAX);
  size_t count = type->fields.count + (type->token != NULL);
  value names = checked_result(origin, smelt_make_vector(make_index(count), FALSE));
  for (size_t index = 0; index < type->fields.count; index++)
    vector_set(names, make_index(index), type->fields.items[index]->name->symbol);
  value name = type->name->name->symbol;
  Expander *expander = type->form->scope->expander;
  if (!type->token || !expander->is_evaluator)
    return checked_result(origin, smelt_make_record_type(name, names));
  // A type is never freed, and `eval` may meet one definition any number of times. Tokens keep the
  // records apart, so definitions that are written alike can share their type.
  value key =
      smelt_symbol(adopt_text(origin.pool, smelt_print_to_c(cons(name, names), PRINT_WRITE)));
  value *known = map_get(&expander->local_record_types, key);
  if (known) return *known;
  known =
      hold_in_pool(&expander->pool, checked_result(origin, smelt_make_record_type(name, names)));
  map_put(expander->pool.arena, &expander->local_record_types, key, known);
  return *known;
}

static bool is_left_out(const Syntax *name) {
  return name->kind == SYNTAX_CONSTANT && *name->constant == FALSE;
}

static Variable *define_hidden_procedure(const RecordType *type, Clause clause) {
  Variable *variable = define_hidden_variable(type->body, "match");
  add_initializer(type->body, type->form, variable, core_lambda(type->origin, clause));
  return variable;
}

// The evaluator expands a library again, which makes a type that is not the program's. It does get
// the program's procedures of the type (eval/share.h), so there a pattern calls these.
static void define_for_patterns(RecordType *type) {
  Origin origin = type->origin;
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
  if (is_top_level_scope(scope)) scope->pool->is_kept = true;
  Binding *binding = map_get(&scope->bindings, type->name->name);
  // Patterns above a second definition of the name still mean the first type.
  if (binding->record_type) {
    binding = new_binding(scope->pool, *binding);
    define_keyword(type->body, type->name, binding);
  }
  binding->record_type = kept;
}

void scan_define_record_type(const Form *form, Body *body) {
  Origin origin = form->origin;
  RecordType type = {.form = form,
                     .body = body,
                     .origin = origin,
                     .name = identifier_in_form(form, form->operands.items[0])};
  Syntaxes specifications = syntaxes_after(form->operands, FIRST_FIELD_OPERAND);
  Scope *field_names = new_scope(form->scope);
  FOR_EACH (specification, specifications) {
    Syntax *field = identifier_in_form(form, list_in_form(form, specification, 1, 3).items[0]);
    bind_variable(field_names, field);
    PUSH(origin.pool->arena, type.fields, field);
  }

  if (!is_top_level_scope(body->scope)) {
    type.token = define_hidden_variable(body, "token");
    Expressions halves =
        EXPRESSIONS(origin, core_constant(origin, NIL), core_constant(origin, NIL));
    add_initializer(body, form, type.token, core_primitive_call(origin, PRIMITIVE_cons, halves));
  }
  type.type = core_constant(origin, make_type(&type))->constant;

  Syntax *constructor = form->operands.items[1];
  Syntax *predicate = form->operands.items[2];
  // A constructor may take the name of its type, which R7RS gives no use.
  const Syntax *constructor_name = is_syntax_pair(constructor) ? constructor->first : constructor;
  if (!is_identifier(constructor_name) || constructor_name->name != type.name->name)
    add_initializer(body, form, define_variable(body, type.name),
                    core_constant(origin, *type.type));
  if (!is_left_out(constructor)) define_constructor(&type, constructor, field_names);
  if (!is_left_out(predicate)) define_predicate(&type, identifier_in_form(form, predicate));
  for (size_t index = 0; index < specifications.count; index++) {
    Syntaxes parts = list_in_form(form, specifications.items[index], 1, 3);
    if (parts.count > 1) define_accessor(&type, identifier_in_form(form, parts.items[1]), index);
    if (parts.count > 2) define_modifier(&type, identifier_in_form(form, parts.items[2]), index);
  }
  const TopLevel *top_level = body->scope->top_level;
  if (!type.token && !top_level->is_program && !top_level->is_built_in) define_for_patterns(&type);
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
static size_t field_index(const RecordType *type, const Syntax *field) {
  const char *type_name = name_text(type->name->name);
  if (is_identifier(field)) {
    for (size_t index = 0; index < type->fields.count; index++)
      if (type->fields.items[index]->name->symbol == field->name->symbol) return index;
    syntax_error(field->position, "%s is not a field of %s", name_text(field->name), type_name);
  }
  if (field->kind != SYNTAX_CONSTANT || !is_index(*field->constant) ||
      index_value(*field->constant) >= type->fields.count)
    syntax_error(field->position, "the pattern has more fields than %s", type_name);
  return index_value(*field->constant);
}

// A call with the record, and then any new contents.
static Expression *call_for_pattern(const Form *form, Variable *procedure) {
  Origin origin = form->origin;
  Expressions arguments = EXPRESSIONS(origin, core_reference(origin, variable_operand(form)));
  if (form->operands.count == 4)
    PUSH(origin.pool->arena, arguments, expand_expression(form->operands.items[3], form->scope));
  return core_call(origin, core_reference(origin, procedure), arguments);
}

Expression *expand_record_test(const Form *form) {
  RecordType type = type_operand(form);
  if (type.tester) return call_for_pattern(form, type.tester);
  return test_membership(&type, variable_operand(form));
}

Expression *expand_record_field(const Form *form) {
  RecordType type = type_operand(form);
  size_t index = field_index(&type, form->operands.items[2]);
  if (type.tester)
    return call_for_pattern(form,
                            (form->operands.count == 3 ? type.readers : type.writers).items[index]);
  if (form->operands.count == 3) return get_field(&type, variable_operand(form), index);
  return set_field(&type, variable_operand(form), index,
                   expand_expression(form->operands.items[3], form->scope));
}
