// Checks `proven`, `is_total` and `lacks_identity` for `--verify`. A pass that moves or replaces a
// node can leave it with a fact that held only where it was.
//
// A fact may rest on more than flow analysis knows, such as the range of a counter, so it need not
// be proved again. It is reported only if it is certain to be false in code that can be reached.
//
// It also checks that a function with several results is only ever called directly. The function's
// `escapes` cannot tell: once a pass has copied its closure, the copies meet in a block's
// parameter.
#include "optimize/flow/audit.h"

#include "ir/verify.h"
#include "optimize/flow/flow.h"
#include "optimize/simplify/fold.h"

static const char *false_fact(Flow *flow, Node *node) {
  Type types[TYPED_OPERANDS_MAX];
  size_t count = node->primitive->argument_count;
  for (size_t index = 0; index < count; index++) {
    types[index] = abstract_of(flow, node->operands.items[index]).type;
    if (!types[index].kinds) return NULL;
    // Ranges can show that an integer is small, and so that the code for a large one never runs.
    if (types[index].kinds & KINDS(BIGNUM)) types[index].kinds |= KINDS(FIXNUM);
  }
  for (size_t index = 0; index < count; index++) {
    if (node->proven & 1U << index && passes_check(node, types, index) == ANSWER_NO)
      return "a check that is proven is certain to fail";
    if (node->is_total && has_kinds(types[index], KINDS_NUMBER) == ANSWER_NO)
      return "arithmetic that is total is given no number";
  }
  if (!count) return NULL;
  if (node->proven & PROVEN_NO_BARRIER && has_kinds(types[count - 1], KINDS_IMMEDIATE) == ANSWER_NO)
    return "a store that has no barrier is certain to store an object";
  bool assigns_pair =
      is_primitive(node, PRIMITIVE_set_car) || is_primitive(node, PRIMITIVE_set_cdr);
  if (assigns_pair && node->operands.items[0]->lacks_identity && is_exactly(types[0], KINDS(PAIR)))
    return "a pair that lacks identity is assigned";
  return NULL;
}

// Of the functions that a call which is not direct may reach.
static bool any_has_several_results(Flow *flow, Node *call) {
  if (call->function || !call->operands.count || flow->is_local) return false;
  Abstract callee = abstract_of(flow, call->operands.items[0]);
  if (!(callee.type.kinds & KINDS(PROCEDURE))) return false;
  Functions functions =
      callee.function ? (Functions){&callee.function, 1, 0} : find_space(callee.space)->functions;
  FOR_EACH (function, functions)
    if (summary_of(flow, function)->more_result_count) return true;
  return false;
}

static void audit_node(Flow *flow, Node *node) {
  const char **problem = flow->visitor_state;
  if (!*problem && node->op == OP_CALL && any_has_several_results(flow, node))
    *problem = describe_problem(node, "a call that is not direct may give several results");
  // The generic copy of a versioned loop is cold, and is given whatever fails a guard, even where
  // nothing can. Its facts may then look false only because it never runs.
  if (*problem || node->op != OP_PRIMITIVE || node->block->is_cold) return;
  const char *fact = false_fact(flow, node);
  if (fact) *problem = describe_problem(node, fact);
}

const char *audit_facts(Program *program) {
  const char *problem = NULL;
  Flow *flow = analyze_flow(program);
  visit_reached(flow, audit_node, (void *)&problem);
  free_flow(flow);
  return problem;
}
