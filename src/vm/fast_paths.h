// Every row of the table of primitives as inline functions, so that an instruction is its checks
// and its body with nothing in between:
//
//   accepts_car(given)       whether the arguments pass the row's checks
//   run_car(given)           the body's result
//   holds_car(given)         whether that is true, without making a boolean only to test it
//
// A row's `on_fixnums`, `on_flonums` and `guard` are found through `bodies`. The C compiler knows
// the indices, so no call through a pointer remains.
#ifndef SMELT_VM_FAST_PATHS_H
#define SMELT_VM_FAST_PATHS_H

#include "primitives/rows.h"

// Passed by value, since an array whose address is taken would stay in memory.
typedef struct {
  value at[PRIMITIVE_ARGUMENTS_MAX];
} Arguments;

#define TYPE(name, description, test, kinds)                                                       \
  INLINE bool passes_##name(value object) { return test(object); }
#include "primitives/types.def"
#undef TYPE

#define CHECK(index, type) passes = passes && LIKELY(passes_##type(given.at[index]))
#define CHECK_EACH(...) EACH(CHECK, __VA_ARGS__)
#define FIRST_TYPE(...) ((TypeName[PRIMITIVE_ARGUMENTS_MAX]){TYPE_NAMES(__VA_ARGS__)}[0])
#define passes_VARIADIC(object) true

INLINE bool same_truth(bool truth) { return truth; }
INLINE bool double_is_true(double number __attribute__((unused))) { return true; }
INLINE bool word_is_true(Word word __attribute__((unused))) { return true; }
INLINE bool value_is_true(value object) { return object != FALSE; }
#define TO_TRUTH(call)                                                                             \
  _Generic(call, bool                                                                              \
           : same_truth, double                                                                    \
           : double_is_true, Word                                                                  \
           : word_is_true, value                                                                   \
           : value_is_true)(call)

// The arguments of a variadic primitive are always in `smelt.arguments`.
#define NAME_ARGUMENTS(types)                                                                      \
  __attribute__((unused)) size_t count = smelt.argument_count;                                     \
  __attribute__((unused)) const value *arguments =                                                 \
      __builtin_choose_expr(IS_VARIADIC types, smelt.arguments, given.at)

#define PRIMITIVE(function, name, result, types, flag_set, ...)                                    \
  INLINE bool accepts_##function(Arguments given) {                                                \
    bool passes = true;                                                                            \
    CHECK_EACH types;                                                                              \
    if (FIRST_TYPE types == TYPE_RECORD) return passes && is_record(given.at[0], given.at[1]);     \
    if (!passes || !((flag_set)&INDEXED)) return passes;                                           \
    Tag tag = FIRST_TYPE types == TYPE_VECTOR ? TAG_VECTOR : TAG_OBJECT;                           \
    return index_is_within(given.at[1], *header_at(given.at[0], tag));                             \
  }                                                                                                \
  INLINE value run_##function(Arguments given) {                                                   \
    NAME_ARGUMENTS(types);                                                                         \
    return TO_VALUE(function(PASS_EACH types));                                                    \
  }                                                                                                \
  INLINE bool holds_##function(Arguments given) {                                                  \
    NAME_ARGUMENTS(types);                                                                         \
    return TO_TRUTH(function(PASS_EACH types));                                                    \
  }
#include "primitives/primitives.def"
#undef PRIMITIVE

static const struct {
  bool (*accepts)(Arguments given);
  value (*run)(Arguments given);
  bool (*holds)(Arguments given);
  bool raises;
  TypeName tests;
  PrimitiveId on_fixnums, on_flonums, guard, stands_for;
} bodies[PRIMITIVE_COUNT] = {
#define PRIMITIVE(function, name, result, types, flag_set, ...)                                    \
  [PRIMITIVE_##function] = {.accepts = accepts_##function,                                         \
                            .run = run_##function,                                                 \
                            .holds = holds_##function,                                             \
                            .raises = ((flag_set)&RAISES) != 0,                                    \
                            __VA_ARGS__},
#include "primitives/primitives.def"
#undef PRIMITIVE
};

#define APPLIES(id, given)                                                                         \
  ((id) && LIKELY(bodies[id].accepts(given)) &&                                                    \
   (!bodies[id].guard || LIKELY(bodies[bodies[id].guard].holds(given))))

// Statements that run a primitive by the first of its paths that applies. They end with `SUCCEED`
// of the result, which is got by `way`, either `run` or `holds`; or with `FAIL`.
#define TRY_PRIMITIVE(function, given, way, SUCCEED, FAIL)                                         \
  const PrimitiveId on_fixnums = bodies[PRIMITIVE_##function].on_fixnums;                          \
  const PrimitiveId on_flonums = bodies[PRIMITIVE_##function].on_flonums;                          \
  if (APPLIES(on_fixnums, given)) SUCCEED(bodies[on_fixnums].way(given));                          \
  if (APPLIES(on_flonums, given)) SUCCEED(bodies[on_flonums].way(given));                          \
  if (UNLIKELY(!accepts_##function(given))) FAIL;                                                  \
  if (!bodies[PRIMITIVE_##function].raises) SUCCEED(way##_##function(given));                      \
  value result = run_##function(given);                                                            \
  if (UNLIKELY(result == FAILED)) FAIL;                                                            \
  SUCCEED(_Generic(way##_##function(given), bool : value_is_true, value : same_value)(result))

#endif
