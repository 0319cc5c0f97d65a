// What `smelt explain` has to say about a place in the user's code (docs/explain.md).
#ifndef SMELT_REPORT_FINDING_H
#define SMELT_REPORT_FINDING_H

#include "support/arena.h"
#include "syntax/position.h"

#include <stdio.h>

typedef enum {
  FINDING_LOOP,
  FINDING_FUSED,
  FINDING_COLLAPSED,
  FINDING_VECTORIZED,
  FINDING_DEFUNCTIONALIZED,
  FINDING_UNBOXED,
  FINDING_ALLOCATES,
  FINDING_GENERIC,
  FINDING_MISSED,
  FINDING_KIND_COUNT,
} FindingKind;

extern const char *const finding_names[FINDING_KIND_COUNT];

typedef enum { RUNS_RARELY, RUNS_SOMETIMES, RUNS_OFTEN } Temperature;

// An estimate of how often some code runs.
typedef struct {
  Temperature temperature;
  unsigned depth; // the number of loops and recursions around it, with those of its callers
} Rank;

// Above zero if the first is the hotter.
int compare_ranks(Rank first, Rank second);

typedef struct {
  FindingKind kind;
  Place place;
  const char *message; // the user's names are in `backquotes`
  Place cause;         // of what stood in the way, if anything did
  // If not 0, the loop is vectorized only if the C compiler says so of the kernel with this id.
  // Until then the message is only what to add to the C compiler's word.
  unsigned kernel;
  Rank rank;
} Finding;
typedef ARRAY(Finding) Findings;

// Sorts by place, and drops repeats.
void sort_findings(Findings *findings);

// A line each, `file:line:col: kind: message`, with the hottest code first. It sorts them so.
void print_findings(FILE *output, Findings findings);
void print_findings_as_json(FILE *output, Findings findings);

#endif
