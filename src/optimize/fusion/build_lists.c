// Tail recursion modulo cons: a recursion that conses onto its own result becomes a loop that
// builds the list from its front.
//
//   (define (copy xs)                            head = last = an open pair
//     (if (null? xs)                             loop: if xs is empty, close last with '()
//         '()                             =>               and return the cdr of head
//         (cons (car xs) (copy (cdr xs)))))            close last with a new open pair of (car xs)
//
// Allocating a pair before the call instead of after it cannot be seen, unless a continuation is
// captured in between and entered twice, which would change a list that has already been returned.
// So this is done only where no call can capture one.
#include "optimize/passes.h"
#include "optimize/tools/capture.h"

// Whether the block calls its own function, and then only returns conses onto the result.
static bool conses_onto_recursion(const Block *block) {
  const Function *function = block->function;
  if (block->exit->function != function || !block->targets.count ||
      (function->self && block->exit->operands.items[0] != function->self))
    return false;
  const Block *after = block->targets.items[0];
  const Node *list = after->parameters.items[0];
  FOR_EACH (node, after->body) {
    if (!is_primitive(node, PRIMITIVE_cons) || node->operands.items[1] != list || list->uses != 1)
      return false;
    list = node;
  }
  return after->body.count && after->exit->op == OP_RETURN && after->exit->operands.count == 1 &&
         after->exit->operands.items[0] == list;
}

// A tail call would cease to be one, and in a tree recursion most calls would waste their head.
static bool is_suitable(const Function *function, const bool *captures) {
  bool has_site = false;
  FOR_EACH (block, function->blocks) {
    bool is_site = conses_onto_recursion(block);
    has_site |= is_site;
    if (is_tail_call(block) || may_capture(captures, block->exit) ||
        (block->exit->function == function && !is_site))
      return false;
  }
  return has_site;
}

static void rewrite_function(Program *program, Function *function) {
  const Origin *origin = function->origin;
  Blocks sites = {0};
  Blocks returns = {0};
  FOR_EACH (block, function->blocks) {
    if (conses_onto_recursion(block)) PUSH(program->arena, sites, block);
    if (block->exit->op == OP_RETURN) PUSH(program->arena, returns, block);
  }
  Block *loop = add_entry(program, function);
  Node *head = append_primitive(program, function->entry, PRIMITIVE_open_pair, origin,
                                NODES(constant_node(program, UNDEFINED)));
  add_operand(program, function->entry->exit, head);
  Node *last = add_parameter(program, loop, FALSE);

  FOR_EACH (block, sites) {
    Nodes conses = block->targets.items[0]->body;
    Node *jump = set_jump(program, block, block->exit->origin, loop, operands_from(block->exit, 1));
    Node *end = last;
    for (size_t index = conses.count; index--;) {
      Node *pair =
          append_primitive(program, block, PRIMITIVE_open_pair, conses.items[index]->origin,
                           NODES(operand(conses.items[index], 0)));
      append_primitive(program, block, PRIMITIVE_close_pair, pair->origin, NODES(end, pair));
      end = pair;
    }
    add_operand(program, jump, end);
  }
  Block *finish = new_block(program, function);
  Node *end = add_parameter(program, finish, FALSE);
  append_primitive(program, finish, PRIMITIVE_close_pair, origin,
                   NODES(end, add_parameter(program, finish, FALSE)));
  set_exit(program, finish, OP_RETURN, origin,
           NODES(append_primitive(program, finish, PRIMITIVE_cdr, origin, NODES(head))), NO_BLOCKS);
  FOR_EACH (block, returns)
    set_jump(program, block, origin, finish, NODES(last, operand(block->exit, 0)));
}

bool build_lists_forwards(Program *program) {
  Arena arena = {0};
  const bool *captures = find_capturing(program, &arena);
  bool has_changed = false;
  FOR_EACH (function, program->functions) {
    if (!is_suitable(function, captures)) continue;
    rewrite_function(program, function);
    has_changed = true;
  }
  arena_free(&arena);
  return has_changed;
}
