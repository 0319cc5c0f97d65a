// The primitives that have no instruction of their own still get their checks in line.
#include "vm/fast_paths.h"

#include "vm/machine.h"

#define FETCH(index, type) smelt.arguments[index]
#define FETCH_EACH(...) EACH(FETCH, __VA_ARGS__)

#define PRIMITIVE(function, name, result, types, row_flags, ...)                                   \
  INLINE value check_and_run_##function(void) {                                                    \
    Arguments given = {{FETCH_EACH types}};                                                        \
    TRY_PRIMITIVE(function, given, run, return, return FAILED);                                    \
  }                                                                                                \
  static value attempt_##function(void) {                                                          \
    return flags_allow_retry(row_flags) ? FIRST_TRY(check_and_run_##function())                    \
                                        : check_and_run_##function();                              \
  }
#include "primitives/primitives.def"
#undef PRIMITIVE

value (*const smelt_attempts[PRIMITIVE_COUNT])(void) = {
#define PRIMITIVE(function, ...) [PRIMITIVE_##function] = attempt_##function,
#include "primitives/primitives.def"
#undef PRIMITIVE
};
