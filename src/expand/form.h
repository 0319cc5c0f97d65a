// Special forms (special_forms.def), and the checks of shape that they share.
#ifndef SMELT_EXPAND_FORM_H
#define SMELT_EXPAND_FORM_H

#include "expand/scope.h"

#define MANY SIZE_MAX

typedef enum {
#define EXPRESSION(identity, ...) FORM_##identity,
#define DEFINITION EXPRESSION
#define SPLICE EXPRESSION
#define TRANSFORMER EXPRESSION
#define KEYWORD EXPRESSION
#include "expand/special_forms.def"
#undef EXPRESSION
#undef DEFINITION
#undef SPLICE
#undef TRANSFORMER
#undef KEYWORD
  SPECIAL_FORM_COUNT,
} SpecialFormId;

// A use of a special form, which has a number of operands that the form allows.
typedef struct {
  const SpecialForm *special_form;
  Syntax *syntax;
  Syntaxes operands;
  Scope *scope;
  SyntaxOrigin origin;
} Form;

typedef struct Body Body;

// At most one of the functions is set.
struct SpecialForm {
  const char *name;
  size_t fewest_operands, most_operands;
  const char *usage;
  Expression *(*expand)(const Form *form);
  void (*scan)(const Form *form, Body *body);
  Syntaxes (*splice)(const Form *form);
  Macro *(*make_macro)(const Form *form);
};

#define EXPRESSION(function, ...) Expression *function(const Form *form);
#define DEFINITION(function, ...) void function(const Form *form, Body *body);
#define SPLICE(function, ...) Syntaxes function(const Form *form);
#define TRANSFORMER(function, ...) Macro *function(const Form *form);
#define KEYWORD(...)
#include "expand/special_forms.def"
#undef EXPRESSION
#undef DEFINITION
#undef SPLICE
#undef TRANSFORMER
#undef KEYWORD

extern const SpecialForm special_forms[SPECIAL_FORM_COUNT];

// The one binding that the special form has, under whatever name.
Binding *special_form_binding(SpecialFormId id);

// The special form that a list starts with, or NULL.
const SpecialForm *special_form_of(const Syntax *syntax, const Scope *scope);

// Whether the syntax is an identifier that is bound to this special form.
bool is_keyword(const Syntax *syntax, const Scope *scope, SpecialFormId id);

Form parse_form(const SpecialForm *special_form, Syntax *syntax, Scope *scope);

// The same definition, with whatever an outline (syntax/outline.h) left out of it.
Form complete_definition(const Form *form);

// Fails at `part`, showing how the form is meant to be written.
_Noreturn void malformed_form(const Form *form, const Syntax *part);

// The elements of `part`, which must be a list of a length in this range.
Syntaxes list_in_form(const Form *form, Syntax *part, size_t fewest, size_t most);

// `part`, which must be an identifier.
Syntax *identifier_in_form(const Form *form, Syntax *part);

// The identifiers in the parameters of a lambda.
Syntaxes parameters_in_form(const Form *form, Syntax *part, bool *has_rest);

#endif
