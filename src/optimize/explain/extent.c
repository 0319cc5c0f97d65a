#include "optimize/explain/extent.h"

#include "ir/steps.h"
#include "optimize/tools/asserted.h"

// Adds the operations that have the label, or all of them if `call` leads to the function.
static void add_members(Routes *routes, Extent *extent, const Function *function,
                        const Assertion *assertion, const Node *call) {
  const bool *is_usual = find_usual(routes, function);
  const bool *is_doomed = find_doomed(routes, function, call ? NULL : assertion);
  FOR_EACH (block, function->blocks) {
    if (!is_usual[block->index] || is_doomed[block->index]) continue;
    FOR_EACH_NODE (node, block) {
      if (map_get(&extent->has_node, node) ||
          !(call || has_assertion(assertions_on(node), assertion)))
        continue;
      map_put(routes->arena, &extent->has_node, node, node);
      PUSH(routes->arena, extent->members, (Member){node, call});
    }
  }
}

Extent find_extent(Routes *routes, const Assertion *assertion, Functions holders) {
  Extent extent = {0};
  Map is_called = {0};
  FOR_EACH (function, holders) add_members(routes, &extent, function, assertion, NULL);
  FOR_EACH (member, extent.members) {
    Function *callee = member.node->op == OP_CALL ? member.node->function : NULL;
    if (!callee || callee->is_kernel || map_get(&is_called, callee)) continue;
    map_put(routes->arena, &is_called, callee, callee);
    add_members(routes, &extent, callee, assertion,
                member.call && !origin_steps(member.node->origin) ? member.call : member.node);
  }
  return extent;
}
