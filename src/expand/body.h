// Bodies: the forms of a lambda, a library or a program. A body is expanded in two passes, so that
// any form can refer to any definition. The scan expands only enough of each form to see whether it
// is a definition, and binds the names; the second pass expands the rest.
#ifndef SMELT_EXPAND_BODY_H
#define SMELT_EXPAND_BODY_H

#include "expand/form.h"

// What the scan leaves for the second pass: an expression, or the initializer of a variable.
typedef struct Pending {
  Form form;
  Expression *(*expand)(const struct Pending *pending);
  Variable *variable;     // NULL for an expression
  Expression *expression; // once `expand` has run, or from the start if there is no `expand`
} Pending;

// A top-level name that gets a new meaning, other than by defining a variable again.
typedef struct {
  size_t from; // the index of the first pending form that sees `after`
  Name *name;
  Binding *before, *after;
} Rebinding;

struct Body {
  Scope *scope;
  ARRAY(Pending *) pending;
  ARRAY(Rebinding) rebindings;
};

void scan_forms(Body *body, Syntaxes forms);

// The next three are for the forms that define things.

// The variable that a definition of the identifier in this body initializes.
Variable *define_variable(Body *body, const Syntax *identifier);
// A variable of this body that no name refers to.
Variable *define_hidden_variable(Body *body, const char *description);
void define_keyword(Body *body, const Syntax *identifier, Binding *binding);

// The two parts of a form that has the shape of a `define` (definitions.c).
Syntax *defined_name(const Form *form);
Expression *expand_defined_value(const Form *form);

// The `define-record-type` form that defines the global, or NULL.
const Syntax *record_definition_of(const Variable *variable);

void add_pending(Body *body, Pending pending);
// For an initializer that is already expanded.
void add_initializer(Body *body, const Form *form, Variable *variable, Expression *initializer);

// Both passes over the body of a lambda, in a new scope inside `scope`.
Expression *expand_body(SyntaxOrigin origin, Syntaxes forms, Scope *scope);

// The same for `let-syntax`, whose body may end with a definition. Its value is then unspecified.
Expression *expand_syntax_body(SyntaxOrigin origin, Syntaxes forms, Scope *scope);

// The second pass over a top level. A built-in library has no forms: it waits for
// `built_in_definition`.
Expressions finish_top_level(Body *body);

#endif
