// Syntax as transformers see it: plain lists and vectors, in which every identifier is a symbol. A
// name as the source spells it is that very symbol, and an alias (syntax/name.h) is an uninterned
// one with the same text. So `eq?` is `bound-identifier=?`, and both kinds of transformer can use
// any list procedure on their input.
#ifndef SMELT_EXPAND_IDENTIFIERS_H
#define SMELT_EXPAND_IDENTIFIERS_H

#include "expand/scope.h"
#include "runtime/data/vector.h"
#include "runtime/text/symbol.h"

// A use of a macro whose transformer is running.
typedef struct {
  Scope *scope; // where the use stands
  Mark *mark;
  Map other_marks; // by scope, for templates that were written elsewhere than in the macro
} MacroUse;

// NULL if no transformer is running.
extern MacroUse *current_macro_use;

value symbol_for_name(Name *name);
Name *name_for_symbol(value symbol);

// The interned symbol with the same text.
value symbol_of_identifier(value identifier);
// The identifier that the symbol would be if it had been inserted along with `model`.
value identifier_like(value model, value symbol);

// For an identifier that a template made outside any use of a macro, the plain symbol. Any other
// symbol is returned as it is.
value unless_loose(value symbol);

// A transformer may have stored the symbol for the alias, to use it later. This keeps the alias's
// pool for as long as that symbol is alive.
void let_stand_in_keep_pool(Name *alias);

// A vector of a symbol with this text, and the other arguments.
#define TAGGED(tag, ...)                                                                           \
  smelt_vector(1 + sizeof((value[]){__VA_ARGS__}) / sizeof(value),                                 \
               (value[]){smelt_symbol(tag), __VA_ARGS__})

// #(name symbol key), for a name that is written in a template or as a literal in `scope`. The key
// tells `smelt_rename` what the name means there.
value template_name_to_datum(Name *name, Scope *scope);

// A list of the keys that have been given out for a library's top level, the latest first.
value template_keys_of(const Scope *scope);

// For the evaluator, whose transformers may call the running program's code: makes the keys that
// the library had in the program stand for the same names in this expansion of it.
void adopt_template_keys(const Scope *scope, value keys);

#endif
