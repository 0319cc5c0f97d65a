// The simplifier: folding, inlining, and joining blocks, in one walk over each function.
//
//   (define (twice f x) (f (f x)))
//   (twice (lambda (n) (+ n 1)) y)       =>       (+ (+ y 1) 1)
//
// It goes on into whatever it has just inlined, so one walk peels many layers. Callees come before
// their callers. A continuation is never copied, only jumped to, unless it does nothing but leave.
#include "ir/graph.h"
#include "optimize/passes.h"
#include "optimize/simplify/fold.h"
#include "optimize/simplify/inline.h"
#include "optimize/tools/clone.h"
#include "optimize/tools/redundant.h"
#include "optimize/tools/revisit.h"

typedef struct {
  Program *program;
  Function *function;
  Eagerness eagerness;
  Block *loop_head; // for tail calls of the function itself
  Arena *scratch;
  // By block index: the edges that lead there, which may be too many but never too few. A block is
  // merged into its predecessor when it has one. New blocks get the next free indexes.
  ARRAY(unsigned) edges_in;
} Simplifier;

static void number_block(Simplifier *simplifier, Block *block, size_t edges_in) {
  block->index = (unsigned)simplifier->edges_in.count;
  PUSH(simplifier->scratch, simplifier->edges_in, (unsigned)edges_in);
}

static void add_edge_to(Simplifier *simplifier, const Block *target) {
  simplifier->edges_in.items[target->index]++;
}

static void release_edge(Simplifier *simplifier, const Block *target) {
  if (--simplifier->edges_in.items[target->index] == 0)
    FOR_EACH (next, target->targets) release_edge(simplifier, next);
}

static void release_operands(Node *dropped) {
  for (size_t index = 0; index < dropped->operands.count; index++) operand(dropped, index)->uses--;
}

static void change_exit(Simplifier *simplifier, Block *block, Op op, Nodes operands,
                        Blocks targets) {
  Blocks old = block->targets;
  release_operands(block->exit);
  set_exit(simplifier->program, block, op, block->exit->origin, operands, targets);
  FOR_EACH (target, targets) add_edge_to(simplifier, target);
  FOR_EACH (target, old) release_edge(simplifier, target);
}

// Simplifies the operations, and adds those that remain to the block.
static void add_operations(Simplifier *simplifier, Block *block, Nodes operations) {
  FOR_EACH (node, operations) {
    Type types[TYPED_OPERANDS_MAX];
    for (size_t index = 0; index < node->operands.count && index < TYPED_OPERANDS_MAX; index++)
      types[index] = operand(node, index)->type;
    node->block = block;
    if (node->replacement) continue;
    bool is_last = never_finishes(node, types);
    Node *folded = is_last ? NULL : fold_operation(simplifier->program, node, types);
    if (folded) {
      replace_node(node, folded);
      continue;
    }
    PUSH(simplifier->program->arena, block->body, node);
    if (!is_last) continue;
    if (node_index + 1 < operations.count || block->exit->op != OP_UNREACHABLE)
      change_exit(simplifier, block, OP_UNREACHABLE, NO_NODES, NO_BLOCKS);
    return;
  }
}

static void merge_target(Simplifier *simplifier, Block *block) {
  Block *target = block->targets.items[0];
  FOR_EACH (parameter, target->parameters)
    replace_node(parameter, operand(block->exit, parameter_index));
  release_operands(block->exit);
  block->exit = target->exit;
  block->exit->block = block;
  block->targets = target->targets;
  block->is_cold |= target->is_cold && block != block->function->entry;
  target->exit = NULL;
  target->targets = NO_BLOCKS;
  note_new_edges(block->function);
  add_operations(simplifier, block, target->body);
}

// Whether the block does nothing but leave, and nothing after it needs its parameters.
static bool only_leaves(const Block *block) {
  if (block->body.count || block->is_loop_head) return false;
  FOR_EACH (parameter, block->parameters) {
    unsigned uses = 0;
    FOR_EACH (used, block->exit->operands) uses += resolve(used) == parameter;
    if (uses != parameter->uses) return false;
  }
  return true;
}

static bool bypass_target(Simplifier *simplifier, Block *block) {
  Block *target = block->targets.items[0];
  if (target == block || !only_leaves(target)) return false;
  Node *exit = target->exit;
  Nodes operands = copy_nodes(simplifier->program, exit->operands);
  FOR_EACH (used, operands)
    FOR_EACH (parameter, target->parameters)
      if (resolve(used) == parameter)
        operands.items[used_index] = operand(block->exit, parameter_index);
  bool learns = operands.count && resolve(operands.items[0]) != operand(exit, 0);
  if (exit->op == OP_SWITCH || (exit->op == OP_BRANCH && !learns) ||
      (exit->op == OP_CALL &&
       (!learns || exit->function || exit->primitive || !known_function(operands.items[0]))))
    return false;
  change_exit(simplifier, block, exit->op, operands, target->targets);
  block->exit->origin = exit->origin;
  return true;
}

static bool simplify_jump(Simplifier *simplifier, Block *block) {
  Block *target = block->targets.items[0];
  if (simplifier->edges_in.items[target->index] != 1 || target == block)
    return bypass_target(simplifier, block);
  merge_target(simplifier, block);
  return true;
}

// Sends an edge of a branch, switch or call past a block that only passes its parameters on.
static bool skip_empty_targets(Simplifier *simplifier, Block *block) {
  bool has_changed = false;
  FOR_EACH (target, block->targets) {
    if (!only_leaves(target) || target->exit->op != OP_JUMP || target->is_cold ||
        !only_forwards(target) || target->targets.items[0] == target)
      continue;
    set_target(block, target_index, target->targets.items[0]);
    add_edge_to(simplifier, target->targets.items[0]);
    release_edge(simplifier, target);
    has_changed = true;
  }
  return has_changed;
}

static bool simplify_branch(Simplifier *simplifier, Block *block) {
  Node *test = operand(block->exit, 0);
  Block **arms = block->targets.items;
  Answer is_false = has_kinds(test->type, KINDS_FALSE);
  if (is_false != ANSWER_MAYBE || arms[0] == arms[1])
    change_exit(simplifier, block, OP_JUMP, NO_NODES, BLOCKS(arms[is_false == ANSWER_YES]));
  else if (is_primitive(test, PRIMITIVE_is_false))
    change_exit(simplifier, block, OP_BRANCH, NODES(operand(test, 0)), BLOCKS(arms[1], arms[0]));
  else
    return skip_empty_targets(simplifier, block);
  return true;
}

static bool simplify_switch(Simplifier *simplifier, Block *block) {
  Node *key = operand(block->exit, 0);
  if (key->op != OP_CONSTANT) return skip_empty_targets(simplifier, block);
  size_t chosen = 0;
  while (chosen + 1 < block->targets.count && operand(block->exit, chosen + 1) != key) chosen++;
  change_exit(simplifier, block, OP_JUMP, NO_NODES, BLOCKS(block->targets.items[chosen]));
  return true;
}

// The procedure that a call of `callee` with `count` arguments runs, if it is known and takes them.
static Node *chosen_procedure(Node *callee, size_t count) {
  if (known_function(callee)) return function_accepts(callee->function, count) ? callee : NULL;
  const Node *maker = maker_of(callee);
  if (!is_primitive(maker, PRIMITIVE_smelt_case_lambda)) return NULL;
  for (size_t index = 0; index < maker->operands.count; index++) {
    Node *clause = part_of(callee, index);
    if (!clause || !known_function(clause)) return NULL;
    if (function_accepts(clause->function, count)) return clause;
  }
  return NULL;
}

static void call_with(Simplifier *simplifier, Block *block, Node *callee, Nodes arguments) {
  change_exit(simplifier, block, OP_CALL, NODES(callee), block->targets);
  FOR_EACH (argument, arguments) add_operand(simplifier->program, block->exit, argument);
}

static bool make_call_direct(Simplifier *simplifier, Block *block) {
  Node *call = block->exit;
  Node *callee = chosen_procedure(operand(call, 0), call->operands.count - 1);
  if (!callee || callee->function->tag) return false;
  operand(call, 0)->uses--;
  set_operand(call, 0, callee);
  make_direct(simplifier->program, block, callee->function);
  return true;
}

static bool simplify_apply_values(Simplifier *simplifier, Block *block) {
  Program *program = simplifier->program;
  Node *consumer = operand(block->exit, 0);
  Node *result = operand(block->exit, 1);
  const Function *function = known_function(consumer);
  Nodes arguments = {0};
  if (is_primitive(result, PRIMITIVE_smelt_values) && !result->is_spread) {
    arguments = result->operands;
  } else if (!(result->type.kinds & KINDS(VALUES))) {
    PUSH(program->arena, arguments, result);
  } else if (function && !function->has_rest && !function->tag) {
    const Origin *origin = block->exit->origin;
    size_t count = function->entry->parameters.count;
    append_primitive(program, block, PRIMITIVE_expect_values, origin,
                     NODES(result, constant_node(program, make_index(count)),
                           constant_node(program, function->name)));
    for (size_t index = 0; index < count; index++)
      PUSH(program->arena, arguments,
           count == 1 ? result
                      : append_primitive(program, block, PRIMITIVE_values_ref, origin,
                                         NODES(result, constant_node(program, make_index(index)))));
  } else {
    return false;
  }
  call_with(simplifier, block, consumer, arguments);
  return true;
}

static bool simplify_control(Simplifier *simplifier, Block *block) {
  Node *call = block->exit;
  if (is_primitive(call, PRIMITIVE_smelt_apply_values))
    return simplify_apply_values(simplifier, block);
  Nodes elements = {0};
  if (!is_primitive(call, PRIMITIVE_smelt_apply) ||
      !known_elements(simplifier->program, operand(call, 1), &elements))
    return false;
  call_with(simplifier, block, operand(call, 0), elements);
  return true;
}

static bool make_loop(Simplifier *simplifier, Block *block) {
  Function *function = simplifier->function;
  Node *call = block->exit;
  if (simplifier->eagerness == INLINE_COMPOSITIONS || call->function != function ||
      !is_tail_call(block) || (function->self && operand(call, 0) != function->self))
    return false;
  if (!simplifier->loop_head) {
    // The entry may have been simplified with its own parameters already, so it stays as it is.
    simplifier->loop_head = add_entry(simplifier->program, function);
    simplifier->loop_head->is_loop_head = true;
    number_block(simplifier, function->entry, 1);
  }
  change_exit(simplifier, block, OP_JUMP, operands_from(call, 1), BLOCKS(simplifier->loop_head));
  return true;
}

static bool inline_call(Simplifier *simplifier, Block *block) {
  Node *call = block->exit;
  if (!should_inline(simplifier->program, block, simplifier->eagerness)) return false;
  simplifier->program->inlining_fuel -= call->function->size + 1;
  simplifier->function->size += call->function->size;
  Blocks copies = clone_body(simplifier->program, call->function, simplifier->function,
                             operand(call, 0), call->origin);
  FOR_EACH (copy, copies) number_block(simplifier, copy, 0);
  FOR_EACH (copy, copies) {
    return_to(simplifier->program, copy, block->targets.count ? block->targets.items[0] : NULL);
    FOR_EACH (target, copy->targets) add_edge_to(simplifier, target);
    copy->is_in_loop |= block->is_in_loop;
    copy->is_cold |= block->is_cold;
  }
  change_exit(simplifier, block, OP_JUMP, operands_from(call, 1), BLOCKS(copies.items[0]));
  return true;
}

// A top-level form has no loop to keep in constant space, and its frame ends a backtrace.
static bool make_tail_call(Simplifier *simplifier, Block *block) {
  if (block->function->runs_once && !simplifier->program->is_unit) return false;
  Block *target = block->targets.count ? block->targets.items[0] : NULL;
  if (!target || target->body.count || target->exit->op != OP_RETURN || !only_forwards(target))
    return false;
  block->targets.count = 0;
  note_new_edges(block->function);
  release_edge(simplifier, target);
  return true;
}

static bool simplify_call(Simplifier *simplifier, Block *block) {
  if (skip_empty_targets(simplifier, block) || make_tail_call(simplifier, block)) return true;
  if (block->exit->primitive) return simplify_control(simplifier, block);
  if (!block->exit->function) return make_call_direct(simplifier, block);
  return make_loop(simplifier, block) || inline_call(simplifier, block);
}

static bool simplify_exit(Simplifier *simplifier, Block *block) {
  switch (block->exit->op) {
  case OP_JUMP: return simplify_jump(simplifier, block);
  case OP_BRANCH: return simplify_branch(simplifier, block);
  case OP_SWITCH: return simplify_switch(simplifier, block);
  case OP_CALL: return simplify_call(simplifier, block);
  default: return false;
  }
}

static void simplify_function(Program *program, Arena *scratch, Function *function,
                              Eagerness eagerness) {
  Simplifier simplifier = {
      .program = program, .function = function, .eagerness = eagerness, .scratch = scratch};
  remove_redundant_parameters(function);
  FOR_EACH (block, function->blocks)
    number_block(&simplifier, block, block == function->entry ? 1 : block->predecessors.count);

  // Depth first, so that a block comes after those that dominate it.
  Blocks pending = {0};
  unsigned mark = fresh_mark(program);
  PUSH(scratch, pending, function->entry);
  while (pending.count) {
    Block *block = POP(pending);
    if (block->mark == mark || !block->exit || !simplifier.edges_in.items[block->index]) continue;
    block->mark = mark;
    Nodes operations = block->body;
    block->body.count = 0;
    add_operations(&simplifier, block, operations);
    while (simplify_exit(&simplifier, block)) continue;
    FOR_EACH (target, block->targets) PUSH(scratch, pending, target);
  }
  // Its callers come next, and decide by its blocks and its size whether to inline it.
  order_blocks(program, function);
}

// Whether what the link leads to may now let its function be simplified, although that function
// itself is as the simplifier left it at the given moment.
static bool offers_more(const Program *program, OutsideLink link, Eagerness eagerness,
                        Moment since) {
  Node *node = link.node;
  if (link.is_operand)
    return node->replacement ||
           (node->op == OP_PRIMITIVE && !is_primitive(node, PRIMITIVE_make_box) &&
            has_changed_since(node->block->function, since));
  switch (node->op) {
  case OP_CALL: return should_inline(program, node->block, eagerness);
  case OP_CLOSURE: return has_changed_since(node->function, since);
  case OP_LOAD:
    return maker_of(node) != node &&
           has_changed_since(node->global->writers.items[0]->block->function, since);
  default: return false;
  }
}

static bool needs_visit(const Program *program, const Function *function, Eagerness eagerness,
                        Moment since) {
  if (has_changed_since(function, since) || program->facts_changed_at > since) return true;
  FOR_EACH (link, function->contents.links)
    if (offers_more(program, link, eagerness, since)) return true;
  return false;
}

static bool simplify_functions(Program *program, bool (*pass)(Program *), Eagerness eagerness) {
  Moment since = start_run(program, pass);
  Moment start = program->now;
  Arena scratch = {0};
  FOR_EACH (function, program->functions) {
    find_loops(function);
    if (needs_visit(program, function, eagerness, since))
      simplify_function(program, &scratch, function, eagerness);
    function->size = count_operations(program, function, true);
  }
  arena_free(&scratch);
  return program->now > start;
}

bool fold_and_inline(Program *program) {
  return simplify_functions(program, fold_and_inline, INLINE_FREELY);
}

bool fold_and_inline_small(Program *program) {
  return simplify_functions(program, fold_and_inline_small, INLINE_SMALL);
}

bool fold_only(Program *program) { return simplify_functions(program, fold_only, INLINE_NEVER); }

bool inline_joins(Program *program) {
  return simplify_functions(program, inline_joins, INLINE_JOINS);
}

bool unroll_compositions(Program *program) {
  return has_compositions(program) &&
         simplify_functions(program, unroll_compositions, INLINE_COMPOSITIONS);
}
