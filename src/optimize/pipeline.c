#include "optimize/pipeline.h"

#include <stdlib.h>
#include <string.h>

#include "ir/closures.h"
#include "ir/sweep.h"
#include "ir/text.h"
#include "ir/verify.h"
#include "optimize/explain/journal.h"
#include "optimize/passes.h"

#define PASS(schedule, name, function)                                                             \
  { name, function, true, schedule }
#define FLOW(schedule) PASS(schedule, "flow", refine_by_flow)

// Each of these exposes work for the others.
#define SIMPLIFY(schedule)                                                                         \
  PASS(schedule, "simplify", fold_and_inline), PASS(schedule, "contify", contify),                 \
      PASS(schedule, "aggregates", replace_aggregates)
#define SIMPLIFY_CLOSED(unbox_name)                                                                \
  SIMPLIFY(EACH_ROUND), PASS(EACH_ROUND, "switch", switch_on_constants),                           \
      PASS(EACH_ROUND, "thread", thread_jumps), PASS(EACH_ROUND, "arguments", drop_arguments),     \
      PASS(EACH_ROUND, unbox_name, unbox), PASS(IF_UNCHANGED, "simplify", inline_joins)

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
    SIMPLIFY(EACH_ROUND),
    PASS(EACH_ROUND, "escapes", turn_escapes_into_returns),
    PASS(EACH_ROUND, "globalize", globalize_closures),
    PASS(EACH_ROUND, "hoist", hoist_closed_functions),
    PASS(EACH_ROUND, "specialize", specialize_recursions),
    PASS(IF_UNCHANGED, "simplify", inline_joins),
    {"close", convert_closures, false, ONCE},
    SIMPLIFY_CLOSED("unbox"),
    FLOW(ONCE),
    SIMPLIFY_CLOSED("unbox"),

    // This needs the code that cannot be reached to be gone. The calls that it makes direct can
    // then be unboxed in their turn.
    FLOW(ONCE),
    PASS(ONCE, "defunctionalize", defunctionalize),
    FLOW(ONCE),
    PASS(ONCE, "newtypes", erase_wrappers),
    SIMPLIFY_CLOSED("unbox-again"),

    // Fusion works on the loops that build lists, once those are side by side with their consumers,
    // and needs to know what cannot fail.
    PASS(ONCE, "build-lists", build_lists_forwards),
    PASS(ONCE, "machines", merge_machines),
    SIMPLIFY_CLOSED("unbox-again"),
    FLOW(ONCE),
    PASS(EACH_ROUND, "tidy", fold_only),
    PASS(ONCE, "ranges", use_ranges),
    PASS(EACH_ROUND, "fuse", fuse),
    PASS(IF_CHANGED, "thread", thread_jumps),
    PASS(IF_CHANGED, "tidy", fold_only),
    PASS(IF_CHANGED, "unbox-again", unbox),
    PASS(IF_CHANGED, "tidy", fold_only),
    FLOW(IF_CHANGED),
    PASS(IF_CHANGED, "tidy", fold_only),

    // From here on code is copied only by design.
    PASS(ONCE, "split", split_long_functions),
    PASS(ONCE, "peel", peel_recursions),
    PASS(EACH_ROUND, "tidy", fold_only),
    PASS(EACH_ROUND, "thread", thread_jumps),
    PASS(EACH_ROUND, "unbox-again", unbox),
    PASS(ONCE, "invariants", hoist_invariants),
    PASS(ONCE, "share", share_operations),
    PASS(ONCE, "ranges", use_ranges),
    PASS(ONCE, "nests", optimize_nests),
    PASS(EACH_ROUND, "tidy", fold_only),
    PASS(ONCE, "share", share_operations),
    FLOW(ONCE),
    PASS(ONCE, "intervals", bound_integers),
    FLOW(ONCE),
    PASS(ONCE, "version", version_by_type),
    FLOW(ONCE),
    PASS(EACH_ROUND, "tidy", fold_only),
    FLOW(ONCE),

    // Flow analysis does not understand what these make.
    PASS(ONCE, "raw-fields", store_fields_raw),
    PASS(ONCE, "switch", switch_on_records),
    PASS(ONCE, "represent", choose_representations),
    PASS(ONCE, "vectorize", extract_kernels),
};
const size_t pass_count = sizeof passes / sizeof *passes;

static bool is_disabled(const Pass *pass, const PipelineOptions *options) {
  FOR_EACH (name, options->disabled)
    if (strcmp(name, pass->name) == 0 || strcmp(name, "all") == 0) return pass->is_optional;
  return false;
}

// A pass that has several rows is dumped after the last.
static bool is_dumped(const char *name, size_t next_row, const PipelineOptions *options) {
  if (!options->dump_after) return false;
  if (!*options->dump_after) return next_row == pass_count;
  for (size_t row = next_row; row < pass_count; row++)
    if (strcmp(passes[row].name, name) == 0) return false;
  return strcmp(options->dump_after, name) == 0;
}

static void finish_pass(Program *program, const char *name, const PipelineOptions *options) {
  sweep_program(program);
  const char *problem = options->verify ? verify_program(program) : NULL;
  if (!problem) return;
  if (options->dump_after) print_program(stdout, program);
  fflush(stdout);
  fprintf(stderr, "smelt: internal error: bad IR after the pass %s: %s\n", name, problem);
  exit(EXIT_FAILURE);
}

// Runs the rows from `first` up to `end`, and tells whether any changed something.
static bool run_rows(Program *program, size_t first, size_t end, const PipelineOptions *options) {
  bool has_changed = false;
  for (const Pass *pass = &passes[first]; pass < &passes[end]; pass++) {
    if (is_disabled(pass, options) || pass->schedule == (has_changed ? IF_UNCHANGED : IF_CHANGED))
      continue;
    Moment start = program->now;
    has_changed |= pass->run(program);
    // A pass may have only prepared for a change that it then did not make.
    if (program->now > start) finish_pass(program, pass->name, options);
  }
  return has_changed;
}

void run_pipeline(Program *program, const PipelineOptions *options) {
  // A large program gets fewer rounds, since the last ones find little.
  enum { ROUNDS_MIN = 2, ROUNDS_MAX = 60, ROUND_WORK = 160000 };
  finish_pass(program, "lower", options);
  refuel_inlining(program);
  if (options->findings) open_journal(program);
  if (is_dumped("lower", 0, options)) print_program(stdout, program);
  for (size_t first = 0, end = 1; first < pass_count; first = end++) {
    while (passes[first].schedule != ONCE && end < pass_count && passes[end].schedule != ONCE)
      end++;
    unsigned rounds =
        passes[first].schedule != ONCE
            ? ROUNDS_MIN + ROUND_WORK / (program->original_size + ROUND_WORK / ROUNDS_MAX)
            : 1;
    while (rounds-- && run_rows(program, first, end, options)) continue;
    for (size_t row = first; row < end; row++)
      if (is_dumped(passes[row].name, row + 1, options)) print_program(stdout, program);
  }
  if (options->findings) *options->findings = read_journal(program);
}
