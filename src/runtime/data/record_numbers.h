// The table that leads from the number in a record's header to its type.
#ifndef SMELT_RUNTIME_DATA_RECORD_NUMBERS_H
#define SMELT_RUNTIME_DATA_RECORD_NUMBERS_H

#include "runtime/value.h"

// Gives a new type its number, and returns it. The result is FAILED if none is left.
value smelt_number_record_type(value type);

// If many types have been numbered since the last time, takes back the numbers of those that
// nothing in the heap refers to or is a record of. The stack must be unwound.
void smelt_free_unused_record_types(void);

#endif
