// The source texts that positions point into.
#ifndef SMELT_SYNTAX_SOURCE_H
#define SMELT_SYNTAX_SOURCE_H

#include "runtime/excerpt.h"
#include "runtime/value.h"
#include "syntax/position.h"

#include <stddef.h>

typedef struct {
  const char *path;
  const char *text;
  size_t length;
  bool is_built_in;
  Position requested_at;  // of the `include` or `import` that asked for it, or nowhere
  unsigned include_depth; // 0 for a program or a library
  bool is_passing;        // it is wanted only for as long as something made from it is alive
  value keeper;           // for that, what such things must hold (keeper.h); else NULL
  Position start;         // of its first byte; set by `add_source`
  uint64_t number;        // set likewise; unlike its positions, never used again
} Source;

// Keeps the source, since an error may name it at any later time. The path is copied, and so is the
// text unless it is built in. The result is NULL if positions have run out.
const Source *add_source(Source source);

// Frees the passing sources whose keepers have died, and says whether there were any. Their
// positions are then nowhere.
bool free_dropped_sources(void);

// NULL for nowhere.
const Source *position_source(Position position);

// Stands for the position as the key of a map.
static inline const void *position_key(Position position) {
  return (const void *)(uintptr_t)position.offset;
}

// Whether it is somewhere, and not in one of Smelt's own libraries.
static inline bool is_users(Position position) {
  const Source *source = position_source(position);
  return source && !source->is_built_in;
}

// The line that the position is in. Its text is NULL for nowhere, and does not end in a NUL.
Excerpt position_excerpt(Position position);

// What to say after an error that is raised at some position when the program runs.
typedef struct {
  Position position; // of what it speaks of
  const char *text;
} ErrorNote;

// Gives a position a note, unless it has one or is in another source than the note's subject. A
// subject has only one text, which is copied.
void attach_note(Position position, ErrorNote note);
// NULL if there is none. It lasts as long as the source.
const ErrorNote *note_at(Position position);

// A key for a Map that is the same for all the positions in one line.
const void *line_identity(Position position);

#endif
