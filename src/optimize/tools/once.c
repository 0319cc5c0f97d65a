// Top-level code runs again only in a loop, or if a continuation enters it again. A form of the
// source is never started twice (lower/chain.c), so only a capture within the same form counts.
#include "optimize/tools/once.h"

#include "ir/graph.h"
#include "optimize/tools/capture.h"

typedef struct {
  Arena *arena;
  const bool *captures;
  OnceBlocks once;
} Search;

static bool starts_form(const Block *block) {
  FOR_EACH (node, block->body)
    if (node->op == OP_STORE && node->global->counts_forms) return true;
  return false;
}

static void add_block(Search *search, Block *block) {
  PUSH(search->arena, search->once.blocks, block);
  map_put(search->arena, &search->once.members, block, block);
  FOR_EACH (node, block->body)
    if (node->op == OP_STORE && !node->global->is_assigned && node->global->writers.count == 1)
      node->global->is_stored_once = true;
}

// Code is *late* if a continuation may have been captured since its form started. This tells
// whether the code after the function is.
static bool visit_function(Search *search, Function *function, bool starts_late) {
  find_loops(function);
  // The blocks after a loop may be listed before its body.
  bool captures_in_loop = false;
  FOR_EACH (block, function->blocks)
    captures_in_loop |= block->is_in_loop && may_capture(search->captures, block->exit);
  bool *is_late = NEW_ARRAY(search->arena, bool, function->blocks.count);
  is_late[0] = starts_late;
  bool ends_late = false;
  FOR_EACH (block, function->blocks) {
    bool late =
        (is_late[block->index] && !starts_form(block)) || (captures_in_loop && block->is_loop_head);
    if (!late && !block->is_in_loop) add_block(search, block);
    Function *callee = block->exit->function;
    late = callee && callee->runs_once ? visit_function(search, callee, late)
                                       : late || may_capture(search->captures, block->exit);
    FOR_EACH (target, block->targets) is_late[target->index] |= late;
    ends_late |= late && !block->targets.count;
  }
  return ends_late;
}

OnceBlocks find_once_blocks(Program *program, Arena *arena) {
  Search search = {.arena = arena, .captures = find_capturing(program, arena)};
  visit_function(&search, program->start, false);
  return search.once;
}
