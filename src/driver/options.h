// The command line.
#ifndef SMELT_DRIVER_OPTIONS_H
#define SMELT_DRIVER_OPTIONS_H

#include "expand/expand.h"
#include "optimize/pipeline.h"

typedef enum {
  COMMAND_HELP,
  COMMAND_VERSION,
  COMMAND_PROPERTIES,
  COMMAND_BUILD,
  COMMAND_RUN,
  COMMAND_CHECK,
  COMMAND_EXPLAIN,
  COMMAND_PROFILE,
  COMMAND_INTERPRET,
  COMMAND_REPL
} Command;

typedef struct {
  Command command;
  char **words;         // the whole command line, up to a NULL
  const char *source;   // to interpret, "-" is standard input
  char *expression;     // to interpret instead of the source, or NULL
  const char *output;   // for `build`; NULL if it is only to print the IR
  char **arguments;     // if it runs: the source's name and what follows it, up to a NULL
  Paths library_paths;  // all of them, in order
  Paths appended_paths; // those of -A
  Paths features;
  Paths c_libraries, c_folders; // -l and -L
  PipelineOptions pipeline;
  const char *html; // the page that `explain` or `profile` writes, or NULL
  bool prints_json, prints_counts, prints_folded;
  bool emit_c;
  bool disassembles;
  bool is_native;
  bool link_statically;
} Options;

// Reports a wrong command line and returns false.
bool parse_options(Arena *arena, int count, char **words, Options *options);

void print_help(void);

#endif
