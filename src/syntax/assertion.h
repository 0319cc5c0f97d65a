// What an `assert-optimized` form asks of the code in it (docs/speed.md). The expander labels each
// part of the expression with it, and the label goes on to the origin of each operation. So the
// form adds no code, and no pass can tell that it is there.
#ifndef SMELT_SYNTAX_ASSERTION_H
#define SMELT_SYNTAX_ASSERTION_H

#include "support/arena.h"
#include "syntax/position.h"

typedef enum {
  PROPERTY_NO_ALLOCATION,
  PROPERTY_NO_CALLS,
  PROPERTY_VECTORIZED,
  PROPERTY_COUNT,
} Property;

extern const char *const property_names[PROPERTY_COUNT];

typedef struct {
  Position position;
  bool wants[PROPERTY_COUNT];
} Assertion;

// A set that never changes. The empty one is NULL.
typedef struct Assertions {
  const Assertion *first;
  const struct Assertions *rest;
} Assertions;

bool has_assertion(const Assertions *set, const Assertion *assertion);
// These return `set` itself if they add nothing to it.
const Assertions *add_assertion(Arena *arena, const Assertions *set, const Assertion *added);
const Assertions *join_assertions(Arena *arena, const Assertions *set, const Assertions *added);

#endif
