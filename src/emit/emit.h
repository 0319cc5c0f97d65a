// The C emitter.
#ifndef SMELT_EMIT_EMIT_H
#define SMELT_EMIT_EMIT_H

#include "ir/steps.h"

typedef enum {
  // C, by how hard it is worth optimizing.
  UNIT_HOT,
  UNIT_WARM,
  UNIT_COOL,
  UNIT_TABLES, // assembly
} UnitKind;

// A part of the program that is compiled by itself. The text of a unit of C depends only on the
// functions in it and on how they are called, so most edits leave most units as they were.
typedef struct {
  const char *name; // for its file
  UnitKind kind;
  size_t size; // in operations
  const char *text;
  // Its `#line`s have stand-ins: FIRST_STAND_IN + n * STAND_IN_STEP means `lines.items[n]`.
  ARRAY(unsigned) lines;
  ARRAY(unsigned) kernels; // their ids, in the order of their marks (kernel.h)
} ProgramUnit;
typedef ARRAY(ProgramUnit) Units;

// These are so large that a line table has room for a real number wherever it has a stand-in.
enum { STAND_IN_STEP = 1 << 14, FIRST_STAND_IN = 1 << 16 };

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

// The program as units that can be compiled in parallel. Each unit of C includes
// "runtime/program.h". The split depends only on the program. `trails` are numbered from 1.
// A program past a limit of the runtime is a syntax error.
Units emit_program(Program *program, Purpose purpose, Imports *imports, Steps *trails);

// What the C compiler must be given for these units, up to a NULL, besides the include path and
// SMELT_PIN_HEAP. The second list is for GCC alone.
extern const char *const emitted_c_flags[];
extern const char *const emitted_c_flags_for_gcc[];
// And what depends on the unit.
const char *const *optimizing_flags(UnitKind kind, bool is_gcc);

#endif
