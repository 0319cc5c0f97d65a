// Conversions between syntax and data on the heap. Both keep sharing and cycles.
#ifndef SMELT_SYNTAX_DATUM_H
#define SMELT_SYNTAX_DATUM_H

#include "syntax/syntax.h"

typedef struct Importer {
  SyntaxOrigin origin;
  // If not NULL, it sees every part of the datum first. It may replace the part and change the
  // position that it is to get, and it may return syntax to stand for it; otherwise NULL.
  Syntax *(*intercept)(const struct Importer *importer, value *datum, Position *position);
  void *context;
  bool is_tree; // known to share nothing, which saves looking
  Map seen;
} Importer;

Syntax *datum_to_syntax(Importer *importer, value datum);

// The datum is new, apart from the constants in it. Each identifier becomes its symbol.
value syntax_to_datum(Pool *pool, Syntax *syntax);

typedef struct {
  Pool *pool;
  value (*export_identifier)(Syntax *identifier, void *context);
  void (*note_pair)(Syntax *syntax, value pair, void *context); // may be NULL
  void *context;
  Map made;
} Exporter;

// The same, but the exporter says what each identifier becomes.
value export_syntax(Exporter *exporter, Syntax *syntax);

value export_as_symbol(Syntax *identifier, void *context);

// The text of the datum, for a message.
const char *describe_syntax(Pool *pool, Syntax *syntax);

// The message and irritants of a condition, or else the object that was raised.
const char *describe_condition(Pool *pool, value condition);

// Fails at `position`, with the message of the condition that a runtime function has recorded.
_Noreturn void fail_with_condition(Pool *pool, Position position, value condition);

// `result`, from a runtime function, unless it is FAILED.
value checked_result(SyntaxOrigin origin, value result);

#endif
