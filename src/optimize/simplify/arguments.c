// A function that is only called directly need not be passed what it does not use, or what is the
// same constant in every call.
//
//   (define (power base n)                      (define (power n)
//     ... (* base (power base (- n 1))))   =>     ... (* 2 (power (- n 1))))
//   (power 2 k)                                 (power k)
//
// This is safe because all the calls are known, and their arguments have been evaluated already.
#include "optimize/passes.h"
#include "optimize/tools/callers.h"

static bool drop_argument(Program *program, Function *function, Nodes calls, size_t index) {
  Node *parameter = function->entry->parameters.items[index];
  Node *sole = NULL;
  bool is_constant = true;
  unsigned passed_on = 0;
  FOR_EACH (call, calls) {
    Node *argument = operand(call, index + 1);
    passed_on += argument == parameter;
    if (argument == parameter) continue;
    is_constant &= is_static(argument) && (!sole || sole == argument);
    sole = argument;
  }
  if (parameter->uses > passed_on && !(sole && is_constant)) return false;
  replace_node(parameter, sole && is_constant ? sole : constant_node(program, UNSPECIFIED));
  remove_parameter(function->entry, index);
  FOR_EACH (call, calls) remove_operand(call, index + 1);
  function->has_rest = false;
  return true;
}

bool drop_arguments(Program *program) {
  Arena arena = {0};
  const Nodes *calls = find_callers(program, &arena);
  bool has_changed = false;
  FOR_EACH (function, program->functions)
    for (size_t index = function->entry->parameters.count; !function->escapes && index--;)
      has_changed |= drop_argument(program, function, calls[function->index], index);
  arena_free(&arena);
  return has_changed;
}
