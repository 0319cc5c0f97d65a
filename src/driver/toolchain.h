// From C to an executable: the user's C compiler, and the runtime that it links.
#ifndef SMELT_DRIVER_TOOLCHAIN_H
#define SMELT_DRIVER_TOOLCHAIN_H

#include "driver/files.h"
#include "driver/jobs.h"
#include "driver/translate.h"

typedef struct {
  Words compiler;   // $CC
  Words flags;      // $SMELT_CFLAGS
  Words libraries;  // the linker's flags for -l and -L
  const char *home; // the folder of `smelt` itself, which also holds include/ and the archives
  Paths library_names, library_folders; // those of -l, and of -L made absolute
  bool link_statically;
  const char *cache_folder; // for object files; NULL if they are not to be kept
  Words files; // Smelt, the other programs, and the files that flags name: each affects the result
} Toolchain;

// Runs nothing, so it is quick. It reports and returns false if there is no C compiler.
bool find_toolchain(Arena *arena, const Options *options, Toolchain *toolchain);

// Compiles and links, and gives the contents of the executable; or reports and returns false.
// It leaves no files, even if it is interrupted.
bool compile_units(Arena *arena, const Toolchain *toolchain, const Translation *translation,
                   Bytes *executable);

// The same for a copy of the `smelt` command that has the libraries of -l in it.
bool link_interpreter(Arena *arena, const Toolchain *toolchain, Bytes *executable);

// Compiles the units as a build would, only for what the C compiler says of the loops that it has
// vectorized; or reports and returns false.
bool report_on_loops(Arena *arena, const Toolchain *toolchain, Units units, const char **remarks);

#endif
