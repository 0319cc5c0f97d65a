// Telling which bytes of a row of CSV are within quotes, without taking the row apart.
#ifndef SMELT_RUNTIME_FORMATS_CSV_QUOTES_H
#define SMELT_RUNTIME_FORMATS_CSV_QUOTES_H

#include "runtime/value.h"

// A row starts with both false.
typedef struct {
  bool is_quoted;
  bool is_in_plain_cell; // where a quotation mark is only text
} CsvQuotes;

INLINE bool is_usual_separator(int byte) { return byte == ',' || byte == ';' || byte == '\t'; }

// `ends_cell` is whether the byte is a separator or a line end.
INLINE void follow_quotes(CsvQuotes *quotes, int byte, bool ends_cell) {
  // After a closing quote, another one makes a doubled quote, and so opens the cell again.
  if (byte == '"')
    quotes->is_quoted = !quotes->is_quoted && !quotes->is_in_plain_cell;
  else if (!quotes->is_quoted && (ends_cell || byte != ' '))
    quotes->is_in_plain_cell = !ends_cell;
}

#endif
