// What pattern.c needs of each of PCRE2's two libraries.
#ifndef SMELT_RUNTIME_REGEX_ENGINE_H
#define SMELT_RUNTIME_REGEX_ENGINE_H

#include "runtime/value.h"

typedef struct Engine Engine;

// The contents of a pattern's bytevector.
typedef struct {
  const Engine *engine;
  struct Compiled *compiled;
} Pattern;

// The functions are described in pattern.h.
struct Engine {
  value (*compile)(value text, bool is_whole);
  value (*names)(const struct Compiled *compiled);
  value (*match)(const struct Compiled *compiled, value string, size_t start, size_t end,
                 size_t from, bool must_advance);
};

extern const Engine smelt_narrow_engine, smelt_wide_engine;

#endif
