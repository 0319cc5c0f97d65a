// Patterns for strings of Latin-1 characters.
#define PCRE2_CODE_UNIT_WIDTH 8
#define ENGINE smelt_narrow_engine
#define ENCODING_OPTION PCRE2_NEVER_UTF
#define CHARACTERS_OF narrow_chars
#define CALLOUT NULL

#include "runtime/regex/engine_template.h"
