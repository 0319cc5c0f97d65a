// Checking that a file is a program. A file that holds only libraries expands without error, but
// compiling it would give an executable that does nothing.
#ifndef SMELT_DRIVER_RUNNABLE_H
#define SMELT_DRIVER_RUNNABLE_H

#include "expand/core.h"

// Reports and returns false for such a file.
bool check_runnable(const CoreProgram *program);

#endif
