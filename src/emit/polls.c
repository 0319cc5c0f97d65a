// Allocation never checks for room, so every cycle that allocates must pass a poll. A call that can
// suspend is followed by one anyway; other cycles get one on their back edge, or on entry to the
// function if they go through a tail call. Every cycle of calls must check the stack. A function
// that needs neither, and calls none that does, costs its callers no frame. Code with no cycle can
// fill the memory too, so a long run of allocations, counting those of such callees, gets a poll.
// So does each primitive that may need a second try (runtime/control/retry.h).
#include "emit/polls.h"

#include "ir/bulk.h"
#include "ir/graph.h"
#include "support/digraph.h"

// A recursion passes no poll on its way down until the stack is full. The stack may take 1/32 of
// the memory bound and a frame has at least two words, so fewer than these a level fit in half.
enum { MANY_WORDS = 32 };

// An allocation weighs 1, and a bulky one its share of a whole run.
enum { RUN_MAX = 1024 };

static bool may_need_box(const Node *node) {
  return node->representation == AS_DOUBLE ||
         (node->representation == AS_WORD && node->type.kinds & KINDS(BIGNUM));
}

// Whether the node passes a bare number where a value is wanted, which may need a box.
static bool boxes_number(const Node *node) {
  FOR_EACH (used, node->operands) {
    if (!may_need_box(used)) continue;
    const Block *block = node->block;
    Representation wanted = AS_VALUE;
    if (node->op == OP_JUMP)
      wanted = block->targets.items[0]->parameters.items[used_index]->representation;
    if (node->op == OP_RETURN && used_index == 0) wanted = block->function->returns;
    if (node->op == OP_CALL && node->function && used_index > 0)
      wanted = node->function->entry->parameters.items[used_index - 1]->representation;
    if (node->op == OP_PRIMITIVE && used_index < node->primitive->argument_count &&
        !needs_check(node, used_index))
      wanted = representation_for(node->primitive->arguments[used_index]);
    if (wanted != used->representation) return true;
  }
  return false;
}

// Whether the call gives a bare number that is not taken as one.
static bool boxes_result(const Node *call) {
  const Block *block = call->block;
  Representation wanted = block->targets.count
                              ? block->targets.items[0]->parameters.items[0]->representation
                              : block->function->returns;
  return call->function->returns != AS_VALUE && call->function->returns != wanted;
}

// The buffer of a string port is outside the heap, but it needs the room that garbage holds.
static bool fills_port(const Node *node) {
  return is_primitive(node, PRIMITIVE_smelt_write_string) ||
         is_primitive(node, PRIMITIVE_smelt_write_bytevector) ||
         is_primitive(node, PRIMITIVE_write_char) || is_primitive(node, PRIMITIVE_write_u8) ||
         is_primitive(node, PRIMITIVE_smelt_newline);
}

bool may_allocate(const Polls *polls, const Node *node) {
  if (node->op == OP_CALL && node->function &&
      (polls[node->function->index].allocates || boxes_result(node)))
    return true;
  if (node->op == OP_PRIMITIVE &&
      (node->primitive->flags & (FRESH | ALLOCATES) ||
       (is_raw_number(node->primitive->returns) && node->representation == AS_VALUE)))
    return true;
  return node->op == OP_CLOSURE || fills_port(node) || boxes_number(node);
}

static unsigned count_words(const Polls *all, const Function *function) {
  size_t words = 0;
  FOR_EACH (block, function->blocks)
    FOR_EACH_NODE (node, block) {
      if (!may_allocate(all, node)) continue;
      if (node->op == OP_CLOSURE || (node->primitive && node->primitive->is_variadic))
        words += node->operands.count;
      if (node->op == OP_CALL && !call_can_suspend(all, node))
        words += all[node->function->index].words;
      words += 2;
    }
  return words < MANY_WORDS ? (unsigned)words : MANY_WORDS;
}

static unsigned weigh(const Polls *all, const unsigned *limits, const Node *node) {
  if (node->op == OP_CALL) return call_can_suspend(all, node) ? 0 : all[node->function->index].run;
  return is_bulky(node) ? RUN_MAX / (limits[node->index] + 1) + 1 : may_allocate(all, node);
}

// Ends the block, before the operation at `index`, with a jump that polls. Returns the rest.
static Block *cut_block(Program *program, Block *block, size_t index, const Origin *origin,
                        Blocks *ends) {
  Block *rest = split_block(program, block, index);
  set_jump(program, block, origin, rest, NO_NODES);
  PUSH(program->arena, *ends, block);
  return rest;
}

// Cuts the block wherever the run would get too long, and returns the weight at its end.
static unsigned cut_runs(Program *program, const Polls *all, const unsigned *limits, Block *block,
                         unsigned run, Blocks *ends) {
  for (size_t index = 0; index <= block->body.count;) {
    const Node *node = index < block->body.count ? block->body.items[index] : block->exit;
    unsigned weight = weigh(all, limits, node);
    if (gets_second_try(node)) {
      block = cut_block(program, block, index + 1, node->origin, ends);
      index = run = 0;
      continue;
    }
    // Consecutive closures may refer to one another.
    if (weight && run + weight > RUN_MAX && node->op != OP_CLOSURE) {
      block = cut_block(program, block, index, node->origin, ends);
      index = run = 0;
    }
    run += weight;
    index++;
  }
  return block->exit->op == OP_CALL && call_can_suspend(all, block->exit) ? 0 : run;
}

static void plan_runs(Program *program, const Polls *all, Polls *polls, Function *function,
                      Arena *arena) {
  Blocks ends = {0};
  const unsigned *limits = find_bulky_run_limits(arena, function);
  unsigned *runs = NEW_ARRAY(arena, unsigned, function->blocks.count); // on entry
  FOR_EACH (block, function->blocks) {
    // The making of an error's message is a run of its own, lest it cost the callers their frames.
    if (block->exit->op == OP_UNREACHABLE) {
      cut_runs(program, all, limits, block, 0, &ends);
      continue;
    }
    Blocks targets = block->targets;
    unsigned run = cut_runs(program, all, limits, block, runs[block->index], &ends);
    if (run > polls->run) polls->run = run;
    FOR_EACH (target, targets)
      if (run > runs[target->index]) runs[target->index] = run;
  }
  if (ends.count) order_blocks(program, function);
  polls->ends_run = NEW_ARRAY(arena, bool, function->blocks.count);
  FOR_EACH (block, ends) polls->ends_run[block->index] = polls->checks_stack = true;
}

// Follows, for each block, the latest block that may have allocated since the last poll. A back
// edge needs a poll only if that one is inside its loop.
static void plan_function(const Polls *all, Polls *polls, const Function *function, Arena *arena) {
  polls->words = count_words(all, function);
  polls->polls_back = NEW_ARRAY(arena, bool, function->blocks.count);
  unsigned *latest = NEW_ARRAY(arena, unsigned, function->blocks.count); // index + 1, or 0
  // Its caller made the list of rest arguments.
  latest[0] = function->has_rest;
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    FOR_EACH (block, function->blocks) {
      unsigned unpolled = latest[block->index];
      FOR_EACH_NODE (node, block) {
        polls->can_fail |= can_fail(node);
        if (may_allocate(all, node) && unpolled <= block->index) unpolled = block->index + 1;
      }
      const Node *exit = block->exit;
      if (polls->ends_run[block->index]) unpolled = 0;
      if (exit->op == OP_CALL && call_can_suspend(all, exit)) {
        polls->can_suspend = true;
        polls->checks_stack |= !is_tail_call(block) || !exit->function;
        polls->checks_heap |= unpolled && (is_tail_call(block) || polls->words == MANY_WORDS);
        if (!is_tail_call(block)) unpolled = 0;
      } else if (exit->op == OP_CALL) {
        polls->can_fail |= all[exit->function->index].can_fail;
      }
      polls->allocates |= unpolled && !block->targets.count;
      FOR_EACH (target, block->targets) {
        if (is_back_edge(block, target) && unpolled > target->index) {
          polls->polls_back[block->index] = polls->checks_stack = true;
        } else if (unpolled > latest[target->index]) {
          latest[target->index] = unpolled;
          has_changed |= is_back_edge(block, target);
        }
      }
    }
  }
  polls->checks_stack |= polls->checks_heap;
  polls->can_suspend |= polls->checks_stack;
}

Polls *plan_polls(Program *program, Arena *arena) {
  Digraph calls = new_digraph(arena, program->functions.count);
  FOR_EACH (function, program->functions)
    FOR_EACH (block, function->blocks)
      if (block->exit->function) add_edge(&calls, function->index, block->exit->function->index);

  Polls *polls = NEW_ARRAY(arena, Polls, program->functions.count);
  Components groups = find_components(&calls);
  FOR_EACH (group, groups) {
    FOR_EACH (index, group.vertices)
      polls[index].can_suspend = polls[index].checks_stack = group.is_cycle;
    FOR_EACH (index, group.vertices) {
      Function *function = program->functions.items[index];
      if (function->is_kernel) continue;
      plan_runs(program, polls, &polls[index], function, arena);
      plan_function(polls, &polls[index], function, arena);
    }
  }
  return polls;
}
