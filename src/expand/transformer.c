// Macros whose transformers are procedures, which the interpreter runs during expansion.
//
// They have an instance of the libraries to themselves: one of the user's is run when a transformer
// first refers to it. A definition of the top level that is being expanded is run on its own.
#include "expand/body.h"
#include "expand/build.h"
#include "expand/errors.h"
#include "expand/expression.h"
#include "expand/identifiers.h"
#include "expand/library.h"
#include "expand/macro.h"
#include "expand/program.h"
#include "expand/strays.h"
#include "expand/unbound.h"
#include "expand/watchdog.h"
#include "runtime/control/failure.h"
#include "runtime/data/numeric_vector.h"
#include "runtime/data/pair.h"
#include "runtime/data/record.h"
#include "syntax/datum.h"

#include <string.h>

// Running a transformer's expression.

typedef struct {
  Arena *arena;
  const Scope *scope;
  bool is_for_define_macro;
  Map bound; // the local variables met so far
  ARRAY(Library *) libraries;
} Needs;

static void bind_locals(Needs *needs, const Expression *part) {
  if (part->kind == EXPRESSION_LAMBDA)
    FOR_EACH (clause, part->lambda.clauses)
      FOR_EACH (parameter, clause.parameters)
        map_put(needs->arena, &needs->bound, parameter, parameter);
  if (part->kind == EXPRESSION_LETREC)
    FOR_EACH (binding, part->letrec.bindings)
      if (binding.variable) map_put(needs->arena, &needs->bound, binding.variable, needs);
}

// A `define-macro` expects the very variables of the program, as they are when it is used. A copy
// does as well only for a procedure that is defined once, above the macro.
static void share_with_program(const Needs *needs, Variable *variable, const Expression *use) {
  if (!needs->scope->top_level->can_open) return;
  variable->macro_use = use->position;
  if (variable->is_assigned ||
      (variable->definition && variable->definition->kind != EXPRESSION_LAMBDA))
    open_top_level(needs->scope, use->position);
}

static void find_needs(Expression *part, void *context) {
  Needs *needs = context;
  bind_locals(needs, part);
  if (part->kind != EXPRESSION_REFERENCE && part->kind != EXPRESSION_ASSIGN) return;
  Variable *variable = part->kind == EXPRESSION_ASSIGN ? part->assign.variable : part->reference;
  if (!variable->is_global && !map_get(&needs->bound, variable))
    syntax_error(part->position,
                 "a transformer cannot use %s, which has no value until the code "
                 "around it runs",
                 smelt_symbol_name(variable->name).bytes);
  const Pending *pending = variable->pending;
  if (variable->is_built_in) return;
  if (variable->imported) find_needs(variable->imported, needs);
  if (variable->is_only_mentioned) advise_on_variable(needs->scope->expander, variable);
  if (variable->library) {
    PUSH(needs->arena, needs->libraries, variable->library);
    return;
  }
  bool is_new = !variable->definition && pending;
  // The top level expands this again in its own time, when it has met all its definitions.
  if (is_new)
    variable->definition = pending->expand ? pending->expand(pending) : pending->expression;
  if (variable->is_global && needs->is_for_define_macro) share_with_program(needs, variable, part);
  if (!is_new) return;
  visit_expressions(variable->definition, find_needs, needs);
  check_local_variables(variable->definition, pending->form.scope);
}

static void check_time(value result, Position position) {
  if (result == FAILED && has_time_run_out())
    fatal_syntax_error(position,
                       "macro expansion does not end: transformers have run for over %d seconds",
                       TRANSFORMER_SECONDS_MAX);
}

// The scope for the expression of a transformer whose macro is being defined in `scope`.
static Scope *transformer_scope(Scope *scope, Position position) {
  if (scope->expander->forbids_code)
    syntax_error(position, "a built-in definition cannot use a procedural macro");
  Scope *inner = new_scope(scope);
  inner->macro_home = scope;
  return inner;
}

static const char *describe_failure(const Scope *scope, value raised) {
  const char *message = describe_condition(scope->pool, raised);
  place_unbound_error(scope->expander, message);
  return message;
}

static value evaluate(Expression *expression, Scope *scope, bool is_for_define_macro) {
  SyntaxOrigin origin = {scope->pool, expression->position};
  Needs needs = {
      .arena = scope->pool->arena, .scope = scope, .is_for_define_macro = is_for_define_macro};
  visit_expressions(expression, find_needs, &needs);
  check_local_variables(expression, scope);
  // After an error, the code that this would run may have parts missing.
  if (scope->expander->errors.count && !scope->top_level->is_built_in) abandon_form();
  // Only now is it sure that they will run, and before any other transformer.
  Expressions forms = {0};
  FOR_EACH (library, needs.libraries) add_library_forms(needs.arena, library, &forms);
  PUSH(needs.arena, forms, expression);
  value unit = checked_result(origin, scope->expander->compile_unit(forms));
  // Names that are made now, before any use of the macro, must be renamed too.
  MacroUse *outer = current_macro_use;
  current_macro_use = &(MacroUse){.scope = scope, .mark = new_mark(scope->pool, scope)};
  scope->expander->has_run_transformer = true;
  value result = run_under_watchdog(unit, 0, NULL);
  current_macro_use = outer;
  check_time(result, origin.position);
  if (result == FAILED)
    syntax_error(origin.position, "%s", describe_failure(scope, smelt_take_failure()));
  return result;
}

// Using the macro.

typedef struct {
  Macro macro;
  value *procedure;
  bool is_unhygienic; // it is from a `define-macro`
} ProceduralMacro;

// What is known of where the parts of the result came from.
typedef struct {
  Scope *scope;
  const Syntax *use;
  bool is_unhygienic;
  value pairs; // a list of each pair of the input, paired with the address of its syntax
  Map places;  // by symbol or pair, the syntax in which the input first has it
  const Syntax *last_pair; // the place of the pair that the importer has just met, or NULL
} Exchange;

static value export_identifier(Syntax *identifier, void *context) {
  Exchange *exchange = context;
  value symbol = symbol_for_name(identifier->name);
  if (!map_get(&exchange->places, symbol))
    map_put(exchange->scope->pool->arena, &exchange->places, symbol, identifier);
  return symbol;
}

// An aligned address looks like a fixnum.
static void note_pair(Syntax *syntax, value pair, void *context) {
  Exchange *exchange = context;
  spend_work(exchange->scope->expander, (size_t)4 * WORK_TO_MAKE, exchange->use->position);
  exchange->pairs = cons(cons(pair, (value)syntax), exchange->pairs);
}

// Pairs can be keys only once the collector has stopped moving them.
static void place_pairs(Exchange *exchange) {
  for (value rest = exchange->pairs; rest != NIL; rest = cdr(rest))
    map_put(exchange->scope->pool->arena, &exchange->places, car(car(rest)), cdr(car(rest)));
}

// A built program can hold only constants of the kinds that can be written.
static bool can_be_literal(value datum) {
  return !is_pointer(datum) || is_pair(datum) || is_vector(datum) || is_string(datum) ||
         smelt_numeric_type(kind_of(datum)) || type_descriptions[TYPE_NUMBER].test(datum);
}

static Syntax *import_part(const Importer *importer, value *datum, Position *position) {
  Exchange *exchange = importer->context;
  Expander *expander = exchange->scope->expander;
  Pool *pool = importer->origin.pool;
  spend_work(expander, (size_t)2 * WORK_TO_MAKE, exchange->use->position);
  if (!expander->is_evaluator && !can_be_literal(*datum)) {
    if (exchange->is_unhygienic) open_top_level(exchange->scope, exchange->use->position);
    syntax_error(exchange->use->position, "the result of this macro holds %s, which is not syntax",
                 describe_syntax(pool, syntax_constant(importer->origin, *datum)));
  }
  const Syntax *pair = exchange->last_pair;
  const Syntax *place =
      is_pair(*datum) || is_symbol(*datum) ? map_get(&exchange->places, *datum) : NULL;
  if (!is_symbol(*datum)) {
    exchange->last_pair = place;
    if (place) *position = place->position;
    return NULL;
  }
  Name *name = name_for_symbol(*datum);
  if (pair && is_identifier(pair->first) && pair->first->name == name) place = pair->first;
  return syntax_identifier((SyntaxOrigin){pool, place ? place->position : *position}, name);
}

static const Name *keyword_of(const Syntax *use, const Scope *scope) {
  if (is_identifier(use)) return use->name;
  bool is_assignment = is_keyword(use->first, scope, FORM_expand_assignment);
  return is_assignment ? use->rest->first->name : use->first->name;
}

// The error is placed at the last irritant that is a part of the input, if any is.
static _Noreturn void fail_in_transformer(const Exchange *exchange, value raised) {
  Position position = exchange->use->position;
  value irritants = is_condition(raised) ? condition_irritants(raised) : NIL;
  for (int64_t left = smelt_proper_length(irritants); left > 0;
       left--, irritants = cdr(irritants)) {
    const Syntax *place = car(irritants) ? map_get(&exchange->places, car(irritants)) : NULL;
    if (place) position = place->position;
  }
  const char *message = describe_failure(exchange->scope, raised);
  const char *name = name_text(keyword_of(exchange->use, exchange->scope));
  size_t length = strlen(name);
  if (strncmp(message, name, length) == 0 && message[length] == ':')
    syntax_error(position, "%s", message);
  syntax_error(position, "in the macro %s: %s", name, message);
}

static Syntax *run_transformer(const Macro *macro, Syntax *use, Scope *scope, Mark *mark) {
  Pool *pool = scope->pool;
  if (scope->expander->forbids_code)
    syntax_error(use->position, "a built-in definition cannot use a procedural macro");
  const ProceduralMacro *procedural = (const ProceduralMacro *)macro;
  Exchange exchange = {
      .scope = scope, .use = use, .is_unhygienic = procedural->is_unhygienic, .pairs = NIL};
  value input = export_syntax(&(Exporter){pool, export_identifier, note_pair, &exchange, {0}}, use);

  enter_form(scope->expander, use->position);
  MacroUse *outer = current_macro_use;
  current_macro_use = &(MacroUse){.scope = scope, .mark = mark};
  value *pairs = smelt_hold(exchange.pairs);
  value output = run_under_watchdog(*procedural->procedure, 1, &input);
  exchange.pairs = *pairs;
  smelt_release(pairs);
  current_macro_use = outer;
  leave_form(scope->expander);

  check_time(output, use->position);
  place_pairs(&exchange);
  if (output == FAILED) fail_in_transformer(&exchange, smelt_take_failure());
  Importer importer = {
      .origin = origin_of(use, scope), .intercept = import_part, .context = &exchange};
  return datum_to_syntax(&importer, output);
}

// `make-variable-transformer` makes a record of one field.
static bool is_variable_transformer(value object) {
  return is_object_of(object, KIND_RECORD) && header_slots(header_of(object)) == 1 &&
         object_slots(smelt_record_type_of(object))[RECORD_TYPE_NAME] ==
             smelt_symbol("variable-transformer");
}

static ProceduralMacro *new_procedural_macro(Scope *scope, value procedure) {
  ProceduralMacro *macro = NEW(scope->pool->arena, ProceduralMacro);
  *macro = (ProceduralMacro){.macro = {.scope = scope, .transform = run_transformer},
                             .procedure = hold_in_pool(scope->pool, procedure)};
  return macro;
}

Macro *make_procedural_macro(Syntax *expression, Scope *scope) {
  Scope *inner = transformer_scope(scope, expression->position);
  value transformer = evaluate(expand_expression(expression, inner), scope, false);
  bool takes_assignment = is_variable_transformer(transformer);
  if (takes_assignment) transformer = object_slots(transformer)[0];
  if (!is_procedure(transformer))
    syntax_error(expression->position,
                 "expected a macro transformer, such as (syntax-rules ...) or a procedure");
  Macro *macro = &new_procedural_macro(scope, transformer)->macro;
  macro->takes_name = true;
  macro->takes_assignment = takes_assignment;
  return macro;
}

Macro *make_unhygienic_macro(const Form *definition) {
  TopLevel *top_level = definition->scope->top_level;
  bool was_in_define_macro = top_level->is_in_define_macro;
  top_level->is_in_define_macro = true;
  SyntaxOrigin origin = definition->origin;
  Form inner = *definition;
  inner.scope = transformer_scope(definition->scope, origin.position);
  Variable named = {.name = defined_name(definition)->name->symbol};
  Expression *procedure = name_after(&named, expand_defined_value(&inner));
  Expression *adapter = refer_to_built_in(origin, inner.scope->expander, "smelt/private/macros.sld",
                                          "%operand-transformer");
  value transformer =
      evaluate(core_call(origin, adapter, EXPRESSIONS(origin, procedure)), definition->scope, true);
  ProceduralMacro *macro = new_procedural_macro(definition->scope, transformer);
  macro->is_unhygienic = true;
  top_level->is_in_define_macro = was_in_define_macro;
  return &macro->macro;
}
