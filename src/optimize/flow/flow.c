#include "optimize/flow/flow.h"

#include "ir/graph.h"

// Visits of operations. Real programs settle in a few dozen visits of each.
enum { BUDGET_MIN = 1000000, BUDGET_PER_OPERATION = 100 };

Summary *other_summary(Flow *flow, const Function *function) {
  Summary *summary = map_get(&flow->other_summaries, function);
  if (!summary)
    map_put(&flow->arena, &flow->other_summaries, function, summary = NEW(&flow->arena, Summary));
  return summary;
}

Abstract abstract_of_known(Flow *flow, Node *node) {
  return node->op == OP_CONSTANT ? abstract_literal(&flow->spaces, flow->program, node->constant)
                                 : procedure_of(flow, node->function);
}

static inline void narrow(Flow *flow, Node *node, KindSet kinds, value record) {
  if (is_static(node)) return;
  Type *known = &flow->known[node->index];
  if (is_only(*known, kinds) && !record) return;
  PUSH(&flow->arena, flow->narrowings, (Narrowing){node, *known});
  known->kinds &= kinds;
  if (record) known->record = record;
}

static void learn_outcome(Flow *flow, Node *test, bool holds) {
  narrow(flow, test, holds ? ~KINDS_FALSE : KINDS_FALSE, 0);
  if (test->op != OP_PRIMITIVE || !test->operands.count) return;
  Node *subject = test->operands.items[0];
  const TypeDescription *tested = &type_descriptions[test->primitive->tests];
  if (is_primitive(test, PRIMITIVE_is_false)) {
    learn_outcome(flow, subject, !holds);
  } else if (test->primitive->tests != TYPE_ANY) {
    if (holds || !tested->is_narrower)
      narrow(flow, subject, holds ? tested->kinds : ~tested->kinds, 0);
  } else if (is_primitive(test, PRIMITIVE_is_record) && holds) {
    narrow(flow, subject, KINDS(RECORD), test->operands.items[1]->constant);
  } else if (is_primitive(test, PRIMITIVE_is_record)) {
    if (abstract_of(flow, subject).type.record == test->operands.items[1]->constant)
      narrow(flow, subject, ~KINDS(RECORD), 0);
  } else if (is_primitive(test, PRIMITIVE_is_eq) && holds) {
    Node *other = test->operands.items[1];
    narrow(flow, subject, abstract_of(flow, other).type.kinds, 0);
    narrow(flow, other, abstract_of(flow, subject).type.kinds, 0);
  }
}

// Tells whether the checks can pass at all.
static bool learn_checks(Flow *flow, Node *node) {
  bool takes_numbers = is_generic_arithmetic(node);
  for (size_t index = 0; index < node->primitive->argument_count; index++) {
    TypeName test = takes_numbers ? TYPE_NUMBER : node->primitive->arguments[index];
    if (test == TYPE_ANY) continue;
    Node *argument = node->operands.items[index];
    narrow(flow, argument, type_descriptions[test].kinds,
           test == TYPE_RECORD ? node->operands.items[1]->constant : 0);
    if (!(abstract_of(flow, argument).type.kinds & type_descriptions[test].kinds)) return false;
  }
  return true;
}

// Follows an edge, along which the parameters of its target may have grown.
static void reach(Flow *flow, const Block *block, Block *target, bool has_grown) {
  if (target->index <= block->index && (has_grown || target->mark != flow->reached))
    summary_of(flow, block->function)->is_stale = true;
  target->mark = flow->reached;
}

// To the block's continuation, which is the function's if it has no target.
static void pass_result(Flow *flow, Block *block, Abstract result) {
  if (!result.type.kinds) return;
  if (!block->targets.count) {
    flow_into(&flow->spaces, &summary_of(flow, block->function)->result, result);
    return;
  }
  Block *target = block->targets.items[0];
  Abstract *cell = &flow->cells[target->parameters.items[0]->index];
  reach(flow, block, target, flow_into(&flow->spaces, cell, result));
}

// Where result `index` goes, counting from 1, of `count` further results that leave the block.
static Abstract *cell_for_result(Flow *flow, const Block *block, size_t index, size_t count) {
  if (block->targets.count)
    return &flow->cells[block->targets.items[0]->parameters.items[index]->index];
  Summary *summary = summary_of(flow, block->function);
  if (!summary->more_results) summary->more_results = NEW_ARRAY(&flow->arena, Abstract, count);
  summary->more_result_count = count;
  return &summary->more_results[index - 1];
}

// The results after the first, of a return or of a direct call.
static void pass_more_results(Flow *flow, Block *block) {
  const Node *exit = block->exit;
  const Summary *callee = exit->op == OP_CALL ? summary_of(flow, exit->function) : NULL;
  size_t count = callee ? callee->more_result_count : exit->operands.count - 1;
  // A local analysis goes past a call before it has seen the callee return, so only the call's
  // target can tell how many results there are.
  if (flow->is_local)
    count = block->targets.count ? block->targets.items[0]->parameters.count - 1 : 0;
  for (size_t index = 1; index <= count; index++) {
    Abstract result = flow->is_local ? any_value(flow)
                      : callee       ? read_cell(&flow->spaces, &callee->more_results[index - 1])
                                     : abstract_of(flow, exit->operands.items[index]);
    bool has_grown = flow_into(&flow->spaces, cell_for_result(flow, block, index, count), result);
    if (block->targets.count) reach(flow, block, block->targets.items[0], has_grown);
  }
}

static void settle_function(Flow *flow, Function *function);

// A function is followed as soon as it is reached. Otherwise each call of a long series would wait
// a whole sweep for the result of the one before, and the budget would run out.
static Abstract follow_call(Flow *flow, Node *call) {
  if (call->function && !summary_of(flow, call->function)->is_reached) {
    Readings *readings = flow->spaces.readings;
    flow->spaces.readings = NULL;
    call_result(flow, call);
    settle_function(flow, call->function);
    flow->spaces.readings = readings;
    flow->spaces.blamed = call;
  }
  return call_result(flow, call);
}

static void follow_exit(Flow *flow, Block *block) {
  Node *exit = block->exit;
  Block **targets = block->targets.items;
  flow->spaces.blamed = exit;
  switch (exit->op) {
  case OP_JUMP: {
    bool has_grown = false;
    FOR_EACH (parameter, targets[0]->parameters)
      has_grown |= flow_into(&flow->spaces, &flow->cells[parameter->index],
                             abstract_of(flow, exit->operands.items[parameter_index]));
    reach(flow, block, targets[0], has_grown);
    break;
  }
  case OP_BRANCH: {
    KindSet kinds = abstract_of(flow, exit->operands.items[0]).type.kinds;
    if (kinds & ~KINDS_FALSE) reach(flow, block, targets[0], false);
    if (kinds & KINDS_FALSE) reach(flow, block, targets[1], false);
    break;
  }
  case OP_CALL:
    if (flow->has_culprits) let_culprits_escape(flow, exit);
    pass_result(flow, block, follow_call(flow, exit));
    if (exit->function) pass_more_results(flow, block);
    break;
  case OP_RETURN:
    pass_result(flow, block, abstract_of(flow, exit->operands.items[0]));
    pass_more_results(flow, block);
    break;
  default:
    FOR_EACH (target, block->targets) reach(flow, block, target, false);
    break;
  }
}

// Tells whether control can get past the operation.
static bool follow_operation(Flow *flow, Node *node) {
  flow->spaces.blamed = node;
  if (flow->visitor)
    flow->visitor(flow, node);
  else if (flow->has_culprits)
    let_culprits_escape(flow, node);
  if (node->op == OP_PRIMITIVE && !learn_checks(flow, node)) return false;
  if (!flow->visitor)
    flow_into(&flow->spaces, &flow->cells[node->index], operation_result(flow, node));
  return flow->cells[node->index].type.kinds != 0;
}

static void visit_block(Flow *flow, Block *block) {
  size_t outer_narrowings = flow->narrowings.count;
  const Block *above = block->predecessors.count == 1 ? block->predecessors.items[0] : NULL;
  if (above && above->exit->op == OP_BRANCH)
    learn_outcome(flow, above->exit->operands.items[0], above->targets.items[0] == block);
  flow->work += block->body.count + 1;

  size_t passed = 0;
  while (passed < block->body.count && follow_operation(flow, block->body.items[passed])) passed++;
  if (passed == block->body.count && flow->visitor)
    flow->visitor(flow, block->exit);
  else if (passed == block->body.count)
    follow_exit(flow, block);
  FOR_EACH (child, block->dominated)
    if (child->mark == flow->reached) visit_block(flow, child);

  while (flow->narrowings.count > outer_narrowings) {
    Narrowing undone = POP(flow->narrowings);
    flow->known[undone.node->index] = undone.before;
  }
}

void visit_reached(Flow *flow, Visitor *visitor, void *state) {
  flow->visitor_state = state;
  flow->visitor = visitor;
  FOR_EACH (function, flow->program->functions)
    if (summary_of(flow, function)->is_reached) visit_block(flow, function->entry);
  flow->visitor = NULL;
}

static bool needs_visit(const Summary *summary) {
  FOR_EACH (reading, summary->readings)
    if (*reading.current != reading.seen) return true;
  return summary->is_stale;
}

// Visits the function until its loops have settled.
static void settle_function(Flow *flow, Function *function) {
  Summary *summary = summary_of(flow, function);
  flow->spaces.readings = &summary->readings;
  do {
    summary->is_stale = false;
    summary->readings.count = 0;
    FOR_EACH (parameter, function->entry->parameters)
      note_reading(&flow->spaces, &flow->cells[parameter->index].version);
    visit_block(flow, function->entry);
  } while (summary->is_stale);
  flow->spaces.readings = NULL;
}

static bool settle(Flow *flow, size_t budget) {
  Functions functions = flow->program->functions;
  call_from_unknown(flow, flow->program->start);
  if (flow->is_local)
    FOR_EACH (function, functions) call_from_unknown(flow, function);
  // Arguments travel from callers to callees and results the other way, so alternate.
  for (bool has_visited = true, is_downwards = true; has_visited; is_downwards = !is_downwards) {
    if (!flow->is_local && flow->work > budget) return false;
    FOR_EACH (function, flow->spaces.unknown->functions) call_from_unknown(flow, function);
    has_visited = false;
    for (size_t step = 0; step < functions.count; step++) {
      size_t index = is_downwards ? functions.count - 1 - step : step;
      flow->work++;
      if (!needs_visit(&flow->summaries[index])) continue;
      settle_function(flow, functions.items[index]);
      has_visited = true;
    }
  }
  return true;
}

static Flow *start_flow(Program *program, bool is_local, size_t *node_count) {
  Flow *flow = NEW(program->arena, Flow);
  *flow = (Flow){.program = program, .is_local = is_local, .reached = fresh_mark(program)};
  flow->spaces = make_spaces(&flow->arena, is_local);
  if (program->is_open) {
    Space *unknown = flow->spaces.unknown;
    unknown->compared = KINDS_IN_SPACES;
    unknown->is_walked = unknown->may_change_or_cycle = true;
  }
  *node_count = 0;
  FOR_EACH (function, program->functions) *node_count = number_nodes_from(function, *node_count);
  flow->has_culprits = program->uses_primitive[PRIMITIVE_condition_irritants];
  flow->summaries = NEW_ARRAY(&flow->arena, Summary, program->functions.count);
  flow->cells = NEW_ARRAY(&flow->arena, Abstract, *node_count);
  flow->known = NEW_ARRAY(&flow->arena, Type, *node_count);
  for (size_t index = 0; index < *node_count; index++) flow->known[index] = ANY_TYPE;
  flow->globals = NEW_ARRAY(&flow->arena, Abstract, program->globals.count);
  return flow;
}

Flow *analyze_flow(Program *program) {
  FOR_EACH (function, program->functions) find_dominators(program, function);
  for (bool is_local = false;; is_local = true) {
    size_t node_count = 0;
    Flow *flow = start_flow(program, is_local, &node_count);
    if (settle(flow, BUDGET_MIN + BUDGET_PER_OPERATION * node_count)) return flow;
    free_flow(flow);
  }
}

void free_flow(Flow *flow) { arena_free(&flow->arena); }
