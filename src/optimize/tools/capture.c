// An error's handler may capture a continuation too, but nothing can return through it to the
// operation that failed, so only calls count.
#include "optimize/tools/capture.h"

const bool *find_capturing(const Program *program, Arena *arena) {
  if (!can_reenter(program)) return NULL;
  bool *captures = NEW_ARRAY(arena, bool, program->functions.count);
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    FOR_EACH (function, program->functions)
      FOR_EACH (block, function->blocks)
        if (!captures[function->index] && may_capture(captures, block->exit))
          has_changed = captures[function->index] = true;
  }
  return captures;
}
