// Uncurrying: a procedure whose result is called at once gets a twin that makes both calls.
//
//   (define (count n)                           (define (count+ n s)
//     (lambda (s) ... ((count (- n 1)) t)))  =>    ... (count+ (- n 1) t))
//
// The twin is a copy of the procedure that calls each result instead of returning it, so it does
// the same in the same order, and in it the closure is in plain sight of its call. This is what
// turns a recursive monadic action, which inlining cannot open, into a loop. The second call's
// arguments are computed early, so that must make no difference.
#include "ir/graph.h"
#include "optimize/passes.h"
#include "optimize/simplify/inline.h"
#include "optimize/tools/clone.h"
#include "optimize/tools/effects.h"

// A twin that has been merged into its caller is made again for later calls, but not for ever.
enum { TWINS_MAX = 3, TAIL_CALL_DEPTH = 3 };

typedef struct {
  Function *original, *twin;
} Pending;

static bool yields_procedure(const Function *function, unsigned depth) {
  bool yields = returns_procedure(function);
  FOR_EACH (block, function->blocks)
    if (depth && !yields && is_tail_call(block) && block->exit->function)
      yields = yields_procedure(block->exit->function, depth - 1);
  return yields;
}

// Whether all that it does is build values.
static bool is_inert(const Function *function) {
  FOR_EACH (block, function->blocks) {
    if (block->exit->op == OP_CALL || block->is_loop_head) return false;
    FOR_EACH (node, block->body)
      if (has_effect(node) || reads_state(node)) return false;
  }
  return true;
}

static bool can_move_up(const Program *program, const Block *second, const Function *callee) {
  // A continuation captured in the first call would make a fresh object each time it is entered.
  unsigned changeable = can_reenter(program) ? STATE_ALL : STATE_ALL & ~STATE_IDENTITY;
  FOR_EACH (node, second->body)
    if (has_effect(node) || effects_of(program, node).reads & changeable) return is_inert(callee);
  return true;
}

static Function *make_twin(Program *program, Function *original) {
  Function *twin = new_function(program, original->name, original->origin);
  twin->index = UINT32_MAX;
  original->times_uncurried++;
  Node *closure = original->reference;
  if (closure->op == OP_CLOSURE) {
    Nodes body = closure->block->body;
    closure->block->body = NO_NODES;
    twin->reference->op = OP_CLOSURE;
    FOR_EACH (node, body) {
      PUSH(program->arena, closure->block->body, node);
      if (node == closure) place_node(program, closure->block, twin->reference);
    }
  }
  return original->uncurried = twin;
}

static void fill_twin(Program *program, Pending pending) {
  Block *entry = pending.twin->entry;
  size_t count = pending.original->entry->parameters.count;
  Blocks copies = clone_body(program, pending.original, pending.twin, NULL, NULL);
  set_jump(program, entry, pending.twin->origin, copies.items[0],
           (Nodes){entry->parameters.items, count, 0});
  FOR_EACH (copy, copies) {
    if (copy->exit->op != OP_RETURN && !is_tail_call(copy)) continue;
    Block *second = new_block(program, pending.twin);
    Node *call = set_exit(program, second, OP_CALL, copy->exit->origin,
                          NODES(add_parameter(program, second, FALSE)), NO_BLOCKS);
    for (size_t index = count; index < entry->parameters.count; index++)
      add_operand(program, call, entry->parameters.items[index]);
    return_to(program, copy, second);
  }
}

static bool is_curried_call(const Program *program, const Block *first) {
  const Function *callee = first->exit->function;
  if (!callee || !first->targets.count || callee->size > SIZE_HIGHER_ORDER ||
      !is_in_program(program, callee))
    return false;
  const Block *second = first->targets.items[0];
  const Node *result = second->parameters.items[0];
  return second->predecessors.count == 1 && second->exit->op == OP_CALL &&
         !second->exit->primitive && result->uses == 1 &&
         second->exit->operands.items[0] == result && yields_procedure(callee, TAIL_CALL_DEPTH) &&
         can_move_up(program, second, callee);
}

static void join_calls(Program *program, Block *first, Function *twin) {
  Block *second = first->targets.items[0];
  Node *call = first->exit;
  FOR_EACH (node, second->body) place_node(program, first, node);
  call->function = twin;
  set_operand(call, 0, twin->reference);
  Nodes arguments = operands_from(second->exit, 1);
  FOR_EACH (argument, arguments) add_operand(program, call, argument);
  first->targets = second->targets;
  note_new_edges(first->function);
}

bool uncurry(Program *program) {
  Arena arena = {0};
  Blocks sites = {0};
  FOR_EACH (function, program->functions)
    FOR_EACH (block, function->blocks)
      if (is_curried_call(program, block)) PUSH(&arena, sites, block);

  ARRAY(Pending) pending = {0};
  bool has_changed = false;
  FOR_EACH (first, sites) {
    Function *callee = first->exit->function;
    size_t count = first->exit->operands.count + first->targets.items[0]->exit->operands.count - 2;
    Function *twin = callee->uncurried;
    // A twin of an earlier round may since have been merged into its caller, and be a husk. Or it
    // may still be a closure, while its original is now a constant that is called from anywhere.
    bool is_alive = twin && is_in_program(program, twin) &&
                    (is_static(twin->reference) || !is_static(callee->reference));
    FOR_EACH (one, pending) is_alive |= one.twin == twin;
    if (!is_alive || twin->entry->parameters.count != count) {
      if (callee->times_uncurried == TWINS_MAX) continue;
      twin = make_twin(program, callee);
      for (size_t index = 0; index < count; index++) add_parameter(program, twin->entry, FALSE);
      PUSH(&arena, pending, (Pending){callee, twin});
    }
    join_calls(program, first, twin);
    has_changed = true;
  }
  // A nested function's twin must be whole before the function around it is copied.
  FOR_EACH (function, program->functions)
    FOR_EACH (one, pending)
      if (one.original == function) fill_twin(program, one);
  arena_free(&arena);
  return has_changed;
}
