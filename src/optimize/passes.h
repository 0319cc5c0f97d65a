// The passes. Each takes a swept program, and each file explains its own. It returns whether it
// changed anything.
#ifndef SMELT_OPTIMIZE_PASSES_H
#define SMELT_OPTIMIZE_PASSES_H

#include "ir/ir.h"

// Inlining is bounded by this, in operations, since C compile time grows faster than linearly.
enum { FUNCTION_SIZE_MAX = 600 };

// Sets the bound on how much inlining may add to the program from now on.
void refuel_inlining(Program *program);

bool fold_and_inline(Program *program);
bool fold_and_inline_small(Program *program);
bool unroll_compositions(Program *program);
bool inline_joins(Program *program);
bool fold_only(Program *program);
bool contify(Program *program);
bool replace_aggregates(Program *program);
bool specialize_recursions(Program *program);
bool globalize_closures(Program *program);
bool turn_escapes_into_returns(Program *program);
bool attempt_guards(Program *program);
bool uncurry(Program *program);
// These need a closed program.
bool evaluate_partially(Program *program);
bool drop_dynamic_state(Program *program);
bool settle_tests(Program *program);
bool thread_jumps(Program *program);
bool switch_on_constants(Program *program);
bool switch_on_records(Program *program);
bool drop_arguments(Program *program);
bool unbox(Program *program);
bool choose_clauses(Program *program);
bool defunctionalize(Program *program);
bool build_lists_forwards(Program *program);
bool merge_machines(Program *program);
bool split_long_functions(Program *program);
bool peel_calls(Program *program);
bool share_operations(Program *program);
bool erase_wrappers(Program *program);
bool fuse(Program *program);
bool merge_reversals(Program *program);
bool hoist_invariants(Program *program);
bool use_loop_ranges(Program *program);
bool optimize_nests(Program *program);
bool extract_kernels(Program *program);
bool select_without_branching(Program *program);
bool move_records_in(Program *program);
bool store_numbers_raw(Program *program);
bool refine_by_flow(Program *program);
bool use_ranges(Program *program);
bool version_by_type(Program *program);
bool choose_representations(Program *program);

#endif
