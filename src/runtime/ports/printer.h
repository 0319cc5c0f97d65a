// The printer: data to text.
#ifndef SMELT_RUNTIME_PORTS_PRINTER_H
#define SMELT_RUNTIME_PORTS_PRINTER_H

#include "runtime/value.h"

typedef enum { PRINT_DISPLAY, PRINT_WRITE, PRINT_WRITE_SHARED, PRINT_WRITE_SIMPLE } PrintStyle;

// The text of a value, as UTF-8 that the caller frees.
char *smelt_print_to_c(value object, PrintStyle style);
// The same, but a text of more than `most_bytes` is cut there and ends in "...".
char *smelt_print_briefly(value object, PrintStyle style, size_t most_bytes);

value smelt_display(value object, value port);
value smelt_write(value object, value port);
value smelt_write_shared(value object, value port);
value smelt_write_simple(value object, value port);

// For printers in Scheme: a list of the objects that `write`, or else `write-shared`, would label.
value smelt_labelled_objects(value root, value all_shared);

#endif
