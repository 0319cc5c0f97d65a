// The tables of passes, for the compiler and for the interpreter, and running them.
#ifndef SMELT_OPTIMIZE_PIPELINE_H
#define SMELT_OPTIMIZE_PIPELINE_H

#include "ir/ir.h"
#include "report/finding.h"

// The rows fall into stages. A ONCE row starts a stage that runs once. An EACH_ROUND row after that
// starts a stage that is repeated, in rounds, for as long as it changes something.
typedef enum {
  ONCE,
  EACH_ROUND,
  IF_UNCHANGED, // only if the rows before it in the stage have changed nothing
  IF_CHANGED,   // only if they have
} Schedule;

typedef struct {
  const char *name;
  bool (*run)(Program *program); // tells whether it changed anything
  bool is_optional;
  Schedule schedule;
} Pass;

// The compiler's, in order. A pass may have several rows.
extern const Pass passes[];
extern const size_t pass_count;

typedef struct {
  ARRAY(const char *) disabled; // names of optional passes, or "all"
  const char *dump_after; // a pass, "lower" for the IR before any, "" for the final IR; or NULL
  bool verify;            // after every pass; a failure is reported as a fault of Smelt's
  Findings *findings;     // if not NULL, it is given what `smelt explain` reports, unsorted
} PipelineOptions;

// Dumps go to standard output.
void run_pipeline(Program *program, const PipelineOptions *options);
// Afterwards the program is closed and swept. Unless it `simplifies`, no optional pass runs.
void run_interpreter_pipeline(Program *program, bool simplifies);

#endif
