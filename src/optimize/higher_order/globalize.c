// A closure that is the value of a top-level definition becomes a constant, so that its calls are
// known everywhere. What it captured goes into globals of its own.
//
//   (define parse (let ((table (make-table)))        (define table (make-table))
//                   (lambda (text) ... table)))  =>  (define (parse text) ... table)
//
// A global can stand for a variable only if that is bound just once. A definition runs once unless
// a continuation enters it again, so this stops at the first call that may capture one. Variables
// that a loop binds are left alone too.
#include "ir/graph.h"
#include "optimize/passes.h"
#include "optimize/tools/capture.h"

typedef struct {
  Program *program;
  Arena arena;
  const bool *captures;
  Map globals;  // from a variable to its global
  Map visited;  // the functions that have been rewritten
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
  Block *block = variable->block;
  Node *store = new_node(program, OP_STORE, block->exit->origin);
  store->global = global;
  add_operand(program, store, variable);
  Nodes body = block->body;
  block->body = NO_NODES;
  if (variable->op == OP_PARAMETER) place_node(program, block, store);
  FOR_EACH (node, body) {
    PUSH(program->arena, block->body, node);
    if (node == variable) place_node(program, block, store);
  }
  return global;
}

// Makes the function, and those inside it, load the variables of `top` instead of capturing them.
static void close_over_globals(Globalizer *globalizer, Function *function, const Function *top) {
  Program *program = globalizer->program;
  if (map_get(&globalizer->visited, function)) return;
  map_put(&globalizer->arena, &globalizer->visited, function, function);
  FOR_EACH (block, function->blocks) {
    Nodes loads = {0};
    FOR_EACH_NODE (node, block) {
      if (node->op == OP_CLOSURE) close_over_globals(globalizer, node->function, top);
      FOR_EACH (used, node->operands) {
        if (is_static(used) || used->block->function != top || used->block->is_in_loop) continue;
        if (used->op == OP_CLOSURE) {
          close_over_globals(globalizer, used->function, top);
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

// Goes through top-level code in the order in which it runs. Tells whether a continuation may have
// been captured by its end.
static bool visit_top_level(Globalizer *globalizer, Function *function) {
  find_loops(function);
  // The blocks after a loop may be listed before its body.
  bool captures_in_loop = false;
  FOR_EACH (block, function->blocks)
    captures_in_loop |= block->is_in_loop && may_capture(globalizer->captures, block->exit);
  FOR_EACH (block, function->blocks) {
    if (captures_in_loop && block->is_loop_head) return true;
    Nodes stores = {0};
    FOR_EACH (node, block->body)
      if (node->op == OP_STORE && !node->global->is_assigned &&
          node->operands.items[0]->op == OP_CLOSURE)
        PUSH(&globalizer->arena, stores, node);
    FOR_EACH (store, stores) {
      globalizer->era = store->global->era;
      close_over_globals(globalizer, store->operands.items[0]->function, function);
    }
    Function *callee = block->exit->function;
    if (callee && callee->runs_once ? visit_top_level(globalizer, callee)
                                    : may_capture(globalizer->captures, block->exit))
      return true;
  }
  return false;
}

bool globalize_closures(Program *program) {
  Globalizer globalizer = {.program = program};
  globalizer.captures = find_capturing(program, &globalizer.arena);
  visit_top_level(&globalizer, program->start);
  arena_free(&globalizer.arena);
  return globalizer.has_changed;
}
