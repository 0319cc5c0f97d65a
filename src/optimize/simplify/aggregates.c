// Scalar replacement: a box, pair, vector or record that is only ever taken apart is not built.
//
//   (let ((sum 0))
//     (do ((i 0 (+ i 1))) ((= i n) sum)       =>      a loop with the parameters i and sum
//       (set! sum (+ sum i))))
//
// If nothing else uses the object, nothing else can see or change it. One that is assigned must
// stay in memory if another function uses it, or if a continuation could be captured while it is
// live: re-entering that would undo the assignments made since.
#include "ir/graph.h"
#include "optimize/explain/journal.h"
#include "optimize/passes.h"
#include "optimize/simplify/fold.h"
#include "optimize/tools/capture.h"
#include "optimize/tools/effects.h"
#include "optimize/tools/revisit.h"
#include "optimize/tools/ssa.h"

typedef struct {
  Nodes accesses;
  bool is_assigned, is_shared;
} Usage;

static bool is_constructor(const Node *node) {
  return is_primitive(node, PRIMITIVE_make_box) || is_primitive(node, PRIMITIVE_cons) ||
         is_primitive(node, PRIMITIVE_smelt_record) || is_primitive(node, PRIMITIVE_smelt_vector);
}

// Walks back from the accesses to the constructor, looking for a call that may capture.
static bool is_live_at_capture(Program *program, Arena *arena, const bool *captures,
                               const Node *object, Nodes accesses) {
  unsigned mark = fresh_mark(program);
  Blocks pending = {0};
  FOR_EACH (access, accesses) PUSH(arena, pending, access->block);
  while (pending.count) {
    Block *block = POP(pending);
    if (block == object->block || block->mark == mark) continue;
    block->mark = mark;
    FOR_EACH (predecessor, block->predecessors) {
      if (may_capture(captures, predecessor->exit)) return true;
      PUSH(arena, pending, predecessor);
    }
  }
  return false;
}

static void become_copy(Program *program, Node *node, Node *source) {
  node->op = OP_COPY;
  node->primitive = NULL;
  node->proven = 0;
  node->type = ANY_TYPE;
  node->operands = NO_NODES;
  add_operand(program, node, source);
}

// Each field becomes a variable, first defined where the object was made.
static void make_variables(Program *program, Node *object, Nodes accesses) {
  Block *block = object->block;
  Nodes body = block->body;
  Nodes fields = {0};
  block->body = NO_NODES;
  FOR_EACH (node, body) {
    PUSH(program->arena, block->body, node);
    if (node != object) continue;
    FOR_EACH (part, object->operands) {
      PUSH(program->arena, fields,
           append_node(program, block, OP_COPY, object->origin, NODES(part)));
      LAST(fields)->name = object->name;
    }
  }
  FOR_EACH (access, accesses) {
    Node *field = fields.items[accessed_part(access, object)];
    if (changes_state(access)) {
      access->redefines = field;
      become_copy(program, access, LAST(access->operands));
    } else {
      become_copy(program, access, field);
    }
  }
}

// A store becomes a definition of its field, so whatever used its result needs another.
static void detach_results(Program *program, const Function *function) {
  FOR_EACH (block, function->blocks)
    FOR_EACH_NODE (node, block)
      FOR_EACH (used, node->operands)
        if (used->op == OP_PRIMITIVE && used->primitive->result == TYPE_NOTHING)
          set_operand(node, used_index, constant_node(program, UNSPECIFIED));
}

bool replace_aggregates(Program *program) {
  Arena arena = {0};
  Map usages = {0};
  Nodes objects = {0};
  Moment since = start_run(program, replace_aggregates);
  // Until closures are converted, an object's uses may be spread over several functions. While
  // continuations can be captured, what may be done in a function depends on those that it calls.
  bool is_local = program->is_closed && !can_reenter(program) && program->facts_changed_at <= since;
  FOR_EACH (function, program->functions) {
    if (is_local && !has_changed_since(function, since)) continue;
    detach_results(program, function);
    FOR_EACH (block, function->blocks)
      FOR_EACH (node, block->body) {
        Node *object = node->op == OP_PRIMITIVE && node->operands.count ? operand(node, 0) : NULL;
        if (!object || !is_constructor(object) || accessed_part(node, object) < 0) continue;
        Usage *usage = map_get(&usages, object);
        if (!usage) {
          map_put(&arena, &usages, object, usage = NEW(&arena, Usage));
          PUSH(&arena, objects, object);
        }
        PUSH(&arena, usage->accesses, node);
        usage->is_assigned |= changes_state(node);
        usage->is_shared |= object->block->function != function;
      }
  }

  const bool *captures = find_capturing(program, &arena);
  bool *needs_repair = NEW_ARRAY(&arena, bool, program->functions.count);
  Nodes chosen = {0};
  FOR_EACH (object, objects) {
    const Usage *usage = map_get(&usages, object);
    if (usage->accesses.count != object->uses) continue;
    if (usage->is_assigned &&
        (usage->is_shared ||
         (captures && is_live_at_capture(program, &arena, captures, object, usage->accesses))))
      continue;
    PUSH(&arena, chosen, object);
  }
  FOR_EACH (object, chosen) {
    const Usage *usage = map_get(&usages, object);
    note_taken_apart(program->journal, object);
    if (usage->is_assigned) {
      make_variables(program, object, usage->accesses);
      needs_repair[object->block->function->index] = true;
    } else {
      FOR_EACH (access, usage->accesses)
        become_copy(program, access, operand(object, (size_t)accessed_part(access, object)));
    }
  }
  FOR_EACH (function, program->functions)
    if (needs_repair[function->index]) repair_definitions(program, function);
  arena_free(&arena);
  return chosen.count > 0;
}
