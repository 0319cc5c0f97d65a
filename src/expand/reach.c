#include "expand/reach.h"

#include "runtime/text/symbol.h"

#include <string.h>

typedef struct {
  bool is_reached, is_defined;
  Expressions contents; // the procedures, and other variables' values, that only it can lead to
} Holder;

static Holder *holder_of(Reach *reach, const Variable *variable) {
  Holder *holder = map_get(&reach->holders, variable);
  if (!holder) map_put(reach->arena, &reach->holders, variable, holder = NEW(reach->arena, Holder));
  return holder;
}

static void note_use(Reach *reach, Variable *variable, Expression *use) {
  if (!variable->is_global || variable->is_built_in || holder_of(reach, variable)->is_defined)
    return;
  if (!map_get(&reach->early_uses, variable)) PUSH(reach->arena, reach->early, variable);
  map_put(reach->arena, &reach->early_uses, variable, variable);
  if (use) map_put(reach->arena, &reach->early_uses, use, variable);
}

static bool takes_continuation(const Variable *variable) {
  if (!variable->is_global) return false;
  const char *name = smelt_symbol_name(variable->name).bytes;
  return strcmp(name, "call-with-current-continuation") == 0 || strcmp(name, "call/cc") == 0;
}

// A local variable has a holder only if it is bound at the top level, outside any procedure.
static void reach_variable(Reach *reach, Variable *variable, Expression *use) {
  note_use(reach, variable, use);
  if (reach->starts.count) reach->can_capture |= takes_continuation(variable);
  Holder *holder = map_get(&reach->holders, variable);
  if (!holder || holder->is_reached) return;
  holder->is_reached = true;
  FOR_EACH (part, holder->contents) PUSH(reach->arena, reach->unvisited, part);
}

static void reach_part(Expression *part, void *context) {
  Reach *reach = context;
  if (part->kind == EXPRESSION_REFERENCE) reach_variable(reach, part->reference, part);
  if (part->kind == EXPRESSION_ASSIGN) reach_variable(reach, part->assign.variable, part);
  if (part->kind == EXPRESSION_CALL) reach->has_called = true;
}

static void visit_unvisited(Reach *reach) {
  while (reach->unvisited.count) visit_expressions(POP(reach->unvisited), reach_part, reach);
}

// Anything in the expression may run.
static void run(Reach *reach, Expression *expression) {
  PUSH(reach->arena, reach->unvisited, expression);
  visit_unvisited(reach);
}

static void store(Reach *reach, Expression *expression, Holder *holder);

static void store_call(Reach *reach, Expression *call, Holder *holder) {
  const Expression *callee = call->call.callee;
  Expressions arguments = call->call.arguments;
  const Clause *clause =
      callee->kind == EXPRESSION_LAMBDA ? matching_clause(callee, arguments.count) : NULL;
  if (clause && !clause->has_rest) {
    FOR_EACH (argument, arguments)
      store(reach, argument, holder_of(reach, clause->parameters.items[argument_index]));
    store(reach, clause->body, holder);
  } else if (callee->kind == EXPRESSION_PRIMITIVE &&
             !(callee->primitive->flags & (CONTROL | WRITES | PINNED))) {
    FOR_EACH (argument, arguments) store(reach, argument, holder);
  } else {
    run(reach, call);
  }
}

// The expression runs, but its value goes only to the holder. NULL stands for anywhere.
static void store(Reach *reach, Expression *expression, Holder *holder) {
  if (!holder || holder->is_reached) {
    run(reach, expression);
    return;
  }
  switch (expression->kind) {
  case EXPRESSION_REFERENCE:
    note_use(reach, expression->reference, expression);
    PUSH(reach->arena, holder->contents, expression);
    break;
  case EXPRESSION_LAMBDA: PUSH(reach->arena, holder->contents, expression); break;
  case EXPRESSION_CALL: store_call(reach, expression, holder); break;
  case EXPRESSION_IF:
    run(reach, expression->branch.test);
    store(reach, expression->branch.consequent, holder);
    store(reach, expression->branch.alternative, holder);
    break;
  case EXPRESSION_LETREC:
    FOR_EACH (binding, expression->letrec.bindings)
      if (binding.variable) holder_of(reach, binding.variable);
    FOR_EACH (binding, expression->letrec.bindings)
      store(reach, binding.initializer,
            binding.variable ? holder_of(reach, binding.variable) : NULL);
    store(reach, expression->letrec.body, holder);
    break;
  default: run(reach, expression); break;
  }
}

void follow_forms(Reach *reach, Expressions forms) {
  FOR_EACH (form, forms) {
    if (map_get(&reach->starts, form)) {
      reach->had_captured = reach->can_capture;
      reach->has_called = false;
    }
    if (form->kind != EXPRESSION_DEFINE) {
      run(reach, form);
      continue;
    }
    Holder *holder = holder_of(reach, form->assign.variable);
    store(reach, form->assign.source, holder);
    holder->is_defined |= !(reach->had_captured && reach->has_called);
  }
}

void follow_variable(Reach *reach, Variable *variable) {
  reach_variable(reach, variable, NULL);
  visit_unvisited(reach);
}
