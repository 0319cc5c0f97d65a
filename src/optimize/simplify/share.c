// Common subexpressions.
//
//   (if (pair? (car x))               (let ((y (car x)))
//       (car (car x))          =>       (if (pair? y) (car y) ...))
//       ...)
//
// The C compiler would find most of these, but here one node also means one set of checks and
// guards. An operation is replaced by an equal one that dominates it, which has made the same
// checks. If it reads memory, no store may lie between them. Nothing is shared across a call, since
// keeping a value alive there costs more than computing it again.
#include "ir/graph.h"
#include "optimize/passes.h"
#include "optimize/tools/effects.h"
#include "optimize/tools/revisit.h"

typedef struct {
  Node *node;
  unsigned calls, stores; // the epochs in which it ran
} Available;

typedef struct {
  Program *program;
  Arena arena;
  Map by_hash; // to the latest Available
  unsigned last_epoch;
  unsigned *calls, *stores; // by block index: the epochs at its end
} Sharing;

static bool is_shareable(const Node *node) {
  if (node->op == OP_LOAD || node->op == OP_FREE) return true;
  // A test is cheaper to repeat than to keep.
  return node->op == OP_PRIMITIVE && !changes_state(node) && !makes_object(node) &&
         node->primitive->returns != AS_BOOL && node->primitive->result != TYPE_BOOLEAN;
}

// Only a call can capture a continuation, and nothing is shared across one.
static bool store_may_change(const Program *program, const Node *node) {
  return effects_of(program, node).reads & ~STATE_OF_CONTINUATIONS;
}

static const void *hash_of(Node *node) {
  uintptr_t hash = (uintptr_t)node->primitive + (uintptr_t)node->global + node->slot;
  for (size_t index = 0; index < node->operands.count; index++)
    hash = hash * 1000003 + operand(node, index)->id;
  return (const void *)(hash << 1 | 1);
}

static bool is_same_operation(const Node *left, const Node *right) {
  if (left->op != right->op || left->primitive != right->primitive ||
      left->global != right->global || left->slot != right->slot ||
      left->is_early != right->is_early || left->operands.count != right->operands.count)
    return false;
  FOR_EACH (used, left->operands)
    if (used != right->operands.items[used_index]) return false;
  return true;
}

static void inherit_epoch(Sharing *sharing, const Block *block, unsigned *epochs) {
  unsigned epoch = block->predecessors.count && !block->is_loop_head
                       ? epochs[block->predecessors.items[0]->index]
                       : 0;
  FOR_EACH (predecessor, block->predecessors)
    if (predecessor->exit->op == OP_CALL || epochs[predecessor->index] != epoch) epoch = 0;
  epochs[block->index] = epoch ? epoch : ++sharing->last_epoch;
}

static void share_block(Sharing *sharing, Block *block) {
  inherit_epoch(sharing, block, sharing->calls);
  inherit_epoch(sharing, block, sharing->stores);
  unsigned calls = sharing->calls[block->index];
  unsigned *stores = &sharing->stores[block->index];
  FOR_EACH (node, block->body) {
    if (changes_state(node)) *stores = ++sharing->last_epoch;
    if (!is_shareable(node)) continue;
    const Available *earlier = map_get(&sharing->by_hash, hash_of(node));
    if (earlier && earlier->calls == calls && is_same_operation(earlier->node, node) &&
        dominates(earlier->node->block, block) &&
        (earlier->stores == *stores || !store_may_change(sharing->program, node))) {
      replace_node(node, earlier->node);
    } else {
      map_put(&sharing->arena, &sharing->by_hash, hash_of(node),
              arena_copy(&sharing->arena, &(Available){node, calls, *stores}, sizeof(Available)));
    }
  }
}

bool share_operations(Program *program) {
  Moment since = start_run(program, share_operations);
  Moment start = program->now;
  FOR_EACH (function, program->functions) {
    if (!has_changed_since(function, since) && program->facts_changed_at <= since) continue;
    Sharing sharing = {.program = program};
    find_dominators(program, function);
    sharing.calls = NEW_ARRAY(&sharing.arena, unsigned, function->blocks.count);
    sharing.stores = NEW_ARRAY(&sharing.arena, unsigned, function->blocks.count);
    FOR_EACH (block, function->blocks) share_block(&sharing, block);
    arena_free(&sharing.arena);
  }
  return program->now > start;
}
