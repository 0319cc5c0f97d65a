#include "optimize/tools/revisit.h"

Moment start_run(Program *program, bool (*pass)(Program *)) {
  Moment *last_run = map_get(&program->last_runs, pass);
  if (!last_run)
    map_put(program->arena, &program->last_runs, pass, last_run = NEW(program->arena, Moment));
  Moment previous = *last_run;
  *last_run = program->now;
  return previous;
}
