// One use of the toolchain: what compiling and linking share.
#ifndef SMELT_DRIVER_INVOCATION_H
#define SMELT_DRIVER_INVOCATION_H

#include "driver/toolchain.h"

typedef struct {
  Arena *arena;
  const Toolchain *toolchain;
  const char *scratch;
  bool wants_remarks; // on the loops that are vectorized
  const char *macros; // those that the C compiler defines, given the user's flags
  bool is_gcc;
  bool pins_heap; // see runtime/mutator.h
  const char *archive;
  bool looks_up_names; // of C functions, as it runs
} Build;

// Adds the words of the text, which may be NULL.
void add_words(Arena *arena, Words *words, const char *text);
// The list ends with NULL.
void add_word_list(Arena *arena, Words *words, const char *const *list);
#define ADD(arena, words, ...) add_word_list(arena, words, (const char *const[]){__VA_ARGS__, NULL})
void add_all(Arena *arena, Words *words, Words more);

const char *in_home(const Build *build, const char *name);
Words start_command(const Build *build);

// These report a failure and return false.
bool check_outcome(const Build *build, JobsOutcome outcome);
bool run_compiler(const Build *build, const Words *commands, size_t count);
bool use_archive(Build *build, const char *path);
// Finds out which compiler it is, and so which runtime goes with it.
bool choose_runtime(Build *build);

// objects.c: compiles the units, or takes them from the cache, and gives their files in order.
bool make_objects(Build *build, Units units, Words *objects);
// Compiles them only for what the C compiler says.
bool collect_remarks(Build *build, Units units, const char **remarks);

// link.c
bool link_executable(const Build *build, Words objects, Imports imports, Bytes *executable);

#endif
