// The files that -l names, as far as they can be found without asking the linker.
#ifndef SMELT_DRIVER_LIBRARY_FILES_H
#define SMELT_DRIVER_LIBRARY_FILES_H

#include "driver/options.h"

const char *library_file_name(Arena *arena, const char *name, const char *suffix);

// The files that `-l name` could mean in these folders, in the order in which they are tried.
Paths library_candidates(Arena *arena, Paths folders, const char *name);

// Those of $LIBRARY_PATH, where the C compiler looks after the folders of -L.
Paths library_path_folders(Arena *arena);

// Of the files that the linker has read, the names of the shared libraries that are in the folders
// and that no -l names.
Paths indirect_libraries(Arena *arena, Paths folders, Paths names, Paths inputs);

// Gives the shared libraries that the linker would take, in its order. A name without a folder is
// one that the loader knows. Returns NULL, or else the first name that only the linker can deal
// with: a static library, an intricate script, or one that is not in the usual folders.
const char *find_shared_libraries(Arena *arena, const Options *options, Paths *found);

#endif
