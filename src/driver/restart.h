// What -l and -L mean to the interpreter.
//
// `dlopen` would search a library after the C library, and would resolve its symbols before the
// next library is loaded. So `smelt` executes itself again with all the libraries loaded in the
// order that they have in a built executable. Every name then means the same function in both
// engines, even in a call from C to C.
#ifndef SMELT_DRIVER_RESTART_H
#define SMELT_DRIVER_RESTART_H

#include "driver/options.h"

// Returns true in the process that has the libraries. Reports and returns false if there is none.
bool bring_in_libraries(Arena *arena, const Options *options);

#endif
