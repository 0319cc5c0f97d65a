#include "runtime/regex/pattern.h"

#include "runtime/regex/engine.h"

value smelt_compile_pattern(value text, value is_wide, value is_whole) {
  const Engine *engine = is_wide == FALSE ? &smelt_narrow_engine : &smelt_wide_engine;
  return engine->compile(text, is_whole != FALSE);
}

value smelt_pattern_names(value pattern) {
  const Pattern *contents = object_data(pattern);
  return contents->engine->names(contents->compiled);
}

value smelt_match_pattern(value pattern, value string, value start, value end, value from,
                          value must_advance) {
  const Pattern *contents = object_data(pattern);
  return contents->engine->match(contents->compiled, string, index_value(start), index_value(end),
                                 index_value(from), must_advance != FALSE);
}
