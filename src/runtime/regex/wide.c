// Patterns for strings of any characters.
#define PCRE2_CODE_UNIT_WIDTH 32
#define ENGINE smelt_wide_engine
#define ENCODING_OPTION PCRE2_UTF
#define CHARACTERS_OF wide_chars
#define CALLOUT test_grapheme_boundary

#include <pcre2.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unigbrk.h>

static bool depends_on_earlier_characters(uint32_t code) {
  int property = uc_graphemeclusterbreak_property(code);
  return property == GBP_EXTEND || property == GBP_ZWJ || property == GBP_RI;
}

// PCRE2 has no assertion for the boundary of a grapheme cluster, so the translation of `bog` calls
// this function. It returns 0 to go on, and 1 to backtrack.
static int test_grapheme_boundary(pcre2_callout_block *block, void *data __attribute__((unused))) {
  enum { GRAPHEME_CALLOUT = 115 };
  size_t position = block->current_position;
  if (block->callout_number != GRAPHEME_CALLOUT) return 0;
  if (position == 0 || position == block->subject_length) return 0;
  size_t first = position - 1;
  if (uc_graphemeclusterbreak_property(block->subject[position]) == GBP_EXTEND) {
    // Two characters decide this case, which keeps a long run of marks from taking quadratic time.
    return !uc_is_grapheme_break(block->subject[first], block->subject[position]);
  }
  while (first > 0 && depends_on_earlier_characters(block->subject[first])) first--;
  size_t count = position - first + 1;
  char *breaks = malloc(count);
  if (!breaks) return PCRE2_ERROR_NOMEMORY;
  u32_grapheme_breaks(block->subject + first, count, breaks);
  bool is_boundary = breaks[count - 1];
  free(breaks);
  return !is_boundary;
}

#include "runtime/regex/engine_template.h"
