// The templates of `syntax-rules` and `syntax`.
#ifndef SMELT_EXPAND_TEMPLATE_H
#define SMELT_EXPAND_TEMPLATE_H

#include "expand/pattern.h"

typedef struct Template Template;

Template *compile_template(const Notation *notation, Syntax *syntax,
                           const PatternVariables *variables);

// For `syntax` and `quasisyntax`, whose pattern variables are those that the scope binds.
Template *compile_syntax_template(Syntax *syntax, Scope *scope, bool is_quasi);

// Fills in the matches and renames the other identifiers under `mark`. All that is new gets the
// position of `use`, so that errors point to the user's text.
Syntax *instantiate_template(const Template *template, Syntax *const *matches, const Syntax *use,
                             Scope *scope, Mark *mark);

// The template as lib/smelt/private/patterns.sld takes it, and what each of its slots starts with.
value template_to_datum(const Template *template, Scope *scope);
Expressions expand_template_slots(const Template *template, SyntaxOrigin origin, Scope *scope);

#endif
