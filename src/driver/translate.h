// From Scheme to C: the stages of the compiler, in order.
#ifndef SMELT_DRIVER_TRANSLATE_H
#define SMELT_DRIVER_TRANSLATE_H

#include "driver/options.h"
#include "emit/emit.h"
#include "optimize/explain/assertions.h"
#include "profile/counters.h"

typedef struct {
  Units units;
  Imports imports;
  Dependencies dependencies;
  bool is_open;      // it can reach `eval`
  Breaches breaches; // of its assertions; `build` and `run` fail if there are any
  // For `smelt profile`.
  Steps trails;
  CountedLines counted_lines;
} Translation;

// Leaves out SMELT_HEAP_MAX, which is meant for the program. That may need far less than compiling
// it does.
void initialize_compiler_heap(Arena *arena);

// Reports and returns false if the program cannot be compiled.
bool translate(Arena *arena, const Options *options, Translation *translation);

#endif
