// Where each line of C came from.
//
// For gdb and perf, the C has a `#line` wherever its place in the Scheme source changes. For `smelt
// profile` the place is the number of its trail instead, which also tells through which calls it
// was inlined. C that is meant to be read has only a comment.
//
// A real line number would change with every line that is added above it, and the unit would have
// to be compiled again. So a `#line` has a stand-in, which the driver replaces in the object file.
#include <string.h>

#include "emit/emitter.h"

static Place place_of(const Origin *origin) {
  const Step *steps = origin_steps(origin);
  return position_place(steps ? steps->position : origin->position);
}

void set_origin(Writer *writer, const Origin *origin) {
  if (!origin || origin == writer->origin) return;
  writer->origin = origin;
  Place place = writer->emitter->purpose == FOR_SAMPLING
                    ? (Place){.file = TRAILS_FILE,
                              .line = 1 + add_trail(writer->emitter, origin_steps(origin))}
                    : place_of(origin);
  if (place.file) writer->place = place;
}

// Each file has its own, lest it matter whether two places happen to have the same number.
static size_t stand_in_for(Writer *writer, Place place) {
  Emitter *emitter = writer->emitter;
  const void *key = (void *)((uintptr_t)place.file * 0x9E3779B97F4A7C15U + place.line);
  uintptr_t count = (uintptr_t)map_get(&emitter->unit_places, key);
  if (!count || emitter->unit.lines.items[count - 1] != place.line) {
    PUSH(emitter->program->arena, emitter->unit.lines, place.line);
    map_put(emitter->arena, &emitter->unit_places, key,
            (void *)(count = emitter->unit.lines.count));
  }
  return FIRST_STAND_IN + (count - 1) * STAND_IN_STEP;
}

void print_place(Writer *writer) {
  Place place = writer->place;
  Place shown = writer->shown;
  writer->shown = place;
  bool has_moved = place.file != shown.file || place.line != shown.line;
  if (writer->emitter->purpose == FOR_READING) {
    if (has_moved && !place.is_built_in) fprintf(writer->output, "  // Line %u.\n", place.line);
  } else if (place.file != shown.file) {
    fprintf(writer->output, "#line %zu %s\n", stand_in_for(writer, place),
            optional_literal(writer->emitter->arena, place.file));
  } else if (has_moved || writer->function->is_kernel) { // explain finds a loop by its line of C
    fprintf(writer->output, "#line %zu\n", stand_in_for(writer, place));
  }
}

void switch_output(Writer *writer, FILE *output, const Origin *origin) {
  writer->output = output;
  writer->shown = (Place){0};
  writer->place = (Place){.file = "<smelt>", .line = 1, .is_built_in = true};
  writer->origin = NULL;
  set_origin(writer, origin);
}

void print_joined(FILE *output, const char *text) {
  for (const char *end; (end = strchr(text, '\n')); text = end + 1) {
    if (*text == '#') fputc('\n', output);
    text += strspn(text, " ");
    fwrite(text, 1, (size_t)(end - text), output);
    fputc(*text == '#' ? '\n' : ' ', output);
  }
  fputc('\n', output);
}
