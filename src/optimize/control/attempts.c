// A `guard` costs a captured continuation and a handler, yet its body is often a few operations
// that seldom fail. Such a body is first attempted with no handler, and with a test in place of
// each check.
//
//   (guard (e (#t 0))                    (if (and (vector? v) (< -1 i (vector-length v)))
//     (vector-ref v i))           =>         (vector-ref v i)
//                                            (guard (e (#t 0)) (vector-ref v i)))
//
// The attempt gives up before anything that could fail, have an effect, call or loop. So far it has
// only read and allocated, so nothing can tell that the body then starts again.
//
// The library writes this as (let ((result (%attempt body))) (if (eq? result body) ...)). Left to
// itself, `%attempt` gives up at once, by returning its argument.
#include "ir/graph.h"
#include "optimize/flow/flow.h"
#include "optimize/loops/induction.h"
#include "optimize/passes.h"
#include "optimize/tools/clone.h"
#include "optimize/tools/effects.h"
#include "optimize/tools/heat.h"

enum { BODY_SIZE_MAX = 60 };

// The attempt so far.
typedef struct {
  Program *program;
  Block *block; // to append to
  Block *gives_up;
  const Origin *origin;
} Path;

static Node *add(Path *path, PrimitiveId id, Nodes operands) {
  return append_primitive(path->program, path->block, id, path->origin, operands);
}

static void require(Path *path, Node *test, bool expected) {
  path->block = branch_on(path->program, path->block, test, expected, path->gives_up);
}

// The type that the operands of generic arithmetic must have for it not to fail, or else TYPE_ANY.
// A divisor must not be zero either.
static TypeName safe_operand_type(Program *program, const Node *node) {
  Node probe = *node;
  probe.operands = NODES(constant_node(program, make_fixnum(1)));
  static const TypeName types[] = {TYPE_REAL, TYPE_EXACT_INTEGER};
  for (size_t index = 0; index < sizeof types / sizeof *types; index++) {
    Type type = type_of_kinds(type_descriptions[types[index]].kinds);
    if (arithmetic_cannot_fail(&probe, (Type[]){type, type})) return types[index];
  }
  return TYPE_ANY;
}

static bool has_test(const Node *node, size_t index) {
  if (!needs_check(node, index)) return true;
  TypeName type = node->primitive->arguments[index];
  return type == TYPE_RECORD || predicate_for(type);
}

static bool can_attempt(Program *program, const Node *node) {
  if (node->op != OP_PRIMITIVE) return !changes_state(node);
  if (changes_state(node) || node->is_spread || is_primitive(node, PRIMITIVE_dynamic_ref))
    return false;
  if (is_generic_arithmetic(node) && body_may_fail(node))
    return safe_operand_type(program, node) != TYPE_ANY &&
           (!may_exhaust_memory(node) || is_primitive(node, PRIMITIVE_smelt_multiply));
  for (size_t index = 0; index < node->operands.count; index++)
    if (!has_test(node, index)) return false;
  return !body_may_fail(node) && !node->primitive->guard;
}

// A fixnum or a flonum. With `is_divisor`, not an exact zero.
static void require_small(Path *path, Node *number, bool is_divisor) {
  Program *program = path->program;
  Block *small = new_block(program, path->block->function);
  path->block =
      branch_on(program, path->block, add(path, PRIMITIVE_is_flonum, NODES(number)), false, small);
  require(path, add(path, PRIMITIVE_is_fixnum, NODES(number)), true);
  if (is_divisor)
    require(path, add(path, PRIMITIVE_is_eq, NODES(number, constant_node(program, make_fixnum(0)))),
            false);
  set_jump(program, path->block, path->origin, small, NO_NODES);
  path->block = small;
}

static void require_arithmetic(Path *path, Node *node) {
  TypeName test = safe_operand_type(path->program, node);
  FOR_EACH (used, node->operands) require(path, add(path, predicate_for(test), NODES(used)), true);
  Type type = type_of_kinds(type_descriptions[test].kinds);
  bool divides = !arithmetic_cannot_fail(node, (Type[]){type, type});
  if (divides || may_exhaust_memory(node)) require_small(path, LAST(node->operands), divides);
}

static void require_checks(Path *path, Node *node) {
  if (node->op != OP_PRIMITIVE) return;
  if (is_generic_arithmetic(node) && body_may_fail(node)) return require_arithmetic(path, node);
  FOR_EACH (used, node->operands) {
    if (!needs_check(node, used_index)) continue;
    TypeName type = node->primitive->arguments[used_index];
    require(path,
            type == TYPE_RECORD ? add(path, PRIMITIVE_is_record, NODES(used, operand(node, 1)))
                                : add(path, predicate_for(type), NODES(used)),
            true);
  }
  if (!is_indexed_access(node)) return;
  Node *index = operand(node, 1), *zero = constant_node(path->program, make_fixnum(0));
  require(path, add(path, PRIMITIVE_fixnum_less, NODES(index, zero)), false);
  Node *length =
      add(path, length_primitive(node->primitive->arguments[0]), NODES(operand(node, 0)));
  require(path, add(path, PRIMITIVE_fixnum_less, NODES(index, length)), true);
}

// By block index: whether an attempt can get from there to a return.
static const bool *find_finishing(Program *program, Function *body) {
  order_blocks(program, body);
  bool *finishes = NEW_ARRAY(program->arena, bool, body->blocks.count);
  for (size_t index = body->blocks.count; index--;) {
    const Block *block = body->blocks.items[index];
    bool can = block->exit->op == OP_RETURN;
    FOR_EACH (target, block->targets) can |= finishes[target->index];
    FOR_EACH (node, block->body) can &= can_attempt(program, node);
    finishes[index] = can && block->exit->op != OP_CALL && !block->is_loop_head;
  }
  return finishes;
}

// Whether the attempt gives up only where the body would fail, which is taken to be rare. If it may
// also give up at an effect, a call or a loop, the guard is a cost of the usual path.
static bool gives_up_rarely(Program *program, const Function *body, const bool *finishes) {
  bool *fails = NEW_ARRAY(program->arena, bool, body->blocks.count);
  for (size_t index = body->blocks.count; index--;) {
    const Block *block = body->blocks.items[index];
    fails[index] = block->targets.count || block->exit->op == OP_UNREACHABLE;
    FOR_EACH (target, block->targets) {
      fails[index] &= target->index > index && fails[target->index];
      if (finishes[index] && !finishes[target->index] && !fails[target->index]) return false;
    }
  }
  return true;
}

// It returns the first block. Each return goes on to `finished`.
static Block *copy_as_attempt(Program *program, Function *body, const bool *finishes,
                              const Origin *call, Block *finished, Block *gives_up) {
  Blocks copies = clone_body(program, body, finished->function, NULL, call);
  FOR_EACH (copy, copies) {
    Nodes operations = copy->body;
    copy->body = NO_NODES;
    if (!finishes[copy_index]) {
      set_jump(program, copy, call, gives_up, NO_NODES);
      continue;
    }
    Node *exit = copy->exit;
    Blocks targets = copy->targets;
    Path path = {program, copy, gives_up, NULL};
    FOR_EACH (node, operations) {
      path.origin = node->origin;
      require_checks(&path, node);
      place_node(program, path.block, node);
    }
    set_exit(program, path.block, exit->op, exit->origin, exit->operands, targets);
    return_to(program, path.block, finished);
  }
  return copies.items[0];
}

// The `%attempt` of the block, if that ends as the library wrote it.
static Node *attempt_of(const Block *block) {
  size_t count = block->body.count;
  if (block->exit->op != OP_BRANCH || count < 2) return NULL;
  Node *attempt = block->body.items[count - 2], *test = block->body.items[count - 1];
  return is_primitive(attempt, PRIMITIVE_attempt) && is_primitive(test, PRIMITIVE_is_eq) &&
                 block->exit->operands.items[0] == test
             ? attempt
             : NULL;
}

static void make_attempt(Program *program, Block *block) {
  Node *attempt = attempt_of(block);
  Node *procedure = attempt ? operand(attempt, 0) : NULL;
  Function *body = procedure ? known_function(procedure) : NULL;
  if (!body || body->size > BODY_SIZE_MAX || heat_of(block) == HEAT_COLD) return;
  const bool *finishes = find_finishing(program, body);
  if (!finishes[0]) return;
  Block *gives_up = split_edge(program, block, 0), *finished = split_edge(program, block, 1);
  gives_up->is_cold |= gives_up_rarely(program, body, finishes);
  replace_node(attempt, add_parameter(program, finished, FALSE));
  block->body.count -= 2;
  // Only the code that follows giving up needs the procedure.
  if (block->body.count && LAST(block->body) == procedure)
    place_node(program, gives_up, POP(block->body));
  Block *start = copy_as_attempt(program, body, finishes, attempt->origin, finished, gives_up);
  set_jump(program, block, attempt->origin, start, NO_NODES);
}

bool attempt_guards(Program *program) {
  if (!program->uses_primitive[PRIMITIVE_attempt]) return false;
  FOR_EACH (function, program->functions) {
    find_loops(function);
    FOR_EACH (block, function->blocks) make_attempt(program, block);
    order_blocks(program, function);
    FOR_EACH (block, function->blocks)
      FOR_EACH (node, block->body)
        if (is_primitive(node, PRIMITIVE_attempt)) replace_node(node, operand(node, 0));
  }
  return true;
}
