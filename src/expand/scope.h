// Scopes: what each name means in a region of the program.
#ifndef SMELT_EXPAND_SCOPE_H
#define SMELT_EXPAND_SCOPE_H

#include "expand/expander.h"

typedef struct SpecialForm SpecialForm;
typedef struct Macro Macro;

typedef enum {
  BINDING_VARIABLE,
  BINDING_PRIMITIVE,
  BINDING_SPECIAL_FORM,
  BINDING_MACRO,
  BINDING_PATTERN_VARIABLE, // of a `syntax-case`
  BINDING_DEFERRED,         // only among imports and exports: see `settle_binding` in library.h
} BindingKind;

// Importing a name shares its binding, so two names mean the same if they have the same one.
typedef struct Binding {
  BindingKind kind;
  union {
    Variable *variable;
    const Primitive *primitive;
    const SpecialForm *special_form;
    const Macro *macro;
    const struct PatternVariable *pattern_variable;
    struct DeferredImport *deferred;
  };
  const struct RecordType *record_type; // if this is the name of one (record.c)
} Binding;

// What the top level of a library or a program has besides its definitions, which hide all of it.
typedef struct {
  Pool *pool; // for what must last as long as it does
  Map imports;
  // Searched in turn after `imports`. They are shared, not copied, and not checked for conflicts.
  ARRAY(const Map *) fallbacks;
  bool sees_classic; // as a last resort (classic.h)
  Map variables;     // by name, the bindings of all that it has met (top_level.h)
  ARRAY(struct TemplateName *) templates; // the names that its templates insert, in order
  Map template_keys;          // by name, those that are outside transformers (identifiers.c)
  Mark *template_mark;        // for when those have run outside any use of a macro
  Variables newly_imported;   // those that were unbound, and are yet to be given what they now mean
  ARRAY(Library *) libraries; // the user's, among those that it imports
  Syntaxes macros;            // the transformers of a library's own macros
  Position current_form;      // at an open top level, where the latest form was read, or nowhere
  // If it is closed and sees (smelt classic), these tell which names are defined further down. Both
  // are counts of the forms that wait for the second pass (body.h).
  Map forms_above;   // by name, those above its first definition
  size_t form_count; // in the second pass, those up to and with the current one; otherwise zero
  bool is_in_define_macro; // the code that is being expanded is for such a macro's transformer
  bool is_built_in;
  bool is_program;
  bool has_import;   // of a program
  bool can_open;     // it is closed only for speed, and the program may turn out to need it open
  bool is_open;      // forms come one at a time, so any name may yet be defined or assigned
  bool is_immutable; // it was made by `environment`, and takes no definitions
} TopLevel;

typedef struct Scope {
  Expander *expander;
  Pool *pool;           // for what is made while expanding here
  struct Scope *parent; // NULL at a top level
  struct Scope *outermost;
  struct Scope *macro_home; // inside a transformer: where its macro is being defined
  TopLevel *top_level;
  Map bindings;    // by name
  uint64_t number; // unlike its address, never used again
} Scope;

Scope *new_top_level_scope(Expander *expander, TopLevel top_level);
Scope *new_scope(Scope *parent);

INLINE bool is_top_level_scope(const Scope *scope) { return !scope->parent; }
INLINE SyntaxOrigin origin_of(const Syntax *syntax, const Scope *scope) {
  return (SyntaxOrigin){scope->pool, syntax->position};
}

// For what must last as long as the scope. The `pool` of a top level may be that of a single form.
INLINE Pool *lasting_pool(const Scope *scope) {
  return is_top_level_scope(scope) ? scope->top_level->pool : scope->pool;
}

Binding *new_binding(Pool *pool, Binding binding);

// Binds the name in this very scope, in place of any binding that it had there.
void rebind_name(Scope *scope, Name *name, Binding *binding);

// Fails if this very scope already binds the identifier.
void bind_identifier(Scope *scope, const Syntax *identifier, Binding *binding);

// Binds the identifier, in the same way, to a new local variable.
Variable *bind_variable(Scope *scope, const Syntax *identifier);

typedef struct {
  Binding *binding; // NULL if the name is unbound
  bool is_imported;
  // Where the search ended, and what the name is called there.
  Scope *outermost;
  Name *name;
} Meaning;

Meaning resolve_name(Name *name, const Scope *scope);

// The same, but it never takes the time to look in (smelt classic).
Meaning resolve_without_classic(Name *name, const Scope *scope);

// What a top level would mean by the name if it did not define it, apart from (smelt classic).
Binding *find_import(const TopLevel *top_level, Name *name);

// NULL unless the syntax is an identifier and is bound.
Binding *binding_of(const Syntax *syntax, const Scope *scope);

// Whether this is what a library exports under a name that it neither defines nor imports.
bool is_empty_export(const Binding *binding);

// `free-identifier=?`: they have the same binding, or neither has one and they are spelled alike.
// For the second, a binding that comes only from (smelt classic) does not count.
bool mean_the_same(Name *left, const Scope *left_scope, Name *right, const Scope *right_scope);

#endif
