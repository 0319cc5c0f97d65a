// Macros, of whatever kind of transformer.
#ifndef SMELT_EXPAND_MACRO_H
#define SMELT_EXPAND_MACRO_H

#include "expand/form.h"

// Each kind of transformer has a structure of its own that starts with this.
struct Macro {
  Scope *scope; // where it was defined
  // Rewrites `use`, which stands in `scope`. Names that it inserts are aliases under `mark`.
  Syntax *(*transform)(const Macro *macro, Syntax *use, Scope *scope, Mark *mark);
  bool takes_name;       // its name alone is a use too
  bool takes_assignment; // and so is (set! name expression)
  Syntax *keyword;       // the name that it was defined under, for messages
};

// A macro whose transformer is the value of an expression, which is run now (transformer.c).
Macro *make_procedural_macro(Syntax *expression, Scope *scope);

// The same for a `define-macro` form, whose procedure takes the operands of a use.
Macro *make_unhygienic_macro(const Form *definition);

// Rewrites the form for as long as it is itself the use of a macro. Its parts are left alone.
Syntax *expand_macro_uses(Syntax *syntax, Scope *scope);

#endif
