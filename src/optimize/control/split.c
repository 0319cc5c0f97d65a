// A very long function is cut into several, since the C compiler's time grows with the square of a
// function's length.
//
//   (cond (a 1) ... (m 13) (n 14) ... (z 26))   =>   (cond (a 1) ... (m 13) (else (rest x y)))
//
// A piece is a block and all that it dominates, so it is entered only at its top, and what it
// defines is not seen outside. It becomes a function of the values that it uses. If it ends only in
// returns and tail calls, it is tail-called; if only by going on to one block, its result goes
// there.
#include "ir/graph.h"
#include "optimize/passes.h"

// No other pass makes a function this long.
enum { LONG_FUNCTION = 5 * FUNCTION_SIZE_MAX, PIECE_SIZE = 500 };
enum { EXITS_MAX = 4, PASSED_MAX = 100 };

// Of the blocks that a block dominates, itself included.
typedef struct {
  size_t size;
  bool returns, has_many_exits;
  Block *exits[EXITS_MAX];
  size_t exit_count;
  size_t refused_size; // at which it was last found to use too many values
} Region;

static void add_exit(Region *region, const Block *top, Block *target) {
  if (target != top && dominates(top, target)) return;
  for (size_t index = 0; index < region->exit_count; index++)
    if (region->exits[index] == target) return;
  if (region->exit_count == EXITS_MAX)
    region->has_many_exits = true;
  else
    region->exits[region->exit_count++] = target;
}

static Region measure(const Region *regions, const Block *top) {
  Region region = {.size = top->body.count + 1};
  region.returns = top->exit->op == OP_RETURN || is_tail_call(top);
  FOR_EACH (target, top->targets) add_exit(&region, top, target);
  FOR_EACH (child, top->dominated) {
    const Region *part = &regions[child->index];
    region.size += part->size;
    region.refused_size += part->refused_size;
    region.returns |= part->returns;
    region.has_many_exits |= part->has_many_exits;
    for (size_t index = 0; index < part->exit_count; index++)
      add_exit(&region, top, part->exits[index]);
  }
  return region;
}

static bool can_cut(const Region *region, const Block *top) {
  if (region->size < region->refused_size + PIECE_SIZE || region->has_many_exits ||
      top->is_loop_head || top == top->function->entry)
    return false;
  return region->exit_count == 0 ||
         (region->exit_count == 1 && !region->returns && region->exits[0]->parameters.count <= 1);
}

// The blocks get the mark.
static Blocks gather(Program *program, Block *top, unsigned mark) {
  Blocks blocks = {0};
  PUSH(program->arena, blocks, top);
  FOR_EACH (block, blocks) {
    block->mark = mark;
    FOR_EACH (child, block->dominated) PUSH(program->arena, blocks, child);
  }
  return blocks;
}

// They get the mark too. The parameters of the top block count as outside.
static Nodes values_from_outside(Program *program, Blocks blocks, unsigned mark) {
  Nodes values = {0};
  FOR_EACH (block, blocks)
    FOR_EACH_NODE (node, block)
      FOR_EACH (used, node->operands) {
        bool is_inside = used->block && used->block->mark == mark &&
                         !(used->op == OP_PARAMETER && used->block == blocks.items[0]);
        if (is_static(used) || is_inside || used->mark == mark) continue;
        used->mark = mark;
        PUSH(program->arena, values, used);
      }
  return values;
}

// Makes the edges to `next` return, and gives the block that takes the result there.
static Block *return_instead(Program *program, Function *piece, Blocks blocks, Block *next,
                             const Origin *origin) {
  Block *leaving = new_block(program, piece);
  Block *arriving = new_block(program, next->function);
  Node *result = add_parameter(program, arriving, FALSE);
  bool passes_value = next->parameters.count == 1;
  set_jump(program, arriving, origin, next, passes_value ? NODES(result) : NO_NODES);
  set_exit(
      program, leaving, OP_RETURN, origin,
      NODES(passes_value ? add_parameter(program, leaving, FALSE) : constant_node(program, FALSE)),
      NO_BLOCKS);
  FOR_EACH (block, blocks)
    FOR_EACH (target, block->targets)
      if (target == next) set_target(block, target_index, leaving);
  return arriving;
}

static bool cut(Program *program, Block *top, Block *next) {
  static const Origin nowhere = {.procedure = FALSE}; // so that a backtrace shows no call
  unsigned mark = fresh_mark(program);
  Blocks blocks = gather(program, top, mark);
  Nodes values = values_from_outside(program, blocks, mark);
  if (values.count > PASSED_MAX) return false;

  Function *piece = new_function(program, top->function->name, top->function->origin);
  piece->runs_once = top->function->runs_once && !top->is_in_loop;
  blocks.items[0] = split_block(program, top, 0);
  set_jump(program, piece->entry, &nowhere, blocks.items[0], NO_NODES);
  FOR_EACH (used, values) used->copy = add_parameter(program, piece->entry, used->name);
  FOR_EACH (block, blocks)
    FOR_EACH_NODE (node, block)
      FOR_EACH (used, node->operands)
        if (used->mark == mark) set_operand(node, used_index, used->copy);

  Block *after = next ? return_instead(program, piece, blocks, next, &nowhere) : NULL;
  Node *call = set_exit(program, top, OP_CALL, &nowhere, NODES(piece->reference),
                        after ? BLOCKS(after) : NO_BLOCKS);
  call->function = piece;
  FOR_EACH (used, values) add_operand(program, call, used);
  // A larger piece must take the new block with it.
  top->dominated.count = 0;
  if (after) PUSH(program->arena, top->dominated, after);
  return true;
}

static void cut_long_blocks(Program *program, Function *function) {
  FOR_EACH (block, function->blocks)
    for (size_t index = block->body.count, end = index; index-- > 1;) {
      // Consecutive closures may refer to one another.
      if (end - index < PIECE_SIZE || block->body.items[index]->op == OP_CLOSURE) continue;
      const Origin *origin = block->body.items[index]->origin;
      set_jump(program, block, origin, split_block(program, block, index), NO_NODES);
      end = index;
    }
}

// The arms of one switch could not be parted. Several in a row can.
static void cut_long_switches(Program *program, Function *function) {
  enum { CASES_MAX = 512, CASES_PER_PART = 128 };
  FOR_EACH (block, function->blocks) {
    Node *whole = block->exit;
    if (whole->op != OP_SWITCH || block->targets.count <= CASES_MAX) continue;
    while (block->targets.count > CASES_PER_PART + 1) {
      size_t kept = block->targets.count - 1 - CASES_PER_PART;
      Block *rest = new_block(program, function);
      Node *part =
          set_exit(program, rest, OP_SWITCH, whole->origin, NODES(whole->operands.items[0]),
                   (Blocks){block->targets.items + kept, CASES_PER_PART + 1, 0});
      Nodes cases = operands_from(whole, kept + 1);
      FOR_EACH (constant, cases) add_operand(program, part, constant);
      set_target(block, kept, rest);
      whole->operands.count = block->targets.count = kept + 1;
    }
  }
}

static void split_function(Program *program, Function *function) {
  cut_long_switches(program, function);
  cut_long_blocks(program, function);
  find_dominators(program, function);
  find_loops(function);
  Arena arena = {0};
  Region *regions = NEW_ARRAY(&arena, Region, function->blocks.count);
  for (size_t index = function->blocks.count; index--;) {
    Block *top = function->blocks.items[index];
    Region *region = &regions[index];
    *region = measure(regions, top);
    if (!can_cut(region, top)) continue;
    if (cut(program, top, region->exit_count ? region->exits[0] : NULL)) {
      region->size = 1;
      region->refused_size = 0;
      region->returns = region->exit_count == 0;
    } else {
      region->refused_size = region->size;
    }
  }
  arena_free(&arena);
}

bool split_long_functions(Program *program) {
  bool has_changed = false;
  FOR_EACH (function, program->functions) {
    if (function->size <= LONG_FUNCTION) continue;
    split_function(program, function);
    has_changed = true;
  }
  return has_changed;
}
