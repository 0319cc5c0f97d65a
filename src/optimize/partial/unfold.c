// It goes through the blocks of the source in order, with the node that stands for each of its
// values. A branch whose test is known is followed one way. Otherwise both ways are, and where they
// meet again the values that differ become parameters. A loop is gone through once for each trip,
// for as long as what is known decides that there is another.
#include "optimize/partial/unfold.h"

#include <string.h>

#include "ir/graph.h"
#include "optimize/passes.h"
#include "optimize/simplify/fold.h"
#include "optimize/tools/clone.h"
#include "optimize/tools/ssa.h"

enum {
  STEPS_MAX = 20000, // in one attempt
  // One procedure with many calls must not use up the fuel of the whole program.
  WASTED_MAX = 2 * STEPS_MAX,
  DEPTH_MAX = 100,
  // What is saved is counted in operations. A read of known data counts for more, since the data
  // often need not be made at all once it has gone.
  WORTH_OF_READ = 4,
  WORTH_OF_CALL = 3,
  // Without such a read, unfolding only saves some counting, and may cost vector instructions.
  KEPT_WITHOUT_READS_MAX = 40,
  // Nor may a few reads be the excuse for copying a large procedure and all that it calls.
  KEPT_PER_READ = 4,
};

// A way into a block of the source, from a new block that has no exit yet.
typedef struct {
  Block *from;
  const Node *exit; // of the source, by which it came
  const Origin *origin;
  Nodes values; // of the block's parameters, and then of the nodes that are live there
} Edge;
typedef ARRAY(Edge) Edges;

// Where the results of a call go. If `edges` is NULL, the function that is being changed returns
// them.
typedef struct {
  Edges *edges;
  size_t count;
} Results;

// One call that is being unfolded.
typedef struct Frame {
  Function *function;
  const Shape *shape;
  const struct Frame *caller;
  Inlining inlining;
  Results results;
  Node **values;    // by node index; NULL for a node that stands for itself
  Edges *waiting;   // by block index
  bool *is_decided; // by the index of a loop's head: this trip has passed a known test for leaving
  unsigned decisions; // the attempt's, when the frame began
} Frame;

typedef struct {
  unsigned kept, saved; // operations
  unsigned reads;       // of known data
  unsigned decisions;   // branches that were known
  unsigned turns;       // branches and calls that were kept
  unsigned elements;    // operations that were kept and add to a list or a vector
} Tally;

typedef struct {
  Unfolder *unfolder;
  Program *program;
  Arena arena;
  Allowance allowance;
  Tally tally;
  long steps;
  unsigned depth;
  bool has_failed;
  // A recursion is unfolded to its end or not at all. If this is not NULL, it is one that cannot
  // be, and its outermost call must give up.
  const Function *unbounded;
} Attempt;

static Frame new_frame(Attempt *attempt, Function *function, const Frame *caller,
                       const Origin *call) {
  const Shape *shape = shape_of(&attempt->unfolder->shapes, function);
  Arena *arena = &attempt->arena;
  attempt->steps += (long)function->blocks.count / 4;
  return (Frame){.function = function,
                 .shape = shape,
                 .caller = caller,
                 .inlining = {attempt->program, arena, call, .is_nested = false},
                 .values = NEW_ARRAY(arena, Node *, shape->nodes.count),
                 .waiting = NEW_ARRAY(arena, Edges, function->blocks.count),
                 .is_decided = NEW_ARRAY(arena, bool, function->blocks.count),
                 .decisions = attempt->tally.decisions};
}

static Node *value_of(const Frame *frame, Node *node) {
  return is_static(node) || !frame->values[node->index] ? node : frame->values[node->index];
}

static Nodes values_of(Attempt *attempt, const Frame *frame, Nodes nodes) {
  Nodes values = {0};
  FOR_EACH (node, nodes) PUSH(&attempt->arena, values, value_of(frame, node));
  return values;
}

static bool is_known(const Attempt *attempt, Node *node) {
  return is_static(node) || is_known_data(attempt->unfolder->knowledge, node);
}

static Type type_of(const Attempt *attempt, Node *node) {
  return (is_known(attempt, node) ? known_maker(attempt->unfolder->knowledge, node) : node)->type;
}

static bool has_known(const Attempt *attempt, Nodes nodes) {
  FOR_EACH (node, nodes)
    if (is_known(attempt, node)) return true;
  return false;
}

static Block *add_block(Attempt *attempt, bool is_cold) {
  Block *block = new_block(attempt->program, attempt->unfolder->holder);
  block->is_cold = is_cold;
  return block;
}

static void keep(Attempt *attempt, unsigned operations) {
  attempt->tally.kept += operations;
  attempt->has_failed |= attempt->tally.kept > attempt->allowance.operations;
}

// For a branch or a call that stays.
static void keep_turn(Attempt *attempt) {
  attempt->tally.turns++;
  keep(attempt, 1);
}

// The first of the values are `arguments`.
static void add_edge(Attempt *attempt, Frame *frame, Edge edge, const Block *target,
                     Nodes arguments) {
  Nodes live = frame->shape->live[target->index];
  edge.values = NO_NODES;
  FOR_EACH (argument, arguments) PUSH(&attempt->arena, edge.values, argument);
  FOR_EACH (node, live) PUSH(&attempt->arena, edge.values, value_of(frame, node));
  attempt->steps += (long)live.count / 4;
  PUSH(&attempt->arena, frame->waiting[target->index], edge);
}

static void end_edge(Attempt *attempt, Edge edge, Block *target, Nodes arguments) {
  Node *jump = set_jump(attempt->program, edge.from, edge.origin, target, arguments);
  if (edge.exit->op == OP_JUMP) jump->notes = edge.exit->notes;
}

// The node of the source whose value an edge into the block has at this place.
static Node *node_for_slot(const Frame *frame, const Block *block, size_t slot) {
  size_t count = block->parameters.count;
  return slot < count ? block->parameters.items[slot]
                      : frame->shape->live[block->index].items[slot - count];
}

static Node *add_parameter_like(Attempt *attempt, Block *block, const Node *model) {
  Node *parameter = add_parameter(attempt->program, block, model->name);
  parameter->type = model->type;
  parameter->lacks_identity = model->lacks_identity;
  return parameter;
}

// Takes the edges that wait for the block, and gives one in their place.
static Edge join_edges(Attempt *attempt, Frame *frame, const Block *source) {
  Edges edges = frame->waiting[source->index];
  frame->waiting[source->index] = (Edges){0};
  Edge joined = edges.items[0];
  if (edges.count == 1) return joined;
  joined.from = add_block(attempt, source->is_cold);
  joined.values = NO_NODES;
  Nodes *arguments = NEW_ARRAY(&attempt->arena, Nodes, edges.count);
  FOR_EACH (first, edges.items[0].values) {
    bool differs = false;
    FOR_EACH (edge, edges) differs |= edge.values.items[first_index] != first;
    PUSH(&attempt->arena, joined.values,
         differs
             ? add_parameter_like(attempt, joined.from, node_for_slot(frame, source, first_index))
             : first);
    FOR_EACH (edge, edges)
      if (differs) PUSH(&attempt->arena, arguments[edge_index], edge.values.items[first_index]);
  }
  FOR_EACH (edge, edges) end_edge(attempt, edge, joined.from, arguments[edge_index]);
  return joined;
}

// Operations.

// It is in no body yet, and has no operands.
static Node *begin_copy(Attempt *attempt, Frame *frame, const Node *source, Block *block) {
  Node *copy = arena_copy(attempt->program->arena, source, sizeof *source);
  copy->id = ++attempt->program->last_id;
  copy->block = block;
  copy->origin = inlined_origin(&frame->inlining, source->origin);
  copy->operands = NO_NODES;
  copy->mark = 0;
  copy->uses = 2; // those to come are not known yet, and it must not seem to have just one
  Frozen *frozen = &attempt->unfolder->knowledge->frozen;
  if (map_get(&frozen->nodes, source)) note_frozen(frozen, copy);
  return copy;
}

static void copy_operands(Attempt *attempt, const Frame *frame, const Node *source, Node *copy) {
  FOR_EACH (used, source->operands) add_operand(attempt->program, copy, value_of(frame, used));
}

// What only fetches known data is seldom needed in the end.
static void keep_new_operations(Attempt *attempt, const Block *block, size_t first) {
  for (size_t index = first; index < block->body.count; index++) {
    Node *node = block->body.items[index];
    keep(attempt, known_maker(attempt->unfolder->knowledge, node) == node);
    attempt->tally.elements +=
        is_primitive(node, PRIMITIVE_cons) || is_primitive(node, PRIMITIVE_vector_set);
  }
}

// Consecutive closures may refer to one another. It returns the place of the last.
static size_t copy_closures(Attempt *attempt, Frame *frame, Nodes body, size_t first,
                            Block *block) {
  size_t end = first;
  for (; end < body.count && body.items[end]->op == OP_CLOSURE; end++) {
    Node *copy = begin_copy(attempt, frame, body.items[end], block);
    place_node(attempt->program, block, frame->values[body.items[end]->index] = copy);
  }
  for (size_t index = first; index < end; index++)
    copy_operands(attempt, frame, body.items[index], value_of(frame, body.items[index]));
  return end - 1;
}

// Tells whether control can get past it.
static bool run_operation(Attempt *attempt, Frame *frame, const Node *source, Block *block) {
  Node *copy = begin_copy(attempt, frame, source, block);
  copy_operands(attempt, frame, source, copy);
  Type types[TYPED_OPERANDS_MAX];
  for (size_t index = 0; index < copy->operands.count && index < TYPED_OPERANDS_MAX; index++) {
    Node *used = operand(copy, index);
    types[index] = type_of(attempt, used);
  }
  bool is_last = never_finishes(copy, types);
  Node *result = is_last ? NULL : read_known_data(attempt->unfolder->knowledge, block, copy);
  if (result) {
    attempt->tally.reads++;
    attempt->tally.saved += WORTH_OF_READ;
  } else if (!is_last && (result = fold_operation(attempt->program, copy, types))) {
    attempt->tally.saved++;
  }
  if (!result || result == copy) place_node(attempt->program, block, result = copy);
  frame->values[source->index] = result;
  return !is_last;
}

// Exits.

static Edge edge_from(Frame *frame, Block *block, const Node *exit) {
  return (Edge){block, exit, inlined_origin(&frame->inlining, exit->origin), NO_NODES};
}

static void copy_exit(Attempt *attempt, Frame *frame, const Node *source, Block *block) {
  block->exit = begin_copy(attempt, frame, source, block);
  copy_operands(attempt, frame, source, block->exit);
}

// The index of the target that a branch or a switch takes, or -1 if that is not known.
static long known_choice(const Attempt *attempt, const Frame *frame, const Node *exit) {
  Node *key = value_of(frame, exit->operands.items[0]);
  if (exit->op == OP_BRANCH) {
    Answer is_false = has_kinds(type_of(attempt, key), KINDS_FALSE);
    return is_false == ANSWER_MAYBE ? -1 : is_false == ANSWER_YES;
  }
  if (key->op != OP_CONSTANT) return -1;
  size_t chosen = 0;
  while (chosen + 1 < exit->operands.count && exit->operands.items[chosen + 1] != key) chosen++;
  return (long)chosen;
}

static void note_decision(Attempt *attempt, Frame *frame, const Block *source) {
  attempt->tally.decisions++;
  attempt->tally.saved++;
  for (const Loop *loop = frame->shape->innermost[source->index]; loop; loop = loop->outer)
    FOR_EACH (target, source->targets)
      frame->is_decided[loop->head->index] |= !loop_contains(loop, target);
}

static void run_choice(Attempt *attempt, Frame *frame, const Block *source, Block *block) {
  long chosen = known_choice(attempt, frame, source->exit);
  if (chosen >= 0) {
    note_decision(attempt, frame, source);
    add_edge(attempt, frame, edge_from(frame, block, source->exit), source->targets.items[chosen],
             NO_NODES);
    return;
  }
  copy_exit(attempt, frame, source->exit, block);
  keep_turn(attempt);
  FOR_EACH (target, source->targets) {
    add_target(attempt->program, block, add_block(attempt, block->is_cold));
    add_edge(attempt, frame, edge_from(frame, LAST(block->targets), source->exit), target,
             NO_NODES);
  }
}

static bool try_call(Attempt *attempt, const Frame *caller, Block *block, Results results);

static void run_call(Attempt *attempt, Frame *frame, const Block *source, Block *block) {
  copy_exit(attempt, frame, source->exit, block);
  Node *call = block->exit;
  if (call->function && !call->function->self) set_operand(call, 0, call->function->reference);
  size_t first_new = block->body.count;
  bool was_apply = is_primitive(call, PRIMITIVE_smelt_apply);
  if (resolve_call(attempt->unfolder->knowledge, block)) attempt->tally.saved += WORTH_OF_CALL;
  // Spreading a list reads it.
  attempt->tally.reads += was_apply && !call->primitive;
  keep_new_operations(attempt, block, first_new);

  const Block *target = source->targets.count ? source->targets.items[0] : NULL;
  Edges returns = {0};
  Results results = target ? (Results){&returns, target->parameters.count} : frame->results;
  if (!call->function || !try_call(attempt, frame, block, results)) {
    keep_turn(attempt);
    if (!results.edges) return;
    Block *after = add_block(attempt, block->is_cold);
    add_target(attempt->program, block, after);
    Edge edge = edge_from(frame, after, source->exit);
    for (size_t index = 0; index < results.count; index++)
      PUSH(&attempt->arena, edge.values,
           target ? add_parameter_like(attempt, after, target->parameters.items[index])
                  : add_parameter(attempt->program, after, FALSE));
    PUSH(&attempt->arena, *results.edges, edge);
  }
  FOR_EACH (edge, returns) add_edge(attempt, frame, edge, target, edge.values);
}

static void run_exit(Attempt *attempt, Frame *frame, const Block *source, Block *block) {
  const Node *exit = source->exit;
  if (exit->op == OP_JUMP) {
    add_edge(attempt, frame, edge_from(frame, block, exit), source->targets.items[0],
             values_of(attempt, frame, exit->operands));
  } else if (exit->op == OP_BRANCH || exit->op == OP_SWITCH) {
    run_choice(attempt, frame, source, block);
  } else if (exit->op == OP_CALL) {
    run_call(attempt, frame, source, block);
  } else if (exit->op == OP_RETURN && frame->results.edges) {
    Edge edge = edge_from(frame, block, exit);
    edge.values = values_of(attempt, frame, exit->operands);
    PUSH(&attempt->arena, *frame->results.edges, edge);
  } else {
    copy_exit(attempt, frame, exit, block);
  }
}

// Blocks and loops.

static void run_block(Attempt *attempt, Frame *frame, const Block *source) {
  Edge edge = join_edges(attempt, frame, source);
  FOR_EACH (node, edge.values)
    frame->values[node_for_slot(frame, source, node_index)->index] = node;
  Block *block = edge.from;
  block->is_cold |= source->is_cold;
  attempt->steps += (long)source->body.count + 1;
  attempt->has_failed |= attempt->steps > STEPS_MAX;
  size_t first_new = block->body.count;
  bool goes_on = true;
  for (size_t index = 0; goes_on && index < source->body.count; index++) {
    const Node *node = source->body.items[index];
    if (node->op == OP_CLOSURE)
      index = copy_closures(attempt, frame, source->body, index, block);
    else if (!node->replacement)
      goes_on = run_operation(attempt, frame, node, block);
  }
  keep_new_operations(attempt, block, first_new);
  if (attempt->has_failed) return;
  if (goes_on)
    run_exit(attempt, frame, source, block);
  else
    set_exit(attempt->program, block, OP_UNREACHABLE, LAST(block->body)->origin, NO_NODES,
             NO_BLOCKS);
}

static void run_loop(Attempt *attempt, Frame *frame, const Loop *loop);

// Goes once through the blocks of a loop, or of the function if that is NULL.
static void run_blocks(Attempt *attempt, Frame *frame, const Loop *loop) {
  Blocks blocks = loop ? loop->blocks : frame->function->blocks;
  FOR_EACH (block, blocks) {
    if (attempt->has_failed) return;
    if (!frame->waiting[block->index].count) continue;
    const Loop *around = frame->shape->innermost[block->index];
    if (around == loop)
      run_block(attempt, frame, block);
    else
      run_loop(attempt, frame, around);
  }
}

// Whether to keep what has been made since the tally was `before`. If not, that is forgotten.
static bool accept(Attempt *attempt, Tally before) {
  const Tally *now = &attempt->tally;
  unsigned kept = now->kept - before.kept, reads = now->reads - before.reads;
  // A loop that builds something is better left for fusion.
  bool is_of_use = kept <= KEPT_WITHOUT_READS_MAX + KEPT_PER_READ * reads &&
                   (reads || now->elements == before.elements);
  if (!attempt->has_failed && is_of_use && kept <= now->saved - before.saved) return true;
  attempt->tally = before;
  attempt->has_failed = attempt->unbounded || attempt->steps > STEPS_MAX;
  return false;
}

// If it fails, the edges that it has added to other blocks are still there.
static bool try_trips(Attempt *attempt, Frame *frame, const Loop *loop, Edge entry) {
  const Block *head = loop->head;
  if (!has_known(attempt, (Nodes){entry.values.items, head->parameters.count, 0})) return false;
  Tally before = attempt->tally;
  Edge first = entry;
  first.from = add_block(attempt, entry.from->is_cold);
  Edges *trips = &frame->waiting[head->index];
  PUSH(&attempt->arena, *trips, first);
  while (trips->count && !attempt->has_failed) {
    frame->is_decided[head->index] = false;
    run_blocks(attempt, frame, loop);
    attempt->has_failed |= trips->count && !frame->is_decided[head->index];
  }
  if (!accept(attempt, before)) return false;
  end_edge(attempt, entry, first.from, NO_NODES);
  return true;
}

static void keep_loop(Attempt *attempt, Frame *frame, const Loop *loop, Edge entry) {
  size_t count = loop->head->parameters.count;
  Block *head = add_block(attempt, entry.from->is_cold);
  end_edge(attempt, entry, head, (Nodes){entry.values.items, count, 0});
  entry.from = head;
  entry.values = copy_nodes(attempt->program, entry.values);
  FOR_EACH (parameter, loop->head->parameters)
    entry.values.items[parameter_index] = add_parameter_like(attempt, head, parameter);
  Edges *trips = &frame->waiting[loop->head->index];
  PUSH(&attempt->arena, *trips, entry);
  keep_turn(attempt);
  run_blocks(attempt, frame, loop);
  FOR_EACH (edge, *trips) end_edge(attempt, edge, head, (Nodes){edge.values.items, count, 0});
  *trips = (Edges){0};
}

static void run_loop(Attempt *attempt, Frame *frame, const Loop *loop) {
  Edge entry = join_edges(attempt, frame, loop->head);
  size_t bytes = frame->function->blocks.count * sizeof(Edges);
  Edges *waiting_before = arena_copy(&attempt->arena, frame->waiting, bytes);
  if (try_trips(attempt, frame, loop, entry) || attempt->has_failed) return;
  memcpy(frame->waiting, waiting_before, bytes);
  keep_loop(attempt, frame, loop, entry);
}

// Calls.

static const Frame *find_frame(const Frame *frame, const Function *function) {
  while (frame && frame->function != function) frame = frame->caller;
  return frame;
}

static bool can_unfold(Attempt *attempt, Function *callee, const Node *call) {
  return !callee->runs_once && is_in_program(attempt->program, callee) &&
         callee->size <= FUNCTION_SIZE_MAX && attempt->depth < DEPTH_MAX &&
         call->origin->depth < 2 * DEPTH_MAX &&
         shape_of(&attempt->unfolder->shapes, callee)->is_reducible;
}

static Block *run_function(Attempt *attempt, const Frame *caller, Node *call, Results results) {
  Function *callee = call->function;
  Frame frame = new_frame(attempt, callee, caller, call->origin);
  frame.results = results;
  if (callee->self) frame.values[callee->self->index] = operand(call, 0);
  Block *start = add_block(attempt, call->block->is_cold);
  add_edge(attempt, &frame, (Edge){start, call, call->origin, NO_NODES}, callee->entry,
           operands_from(call, 1));
  attempt->tally.saved += WORTH_OF_CALL;
  attempt->depth++;
  run_blocks(attempt, &frame, NULL);
  attempt->depth--;
  return start;
}

// The first block of the code that does the call, or NULL.
static Block *unfolded_call(Attempt *attempt, const Frame *caller, Node *call, Results results) {
  Function *callee = call->function;
  if (attempt->has_failed || !has_known(attempt, used_operands(call))) return NULL;
  const Frame *earlier = find_frame(caller, callee);
  if (earlier && earlier->inlining.call) {
    // Something known must have decided that the recursion goes on.
    bool goes_on =
        earlier->decisions < attempt->tally.decisions && can_unfold(attempt, callee, call);
    Block *start = goes_on ? run_function(attempt, caller, call, results) : NULL;
    if (start && !attempt->has_failed) return start;
    attempt->has_failed = true;
    if (!attempt->unbounded) attempt->unbounded = callee;
    return NULL;
  }
  if (!can_unfold(attempt, callee, call)) return NULL;
  Tally before = attempt->tally;
  size_t results_before = results.edges ? results.edges->count : 0;
  Block *start = run_function(attempt, caller, call, results);
  if (attempt->unbounded == callee) attempt->unbounded = NULL;
  if (accept(attempt, before)) return start;
  if (results.edges) results.edges->count = results_before;
  return NULL;
}

static bool try_call(Attempt *attempt, const Frame *caller, Block *block, Results results) {
  Block *start = unfolded_call(attempt, caller, block->exit, results);
  if (start) set_jump(attempt->program, block, block->exit->origin, start, NO_NODES);
  return start;
}

// Whole attempts.

static Attempt begin_attempt(Unfolder *unfolder, Allowance allowance) {
  Program *program = unfolder->knowledge->program;
  if (!unfolder->holder) unfolder->holder = new_function(program, FALSE, NULL);
  return (Attempt){.unfolder = unfolder,
                   .program = program,
                   .allowance = allowance,
                   .has_failed = unfolder->fuel <= 0 || program->inlining_fuel <= 0};
}

static bool is_straight_enough(const Attempt *attempt) {
  return !attempt->allowance.must_be_straight || !attempt->tally.turns;
}

static bool end_attempt(Attempt *attempt, Function *host, bool is_kept) {
  attempt->unfolder->fuel -= attempt->steps;
  if (is_kept) {
    attempt->program->inlining_fuel -= attempt->tally.kept;
    host->size += attempt->tally.kept;
    forget_shape(&attempt->unfolder->shapes, host);
    // A copy of a constructor is not another constructor.
    attempt->unfolder->knowledge->makers = (Map){0};
  } else if (attempt->steps) {
    recount_uses(host);
  }
  arena_free(&attempt->arena);
  return is_kept;
}

bool unfold_call(Unfolder *unfolder, Block *block, Allowance allowance) {
  const Function *callee = block->exit->function;
  uintptr_t wasted = (uintptr_t)map_get(&unfolder->wasted, callee);
  if (wasted >= WASTED_MAX) return false;
  Attempt attempt = begin_attempt(unfolder, allowance);
  Block *target = block->targets.count ? block->targets.items[0] : NULL;
  Edges returns = {0};
  Results results = target ? (Results){&returns, target->parameters.count} : (Results){0};
  Block *start = unfolded_call(&attempt, NULL, block->exit, results);
  bool is_kept = start && is_straight_enough(&attempt);
  if (is_kept) {
    FOR_EACH (edge, returns) end_edge(&attempt, edge, target, edge.values);
    set_jump(attempt.program, block, block->exit->origin, start, NO_NODES);
  } else if (attempt.steps) {
    map_put(unfolder->knowledge->arena, &unfolder->wasted, callee,
            FROM_BITS(wasted + (uintptr_t)attempt.steps));
  }
  return end_attempt(&attempt, block->function, is_kept);
}

// What the loop has defined is defined anew on each way out.
static void leave_loop(Attempt *attempt, const Frame *frame, const Loop *loop, Block *target) {
  size_t count = target->parameters.count;
  FOR_EACH (edge, frame->waiting[target->index]) {
    FOR_EACH (live, frame->shape->live[target->index])
      if (loop_contains(loop, live->block))
        append_node(attempt->program, edge.from, OP_COPY, edge.origin,
                    NODES(edge.values.items[count + live_index]))
            ->redefines = live;
    end_edge(attempt, edge, target, (Nodes){edge.values.items, count, 0});
  }
}

bool unfold_loop(Unfolder *unfolder, const Loop *loop, Allowance allowance) {
  Attempt attempt = begin_attempt(unfolder, allowance);
  Block *preheader = loop->head->dominator;
  Function *host = preheader->function;
  Node *jump = preheader->exit;
  if (attempt.has_failed) return false;
  Frame frame = new_frame(&attempt, host, NULL, NULL);
  Block *start = add_block(&attempt, preheader->is_cold);
  add_edge(&attempt, &frame, edge_from(&frame, start, jump), loop->head, jump->operands);
  bool is_kept = try_trips(&attempt, &frame, loop, join_edges(&attempt, &frame, loop->head)) &&
                 is_straight_enough(&attempt);
  if (is_kept) {
    FOR_EACH (target, host->blocks) leave_loop(&attempt, &frame, loop, target);
    set_jump(attempt.program, preheader, jump->origin, start, NO_NODES);
  }
  if (!end_attempt(&attempt, host, is_kept)) return false;
  repair_definitions(attempt.program, host);
  return true;
}
