#include "vm/prepare.h"

#include "ir/steps.h"
#include "ir/sweep.h"
#include "optimize/pipeline.h"

// See `smelt_leave_tail_call`.
static bool hold_library_calls(Program *program) {
  bool has_changed = false;
  FOR_EACH (function, program->functions)
    FOR_EACH (block, function->blocks) {
      if (!is_tail_call(block) || !enters_library(block->exit)) continue;
      Block *after = new_block(program, function);
      set_exit(program, after, OP_RETURN, block->exit->origin,
               NODES(add_parameter(program, after, FALSE)), NO_BLOCKS);
      add_target(program, block, after);
      block->exit->is_held = has_changed = true;
    }
  return has_changed;
}

void prepare_for_bytecode(Program *program, bool simplifies) {
  run_interpreter_pipeline(program, simplifies);
  if (hold_library_calls(program)) sweep_program(program);
}
