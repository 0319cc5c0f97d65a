// Patterns in the syntax of PCRE2, for lib/smelt/private/regex/.
//
// PCRE2 has a library for each size of character. A narrow pattern is compiled by the 8-bit one and
// a wide pattern by the 32-bit one, so either form of string is searched where it lies, and PCRE2's
// offsets are its indices.
#ifndef SMELT_RUNTIME_REGEX_PATTERN_H
#define SMELT_RUNTIME_REGEX_PATTERN_H

#include "runtime/text/string.h"

// The result is a bytevector that owns the compiled pattern. If the text is rejected, it is a pair
// of the reason and the index of the mistake. A whole pattern must match all of its subject.
value smelt_compile_pattern(value text, value is_wide, value is_whole);

// A list with a pair of the name, as a string, and the number of each named group.
value smelt_pattern_names(value pattern);

// Looks for a match at or after `from`, as if the range from `start` to `end` were all of the
// string, which must be as wide as the pattern. If `must_advance` is true, an empty match at `from`
// does not count. The result is one of these:
//
// - a vector with the start and end of the match and then of each group, or FALSE for those of a
//   group that took no part;
// - FALSE, if there is no match;
// - a string with the reason why the search was given up.
value smelt_match_pattern(value pattern, value string, value start, value end, value from,
                          value must_advance);

INLINE bool needs_wide_pattern(value string) { return !string_is_narrow(string); }

#endif
