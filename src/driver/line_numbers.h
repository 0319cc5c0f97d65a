// The `#line` directives of a unit of C hold placeholders, not real line numbers (emit/lines.c). So
// an edit that only moves lines does not change the C, and the cached object file stays valid. The
// functions here replace the placeholders with the real numbers.
#ifndef SMELT_DRIVER_LINE_NUMBERS_H
#define SMELT_DRIVER_LINE_NUMBERS_H

#include "emit/emit.h"

// Whether `replace_lines_in_object` will have room for the unit's lines.
bool lines_fit_in_object(const ProgramUnit *unit);

// Changes the object file's debugging information, of DWARF version 4, in place. False if that is
// not laid out as expected.
bool replace_lines_in_object(const ProgramUnit *unit, char *object, size_t length);

// The other way: the unit with the real numbers in its C.
ProgramUnit with_real_lines(Arena *arena, ProgramUnit unit);

#endif
