// The tables from which a built program prints backtraces (runtime/control/trace.h).
#include "emit/emitter.h"
#include "syntax/source.h"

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
  fputs("static const SourceLine TABLE(lines) = {\n", output);
  FOR_EACH (step, emitter->trails) {
    Place place = position_place(step->position);
    const void *key = line_identity(step->position);
    const unsigned *known = map_get(&index_by_line, key);
    indices[step_index] = known ? *known : count++;
    if (known) continue;
    map_put(emitter->arena, &index_by_line, key, &indices[step_index]);
    Excerpt excerpt = position_excerpt(step->position);
    fprintf(output, "  {%s, %s, %u},\n", optional_literal(emitter->arena, place.file),
            excerpt.length > LINE_BYTES_MAX
                ? "NULL"
                : string_literal(emitter->arena, excerpt.text, excerpt.length),
            place.line);
  }
  fputs("};\n\n", output);
  return indices;
}

void print_trails(Emitter *emitter, FILE *output) {
  for (size_t index = 0; index < emitter->trails.count; index++)
    add_trail(emitter, emitter->trails.items[index]->caller);
  const unsigned *line_indices = print_lines(emitter, output);
  fputs("static const TrailEntry TABLE(trails) = {\n  {0},\n", output);
  FOR_EACH (step, emitter->trails) {
    fprintf(output, "  /* %zu */ {%s, %u, %u, %d, %u},\n", step_index + 1,
            optional_literal(emitter->arena, step_name(step)), line_indices[step_index],
            position_place(step->position).column, step->is_one_of_several,
            add_trail(emitter, step->caller));
  }
  fputs("};\n\n", output);
}
