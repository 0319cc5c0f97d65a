// A unit's `#line`s have stand-ins for the real line numbers (emit/lines.c), so that its object
// file can be kept while the lines move. These put the real ones in.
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
