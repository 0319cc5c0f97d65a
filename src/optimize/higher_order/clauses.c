// A `case-lambda` becomes one of its clauses, if every call that it can reach would choose that
// one.
//
//   (define less (case-lambda ((a b) ...) ((a b . more) ...)))
//   (make-tree less)     and later     ((tree-less tree) x y)
//                =>  (define less (lambda (a b) ...))
//
// `<`, `=` and `+` are such procedures, and programs often keep them in records. The runtime looks
// inside a `case-lambda` to choose a clause, so its space could not otherwise be defunctionalized.
//
// Flow analysis finds all the calls of a space. Apart from those, the clauses can be told from the
// whole only by `apply` and its like, by asking how many arguments it takes, and by the message for
// a call that no clause takes. A space that meets any of these, or unknown code, is left alone.
#include "optimize/flow/flow.h"
#include "optimize/passes.h"

typedef struct {
  ARRAY(size_t) counts; // of arguments, for each call
  bool has_other_uses;
} Uses;

typedef struct {
  Map uses; // by space
  Nodes makers;
} Survey;

static Uses *uses_of(Flow *flow, Survey *survey, Node *procedure) {
  const Space *space = find_space(abstract_of(flow, procedure).space);
  Uses *uses = map_get(&survey->uses, space);
  if (uses) return uses;
  uses = NEW(&flow->arena, Uses);
  uses->has_other_uses = space->is_unknown;
  map_put(&flow->arena, &survey->uses, space, uses);
  return uses;
}

static void survey_node(Flow *flow, Node *node) {
  Survey *survey = flow->visitor_state;
  if (is_primitive(node, PRIMITIVE_smelt_case_lambda)) PUSH(&flow->arena, survey->makers, node);
  bool is_unknown_call = node->op == OP_CALL && !node->function;
  if (!is_unknown_call && !is_primitive(node, PRIMITIVE_smelt_procedure_takes)) return;
  if (!node->operands.count) return;
  Node *procedure = node->operands.items[0];
  if (!(abstract_of(flow, procedure).type.kinds & KINDS(PROCEDURE))) return;
  Uses *uses = uses_of(flow, survey, procedure);
  if (node->primitive)
    uses->has_other_uses = true;
  else
    PUSH(&flow->arena, uses->counts, node->operands.count - 1);
}

// NULL if there is none, or if that cannot be told.
static Node *clause_for(const Node *maker, size_t count) {
  FOR_EACH (clause, maker->operands) {
    if (!known_function(clause)) return NULL;
    if (function_accepts(clause->function, count)) return clause;
  }
  return NULL;
}

static Node *sole_clause(const Node *maker, const Uses *uses) {
  if (uses->has_other_uses) return NULL;
  // If nothing calls it any more, the first clause will do.
  Node *chosen = uses->counts.count ? NULL : maker->operands.items[0];
  FOR_EACH (count, uses->counts) {
    Node *clause = clause_for(maker, count);
    if (!clause || (chosen && clause != chosen)) return NULL;
    chosen = clause;
  }
  return chosen;
}

bool choose_clauses(Program *program) {
  if (!program->uses_primitive[PRIMITIVE_smelt_case_lambda]) return false;
  Moment start = program->now;
  Flow *flow = analyze_flow(program);
  Survey survey = {0};
  visit_reached(flow, survey_node, &survey);
  FOR_EACH (maker, survey.makers) {
    Node *clause = maker->operands.count ? sole_clause(maker, uses_of(flow, &survey, maker)) : NULL;
    if (clause) replace_node(maker, clause);
  }
  free_flow(flow);
  return program->now > start;
}
