// The syntax of `define-record-type`: that of R7RS, with the further forms of SRFI 99.
#ifndef SMELT_EXPAND_RECORD_SYNTAX_H
#define SMELT_EXPAND_RECORD_SYNTAX_H

#include "expand/form.h"

typedef struct {
  Syntax *name, *accessor;
  Syntax *modifier; // NULL if the field is immutable
} RecordField;

typedef ARRAY(RecordField) RecordFields;

// The names that the definition leaves implicit are filled in. What it does without is NULL.
typedef struct {
  Syntax *name, *parent, *constructor, *predicate;
  bool takes_every_field;
  Syntaxes constructor_fields; // otherwise
  RecordFields fields;
} RecordSyntax;

RecordSyntax parse_record_definition(const Form *form);

#endif
