// The C emitter.
#ifndef SMELT_EMIT_EMIT_H
#define SMELT_EMIT_EMIT_H

#include "ir/steps.h"

typedef ARRAY(const char *) Units;

// A C function that the program names, and where it does.
typedef struct {
  const char *name;
  Position position;
} Import;
typedef ARRAY(Import) Imports;

typedef enum {
  FOR_RUNNING,
  FOR_READING,  // one unit
  FOR_SAMPLING, // these two are for `smelt profile`
  FOR_COUNTING,
} Purpose;

// For sampling, the line table names this file, in which trail n is line n + 1.
#define TRAILS_FILE "smelt-trails"

// The program as the texts of translation units that can be compiled in parallel. Each includes
// "runtime/program.h". The split depends only on the program. `trails` are numbered from 1.
// A program past a limit of the runtime is a syntax error.
Units emit_program(Program *program, Purpose purpose, Imports *imports, Steps *trails);

// What the C compiler must be given for these units, up to a NULL, besides the include path and
// SMELT_PIN_HEAP. The second list is for GCC alone.
extern const char *const emitted_c_flags[];
extern const char *const emitted_c_flags_for_gcc[];

#endif
