// Lowering: from the core language to the IR.
#ifndef SMELT_LOWER_LOWER_H
#define SMELT_LOWER_LOWER_H

#include "expand/core.h"
#include "ir/ir.h"

// A whole program. If it can reach `eval` it is open, and shares its libraries (lower/share.h).
Program *lower_program(Arena *arena, const CoreProgram *core);

// Forms that run among others (eval/unit.h). Globals are exported, and those whose slots have a
// value are not defined again. The code must keep `keepsakes` alive, though the passes may leave it
// with only their numbers: they are its record types, and the keepers of its sources.
typedef ARRAY(value) Keepsakes;
Program *lower_unit(Arena *arena, Expressions forms, Keepsakes *keepsakes);

#endif
