// A closure that is the value of a top-level definition, or a part of that value, becomes a
// constant, so that its calls are known everywhere. What it captured goes into globals of its own.
//
//   (define parse (let ((table (make-table)))        (define table (make-table))
//                   (lambda (text) ... table)))  =>  (define (parse text) ... table)
//
// A global can stand for a variable only if that is bound just once (tools/once.h).
#include "optimize/passes.h"
#include "optimize/tools/effects.h"
#include "optimize/tools/once.h"

typedef struct {
  Program *program;
  Arena arena;
  OnceBlocks once;
  Map globals;  // from a variable to its global
  Map visited;  // the functions that have been rewritten, and the objects that have been searched
  unsigned era; // of the definition in hand
  bool has_changed;
} Globalizer;

static Global *global_for(Globalizer *globalizer, Node *variable) {
  Global *global = map_get(&globalizer->globals, variable);
  if (global) return global;
  Program *program = globalizer->program;
  map_put(&globalizer->arena, &globalizer->globals, variable,
          global = new_global(program, variable->name));
  global->era = globalizer->era;
  global->is_stored_once = true;
  Block *block = variable->block;
  Node *store = new_node(program, OP_STORE, block->exit->origin);
  store->global = global;
  add_operand(program, store, variable);
  size_t place = 0;
  if (variable->op != OP_PARAMETER)
    while (block->body.items[place++] != variable) continue;
  insert_node(program, block, place, store);
  return global;
}

// Makes the function, and those inside it, load top-level variables instead of capturing them.
static void close_over_globals(Globalizer *globalizer, Function *function) {
  Program *program = globalizer->program;
  if (map_get(&globalizer->visited, function)) return;
  map_put(&globalizer->arena, &globalizer->visited, function, function);
  FOR_EACH (block, function->blocks) {
    Nodes loads = {0};
    FOR_EACH_NODE (node, block) {
      if (node->op == OP_CLOSURE) close_over_globals(globalizer, node->function);
      FOR_EACH (used, node->operands) {
        if (is_static(used) || !is_bound_once(&globalizer->once, used)) continue;
        if (used->op == OP_CLOSURE) {
          close_over_globals(globalizer, used->function);
          continue;
        }
        Node *load = new_node(program, OP_LOAD, node->origin);
        set_operand(node, used_index, load);
        load->global = global_for(globalizer, used);
        load->name = used->name;
        load->block = block;
        PUSH(program->arena, loads, load);
        globalizer->has_changed = true;
      }
    }
    FOR_EACH (node, block->body) PUSH(program->arena, loads, node);
    block->body = loads;
  }
}

static void globalize_within(Globalizer *globalizer, Node *defined) {
  Nodes pending = {0};
  PUSH(&globalizer->arena, pending, defined);
  while (pending.count) {
    Node *node = POP(pending);
    if (node->op == OP_CLOSURE) {
      close_over_globals(globalizer, node->function);
    } else if (makes_object(node) && !map_get(&globalizer->visited, node)) {
      map_put(&globalizer->arena, &globalizer->visited, node, node);
      FOR_EACH (part, node->operands) PUSH(&globalizer->arena, pending, part);
    }
  }
}

bool globalize_closures(Program *program) {
  Globalizer globalizer = {.program = program};
  globalizer.once = find_once_blocks(program, &globalizer.arena);
  Nodes stores = {0};
  FOR_EACH (block, globalizer.once.blocks)
    FOR_EACH (node, block->body)
      if (node->op == OP_STORE && !node->global->is_assigned) PUSH(&globalizer.arena, stores, node);
  FOR_EACH (store, stores) {
    globalizer.era = store->global->era;
    globalize_within(&globalizer, store->operands.items[0]);
  }
  arena_free(&globalizer.arena);
  return globalizer.has_changed;
}
