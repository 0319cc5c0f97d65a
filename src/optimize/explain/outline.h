// The program as it was written, before any pass has changed it. An Origin in optimized code leads
// back to this.
#ifndef SMELT_OPTIMIZE_EXPLAIN_OUTLINE_H
#define SMELT_OPTIMIZE_EXPLAIN_OUTLINE_H

#include "ir/ir.h"
#include "syntax/source.h"

typedef struct Procedure Procedure;
typedef ARRAY(Procedure *) Procedures;

struct Procedure {
  value name;
  Position position;
  ARRAY(value) parameters; // their names
  Procedure *outer;        // the one that it is written in, or NULL
  Procedures circle;       // those that it tail-calls in a circle, itself among them; or none
  bool is_recursive;       // it refers to itself, perhaps through others
  bool is_passed;          // it is used as a value
  bool calls_variable;     // at one of its spots
  Position used_at;        // if it is built in: one place in the user's code that leads to it
  bool has_several_uses;
};

// What is written at one position.
typedef struct {
  Procedure *home;
  // Shared by code that runs in a row. It is set if any of that is in the final program.
  bool *survives;
  Procedure *callee;   // of a call that names its procedure
  bool calls_variable; // it calls whatever it was passed, or has computed
  bool is_awaited;     // it is a call, and no tail call
} Spot;

typedef struct {
  Map procedures, spots;
  Map homes; // by position: the procedure that starts there, or else the one around it
} Outline;

// The program must be swept.
void take_outline(Program *program, Outline *outline);

// These give NULL for what the compiler has made up.
Spot *spot_at(const Outline *outline, const Origin *origin);
Procedure *procedure_for(const Outline *outline, const Function *function);

// The top-level procedure or form that it is written in, which may be itself.
const Procedure *outermost(const Procedure *procedure);

#endif
