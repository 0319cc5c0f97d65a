// The interpreter, as its callers see it: it turns IR into an ordinary procedure.
//
//   Program *program = lower_program(arena, core);
//   value start = smelt_compile_bytecode(program, (BytecodeOptions){0});
//   arena_free(arena);                      // the procedure needs nothing of the IR
//   smelt_run(start, 0, NULL);              // or return it to Scheme code, which calls it
//
// Code, constants and the globals that the caller did not supply are heap objects, which the
// collector frees once no procedure or continuation refers to them. The interpreter's registers are
// not roots, any more than C variables are: unwind the stack before nesting a `smelt_run`.
// `smelt_interrupt` (runtime/control/interrupt.h) stops interpreted code even in an endless loop.
//
// These are its parts, and docs/internals/interpreter.md gives the design:
//
//   opcodes.def, bytecode.h      the instructions and their format
//   prepare.c, compile.c         the passes; then from IR to linked routines
//   registers.c                  register allocation
//   operations.c, exits.c        choosing instructions; assembler.c encodes them
//   guards.c                     the tests that are left out until a name is redefined
//   execute.c                    dispatch; steps.h and fast_paths.h say what instructions do
//   machine.c                    calls to and from C, unwinding and resuming
#ifndef SMELT_VM_VM_H
#define SMELT_VM_VM_H

#include <stdio.h>

#include "ir/steps.h"
#include "runtime/control/trace.h"

typedef struct {
  // Asked once for each global that the code loads or stores. It returns a slot that is a root, or
  // is in a pinned object that `keepsake` leads to, or NULL for a private one that starts as
  // UNDEFINED. If the function itself is NULL, all are private.
  value *(*find_global)(void *context, const Global *global);
  void *context;
  value keepsake;         // if not NULL, an object that each piece of the code keeps alive
  bool skips_simplifying; // the cheap passes are not worth their time for code that runs once
  FILE *listing;          // if not NULL, the disassembled code is written here
} BytecodeOptions;

// Takes a program as `lower_program` made it, and runs the cheap passes on it, so set `is_open` if
// it shares anything with other code. The result is a procedure of no arguments, or FAILED with an
// error recorded. Nothing is collected meanwhile.
value smelt_compile_bytecode(Program *program, BytecodeOptions options);

static inline Trail interpreted_trail(const Step *step) {
  return step ? INTERPRETED_TRAIL + step->number : NO_TRAIL;
}

#endif
