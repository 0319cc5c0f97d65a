// The expander's entry point.
#ifndef SMELT_EXPAND_EXPAND_H
#define SMELT_EXPAND_EXPAND_H

#include "expand/core.h"

#include <stdio.h>

typedef ARRAY(const char *) Paths;

// Among the library paths, this marks where Smelt's own libraries come. Without it they come last.
#define BUILT_IN_FOLDER "<built-in>"

// All of a path up to its last slash, which is kept. It is empty if there is no slash.
const char *folder_part(Arena *arena, const char *path);

// A file that the expansion read, or looked for in vain. A change to any of them changes the
// result.
typedef struct {
  const char *path;
  const char *text; // as read; NULL if there was no such file
  size_t length;
} Dependency;
typedef ARRAY(Dependency) Dependencies;

// Gives a procedure of no arguments that runs the forms, or FAILED. The expander needs one to run a
// procedural macro, and `compile_unit` (eval/unit.h) is it.
typedef value UnitCompiler(Expressions forms);

// Expands the program in the file `path` with all that it imports, looking for libraries under
// each of `library_paths`, where "" is the current folder. If there are errors it prints
// them on standard error and returns NULL.
CoreProgram *expand_program(Arena *arena, UnitCompiler *compile_unit, const char *path,
                            Paths library_paths, Dependencies *dependencies);

// The same for a program that is no file. Errors call it `name`, and it is in the current folder.
CoreProgram *expand_stream(Arena *arena, UnitCompiler *compile_unit, FILE *stream, const char *name,
                           Paths library_paths);

// The same for a file that will not be run, which may hold only libraries. All of them are
// expanded, and none is taken to have met every use of its macros.
CoreProgram *expand_for_checking(Arena *arena, UnitCompiler *compile_unit, const char *path,
                                 Paths library_paths);

#endif
