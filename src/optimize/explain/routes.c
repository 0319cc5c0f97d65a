#include "optimize/explain/routes.h"

#include "optimize/tools/asserted.h"

// `exit` does not return either, but it is no error.
static bool fails(const Routes *routes, const Node *node) {
  if (node->op == OP_CALL) return node->function && routes->always_fails[node->function->index];
  if (node->op != OP_PRIMITIVE || is_primitive(node, PRIMITIVE_smelt_exit_with)) return false;
  return node->primitive->result == TYPE_NEVER ||
         (node->block->exit->op == OP_UNREACHABLE && node == LAST(node->block->body));
}

// The blocks of a loop never count, since it may do all of the program's work before it fails.
const bool *find_doomed(const Routes *routes, const Function *function,
                        const Assertion *assertion) {
  bool *is_doomed = NEW_ARRAY(routes->arena, bool, function->blocks.count);
  for (size_t index = function->blocks.count; index--;) {
    const Block *block = function->blocks.items[index];
    is_doomed[index] = block->targets.count > 0;
    FOR_EACH (target, block->targets) is_doomed[index] &= is_doomed[target->index];
    FOR_EACH_NODE (node, block)
      is_doomed[index] |=
          fails(routes, node) && (!assertion || has_assertion(assertions_on(node), assertion));
  }
  return is_doomed;
}

Routes survey_routes(Arena *arena, const Program *program) {
  size_t count = program->functions.count;
  Routes routes = {arena, NEW_ARRAY(arena, bool, count), NEW_ARRAY(arena, bool *, count)};
  // Callees first.
  FOR_EACH (function, program->functions)
    routes.always_fails[function->index] = find_doomed(&routes, function, NULL)[0];
  return routes;
}

// A cold block is rare only if there is a way around it. There is none if a guess is known to be
// wrong, as for the first trip of a sum of flonums that starts at an exact zero.
const bool *find_usual(Routes *routes, const Function *function) {
  bool **known = &routes->is_usual[function->index];
  if (*known) return *known;
  bool *is_usual = *known = NEW_ARRAY(routes->arena, bool, function->blocks.count);
  Blocks reached = {0};
  PUSH(routes->arena, reached, function->entry);
  is_usual[function->entry->index] = true;
  FOR_EACH (block, reached) {
    bool has_warm_way = false;
    FOR_EACH (target, block->targets)
      has_warm_way |= !block->is_cold && !target->is_cold && target->exit->op != OP_UNREACHABLE;
    FOR_EACH (target, block->targets) {
      if (is_usual[target->index] || (target->is_cold && has_warm_way)) continue;
      is_usual[target->index] = true;
      PUSH(routes->arena, reached, target);
    }
  }
  return is_usual;
}
