// Jump threading, or case-of-case: a jump that already settles the test at its target gets its own
// copy of that test, which the simplifier then folds.
//
//   (let ((choice (cond (p (left a))              if p, goto L with a
//                       (q (right b))      =>     if q, goto R with b
//                       (else (left c)))))        goto L with c
//     (if (left? choice) L R))
//
// So does a jump that passes the outcome of a comparison to a branch.
//
// Only the few operations up to the test are copied. L and R stay as they are, once each, and
// become join points. A loop head is threaded only if every way in settles it, as in a machine that
// dispatches on a state variable; otherwise this would just unroll.
#include "optimize/passes.h"
#include "optimize/tools/revisit.h"
#include "optimize/tools/ssa.h"

enum { COPIED_OPERATIONS_MAX = 6 };

// What the jump passes for `node`, or NULL if that is not a parameter of its target.
static const Node *argument_for(const Node *jump, const Node *node) {
  FOR_EACH (parameter, jump->block->targets.items[0]->parameters)
    if (parameter == node) return jump->operands.items[parameter_index];
  return NULL;
}

// Such as the test of what a comparator has returned, or of a character that stands for the end.
static bool has_constant_operands(const Node *jump, const Node *test) {
  bool takes_argument = false;
  FOR_EACH (used, test->operands) {
    const Node *argument = argument_for(jump, used);
    const Node *given = argument ? argument : used;
    if (given->op != OP_CONSTANT) return false;
    if (argument && !is_primitive(test, PRIMITIVE_is_eq) && !is_fixnum(given->constant) &&
        !is_char(given->constant))
      return false;
    takes_argument |= argument != NULL;
  }
  return takes_argument;
}

static bool settles_test(const Node *jump, const Node *test) {
  if (test->op == OP_PRIMITIVE && is_pure(test->primitive) && has_constant_operands(jump, test))
    return true;
  const Node *argument = test->op == OP_PRIMITIVE && test->operands.count
                             ? argument_for(jump, test->operands.items[0])
                             : NULL;
  if (!argument) return false;
  if (test->primitive->tests != TYPE_ANY)
    return passes_test(argument->type, test->primitive->tests) != ANSWER_MAYBE;
  const Node *other = LAST(test->operands);
  switch (test->primitive->id) {
  case PRIMITIVE_is_record: return has_record_type(argument->type, other->constant) != ANSWER_MAYBE;
  case PRIMITIVE_procedure_tag: return known_function(argument);
  default: return false;
  }
}

static bool settles(const Node *jump, const Node *exit) {
  if (jump->op != OP_JUMP) return false;
  const Node *argument = argument_for(jump, exit->operands.items[0]);
  if (exit->op == OP_CALL) return argument && known_function(argument) && !argument->function->tag;
  if (!argument) return settles_test(jump, exit->operands.items[0]);
  if (exit->op == OP_SWITCH) return argument->op == OP_CONSTANT;
  // The outcome of a comparison need not be made into a boolean, only to be tested again.
  bool is_fresh_outcome = argument->op == OP_PRIMITIVE && argument->primitive->returns == AS_BOOL &&
                          !exit->block->body.count && !exit->block->is_loop_head;
  return is_fresh_outcome || has_kinds(argument->type, KINDS_FALSE) != ANSWER_MAYBE;
}

static bool is_candidate(const Block *block) {
  const Node *exit = block->exit;
  if (!block->parameters.count || block->predecessors.count < 2 ||
      block->body.count > COPIED_OPERATIONS_MAX ||
      !(exit->op == OP_BRANCH || exit->op == OP_SWITCH ||
        (exit->op == OP_CALL && !exit->function && !exit->primitive)))
    return false;
  FOR_EACH (predecessor, block->predecessors)
    if (block->is_loop_head && !settles(predecessor->exit, exit)) return false;
  return true;
}

static bool thread_function(Program *program, Function *function) {
  Blocks jumping = {0};
  FOR_EACH (block, function->blocks)
    if (is_candidate(block))
      FOR_EACH (predecessor, block->predecessors)
        if (settles(predecessor->exit, block->exit)) PUSH(program->arena, jumping, predecessor);
  FOR_EACH (block, jumping) {
    program->inlining_fuel -= COPIED_OPERATIONS_MAX;
    set_target(block, 0, copy_block(program, block->targets.items[0]));
  }
  if (jumping.count) repair_definitions(program, function);
  return jumping.count > 0;
}

bool thread_jumps(Program *program) {
  Moment since = start_run(program, thread_jumps);
  bool has_changed = false;
  FOR_EACH (function, program->functions)
    if (program->inlining_fuel > 0 && has_changed_since(function, since))
      has_changed |= thread_function(program, function);
  return has_changed;
}
