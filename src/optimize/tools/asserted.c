#include "optimize/tools/asserted.h"

#include "support/digraph.h"

// Tells whether any operation lacked one of them.
static bool cover_function(Program *program, const Function *function, const Assertions *added) {
  bool has_grown = false;
  const Origin *original = NULL;
  const Origin *covered = NULL;
  FOR_EACH (block, function->blocks)
    FOR_EACH_NODE (node, block) {
      if (!node->origin) continue;
      if (node->origin != original) {
        covered = original = node->origin;
        Origin copy = *original;
        copy.assertions = join_assertions(program->arena, original->assertions, added);
        if (copy.assertions != original->assertions)
          covered = arena_copy(program->arena, &copy, sizeof copy);
      }
      has_grown |= covered != original;
      node->origin = covered;
    }
  return has_grown;
}

// Until the simplifier has run, a call of a local procedure is not yet a direct one.
static const Function *callee_of(const Program *program, const Node *exit) {
  if (exit->op != OP_CALL || exit->primitive) return NULL;
  const Function *callee =
      exit->function ? exit->function : known_function(resolve(exit->operands.items[0]));
  return callee && is_in_program(program, callee) ? callee : NULL;
}

// By function index, one of these says which calls count: those of a merged function, or those
// within one group.
static void cover_callees(Program *program, const bool *is_merged, const size_t *groups) {
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    // Callers first.
    for (size_t index = program->functions.count; index--;)
      FOR_EACH (block, program->functions.items[index]->blocks) {
        const Assertions *assertions = assertions_on(block->exit);
        const Function *callee = assertions ? callee_of(program, block->exit) : NULL;
        if (callee && (groups ? groups[callee->index] == groups[index] : is_merged[callee->index]))
          has_grown |= cover_function(program, callee, assertions);
      }
  }
}

void cover_merged_functions(Program *program, const bool *is_merged) {
  if (program->has_assertions) cover_callees(program, is_merged, NULL);
}

void cover_recursions(Program *program) {
  if (!program->has_assertions) return;
  Arena arena = {0};
  Digraph calls = new_digraph(&arena, program->functions.count);
  FOR_EACH (function, program->functions)
    FOR_EACH (block, function->blocks) {
      const Function *callee = callee_of(program, block->exit);
      if (callee) add_edge(&calls, function->index, callee->index);
    }
  Components components = find_components(&calls);
  size_t *groups = NEW_ARRAY(&arena, size_t, program->functions.count);
  FOR_EACH (component, components)
    FOR_EACH (index, component.vertices) groups[index] = component_index;
  cover_callees(program, NULL, groups);
  arena_free(&arena);
}
