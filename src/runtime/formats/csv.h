// Reading rows of CSV, for (smelt csv). A separator is an ASCII character.
#ifndef SMELT_RUNTIME_FORMATS_CSV_H
#define SMELT_RUNTIME_FORMATS_CSV_H

#include "runtime/value.h"

// A list of strings, or the end-of-file object. A row is empty if it has only separators and
// spaces. After an error in a row, the next call goes on from the line after the fault.
value smelt_read_csv_row(value port, value separator, value keeps_empty_rows);

// If the next line is like Excel's `sep=;`, this consumes it and gives the separator. Otherwise #f.
value smelt_read_csv_separator_line(value port);

// The separator that the next row shows, or #f if it shows none. It consumes nothing, unless the
// row shows several, which is an error in that row.
value smelt_find_csv_separator(value port);

// Raises a read error at the start of the row that has just been read.
value smelt_reject_csv_row(value port, value problem);

#endif
