// The manifest is a constant in a program that can reach `eval`. It tells the evaluator which
// sources the program was made from, and which of its values it shares. The manifest is a vector,
// and so is each item of the lists in it.
#ifndef SMELT_LOWER_MANIFEST_H
#define SMELT_LOWER_MANIFEST_H

// Paths and texts are bytevectors, since they need not be UTF-8.
enum {
  MANIFEST_HOME_FOLDER,   // the working directory of the build
  MANIFEST_LIBRARY_PATHS, // a list
  MANIFEST_FEATURES,      // those of -D, likewise
  MANIFEST_FILES,         // a list of #(path text), with #f for a file that did not exist
  MANIFEST_DECLARATIONS,  // the `define-library` forms of its own file (expand/packing.h)
  MANIFEST_LIBRARIES,     // a list of (path-symbol . template-keys), for the user's that it runs
  MANIFEST_ENTRIES,       // a vector of the entries below
  MANIFEST_LAST_TYPE,     // a record type newer than the program's, so that none loses its number
  MANIFEST_SLOTS,
};

// One for each variable of a library that the evaluator must not make anew. `%share!` gives its
// value under the entry's index.
enum {
  ENTRY_LIBRARY, // its path as a symbol, or FALSE for a primitive or a variable of the program
  ENTRY_IS_BUILT_IN,
  ENTRY_ORDINAL,     // among the library's variables, or the primitives
  ENTRY_NAME,        // FALSE for a variable of the program
  ENTRY_IS_ASSIGNED, // a use of a macro elsewhere may do it, which the library does not show
  ENTRY_LITERALS,    // for a procedure that has nothing else to share, a list of them; else FALSE
  ENTRY_SLOTS,
};

#endif
