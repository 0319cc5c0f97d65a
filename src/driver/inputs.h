// What a build reads besides Scheme source: headers, C libraries, and the files that macros open.
// The output must not overwrite any of them, and a change to any of them must cause a rebuild.
#ifndef SMELT_DRIVER_INPUTS_H
#define SMELT_DRIVER_INPUTS_H

#include "driver/options.h"

#include <stdbool.h>

// Starts the list, before anything is read. It begins with Smelt itself and every file that an -l
// could mean, present or not, since the arrival of one would hide another.
void watch_inputs(Arena *arena, const Options *options);

// Adds a file, or all that are in a folder, before the C compiler or the linker reads them.
void note_inputs_under(const char *path);

// The C compiler and the linker list what they read, in files of the scratch folder whose names
// end in this. Nothing may be noted after these.
#define INPUT_LIST_SUFFIX ".d"
void note_inputs_of_tools(const char *scratch);
void note_input_of_tool(const char *path);

// The paths in one such list. Some may be misspelt, and name no file.
Paths read_input_list(Arena *arena, const char *list);

Paths noted_inputs(void);

// Whether the present state of those files is all that the build saw. It is not if one has changed
// meanwhile, or if a macro has read a device, the environment or a clock.
bool are_inputs_settled(void);
// The same for the files alone.
bool are_files_settled(void);

#endif
