// Marks what is needed, starting from the effects of the first function, then drops the rest. A
// block parameter is needed only if a needed operation uses it, so dead loop variables go too.
//
// A function that has not changed since it was last swept has nothing to drop, so its operations
// are not looked at again. Its `contents` say what it needs from the rest of the program.
#include "ir/sweep.h"

#include "runtime/data/record.h"

#include <limits.h>
#include <string.h>

#include "ir/graph.h"

typedef struct {
  Program *program;
  Arena scratch;
  unsigned mark;
  Nodes pending;       // needed, but their operands are not yet
  Functions waiting;   // needed, but not yet visited
  Functions postponed; // unchanged, but with stores to globals that may turn out to be unread
  // By primitive: the function whose `contents` listed it last.
  const Function *last_users[PRIMITIVE_COUNT];
} Sweep;

static inline void need(Sweep *sweep, Node *node) {
  if (node->mark == sweep->mark || node->op == OP_CONSTANT) return;
  node->mark = sweep->mark;
  node->uses = node->calls = 0;
  PUSH(&sweep->scratch, sweep->pending, node);
}

static inline void need_operand(Sweep *sweep, Node *node, size_t index) {
  Node *used = operand(node, index);
  while (used->op == OP_COPY) {
    used = node->operands.items[index] = operand(used, 0);
    note_node_change(node);
  }
  need(sweep, used);
  used->uses++;
}

static Global *see_global(const Sweep *sweep, Global *global) {
  if (global->mark == sweep->mark) return global;
  global->mark = sweep->mark;
  global->is_read = false;
  global->writers.count = 0;
  global->index = UINT_MAX;
  return global;
}

static void add_writer(const Sweep *sweep, Node *node) {
  PUSH(sweep->program->arena, see_global(sweep, node->global)->writers, node);
}

static void need_function(Sweep *sweep, Function *function) {
  if (function->mark == sweep->mark) return;
  function->mark = sweep->mark;
  function->index = UINT_MAX;
  function->is_recursive = function->escapes = false;
  PUSH(&sweep->scratch, sweep->waiting, function);
}

static bool has_link(const Node *node) {
  return node->function || node->global || is_primitive(node, PRIMITIVE_record_set);
}

static void follow_link(Sweep *sweep, Node *node) {
  if (needs_code(node)) {
    need_function(sweep, node->function);
  } else if (node->op == OP_LOAD && !see_global(sweep, node->global)->is_read) {
    node->global->is_read = true;
    FOR_EACH (store, node->global->writers) need(sweep, store);
  } else if (is_primitive(node, PRIMITIVE_record_set)) {
    note_mutable_field(sweep->program, operand(node, 1)->constant, operand(node, 2)->constant);
  }
}

// Whether its use of its first operand counts among that one's `calls`.
static bool counts_as_call(const Node *node) {
  return node->op == OP_FREE || (node->op == OP_CALL && node->function);
}

static void follow(Sweep *sweep, Node *node) {
  if (node->op == OP_PARAMETER) {
    FOR_EACH (predecessor, node->block->predecessors)
      if (predecessor->exit->op == OP_JUMP) need_operand(sweep, predecessor->exit, node->index);
    return;
  }
  for (size_t index = 0; index < node->operands.count; index++) need_operand(sweep, node, index);
  if (!has_link(node)) return;
  follow_link(sweep, node);
  if (counts_as_call(node)) operand(node, 0)->calls++;
}

static void need_effects(Sweep *sweep, Function *function) {
  function->analyses &= ~ANALYSIS_CONTENTS;
  order_blocks(sweep->program, function);
  FOR_EACH (block, function->blocks) {
    FOR_EACH (parameter, block->parameters) {
      parameter->block = block;
      parameter->index = (unsigned)parameter_index;
    }
    FOR_EACH (node, block->body) {
      node->block = block;
      if (node->replacement) continue;
      bool writes = node->op == OP_STORE;
      if (writes) add_writer(sweep, node);
      if (writes ? node->global->is_read || node->global->is_exported : has_effect(node))
        need(sweep, node);
    }
    block->exit->block = block;
    // The operands of a jump are needed only if the parameters that they go to are.
    if (block->exit->op != OP_JUMP) need(sweep, block->exit);
    if (block->exit->op == OP_CALL && block->targets.count)
      FOR_EACH (result, block->targets.items[0]->parameters) need(sweep, result);
  }
  FOR_EACH (parameter, function->entry->parameters) need(sweep, parameter);
  if (function->self) need(sweep, function->self);
}

static bool is_outside(const Node *used, const Function *function) {
  return used->op != OP_CONSTANT && (used->op == OP_FUNCTION || used->block->function != function);
}

static void need_links(Sweep *sweep, const Function *function) {
  const Node *user = NULL; // an operation whose first operand has yet to be counted as called
  FOR_EACH (link, function->contents.links) {
    Node *node = link.node;
    if (link.is_operand) {
      need(sweep, node);
      node->uses++;
      node->calls += user && user->operands.items[0] == node;
      user = NULL;
      continue;
    }
    if (node->op == OP_STORE) add_writer(sweep, node);
    follow_link(sweep, node);
    user = counts_as_call(node) ? node : NULL;
  }
}

typedef enum { STILL_CLEAN, CLEAN_IF_READ, MAY_HAVE_GARBAGE } Condition;

// A function that has not changed itself may still lose an operation, if a function nested in it
// has stopped using that, or if it stores to a global that is no longer read.
static Condition condition_of(const Sweep *sweep, const Function *function) {
  if (!(function->analyses & ANALYSIS_CONTENTS)) return MAY_HAVE_GARBAGE;
  Condition condition = STILL_CLEAN;
  FOR_EACH (link, function->contents.links) {
    const Node *node = link.node;
    if (link.is_operand ? node->replacement || node->op == OP_COPY
                        : node->op == OP_CLOSURE && !sweep->program->is_closed)
      return MAY_HAVE_GARBAGE;
    if (!link.is_operand && node->op == OP_STORE && !see_global(sweep, node->global)->is_read)
      condition = CLEAN_IF_READ;
  }
  return condition;
}

static void visit_function(Sweep *sweep, Function *function, bool may_postpone) {
  Condition condition = condition_of(sweep, function);
  if (condition == STILL_CLEAN)
    need_links(sweep, function);
  else if (condition == CLEAN_IF_READ && may_postpone)
    PUSH(&sweep->scratch, sweep->postponed, function);
  else
    need_effects(sweep, function);
}

static void mark_needed(Sweep *sweep) {
  for (size_t resumed = 0;;) {
    while (sweep->pending.count) follow(sweep, POP(sweep->pending));
    if (sweep->waiting.count)
      visit_function(sweep, POP(sweep->waiting), true);
    else if (resumed < sweep->postponed.count)
      visit_function(sweep, sweep->postponed.items[resumed++], false);
    else
      return;
  }
}

// Tells whether it dropped any.
static inline bool keep_needed(Nodes *nodes, const Nodes *deciding, unsigned mark) {
  size_t kept = 0;
  FOR_EACH (node, *deciding)
    if (node->mark == mark) nodes->items[kept++] = nodes->items[node_index];
  bool has_dropped = kept < nodes->count;
  nodes->count = kept;
  return has_dropped;
}

static void drop_unneeded(Function *function, unsigned mark) {
  FOR_EACH (block, function->blocks)
    if (block->exit->op == OP_JUMP)
      keep_needed(&block->exit->operands, &block->targets.items[0]->parameters, mark);
  bool has_dropped = false;
  FOR_EACH (block, function->blocks) {
    has_dropped |= keep_needed(&block->parameters, &block->parameters, mark);
    has_dropped |= keep_needed(&block->body, &block->body, mark);
  }
  if (has_dropped) note_change(function);
}

static void find_contents(Sweep *sweep, Function *function) {
  Arena *arena = sweep->program->arena;
  Contents *contents = &function->contents;
  contents->links.count = contents->primitives.count = 0;
  FOR_EACH (block, function->blocks)
    FOR_EACH_NODE (node, block) {
      if (has_link(node)) PUSH(arena, contents->links, (OutsideLink){node, false});
      FOR_EACH (used, node->operands)
        if (is_outside(used, function)) PUSH(arena, contents->links, (OutsideLink){used, true});
      if (!node->primitive || sweep->last_users[node->primitive->id] == function) continue;
      sweep->last_users[node->primitive->id] = function;
      PUSH(arena, contents->primitives, node->primitive->id);
    }
  contents->operations = count_operations(sweep->program, function, false);
  function->analyses |= ANALYSIS_CONTENTS;
}

enum { IN_PROGRESS = UINT_MAX - 1 };

static void list_function(Sweep *sweep, Function *function);

static inline void list_referent(Sweep *sweep, const Node *node) {
  Program *program = sweep->program;
  if (needs_code(node)) {
    Function *function = node->function;
    if (function->index == IN_PROGRESS) function->is_recursive = true;
    if (function->index == UINT_MAX) list_function(sweep, function);
    if (node->op != OP_CALL && node->uses > node->calls) function->escapes = true;
  } else if (node->op == OP_LOAD && node->global->index == UINT_MAX) {
    node->global->index = (unsigned)program->globals.count;
    PUSH(program->arena, program->globals, node->global);
  }
}

static void list_function(Sweep *sweep, Function *function) {
  Program *program = sweep->program;
  function->index = IN_PROGRESS;
  if (!(function->analyses & ANALYSIS_CONTENTS)) {
    drop_unneeded(function, sweep->mark);
    find_contents(sweep, function);
  }
  if (function->self && !function->tag && function->self->uses > function->self->calls)
    function->escapes = true;
  FOR_EACH (id, function->contents.primitives) program->uses_primitive[id] = true;
  FOR_EACH (link, function->contents.links) list_referent(sweep, link.node);
  function->size = count_operations(program, function, true);
  function->index = (unsigned)program->functions.count;
  PUSH(program->arena, program->functions, function);
}

bool reflects_on(const Program *program, value record_type) {
  const bool *uses = program->uses_primitive;
  return !is_opaque_type(record_type) &&
         (uses[PRIMITIVE_smelt_blank_record] || uses[PRIMITIVE_record_slot] ||
          uses[PRIMITIVE_record_slot_set]);
}

void sweep_program(Program *program) {
  Sweep sweep = {.program = program, .mark = fresh_mark(program)};
  bool used_before[PRIMITIVE_COUNT];
  memcpy(used_before, program->uses_primitive, sizeof used_before);
  size_t mutable_before = program->mutable_fields.count;
  program->functions.count = program->globals.count = 0;
  program->mutable_fields = (Map){0};
  memset(program->uses_primitive, program->is_open, sizeof program->uses_primitive);

  need(&sweep, program->start->reference);
  program->start->reference->uses++;
  mark_needed(&sweep);
  list_referent(&sweep, program->start->reference);
  arena_free(&sweep.scratch);

  // A use that has gone, such as the last `set-car!`, may let any function be simplified further.
  bool has_lost_use = program->mutable_fields.count < mutable_before;
  for (PrimitiveId id = 0; id < PRIMITIVE_COUNT; id++)
    has_lost_use |= used_before[id] && !program->uses_primitive[id];
  if (has_lost_use) program->facts_changed_at = ++program->now;
}
