// Hands inner loops to the C compiler's vectorizer.
//
//   loop(t, sum):                    loop(t, sum, pause):
//     if t >= n: leave        =>       if t >= pause:
//     loop(t + 1, sum + a[t])            if t >= n: leave
//                                        t, sum = kernel(t, n, sum, a)
//                                        loop(t, sum, min(n, t + 8192))
//                                      loop(t + 1, sum + a[t], pause)
//
// A kernel (ir/kernel.h) does stretches of trips for as long as all of them would have stayed on
// the loop's fast path, and returns the loop's variables as they are then. The loop itself stays,
// so overflow, other types, errors and early exits are still dealt with there, in the same trip as
// ever. After a while it pauses to let the kernel try again.
#include "ir/graph.h"
#include "optimize/loops/kernel_plan.h"
#include "optimize/loops/loop_notes.h"
#include "optimize/passes.h"
#include "optimize/tools/clone.h"
#include "optimize/tools/effects.h"
#include "runtime/text/symbol.h"

// A kernel that keeps failing wastes little more than a stretch in this many trips.
enum { TRIPS_BETWEEN_TRIES = 2 * KERNEL_STRETCH };

static Node *operate(Extraction *extraction, Block *block, PrimitiveId id, Node *left,
                     Node *right) {
  Node *node =
      append_primitive(extraction->program, block, id, extraction->origin, NODES(left, right));
  node->proven = PROVEN_OPERANDS;
  node->representation = node->primitive->returns;
  node->type = type_of_kinds(type_descriptions[node->primitive->result].kinds);
  return node;
}

static Node *number(const Extraction *extraction, int64_t amount) {
  return constant_node(extraction->program, make_fixnum(amount));
}

// Whether the first comes before the second, in the direction of the counter.
static Node *precedes(Extraction *extraction, Block *block, Node *first, Node *second) {
  return operate(extraction, block,
                 direction(extraction) > 0 ? PRIMITIVE_fixnum_less : PRIMITIVE_fixnum_greater,
                 first, second);
}

// Where the counter will be after so many trips, or the bound if that comes sooner.
static Node *pause_after(Extraction *extraction, Block *block, Node *counter, int64_t trips) {
  bool rises = direction(extraction) > 0;
  PrimitiveId sooner = rises ? PRIMITIVE_fixnum_min : PRIMITIVE_fixnum_max;
  // Stopping short of the last fixnums keeps the sum from overflowing.
  Node *from = operate(extraction, block, sooner, counter,
                       number(extraction, rises ? FIXNUM_MAX - trips : FIXNUM_MIN + trips));
  Node *later = operate(extraction, block, PRIMITIVE_fixnum_add, from,
                        number(extraction, trips * direction(extraction)));
  return operate(extraction, block, sooner, later, extraction->bound);
}

static void go_round(Extraction *extraction, Block *block, Nodes variables, Node *pause) {
  Program *program = extraction->program;
  add_operand(program,
              set_jump(program, block, extraction->origin, extraction->loop->head, variables),
              pause);
}

static bool is_argument(const Lane *lane) {
  return lane->op == LANE_GIVEN && !is_static(lane->given);
}

static Function *function_for_kernel(Extraction *extraction, size_t result_count) {
  Program *program = extraction->program;
  const Kernel *kernel = extraction->builder.kernel;
  const Origin *origin = extraction->test->origin;
  FOR_EACH (earlier, *extraction->functions)
    if (earlier->origin->position.offset == origin->position.offset &&
        are_same_kernels(earlier->kernel, kernel))
      return earlier;
  Function *function = new_function(program, smelt_symbol("kernel"), origin);
  PUSH(program->arena, *extraction->functions, function);
  function->is_kernel = true;
  function->kernel = kernel;
  FOR_EACH (lane, kernel->lanes) {
    if (!is_argument(lane)) continue;
    Node *parameter = add_parameter(program, function->entry, lane->given->name);
    parameter->representation = lane->given->representation;
    lane->given = parameter;
  }
  // The IR needs to know only how many results there are.
  Node *exit = set_exit(program, function->entry, OP_RETURN, origin, NO_NODES, NO_BLOCKS);
  while (exit->operands.count < result_count) add_operand(program, exit, number(extraction, 0));
  return function;
}

static Node *call_kernel(Extraction *extraction, Block *block, Block *after) {
  Program *program = extraction->program;
  Nodes arguments = {0};
  FOR_EACH (lane, extraction->builder.kernel->lanes)
    if (is_argument(lane)) PUSH(program->arena, arguments, lane->given);
  Function *function = function_for_kernel(extraction, after->parameters.count);
  Node *call = set_exit(program, block, OP_CALL, extraction->loop->head->dominator->exit->origin,
                        NODES(function->reference), BLOCKS(after));
  call->function = function;
  FOR_EACH (argument, arguments) add_operand(program, call, argument);
  return call;
}

static Node *run_kernel(Extraction *extraction, Block *block, Nodes variables) {
  Program *program = extraction->program;
  Block *after = new_block(program, block->function);
  after->is_cold = block->is_cold;
  variables = copy_nodes(program, variables);
  Places places = places_of_results(extraction);
  const Reduction *reduction = extraction->builder.kernel->reductions.items;
  FOR_EACH (variable, extraction->variables)
    if (variable.node->op == OP_LOAD) place_node(program, block, variable.node);
  FOR_EACH (place, places) {
    Node *before = extraction->variables.items[place].node;
    Node *result = add_parameter(program, after, before->name);
    if (before->op == OP_LOAD)
      append_node(program, after, OP_STORE, extraction->origin, NODES(result))->global =
          before->global;
    else
      variables.items[place] = result;
    result->representation = before->representation;
    result->type = before->type;
    if (extraction->variables.items[place].pace != PACE_VARYING) continue;
    bool is_least = reduction++->id == PRIMITIVE_fixnum_min;
    if (before->representation == AS_DOUBLE)
      variables.items[place] =
          operate(extraction, after, is_least ? PRIMITIVE_flonum_min : PRIMITIVE_flonum_max, before,
                  result);
  }
  Node *counter = variables.items[extraction->counter_place];
  go_round(extraction, after, variables,
           pause_after(extraction, after, counter, TRIPS_BETWEEN_TRIES));
  return call_kernel(extraction, block, after);
}

// What the loop does once its counter has come to the pause. Returns the call of the kernel.
static Node *write_pause(Extraction *extraction, Block *block, Nodes variables) {
  Program *program = extraction->program;
  const Kernel *kernel = extraction->builder.kernel;
  Node *counter = variables.items[extraction->counter_place];
  Node *test = copy_node(program, extraction->test, block);
  PUSH(program->arena, block->body, test);
  block =
      branch_on(program, block, test,
                extraction->loop->head->targets.items[0] == extraction->onward, extraction->out);
  block->is_cold = kernel->is_search;
  // A loop that has missed its bound goes on for ever, or until it fails.
  if (extraction->relation == IS_DIFFERENT)
    block = branch_on(program, block, precedes(extraction, block, counter, extraction->bound), true,
                      extraction->onward);
  Block *few = new_block(program, block->function);
  few->is_cold = block->is_cold;
  go_round(extraction, few, variables, extraction->bound);
  Node *soon = pause_after(extraction, block, counter, fewest_trips(kernel) - 1);
  block =
      branch_on(program, block, precedes(extraction, block, soon, extraction->bound), true, few);
  return run_kernel(extraction, block, variables);
}

static void rewrite_loop(Extraction *extraction) {
  Program *program = extraction->program;
  const Loop *loop = extraction->loop;
  const Kernel *kernel = extraction->builder.kernel;
  Block *head = loop->head;
  Block *preheader = head->dominator;
  extraction->origin = loop->latches.items[0]->exit->origin;
  Nodes variables = copy_nodes(program, head->parameters);
  Block *paused = new_block(program, head->function);
  Node *call = write_pause(extraction, paused, variables);
  if (program->journal) note_kernel(program, loop, call, extraction->provisos);

  Node *pause = add_parameter(program, head, smelt_symbol("pause"));
  pause->type = type_of_kinds(KINDS(FIXNUM));
  FOR_EACH (latch, loop->latches) add_operand(program, latch->exit, pause);
  add_operand(program, preheader->exit,
              pause_after(extraction, preheader,
                          preheader->exit->operands.items[extraction->counter_place],
                          trips_before_kernel(kernel)));
  Node *counter = variables.items[extraction->counter_place];
  Node *goes_on = kernel->reaches_bound ? precedes(extraction, head, pause, counter)
                                        : precedes(extraction, head, counter, pause);
  set_exit(program, head, OP_BRANCH, head->exit->origin, NODES(goes_on),
           kernel->reaches_bound ? BLOCKS(paused, extraction->onward)
                                 : BLOCKS(extraction->onward, paused));
}

// Marks the blocks that the function gets to without running cold code.
static unsigned mark_usual_blocks(Program *program, Arena *arena, const Function *function) {
  unsigned usual = function->entry->mark = fresh_mark(program);
  Blocks reached = {0};
  PUSH(arena, reached, function->entry);
  FOR_EACH (block, reached)
    FOR_EACH (target, block->targets) {
      if (target->is_cold || target->mark == usual) continue;
      target->mark = usual;
      PUSH(arena, reached, target);
    }
  return usual;
}

// Whether it is the copy of a loop that runs if the test before its nest has failed (nests.c).
static bool is_fallback(const Loop *loop, unsigned usual) {
  FOR_EACH (block, loop->blocks)
    FOR_EACH (node, block->body)
      if (is_indexed_access(node) && can_fail(node)) return loop->head->mark != usual;
  return false;
}

bool extract_kernels(Program *program) {
  Moment start = program->now;
  Functions kernels = {0};
  FOR_EACH (function, program->functions) {
    Arena arena = {0};
    add_preheaders(program, function);
    Loops loops = find_natural_loops(&arena, function);
    unsigned usual = mark_usual_blocks(program, &arena, function);
    FOR_EACH (loop, loops) {
      if (loop->inner.count || loop->head->is_cold || is_fallback(loop, usual)) continue;
      Extraction extraction = {program, &kernels, .loop = loop};
      if (plan_kernel(&extraction))
        rewrite_loop(&extraction);
      else if (program->journal)
        note_no_kernel(program, loop, extraction.builder.obstacle, extraction.has_trip);
    }
    arena_free(&arena);
  }
  return program->now > start;
}
