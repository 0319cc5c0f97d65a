// Local defunctionalization: the procedures of a closed space become a tagged union, and the calls
// of them calls of one `apply` for each number of arguments.
//
//   (k value)     =>     (apply k value)
//                        (define (apply k value)
//                          (switch (tag k) (1 (first k value)) (2 (second k value)) (else error)))
//
// Flow analysis has shown that no other procedure reaches these calls, and that these procedures
// reach no other call, so nothing needs their code any more. Every call of them is then direct, and
// the other passes can merge them into `apply` and unbox their arguments. The procedures are still
// objects of the same layout, so `procedure?`, `eqv?`, printing and arity errors are as before. A
// space that meets unknown code, `apply` or `call/cc` keeps its ordinary closures.
#include "ir/steps.h"
#include "optimize/higher_order/defunctionalize_notes.h"
#include "optimize/passes.h"
#include "runtime/text/symbol.h"

// Beyond these, a shared switch is no faster than the indirect calls that it would replace.
enum { MEMBERS_MAX = 48 };

typedef struct {
  Functions members;
  Functions applies[2]; // those that are not told the place of the call, and those that are
} Union;

static Function *make_apply(Program *program, const Union *space, size_t count, bool takes_place) {
  Origin *nowhere = NEW(program->arena, Origin);
  nowhere->procedure = FALSE;
  Function *apply = new_function(program, smelt_symbol("apply"), nowhere);
  Block *entry = apply->entry;
  for (size_t index = 0; index <= count; index++) add_parameter(program, entry, FALSE);
  Nodes operands = copy_nodes(program, entry->parameters);
  Node *place =
      takes_place ? add_parameter(program, entry, FALSE) : constant_node(program, make_index(0));
  Node *procedure = entry->parameters.items[0];
  Node *dispatch = set_exit(
      program, entry, OP_SWITCH, nowhere,
      NODES(append_primitive(program, entry, PRIMITIVE_procedure_tag, nowhere, NODES(procedure))),
      NO_BLOCKS);
  FOR_EACH (member, space->members) {
    if (!function_accepts(member, count)) continue;
    Block *arm = new_block(program, apply);
    Node *call = set_exit(program, arm, OP_CALL, nowhere, operands, NO_BLOCKS);
    if (!member->self) set_operand(call, 0, member->reference);
    make_direct(program, arm, member);
    add_operand(program, dispatch, constant_node(program, member->tag));
    add_target(program, entry, arm);
  }
  Block *otherwise = new_block(program, apply);
  otherwise->is_cold = true;
  append_primitive(program, otherwise, PRIMITIVE_smelt_reject_call, nowhere,
                   NODES(procedure, constant_node(program, make_index(count)), place));
  set_exit(program, otherwise, OP_UNREACHABLE, nowhere, NO_NODES, NO_BLOCKS);
  add_target(program, entry, otherwise);
  if (entry->targets.count == 1) set_jump(program, entry, nowhere, otherwise, NO_NODES);
  return apply;
}

// A tail call leaves no frame to give its error a place.
static bool needs_place(const Union *space, const Node *call, Type callee) {
  bool may_fail = callee.kinds != KINDS(PROCEDURE);
  FOR_EACH (member, space->members) may_fail |= !function_accepts(member, call->operands.count - 1);
  return may_fail && is_tail_call(call->block) && origin_steps(call->origin);
}

static void call_through_apply(Program *program, Union *space, Node *call, Type callee) {
  size_t count = call->operands.count - 1;
  bool takes_place = needs_place(space, call, callee);
  Functions *applies = &space->applies[takes_place];
  Function *apply = NULL;
  FOR_EACH (made, *applies)
    if (made->entry->parameters.count == count + 1 + takes_place) apply = made;
  if (!apply)
    PUSH(program->arena, *applies, apply = make_apply(program, space, count, takes_place));
  Nodes operands = call->operands;
  call->operands = copy_nodes(program, NODES(apply->reference));
  FOR_EACH (used, operands) add_operand(program, call, used);
  call->function = apply;
  if (!takes_place) return;
  PUSH(program->arena, program->blamed, origin_steps(call->origin));
  add_operand(program, call, constant_node(program, make_index(program->blamed.count)));
}

// NULL unless the value's procedures are in a closed space.
static Union *union_of(Flow *flow, Map *unions, Abstract abstract) {
  if (!(abstract.type.kinds & KINDS(PROCEDURE))) return NULL;
  const Space *space = find_space(abstract.space);
  if (space->needs_code || !space->functions.count || space->functions.count > MEMBERS_MAX)
    return NULL;
  Union *found = map_get(unions, space);
  if (found) return found;
  found = NEW(&flow->arena, Union);
  found->members = space->functions;
  FOR_EACH (member, found->members) give_tag(flow->program, member);
  map_put(&flow->arena, unions, space, found);
  return found;
}

bool defunctionalize(Program *program) {
  Flow *flow = analyze_flow(program);
  Map unions = {0};
  Nodes calls = {0};
  ARRAY(Abstract) callees = {0};
  FOR_EACH (function, program->functions)
    FOR_EACH (block, function->blocks) {
      Node *call = block->exit;
      if (call->op != OP_CALL || call->function || call->primitive) continue;
      PUSH(&flow->arena, calls, call);
      PUSH(&flow->arena, callees, abstract_of(flow, call->operands.items[0]));
    }
  // Those whose calls are all direct already have no `apply`, but are set free all the same.
  FOR_EACH (function, program->functions)
    if (function->escapes && function != program->start)
      union_of(flow, &unions, summary_of(flow, function)->procedure);
  FOR_EACH (call, calls) {
    Union *space = union_of(flow, &unions, callees.items[call_index]);
    if (space) call_through_apply(program, space, call, callees.items[call_index].type);
    if (program->journal && space)
      note_switch(program->journal, call, space->members);
    else if (program->journal)
      note_unknown_call(flow, call, callees.items[call_index]);
  }
  bool has_changed = unions.count > 0;
  free_flow(flow);
  return has_changed;
}
