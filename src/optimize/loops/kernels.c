// Hands simple inner loops to the C compiler's vectorizer.
//
//   loop(t): while t < n:            t = kernel(t, n, a, b, c), which does as many trips as it can
//     c[t] = a[t] + b[t]      =>     loop(t): as before, for whatever is left
//
// A kernel is a function whose body is one trip of the loop's fast path, with `%require` for each
// guard on that path. emit/kernel.c makes it a C loop that does a stretch of trips only if all
// their guards hold, and returns the number of the first trip that it did not do. The loop itself
// stays, so overflow, other types and errors are still dealt with there.
#include "ir/graph.h"
#include "optimize/flow/flow.h"
#include "optimize/loops/loop_notes.h"
#include "optimize/passes.h"
#include "optimize/tools/clone.h"
#include "optimize/tools/effects.h"
#include "runtime/text/symbol.h"

// Fewer trips than this do not repay the call.
enum { TRIPS_MIN = 12, OPERATIONS_MAX = 120 };

typedef struct {
  Program *program;
  Arena arena;
  const Loop *loop;
  Function *kernel;
  Map inside;          // from the loop's nodes, and the invariants, to the kernel's
  Nodes arguments;     // for the kernel's parameters
  Nodes strides;       // the invariants that it takes to be 1
  const Node *strided; // an access that has such a stride
  Node *counter;       // the kernel's
  bool stores;
  bool has_trip; // every operation has gone into the kernel
  Obstacle obstacle;
} Extraction;

static Node *pass_in(Extraction *extraction, Node *outside) {
  Node *parameter = add_parameter(extraction->program, extraction->kernel->entry, outside->name);
  parameter->representation = outside->representation;
  parameter->type = outside->type;
  PUSH(&extraction->arena, extraction->arguments, outside);
  return parameter;
}

static void identify(Extraction *extraction, const Node *node, Node *inside) {
  map_put(&extraction->arena, &extraction->inside, node, inside);
}

static Node *translate(Extraction *extraction, Node *node) {
  if (is_static(node)) return node;
  if (!map_get(&extraction->inside, node)) identify(extraction, node, pass_in(extraction, node));
  return map_get(&extraction->inside, node);
}

static bool varies(const Extraction *extraction, const Node *node) {
  bool does_vary = node == extraction->counter || reads_state(node);
  FOR_EACH (used, node->operands) does_vary = does_vary || varies(extraction, used);
  return does_vary;
}

// Whether the index is linear in the counter. A stride that is not a constant is taken to be 1.
static bool make_linear(Extraction *extraction, Node *index) {
  if (index == extraction->counter || !varies(extraction, index)) return true;
  if (is_primitive(index, PRIMITIVE_fixnum_add) || is_primitive(index, PRIMITIVE_fixnum_subtract))
    return make_linear(extraction, index->operands.items[0]) &&
           make_linear(extraction, index->operands.items[1]);
  if (!is_primitive(index, PRIMITIVE_fixnum_multiply)) return false;
  size_t side = varies(extraction, index->operands.items[0]);
  Node *stride = index->operands.items[side];
  if (stride->op == OP_PARAMETER && stride != extraction->counter) {
    PUSH(&extraction->arena, extraction->strides, stride);
    index->operands.items[side] = constant_node(extraction->program, make_fixnum(1));
  }
  return index->operands.items[side]->op == OP_CONSTANT &&
         make_linear(extraction, index->operands.items[!side]);
}

static void require(Extraction *extraction, Node *test) {
  append_primitive(extraction->program, extraction->kernel->entry, PRIMITIVE_kernel_guard,
                   test->origin, NODES(test));
}

static bool is_vectorizable(const Node *node) {
  // Nothing in a kernel may box its result, as all would if representations had not been chosen.
  if (!has_vector_form(node) || node->representation != node->primitive->returns) return false;
  // An access is made before any guard has been looked at, so it must be known to be sound.
  return !is_indexed_access(node) ||
         (node->proven & PROVEN_IN_RANGE && !needs_check(node, 0) && !needs_check(node, 1));
}

static const char *complaint_about(const Node *node) {
  if (is_indexed_access(node)) return "has checks that could not be made before the loop";
  if (is_generic_arithmetic(node)) return "works on numbers of a type that is not known";
  return node->op == OP_LOAD ? "is read again on each trip" : "has no vector instruction";
}

static bool add_operation(Extraction *extraction, Node *node) {
  Block *body = extraction->kernel->entry;
  if (!is_vectorizable(node)) return give_up(&extraction->obstacle, node, complaint_about(node));
  if (body->body.count > OPERATIONS_MAX)
    return give_up(&extraction->obstacle, node, "comes after too many other operations");
  Node *copy = copy_node(extraction->program, node, body);
  FOR_EACH (used, copy->operands) copy->operands.items[used_index] = translate(extraction, used);
  // In a kernel a test may say no where the real one says yes, which is harmless only in a guard.
  FOR_EACH (used, copy->operands)
    if (used->op == OP_PRIMITIVE && used->representation == AS_BOOL)
      return give_up(&extraction->obstacle, node, "uses the result of a test as a value");
  PUSH(extraction->program->arena, body->body, copy);
  identify(extraction, node, copy);
  extraction->stores |= changes_state(node);
  if (!is_indexed_access(node)) return true;
  size_t stride_count = extraction->strides.count;
  if (copy->operands.items[0]->op == OP_PRIMITIVE ||
      !make_linear(extraction, copy->operands.items[1]))
    return give_up(&extraction->obstacle, node, "does not step evenly through one array");
  if (!stride_count && extraction->strides.count) extraction->strided = node;
  return true;
}

// Follows the fast path from `block`, and returns the jump that ends it, or NULL.
static const Node *add_trip(Extraction *extraction, Block *block) {
  for (size_t steps = 0;
       steps < extraction->loop->blocks.count && loop_contains(extraction->loop, block); steps++) {
    FOR_EACH (node, block->body)
      if (!add_operation(extraction, node)) return NULL;
    Node *exit = block->exit;
    if (exit->op != OP_JUMP && (exit->op != OP_BRANCH || block->targets.items[0]->is_cold ||
                                !block->targets.items[1]->is_cold)) {
      give_up(&extraction->obstacle, exit, "is a conditional");
      return NULL;
    }
    block = block->targets.items[0];
    if (block == extraction->loop->head) return exit->op == OP_JUMP ? exit : NULL;
    if (exit->op == OP_BRANCH) require(extraction, translate(extraction, exit->operands.items[0]));
    FOR_EACH (parameter, block->parameters)
      identify(extraction, parameter, translate(extraction, exit->operands.items[parameter_index]));
  }
  return NULL;
}

// Whether the trip adds one to the counter and leaves the other variables as they were.
static bool only_counts(Extraction *extraction, const Node *jump) {
  FOR_EACH (parameter, extraction->loop->head->parameters) {
    const Node *before = translate(extraction, parameter);
    const Node *after = translate(extraction, jump->operands.items[parameter_index]);
    while (is_primitive(after, PRIMITIVE_flonum_identity)) after = after->operands.items[0];
    bool adds_one = is_primitive(after, PRIMITIVE_fixnum_add) &&
                    after->operands.items[0] == before &&
                    after->operands.items[1] == constant_node(extraction->program, make_fixnum(1));
    const Node *next = jump->operands.items[parameter_index];
    if (before == extraction->counter ? !adds_one : after != before)
      return give_up(&extraction->obstacle, next->op == OP_PRIMITIVE ? next : jump,
                     before == extraction->counter ? "does not count up by one"
                                                   : "carries a value from one trip to the next");
  }
  return true;
}

static void call_kernel(Extraction *extraction, size_t counter_place) {
  Program *program = extraction->program;
  Block *block = extraction->loop->head->dominator;
  Node *jump = block->exit;
  const Origin *origin = jump->origin;
  Block *scalar = new_block(program, block->function);
  set_jump(program, scalar, origin, extraction->loop->head, jump->operands);
  Node **arguments = extraction->arguments.items;
  Nodes tests = {0};
  Node *trips = append_primitive(program, block, PRIMITIVE_fixnum_subtract, origin,
                                 NODES(arguments[1], arguments[0]));
  trips->proven = PROVEN_OPERANDS;
  PUSH(&extraction->arena, tests,
       append_primitive(program, block, PRIMITIVE_fixnum_less, origin,
                        NODES(arguments[0], arguments[1])));
  PUSH(&extraction->arena, tests,
       append_primitive(program, block, PRIMITIVE_fixnum_at_least, origin,
                        NODES(trips, constant_node(program, make_fixnum(TRIPS_MIN)))));
  FOR_EACH (stride, extraction->strides)
    FOR_EACH (parameter, extraction->kernel->entry->parameters)
      if (parameter == stride)
        PUSH(&extraction->arena, tests,
             append_primitive(
                 program, block, PRIMITIVE_is_eq, origin,
                 NODES(arguments[parameter_index], constant_node(program, make_fixnum(1)))));
  FOR_EACH (test, tests) {
    test->proven = PROVEN_OPERANDS;
    test->representation = AS_BOOL;
    block = branch_on(program, block, test, true, scalar);
  }
  Block *after = new_block(program, block->function);
  set_jump(program, after, origin, extraction->loop->head, jump->operands)
      ->operands.items[counter_place] = add_parameter(program, after, FALSE);
  Node *call = set_exit(program, block, OP_CALL, origin, NODES(extraction->kernel->reference),
                        BLOCKS(after));
  call->function = extraction->kernel;
  FOR_EACH (argument, extraction->arguments) add_operand(program, call, argument);
  if (program->journal) note_kernel(program, extraction->loop, call, extraction->strided);
}

static bool extract_kernel(Extraction *extraction) {
  const Block *head = extraction->loop->head;
  give_up(&extraction->obstacle, head->exit,
          "does not begin each trip by testing a counter that goes up to a fixed bound");
  const Node *test = head->exit->op == OP_BRANCH ? head->exit->operands.items[0] : NULL;
  if (!test || test->block != head || can_fail(test) || head->is_cold) return false;
  bool goes_on_if_true = is_primitive(test, PRIMITIVE_fixnum_less);
  if (!goes_on_if_true && !is_primitive(test, PRIMITIVE_fixnum_at_least) &&
      !is_primitive(test, PRIMITIVE_fixnum_equal))
    return false;
  Nodes starts = head->dominator->exit->operands;
  size_t counter_place = 0;
  while (counter_place < starts.count &&
         head->parameters.items[counter_place] != test->operands.items[0])
    counter_place++;
  // The bound may be one of the loop's variables, since `only_counts` sees that they do not change.
  Node *bound = test->operands.items[1];
  FOR_EACH (parameter, head->parameters)
    if (parameter == test->operands.items[1] && parameter_index != counter_place)
      bound = starts.items[parameter_index];
  if (counter_place == starts.count || loop_contains(extraction->loop, bound->block)) return false;

  Function *kernel = extraction->kernel =
      new_function(extraction->program, smelt_symbol("kernel"), test->origin);
  kernel->is_kernel = true;
  extraction->counter = pass_in(extraction, starts.items[counter_place]);
  pass_in(extraction, bound);
  FOR_EACH (parameter, head->parameters)
    identify(extraction, parameter,
             parameter_index == counter_place
                 ? extraction->counter
                 : translate(extraction, starts.items[parameter_index]));
  FOR_EACH (node, head->body)
    if (node != test && (has_effect(node) || !add_operation(extraction, node))) return false;
  const Node *jump =
      test->uses == 1 ? add_trip(extraction, head->targets.items[!goes_on_if_true]) : NULL;
  extraction->has_trip = jump != NULL;
  if (!jump || !only_counts(extraction, jump)) return false;
  if (!extraction->stores) return give_up(&extraction->obstacle, NULL, NULL);
  set_exit(extraction->program, kernel->entry, OP_RETURN, test->origin, NODES(extraction->counter),
           NO_BLOCKS);
  call_kernel(extraction, counter_place);
  return true;
}

bool extract_kernels(Program *program) {
  Moment start = program->now;
  FOR_EACH (function, program->functions) {
    Arena arena = {0};
    add_preheaders(program, function);
    Loops loops = find_natural_loops(&arena, function);
    FOR_EACH (loop, loops) {
      Extraction extraction = {.program = program, .loop = loop};
      if (!extract_kernel(&extraction) && program->journal)
        note_no_kernel(program, loop, extraction.obstacle, extraction.has_trip);
      arena_free(&extraction.arena);
    }
    arena_free(&arena);
  }
  return program->now > start;
}
