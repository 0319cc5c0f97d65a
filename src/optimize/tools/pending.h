// When one function is merged into another, its calls leave no frames. This records those calls, so
// that backtraces still show them.
#ifndef SMELT_OPTIMIZE_TOOLS_PENDING_H
#define SMELT_OPTIMIZE_TOOLS_PENDING_H

#include "ir/ir.h"

// The functions for which `is_merged` holds, by index, are about to have their calls made jumps.
// This gives their operations the call that is pending while they run.
void note_pending_calls(Program *program, const bool *is_merged);

#endif
