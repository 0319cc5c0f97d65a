// State machines that are entered from several places: a group of functions that tail-call one
// another becomes one function, in which those calls are jumps.
//
//   (define (in-word i)                        (define (machine state i)
//     ... (in-space (+ i 1)))                    (switch state in-word in-space)
//   (define (in-space i)                =>       in-word: ... goto in-space
//     ... (in-word (+ i 1)))                     in-space: ... goto in-word)
//   (list (in-word 0) (in-space 0))            (list (machine 0 0) (machine 1 0))
//
// Contification has already done this for groups that always return to one place. Here only the
// calls from outside pass a state, once. A member that is used as a value remains as a stub.
#include "optimize/passes.h"
#include "optimize/tools/callers.h"
#include "support/digraph.h"

static size_t argument_count(const Function *member) {
  return member->entry->parameters.count + (member->self != NULL);
}

// The arguments of a direct call, with the procedure last if the callee uses it.
static Nodes state_arguments(Program *program, Node *call) {
  Nodes arguments = copy_nodes(program, operands_from(call, 1));
  if (call->function->self) PUSH(program->arena, arguments, operand(call, 0));
  return arguments;
}

static void call_machine(Program *program, Block *block, Function *machine, size_t state,
                         Nodes arguments) {
  Node *call = set_exit(program, block, OP_CALL, block->exit->origin,
                        NODES(machine->reference, constant_node(program, make_index(state))),
                        block->targets);
  call->function = machine;
  FOR_EACH (argument, arguments) add_operand(program, call, argument);
  // Any number would do, and a number is the least trouble to flow analysis.
  while (call->operands.count <= machine->entry->parameters.count)
    add_operand(program, call, constant_node(program, make_fixnum(0)));
}

// The member's blocks go to the machine, and it gets new ones that call that.
static void leave_stub(Program *program, Function *member, Function *machine, size_t state) {
  Block *moved = add_entry(program, member);
  Nodes arguments = copy_nodes(program, member->entry->parameters);
  if (member->self) {
    Node *self = new_node(program, OP_SELF, member->origin);
    self->function = member;
    self->block = member->entry;
    replace_node(member->self, add_parameter(program, moved, FALSE));
    PUSH(program->arena, arguments, member->self = self);
  }
  member->entry->targets.count = 0;
  call_machine(program, member->entry, machine, state, arguments);
}

static void merge_group(Program *program, Functions members, const Nodes *callers,
                        const bool *is_member) {
  const Origin *origin = members.items[0]->origin;
  Function *machine = new_function(program, LAST(members)->name, origin);
  Block *entry = machine->entry;
  Node *dispatch = set_exit(program, entry, OP_SWITCH, origin,
                            NODES(add_parameter(program, entry, FALSE)), NO_BLOCKS);
  FOR_EACH (member, members)
    while (entry->parameters.count <= argument_count(member)) add_parameter(program, entry, FALSE);

  FOR_EACH (member, members) {
    size_t state = entry->targets.count;
    bool is_entered = member->escapes;
    FOR_EACH (call, callers[member->index]) {
      Block *block = call->block;
      if (is_tail_call(block) && is_member[block->function->index]) {
        set_jump(program, block, call->origin, member->entry, state_arguments(program, call));
      } else {
        call_machine(program, block, machine, state, state_arguments(program, call));
        is_entered = true;
      }
    }
    if (is_entered) {
      Block *arm = new_block(program, machine);
      set_jump(program, arm, origin, member->entry,
               (Nodes){entry->parameters.items + 1, argument_count(member), 0});
      if (state) add_operand(program, dispatch, constant_node(program, make_index(state - 1)));
      add_target(program, entry, arm);
    }
    leave_stub(program, member, machine, state);
  }
  if (entry->targets.count == 1)
    set_jump(program, entry, origin, entry->targets.items[0], NO_NODES);
}

bool merge_machines(Program *program) {
  Arena arena = {0};
  Digraph tail_calls = new_digraph(&arena, program->functions.count);
  FOR_EACH (function, program->functions)
    FOR_EACH (block, function->blocks)
      if (is_tail_call(block) && block->exit->function)
        add_edge(&tail_calls, function->index, block->exit->function->index);
  const Nodes *callers = find_callers(program, &arena);
  bool *is_member = NEW_ARRAY(&arena, bool, program->functions.count);
  bool has_changed = false;
  Components groups = find_components(&tail_calls);
  FOR_EACH (group, groups) {
    Functions members = {0};
    unsigned size = 0;
    FOR_EACH (index, group.vertices) {
      PUSH(&arena, members, program->functions.items[index]);
      size += LAST(members)->size;
    }
    // Past the bound, the C compiler still makes the tail calls jumps.
    if (!group.is_cycle || size > 3 * FUNCTION_SIZE_MAX) continue;
    FOR_EACH (member, members) is_member[member->index] = true;
    merge_group(program, members, callers, is_member);
    FOR_EACH (member, members) is_member[member->index] = false;
    has_changed = true;
  }
  arena_free(&arena);
  return has_changed;
}
