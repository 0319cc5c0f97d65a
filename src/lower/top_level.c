// Lowering a program's top level. Each form becomes a function, and these are called in turn.
//
// A global that is defined once as a procedure needs no storage, and its function is lowered only
// when something refers to it. The same goes for every built-in definition, so unused library code
// is never even expanded. Since code is lowered just when it can first be reached, a reference
// needs the check for use before definition only if it is lowered before that definition. A
// procedure that the program may use too early is stored, at its definition, so that it is checked.
#include "lower/lowering.h"
#include "lower/share.h"
#include "runtime/data/pair.h"
#include "runtime/text/string.h"

#include <string.h>

enum { ALIASES_MAX = 8 };

typedef struct {
  Global *global;
  const Expression *definition; // if it is the only one, and may be run early
  bool is_defined;
  bool is_elsewhere; // an earlier unit has defined it
} TopLevel;

static TopLevel *top_level_of(Lowering *lowering, Variable *variable) {
  TopLevel *top_level = map_get(&lowering->globals, variable);
  if (top_level) return top_level;
  top_level = NEW(lowering->arena, TopLevel);
  top_level->global = new_global(lowering->program, variable->name);
  top_level->global->variable = variable;
  top_level->global->is_built_in = variable->is_built_in;
  top_level->global->is_assigned = variable->is_assigned;
  if (variable->is_built_in && !variable->is_linked)
    top_level->definition = built_in_definition(variable);
  if (lowering->is_unit) {
    top_level->global->is_exported = !variable->is_private;
    top_level->is_defined = top_level->is_elsewhere =
        variable->slot && *variable->slot != UNDEFINED;
    if (variable->definition) top_level->definition = variable->definition;
  } else {
    variable->is_reached = true;
  }
  map_put(lowering->arena, &lowering->globals, variable, top_level);
  return top_level;
}

// NULL unless the variable always has the value of its definition.
static const Expression *constant_definition(Lowering *lowering, Variable *variable) {
  if (!variable->is_global || variable->is_assigned) return NULL;
  return top_level_of(lowering, variable)->definition;
}

// The global whose value this one is defined to have, through any others, or else itself.
static Variable *original_variable(Lowering *lowering, Variable *variable) {
  for (unsigned steps = 0; steps < ALIASES_MAX; steps++) {
    const Expression *definition = constant_definition(lowering, variable);
    if (!definition || definition->kind != EXPRESSION_REFERENCE ||
        definition->reference->is_assigned)
      break;
    variable = definition->reference;
  }
  return variable;
}

const Expression *constant_procedure(Lowering *lowering, const Expression *expression) {
  if (expression->kind == EXPRESSION_REFERENCE)
    expression = constant_definition(lowering, original_variable(lowering, expression->reference));
  return expression &&
                 (expression->kind == EXPRESSION_LAMBDA || expression->kind == EXPRESSION_PRIMITIVE)
             ? expression
             : NULL;
}

Function *global_function(Lowering *lowering, const Expression *lambda, const Clause *clause) {
  Function *function = map_get(&lowering->functions, clause);
  if (function) return function;
  Origin *origin = NEW(lowering->program->arena, Origin);
  *origin = (Origin){.position = lambda->position,
                     .procedure = lambda->lambda.name,
                     .assertions = lambda->assertions};
  function = new_function(lowering->program, lambda->lambda.name, origin);
  const Primitive *binary = binary_primitive(lambda);
  if (binary && binary->flags & FOLDS_LEFT && clause->has_rest) function->folds_with = binary;
  map_put(lowering->arena, &lowering->functions, clause, function);
  // The clause may be in the middle of being lowered in place, with its parameters bound.
  Map locals = lowering->locals;
  bool was_in_definition = lowering->is_in_definition;
  lowering->locals = (Map){0};
  lowering->is_in_definition = true;
  // If a recursive call were lowered in place, it would bind the parameters anew for the rest of
  // the body.
  void *was_bound = map_get(&lowering->bound_clauses, clause);
  map_put(lowering->arena, &lowering->bound_clauses, clause, lowering);
  lower_clause(lowering, clause, function);
  map_put(lowering->arena, &lowering->bound_clauses, clause, was_bound);
  lowering->is_in_definition = was_in_definition;
  lowering->locals = locals;
  return function;
}

Global *global_of(Lowering *lowering, Variable *variable) {
  return top_level_of(lowering, variable)->global;
}

void store_global(Lowering *lowering, Global *global, Node *contents, const Origin *origin) {
  append_node(lowering->program, lowering->at.block, OP_STORE, origin, NODES(contents))->global =
      global;
}

// A procedure shares its functions with the calls that are made directly.
static Node *lower_definition(Lowering *lowering, const Expression *initializer,
                              const TopLevel *defined) {
  if (initializer->kind == EXPRESSION_PRIMITIVE &&
      defined->global->variable == primitive_variable(initializer->primitive))
    return primitive_as_procedure(lowering, initializer->primitive);
  if (initializer->kind != EXPRESSION_LAMBDA) return lower_value(lowering, initializer);
  Nodes clauses = {0};
  for (size_t index = 0; index < initializer->lambda.clauses.count; index++)
    PUSH(lowering->arena, clauses,
         global_function(lowering, initializer, &initializer->lambda.clauses.items[index])
             ->reference);
  if (clauses.count == 1) return clauses.items[0];
  return add_primitive(lowering, PRIMITIVE_smelt_case_lambda, origin_of(lowering, initializer),
                       clauses);
}

// Whether a continuation may have left the present form before this point, never to return.
static bool may_have_left(const Lowering *lowering) {
  return lowering->may_be_abandoned && lowering->has_called;
}

// `defined` is NULL if the form is not a definition.
static void lower_form(Lowering *lowering, const Expression *expression, TopLevel *defined) {
  Function *function = new_run_once(lowering, expression->position);
  Cursor outer = lowering->at;
  lowering->at = (Cursor){.block = function->entry, .procedure = FALSE};
  // A procedure cannot run before it has been stored.
  bool was_defined = defined && defined->is_defined;
  if (defined && expression->kind == EXPRESSION_LAMBDA) defined->is_defined = true;
  Node *result = defined && expression == defined->definition
                     ? lower_definition(lowering, expression, defined)
                     : lower_value(lowering, expression);
  if (defined) {
    store_global(lowering, defined->global, result, function->origin);
    defined->is_defined = was_defined || !may_have_left(lowering);
  }
  deliver(lowering, result, function->origin, (Destination){.kind = TO_RETURN});
  lowering->at = outer;
  // These come first, lest an `eval` in some form should miss one and define it a second time.
  // So does a procedure that is lowered on demand: before its first use, a continuation could enter
  // its definition again and make a second object.
  bool is_procedure =
      expression->kind == EXPRESSION_LAMBDA || expression->kind == EXPRESSION_PRIMITIVE;
  bool is_first = defined && (defined->global->variable->is_built_in ||
                              (expression == defined->definition && is_procedure &&
                               !defined->global->variable->is_used_early));
  if (is_first) defined->global->is_stored_once = !defined->global->is_assigned;
  PUSH(lowering->arena, *(is_first ? &lowering->first_forms : &lowering->forms), function);
  if (defined && defined->is_defined && !is_first && !defined->global->era)
    defined->global->era = (unsigned)lowering->forms.count;
}

static Node *load(Lowering *lowering, Global *global, const Origin *origin) {
  Node *node = append_node(lowering->program, lowering->at.block, OP_LOAD, origin, NO_NODES);
  node->global = global;
  node->name = global->name;
  return node;
}

Node *load_early(Lowering *lowering, Global *global, const Origin *origin) {
  Node *node = load(lowering, global, origin);
  node->is_early = true;
  return node;
}

// For `smelt_fail_undefined`.
static value describe_undefined(const Variable *variable) {
  const char *complaint = variable->complaint;
  value message = complaint ? smelt_string_from_utf8(complaint, strlen(complaint)) : FAILED;
  if (message != FAILED) return message;
  return variable->is_only_mentioned || variable->is_open ? cons(variable->name, NIL)
                                                          : variable->name;
}

static Global *defined_global(Lowering *lowering, Variable *variable, const Origin *origin) {
  TopLevel *top_level = top_level_of(lowering, variable);
  // A unit's procedures are stored before its forms run, and later units can call them even if one
  // of those forms has failed.
  bool may_be_skipped = lowering->is_unit && lowering->is_in_definition && top_level->global->era;
  if (top_level->is_defined && !may_be_skipped) return top_level->global;
  if (!top_level->is_defined && top_level->definition) {
    top_level->is_defined = true;
    lower_form(lowering, top_level->definition, top_level);
  } else if (!variable->imported) {
    add_primitive(lowering, PRIMITIVE_check_defined, origin,
                  NODES(load_early(lowering, top_level->global, origin),
                        constant_node(lowering->program, describe_undefined(variable))));
  }
  return top_level->global;
}

// A unit stores each procedure that it has the code of, for the units to come.
bool has_own_code(Lowering *lowering, const Expression *reference) {
  if (!lowering->is_unit) return true;
  Variable *variable = original_variable(lowering, reference->reference);
  defined_global(lowering, variable, NULL);
  return !top_level_of(lowering, variable)->is_elsewhere;
}

Node *load_primitive(Lowering *lowering, const Primitive *primitive, const Origin *origin) {
  Variable *variable = primitive_variable(primitive);
  if (lowering->is_unit) {
    Global *global = defined_global(lowering, variable, origin);
    if (top_level_of(lowering, variable)->is_elsewhere) return load(lowering, global, origin);
  } else {
    variable->is_used_as_value = true;
  }
  return primitive_as_procedure(lowering, primitive);
}

Node *load_global(Lowering *lowering, const Expression *reference, const Origin *origin) {
  if (reference->reference->imported && !top_level_of(lowering, reference->reference)->is_defined)
    return load_or_import(lowering, reference, origin);
  const Expression *known = constant_procedure(lowering, reference);
  if (known && known->kind == EXPRESSION_PRIMITIVE)
    return load_primitive(lowering, known->primitive, origin);
  Variable *variable = original_variable(lowering, reference->reference);
  if (!lowering->is_unit) variable->is_used_as_value = true;
  if (known && known->lambda.clauses.count == 1 && has_own_code(lowering, reference))
    return global_function(lowering, known, known->lambda.clauses.items)->reference;
  return load(lowering, defined_global(lowering, variable, origin), origin);
}

void assign_global(Lowering *lowering, Variable *variable, Node *contents, const Origin *origin) {
  store_global(lowering, defined_global(lowering, variable, origin), contents, origin);
}

static bool defines_constant_procedure(const Expression *form) {
  return form->kind == EXPRESSION_DEFINE && !form->assign.variable->is_assigned &&
         form->assign.source->kind == EXPRESSION_LAMBDA;
}

// `starts` is as in a CoreProgram. A unit runs as soon as it is made, so it knows its imports.
static Program *lower_forms(Arena *arena, Expressions forms, Map starts, Keepsakes *keepsakes,
                            bool has_custom_ports) {
  bool is_unit = keepsakes;
  Arena scratch = {0};
  Lowering lowering = {.program = NEW(arena, Program),
                       .arena = &scratch,
                       .has_checked_imports = is_unit,
                       .keepsakes = keepsakes,
                       .is_unit = is_unit};
  lowering.program->arena = arena;
  lowering.program->is_open = lowering.program->is_unit = is_unit;
  lowering.program->has_custom_ports = has_custom_ports;
  FOR_EACH (form, forms)
    if (defines_constant_procedure(form) && !form->assign.variable->is_used_early)
      top_level_of(&lowering, form->assign.variable)->definition = form->assign.source;

  // Only the forms after one that takes a continuation can be met twice.
  Starts guarded = {0};
  FOR_EACH (form, forms) {
    if (lowering.can_capture && map_get(&starts, form)) {
      PUSH(&scratch, guarded, lowering.forms.count);
      lowering.may_be_abandoned = true;
      lowering.has_called = false;
    }
    TopLevel *defined =
        form->kind == EXPRESSION_DEFINE ? top_level_of(&lowering, form->assign.variable) : NULL;
    if (!defined)
      lower_form(&lowering, form, NULL);
    else if (defined->definition != form->assign.source) {
      // The code so far has checked its uses of such a procedure. That to come may call it
      // directly, unless the definition can be skipped.
      if (defines_constant_procedure(form) && !may_have_left(&lowering))
        defined->definition = form->assign.source;
      lower_form(&lowering, form->assign.source, defined);
    }
  }
  Functions later = start_only_once(&lowering, lowering.forms, guarded);
  FOR_EACH (form, later) PUSH(&scratch, lowering.first_forms, form);
  lowering.program->start = chain_forms(&lowering, lowering.first_forms);
  arena_free(&scratch);
  return lowering.program;
}

// Lowering is what shows whether `eval` can be reached, and what there is to share with it. It
// also shows whether a custom port can be made, as one can by `eval`.
Program *lower_program(Arena *arena, const CoreProgram *core) {
  Program *program = lower_forms(arena, core->forms, core->starts, NULL, false);
  if (!program->is_open && !program->has_custom_ports) return program;
  Expressions forms = program->is_open ? share_libraries(core) : core->forms;
  return lower_forms(arena, forms, core->starts, NULL, true);
}

Program *lower_unit(Arena *arena, Expressions forms, Keepsakes *keepsakes) {
  return lower_forms(arena, forms, (Map){0}, keepsakes, true);
}
