#include "driver/translate.h"

#include "check/warnings.h"
#include "driver/assertions.h"
#include "driver/progress.h"
#include "driver/report.h"
#include "driver/runnable.h"
#include "eval/unit.h"
#include "lower/lower.h"
#include "runtime/control/large_stack.h"
#include "runtime/memory/heap.h"
#include "syntax/diagnostic.h"

#include <stdlib.h>

typedef struct {
  Arena *arena;
  const Options *options;
  Translation *translation;
  Program *program;
  bool succeeded;
} Task;

void initialize_compiler_heap(Arena *arena) {
  static const char variable[] = "SMELT_HEAP_MAX";
  const char *setting = getenv(variable);
  const char *bound = setting ? arena_format(arena, "%s", setting) : NULL;
  unsetenv(variable);
  smelt_initialize_heap();
  if (bound) setenv(variable, bound, true);
}

static Purpose purpose_of(const Options *options) {
  if (options->command == COMMAND_PROFILE)
    return options->prints_counts ? FOR_COUNTING : FOR_SAMPLING;
  return options->emit_c ? FOR_READING : FOR_RUNNING;
}

static void write_c(void *context) {
  const Task *task = context;
  Translation *translation = task->translation;
  translation->units = emit_program(task->program, purpose_of(task->options), &translation->imports,
                                    &translation->trails);
}

static void run_stages(void *context) {
  Task *task = context;
  const Options *options = task->options;
  initialize_compiler_heap(task->arena);
  show_progress("expanding");
  CoreProgram *core = expand_program(task->arena, compile_unit, options->source,
                                     options->library_paths, &task->translation->dependencies);
  if (!core || !check_runnable(core)) return;
  Translation *translation = task->translation;
  if (options->prints_counts) translation->counted_lines = add_counters(task->arena, core);
  task->program = lower_program(task->arena, core);
  translation->is_open = task->program->is_open;
  // Lowering has found what `eval` may assign. Only `build` warns: `run` is as quiet as a script.
  if (options->command == COMMAND_BUILD) print_warnings(core);
  show_progress("optimizing");
  if (options->pipeline.dump_after) end_progress(); // the dump may go to the same terminal
  run_pipeline(task->program, &options->pipeline);
  // Counters change the code that the assertions are about.
  if (!options->prints_counts) translation->breaches = find_breaches(task->program);
  show_progress("writing C");
  Diagnostic diagnostic;
  task->succeeded = catch_syntax_error(write_c, task, &diagnostic);
  if (options->emit_c || !task->succeeded) end_progress();
  if (!task->succeeded) print_diagnostic(&diagnostic);
}

bool translate(Arena *arena, const Options *options, Translation *translation) {
  *translation = (Translation){0};
  Task task = {.arena = arena, .options = options, .translation = translation};
  if (!call_on_large_stack(run_stages, &task)) return report("out of memory");
  if (!task.succeeded || !flush_standard_output() || !settle_breaches(arena, options, translation))
    return false;
  // These two are the tools for finding out why an assertion does not hold.
  return options->command == COMMAND_EXPLAIN || options->command == COMMAND_PROFILE ||
         report_breaches(translation->breaches);
}
