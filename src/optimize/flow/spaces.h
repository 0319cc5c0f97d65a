// The abstract values of flow analysis.
//
// Kinds flow one way, from a definition to its uses. Objects that hold or do something are grouped
// in spaces instead: two of them are in the same space if they can ever meet in one variable or
// field (Steensgaard 1996). A space sums up what all its objects contain, and lists its procedures.
// That keeps the analysis close to linear, and is just the division that defunctionalization needs.
#ifndef SMELT_OPTIMIZE_FLOW_SPACES_H
#define SMELT_OPTIMIZE_FLOW_SPACES_H

#include "ir/ir.h"

#define KINDS_IN_SPACES                                                                            \
  (KINDS(PAIR) | KINDS(VECTOR) | KINDS(BOX) | KINDS(VALUES) | KINDS(PROCEDURE) | KINDS(RECORD))

typedef struct Space Space;

// Counts the changes to something that functions share, such as a cell or a space. A function is
// visited again only if something that it read has had another since.
typedef unsigned Version;
typedef struct {
  const Version *current;
  Version seen;
} Reading;
typedef ARRAY(Reading) Readings;

typedef struct {
  Type type;
  Space *space;       // if it has any of KINDS_IN_SPACES
  Function *function; // of its procedures, if they are all of one
  const Node *source; // see `where_lost`
  Version version;    // of a cell, which is a place that `flow_into` adds to
} Abstract;

// The last one serves for all further results.
typedef enum {
  PART_CAR,
  PART_CDR,
  PART_ELEMENT,
  PART_BOXED,
  PART_RESULT,
  PART_COUNT = PART_RESULT + 4
} Part;

struct Space {
  Space *parent; // as a union-find
  Abstract parts[PART_COUNT];
  Functions functions;
  Version version;          // of `parent`, `functions` and `may_change_or_cycle`
  KindSet compared;         // the kinds whose identity the program can observe
  KindSet compared_within;  // those for which the spaces inside it have been marked so too
  bool is_walked;           // by `equal?`, which compares the records and procedures within
  bool may_change_or_cycle; // of its pairs: they are stored into, or a literal shares a part
  bool is_unknown;
  bool needs_code;            // the runtime may call its procedures
  const Node *needs_code_for; // one operation that makes it do so
  const Node *lost_at;        // see `where_lost`
};

typedef struct {
  Arena *arena;
  // Objects that come from or go to what the analysis does not follow. They may contain anything.
  Space *unknown;
  bool is_heap_unknown; // every space is that one
  Readings *readings;   // of the function that is being visited, if any is
  const Node *blamed;   // for whatever becomes unknown now
  Map literal_parts;    // to their spaces
} Spaces;

Spaces make_spaces(Arena *arena, bool is_heap_unknown);
Space *new_space(Spaces *spaces);
Space *find_root(Space *space);
static inline Space *find_space(Space *space) { return space->parent ? find_root(space) : space; }
void unify(Spaces *spaces, Space *left, Space *right);

void note_changing_pairs(Space *space);

static inline void note_reading(Spaces *spaces, const Version *version) {
  if (spaces->readings) PUSH(spaces->arena, *spaces->readings, (Reading){version, *version});
}

static inline Abstract read_cell(Spaces *spaces, const Abstract *cell) {
  note_reading(spaces, &cell->version);
  return *cell;
}

// Like `find_space`, for code whose outcome depends on what is in the space.
static inline Space *read_space(Spaces *spaces, Space *space) {
  space = find_space(space);
  note_reading(spaces, &space->version);
  return space;
}

bool add_to_cell(Spaces *spaces, Abstract *cell, const Abstract *source);

// Adds the source to the cell, and tells whether that has grown. Nearly always it holds the source
// already, so that case is tested first.
static inline bool flow_into(Spaces *spaces, Abstract *cell, Abstract source) {
  bool is_within =
      is_only(source.type, cell->type.kinds) && !(source.type.hints & ~cell->type.hints);
  if (is_within && cell->type.traits & ~source.type.traits)
    is_within = !(cell->type.traits & ~traits_of(source.type));
  if (is_within && source.type.kinds & KINDS_IN_SPACES)
    is_within = !cell->type.record && !cell->function &&
                find_space(cell->space) == find_space(source.space);
  return !is_within && add_to_cell(spaces, cell, &source);
}

Abstract unknown_value(const Spaces *spaces, KindSet kinds);
void let_escape(Spaces *spaces, Abstract abstract);
// For a value in the unknown space: the operation that is at the root of that, or NULL. Only `smelt
// explain` asks.
const Node *where_lost(Abstract abstract);

// These do nothing unless the container may be of the kind that has this part.
Abstract read_part(Spaces *spaces, Abstract container, Part part);
void write_part(Spaces *spaces, Abstract container, Part part, Abstract contents);

// What is anywhere in a list. Its pairs are all put in one space.
Abstract list_elements(Spaces *spaces, Abstract list);
// A proper list in `space`.
Abstract list_of(Spaces *spaces, Space *space, Abstract elements);

Abstract abstract_literal(Spaces *spaces, const Program *program, value literal);

#endif
