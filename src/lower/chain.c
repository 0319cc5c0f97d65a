// Joining the functions of top-level forms into the one that starts a program.
#include "lower/lowering.h"
#include "runtime/text/symbol.h"

enum { FORMS_PER_FUNCTION = 48 };

Function *new_run_once(Lowering *lowering, Position position) {
  Origin *origin = NEW(lowering->program->arena, Origin);
  *origin = (Origin){.position = position, .procedure = FALSE};
  Function *function = new_function(lowering->program, FALSE, origin);
  function->runs_once = true;
  return function;
}

static void end_with_call(Program *program, Block *block, Function *callee, Blocks targets) {
  set_exit(program, block, OP_CALL, block->function->origin, NODES(callee->reference), targets)
      ->function = callee;
}

// A long program is cut into several functions, each of which ends by calling the next.
Function *chain_forms(Lowering *lowering, Functions forms) {
  Program *program = lowering->program;
  Function *start = new_run_once(lowering, (Position){0});
  Block *block = start->entry;
  Node *result = constant_node(program, UNSPECIFIED);
  FOR_EACH (form, forms) {
    if (form_index % FORMS_PER_FUNCTION == FORMS_PER_FUNCTION - 1) {
      Function *rest = new_run_once(lowering, (Position){0});
      end_with_call(program, block, rest, NO_BLOCKS);
      block = rest->entry;
    }
    Block *next = new_block(program, block->function);
    result = add_parameter(program, next, FALSE);
    end_with_call(program, block, form, BLOCKS(next));
    block = next;
  }
  if (!lowering->is_unit) result = constant_node(program, UNSPECIFIED);
  set_exit(program, block, OP_RETURN, start->origin, NODES(result), NO_BLOCKS);
  return start;
}

// The global counts the runs that have been started, and is empty before the first.
static Function *guard_run(Lowering *lowering, Global *started, size_t number, Functions run) {
  Program *program = lowering->program;
  Function *guard = new_run_once(lowering, (Position){0});
  const Origin *origin = guard->origin;
  lowering->at = (Cursor){.block = guard->entry, .procedure = FALSE};
  Node *turn = constant_node(program, number ? make_index(number) : UNDEFINED);
  Node *is_next = add_primitive(lowering, PRIMITIVE_is_eq, origin,
                                NODES(load_early(lowering, started, origin), turn));
  Destination arms = {TO_BRANCH, add_block(lowering), add_block(lowering)};
  deliver(lowering, is_next, origin, arms);
  set_exit(program, arms.otherwise, OP_RETURN, origin, NODES(constant_node(program, UNSPECIFIED)),
           NO_BLOCKS);
  lowering->at.block = arms.target;
  store_global(lowering, started, constant_node(program, make_index(number + 1)), origin);
  end_with_call(program, arms.target, chain_forms(lowering, run), NO_BLOCKS);
  return guard;
}

Functions start_only_once(Lowering *lowering, Functions forms, Starts starts) {
  if (!starts.count) return forms;
  Global *started = new_global(lowering->program, smelt_symbol("forms-started"));
  started->is_assigned = started->counts_forms = true;
  Functions result = {0};
  for (size_t index = 0; index < starts.items[0]; index++)
    PUSH(lowering->arena, result, forms.items[index]);
  size_t count = 0;
  FOR_EACH (start, starts) {
    size_t end = start_index + 1 < starts.count ? starts.items[start_index + 1] : forms.count;
    if (end == start) continue;
    Functions run = {forms.items + start, end - start, 0};
    PUSH(lowering->arena, result, guard_run(lowering, started, count++, run));
  }
  return result;
}
