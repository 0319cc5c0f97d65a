// Fewer calls: a small recursion is inlined into itself, and a call that remains first tries the
// callee's base cases, the ways through it that return at once.
//
//   (fib (- n 1))      =>      (let ((m (- n 1))) (if (< m 2) m (fib m)))
//
// In a tree recursion half of all calls are base cases, and many other procedures first dispose of
// an empty list or a cached answer. The tests are made again by the callee, which is safe because
// they have no effects, and any that fails would have failed first there too.
#include "ir/graph.h"
#include "optimize/passes.h"
#include "optimize/tools/clone.h"
#include "optimize/tools/effects.h"
#include "optimize/tools/heat.h"

// In operations.
enum { UNROLLED_SIZE_MAX = 20, OTHER_CALLEE_SIZE_MAX = 400, OTHER_BASE_CASE_SIZE_MAX = 8 };

typedef struct {
  unsigned function_size, base_case_size;
  unsigned linear_unrollings; // for a function with one recursive call
} Bounds;

static Bounds bounds_for(const Function *function) {
  return function->heat == HEAT_HOT ? (Bounds){200, 16, 2} : (Bounds){80, 6, 1};
}

static Function *copy_function(Program *program, Function *function) {
  Function *copy = new_function(program, function->name, function->origin);
  if (function->self) copy->self = copy_node(program, function->self, NULL);
  copy->entry = clone_body(program, function, copy, copy->self, NULL).items[0];
  note_new_edges(copy);
  order_blocks(program, copy);
  return copy;
}

static Blocks recursive_calls(Program *program, Function *function) {
  Blocks calls = {0};
  order_blocks(program, function);
  FOR_EACH (block, function->blocks)
    if (block->exit->function == function && !block->is_cold) PUSH(program->arena, calls, block);
  return calls;
}

// Returns the copies of the body's blocks.
static Blocks inline_at(Program *program, Block *block, Function *body) {
  Node *call = block->exit;
  Blocks copies = clone_body(program, body, block->function, operand(call, 0), call->origin);
  FOR_EACH (copy, copies)
    return_to(program, copy, block->targets.count ? block->targets.items[0] : NULL);
  set_jump(program, block, call->origin, copies.items[0], operands_from(call, 1));
  return copies;
}

// The call that remains stands for the one that was written, so backtraces show the callee once.
static void try_base_cases_at(Program *program, Block *block, Function *base_cases) {
  const Origin *origin = block->exit->origin;
  Blocks copies = inline_at(program, block, base_cases);
  FOR_EACH (copy, copies)
    if (copy->exit->op == OP_CALL) copy->exit->origin = origin;
}

// Whether there is a way from the block to a return within `room` operations and with no effects.
// Every block that is not on such a way is marked.
static bool reaches_return(Block *block, size_t room, unsigned beyond) {
  bool is_quick = block->body.count < room && block->exit->op != OP_CALL &&
                  block->exit->op != OP_SWITCH && block->mark != beyond;
  FOR_EACH (node, block->body) is_quick &= !changes_state(node);
  // The first trip through a loop at the entry counts as a call, and so do later ones.
  FOR_EACH (target, block->targets) is_quick &= target->index > block->index;
  bool reaches = is_quick && block->exit->op == OP_RETURN;
  FOR_EACH (target, block->targets)
    if (is_quick) reaches |= reaches_return(target, room - block->body.count - 1, beyond);
  if (!reaches) block->mark = beyond;
  return reaches;
}

// A copy of the function that leaves all but its base cases to the function itself, or NULL.
static Function *base_cases_of(Program *program, Function *function, unsigned most_size) {
  Function *copy = copy_function(program, function);
  unsigned beyond = fresh_mark(program);
  if (!reaches_return(copy->entry, most_size + 1, beyond)) return NULL;
  Nodes operands = copy_nodes(program, NODES(copy->self ? copy->self : function->reference));
  FOR_EACH (parameter, copy->entry->parameters) PUSH(program->arena, operands, parameter);
  FOR_EACH (block, copy->blocks) {
    if (block->mark != beyond) continue;
    block->body.count = 0;
    set_exit(program, block, OP_CALL, block->exit->origin, operands, NO_BLOCKS)->function =
        function;
  }
  return copy;
}

static bool peel_function(Program *program, Function *function) {
  if (function->size > bounds_for(function).function_size) return false;
  Blocks calls = recursive_calls(program, function);
  if (!calls.count) return false;
  bool is_tree = calls.count > 1 || find_loops(function);
  Function *base_cases =
      is_tree ? base_cases_of(program, function, bounds_for(function).base_case_size) : NULL;
  if (function->size <= UNROLLED_SIZE_MAX) {
    Function *body = copy_function(program, function);
    for (unsigned left = calls.count == 1 ? bounds_for(function).linear_unrollings : 1; left > 0;
         left--) {
      FOR_EACH (block, calls) inline_at(program, block, body);
      calls = recursive_calls(program, function);
    }
  }
  if (base_cases)
    FOR_EACH (block, calls) try_base_cases_at(program, block, base_cases);
  return true;
}

// Peels the calls from one function to another, wherever they may run often.
static bool peel_other_calls(Program *program) {
  Arena scratch = {0};
  Function **base_cases = NEW_ARRAY(&scratch, Function *, program->functions.count);
  FOR_EACH (function, program->functions)
    if (function->heat != HEAT_COLD && function->size <= OTHER_CALLEE_SIZE_MAX)
      base_cases[function->index] = base_cases_of(program, function, OTHER_BASE_CASE_SIZE_MAX);
  Blocks calls = {0};
  FOR_EACH (function, program->functions) {
    find_loops(function);
    FOR_EACH (block, function->blocks) {
      const Function *callee = block->exit->function;
      if (callee && callee != function && base_cases[callee->index] && heat_of(block) != HEAT_COLD)
        PUSH(&scratch, calls, block);
    }
  }
  FOR_EACH (block, calls)
    try_base_cases_at(program, block, base_cases[block->exit->function->index]);
  arena_free(&scratch);
  return calls.count > 0;
}

bool peel_calls(Program *program) {
  bool has_changed = peel_other_calls(program);
  FOR_EACH (function, program->functions) has_changed |= peel_function(program, function);
  return has_changed;
}
