// Finding and reading source files.
#ifndef SMELT_EXPAND_FILES_H
#define SMELT_EXPAND_FILES_H

#include "expand/expander.h"
#include "syntax/source.h"

// These take a source that has no text yet.

// Gives it this text.
const Source *register_source(Source source, const char *text, size_t length);

// Reads a file, which must exist, and notes that the expansion depends on it.
const Source *require_source_file(Expander *expander, Source request);

// The same for `load`. If the path leads nowhere from the current folder, it is taken from that of
// `loader`, the file that is being loaded, which may be NULL. Failing that, ".scm" is added.
const Source *require_loaded_file(Expander *expander, Pool *pool, const char *path,
                                  const Source *loader);

// The evaluator's copy of a file that the program was made from, which must have one.
const Source *find_copied_source(Expander *expander, Source request);

// Reads the rest of a stream, for which the path is only a name.
const Source *read_source_stream(Expander *expander, Source request, FILE *stream);

// Tries `path` under each library path in turn. NULL if it is under none, or if a built-in file
// of that name comes first.
const Source *find_under_library_paths(Expander *expander, Source request, const char *path);

// The path is relative to lib/. NULL if there is no such file.
const Source *find_built_in_source(Source request);
// The same for a file that exists, with `word` in place of every `@` (library_template.h).
const Source *fill_built_in_template(const char *path, const char *word);

// The path that `name` has when it is taken from `folder`, which is empty for the current one.
const char *path_under(Arena *arena, const char *folder, const char *name);

#endif
