// The state of an expander: the libraries that it has loaded and the work that it has done.
#ifndef SMELT_EXPAND_EXPANDER_H
#define SMELT_EXPAND_EXPANDER_H

#include "expand/expand.h"
#include "syntax/diagnostic.h"
#include "syntax/syntax.h"

typedef struct Library Library;

typedef struct Expander {
  Pool pool; // for all that must last as long as the expander: libraries and top levels
  // For what no later form needs. In the evaluator it is emptied after each, and nothing is kept
  // alive by a pointer from it.
  Pool *scratch;
  Paths library_paths;
  Dependencies dependencies;
  UnitCompiler *compile_unit;

  // The evaluator is the expander that serves `eval` while a program runs. It has copies of the
  // files that the program was made from, and knows the folder in which that was done.
  bool is_evaluator;
  void (*link_library)(Library *library); // the evaluator calls it on each that it has expanded
  bool has_run_transformer;               // a procedural one
  Dependencies copies;
  const char *home_folder;
  struct Scope *interaction; // the interaction environment, once it has been asked for
  Map environments;          // recent ones, by the name that is the text of their import sets
  Map local_record_types;    // likewise, by that of their name and fields (record.c)
  Map redefined_libraries;   // those that are no longer the program's, by path

  // Libraries by the symbol for their relative path. Smelt's own are kept apart, so that a user's
  // library of the same name never changes what they import.
  Map user_libraries, built_in_libraries;
  ARRAY(Library *) libraries; // of both kinds, each after those that it imports
  Map declared_libraries;     // the `define-library` forms in the program's own file
  Syntaxes declarations;      // the same in order
  const Library *loading;     // the innermost library whose imports are being followed

  ARRAY(struct Declaration *) program_declarations; // for the evaluator to come (packing.h)

  // Read and check built-in libraries in full, as if they were the user's, to test them.
  bool is_thorough;

  ARRAY(struct TemplateName *) template_names; // identifiers.c
  ARRAY(size_t) vacant_templates;              // the indices of those that are NULL
  bool forbids_code; // its caller holds values that a collection would move

  ARRAY(struct Mention *) mentions; // of unbound names, unless it is the evaluator (unbound.h)
  ARRAY(struct MissingBranch *) missing_branches; // branches.h
  Position opener; // what has shown that the program needs an open top level, if anything has

  // For going on after an error (errors.h).
  bool recovers;
  ARRAY(Diagnostic *) errors, warnings;
  bool has_faulty_library; // it has been kept, with parts missing
  Map excused;             // the symbols not to be reported as unbound, and where they were met
  Map macro_uses;          // by position

  size_t depth; // of the forms now being expanded
  size_t work;  // spent on the present top-level form
} Expander;

// These are set by eval/link.c. The evaluator is NULL until it has been asked for.
extern Expander *evaluator;
extern bool is_program_linked; // the running program can reach `eval`

// Expansion need not end, so each top-level form has a budget. Looking at a piece of syntax costs
// one step, and making one costs more because it takes memory too.
enum { WORK_MAX = 100 * 1000 * 1000, WORK_TO_MAKE = 8 };

void renew_budget(Expander *expander);
void spend_work(Expander *expander, size_t steps, Position position);

// These go around the expansion of every form that can hold others.
void enter_form(Expander *expander, Position position);
void leave_form(Expander *expander);

// `catch_syntax_error`, which also leaves the expander as ready as it was.
bool try_expander(Expander *expander, void (*work)(void *context), void *context,
                  Diagnostic *diagnostic);

// The same, but the error is printed.
bool run_expander(Expander *expander, void (*work)(void *context), void *context);

#endif
