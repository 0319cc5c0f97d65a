// The `smelt` command.
#include "driver/commands.h"
#include "driver/report.h"
#include "driver/restart.h"
#include "runtime/data/pair.h"
#include "runtime/memory/heap.h"
#include "runtime/ports/printer.h"

#include <stdio.h>
#include <stdlib.h>

enum { EXIT_USAGE = 2 };

static bool print_properties(const Options *options) {
  smelt_initialize_heap();
  for (value rest = version_properties(options->library_paths); rest != NIL; rest = cdr(rest)) {
    char *line = smelt_print_to_c(car(rest), PRINT_WRITE);
    if (!line) return report("out of memory");
    puts(line);
    free(line);
  }
  return flush_standard_output();
}

static bool carry_out(Arena *arena, const Options *options) {
  added_features = options->features;
  switch (options->command) {
  case COMMAND_BUILD: return build_command(arena, options);
  case COMMAND_RUN: return run_command(arena, options);
  case COMMAND_CHECK: return check_command(arena, options);
  case COMMAND_EXPLAIN: return explain_command(arena, options);
  case COMMAND_PROFILE: return profile_command(arena, options);
  case COMMAND_INTERPRET:
    if (!bring_in_libraries(arena, options) || !interpret_command(arena, options)) return false;
    break;
  case COMMAND_REPL: return bring_in_libraries(arena, options) && repl_command(options);
  case COMMAND_PROPERTIES: return print_properties(options);
  case COMMAND_HELP: print_help(); break;
  case COMMAND_VERSION: puts("smelt " SMELT_VERSION); break;
  }
  return flush_standard_output();
}

int main(int count, char **words) {
  static Arena arena; // lasts as long as the process
  Options options;
  if (!parse_options(&arena, count, words, &options)) return EXIT_USAGE;
  return carry_out(&arena, &options) ? EXIT_SUCCESS : EXIT_FAILURE;
}
