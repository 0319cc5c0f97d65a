// Time flows down the calls from each outermost loop or recursion. A function that calls many
// others divides its time among them, and so does one that is large itself. So no part of a
// compiler is likely to be as hot as the few procedures that a small loop calls.
#include "optimize/tools/heat.h"

#include "ir/graph.h"
#include "support/digraph.h"

// A function's part of the time of the loop that drives it, out of WHOLE. It is 0 outside any loop.
typedef unsigned Share;
enum { WHOLE = 1 << 16, SHARE_WHEN_HOT = WHOLE * 3 / 5 };

// A way for time to go is a callee that is not tiny, or so many operations of the function's own.
// Most of the time takes a few of them, so up to WAYS_UNDIVIDED each may get all of it.
enum { TINY_SIZE = 12, OPERATIONS_PER_WAY = 50, WAYS_UNDIVIDED = 8 };

typedef struct {
  Program *program;
  Share *shares;   // by function index
  size_t *counted; // by function index: the last group that counted it as a way, plus one
} Estimate;

static size_t count_ways(const Estimate *estimate, Component group, size_t group_number) {
  size_t ways = 0;
  FOR_EACH (member, group.vertices) {
    const Function *function = estimate->program->functions.items[member];
    ways += function->contents.operations / OPERATIONS_PER_WAY;
    FOR_EACH (link, function->contents.links) {
      if (!needs_code(link.node)) continue;
      size_t *counted = &estimate->counted[link.node->function->index];
      ways += *counted != group_number + 1 && link.node->function->size > TINY_SIZE;
      *counted = group_number + 1;
    }
  }
  return ways;
}

static void pass_on(const Estimate *estimate, Function *function, Share part) {
  find_loops(function);
  FOR_EACH (link, function->contents.links) {
    const Node *node = link.node;
    if (!needs_code(node)) continue;
    bool is_call = node->op == OP_CALL;
    if (is_call ? node->block->is_cold : node->uses <= node->calls) continue;
    // A procedure that is passed on may be called by anything, perhaps in a loop.
    bool repeats = !is_call || node->block->is_in_loop;
    Share passed = repeats && !part ? WHOLE : part;
    Share *share = &estimate->shares[node->function->index];
    if (passed > *share) *share = passed;
  }
}

// The functions of a recursion share one estimate.
static void estimate_group(const Estimate *estimate, Component group, size_t group_number) {
  Share share = 0;
  FOR_EACH (member, group.vertices)
    if (estimate->shares[member] > share) share = estimate->shares[member];
  if (group.is_cycle && !share) share = WHOLE;
  size_t ways = count_ways(estimate, group, group_number);
  Share part = ways > WAYS_UNDIVIDED ? (Share)((share * WAYS_UNDIVIDED + ways - 1) / ways) : share;
  Share own = group.is_cycle ? part : share;
  FOR_EACH (member, group.vertices) {
    Function *function = estimate->program->functions.items[member];
    function->heat = own >= SHARE_WHEN_HOT ? HEAT_HOT : own ? HEAT_WARM : HEAT_COLD;
    pass_on(estimate, function, part);
  }
}

void estimate_heat(Program *program) {
  Arena arena = {0};
  size_t count = program->functions.count;
  Digraph graph = new_digraph(&arena, count);
  FOR_EACH (function, program->functions)
    FOR_EACH (link, function->contents.links)
      if (needs_code(link.node)) add_edge(&graph, function->index, link.node->function->index);
  Components groups = find_components(&graph);
  Estimate estimate = {program, NEW_ARRAY(&arena, Share, count), NEW_ARRAY(&arena, size_t, count)};
  // Callers first.
  for (size_t index = groups.count; index--;) estimate_group(&estimate, groups.items[index], index);
  arena_free(&arena);
}
