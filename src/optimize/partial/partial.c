// Partial evaluation: what depends only on data that never changes is done while compiling.
//
//   (define weights '(3 1 1))
//   (define (dot xs ys)                                        =>      (+ (* a 3) (* b 1) (* c 1))
//     (if (null? xs) 0 (+ (* (car xs) (car ys)) (dot (cdr xs) (cdr ys)))))
//   (dot (list a b c) weights)
//
// A read of known data (known.h) gives way to the part itself. A call or a loop that is given
// something known is unfolded (unfold.h). That is safe for the same reasons as inlining and
// folding are: every operation that is not folded stays in its order, with its checks. An operation
// is folded only if it cannot fail, and reads nothing that could change (frozen.h).
//
// This file chooses where to try. Code that runs once gains nothing itself, so it is tried only
// where it works out the value of a definition, which other code can then know.
#include "ir/graph.h"
#include "optimize/partial/unfold.h"
#include "optimize/passes.h"
#include "optimize/simplify/fold.h"
#include "optimize/tools/heat.h"
#include "optimize/tools/revisit.h"

typedef struct {
  Program *program;
  Arena arena;
  Knowledge knowledge;
  Unfolder unfolder;
  Map defining; // the nodes of top-level code whose values go into a definition
  bool has_changed;
} Evaluator;

static void add_defining(Evaluator *evaluator, Nodes *pending, Node *node) {
  if (is_static(node) || map_get(&evaluator->defining, node)) return;
  map_put(&evaluator->arena, &evaluator->defining, node, node);
  PUSH(&evaluator->arena, *pending, node);
}

static void find_defining(Evaluator *evaluator, const Function *function) {
  Nodes pending = {0};
  FOR_EACH (block, function->blocks)
    FOR_EACH (node, block->body)
      if (node->op == OP_STORE && !node->global->is_assigned)
        add_defining(evaluator, &pending, node);
  while (pending.count) {
    Node *node = POP(pending);
    FOR_EACH (used, node->operands) add_defining(evaluator, &pending, resolve(used));
    if (node->op != OP_PARAMETER) continue;
    size_t place = 0;
    while (node->block->parameters.items[place] != node) place++;
    FOR_EACH (predecessor, node->block->predecessors) {
      Node *exit = predecessor->exit;
      add_defining(evaluator, &pending, exit->op == OP_JUMP ? operand(exit, place) : exit);
    }
  }
}

// For code of this heat. It is 0 if the code is not worth trying.
static Allowance allowance_for(const Function *function, Heat heat, bool is_defining) {
  enum { WHEN_HOT = 300, WHEN_WARM = 32, WHEN_FULL = 4 };
  bool is_full = function->size > 2 * FUNCTION_SIZE_MAX;
  if (heat == HEAT_COLD) return (Allowance){is_defining ? WHEN_HOT : 0, .must_be_straight = true};
  return (Allowance){.operations = is_full ? WHEN_FULL : heat == HEAT_HOT ? WHEN_HOT : WHEN_WARM};
}

static Allowance allowance_at(const Evaluator *evaluator, const Node *node) {
  const Block *block = node->block;
  return allowance_for(block->function, heat_of(block), map_get(&evaluator->defining, node));
}

static Allowance allowance_of_loop(const Evaluator *evaluator, const Loop *loop) {
  bool is_defining = false;
  FOR_EACH (parameter, loop->head->parameters)
    is_defining |= map_get(&evaluator->defining, parameter) != NULL;
  return allowance_for(loop->head->function, heat_of(loop->head->dominator), is_defining);
}

// Whether the only way into the loop with this head is a jump that passes something known.
static bool is_entered_with_known(Evaluator *evaluator, const Block *head) {
  FOR_EACH (predecessor, head->predecessors)
    if (predecessor != head->dominator && predecessor->index < head->index) return false;
  if (head->dominator->exit->op != OP_JUMP) return false;
  FOR_EACH (used, head->dominator->exit->operands)
    if (is_static(resolve(used)) || is_known_data(&evaluator->knowledge, used)) return true;
  return false;
}

static bool has_loop_to_try(Evaluator *evaluator, Function *function) {
  if (!find_loops(function)) return false;
  find_dominators(evaluator->program, function);
  FOR_EACH (block, function->blocks)
    if (block->is_loop_head && is_entered_with_known(evaluator, block)) return true;
  return false;
}

// Outer loops come first, since what they know may decide the inner ones. An attempt that fails
// must leave the function as it was, or the rounds would never end.
static bool unfold_some_loop(Evaluator *evaluator, Function *function, Map *tried) {
  if (!has_loop_to_try(evaluator, function)) return false;
  forget_shape(&evaluator->unfolder.shapes, function);
  const Shape *shape = shape_of(&evaluator->unfolder.shapes, function);
  for (size_t index = shape->loops.count; shape->is_reducible && index--;) {
    const Loop *loop = shape->loops.items[index];
    if (map_get(tried, loop->head) || !is_entered_with_known(evaluator, loop->head)) continue;
    map_put(&evaluator->arena, tried, loop->head, loop->head);
    Allowance allowance = allowance_of_loop(evaluator, loop);
    if (allowance.operations && unfold_loop(&evaluator->unfolder, loop, allowance)) return true;
  }
  return false;
}

static void note_rewrite(Evaluator *evaluator, const Function *function) {
  forget_shape(&evaluator->unfolder.shapes, function);
  evaluator->has_changed = true;
}

static void fold_reads(Evaluator *evaluator, Block *block) {
  Nodes body = block->body;
  block->body = NO_NODES;
  bool has_folded = false;
  FOR_EACH (node, body) {
    bool is_wanted = !node->replacement && allowance_at(evaluator, node).operations;
    Node *result = is_wanted ? read_known_data(&evaluator->knowledge, block, node) : NULL;
    if (result == node) result = NULL;
    if (result)
      replace_node(node, result);
    else
      PUSH(&evaluator->arena, block->body, node);
    has_folded |= result != NULL;
  }
  bool is_same = !has_folded && block->body.count == body.count;
  block->body = is_same ? body : copy_nodes(evaluator->program, block->body);
  if (!is_same) note_rewrite(evaluator, block->function);
}

static void evaluate_call(Evaluator *evaluator, Block *block) {
  Allowance allowance = allowance_at(evaluator, block->exit);
  if (!allowance.operations) return;
  size_t count = block->body.count;
  if (resolve_call(&evaluator->knowledge, block) || block->body.count > count)
    note_rewrite(evaluator, block->function);
  if (block->exit->function)
    evaluator->has_changed |= unfold_call(&evaluator->unfolder, block, allowance);
}

static void evaluate_function(Evaluator *evaluator, Function *function) {
  if (function->runs_once) find_defining(evaluator, function);
  Map tried = {0};
  while (unfold_some_loop(evaluator, function, &tried)) evaluator->has_changed = true;
  find_loops(function);
  Blocks blocks = function->blocks;
  blocks.items = arena_copy(&evaluator->arena, blocks.items, blocks.count * sizeof(Block *));
  FOR_EACH (block, blocks) {
    fold_reads(evaluator, block);
    if (block->exit->op == OP_CALL) evaluate_call(evaluator, block);
  }
  order_blocks(evaluator->program, function);
}

static bool needs_visit(const Function *function, Moment since) {
  FOR_EACH (link, function->contents.links)
    if (!link.is_operand && link.node->op == OP_LOAD && maker_of(link.node) != link.node &&
        has_changed_since(link.node->global->writers.items[0]->block->function, since))
      return true;
  return has_changed_since(function, since);
}

bool evaluate_partially(Program *program) {
  enum { FUEL_MIN = 200000, FUEL_PER_OPERATION = 20 };
  Moment since = start_run(program, evaluate_partially);
  Evaluator evaluator = {.program = program};
  evaluator.knowledge =
      (Knowledge){program, &evaluator.arena, .frozen = find_frozen(program, &evaluator.arena)};
  evaluator.unfolder = (Unfolder){
      .knowledge = &evaluator.knowledge, .shapes = {.arena = &evaluator.arena}, .fuel = FUEL_MIN};
  FOR_EACH (function, program->functions)
    evaluator.unfolder.fuel += FUEL_PER_OPERATION * (long)function->size;
  FOR_EACH (function, program->functions)
    if (needs_visit(function, since)) evaluate_function(&evaluator, function);
  arena_free(&evaluator.arena);
  return evaluator.has_changed;
}
