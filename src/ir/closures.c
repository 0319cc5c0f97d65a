// Closure conversion: afterwards no function uses a node of another.
//
//   (define (scale-all k xs)                       (define (walk xs k) ...)    no closure
//     (define (walk xs) ... k ...)          =>
//     (list (walk xs) (lambda (x) (* k x))))       (closure lambda k), which loads k from itself
//
// A function with no free variables becomes a constant. One that is only ever called directly takes
// its free variables as further arguments, unless they are many (lambda lifting, Johnsson 1985).
// The rest get flat closures. Assigned variables are in boxes already, so copying a value is always
// safe.
#include "ir/closures.h"

#include "ir/graph.h"

// Past this, passing the variables along costs more than loading them from a closure.
enum { LIFTED_PARAMETERS_MAX = 9 };

static Function *owner(const Node *node) { return node->block->function; }

static void find_free_variables(Program *program, Arena *scratch) {
  Map *known = NEW_ARRAY(scratch, Map, program->functions.count);
  FOR_EACH (function, program->functions) function->free = NO_NODES;
  FOR_EACH (function, program->functions)
    FOR_EACH (block, function->blocks)
      FOR_EACH_NODE (node, block)
        FOR_EACH (used, node->operands) {
          if (is_static(used)) continue;
          for (Function *user = function;
               user != owner(used) && !map_get(&known[user->index], used);
               user = owner(user->reference)) {
            map_put(scratch, &known[user->index], used, used);
            PUSH(scratch, user->free, used);
          }
        }
}

// Turns the closures of the chosen functions into constants, and takes them out of their blocks.
static bool make_constant(Program *program, const bool *is_chosen) {
  bool has_changed = false;
  FOR_EACH (function, program->functions)
    FOR_EACH (block, function->blocks) {
      size_t kept = 0;
      FOR_EACH (node, block->body) {
        if (node->op == OP_CLOSURE && is_chosen[node->function->index]) {
          node->op = OP_FUNCTION;
          node->block = NULL;
          note_change(function);
          note_change(node->function);
          has_changed = true;
        } else {
          block->body.items[kept++] = node;
        }
      }
      block->body.count = kept;
    }
  return has_changed;
}

// Functions that refer only to one another are all closed.
static bool hoist(Program *program, Arena *scratch) {
  find_free_variables(program, scratch);
  bool *is_closed = NEW_ARRAY(scratch, bool, program->functions.count);
  FOR_EACH (function, program->functions) is_closed[function->index] = true;
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    FOR_EACH (function, program->functions)
      FOR_EACH (variable, function->free) {
        if (!is_closed[function->index]) break;
        if (variable->op == OP_CLOSURE && is_closed[variable->function->index]) continue;
        is_closed[function->index] = false;
        has_changed = true;
      }
  }
  return make_constant(program, is_closed);
}

bool hoist_closed_functions(Program *program) {
  Arena scratch = {0};
  bool has_changed = hoist(program, &scratch);
  arena_free(&scratch);
  return has_changed;
}

typedef struct {
  Program *program;
  Arena *scratch;
  bool *is_lifted;
  Nodes *needs; // what each function must be given: lifted functions are replaced by their needs
} Conversion;

static bool is_lifted(const Conversion *conversion, const Node *node) {
  return node->op == OP_CLOSURE && conversion->is_lifted[node->function->index];
}

static bool grow_needs(Conversion *conversion, const Function *function) {
  Nodes *needs = &conversion->needs[function->index];
  size_t before = needs->count;
  unsigned mark = fresh_mark(conversion->program);
  function->reference->mark = mark;
  FOR_EACH (variable, *needs) variable->mark = mark;
  FOR_EACH (variable, function->free) {
    Nodes wanted = is_lifted(conversion, variable) ? conversion->needs[variable->function->index]
                                                   : NODES(variable);
    FOR_EACH (needed, wanted) {
      if (is_static(needed) || needed->mark == mark) continue;
      needed->mark = mark;
      PUSH(conversion->scratch, *needs, needed);
    }
  }
  return needs->count > before;
}

static void choose_lifted(Conversion *conversion) {
  Functions functions = conversion->program->functions;
  FOR_EACH (function, functions)
    conversion->is_lifted[function->index] =
        function->reference->op == OP_CLOSURE && !function->escapes;
  for (bool must_repeat = true; must_repeat;) {
    must_repeat = false;
    FOR_EACH (function, functions) conversion->needs[function->index].count = 0;
    for (bool has_grown = true; has_grown;) {
      has_grown = false;
      FOR_EACH (function, functions) {
        has_grown |= grow_needs(conversion, function);
        size_t needs = conversion->needs[function->index].count;
        if (conversion->is_lifted[function->index] && needs > 1 &&
            function->entry->parameters.count + needs > LIFTED_PARAMETERS_MAX) {
          conversion->is_lifted[function->index] = false;
          must_repeat = true;
        }
      }
    }
  }
}

// Makes closures and the calls of lifted functions name what they pass, as yet by its old node.
static void pass_needs(Conversion *conversion, const Function *function) {
  Program *program = conversion->program;
  FOR_EACH (block, function->blocks)
    FOR_EACH_NODE (node, block) {
      if (node->op == OP_CLOSURE ? is_lifted(conversion, node)
                                 : !node->function || !conversion->is_lifted[node->function->index])
        continue;
      FOR_EACH (needed, conversion->needs[node->function->index])
        add_operand(program, node, needed);
    }
}

// By block index: whether a call or a loop may have come before it.
static const bool *find_late_blocks(Arena *arena, const Function *function) {
  bool *is_late = NEW_ARRAY(arena, bool, function->blocks.count);
  FOR_EACH (block, function->blocks)
    FOR_EACH (target, block->targets)
      is_late[target->index] |=
          is_late[block->index] || target->is_loop_head || block->exit->op == OP_CALL;
  return is_late;
}

// A free variable is loaded near its uses, but before any call or loop. Through those the closure
// would keep its other variables alive, such as the head of a stream that is being walked.
static Node *load_free(Conversion *conversion, const bool *is_late, Block *user, Nodes *loads,
                       Node *variable) {
  Function *function = user->function;
  for (size_t index = loads->count; index--;)
    if (dominates(loads->items[index]->block, user)) return loads->items[index];
  while (is_late[user->index]) user = user->dominator;
  Node *load = new_node(conversion->program, OP_FREE, function->origin);
  add_operand(conversion->program, load, function->self);
  load->function = function;
  load->slot = variable->index;
  load->name = variable->name;
  load->block = user;
  PUSH(conversion->scratch, *loads, load);
  return load;
}

static void close_function(Conversion *conversion, Function *function) {
  Program *program = conversion->program;
  Nodes needs = conversion->needs[function->index];
  Node *closure = function->reference;
  bool has_closure = closure->op == OP_CLOSURE;
  note_change(function);
  if (has_closure) {
    function->self = new_node(program, OP_SELF, function->origin);
    function->reference = new_node(program, OP_FUNCTION, function->origin);
    function->self->function = function->reference->function = function;
    function->self->block = function->entry;
    find_dominators(program, function);
  }
  FOR_EACH (variable, needs) {
    variable->index = (unsigned)variable_index;
    if (has_closure) continue;
    variable->copy = add_parameter(program, function->entry, variable->name);
    function->has_rest = false;
  }

  const bool *is_late = has_closure ? find_late_blocks(conversion->scratch, function) : NULL;
  Nodes *loads = NEW_ARRAY(conversion->scratch, Nodes, needs.count);
  FOR_EACH (block, function->blocks)
    FOR_EACH_NODE (node, block)
      FOR_EACH (used, node->operands) {
        if (is_static(used) || owner(used) == function) continue;
        node->operands.items[used_index] =
            !has_closure      ? used->copy
            : used == closure ? function->self
                              : load_free(conversion, is_late, block, &loads[used->index], used);
      }

  Nodes *bodies = NEW_ARRAY(conversion->scratch, Nodes, function->blocks.count);
  for (size_t slot = 0; slot < needs.count; slot++)
    FOR_EACH (load, loads[slot]) PUSH(program->arena, bodies[load->block->index], load);
  FOR_EACH (block, function->blocks) {
    if (!bodies[block->index].count) continue;
    FOR_EACH (node, block->body) PUSH(program->arena, bodies[block->index], node);
    block->body = bodies[block->index];
  }
}

bool convert_closures(Program *program) {
  Arena scratch = {0};
  size_t count = program->functions.count;
  Conversion conversion = {program, &scratch, NEW_ARRAY(&scratch, bool, count),
                           NEW_ARRAY(&scratch, Nodes, count)};
  hoist(program, &scratch);
  choose_lifted(&conversion);
  FOR_EACH (function, program->functions) pass_needs(&conversion, function);
  make_constant(program, conversion.is_lifted);
  FOR_EACH (function, program->functions) close_function(&conversion, function);
  program->is_closed = true;
  arena_free(&scratch);
  return true;
}
