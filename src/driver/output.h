// The file that a command writes for the user. Both functions report their own failure.
#ifndef SMELT_DRIVER_OUTPUT_H
#define SMELT_DRIVER_OUTPUT_H

#include "driver/files.h"
#include "expand/expand.h"

// Finds what it can of the reasons not to write the output, such as that it is one of the inputs.
// Call it before the C compiler or the program takes its time.
bool check_output(Arena *arena, const char *output, Dependencies inputs);

// Replaces the file in one step. A symbolic link stays, and its target is replaced. A device, a
// pipe or a descriptor, such as /dev/stdout, is written to. The umask applies to `mode`.
bool write_output(Arena *arena, const char *output, Bytes contents, mode_t mode);

#endif
