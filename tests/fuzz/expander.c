// Any source text either gives an error or expands and lowers to a well-formed program.
#include "target.h"

#include <errno.h>
#include <stdio.h>

#include "eval/unit.h"
#include "expand/expander.h"
#include "runtime/control/failure.h"

// The linker (--wrap) sends calls of three functions to the stand-ins below.
#define STANDS_IN_FOR(name) __asm__("__wrap_" #name)
#define ORIGINAL(name) __asm__("__real_" #name)

static bool is_expanding;

// Random code must not run, as it could delete files. So a procedural macro is compiled, and fails.
value refuse_to_run(value procedure, size_t count, const value *arguments) STANDS_IN_FOR(smelt_run);
value refuse_to_run(value procedure __attribute__((unused)), size_t count __attribute__((unused)),
                    const value *arguments __attribute__((unused))) {
  return smelt_fail(NIL, "no code is run while fuzzing");
}

// Nor may it include the machine's files.
FILE *open_file(const char *path, const char *mode) ORIGINAL(fopen);
FILE *hide_files(const char *path, const char *mode) STANDS_IN_FOR(fopen);
FILE *hide_files(const char *path, const char *mode) {
  if (!is_expanding) return open_file(path, mode);
  errno = ENOENT;
  return NULL;
}

// Many mutations make a macro endless, and each would use up the whole budget.
void spend_usual_work(Expander *expander, size_t steps, Position position) ORIGINAL(spend_work);
void spend_more_work(Expander *expander, size_t steps, Position position) STANDS_IN_FOR(spend_work);
void spend_more_work(Expander *expander, size_t steps, Position position) {
  spend_usual_work(expander, is_expanding ? 500 * steps : steps, position);
}

void try_input(const char *text, size_t length) {
  FILE *stream = length > 0 ? fmemopen((void *)text, length, "r") : NULL;
  if (!stream) return;
  Arena arena = {0};
  is_expanding = true;
  CoreProgram *core = expand_stream(&arena, compile_unit, stream, "input.scm", (Paths){0});
  is_expanding = false;
  if (core) {
    check_lowering(&arena, core);
    release_pool(&core->expander->pool);
  }
  arena_free(&arena);
  fclose(stream);
}
