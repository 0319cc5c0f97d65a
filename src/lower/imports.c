// Lowering a program's variable that has its imported value until a definition assigns it. Its
// global is empty until then, so a use tests that.
//
// At an open top level every imported name is such a variable, and `(+ a b)` must still be one
// instruction. So a call has two copies, and the one for an empty global is lowered as a call of
// the import. An innermost procedure goes further. It tests all its names as it starts
// (runtime/control/watch.h), and has a copy of its body with no more tests, up to its first call of
// something that might evaluate a definition.
#include "lower/lowering.h"
#include "runtime/control/watch.h"

bool is_still_imported(const Expression *expression) {
  if (expression->kind != EXPRESSION_REFERENCE) return false;
  const Variable *variable = expression->reference;
  return variable->imported && variable->is_only_mentioned;
}

bool can_trust_imports(const Lowering *lowering) {
  return lowering->has_checked_imports && !lowering->has_called;
}

// Goes on where none of the names has been redefined, and returns the block for the rare case that
// one may have been. The test costs nothing until then (vm/guards.c).
static Block *test_bits(Lowering *lowering, uint64_t bits, const Origin *origin) {
  Node *test = add_primitive(lowering, PRIMITIVE_smelt_any_replaced, origin,
                             NODES(constant_node(lowering->program, make_index(bits))));
  Destination arms = {TO_BRANCH, add_block(lowering), add_block(lowering)};
  deliver(lowering, test, origin, arms);
  lowering->at.block = arms.otherwise;
  return arms.target;
}

Block *branch_on_import(Lowering *lowering, Variable *variable, const Origin *origin,
                        Node **contents) {
  Block *imported = add_block(lowering);
  if (variable->is_only_mentioned) {
    Block *in_doubt = test_bits(lowering, smelt_watch_name(&variable->watch), origin);
    set_jump(lowering->program, lowering->at.block, origin, imported, NO_NODES);
    lowering->at.block = in_doubt;
  }
  *contents = load_early(lowering, global_of(lowering, variable), origin);
  Node *empty = constant_node(lowering->program, UNDEFINED);
  Destination arms = {TO_BRANCH, add_block(lowering), add_block(lowering)};
  deliver(lowering, add_primitive(lowering, PRIMITIVE_is_eq, origin, NODES(*contents, empty)),
          origin, arms);
  set_jump(lowering->program, arms.target, origin, imported, NO_NODES);
  lowering->at.block = imported;
  return arms.otherwise;
}

Node *load_or_import(Lowering *lowering, const Expression *reference, const Origin *origin) {
  Variable *variable = reference->reference;
  Expression imported = *variable->imported;
  imported.position = reference->position;
  if (is_still_imported(reference) && can_trust_imports(lowering))
    return lower_value(lowering, &imported);
  Destination join = {.kind = TO_JUMP, .target = add_block(lowering)};
  Node *contents = NULL;
  Block *assigned = branch_on_import(lowering, variable, origin, &contents);
  lower_to(lowering, &imported, join);
  lowering->at.block = assigned;
  // This cannot fail, but tells the optimizer that the result is a value.
  contents = add_primitive(lowering, PRIMITIVE_check_defined, origin,
                           NODES(contents, constant_node(lowering->program, variable->name)));
  deliver(lowering, contents, origin, join);
  lowering->at.block = join.target;
  return add_parameter(lowering->program, join.target, variable->name);
}

typedef struct {
  uint64_t bits;
  size_t uses;
  bool has_procedure;
} Survey;

static void survey_part(Expression *part, void *context) {
  Survey *survey = context;
  survey->has_procedure |= part->kind == EXPRESSION_LAMBDA;
  if (survey->has_procedure) return;
  if (is_still_imported(part)) {
    survey->bits |= smelt_watch_name(&part->reference->watch);
    survey->uses++;
  }
  const Clause *let = part->kind == EXPRESSION_CALL && part->call.callee->kind == EXPRESSION_LAMBDA
                          ? matching_clause(part->call.callee, part->call.arguments.count)
                          : NULL;
  if (!let) {
    visit_parts(part, survey_part, survey);
    return;
  }
  FOR_EACH (argument, part->call.arguments) survey_part(argument, survey);
  survey_part(let->body, survey);
}

void lower_procedure_body(Lowering *lowering, const Expression *body) {
  bool had_called = lowering->has_called, had_checked = lowering->has_checked_imports;
  Destination out = {.kind = TO_RETURN};
  Survey survey = {0};
  if (lowering->is_unit) survey_part((Expression *)body, &survey);
  if (survey.uses > 1 && !survey.has_procedure) {
    Block *otherwise = test_bits(lowering, survey.bits, origin_of(lowering, body));
    lowering->has_checked_imports = true;
    lowering->has_called = false;
    lower_to(lowering, body, out);
    lowering->at.block = otherwise;
  }
  lowering->has_checked_imports = false;
  lower_to(lowering, body, out);
  lowering->has_called = had_called;
  lowering->has_checked_imports = had_checked;
}
