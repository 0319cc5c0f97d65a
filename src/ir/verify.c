#include "ir/verify.h"

#include "ir/graph.h"

typedef struct {
  Program *program;
  unsigned defined; // the mark of every node that is in a block
  const char *problem;
  const size_t *result_counts; // by function index; 0 for one that never returns
} Verifier;

const char *describe_problem(const Node *node, const char *rule) {
  const Function *function = node->block->function;
  return arena_format(function->program->arena, "function %u, block b%u, node %u: %s", function->id,
                      node->block->id, node->id, rule);
}

static bool require(Verifier *verifier, bool holds, const Node *node, const char *rule) {
  if (!holds && !verifier->problem) verifier->problem = describe_problem(node, rule);
  return holds;
}

static bool is_in_same_closure_run(const Node *user, const Node *later) {
  for (unsigned index = user->index; index <= later->index; index++)
    if (index > user->block->body.count || user->block->body.items[index - 1]->op != OP_CLOSURE)
      return false;
  return true;
}

static bool is_in_scope(const Verifier *verifier, const Node *used, const Node *user) {
  if (is_static(used)) return true;
  if (used->mark != verifier->defined) return false;
  while (user->block->function != used->block->function) {
    user = user->block->function->reference;
    if (verifier->program->is_closed || user->op != OP_CLOSURE || user->mark != verifier->defined)
      return false;
  }
  if (user->block != used->block) return dominates(used->block, user->block);
  return used->index < user->index || is_in_same_closure_run(user, used);
}

static void check_primitive(Verifier *verifier, const Node *node) {
  const Primitive *primitive = node->primitive;
  require(verifier, primitive->is_variadic || node->operands.count == primitive->argument_count,
          node, "a primitive has the wrong number of arguments");
  require(verifier, (node->op == OP_CALL) == ((primitive->flags & CONTROL) != 0), node,
          "exactly the control primitives are calls");
  require(verifier, !node->is_spread || (primitive->is_variadic && node->operands.count == 1), node,
          "only the one list given to a variadic primitive is spread");
  require(verifier, node->representation == AS_VALUE || node->representation == primitive->returns,
          node, "a primitive does not return this representation");
}

// optimize/flow/audit.c checks that these are true. This checks that they mean something.
static void check_facts(Verifier *verifier, const Node *node) {
  const Primitive *primitive = node->op == OP_PRIMITIVE ? node->primitive : NULL;
  require(verifier, !(node->proven & PROVEN_IN_RANGE) || (primitive && primitive->flags & INDEXED),
          node, "an operation without an index is proven to be in range");
  require(verifier, !(node->proven & PROVEN_NO_BARRIER) || has_barrier(node), node,
          "an operation without a barrier is proven to need none");
  require(verifier, !node->is_total || (primitive && primitive->on_fixnums), node,
          "only generic arithmetic can be total");
}

static void check_call(Verifier *verifier, const Block *block) {
  const Node *call = block->exit;
  require(verifier, block->targets.count <= 1, call, "a call has several targets");
  size_t given = call->function ? verifier->result_counts[call->function->index] : 1;
  size_t taken = block->targets.count ? block->targets.items[0]->parameters.count
                                      : verifier->result_counts[block->function->index];
  require(verifier, given == taken || (!given && (taken || !block->targets.count)), call,
          "a call gives another number of results than is expected");
  if (call->primitive || !require(verifier, call->operands.count > 0, call, "a call has no callee"))
    return;
  const Function *callee = call->function;
  if (callee) {
    const Function *known = known_function(call->operands.items[0]);
    require(verifier, call->operands.count == 1 + callee->entry->parameters.count, call,
            "a direct call has the wrong number of arguments");
    // In a closed program, an arm of a switch on tags that is about to be folded away may do so.
    require(verifier, known == callee || (verifier->program->is_closed && (!known || callee->tag)),
            call, "a direct call names another function than its callee");
  }
  if (is_tail_call(block) && block->function->returns != AS_VALUE)
    require(verifier, callee && callee->returns == block->function->returns, call,
            "a function that returns a bare number tail-calls one that does not");
}

static void check_exit(Verifier *verifier, const Block *block) {
  const Node *exit = block->exit;
  size_t operands = exit->operands.count;
  size_t targets = block->targets.count;
  bool is_well_formed = exit->op == OP_CALL;
  switch (exit->op) {
  case OP_JUMP:
    is_well_formed = targets == 1 && operands == block->targets.items[0]->parameters.count;
    break;
  case OP_BRANCH: is_well_formed = operands == 1 && targets == 2; break;
  case OP_SWITCH: is_well_formed = operands >= 1 && targets == operands; break;
  case OP_RETURN:
    is_well_formed = operands >= 1 && operands <= RESULTS_MAX &&
                     operands == verifier->result_counts[block->function->index] && targets == 0;
    break;
  case OP_UNREACHABLE: is_well_formed = operands == 0 && targets == 0; break;
  default: break;
  }
  require(verifier, is_well_formed, exit, "an exit has the wrong operands or targets");
  if (exit->op == OP_CALL) check_call(verifier, block);
  FOR_EACH (target, block->targets) {
    require(verifier, target->function == block->function && target != block->function->entry, exit,
            "a target is an entry, or is in another function");
    if (exit->op == OP_BRANCH || exit->op == OP_SWITCH)
      require(verifier, target->parameters.count == 0, exit, "a branch's target has parameters");
  }
}

static void check_block(Verifier *verifier, const Block *block) {
  FOR_EACH (parameter, block->parameters)
    require(verifier, parameter->op == OP_PARAMETER, parameter,
            "an operation is among the parameters");
  FOR_EACH (node, block->body)
    require(verifier, node->op >= OP_PRIMITIVE && node->op < OP_JUMP, node, "not an operation");
  FOR_EACH_NODE (node, block) {
    require(verifier, node->origin, node, "an operation has no position");
    if (node->primitive) check_primitive(verifier, node);
    check_facts(verifier, node);
    if (node->op == OP_CLOSURE && verifier->program->is_closed)
      require(verifier, node->function->self, node, "a closure's function has no use for it");
    FOR_EACH (used, node->operands) {
      require(verifier, is_in_scope(verifier, used, node), node, "an operand is out of scope");
      if (used->op == OP_FUNCTION)
        require(verifier, !used->function->self, node,
                "a function with free variables is a constant");
      if (used->representation != AS_VALUE && node->op == OP_JUMP) {
        Representation wanted =
            block->targets.items[0]->parameters.items[used_index]->representation;
        require(verifier, wanted == AS_VALUE || wanted == used->representation, node,
                "a jump mixes two bare representations");
      }
    }
  }
  check_exit(verifier, block);
}

static void define(Verifier *verifier, Node *node, size_t place) {
  require(verifier, node->mark != verifier->defined, node, "a node is defined twice");
  node->mark = verifier->defined;
  node->index = (unsigned)place;
}

static const size_t *count_results(Arena *arena, const Program *program) {
  size_t *counts = NEW_ARRAY(arena, size_t, program->functions.count);
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    FOR_EACH (function, program->functions)
      FOR_EACH (block, function->blocks) {
        const Node *exit = block->exit;
        size_t *count = &counts[function->index];
        if (*count) break;
        if (exit->op == OP_RETURN) *count = exit->operands.count;
        if (is_tail_call(block)) *count = exit->function ? counts[exit->function->index] : 1;
        has_changed |= *count != 0;
      }
  }
  return counts;
}

const char *verify_program(Program *program) {
  const char *stale = verify_kept_analyses(program);
  if (stale) return stale;
  FOR_EACH (function, program->functions) find_dominators(program, function);
  Arena scratch = {0};
  Verifier verifier = {program, fresh_mark(program), NULL, count_results(&scratch, program)};
  FOR_EACH (function, program->functions) {
    if (function->self) define(&verifier, function->self, 0);
    FOR_EACH (block, function->blocks) {
      FOR_EACH (parameter, block->parameters) define(&verifier, parameter, 0);
      FOR_EACH_NODE (node, block) define(&verifier, node, node_index + 1);
    }
  }
  FOR_EACH (function, program->functions)
    FOR_EACH (block, function->blocks) check_block(&verifier, block);
  arena_free(&scratch);
  return verifier.problem;
}
