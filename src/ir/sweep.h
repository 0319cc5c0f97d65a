// The clean-up between passes.
#ifndef SMELT_IR_SWEEP_H
#define SMELT_IR_SWEEP_H

#include "ir/ir.h"

// Applies replacements and copies; drops the functions, globals, blocks, block parameters and
// operations that nothing needs; puts blocks in order; and recounts all that ir.h says it keeps.
// Passes expect a swept program.
void sweep_program(Program *program);

// Whether the program may make, read or change records of this type other than by its own
// procedures, as SRFI 99 lets it. Nothing is then known of what their fields hold.
bool reflects_on(const Program *program, value record_type);

#endif
