// Libraries: finding them, expanding them once each, and importing from them.
#ifndef SMELT_EXPAND_LIBRARY_H
#define SMELT_EXPAND_LIBRARY_H

#include "expand/form.h"

typedef struct {
  Name *name;
  Binding *binding;
} Export;

typedef ARRAY(Export) Exports;

struct Library {
  value path;   // its name as a symbol, such as scheme/base.sld
  Syntax *name; // as its `define-library` has it
  bool is_built_in;
  Exports exports;
  Map exports_by_name; // their bindings
  // In the order of their definitions, so that a library's path and an index name a variable in
  // every expansion of it.
  Variables variables;
  Scope *scope;
  Expressions forms;
  bool has_run;            // in this expander's own instance of it, or in the running program
  const Library *importer; // while it is being loaded: the library that is waiting for it
};

// Where the library of this name would be under a library path, such as scheme/base.sld.
const char *library_path(Pool *pool, Syntax *name);

// Only Smelt's own libraries may import these. They trust their callers: some of the primitives
// check nothing.
bool is_private_library(const char *path);

// The library called `name`, as seen from `scope`. It is expanded on the first request.
Library *require_library(Syntax *name, const Scope *scope);

// One of Smelt's own, by its path under lib/. NULL if there is none.
const Library *find_built_in_library(Expander *expander, const char *path, Position position);

// A reference to what one of Smelt's own libraries exports.
Expression *refer_to_built_in(SyntaxOrigin origin, Expander *expander, const char *path,
                              const char *name);

// Makes a library known by a `define-library` form, which is expanded if it is imported.
void declare_library(Expander *expander, Syntax *definition);
// Expands it now, unless that has been done.
void require_declared_library(Expander *expander, Syntax *definition);

bool library_exists(Syntax *name, const Scope *scope);

void add_export(Arena *arena, Library *library, Export export);

// Puts in the map the names that a declaration of a built-in library exports, if any.
void list_exports(Pool *pool, const Syntax *declaration, Map *names);

// Expands a `define-library` form, filling in the exports (library_definition.c).
void expand_library(Library *library, const Form *definition);

// Appends the forms of the library, after those of its imports, unless they have been run before.
void add_library_forms(Arena *arena, Library *library, Expressions *forms);

// Marks as assigned the variables that the library's macros might assign in code yet unseen.
void allow_assignments_by_macros(const Library *library);

// A built-in library that imports (only LIBRARY name ...) does not read LIBRARY until one of those
// names is looked up. Until then the name has a deferred binding, which may be exported in turn.
// This gives the real one, and returns anything else as it is (import.c).
Binding *settle_binding(Binding *binding);

// Adds what each import set names to the top level of `scope` (import.c).
void import_sets(Syntaxes sets, Scope *scope);

#endif
