// A record that only wraps one value is replaced by that value.
//
//   (define-record-type parser (make-parser run) parser? (run parser-run))
//   ((parser-run (make-parser f)) x)             =>      (f x), however far apart the two are
//
// This is done if flow analysis shows that such records never share a variable with anything else,
// so that no test of them remains, and if nothing is done with them but to pass them on and open
// them.
#include "ir/sweep.h"
#include "optimize/flow/flow.h"
#include "optimize/passes.h"
#include "runtime/data/record.h"
#include "runtime/data/vector.h"

static bool is_wrapper(value type) {
  return type && vector_count(object_slots(type)[RECORD_TYPE_FIELDS]) == 1;
}

static Type parameter_type(Flow *flow, const Block *block, size_t index) {
  return abstract_of(flow, block->parameters.items[index]).type;
}

static Type result_type(Flow *flow, const Function *function, size_t index) {
  const Summary *summary = summary_of(flow, function);
  if (index == 0) return summary->result.type;
  return index <= summary->more_result_count ? summary->more_results[index - 1].type : ANY_TYPE;
}

// The type of the place that the operand goes to, or any type if it does more than go somewhere.
static Type destination_type(Flow *flow, const Node *user, size_t index) {
  const Summary *summary = user->function ? summary_of(flow, user->function) : NULL;
  switch (user->op) {
  case OP_JUMP: return parameter_type(flow, user->block->targets.items[0], index);
  case OP_RETURN:
    return user->block->function->escapes ? ANY_TYPE
                                          : result_type(flow, user->block->function, index);
  case OP_CALL:
    return summary && index ? parameter_type(flow, user->function->entry, index - 1) : ANY_TYPE;
  case OP_CLOSURE: return summary->free ? summary->free[index].type : ANY_TYPE;
  case OP_STORE: return flow->globals[user->global->index].type;
  default:
    return is_primitive(user, PRIMITIVE_record_ref) && !can_fail(user)
               ? abstract_of(flow, user->operands.items[0]).type
               : ANY_TYPE;
  }
}

static void follow(Flow *flow, Map *needed, Type source, Type destination) {
  if (source.kinds & KINDS(RECORD) && is_wrapper(source.record) &&
      (!is_exactly(destination, KINDS(RECORD)) || destination.record != source.record))
    map_put(&flow->arena, needed, source.record, needed);
}

static void find_needed(Flow *flow, Map *needed, const Block *block) {
  FOR_EACH_NODE (node, block) {
    FOR_EACH (used, node->operands)
      follow(flow, needed, abstract_of(flow, used).type, destination_type(flow, node, used_index));
    if (node->op == OP_LOAD && node->is_early)
      follow(flow, needed, abstract_of(flow, node).type, ANY_TYPE);
  }
  Function *callee = block->exit->function;
  if (!callee) return;
  Function *caller = block->function;
  for (size_t index = 0; index <= summary_of(flow, callee)->more_result_count; index++)
    follow(flow, needed, result_type(flow, callee, index),
           block->targets.count ? parameter_type(flow, block->targets.items[0], index)
           : caller->escapes    ? ANY_TYPE
                                : result_type(flow, caller, index));
}

// Most programs have no such record, and need not pay for a flow analysis.
static bool makes_wrapper(const Program *program) {
  FOR_EACH (function, program->functions)
    FOR_EACH (block, function->blocks)
      FOR_EACH (node, block->body)
        if (is_primitive(node, PRIMITIVE_smelt_record) &&
            is_wrapper(node->operands.items[0]->constant))
          return true;
  return false;
}

bool erase_wrappers(Program *program) {
  if (!program->uses_primitive[PRIMITIVE_smelt_record] || !makes_wrapper(program)) return false;
  Flow *flow = analyze_flow(program);
  Map needed = {0};
  FOR_EACH (function, program->functions)
    FOR_EACH (block, function->blocks) find_needed(flow, &needed, block);
  bool has_changed = false;
  FOR_EACH (function, program->functions)
    FOR_EACH (block, function->blocks)
      FOR_EACH (node, block->body) {
        bool wraps = is_primitive(node, PRIMITIVE_smelt_record);
        if (flow->is_local || (!wraps && !is_primitive(node, PRIMITIVE_record_ref))) continue;
        value type = node->operands.items[!wraps]->constant;
        if (reflects_on(program, type)) continue;
        // An access that can fail never meets such a record, and must go on failing.
        if (!is_wrapper(type) || map_get(&needed, type) || can_fail(node)) continue;
        replace_node(node, operand(node, wraps));
        has_changed = true;
      }
  free_flow(flow);
  // The old types would say that the values are records.
  if (has_changed) {
    sweep_program(program);
    // Folding reads this before the analysis renews it, and it was said of the wrappers.
    FOR_EACH (function, program->functions)
      FOR_EACH (block, function->blocks) {
        FOR_EACH (parameter, block->parameters) parameter->lacks_identity = false;
        FOR_EACH (node, block->body) node->lacks_identity = false;
      }
    refine_by_flow(program);
  }
  return has_changed;
}
