// Names, and the renaming that makes macros hygienic (Clinger and Rees 1991).
//
// Each use of a macro has a mark of its own. Every name that the macro inserts becomes an alias of
// that name under the mark. A binding of the alias captures only that same alias; an alias that
// nothing has bound means what the original means where the macro was defined (expand/scope.h).
#ifndef SMELT_SYNTAX_NAME_H
#define SMELT_SYNTAX_NAME_H

#include "runtime/value.h"
#include "support/map.h"
#include "syntax/position.h"

#include <stdbool.h>

typedef struct {
  struct Pool *pool;
  struct Scope *scope; // where the macro was defined
  Position definition; // of the macro's keyword, or nowhere
  Map aliases;         // by original
} Mark;

// Names are unique, so two identifiers are `bound-identifier=?` if they have the same one.
typedef struct Name {
  value symbol;
  struct Name *original; // NULL, like `mark`, for a name as the source spells it
  Mark *mark;
  value *root;     // holds the symbol, if it was not kept for good when the name was made
  value *stand_in; // for an alias, once a transformer has seen it (expand/identifiers.h)
  bool is_held_by_stand_in;
  // These keep look-ups short in deeply nested code (expand/scope.c).
  bool is_bound_locally; // anywhere, so far
  uint64_t last_scope;   // the number of the scope that it was last looked up from, or 0
  struct Binding *last_binding;
} Name;

// Keeps the symbol for good, unless `makes_passing_names` is set. A passing name lasts until it is
// swept, or for good once its symbol is kept, as it is by syntax in a pool that is not collected.
Name *name_of_symbol(value symbol);
extern bool makes_passing_names;
bool is_passing_name(const Name *name);

// Frees the passing names that are not in use.
void sweep_names(bool (*is_in_use)(const Name *name, void *context), void *context);

// Every name that `name_of_symbol` has made.
typedef ARRAY(Name *) Names;
Names all_names(void);

Mark *new_mark(struct Pool *pool, struct Scope *scope);
Name *alias_of(Name *original, Mark *mark);

const char *name_text(const Name *name);

#endif
