// A loop variable that is guessed to be a flonum, but starts as an exact constant, starts as a
// flonum too. A second variable remembers the constant until the first is given another value.
//
//   (let loop ((sum 0))               (let loop ((sum 0.0) (exact 0))
//     (if done                          (if done
//         sum                   =>          (or exact sum)
//         (loop (+ sum x))))                (loop (+ (or exact sum) x) #f)))
//
// Otherwise the first trip would fail its guard and be done in generic code, and that is much of a
// short loop. Every use gets the true value, so this changes no result. But where the other operand
// is a flonum the constant would be converted anyway, so the fast path takes `sum` without a test.
// It is then a partial result, like those of words.c.
#include "optimize/numbers/exact_starts.h"

#include "ir/graph.h"
#include "optimize/tools/effects.h"
#include "runtime/numbers/flonum.h"

typedef struct {
  Program *program;
  const Guess *guesses;
  bool *is_wanted_flonum; // by node index, as is the next
  Node **exacts;          // for a parameter that is split, its second variable
  Nodes split;
  Nodes partial, whole; // the operations that give a true value
} Splitting;

static Node *exact_of(const Splitting *splitting, const Node *node) {
  return node->op == OP_PARAMETER ? splitting->exacts[node->index] : NULL;
}

// Whether it is guessed to take two flonums, and would do the same if one were a small fixnum.
static bool converts_operand(const Splitting *splitting, const Node *user) {
  const Guess *guess = &splitting->guesses[user->index];
  if (!guess->fast || user->operands.count != 2 || guess->wants[0] != TYPE_FLONUM ||
      guess->wants[1] != TYPE_FLONUM)
    return false;
  return guess->fast == PRIMITIVE_flonum_add || guess->fast == PRIMITIVE_flonum_subtract ||
         guess->fast == PRIMITIVE_flonum_multiply || is_ordering(user->primitive);
}

// A sum may pass through joins and inner loops on its way to the addition.
static void find_wanted_flonums(Splitting *splitting, Nodes numbered) {
  for (size_t index = numbered.count; index--;) {
    const Node *node = numbered.items[index];
    FOR_EACH (used, node->operands) {
      if (used->op != OP_PARAMETER) continue;
      const Node *receiver =
          node->op == OP_JUMP ? node->block->targets.items[0]->parameters.items[used_index] : NULL;
      splitting->is_wanted_flonum[used->index] |=
          receiver ? splitting->is_wanted_flonum[receiver->index]
                   : converts_operand(splitting, node) && !is_ordering(node->primitive);
    }
  }
}

// Splits the parameters of loops that get a constant, and whatever those are passed on to.
static void choose_parameters(Splitting *splitting, Arena *arena, Nodes numbered) {
  for (size_t count = SIZE_MAX; count != splitting->split.count;) {
    count = splitting->split.count;
    FOR_EACH (jump, numbered) {
      Block *target = jump->op == OP_JUMP ? jump->block->targets.items[0] : NULL;
      for (size_t index = 0; target && index < jump->operands.count; index++) {
        Node *argument = jump->operands.items[index], *parameter = target->parameters.items[index];
        bool starts = target->is_loop_head && converts_exactly(argument) &&
                      splitting->is_wanted_flonum[parameter->index];
        if (exact_of(splitting, parameter) || !(starts || exact_of(splitting, argument)) ||
            !takes_only_jumps(target))
          continue;
        Node *exact = new_node(splitting->program, OP_PARAMETER, NULL);
        exact->block = target;
        exact->type = type_of_kinds(KINDS(FIXNUM) | KINDS_FALSE);
        splitting->exacts[parameter->index] = exact;
        PUSH(arena, splitting->split, parameter);
      }
    }
  }
}

static void take_true_value(Splitting *splitting, Arena *arena, Node *user, size_t index,
                            bool is_partial) {
  Node *used = user->operands.items[index];
  Node *whole = append_primitive(splitting->program, user->block, PRIMITIVE_exact_or_number,
                                 user->origin, NODES(used, exact_of(splitting, used)));
  whole->type = used->type;
  set_operand(user, index, whole);
  PUSH(arena, *(is_partial ? &splitting->partial : &splitting->whole), whole);
}

static void rewrite_uses(Splitting *splitting, Arena *arena, Node *user) {
  bool has_partial = false; // at most one operand may be, or both might be exact
  FOR_EACH (used, user->operands) {
    if (!exact_of(splitting, used)) continue;
    bool is_partial = !has_partial && converts_operand(splitting, user);
    has_partial |= is_partial;
    take_true_value(splitting, arena, user, used_index, is_partial);
  }
}

static void rewrite_jump(Splitting *splitting, Arena *arena, Node *jump) {
  Program *program = splitting->program;
  FOR_EACH (parameter, jump->block->targets.items[0]->parameters) {
    Node *argument = jump->operands.items[parameter_index];
    Node *exact = exact_of(splitting, argument);
    if (!exact_of(splitting, parameter)) {
      if (exact) take_true_value(splitting, arena, jump, parameter_index, false);
    } else if (converts_exactly(argument)) {
      set_operand(jump, parameter_index,
                  constant_node(program, make_flonum((double)fixnum_value(argument->constant))));
      add_operand(program, jump, argument);
    } else {
      add_operand(program, jump, exact ? exact : constant_node(program, FALSE));
    }
  }
}

static void rewrite_block(Splitting *splitting, Arena *arena, Block *block) {
  Nodes body = block->body;
  block->body = NO_NODES;
  FOR_EACH (node, body) {
    // Closures that may refer to one another stay together, after whatever is appended for them.
    for (size_t index = node_index + 1;
         node->op == OP_CLOSURE && index < body.count && body.items[index]->op == OP_CLOSURE;
         index++)
      rewrite_uses(splitting, arena, body.items[index]);
    rewrite_uses(splitting, arena, node);
    place_node(splitting->program, block, node);
  }
  (block->exit->op == OP_JUMP ? rewrite_jump : rewrite_uses)(splitting, arena, block->exit);
}

static void add_second_variables(Splitting *splitting, Block *block) {
  Nodes first_ones = block->parameters;
  FOR_EACH (parameter, first_ones) {
    if (!exact_of(splitting, parameter)) continue;
    PUSH(splitting->program->arena, block->parameters, exact_of(splitting, parameter));
    parameter->type = (Type){.kinds = parameter->type.kinds | KINDS(FLONUM),
                             .record = parameter->type.record,
                             .hints = parameter->type.hints};
  }
}

void split_exact_starts(Arena *arena, Function *function, Nodes *numbered, Guess **guesses) {
  Nodes old = *numbered;
  Splitting splitting = {.program = function->program,
                         .guesses = *guesses,
                         .is_wanted_flonum = NEW_ARRAY(arena, bool, old.count),
                         .exacts = NEW_ARRAY(arena, Node *, old.count)};
  find_wanted_flonums(&splitting, old);
  choose_parameters(&splitting, arena, old);
  if (!splitting.split.count) return;
  FOR_EACH (block, function->blocks) rewrite_block(&splitting, arena, block);
  FOR_EACH (block, function->blocks) add_second_variables(&splitting, block);

  *numbered = number_nodes(arena, function);
  *guesses = NEW_ARRAY(arena, Guess, numbered->count);
  FOR_EACH (node, old) (*guesses)[node->index] = splitting.guesses[node_index];
  FOR_EACH (node, splitting.partial)
    (*guesses)[node->index] = (Guess){.fast = PRIMITIVE_flonum_unless_exact,
                                      .wants = {TYPE_FLONUM, TYPE_ANY},
                                      .is_partial = true};
  FOR_EACH (node, splitting.whole)
    (*guesses)[node->index] =
        (Guess){.fast = PRIMITIVE_flonum_unless_exact, .wants = {TYPE_FLONUM, TYPE_IS_FALSE}};
  FOR_EACH (node, old)
    FOR_EACH (used, node->operands)
      if (!is_static(used) && (*guesses)[used->index].is_partial)
        (*guesses)[node->index].wants[used_index] = PARTIAL_OPERAND;
}
