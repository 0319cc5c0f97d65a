// What code a program can reach by name. Going through the forms in order shows what may have run
// by the time of each definition.
//
//   (define (area r) (square r))      runs nothing yet
//   (display (area 2))                reaches `area`, and so uses `square` early
//   (define (square x) (* x x))
//   (define (sketch) (no-such-name))  is never reached
#ifndef SMELT_EXPAND_REACH_H
#define SMELT_EXPAND_REACH_H

#include "expand/core.h"

typedef struct {
  Arena *arena;
  Map holders;     // by variable
  Variables early; // the globals that may be used before any definition of them has run
  Map early_uses;  // the references and assignments that may do that, and their variables
  Expressions unvisited;

  // In a file with no `import`, calling a continuation of an earlier form skips the rest of the
  // current one, and so perhaps a definition.
  Map starts;        // as in a CoreProgram
  bool can_capture;  // the code so far may take a continuation
  bool had_captured; // the same, as it was at the latest start
  bool has_called;   // since that start
} Reach;

// Takes in the top-level forms that run next.
void follow_forms(Reach *reach, Expressions forms);

// Takes the variable to be used by code that is not to be seen.
void follow_variable(Reach *reach, Variable *variable);

#endif
