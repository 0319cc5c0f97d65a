#include "optimize/pipeline.h"

#include <stdlib.h>
#include <string.h>

#include "ir/closures.h"
#include "ir/sweep.h"
#include "ir/text.h"
#include "ir/verify.h"
#include "optimize/explain/journal.h"
#include "optimize/flow/audit.h"
#include "optimize/passes.h"
#include "optimize/tools/asserted.h"
#include "optimize/tools/heat.h"

#define PASS(schedule, name, function)                                                             \
  { name, function, true, schedule }
#define FLOW(schedule) PASS(schedule, "flow", refine_by_flow)
#define CLOSE                                                                                      \
  { "close", convert_closures, false, ONCE }

// Each of these exposes work for the others.
#define SIMPLIFY                                                                                   \
  PASS(EACH_ROUND, "simplify", fold_and_inline), PASS(EACH_ROUND, "contify", contify),             \
      PASS(EACH_ROUND, "aggregates", replace_aggregates)
#define SIMPLIFY_CLOSED                                                                            \
  SIMPLIFY, PASS(EACH_ROUND, "switch", switch_on_constants),                                       \
      PASS(EACH_ROUND, "thread", thread_jumps), PASS(EACH_ROUND, "arguments", drop_arguments),     \
      PASS(EACH_ROUND, "unbox", unbox), PASS(IF_UNCHANGED, "simplify", inline_joins)

const Pass passes[] = {
    // This needs recursions that have not yet become loops.
    PASS(EACH_ROUND, "compositions", unroll_compositions),
    PASS(IF_CHANGED, "aggregates", replace_aggregates),
    PASS(ONCE, "simplify", fold_and_inline),

    // While closures are still nested, inlining shows what their free variables are. A twin from
    // uncurrying must get its own calls before contification can merge it away.
    PASS(EACH_ROUND, "simplify", fold_and_inline),
    PASS(EACH_ROUND, "uncurry", uncurry),
    PASS(IF_CHANGED, "simplify", fold_and_inline),
    PASS(IF_CHANGED, "uncurry", uncurry),
    SIMPLIFY,
    PASS(EACH_ROUND, "escapes", turn_escapes_into_returns),
    PASS(EACH_ROUND, "globalize", globalize_closures),
    PASS(EACH_ROUND, "hoist", hoist_closed_functions),
    PASS(EACH_ROUND, "specialize", specialize_recursions),
    PASS(IF_UNCHANGED, "attempts", attempt_guards),
    PASS(IF_UNCHANGED, "simplify", inline_joins),

    // The other passes for a closed program find little until flow analysis has run.
    CLOSE,
    PASS(EACH_ROUND, "simplify", fold_and_inline),
    PASS(EACH_ROUND, "unbox", unbox),
    FLOW(ONCE),
    PASS(EACH_ROUND, "partial", evaluate_partially),
    PASS(EACH_ROUND, "dynamic-state", drop_dynamic_state),
    SIMPLIFY_CLOSED,

    // The calls that this makes direct can then be unboxed in their turn.
    PASS(ONCE, "clauses", choose_clauses),
    PASS(ONCE, "defunctionalize", defunctionalize),
    FLOW(IF_CHANGED),
    PASS(ONCE, "newtypes", erase_wrappers),
    SIMPLIFY_CLOSED,

    // Fusion works on the loops that build lists, once those are side by side with their consumers,
    // and needs to know what cannot fail.
    PASS(ONCE, "build-lists", build_lists_forwards),
    PASS(ONCE, "machines", merge_machines),
    SIMPLIFY_CLOSED,
    FLOW(ONCE),
    PASS(EACH_ROUND, "tidy", fold_only),
    PASS(EACH_ROUND, "dynamic-state", drop_dynamic_state),
    PASS(ONCE, "ranges", use_loop_ranges),
    PASS(EACH_ROUND, "fuse", fuse),
    PASS(IF_CHANGED, "thread", thread_jumps),
    PASS(IF_CHANGED, "tidy", fold_only),
    PASS(IF_CHANGED, "unbox", unbox),
    PASS(IF_CHANGED, "tidy", fold_only),
    FLOW(IF_CHANGED),
    PASS(IF_CHANGED, "tidy", fold_only),

    PASS(ONCE, "inner-records", move_records_in),

    // From here on code is copied only by design.
    PASS(ONCE, "split", split_long_functions),
    PASS(ONCE, "peel", peel_calls),
    PASS(EACH_ROUND, "tidy", fold_only),
    PASS(EACH_ROUND, "thread", thread_jumps),
    PASS(EACH_ROUND, "unbox", unbox),
    PASS(ONCE, "invariants", hoist_invariants),
    PASS(ONCE, "share", share_operations),
    PASS(ONCE, "ranges", use_loop_ranges),
    PASS(ONCE, "nests", optimize_nests),
    PASS(EACH_ROUND, "tidy", fold_only),
    PASS(ONCE, "share", share_operations),
    FLOW(ONCE),
    // No pass after this may move an operation ahead of a test.
    PASS(ONCE, "ranges", use_ranges),
    PASS(ONCE, "version", version_by_type),
    FLOW(ONCE),
    // The fast copies have integers where there were numbers of any kind.
    PASS(EACH_ROUND, "tidy", fold_only),
    PASS(ONCE, "ranges", use_ranges),
    PASS(EACH_ROUND, "tidy", fold_only),
    PASS(EACH_ROUND, "thread", thread_jumps),
    FLOW(ONCE),

    // Flow analysis does not understand what these make.
    PASS(ONCE, "raw-fields", store_numbers_raw),
    PASS(ONCE, "switch", switch_on_records),
    PASS(ONCE, "reversals", merge_reversals),
    PASS(ONCE, "represent", choose_representations),
    PASS(ONCE, "vectorize", extract_kernels),
    PASS(ONCE, "select", select_without_branching),
};
const size_t pass_count = sizeof passes / sizeof *passes;

// A script is compiled each time it runs, so it gets only the passes that take little time and
// remove instructions: every one of those costs a dispatch. A program that calls `eval` links this
// table, and the linker leaves out the other one with all its passes.
static const Pass interpreter_passes[] = {
    PASS(ONCE, "simplify", fold_and_inline_small),
    PASS(ONCE, "contify", contify),
    PASS(ONCE, "simplify", fold_and_inline_small),
    PASS(ONCE, "aggregates", replace_aggregates),
    PASS(ONCE, "contify", contify),
    PASS(ONCE, "simplify", fold_and_inline_small),
    CLOSE,
    PASS(ONCE, "settle", settle_tests),
    PASS(ONCE, "thread", thread_jumps),
    PASS(ONCE, "tidy", fold_only),
    PASS(ONCE, "switch", switch_on_constants),
    PASS(ONCE, "share", share_operations),
};

typedef struct {
  Program *program;
  const Pass *rows;
  size_t count;
  const PipelineOptions *options;
  // By row: the moment after the one at which it last started, or 0 if it has not run.
  Moment *started;
  // Called, if not NULL, after a pass has changed the program.
  void (*check)(Program *program, const char *name, size_t row, const PipelineOptions *options);
  void (*prepare)(Program *program); // before each round, if it is not NULL
} Run;

static bool is_disabled(const Pass *pass, const PipelineOptions *options) {
  FOR_EACH (name, options->disabled)
    if (strcmp(name, pass->name) == 0 || strcmp(name, "all") == 0) return pass->is_optional;
  return false;
}

// Whether the pass has this row or a later one.
static bool is_still_to_run(const char *name, size_t row) {
  for (; row < pass_count; row++)
    if (strcmp(passes[row].name, name) == 0) return true;
  return false;
}

// A pass that has several rows is dumped after the last.
static bool is_dumped(const char *name, size_t next_row, const PipelineOptions *options) {
  if (!options->dump_after) return false;
  if (!*options->dump_after) return next_row == pass_count;
  return strcmp(options->dump_after, name) == 0 && !is_still_to_run(name, next_row);
}

static void verify_pass(Program *program, const char *name, size_t row,
                        const PipelineOptions *options) {
  const char *problem = options->verify ? verify_program(program) : NULL;
  // The audit needs flow analysis, which understands the program from closure conversion until its
  // own last row.
  if (options->verify && !problem && program->is_closed && is_still_to_run("flow", row))
    problem = audit_facts(program);
  if (!problem) return;
  if (options->dump_after) print_program(stdout, program);
  fflush(stdout);
  fprintf(stderr, "smelt: internal error: bad IR after the pass %s: %s\n", name, problem);
  exit(EXIT_FAILURE);
}

// Whether the pass, in any of its rows, has already been over the program exactly as it is now.
static bool has_seen_program(const Run *run, const Pass *pass) {
  for (size_t row = 0; row < run->count; row++)
    if (run->rows[row].run == pass->run && run->started[row] > run->program->now) return true;
  return false;
}

// Runs the rows from `first` up to `end`, and tells whether any changed something.
static bool run_rows(const Run *run, size_t first, size_t end) {
  Program *program = run->program;
  bool has_changed = false;
  for (size_t row = first; row < end; row++) {
    const Pass *pass = &run->rows[row];
    if (is_disabled(pass, run->options) ||
        pass->schedule == (has_changed ? IF_UNCHANGED : IF_CHANGED) || has_seen_program(run, pass))
      continue;
    Moment start = program->now;
    run->started[row] = start + 1;
    has_changed |= pass->run(program);
    // A pass may have only prepared for a change that it then did not make.
    if (program->now == start) continue;
    sweep_program(program);
    if (run->check) run->check(program, pass->name, row, run->options);
  }
  return has_changed;
}

// Runs the stage that starts at this row, and returns the row after it.
static size_t run_stage(const Run *run, size_t first) {
  // Later rounds visit only the few functions that still change.
  enum { ROUNDS_MAX = 40 };
  bool repeats = run->rows[first].schedule == EACH_ROUND;
  size_t end = first + 1;
  while (end < run->count && run->rows[end].schedule != ONCE &&
         (repeats || run->rows[end].schedule != EACH_ROUND))
    end++;
  for (unsigned rounds = repeats ? ROUNDS_MAX : 1; rounds > 0; rounds--) {
    if (run->prepare) run->prepare(run->program);
    if (!run_rows(run, first, end)) break;
  }
  return end;
}

static void prepare_round(Program *program) {
  estimate_heat(program);
  cover_recursions(program);
}

void run_pipeline(Program *program, const PipelineOptions *options) {
  Moment started[sizeof passes / sizeof *passes] = {0};
  const Run run = {program, passes, pass_count, options, started, verify_pass, prepare_round};
  sweep_program(program);
  verify_pass(program, "lower", 0, options);
  refuel_inlining(program);
  if (options->findings || program->has_assertions) open_journal(program);
  if (is_dumped("lower", 0, options)) print_program(stdout, program);
  for (size_t row = 0; row < pass_count;)
    for (size_t end = run_stage(&run, row); row < end; row++) {
      if (is_dumped(passes[row].name, row + 1, options)) print_program(stdout, program);
      if (options->findings && passes[row].run == refine_by_flow &&
          !is_still_to_run("flow", row + 1))
        note_generic_arithmetic(program);
    }
  estimate_heat(program); // for the emitter
  if (options->findings) *options->findings = read_journal(program);
}

void run_interpreter_pipeline(Program *program, bool simplifies) {
  enum { COUNT = sizeof interpreter_passes / sizeof *interpreter_passes };
  Moment started[COUNT] = {0};
  const PipelineOptions options = {.disabled = {(const char *[]){"all"}, !simplifies, 0}};
  const Run run = {program, interpreter_passes, COUNT, &options, started, NULL, NULL};
  sweep_program(program);
  if (simplifies) refuel_inlining(program);
  for (size_t row = 0; row < COUNT;) row = run_stage(&run, row);
}
