// `smelt check`.
#include "driver/commands.h"

#include "check/warnings.h"
#include "driver/report.h"
#include "driver/translate.h"
#include "eval/unit.h"
#include "runtime/control/large_stack.h"

typedef struct {
  Arena *arena;
  const Options *options;
  bool has_no_errors;
} Task;

static void check(void *context) {
  Task *task = context;
  const CoreProgram *core = expand_for_checking(task->arena, compile_unit, task->options->source,
                                                task->options->library_paths);
  if (core) print_warnings(core);
  task->has_no_errors = core;
}

bool check_command(Arena *arena, const Options *options) {
  initialize_compiler_heap(arena);
  Task task = {arena, options, false};
  return call_on_large_stack(check, &task) ? task.has_no_errors : report("out of memory");
}
