#include "syntax/assertion.h"

const char *const property_names[PROPERTY_COUNT] = {"no-allocation", "no-calls", "vectorized"};

bool has_assertion(const Assertions *set, const Assertion *assertion) {
  while (set && set->first != assertion) set = set->rest;
  return set != NULL;
}

const Assertions *add_assertion(Arena *arena, const Assertions *set, const Assertion *added) {
  return has_assertion(set, added) ? set
                                   : arena_copy(arena, &(Assertions){added, set}, sizeof *set);
}

const Assertions *join_assertions(Arena *arena, const Assertions *set, const Assertions *added) {
  if (!set || set == added) return added;
  for (; added; added = added->rest) set = add_assertion(arena, set, added->first);
  return set;
}
