// Versioning by type: arithmetic gets a fast copy for fixnums or flonums, and one generic copy.
//
//   loop(i, sum):            enter: go to slow unless i and n are fixnums and sum is a flonum
//     (< i n)                fast:  (%fx< i n) (%fl+ sum 1.5) (%fx+ i 1), then to fast again;
//     (+ sum 1.5)      =>           an overflow goes to the same place in slow
//     (+ i 1)                slow:  the loop as it was, then to enter again
//
// Each fast operation is guarded by tests that make it agree with the generic one, and a guard that
// fails goes to that operation in the generic copy, with nothing done twice or left out. So any
// guess is safe. The generic copy goes on only while the fast one has something to gain from what
// it knows: it ends at a call, or where no arithmetic follows. This pass puts guards everywhere,
// and flow analysis then removes those that earlier ones imply.
//
// Some fast operations give only a part of their result (words.c, exact_starts.c). A guard that
// fails after one goes by way of a block that works out the rest (partial.h).
#include "ir/graph.h"
#include "optimize/flow/flow.h"
#include "optimize/loops/loop.h"
#include "optimize/numbers/exact_starts.h"
#include "optimize/numbers/guess.h"
#include "optimize/numbers/partial.h"
#include "optimize/passes.h"
#include "optimize/tools/effects.h"
#include "optimize/tools/heat.h"
#include "optimize/tools/ssa.h"

// That a variable should pass a test.
typedef struct {
  Node *variable;
  TypeName test;
} Wish;
typedef ARRAY(Wish) Wishes;

typedef struct {
  Map wished;       // from a variable on entry to a later block that wishes it to be of a type
  bool stays_apart; // the generic copy must not rejoin the fast one here
  Wishes on_entry;  // for a loop head: what to test on every edge into it
  const Loop *loop; // NULL unless it heads a natural loop
  Block *generic, *entrance;
  Block *fallback; // where the guards of its operation go if they fail
} BlockPlan;

typedef struct {
  Program *program;
  Arena arena;
  Function *function;
  Guess *guesses;
  bool *is_tested; // by node index: the program asks what it is, so it is not always a number
  BlockPlan *plans;
  Blocks copies;
} Versioning;

// Gives each operation that is to be versioned a block of its own, and returns them.
static Nodes isolate_operations(Versioning *versioning) {
  Program *program = versioning->program;
  Nodes operations = {0};
  FOR_EACH (block, versioning->function->blocks)
    for (size_t index = block->body.count; index--;) {
      Node *node = block->body.items[index];
      if (!versioning->guesses[node->index].fast) continue;
      PUSH(&versioning->arena, operations, node);
      for (size_t cut = index + 2; cut-- > index;)
        set_jump(program, block, node->origin, split_block(program, block, cut), NO_NODES);
    }
  order_blocks(program, versioning->function);
  FOR_EACH (block, versioning->function->blocks)
    FOR_EACH (target, block->targets)
      if (target->is_loop_head && block->exit->op != OP_JUMP)
        split_edge(program, block, target_index);
  find_dominators(program, versioning->function);
  return operations;
}

static bool runs_every_time_round(const Block *block, const Block *head) {
  FOR_EACH (latch, head->predecessors)
    if (dominates(head, block) && dominates(block, latch)) return true;
  return false;
}

// A test at a loop head that keeps failing would keep the loop in its generic copy.
static void wish_at_head(Versioning *versioning, Block *head, Wish wish, const Block *user) {
  const Loop *loop = versioning->plans[head->index].loop;
  if (loop && !loop_contains(loop, user)) return;
  // A counter that is mixed with words is still best kept as a fixnum.
  if (wish.test == TYPE_EXACT_INTEGER ||
      (wish.test == TYPE_U64 && !versioning->guesses[wish.variable->index].is_wide))
    return;
  Wishes *wishes = &versioning->plans[head->index].on_entry;
  FOR_EACH (earlier, *wishes)
    if (earlier.variable == wish.variable) return;
  bool is_number = type_descriptions[wish.test].kinds & KINDS_NUMBER;
  if ((is_number && is_only(wish.variable->type, KINDS_NUMBER)) ||
      (!versioning->is_tested[wish.variable->index] && runs_every_time_round(user, head)))
    PUSH(&versioning->arena, *wishes, wish);
}

// Carries a wish back from the entry of a block, as far as the variable's definition or a call.
static void spread_wish(Versioning *versioning, Block *block, Wish wish, Block *user,
                        bool is_arithmetic) {
  Node *variable = wish.variable;
  if (wish.test == TYPE_ANY || is_static(variable) ||
      (variable->block == block && variable->op != OP_PARAMETER))
    return;
  BlockPlan *plan = &versioning->plans[block->index];
  // What is wished at a loop head depends on where in the loop the user is.
  const Block *earlier = map_get(&plan->wished, variable);
  if (earlier && (earlier == user || !user->is_in_loop)) return;
  map_put(&versioning->arena, &plan->wished, variable, user);
  plan->stays_apart |= is_arithmetic && passes_test(variable->type, wish.test) != ANSWER_YES;
  if (block->is_loop_head) wish_at_head(versioning, block, wish, user);
  FOR_EACH (predecessor, block->predecessors) {
    if (predecessor->exit->op == OP_CALL) continue;
    FOR_EACH (parameter, block->parameters)
      if (parameter == variable) wish.variable = predecessor->exit->operands.items[parameter_index];
    spread_wish(versioning, predecessor, wish, user, is_arithmetic);
  }
}

// The checks of an indexed access can be made once, before a loop that has a generic copy anyway.
static void wish_for_checks(Versioning *versioning, Node *node) {
  if (!is_indexed_access(node)) return;
  for (size_t index = 0; index < 2; index++) {
    Wish wish = {node->operands.items[index], node->primitive->arguments[index]};
    if (needs_check(node, index) && predicate_for(wish.test))
      spread_wish(versioning, node->block, wish, node->block, false);
  }
}

// A flonum that is about to be stored may go in bare, unless the two copies have met before that.
static void wish_for_stores(Versioning *versioning, Node *node) {
  if (!is_primitive(node, PRIMITIVE_smelt_record) && !is_primitive(node, PRIMITIVE_record_set) &&
      !is_primitive(node, PRIMITIVE_smelt_vector) && !is_primitive(node, PRIMITIVE_vector_set))
    return;
  FOR_EACH (used, node->operands)
    if (!is_static(used) && primitives[versioning->guesses[used->index].fast].result == TYPE_FLONUM)
      spread_wish(versioning, node->block, (Wish){used, TYPE_FLONUM}, node->block, true);
}

static bool is_guarded_head(const Versioning *versioning, const Block *block) {
  // A copy has no plan, and is never a loop head.
  const BlockPlan *plan = &versioning->plans[block->index];
  return block->is_loop_head && plan->on_entry.count && plan->stays_apart;
}

// The generic copy of a guarded loop can be entered from outside. If it rejoined the fast one in
// the middle of a trip, the loop would have two entries, and so could not be vectorized.
static void keep_one_entry(Versioning *versioning, const Loop *loop) {
  if (loop->inner.count || loop->has_calls || !is_guarded_head(versioning, loop->head)) return;
  FOR_EACH (block, loop->blocks) versioning->plans[block->index].stays_apart = true;
}

static void make_plans(Versioning *versioning, Nodes numbered, Nodes operations) {
  versioning->plans = NEW_ARRAY(&versioning->arena, BlockPlan, versioning->function->blocks.count);
  Loops loops = find_natural_loops(&versioning->arena, versioning->function);
  FOR_EACH (loop, loops) versioning->plans[loop->head->index].loop = loop;
  FOR_EACH (node, numbered)
    if (node->op == OP_BRANCH || node->op == OP_SWITCH ||
        (node->op == OP_PRIMITIVE && node->primitive->result == TYPE_BOOLEAN &&
         node->primitive->arguments[0] == TYPE_ANY && !is_generic_arithmetic(node)))
      FOR_EACH (used, node->operands)
        if (!is_static(used)) versioning->is_tested[used->index] = true;
  FOR_EACH (node, operations)
    FOR_EACH (used, node->operands)
      spread_wish(versioning, node->block,
                  (Wish){used, versioning->guesses[node->index].wants[used_index]}, node->block,
                  true);
  FOR_EACH (node, numbered) {
    wish_for_checks(versioning, node);
    wish_for_stores(versioning, node);
  }
  FOR_EACH (loop, loops) keep_one_entry(versioning, loop);
}

static Block *generic_copy(Versioning *versioning, Block *block) {
  BlockPlan *plan = &versioning->plans[block->index];
  if (plan->generic) return plan->generic;
  Block *copy = plan->generic = copy_block(versioning->program, block);
  copy->is_cold = true;
  PUSH(&versioning->arena, versioning->copies, copy);

  FOR_EACH (target, copy->targets)
    if (!target->is_loop_head && versioning->plans[target->index].stays_apart &&
        copy->exit->op != OP_CALL)
      set_target(copy, target_index, generic_copy(versioning, target));
  return copy;
}

// Ends the block with a test, and returns the block in which it has passed.
static Block *guard_wish(Program *program, Block *block, Wish wish, const Origin *origin,
                         Block *otherwise) {
  // A redefinition of the variable may be of another type, so only a constant can go untested.
  if (!is_static(wish.variable) || passes_test(wish.variable->type, wish.test) != ANSWER_YES)
    block = branch_on(
        program, block,
        append_primitive(program, block, predicate_for(wish.test), origin, NODES(wish.variable)),
        true, otherwise);
  // From here on the variable means the unboxed number.
  PrimitiveId unboxing = wish.test == TYPE_FLONUM ? PRIMITIVE_flonum_identity
                         : wish.test == TYPE_U64  ? PRIMITIVE_word_identity
                                                  : NO_PRIMITIVE;
  if (unboxing && !is_static(wish.variable))
    append_primitive(program, block, unboxing, origin, NODES(wish.variable))->redefines =
        wish.variable;
  return block;
}

static void make_fast(Versioning *versioning, Node *node) {
  Program *program = versioning->program;
  const Guess *guess = &versioning->guesses[node->index];
  const Primitive *fast = &primitives[guess->fast];
  Block *block = node->block;
  Block *generic = versioning->plans[block->index].fallback;
  Node *exit = block->exit;
  Blocks targets = block->targets;
  block->body = NO_NODES;
  if (guess->mask) set_operand(node, 1, guess->mask);
  FOR_EACH (used, node->operands)
    if (guess->wants[used_index] != PARTIAL_OPERAND && guess->wants[used_index] != TYPE_ANY)
      block =
          guard_wish(program, block, (Wish){used, guess->wants[used_index]}, node->origin, generic);
  FOR_EACH (used, node->operands) {
    bool is_word = guess->wants[used_index] == TYPE_U64;
    if (fast->arguments[used_index] != TYPE_FLONUM ||
        (!is_word && guess->wants[used_index] != TYPE_FIXNUM))
      continue;
    // Dividing by an exact zero is an error.
    if (used_index == 1 && fast->id == PRIMITIVE_flonum_divide)
      block =
          branch_on(program, block,
                    append_primitive(program, block,
                                     is_word ? PRIMITIVE_word_is_zero : PRIMITIVE_fixnum_is_zero,
                                     node->origin, NODES(used)),
                    false, generic);
    node->operands.items[used_index] = append_primitive(
        program, block, is_word ? PRIMITIVE_word_to_flonum : PRIMITIVE_fixnum_to_flonum,
        node->origin, NODES(used));
  }
  if (fast->guard)
    block = branch_on(program, block,
                      append_primitive(program, block, fast->guard, node->origin, node->operands),
                      true, generic);
  if (guess->count_max)
    block = branch_on(program, block,
                      append_primitive(program, block, PRIMITIVE_fixnum_at_most, node->origin,
                                       NODES(LAST(node->operands), guess->count_max)),
                      true, generic);
  // What was proved of a dividend does not hold of its low bits.
  if (guess->mask) node->proven = 0;
  node->primitive = fast;
  node->is_total = false;
  node->type = type_of_kinds(type_descriptions[fast->result].kinds);
  PUSH(program->arena, block->body, node);
  block->exit = exit;
  block->targets = targets;
  FOR_EACH_NODE (moved, block) moved->block = block;
}

static void guard_edge(Versioning *versioning, Node *jump) {
  Program *program = versioning->program;
  Block *block = jump->block;
  Block *head = block->targets.items[0];
  const BlockPlan *plan = &versioning->plans[head->index];
  Block *otherwise = new_block(program, block->function);
  otherwise->is_cold = true;
  set_jump(program, otherwise, jump->origin, plan->generic, jump->operands);
  FOR_EACH (wish, plan->on_entry) {
    Wish passed = wish;
    FOR_EACH (parameter, head->parameters)
      if (parameter == wish.variable) passed.variable = jump->operands.items[parameter_index];
    block = guard_wish(program, block, passed, jump->origin, otherwise);
  }
  set_jump(program, block, jump->origin, head, jump->operands);
}

// The edges into a loop from outside, and from its generic copy, share their guards. Those then
// dominate the loop, so that an invariant is not tested again.
static void guard_entrance(Versioning *versioning, Node *jump) {
  Block *block = jump->block;
  Block **entrance = &versioning->plans[block->targets.items[0]->index].entrance;
  if (!*entrance) {
    *entrance = split_edge(versioning->program, block, 0);
    guard_edge(versioning, (*entrance)->exit);
  }
  set_target(block, 0, *entrance);
}

typedef struct {
  Nodes entering, others;
} Edges;

static void find_edges_to_guard(Versioning *versioning, Blocks blocks, bool are_copies,
                                Edges *edges) {
  FOR_EACH (block, blocks) {
    const Block *target = block->exit->op == OP_JUMP ? block->targets.items[0] : NULL;
    if (!target || !is_guarded_head(versioning, target)) continue;
    const Loop *loop = versioning->plans[target->index].loop;
    bool enters = loop ? !loop_contains(loop, block) : are_copies;
    PUSH(&versioning->arena, *(enters ? &edges->entering : &edges->others), block->exit);
  }
}

// Each value that lives across an operation may have to be passed where the two copies meet, which
// in a long chain of definitions takes code in proportion to the square of its length.
static bool keeps_too_much_alive(Arena *arena, Nodes numbered) {
  enum { CROSSINGS_MAX = 40000 };
  size_t *last_seen = NEW_ARRAY(arena, size_t, numbered.count); // in operations of arithmetic
  size_t operations = 0;
  size_t crossings = 0;
  FOR_EACH (node, numbered) {
    FOR_EACH (used, node->operands) {
      if (is_static(used) || used->index >= node->index) continue;
      crossings += operations - last_seen[used->index];
      last_seen[used->index] = operations;
    }
    last_seen[node->index] = operations += is_generic_arithmetic(node);
  }
  return crossings > CROSSINGS_MAX;
}

static void version_function(Program *program, Function *function, bool favours_flonums) {
  Versioning versioning = {.program = program, .function = function};
  find_loops(function);
  Nodes numbered = number_nodes(&versioning.arena, function);
  versioning.guesses = guess_arithmetic(&versioning.arena, function, numbered, favours_flonums);
  if (keeps_too_much_alive(&versioning.arena, numbered)) return arena_free(&versioning.arena);
  split_exact_starts(&versioning.arena, function, &numbered, &versioning.guesses);
  versioning.is_tested = NEW_ARRAY(&versioning.arena, bool, numbered.count);
  Nodes operations = isolate_operations(&versioning);
  if (operations.count) {
    make_plans(&versioning, numbered, operations);
    FOR_EACH (node, operations) generic_copy(&versioning, node->block);
    FOR_EACH (block, function->blocks)
      if (is_guarded_head(&versioning, block)) generic_copy(&versioning, block);
    Edges edges = {0};
    find_edges_to_guard(&versioning, function->blocks, false, &edges);
    find_edges_to_guard(&versioning, versioning.copies, true, &edges);
    Partials partials = find_partials(&versioning.arena, numbered, versioning.guesses);
    FOR_EACH (node, operations) {
      BlockPlan *plan = &versioning.plans[node->block->index];
      plan->fallback = complete_partials(&partials, node, plan->generic);
    }
    FOR_EACH (node, operations) make_fast(&versioning, node);
    FOR_EACH (jump, edges.entering) guard_entrance(&versioning, jump);
    FOR_EACH (jump, edges.others) guard_edge(&versioning, jump);
    repair_definitions(program, function);
  }
  arena_free(&versioning.arena);
}

// Each operation becomes several. In code that is only warm, arithmetic must be a fair part of what
// the function does: a fifth, or much less if it is in a loop, where the guards are passed once.
static bool is_worth_versioning(Function *function) {
  enum { WEIGHT = 5, WEIGHT_IN_LOOP = 35 };
  unsigned weight = 0;
  find_loops(function);
  FOR_EACH (block, function->blocks)
    FOR_EACH (node, block->body) {
      if (!is_generic_arithmetic(node) || heat_of(block) == HEAT_COLD) continue;
      if (heat_of(block) == HEAT_HOT) return true;
      weight += block->is_in_loop ? WEIGHT_IN_LOOP : WEIGHT;
    }
  return weight > function->size;
}

bool version_by_type(Program *program) {
  Moment start = program->now;
  bool favours_flonums = favours_flonum_elements(program);
  FOR_EACH (function, program->functions)
    if (is_worth_versioning(function)) version_function(program, function, favours_flonums);
  return program->now > start;
}
