// Inlining is always safe, since arguments are evaluated before the call; this is only the policy.
// It is most willing where a procedure is passed or returned, because that is what lets an
// abstraction fold away. Growth is bounded for each function, for the program, and in depth.
#include "optimize/simplify/inline.h"

#include "optimize/passes.h"
#include "optimize/simplify/fold.h"
#include "optimize/tools/effects.h"
#include "optimize/tools/heat.h"

enum { DEPTH_MAX = 200 };

void refuel_inlining(Program *program) {
  enum { FUEL_MIN = 50000, FUEL_PER_OPERATION = 8 };
  program->inlining_fuel = FUEL_MIN;
  FOR_EACH (function, program->functions)
    program->inlining_fuel += FUEL_PER_OPERATION * (long)count_operations(program, function, false);
}

// Whether inlining all the calls of the callee would add few enough operations, for code of this
// heat.
static bool is_affordable(const Function *callee, Heat heat, unsigned importance) {
  static const unsigned allowances[] = {[HEAT_COLD] = 8, [HEAT_WARM] = 16, [HEAT_HOT] = 150};
  unsigned calls = callee->reference->calls;
  return calls < 2 || (unsigned long)(callee->size - SIZE_TINY) * (calls - 1) <=
                          (unsigned long)allowances[heat] * importance;
}

static bool encloses(const Function *outer, const Function *inner) {
  while (inner != outer && inner->reference->op == OP_CLOSURE)
    inner = inner->reference->block->function;
  return inner == outer;
}

bool is_procedure_node(Node *node) {
  return known_function(node) || is_primitive(maker_of(node), PRIMITIVE_smelt_case_lambda);
}

bool may_call(const Function *function, const Node *parameter, bool is_closed) {
  FOR_EACH (block, function->blocks) {
    if (!block->exit) continue;
    FOR_EACH_NODE (node, block) {
      if (node->op == OP_CLOSURE && !is_closed && may_call(node->function, parameter, false))
        return true;
      FOR_EACH (used, node->operands)
        if (resolve(used) == parameter && node->op != OP_PRIMITIVE && node->op != OP_STORE)
          return true;
    }
  }
  return false;
}

bool returns_procedure(const Function *function) {
  FOR_EACH (block, function->blocks)
    if (block->exit && block->exit->op == OP_RETURN && is_procedure_node(operand(block->exit, 0)))
      return true;
  return false;
}

static bool is_given_procedure(const Program *program, Node *call) {
  const Function *callee = call->function;
  FOR_EACH (parameter, callee->entry->parameters) {
    Node *argument = operand(call, parameter_index + 1);
    // A list of procedures, as `compose` takes.
    if (is_primitive(argument, PRIMITIVE_cons)) argument = operand(argument, 0);
    if (is_procedure_node(argument) && may_call(callee, parameter, program->is_closed)) return true;
  }
  return false;
}

static bool is_higher_order(const Program *program, Node *call) {
  return is_given_procedure(program, call) || returns_procedure(call->function);
}

static bool leads_to_error(const Block *block) {
  return block->is_cold ||
         (block->targets.count && block->targets.items[0]->exit->op == OP_UNREACHABLE);
}

static bool is_worthwhile(const Program *program, const Block *block) {
  const Function *caller = block->function;
  Node *call = block->exit;
  unsigned size = call->function->size;
  if (size > SIZE_HIGHER_ORDER) return false;
  // A specialized recursion (higher_order/specialize.c) leaves its body in a function of its own.
  if (caller->size + size > 2 * FUNCTION_SIZE_MAX &&
      count_operations(program, call->function, false) > SIZE_TINY)
    return false;
  if (is_higher_order(program, call)) {
    // Code that runs once often puts together the procedures in which the time is spent. Elsewhere,
    // a large callee that only returns a procedure gains from a copy what uncurrying gives it
    // anyway.
    bool gains_much =
        caller->heat == HEAT_COLD || size <= SIZE_IN_LOOP || is_given_procedure(program, call);
    return is_affordable(call->function, caller->heat == HEAT_WARM ? HEAT_WARM : HEAT_HOT,
                         gains_much ? 16 : 1);
  }
  if (caller->size + size > FUNCTION_SIZE_MAX || leads_to_error(block) ||
      (caller->runs_once && !block->is_in_loop))
    return false;
  // Beside a loop a call costs little, while each copy of the loop may be copied again later.
  FOR_EACH (inner, call->function->blocks)
    if (inner->is_loop_head && size > SIZE_SMALL && call->function->reference->calls > 1)
      return false;
  // What is known of an argument usually folds something away.
  unsigned known = 0;
  for (size_t index = 0; index < call->operands.count; index++) {
    const Node *argument = operand(call, index);
    known += (index && argument->op == OP_CONSTANT) || makes_object(argument);
  }
  return size <= (block->is_in_loop ? SIZE_IN_LOOP : SIZE_SMALL) + 4 * known &&
         is_affordable(call->function, heat_of(block), block->is_in_loop ? 3 : 1);
}

// Before any inlining, the result of a call may be one too.
static bool seems_procedure(Node *node) {
  const Node *call = node->op == OP_PARAMETER && node->block->predecessors.count == 1
                         ? node->block->predecessors.items[0]->exit
                         : NULL;
  return is_procedure_node(node) || (call && call->function && returns_procedure(call->function));
}

bool has_compositions(const Program *program) {
  FOR_EACH (function, program->functions)
    FOR_EACH (block, function->blocks)
      FOR_EACH (used, block->exit->operands)
        if (block->exit->op == OP_CALL && is_primitive(used, PRIMITIVE_cons) &&
            seems_procedure(used->operands.items[0]))
          return true;
  return false;
}

static bool is_tail_of(Node *node, const Node *list) {
  return is_primitive(node, PRIMITIVE_cdr) &&
         (operand(node, 0) == list || is_tail_of(operand(node, 0), list));
}

// Whether the function, or one inside it, goes on with a tail of the list.
static bool passes_on_tail(const Function *function, const Node *list) {
  FOR_EACH (block, function->blocks) {
    if (!block->exit) continue;
    FOR_EACH (node, block->body)
      if (node->op == OP_CLOSURE && passes_on_tail(node->function, list)) return true;
    FOR_EACH (used, block->exit->operands)
      if (block->exit->op == OP_CALL && is_tail_of(resolve(used), list)) return true;
  }
  return false;
}

// Whether the callee recurs down a list of procedures that is made here. Each copy of it then gets
// a shorter list, so the unrolling ends, with the copy that is given the empty list.
static bool recurs_down_procedures(Node *call) {
  FOR_EACH (parameter, call->function->entry->parameters) {
    Node *list = operand(call, parameter_index + 1);
    bool is_in_sight = list->op == OP_CONSTANT ? list->constant == NIL && call->origin->caller
                                               : is_primitive(list, PRIMITIVE_cons) &&
                                                     is_procedure_node(operand(list, 0));
    if (is_in_sight && passes_on_tail(call->function, parameter)) return true;
  }
  return false;
}

static bool is_wanted(const Program *program, const Block *block, Eagerness eagerness) {
  Node *call = block->exit;
  const Function *callee = call->function;
  if (callee->is_recursive)
    return eagerness == INLINE_COMPOSITIONS && callee->size <= SIZE_IN_LOOP &&
           block->function->size < FUNCTION_SIZE_MAX && recurs_down_procedures(call);
  if (callee->size <= SIZE_TINY) return eagerness != INLINE_NEVER;
  bool may_be_join = callee->is_local && operand(call, 0)->uses > 1;
  switch (eagerness) {
  case INLINE_NEVER: return false;
  case INLINE_SMALL: return callee->size <= SIZE_SMALL;
  case INLINE_COMPOSITIONS:
    return !may_be_join && is_worthwhile(program, block) && is_higher_order(program, call);
  case INLINE_FREELY: return !may_be_join && is_worthwhile(program, block);
  default: return is_worthwhile(program, block);
  }
}

bool should_inline(const Program *program, const Block *block, Eagerness eagerness) {
  const Node *call = block->exit;
  const Function *callee = call->function;
  return !callee->runs_once && call->origin->depth <= DEPTH_MAX && program->inlining_fuel > 0 &&
         !encloses(callee, block->function) && is_wanted(program, block, eagerness);
}
