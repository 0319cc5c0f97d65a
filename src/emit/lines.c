// Where each line of C came from.
//
// For gdb and perf, every line has a `#line` with its place in the Scheme source. For `smelt
// profile` that gives the number of its trail instead, which also tells through which calls it was
// inlined. C that is meant to be read has only a comment, where the place changes.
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

void print_place(Writer *writer) {
  Place place = writer->place;
  Place shown = writer->shown;
  writer->shown = place;
  bool has_moved = place.file != shown.file || place.line != shown.line;
  if (writer->emitter->purpose == FOR_READING) {
    if (has_moved && !place.is_built_in) fprintf(writer->output, "  // Line %u.\n", place.line);
  } else if (place.file == shown.file) {
    fprintf(writer->output, "#line %u\n", place.line);
  } else {
    fprintf(writer->output, "#line %u %s\n", place.line,
            optional_literal(writer->emitter->arena, place.file));
  }
}

void switch_output(Writer *writer, FILE *output, const Origin *origin) {
  writer->output = output;
  writer->shown = (Place){0};
  writer->place = (Place){.file = "<smelt>", .line = 1, .is_built_in = true};
  writer->origin = NULL;
  set_origin(writer, origin);
}
