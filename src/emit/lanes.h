// The lanes of a kernel (ir/kernel.h) as expressions of C. In a loop, the trip is called `lane`.
#ifndef SMELT_EMIT_LANES_H
#define SMELT_EMIT_LANES_H

#include "emit/emitter.h"
#include "ir/kernel.h"

// What a lane that is not varying has.
#define WHOLE_WORD ((Width){.bits = 64, .is_signed = true})

const char *integer_type(Writer *writer, Width width);
const char *unsigned_type(Writer *writer, Width width);
const char *real_type(Width width);
const char *literal_text(Writer *writer, int64_t number);

// A lane that has been defined, or that needs no definition.
const char *lane_text(Writer *writer, const Lane *lane);
// The same for an integer or a character, converted to this width.
const char *integer_text(Writer *writer, const Lane *lane, Width width);
// The statement that defines it, or NULL if it needs none.
const char *definition_text(Writer *writer, const Lane *lane);

// The pointer to the array of a cell, and the element that a trip uses.
const char *array_definition_text(Writer *writer, const Cell *cell);
const char *element_text(Writer *writer, const Cell *cell, const char *trip);
const char *store_text(Writer *writer, const Cell *cell);

#endif
