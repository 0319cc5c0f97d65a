// `smelt FILE`, `smelt -e EXPR` and a program on standard input.
#include "driver/commands.h"

#include "driver/report.h"
#include "eval/eval.h"
#include "eval/unit.h"
#include "lower/lower.h"
#include "runtime/control/large_stack.h"
#include "runtime/control/report.h"
#include "runtime/control/unwind.h"
#include "runtime/system.h"
#include "vm/vm.h"

#include <string.h>

typedef struct {
  Arena *arena;
  const Options *options;
  value start; // NULL after an error that has been reported
} Task;

static CoreProgram *expand(Arena *arena, const Options *options) {
  Paths paths = options->library_paths;
  if (!options->expression)
    return strcmp(options->source, "-") == 0
               ? expand_stream(arena, compile_unit, stdin, "<stdin>", paths)
               : expand_program(arena, compile_unit, options->source, paths, NULL);
  FILE *text = fmemopen(options->expression, strlen(options->expression), "r");
  if (!text) {
    report_errno("read", "the expression");
    return NULL;
  }
  CoreProgram *core = expand_stream(arena, compile_unit, text, "<expression>", paths);
  fclose(text);
  return core;
}

static void prepare(void *context) {
  Task *task = context;
  const Options *options = task->options;
  CoreProgram *core = expand(task->arena, options);
  if (!core) return;
  Arena ir = {0};
  task->start = smelt_compile_bytecode(
      lower_program(&ir, core),
      (BytecodeOptions){.skips_simplifying = options->pipeline.disabled.count > 0,
                        .listing = options->disassembles ? stdout : NULL});
  arena_free(&ir);
}

bool interpret_command(Arena *arena, const Options *options) {
  smelt_initialize_heap();
  Task task = {arena, options, NULL};
  if (!call_on_large_stack(prepare, &task)) return report("out of memory");
  if (!task.start) return false;
  if (task.start == FAILED) {
    smelt_report_failure();
    return false;
  }
  if (options->disassembles) return true;
  int count = 0;
  while (options->arguments[count]) count++;
  smelt_initialize_system(count, options->arguments);
  if (smelt_run(task.start, 0, NULL) != FAILED) smelt_exit(0);
  advise_on_failure();
  smelt_exit_with_failure();
}
