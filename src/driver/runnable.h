// A file of libraries expands without error, but compiling it would give a program that does
// nothing.
#ifndef SMELT_DRIVER_RUNNABLE_H
#define SMELT_DRIVER_RUNNABLE_H

#include "expand/core.h"

// Reports and returns false for such a file.
bool check_runnable(const CoreProgram *program);

#endif
