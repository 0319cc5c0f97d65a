// Specializing a recursive procedure for the procedures that it is given, by the static-argument
// transformation (Santos 1995):
//
//   (define (walk f tree)                     (define (walk f tree)
//     ... (f x) ... (walk f left) ...)   =>     (define (inner tree)
//                                                 ... (f x) ... (inner left) ...)
//                                               (inner tree))
//
// An argument that every recursive call passes on unchanged can as well be a free variable. `walk`
// is then no longer recursive, so it is inlined, within the usual bounds, wherever f is known, and
// each copy of `inner` inlines its own f.
#include "optimize/passes.h"
#include "optimize/simplify/inline.h"

static void find_calls(Arena *arena, const Function *within, const Function *callee, Nodes *calls) {
  FOR_EACH (block, within->blocks) {
    FOR_EACH (node, block->body)
      if (node->op == OP_CLOSURE) find_calls(arena, node->function, callee, calls);
    if (block->exit->function == callee) PUSH(arena, *calls, block->exit);
  }
}

static void split_function(Program *program, Function *outer, Nodes calls,
                           const bool *is_static_argument) {
  Function *inner = new_function(program, outer->name, outer->origin);
  Block *entry = inner->entry;
  inner->entry = outer->entry;
  inner->blocks = outer->blocks;
  outer->entry = entry;
  outer->blocks = NO_BLOCKS;
  inner->reference->op = OP_CLOSURE;
  entry->function = outer;
  place_node(program, entry, inner->reference);
  PUSH(program->arena, outer->blocks, entry);

  Nodes parameters = inner->entry->parameters;
  inner->entry->parameters = NO_NODES;
  Node *start =
      set_exit(program, entry, OP_CALL, outer->origin, NODES(inner->reference), NO_BLOCKS);
  start->function = inner;
  FOR_EACH (parameter, parameters) {
    if (is_static_argument[parameter_index]) {
      PUSH(program->arena, entry->parameters, parameter);
    } else {
      PUSH(program->arena, inner->entry->parameters, parameter);
      add_operand(program, start, add_parameter(program, entry, parameter->name));
    }
  }
  FOR_EACH (call, calls) {
    Nodes arguments = operands_from(call, 1);
    note_node_change(call);
    call->function = inner;
    call->operands = copy_nodes(program, NODES(inner->reference));
    FOR_EACH (argument, arguments)
      if (!is_static_argument[argument_index]) add_operand(program, call, argument);
  }
}

static bool specialize_function(Program *program, Arena *arena, Function *function,
                                uint64_t given_procedures) {
  Nodes calls = {0};
  find_calls(arena, function, function, &calls);
  Nodes parameters = function->entry->parameters;
  bool *is_static_argument = NEW_ARRAY(arena, bool, parameters.count);
  bool is_worthwhile = false;
  FOR_EACH (parameter, parameters) {
    bool is_chosen = calls.count && given_procedures >> parameter_index % 64 & 1 &&
                     may_call(function, parameter, false);
    FOR_EACH (call, calls) is_chosen &= operand(call, parameter_index + 1) == parameter;
    is_worthwhile |= is_static_argument[parameter_index] = is_chosen;
  }
  if (is_worthwhile) split_function(program, function, calls, is_static_argument);
  return is_worthwhile;
}

bool specialize_recursions(Program *program) {
  Arena arena = {0};
  uint64_t *given_procedures = NEW_ARRAY(&arena, uint64_t, program->functions.count);
  FOR_EACH (function, program->functions)
    FOR_EACH (block, function->blocks)
      for (size_t index = 1; block->exit->function && index < block->exit->operands.count; index++)
        if (is_procedure_node(operand(block->exit, index)))
          given_procedures[block->exit->function->index] |= (uint64_t)1 << (index - 1) % 64;

  bool has_changed = false;
  FOR_EACH (function, program->functions)
    if (function->is_recursive && function->size <= SIZE_HIGHER_ORDER &&
        given_procedures[function->index])
      has_changed |=
          specialize_function(program, &arena, function, given_procedures[function->index]);
  arena_free(&arena);
  return has_changed;
}
