// `smelt profile`.
#include "driver/commands.h"

#include "driver/children.h"
#include "driver/explain.h"
#include "driver/profile_samples.h"
#include "driver/report.h"
#include "driver/toolchain.h"
#include "profile/print.h"
#include "runtime/control/sampler.h"

#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
  Arena *arena;
  const Options *options;
  Translation translation;
  Page page;
  const char *executable;
  Child child;
  Bytes results;
} Task;

static bool build_program(Task *task) {
  Arena *arena = task->arena;
  const Options *options = task->options;
  Toolchain toolchain;
  Bytes contents;
  if (!find_toolchain(arena, options, &toolchain) ||
      !(options->html ? translate_and_explain(arena, options, &task->translation, &task->page)
                      : translate(arena, options, &task->translation)) ||
      !compile_units(arena, &toolchain, &task->translation, &contents))
    return false;
  task->executable = memory_file_path(arena, new_memory_file());
  return write_file(task->executable, contents) || report_errno("keep", "the executable");
}

static bool run_program(Task *task) {
  const Options *options = task->options;
  int results = new_memory_file();
  off_t counter_bytes = (off_t)(task->translation.counted_lines.count * sizeof(uint64_t));
  // Stacks go down a pipe to another tool, so the program's output must keep out of their way.
  task->child = (Child){.input = STDIN_FILENO,
                        .output = options->prints_folded ? STDERR_FILENO : STDOUT_FILENO};
  if (results < 0 || ftruncate(results, counter_bytes) != 0 || fcntl(results, F_SETFD, 0) != 0 ||
      setenv(PROFILE_VARIABLE, arena_format(task->arena, "%d", results), true) != 0 ||
      !run_child(&task->child, task->executable, options->arguments))
    return report_errno("run the program built from", options->source);
  task->results = read_file(task->arena, memory_file_path(task->arena, results));
  return task->results.start || report_errno("read", "the profile");
}

static LineFigures *add_figures(Task *task, const Table *table, size_t index, double heat) {
  enum { HOTTEST_COUNT = 10 };
  const Row *row = table->rows.items[index];
  bool is_among_hottest =
      (row->count || row->ticks || row->bytes) && is_among_heaviest(table, index, HOTTEST_COUNT);
  Place place = position_place(row->position);
  PUSH(task->arena, task->page.lines,
       ((LineFigures){.file = place.file,
                      .line = place.line,
                      .is_among_hottest = is_among_hottest,
                      .heat = heat}));
  return &LAST(task->page.lines);
}

static void report_counts(Task *task) {
  CountedLines lines = task->translation.counted_lines;
  Table table =
      tabulate_counts(task->arena, lines.items, (const uint64_t *)task->results.start, lines.count);
  print_counts(stdout, &table);
  task->page.summary = "How often each line ran.";
  task->page.columns[0] = "count";
  FOR_EACH (row, table.rows) {
    double share = row->count ? (double)row->count / (double)table.rows.items[0]->count : 0;
    add_figures(task, &table, row_index, sqrt(share))->figures[0] =
        arena_format(task->arena, "%" PRIu64, row->count);
  }
}

static bool report_samples(Task *task) {
  Arena *arena = task->arena;
  Profile profile = {.seconds = task->child.seconds};
  if (!read_samples(arena, task->results, task->executable, task->translation.trails, &profile))
    return false;
  (task->options->prints_folded ? print_folded : print_profile)(arena, stdout, &profile);
  Table table = tabulate_lines(arena, &profile);
  task->page.summary = describe_run(arena, &profile, &table);
  task->page.columns[0] = "time";
  task->page.columns[1] = "allocated";
  FOR_EACH (row, table.rows) {
    if (!row->position.offset) continue;
    double share = row->ticks ? (double)row->ticks / (double)table.rows.items[0]->ticks : 0;
    LineFigures *line = add_figures(task, &table, row_index, sqrt(share));
    line->figures[0] = percentage(arena, row->ticks, table.ticks);
    line->figures[1] = byte_size(arena, row->bytes);
  }
  return true;
}

bool profile_command(Arena *arena, const Options *options) {
  Task task = {.arena = arena, .options = options};
  if (!build_program(&task) || !run_program(&task)) return false;
  if (options->prints_counts)
    report_counts(&task);
  else if (!report_samples(&task))
    return false;
  if ((options->html && !write_page(arena, options, &task.page)) || !flush_standard_output())
    return false;
  exit(task.child.status);
}
