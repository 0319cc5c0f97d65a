// What -l and -L mean to the interpreter.
//
// `dlopen` would put a library behind the C library, and bind its names before the next one is
// there. So `smelt` starts again with all of them in the places that they have in an executable,
// and every name, also in a call from C to C, means the same function in both engines.
#ifndef SMELT_DRIVER_RESTART_H
#define SMELT_DRIVER_RESTART_H

#include "driver/options.h"

// Returns true in the process that has the libraries. Reports and returns false if there is none.
bool bring_in_libraries(Arena *arena, const Options *options);

#endif
