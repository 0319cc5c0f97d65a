// Laying out a function's blocks, and choosing the instructions for their exits.
//
// Every call and return polls, and so does every back edge and long run of allocations. That bounds
// both what is allocated between collections and the wait for an interrupt.
#include "ir/bulk.h"
#include "ir/graph.h"
#include "vm/assembler.h"

static bool goes_back(const Block *from, const Block *to) { return to->index <= from->index; }

static const Block *destination(const Assembler *assembler, const Block *block) {
  return assembler->destinations[block->index];
}

// `next` is the block that is laid out next, or NULL.
static void emit_goto(Assembler *assembler, const Block *target, const Block *next) {
  if (destination(assembler, target) == next) return;
  add_link(assembler, LINK_BLOCK, destination(assembler, target)->index);
  emit(assembler, OPCODE_jump);
}

static void emit_return(Assembler *assembler, const Node *result) {
  if (is_immediate(result))
    add_immediate(assembler, result->constant);
  else
    add_register(assembler, result);
  emit(assembler, is_immediate(result) ? OPCODE_return_constant : OPCODE_return);
}

// Branches.

bool has_fused_test(const Block *block) {
  if (block->exit->op != OP_BRANCH || !block->body.count) return false;
  const Node *test = block->exit->operands.items[0];
  return LAST(block->body) == test && test->uses == 1 && can_branch_on(test);
}

// Jumps to the target with the index `taken` if the test says so, and then goes to the other.
static void emit_two_ways(Assembler *assembler, const Block *block, size_t taken,
                          const Block *next) {
  emit_branch(assembler, block->exit->operands.items[0], has_fused_test(block), taken == 0,
              destination(assembler, block->targets.items[taken]));
  emit_goto(assembler, block->targets.items[1 - taken], next);
}

static void emit_switch(Assembler *assembler, const Block *block) {
  Nodes keys = operands_from(block->exit, 1);
  size_t size = 2;
  while (size < 3 * keys.count) size *= 2;
  add_register(assembler, block->exit->operands.items[0]);
  add_number(assembler, size - 1);
  emit(assembler, OPCODE_switch);
  size_t first_case = assembler->code.count;
  SwitchTable *table =
      (SwitchTable *)(extend(assembler->arena, &assembler->code, size * sizeof(SwitchCase)) -
                      sizeof(SwitchTable));
  // Until the fixups are made, a case's distance is the index of its target.
  for (size_t index = 0; index < size; index++)
    table->cases[index] = (SwitchCase){FAILED, (Distance)keys.count};
  FOR_EACH (key, keys) {
    if (is_symbol(key->constant)) add_literal(assembler, LINK_NONE, bits_of(key->constant));
    SwitchCase *found = &table->cases[find_case(table, key->constant)];
    if (found->key == FAILED) *found = (SwitchCase){key->constant, (Distance)key_index};
  }
  for (size_t index = 0; index < size; index++) {
    const Block *target = block->targets.items[table->cases[index].distance];
    PUSH(assembler->arena, assembler->fixups,
         (Fixup){first_case + index * sizeof(SwitchCase) + offsetof(SwitchCase, distance),
                 {destination(assembler, target)->index, LINK_BLOCK}});
  }
}

// Jumps.

static bool is_in_place(const Assembler *assembler, const Node *argument, const Node *parameter) {
  return !is_static(argument) &&
         register_of(assembler, argument) == register_of(assembler, parameter);
}

// Makes the move into a register if no other still reads that, then those that waited for it.
static void emit_chain(Assembler *assembler, unsigned to) {
  Transfer *transfers = assembler->transfers;
  for (; transfers[to].is_pending && !transfers[to].readers; to = transfers[to].from) {
    emit_move(assembler, to, transfers[to].from);
    transfers[to].is_pending = false;
    transfers[transfers[to].from].readers--;
  }
}

static void plan_move(Assembler *assembler, unsigned to, unsigned from) {
  assembler->transfers[to].is_pending = true;
  assembler->transfers[to].from = from;
  assembler->transfers[from].readers++;
}

// The parameters are all set at once, so a register is written only when no move still reads it.
static void emit_moves(Assembler *assembler, Nodes arguments, Nodes parameters) {
  FOR_EACH (argument, arguments)
    if (!is_static(argument) && !is_in_place(assembler, argument, parameters.items[argument_index]))
      plan_move(assembler, register_of(assembler, parameters.items[argument_index]),
                register_of(assembler, argument));
  FOR_EACH (parameter, parameters) emit_chain(assembler, register_of(assembler, parameter));
  // Only cycles are left, and the register past the frame opens each.
  FOR_EACH (parameter, parameters) {
    unsigned to = register_of(assembler, parameter), spare = assembler->registers.count;
    if (!assembler->transfers[to].is_pending) continue;
    unsigned from = assembler->transfers[to].from;
    emit_move(assembler, spare, from);
    assembler->transfers[from].readers--;
    plan_move(assembler, to, spare);
    emit_chain(assembler, from);
  }
  FOR_EACH (argument, arguments)
    if (is_static(argument))
      emit_constant(assembler, register_of(assembler, parameters.items[argument_index]), argument);
}

static bool only_tests(const Block *block) {
  return block->exit->op == OP_BRANCH && block->body.count == has_fused_test(block);
}

static void emit_guard(Assembler *assembler, const Block *block) {
  add_guard(assembler, guarded_bits(block), destination(assembler, block->targets.items[0]));
}

// Where control goes on while the guard that ends the block holds.
static const Block *after_guard(const Assembler *assembler, const Block *block) {
  return destination(assembler, block->targets.items[1]);
}

static void emit_back_edge(Assembler *assembler, const Block *block, const Block *next) {
  const Block *head = block->targets.items[0];
  add_pause(assembler, block->exit->origin, head, NULL);
  emit(assembler, OPCODE_poll);
  if (only_tests(head) && guarded_bits(head) && only_tests(after_guard(assembler, head))) {
    emit_guard(assembler, head);
    head = after_guard(assembler, head);
  }
  if (!only_tests(head) || guarded_bits(head)) {
    emit_goto(assembler, head, NULL);
    return;
  }
  // Repeating a head that only tests saves a jump. The loop goes on with the target that was laid
  // out latest before this block.
  unsigned first = head->targets.items[0]->index;
  unsigned second = head->targets.items[1]->index;
  emit_two_ways(assembler, head, second <= block->index && (second > first || first > block->index),
                next);
}

static void emit_jump(Assembler *assembler, const Block *block, const Block *next) {
  const Block *target = block->targets.items[0];
  const Node *retried = retried_operation(block);
  if (retried) {
    add_register(assembler, retried);
    add_pause(assembler, retried->origin, target, retried);
    emit(assembler, OPCODE_poll_with_result);
  }
  if (!target->body.count && target->exit->op == OP_RETURN) {
    const Node *result = target->exit->operands.items[0];
    FOR_EACH (parameter, target->parameters)
      if (parameter == target->exit->operands.items[0])
        result = block->exit->operands.items[parameter_index];
    emit_return(assembler, result);
    return;
  }
  emit_moves(assembler, block->exit->operands, target->parameters);
  if (goes_back(block, target)) {
    emit_back_edge(assembler, block, next);
    return;
  }
  if (block->exit->ends_run && !retried) {
    add_pause(assembler, block->exit->origin, target, NULL);
    emit(assembler, OPCODE_poll);
  }
  emit_goto(assembler, target, next);
}

// Calls. Each of these adds the first operands, and returns the instruction for a call that is not
// in tail position.

enum { TAIL_AFTER_CALL = 1 };

static Opcode start_direct_call(Assembler *assembler, const Node *call) {
  static const Opcode by_count[DIRECT_ARGUMENTS_MAX + 1] = {
      OPCODE_direct_0, OPCODE_direct_1, OPCODE_direct_2, OPCODE_direct_3, OPCODE_direct_4,
      OPCODE_direct_5, OPCODE_direct_6, OPCODE_direct_7, OPCODE_direct_8, OPCODE_direct_9};
  Nodes arguments = copy_nodes(assembler->unit->program, operands_from(call, 1));
  if (call->function->self) PUSH(assembler->arena, arguments, call->operands.items[0]);
  bool is_long = arguments.count > DIRECT_ARGUMENTS_MAX;
  if (is_long)
    emit_gather(assembler, arguments);
  else
    FOR_EACH (argument, arguments) add_register(assembler, argument);
  add_literal(assembler, LINK_ROUTINE, call->function->index);
  add_link(assembler, LINK_CODE, call->function->index);
  return is_long ? OPCODE_direct_gathered : by_count[arguments.count];
}

static Opcode start_unknown_call(Assembler *assembler, const Node *call) {
  static const Opcode by_count[REGISTER_ARGUMENTS + 1] = {
      OPCODE_call_0, OPCODE_call_1, OPCODE_call_2, OPCODE_call_3, OPCODE_call_4, OPCODE_call_5};
  Nodes arguments = operands_from(call, 1);
  bool is_long = arguments.count > REGISTER_ARGUMENTS;
  if (is_long)
    emit_gather(assembler, arguments);
  else
    FOR_EACH (argument, arguments) add_register(assembler, argument);
  add_register(assembler, call->operands.items[0]);
  return is_long ? OPCODE_call_gathered : by_count[arguments.count];
}

// The two primitives that only call a procedure are taken apart, to keep that off the C stack.
static Opcode start_control_call(Assembler *assembler, const Node *call) {
  bool takes_list = is_primitive(call, PRIMITIVE_smelt_apply);
  if (!takes_list && !is_primitive(call, PRIMITIVE_smelt_apply_values)) {
    emit_gather(assembler, call->operands);
    add_number(assembler, call->primitive->id);
    return OPCODE_control;
  }
  add_register(assembler, call->operands.items[1]);
  if (takes_list) add_steps(assembler, origin_steps(call->origin));
  emit(assembler, takes_list ? OPCODE_spread_list : OPCODE_spread_values);
  add_register(assembler, call->operands.items[0]);
  return OPCODE_call_gathered;
}

static void emit_call(Assembler *assembler, const Block *block, const Block *next) {
  const Node *call = block->exit;
  Opcode opcode = call->primitive  ? start_control_call(assembler, call)
                  : call->function ? start_direct_call(assembler, call)
                                   : start_unknown_call(assembler, call);
  if (is_tail_call(block)) {
    if (!call->function && opcode != OPCODE_control)
      add_steps(assembler, origin_steps(call->origin));
    emit(assembler, opcode + TAIL_AFTER_CALL);
    return;
  }
  const Block *target = block->targets.items[0];
  add_number(assembler, assembler->registers.count + 1); // with the callee's return address
  add_register(assembler, target->parameters.items[0]);
  add_pause(assembler, call->origin, target, target->parameters.items[0]);
  emit(assembler, opcode);
  emit_goto(assembler, target, next);
}

// Layout.

// The instruction after a guard must be the guard's alone. If other code goes to that block too, as
// the slow way does when it finds the name unchanged, the guard gets a copy if the block is small.
static bool owns_target(const Assembler *assembler, const Block *guard) {
  const Block *target = guard->targets.items[1];
  return after_guard(assembler, guard) == target && target->predecessors.count == 1;
}

static bool copies_target(const Assembler *assembler, const Block *guard) {
  enum { COPIED_OPERATIONS_MAX = 8 };
  const Block *target = after_guard(assembler, guard);
  return !owns_target(assembler, guard) && target->body.count <= COPIED_OPERATIONS_MAX &&
         target->exit->op != OP_SWITCH && !guarded_bits(target);
}

static void emit_block(Assembler *assembler, const Block *block, const Block *next);

static void emit_guarded(Assembler *assembler, const Block *guard, const Block *next) {
  emit_guard(assembler, guard);
  if (copies_target(assembler, guard))
    emit_block(assembler, after_guard(assembler, guard), next);
  else
    emit_goto(assembler, guard->targets.items[1], owns_target(assembler, guard) ? next : NULL);
}

static void emit_block(Assembler *assembler, const Block *block, const Block *next) {
  emit_operations(assembler,
                  (Nodes){block->body.items, block->body.count - has_fused_test(block), 0});
  switch (block->exit->op) {
  case OP_JUMP: emit_jump(assembler, block, next); break;
  case OP_BRANCH:
    if (guarded_bits(block))
      emit_guarded(assembler, block, next);
    else
      emit_two_ways(assembler, block, destination(assembler, block->targets.items[0]) == next,
                    next);
    break;
  case OP_SWITCH: emit_switch(assembler, block); break;
  case OP_CALL: emit_call(assembler, block, next); break;
  case OP_RETURN: emit_return(assembler, block->exit->operands.items[0]); break;
  default: break; // OP_UNREACHABLE follows an operation that always raises
  }
}

// A back edge needs a place for its poll.
static void split_back_edges(Program *program, Function *function) {
  bool has_split = false;
  FOR_EACH (block, function->blocks) {
    if (block->exit->op != OP_BRANCH && block->exit->op != OP_SWITCH) continue;
    FOR_EACH (target, block->targets) {
      if (!goes_back(block, target)) continue;
      split_edge(program, block, target_index);
      has_split = true;
    }
  }
  if (has_split) order_blocks(program, function);
}

// Each operation that may get a second try, and every few bulky ones, end their block with a poll.
static void split_long_runs(Program *program, Function *function) {
  Nodes ends = {0};
  const unsigned *limits = find_bulky_run_limits(program->arena, function);
  unsigned *runs = NEW_ARRAY(program->arena, unsigned, function->blocks.count); // on entry
  FOR_EACH (block, function->blocks) {
    unsigned run = runs[block->index];
    FOR_EACH (node, block->body) {
      if (!gets_second_try(node) && (!is_bulky(node) || ++run < limits[node->index])) continue;
      PUSH(program->arena, ends, node);
      run = 0;
    }
    if (block->exit->op == OP_CALL) continue;
    FOR_EACH (target, block->targets)
      if (run > runs[target->index]) runs[target->index] = run;
  }
  // From the last, so that each operation is moved once.
  for (size_t index = ends.count; index--;) {
    Block *block = ends.items[index]->block;
    size_t first = block->body.count;
    while (block->body.items[first - 1] != ends.items[index]) first--;
    Block *rest = split_block(program, block, first);
    set_jump(program, block, ends.items[index]->origin, rest, NO_NODES)->ends_run = true;
  }
  if (ends.count) order_blocks(program, function);
}

static bool only_jumps(const Assembler *assembler, const Block *block) {
  if (block->body.count || block->exit->op != OP_JUMP) return false;
  const Block *target = block->targets.items[0];
  FOR_EACH (argument, block->exit->operands)
    if (!is_in_place(assembler, argument, target->parameters.items[argument_index])) return false;
  return !goes_back(block, target) && block != block->function->entry;
}

// The blocks that are needed only once a guard has failed come last, out of the way of the others.
static Blocks lay_out_blocks(const Assembler *assembler) {
  Blocks blocks = assembler->function->blocks, layout = {0};
  bool *is_usual = NEW_ARRAY(assembler->arena, bool, blocks.count);
  is_usual[assembler->function->entry->index] = true;
  FOR_EACH (block, blocks) {
    if (!is_usual[block->index]) continue;
    PUSH(assembler->arena, layout, block);
    bool is_guard = guarded_bits(block), copies = is_guard && copies_target(assembler, block);
    const Block *last = copies ? after_guard(assembler, block) : block;
    FOR_EACH (target, last->targets)
      if (!goes_back(last, target) && (!is_guard || copies || target_index == 1))
        is_usual[destination(assembler, target)->index] = true;
  }
  FOR_EACH (block, blocks)
    if (!is_usual[block->index] && destination(assembler, block) == block)
      PUSH(assembler->arena, layout, block);
  return layout;
}

void emit_function(Assembler *assembler) {
  Function *function = assembler->function;
  split_back_edges(assembler->unit->program, function);
  split_long_runs(assembler->unit->program, function);
  Blocks blocks = function->blocks;
  assembler->registers = allocate_registers(assembler->arena, function);
  if (assembler->registers.count > REGISTERS_MAX) return;
  assembler->next_scratch = assembler->registers.count;
  assembler->transfers = NEW_ARRAY(assembler->arena, Transfer, assembler->registers.count + 1);
  assembler->block_offsets = NEW_ARRAY(assembler->arena, size_t, blocks.count);
  assembler->destinations = NEW_ARRAY(assembler->arena, const Block *, blocks.count);
  for (size_t index = blocks.count; index--;) {
    const Block *block = blocks.items[index];
    assembler->destinations[index] =
        only_jumps(assembler, block) ? destination(assembler, block->targets.items[0]) : block;
  }

  make_pause(assembler, NULL, function->entry, NULL, 0);
  Blocks layout = lay_out_blocks(assembler);
  FOR_EACH (block, layout) {
    assembler->block_offsets[block->index] = assembler->code.count;
    emit_block(assembler, block,
               block_index + 1 < layout.count ? layout.items[block_index + 1] : NULL);
  }
}
