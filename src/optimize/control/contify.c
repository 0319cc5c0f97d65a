// Contification: procedures that always return to the same place become blocks.
//
//   (letrec ((even (lambda (n) (if (zero? n) #t (odd (- n 1)))))
//            (odd (lambda (n) (if (zero? n) #f (even (- n 1))))))
//     (list (even n)))
//
// Both return only to the `list`, so their calls become jumps, and their returns jumps to it. What
// their bodies call makes no difference.
//
// The analysis is Fluet and Weeks's (2001). In a graph with an edge from each continuation to the
// functions called with it, and from each function to those that it tail-calls, a function that is
// dominated by something always returns where that does. A function's free variables are in scope
// at all its calls, so they still are when those are jumps.
#include "optimize/passes.h"
#include "optimize/tools/clone.h"
#include "optimize/tools/pending.h"
#include "support/digraph.h"

// The vertices are the root, then the functions, then the blocks that calls return to.
typedef struct {
  Program *program;
  Arena arena;
  Blocks continuations;
  unsigned *own_sizes; // by function: its operations, and those of the functions merged into it
  Digraph tree;        // of dominators
  unsigned *sizes;
  bool *is_shared;
  unsigned *homes; // by function: the vertex that it returns like, which is its own if it stays
  unsigned *hosts; // by function: a function that it has been merged into, as a union-find
} Contifier;

static unsigned function_vertex(const Function *function) { return 1 + function->index; }

static Block *continuation_at(const Contifier *contifier, unsigned vertex) {
  size_t first = 1 + contifier->program->functions.count;
  return vertex >= first ? contifier->continuations.items[vertex - first] : NULL;
}

// An edge of the graph, before the number of vertices is known.
typedef struct {
  unsigned from, to;
} Edge;

// By function index: whether it escapes, or is called with two different continuations. Only the
// root can dominate such a function, so its calls are left out of the graph. Most calls are those.
static const bool *find_unmovable(const Program *program, Arena *arena) {
  bool *is_unmovable = NEW_ARRAY(arena, bool, program->functions.count);
  const Block **continuations = NEW_ARRAY(arena, const Block *, program->functions.count);
  FOR_EACH (function, program->functions) {
    is_unmovable[function->index] |= function->escapes;
    FOR_EACH (link, function->contents.links) {
      const Node *call = link.node;
      if (call->op != OP_CALL || is_tail_call(call->block)) continue;
      const Block **seen = &continuations[call->function->index];
      is_unmovable[call->function->index] |= *seen && *seen != call->block->targets.items[0];
      *seen = call->block->targets.items[0];
    }
  }
  return is_unmovable;
}

static Digraph call_graph(Contifier *contifier) {
  Program *program = contifier->program;
  Arena *arena = &contifier->arena;
  unsigned vertex_count = 1 + (unsigned)program->functions.count;
  const bool *is_unmovable = find_unmovable(program, arena);
  ARRAY(Edge) edges = {0};
  FOR_EACH (function, program->functions) {
    if (is_unmovable[function->index]) PUSH(arena, edges, (Edge){0, function_vertex(function)});
    unsigned *vertices = NEW_ARRAY(arena, unsigned, function->blocks.count); // by block index
    FOR_EACH (link, function->contents.links) {
      const Node *call = link.node;
      if (call->op != OP_CALL || is_unmovable[call->function->index]) continue;
      unsigned from = function_vertex(function);
      FOR_EACH (target, call->block->targets) {
        if (!vertices[target->index]) {
          vertices[target->index] = vertex_count++;
          PUSH(arena, contifier->continuations, target);
          PUSH(arena, edges, (Edge){0, vertices[target->index]});
        }
        from = vertices[target->index];
      }
      PUSH(arena, edges, (Edge){from, function_vertex(call->function)});
    }
  }
  Digraph graph = new_digraph(arena, vertex_count);
  FOR_EACH (edge, edges) add_edge(&graph, edge.from, edge.to);
  return graph;
}

static Function *host_of(const Contifier *contifier, const Function *function) {
  unsigned index = function->index;
  while (contifier->hosts[index] != index)
    index = contifier->hosts[index] = contifier->hosts[contifier->hosts[index]];
  return contifier->program->functions.items[index];
}

static void move_subtree(Contifier *contifier, unsigned vertex, unsigned home, Function *host) {
  Function *function = contifier->program->functions.items[vertex - 1];
  contifier->hosts[function->index] = host->index;
  contifier->homes[function->index] = home;
  contifier->own_sizes[host->index] += contifier->own_sizes[function->index];
  FOR_EACH (child, contifier->tree.successors[vertex]) move_subtree(contifier, child, home, host);
}

// Moves all that `home` dominates, unless the host would get too large. Then it moves those parts
// that fit and that nothing left behind calls, and each of the others becomes a home in turn.
static void choose_homes(Contifier *contifier, unsigned home) {
  Functions functions = contifier->program->functions;
  const Block *continuation = continuation_at(contifier, home);
  Function *host =
      host_of(contifier, continuation ? continuation->function : functions.items[home - 1]);
  // A local procedure would need its free variables passed, so it may go further past the bound.
  unsigned bound = FUNCTION_SIZE_MAX;
  FOR_EACH (child, contifier->tree.successors[home])
    if (functions.items[child - 1]->reference->op == OP_CLOSURE) bound = 3 * FUNCTION_SIZE_MAX;
  bool all_fit = contifier->own_sizes[host->index] + contifier->sizes[home] <= bound;
  FOR_EACH (child, contifier->tree.successors[home]) {
    unsigned size = contifier->own_sizes[child - 1] + contifier->sizes[child];
    if (all_fit ||
        (!contifier->is_shared[child] && contifier->own_sizes[host->index] + size <= bound))
      move_subtree(contifier, child, home, host);
    else
      choose_homes(contifier, child);
  }
}

// Finds the vertices that are reached other than from their dominator or from below themselves.
static void find_shared(Contifier *contifier, const Digraph *graph, const unsigned *dominators) {
  contifier->is_shared = NEW_ARRAY(&contifier->arena, bool, graph->count);
  for (unsigned from = 1; from < graph->count; from++)
    FOR_EACH (to, graph->successors[from]) {
      unsigned above = from;
      while (above != to && above != dominators[to] && above != NO_VERTEX)
        above = dominators[above];
      contifier->is_shared[to] |= from != dominators[to] && above != to;
    }
}

// The size of the functions that each vertex dominates, besides itself.
static void measure_tree(Contifier *contifier, unsigned vertex) {
  FOR_EACH (child, contifier->tree.successors[vertex]) {
    measure_tree(contifier, child);
    contifier->sizes[vertex] += contifier->sizes[child] + contifier->own_sizes[child - 1];
  }
}

static bool moves(const Contifier *contifier, const Function *function) {
  return contifier->homes[function->index] != function_vertex(function);
}

static void rewrite(Contifier *contifier, Function *function) {
  Block *continuation = continuation_at(contifier, contifier->homes[function->index]);
  FOR_EACH (block, function->blocks) {
    Node *exit = block->exit;
    const Function *callee = exit->function;
    if (!callee || !moves(contifier, callee)) {
      return_to(contifier->program, block, continuation);
      continue;
    }
    Node *jump =
        set_jump(contifier->program, block, exit->origin, callee->entry, operands_from(exit, 1));
    if (callee->self) add_operand(contifier->program, jump, operand(exit, 0));
  }
  if (!moves(contifier, function)) return;
  note_new_edges(function);
  if (!function->self) return;
  // Its closures remain, as mere holders of its free variables.
  if (!function->tag) give_tag(contifier->program, function);
  replace_node(function->self, add_parameter(contifier->program, function->entry, FALSE));
}

bool contify(Program *program) {
  Contifier contifier = {.program = program};
  size_t count = program->functions.count;
  contifier.homes = NEW_ARRAY(&contifier.arena, unsigned, count);
  contifier.own_sizes = NEW_ARRAY(&contifier.arena, unsigned, count);
  contifier.hosts = NEW_ARRAY(&contifier.arena, unsigned, count);
  FOR_EACH (function, program->functions) {
    contifier.homes[function->index] = function_vertex(function);
    contifier.hosts[function->index] = function->index;
    contifier.own_sizes[function->index] = count_operations(program, function, false);
  }

  Digraph graph = call_graph(&contifier);
  unsigned *dominators = find_immediate_dominators(&graph);
  contifier.tree = new_digraph(&contifier.arena, graph.count);
  for (unsigned vertex = 1; vertex < graph.count; vertex++)
    if (dominators[vertex] != NO_VERTEX) add_edge(&contifier.tree, dominators[vertex], vertex);
  contifier.sizes = NEW_ARRAY(&contifier.arena, unsigned, graph.count);
  find_shared(&contifier, &graph, dominators);
  FOR_EACH (top, contifier.tree.successors[0]) {
    measure_tree(&contifier, top);
    choose_homes(&contifier, top);
  }

  bool *is_merged = NEW_ARRAY(&contifier.arena, bool, count);
  bool has_changed = false;
  FOR_EACH (function, program->functions)
    has_changed |= is_merged[function->index] = moves(&contifier, function);
  if (has_changed) {
    note_pending_calls(program, is_merged);
    FOR_EACH (function, program->functions) rewrite(&contifier, function);
  }
  arena_free(&contifier.arena);
  return has_changed;
}
