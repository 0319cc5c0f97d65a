// The tables from which a built program prints backtraces (runtime/control/trace.h).
#include "emit/emitter.h"
#include "runtime/control/trace.h"
#include "syntax/source.h"

_Static_assert(sizeof(SourceLine) == 24 && sizeof(TrailEntry) == 24, "the rows must match");

// A longer line is data or generated code, which would swell the executable and help nobody.
enum { LINE_BYTES_MAX = 1000 };

unsigned add_trail(Emitter *emitter, const Step *step) {
  if (!step) return 0;
  uintptr_t number = (uintptr_t)map_get(&emitter->trail_numbers, step);
  if (number) return (unsigned)number;
  PUSH(emitter->program->arena, emitter->trails, step);
  map_put(emitter->arena, &emitter->trail_numbers, step, (void *)emitter->trails.count);
  return (unsigned)emitter->trails.count;
}

// Returns the index of each trail's line.
static unsigned *print_lines(Emitter *emitter, FILE *output) {
  unsigned *indices = NEW_ARRAY(emitter->arena, unsigned, emitter->trails.count);
  Map index_by_line = {0};
  unsigned count = 0;
  fputs(".Llines:\n", output);
  FOR_EACH (step, emitter->trails) {
    Place place = position_place(step->position);
    const void *key = line_identity(step->position);
    const unsigned *known = map_get(&index_by_line, key);
    indices[step_index] = known ? *known : count++;
    if (known) continue;
    map_put(emitter->arena, &index_by_line, key, &indices[step_index]);
    Excerpt excerpt = position_excerpt(step->position);
    fprintf(
        output, ".quad %s,%s,%u\n", text_word(emitter, place.file),
        string_word(emitter, excerpt.length > LINE_BYTES_MAX ? NULL : excerpt.text, excerpt.length),
        place.line);
  }
  return indices;
}

void print_trails(Emitter *emitter, FILE *output) {
  for (size_t index = 0; index < emitter->trails.count; index++)
    add_trail(emitter, emitter->trails.items[index]->caller);
  const unsigned *line_indices = print_lines(emitter, output);
  fputs(".Ltrails:\n.zero 24\n", output);
  FOR_EACH (step, emitter->trails) {
    uint32_t column = position_place(step->position).column | (uint32_t)step->is_one_of_several
                                                                  << 31;
    fprintf(output, ".quad %s,0x%x%08x,0x%x%08x\n", text_word(emitter, step_name(step)), column,
            line_indices[step_index], (uint32_t)step->blame, add_trail(emitter, step->caller));
  }
}
