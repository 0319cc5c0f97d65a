// Each call in the program gets a trial: its procedure is run on what is known of the arguments,
// for a bounded number of steps. So the checks that a library procedure makes in Scheme need no
// description here:
//
//   (cadr 5)     enters (car (cdr pair)), where `cdr` rejects the 5
//
// A failure counts only if every path leads to it. Past a call that is not followed, which might
// never return, none does.
#include "check/checker.h"
#include "runtime/control/blame.h"
#include "runtime/control/failure.h"
#include "runtime/control/procedure.h"
#include "runtime/text/symbol.h"
#include "syntax/datum.h"

#include <stdlib.h>

enum { TRIAL_STEPS = 100 };

typedef struct Frame {
  const Variable *variable;
  Fact fact;
  const struct Frame *outer;
} Frame;

typedef struct {
  Checker *checker;
  Arena arena; // for frames and arguments
  unsigned steps_left;
  unsigned open_tests;         // of unknown outcome, around the expression that is being tried
  bool is_lost;                // it is no longer certain that the call gets this far
  const Expression *procedure; // the lambda that was entered last
  Failure failure;
} Trial;

static Fact try_expression(Trial *trial, const Expression *expression, const Frame *frame);

static Fact give_up(Trial *trial) {
  trial->is_lost = true;
  return UNKNOWN;
}

// On only one side of a test, a failure says nothing of the other, and the trial goes on there.
static Fact fail(Trial *trial, const Expression *site, const char *message) {
  if (trial->open_tests || trial->is_lost) return UNKNOWN;
  trial->failure = (Failure){site, arena_format(trial->checker->arena, "%s", message)};
  return give_up(trial);
}

static Fact procedure_fact(const Expression *procedure, const Frame *frame) {
  return (Fact){type_of_kinds(KINDS(PROCEDURE)), .procedure = procedure, .environment = frame};
}

static Fact either(Fact left, Fact right) {
  return (Fact){.type = join_types(left.type, right.type)};
}

static Frame *bind(Trial *trial, const Variable *variable, Fact fact, const Frame *outer) {
  Frame *frame = NEW(&trial->arena, Frame);
  *frame = (Frame){variable, variable && !variable->is_assigned ? fact : UNKNOWN, outer};
  return frame;
}

// The runtime words this error.
static const char *count_message(Trial *trial, const Expression *procedure, size_t count) {
  if (procedure->kind == EXPRESSION_PRIMITIVE) {
    const Primitive *primitive = procedure->primitive;
    smelt_reject_count(smelt_symbol(primitive->name), primitive->argument_count, count);
  } else {
    const Clause *clause = procedure->lambda.clauses.items;
    uint32_t arity = procedure->lambda.clauses.count != 1 ? ARITY_CASES
                     : clause->has_rest ? ARITY_REST + (uint32_t)clause->parameters.count - 1
                                        : (uint32_t)clause->parameters.count;
    smelt_reject_count(procedure->lambda.name, arity, count);
  }
  return describe_condition(&(Pool){.arena = &trial->arena}, smelt_take_failure());
}

static const char *blamed(Trial *trial, const char *message, Blame blame) {
  char *text = message ? smelt_blamed_message(message, blame) : NULL;
  if (text) message = arena_format(&trial->arena, "%s", text);
  free(text);
  return message;
}

static Fact try_primitive(Trial *trial, const Expression *site, const Expression *callee,
                          Facts arguments) {
  const Primitive *primitive = callee->primitive;
  if (!primitive->is_variadic && arguments.count != primitive->argument_count)
    return fail(trial, site, count_message(trial, callee, arguments.count));
  // All that `define-record-type` makes has one position. Its errors name the accessor.
  const Expression *around = trial->procedure;
  Primitive named = *primitive;
  if (primitive->arguments[0] == TYPE_RECORD && around && around->lambda.name != FALSE &&
      around->position.offset == site->position.offset)
    named.name = smelt_symbol_name(around->lambda.name).bytes;
  const char *message = primitive_failure(&trial->arena, &named, arguments);
  if (around && around->lambda.name != FALSE && position_place(around->position).is_built_in)
    message =
        blamed(trial, message, smelt_blame_accessor(smelt_symbol_name(around->lambda.name).bytes));
  if (message) return fail(trial, site, message);
  if (primitive->flags & CONTROL || primitive->result == TYPE_NEVER) return give_up(trial);
  return primitive_result(&trial->arena, primitive, arguments);
}

// A long call of `+` or `<` is lowered to one operation for each argument.
static const char *later_argument_failure(Trial *trial, const Expression *lambda, Facts arguments) {
  const Primitive *binary = binary_primitive(lambda);
  if (!binary || !(binary->flags & (FOLDS_LEFT | CHAINS)) ||
      !position_place(lambda->position).is_built_in)
    return NULL;
  const char *message = NULL;
  for (size_t index = 2; !message && index < arguments.count; index++)
    message = blamed(trial,
                     primitive_failure(&trial->arena, binary,
                                       (Facts){(Fact[]){UNKNOWN, arguments.items[index]}, 2, 2}),
                     (Blame)index + 1);
  return message;
}

static Fact try_call(Trial *trial, const Expression *site, Fact callee, Facts arguments) {
  if (has_kinds(callee.type, KINDS(PROCEDURE)) == ANSWER_NO)
    return fail(trial, site,
                arena_format(&trial->arena, "attempt to call something that is not a procedure: %s",
                             describe_fact(&trial->arena, callee)));
  if (!callee.procedure) return give_up(trial);
  if (callee.procedure->kind == EXPRESSION_PRIMITIVE)
    return try_primitive(trial, site, callee.procedure, arguments);
  const Clause *clause = matching_clause(callee.procedure, arguments.count);
  if (!clause) return fail(trial, site, count_message(trial, callee.procedure, arguments.count));
  const char *message = later_argument_failure(trial, callee.procedure, arguments);
  if (message) return fail(trial, site, message);
  trial->procedure = callee.procedure;
  const Frame *frame = callee.environment;
  size_t required = clause->parameters.count - clause->has_rest;
  Fact rest = {.type = type_of_kinds(arguments.count > required ? KINDS(PAIR) : KINDS(NIL))};
  if (clause->parameters.count > trial->steps_left) return give_up(trial);
  FOR_EACH (parameter, clause->parameters)
    frame = bind(trial, parameter,
                 parameter_index < required ? arguments.items[parameter_index] : rest, frame);
  return try_expression(trial, clause->body, frame);
}

static Fact try_if(Trial *trial, const Expression *conditional, const Frame *frame) {
  Fact test = try_expression(trial, conditional->branch.test, frame);
  Answer is_false = has_kinds(test.type, KINDS_FALSE);
  if (is_false == ANSWER_NO) return try_expression(trial, conditional->branch.consequent, frame);
  if (is_false == ANSWER_YES) return try_expression(trial, conditional->branch.alternative, frame);
  trial->open_tests++;
  Fact consequent = try_expression(trial, conditional->branch.consequent, frame);
  Fact alternative = try_expression(trial, conditional->branch.alternative, frame);
  trial->open_tests--;
  return either(consequent, alternative);
}

static Fact try_letrec(Trial *trial, const Expression *letrec, const Frame *frame) {
  size_t count = letrec->letrec.bindings.count;
  if (count > trial->steps_left) return give_up(trial);
  Frame **own = NEW_ARRAY(&trial->arena, Frame *, count);
  FOR_EACH (binding, letrec->letrec.bindings)
    frame = own[binding_index] = bind(trial, binding.variable, UNKNOWN, frame);
  FOR_EACH (binding, letrec->letrec.bindings) {
    Fact fact = try_expression(trial, binding.initializer, frame);
    if (binding.variable && !binding.variable->is_assigned) own[binding_index]->fact = fact;
  }
  return try_expression(trial, letrec->letrec.body, frame);
}

// In (when (lookup key) (car (lookup key))), a `lookup` that always gives #f is no mistake.
static Fact unless_in_doubt(const Checker *checker, const Expression *call, Fact result) {
  const Expression *callee = call->call.callee;
  bool is_own = callee->kind == EXPRESSION_REFERENCE && !callee->reference->is_built_in;
  return is_own && is_in_doubt(checker, callee) ? UNKNOWN : result;
}

static Fact try_expression(Trial *trial, const Expression *expression, const Frame *frame) {
  if (trial->is_lost || trial->steps_left == 0) return give_up(trial);
  trial->steps_left--;
  switch (expression->kind) {
  case EXPRESSION_CONSTANT: return fact_of_constant(&trial->arena, *expression->constant);
  case EXPRESSION_PRIMITIVE:
  case EXPRESSION_LAMBDA: return procedure_fact(expression, frame);
  case EXPRESSION_REFERENCE:
    for (; frame; frame = frame->outer)
      if (frame->variable == expression->reference) return frame->fact;
    return fact_of(trial->checker, expression);
  case EXPRESSION_IF: return try_if(trial, expression, frame);
  case EXPRESSION_LETREC: return try_letrec(trial, expression, frame);
  case EXPRESSION_SEQUENCE: {
    Fact last = UNKNOWN;
    FOR_EACH (part, expression->sequence) {
      last = try_expression(trial, part, frame);
      if (trial->is_lost) break;
    }
    return last;
  }
  case EXPRESSION_CALL: {
    if (expression->call.arguments.count > trial->steps_left) return give_up(trial);
    Fact callee = try_expression(trial, expression->call.callee, frame);
    Facts arguments = {0};
    FOR_EACH (argument, expression->call.arguments)
      PUSH(&trial->arena, arguments, try_expression(trial, argument, frame));
    return unless_in_doubt(trial->checker, expression,
                           try_call(trial, expression, callee, arguments));
  }
  default: try_expression(trial, expression->assign.source, frame); return UNKNOWN;
  }
}

static Fact fact_of_call(Checker *checker, const Expression *call) {
  const Expression *callee = call->call.callee;
  const Clause *clause = callee->kind == EXPRESSION_LAMBDA
                             ? matching_clause(callee, call->call.arguments.count)
                             : NULL;
  // The variables of a `let` have definitions, and the calls in its body have their own trials.
  if (clause) return fact_of(checker, clause->body);

  Fact procedure = fact_of(checker, callee);
  Trial trial = {.checker = checker, .steps_left = TRIAL_STEPS};
  Facts arguments = {0};
  FOR_EACH (argument, call->call.arguments)
    PUSH(&trial.arena, arguments, fact_of(checker, argument));
  Fact result = try_call(&trial, call, procedure, arguments);
  if (trial.failure.site)
    map_put(checker->arena, &checker->failures, call,
            arena_copy(checker->arena, &trial.failure, sizeof trial.failure));
  // Frames and constants end with the trial. A procedure can do without its frames.
  result.environment = NULL;
  if (result.constant) result.constant = arena_copy(checker->arena, result.constant, sizeof(value));
  arena_free(&trial.arena);
  return trial.is_lost ? UNKNOWN : unless_in_doubt(checker, call, result);
}

// A test does not tell how many arguments a procedure takes, so one that is defined by name is
// known even if it is in doubt.
static Fact fact_of_variable(Checker *checker, const Expression *reference) {
  const Expression *definition = definition_of(checker, reference->reference);
  if (!definition) return UNKNOWN;
  if (definition->kind == EXPRESSION_LAMBDA) return procedure_fact(definition, NULL);
  bool is_known = reference->reference->is_built_in || !is_in_doubt(checker, reference);
  return is_known ? fact_of(checker, definition) : UNKNOWN;
}

static Fact derive_fact(Checker *checker, const Expression *expression) {
  switch (expression->kind) {
  case EXPRESSION_CONSTANT: return fact_of_constant(checker->arena, *expression->constant);
  case EXPRESSION_REFERENCE: return fact_of_variable(checker, expression);
  case EXPRESSION_CALL: return fact_of_call(checker, expression);
  case EXPRESSION_IF:
    return either(fact_of(checker, expression->branch.consequent),
                  fact_of(checker, expression->branch.alternative));
  case EXPRESSION_SEQUENCE: return fact_of(checker, LAST(expression->sequence));
  case EXPRESSION_LETREC: return fact_of(checker, expression->letrec.body);
  default: return UNKNOWN;
  }
}

Fact fact_of(Checker *checker, const Expression *expression) {
  static const Fact unknown = {.type.kinds = KINDS_ANY};
  if (expression->kind == EXPRESSION_PRIMITIVE || expression->kind == EXPRESSION_LAMBDA)
    return procedure_fact(expression, NULL);
  const Fact *known = map_get(&checker->facts, expression);
  if (known) return *known;
  // A definition may depend on itself.
  map_put(checker->arena, &checker->facts, expression, (void *)&unknown);
  Fact fact = derive_fact(checker, expression);
  if (fact.type.kinds == KINDS_ANY ||
      (expression->kind != EXPRESSION_REFERENCE && is_in_doubt(checker, expression)))
    return UNKNOWN;
  map_put(checker->arena, &checker->facts, expression,
          arena_copy(checker->arena, &fact, sizeof fact));
  return fact;
}
