// A conditional move, where a comparison of data only picks the field or the index to go on with.
//
//   (cond ((< key here) (find (left tree)))          (if (= key here)
//         ((> key here) (find (right tree)))    =>       tree
//         (else tree))                                   (find (select (< key here)
//                                                                      (left tree) (right tree))))
//
// In a search tree, a binary search or a heap, the processor guesses such a branch wrongly half of
// the time. Both arms now run, so they may hold only loads of fields and sums of fixnums, with no
// checks. Those do no harm on the wrong side of the comparison: the type of an object never depends
// on it, and a sum that overflows just wraps round and is not chosen. The load of an element is not
// among them, since its index may be in range only on one side.
//
// Other branches are left alone. Most are predictable, and then a move only makes the processor
// wait for the comparison.
#include "ir/graph.h"
#include "optimize/numbers/comparison.h"
#include "optimize/passes.h"
#include "optimize/tools/clone.h"
#include "optimize/tools/effects.h"
#include "optimize/tools/heat.h"

enum { ARM_BLOCKS_MAX = 6, ARM_OPERATIONS_MAX = 3, MOVES_MAX = 3, STEPS_MAX = 4 };

typedef struct {
  Program *program;
  Arena arena;
  Map is_address; // the values from which the place of a load is computed
} Selection;

static bool is_field_load(const Node *node) {
  return is_primitive(node, PRIMITIVE_record_ref) || is_primitive(node, PRIMITIVE_car) ||
         is_primitive(node, PRIMITIVE_cdr);
}

// The values that a node is made from at once: its operands, or what the jumps pass to it.
static Nodes inputs_of(Selection *selection, Node *node) {
  Nodes inputs = {0};
  if (node->op == OP_PRIMITIVE && !reads_state(node)) return node->operands;
  if (node->op != OP_PARAMETER) return inputs;
  FOR_EACH (parameter, node->block->parameters)
    FOR_EACH (from, parameter == node ? node->block->predecessors : NO_BLOCKS)
      if (from->exit->op == OP_JUMP)
        PUSH(&selection->arena, inputs, from->exit->operands.items[parameter_index]);
  return inputs;
}

static void find_addresses(Selection *selection, const Function *function) {
  Nodes waiting = {0};
  FOR_EACH (block, function->blocks)
    FOR_EACH (node, block->body)
      if (is_field_load(node) || (is_indexed_access(node) && !changes_state(node)))
        PUSH(&selection->arena, waiting, node->operands.items[is_indexed_access(node)]);
  while (waiting.count) {
    Node *node = POP(waiting);
    if (map_get(&selection->is_address, node)) continue;
    map_put(&selection->arena, &selection->is_address, node, node);
    Nodes inputs = inputs_of(selection, node);
    FOR_EACH (input, inputs) PUSH(&selection->arena, waiting, input);
  }
}

// Whether the value has just been loaded, or computed from what has, as opposed to being a counter.
static bool is_data(Selection *selection, Node *node, unsigned steps) {
  if (node->op == OP_PRIMITIVE && reads_state(node)) return node->block->is_in_loop;
  if (!steps || is_static(node) || (node->op == OP_PARAMETER && node->block->is_loop_head))
    return false;
  Nodes inputs = inputs_of(selection, node);
  FOR_EACH (input, inputs)
    if (is_data(selection, input, steps - 1)) return true;
  return false;
}

// Where a comparison leads.

typedef enum { BELOW, EQUAL, ABOVE, OUTCOME_COUNT } Outcome;

static bool allows(Relation relation, Outcome outcome) {
  static const bool table[][OUTCOME_COUNT] = {
      [IS_BELOW] = {true, false, false},    [IS_AT_MOST] = {true, true, false},
      [IS_ABOVE] = {false, false, true},    [IS_AT_LEAST] = {false, true, true},
      [IS_DIFFERENT] = {true, false, true}, [IS_EQUAL] = {false, true, false}};
  return table[relation][outcome];
}

// The block that is reached, past all further tests of the same two fixnums.
static Block *follow_outcome(Program *program, Block *block, Comparison first, Outcome outcome) {
  for (Comparison asked = first;;) {
    Block *next = block->targets.items[!allows(asked.relation, outcome)];
    Node *test = next->exit->op == OP_BRANCH ? next->exit->operands.items[0] : NULL;
    if (next->index <= block->index || next->body.count != 1 || next->body.items[0] != test ||
        test->uses != 1)
      return next;
    asked = read_comparison(program, test, true);
    if (asked.left == first.right) asked = mirror_comparison(asked);
    if (asked.left != first.left || asked.right != first.right) return next;
    block = next;
  }
}

// The arms.

static bool may_run_early(const Node *node) {
  return !can_fail(node) && (is_field_load(node) || is_primitive(node, PRIMITIVE_fixnum_add) ||
                             is_primitive(node, PRIMITIVE_fixnum_subtract));
}

// The blocks that follow one another by jumps. All but the last may be run early.
static Blocks follow_arm(Selection *selection, const Block *from, Block *block) {
  Blocks arm = {0};
  for (size_t operations = 0;; from = block, block = block->targets.items[0]) {
    PUSH(&selection->arena, arm, block);
    operations += block->body.count;
    bool goes_on = block->exit->op == OP_JUMP && block->index > from->index && !block->is_cold &&
                   !block->is_loop_head && arm.count < ARM_BLOCKS_MAX &&
                   operations <= ARM_OPERATIONS_MAX;
    FOR_EACH (node, block->body) goes_on &= may_run_early(node);
    if (!goes_on) return arm;
  }
}

// Cuts both arms short of the first block that they share, and returns that; or else NULL.
static Block *find_join(Blocks *first, Blocks *second) {
  FOR_EACH (one, *first)
    FOR_EACH (other, *second) {
      if (one != other) continue;
      first->count = one_index;
      second->count = other_index;
      return one_index && other_index ? one : NULL;
    }
  return NULL;
}

// What the arm passes to the join. If there is a `host`, its operations are copied to the end of
// that.
static Nodes run_arm(Selection *selection, Blocks arm, Block *host) {
  Map values = {0};
  Nodes passed = {0};
  FOR_EACH (block, arm) {
    FOR_EACH (parameter, block->parameters)
      map_put(&selection->arena, &values, parameter, passed.items[parameter_index]);
    FOR_EACH (node, host ? block->body : NO_NODES) {
      Node *copy = copy_node(selection->program, node, host);
      FOR_EACH (used, node->operands)
        if (map_get(&values, used)) set_operand(copy, used_index, map_get(&values, used));
      place_node(selection->program, host, copy);
      map_put(&selection->arena, &values, node, copy);
    }
    passed = NO_NODES;
    FOR_EACH (used, block->exit->operands)
      PUSH(&selection->arena, passed, map_get(&values, used) ? map_get(&values, used) : used);
  }
  return passed;
}

// The first arm is taken if `left` is less than `right`.
typedef struct {
  PrimitiveId move;
  Node *left, *right;
  Blocks arms[2];
  Block *join;
} Choice;

static bool plan_choice(Selection *selection, Choice *choice, const Block *block, Block *if_less,
                        Block *otherwise) {
  choice->arms[0] = follow_arm(selection, block, if_less);
  choice->arms[1] = follow_arm(selection, block, otherwise);
  choice->join = find_join(&choice->arms[0], &choice->arms[1]);
  if (!choice->join) return false;
  Nodes first = run_arm(selection, choice->arms[0], NULL);
  Nodes second = run_arm(selection, choice->arms[1], NULL);
  size_t moves = 0;
  bool picks_address = false;
  FOR_EACH (parameter, choice->join->parameters) {
    const Node *one = first.items[parameter_index];
    const Node *other = second.items[parameter_index];
    if (one == other) continue;
    if (parameter->representation != AS_VALUE || one->representation != AS_VALUE ||
        other->representation != AS_VALUE)
      return false;
    moves++;
    picks_address |= map_get(&selection->is_address, parameter) != NULL;
  }
  return picks_address && moves <= MOVES_MAX;
}

static void make_choice(Selection *selection, const Choice *choice, Block *block,
                        const Origin *origin) {
  Program *program = selection->program;
  Nodes first = run_arm(selection, choice->arms[0], block);
  Nodes second = run_arm(selection, choice->arms[1], block);
  FOR_EACH (parameter, choice->join->parameters) {
    Node **chosen = &first.items[parameter_index];
    if (*chosen == second.items[parameter_index]) continue;
    *chosen = append_primitive(
        program, block, choice->move, origin,
        NODES(choice->left, choice->right, *chosen, second.items[parameter_index]));
    (*chosen)->proven = PROVEN_OPERANDS;
    (*chosen)->type = parameter->type;
  }
  set_jump(program, block, origin, choice->join, first);
}

static bool select_by_fixnums(Selection *selection, Block *block, Comparison comparison) {
  Program *program = selection->program;
  const Origin *origin = block->exit->origin;
  Block *ends[OUTCOME_COUNT];
  for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
    ends[outcome] = follow_outcome(program, block, comparison, outcome);
  if (ends[EQUAL] == ends[BELOW]) {
    comparison = mirror_comparison(comparison);
    ends[BELOW] = ends[ABOVE];
    ends[ABOVE] = ends[EQUAL];
  }
  Choice choice = {PRIMITIVE_fixnum_select, .left = comparison.left, .right = comparison.right};
  if (!plan_choice(selection, &choice, block, ends[BELOW], ends[ABOVE])) return false;
  if (ends[EQUAL] != ends[ABOVE]) {
    Node *test = append_primitive(program, block, PRIMITIVE_is_eq, origin,
                                  NODES(comparison.left, comparison.right));
    test->representation = AS_BOOL;
    block = branch_on(program, block, test, false, ends[EQUAL]);
  }
  make_choice(selection, &choice, block, origin);
  return true;
}

// Because of NaN, no other comparison of flonums is the opposite of one of these two.
static bool select_by_flonums(Selection *selection, Block *block, const Node *test) {
  bool is_swapped = is_primitive(test, PRIMITIVE_flonum_greater);
  Choice choice = {PRIMITIVE_flonum_select, .left = test->operands.items[is_swapped],
                   .right = test->operands.items[!is_swapped]};
  if (!plan_choice(selection, &choice, block, block->targets.items[0], block->targets.items[1]))
    return false;
  make_choice(selection, &choice, block, block->exit->origin);
  return true;
}

static bool select_in_block(Selection *selection, Block *block) {
  if (block->exit->op != OP_BRANCH || !block->is_in_loop || heat_of(block) == HEAT_COLD)
    return false;
  Node *test = block->exit->operands.items[0];
  if (test->op != OP_PRIMITIVE || !is_data(selection, test, STEPS_MAX)) return false;
  if (is_primitive(test, PRIMITIVE_flonum_less) || is_primitive(test, PRIMITIVE_flonum_greater))
    return select_by_flonums(selection, block, test);
  Comparison comparison = read_comparison(selection->program, test, true);
  return comparison.left && test->primitive->arguments[0] == TYPE_FIXNUM &&
         select_by_fixnums(selection, block, comparison);
}

bool select_without_branching(Program *program) {
  bool has_changed = false;
  FOR_EACH (function, program->functions) {
    if (!find_loops(function)) continue;
    Selection selection = {.program = program};
    find_addresses(&selection, function);
    FOR_EACH (block, function->blocks) has_changed |= select_in_block(&selection, block);
    arena_free(&selection.arena);
  }
  return has_changed;
}
