// Running one program in the foreground, with files that live in memory and so leave no litter.
#ifndef SMELT_DRIVER_CHILDREN_H
#define SMELT_DRIVER_CHILDREN_H

#include "driver/files.h"

#include <stdbool.h>

// Its descriptor, which programs do not inherit, or -1.
int new_memory_file(void);
// A name by which a child can open it too.
const char *memory_file_path(Arena *arena, int descriptor);

// The executable takes over this process. If this returns, `errno` says why.
void run_from_memory(Arena *arena, Bytes executable, char *const *words);

typedef struct {
  int input, output; // the descriptors to give it as its standard ones
  int status;        // as a shell gives it: 128 more than the number of a signal that ended it
  double seconds;    // of processor time
} Child;

// Waits for it, and leaves Ctrl-C to it meanwhile. If it cannot start, `errno` says why.
bool run_child(Child *child, const char *program, char *const *words);

#endif
