// How often code is likely to run, estimated from loops, recursion and the call graph. It decides
// where the optimizer may make code larger, and where the C compiler is to work hard.
//
//   (define (main)
//     (print-banner)                    cold: it runs once
//     (for-each compile (read-all)))    hot: a loop calls it
//   (define (compile form)
//     (case (car form)
//       ((if) (compile-if form))        warm: it is one of many that share that time
//       ...))
//
// A function's heat depends only on the chains of calls that lead to it, so unrelated code does not
// change how it is compiled. It is only a guess, and nothing but speed depends on it.
#ifndef SMELT_OPTIMIZE_TOOLS_HEAT_H
#define SMELT_OPTIMIZE_TOOLS_HEAT_H

#include "ir/ir.h"

// Sets the `heat` of every function of a swept program.
void estimate_heat(Program *program);

// For a block of a function whose loops have been found. A loop in a cold function drives itself.
static inline Heat heat_of(const Block *block) {
  if (block->is_cold) return HEAT_COLD;
  Heat heat = block->function->heat;
  return heat == HEAT_COLD && block->is_in_loop ? HEAT_HOT : heat;
}

#endif
