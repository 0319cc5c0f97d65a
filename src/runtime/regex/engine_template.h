// An Engine for one size of character. narrow.c and wide.c each include this once, after defining
// PCRE2_CODE_UNIT_WIDTH, ENGINE, ENCODING_OPTION, CHARACTERS_OF and CALLOUT.
#include "runtime/control/failure.h"
#include "runtime/data/pair.h"
#include "runtime/data/vector.h"
#include "runtime/regex/engine.h"
#include "runtime/text/string.h"

#include <pcre2.h>
#include <stdlib.h>

// A search is given up after so many steps from one starting place. A pattern that does not
// backtrack takes a few steps for each character, so the bound grows with the subject.
enum { BASE_STEPS = 10000000, STEPS_PER_CHARACTER = 100 };
// The stack of places to backtrack to. Only the part that is used takes memory.
enum { KILOBYTE = 1024, FIRST_STACK_BYTES = 32 * KILOBYTE, STACK_BYTES_MAX = 256 << 20 };
enum { MESSAGE_LENGTH_MAX = 256 };

typedef struct Compiled {
  pcre2_code *code;
  pcre2_match_data *offsets;
  size_t bytes;
  uint32_t offset_count;
} Compiled;

static pcre2_match_context *context;

static bool prepare_context(void) {
  if (context) return true;
  pcre2_jit_stack *stack = pcre2_jit_stack_create(FIRST_STACK_BYTES, STACK_BYTES_MAX, NULL);
  context = stack ? pcre2_match_context_create(NULL) : NULL;
  if (!context) {
    pcre2_jit_stack_free(stack);
    return false;
  }
  pcre2_jit_stack_assign(context, NULL, stack);
  pcre2_set_heap_limit(context, STACK_BYTES_MAX / KILOBYTE);
  pcre2_set_callout(context, CALLOUT, NULL);
  return true;
}

// The units end with a zero.
static value string_from_units(const PCRE2_UCHAR *units) {
  uint32_t codes[MESSAGE_LENGTH_MAX];
  size_t count = 0;
  for (; count < MESSAGE_LENGTH_MAX && units[count]; count++) codes[count] = units[count];
  return smelt_string_from_codes(codes, count);
}

static value describe(int error) {
  PCRE2_UCHAR message[MESSAGE_LENGTH_MAX] = {0};
  pcre2_get_error_message(error, message, MESSAGE_LENGTH_MAX);
  return string_from_units(message);
}

static value rejection(int error, size_t index) {
  value reason = describe(error);
  return reason == FAILED ? FAILED : cons(reason, make_index(index));
}

static void release(void *resource) {
  Compiled *compiled = resource;
  smelt_forget_external_bytes(compiled->bytes);
  pcre2_match_data_free(compiled->offsets);
  pcre2_code_free(compiled->code);
  free(compiled);
}

static size_t size_of_part(const pcre2_code *code, uint32_t part) {
  size_t bytes = 0;
  pcre2_pattern_info(code, part, &bytes);
  return bytes;
}

// Makes the object that owns the code.
static value adopt(pcre2_code *code) {
  Compiled *compiled = malloc(sizeof *compiled);
  pcre2_match_data *offsets = pcre2_match_data_create_from_pattern(code, NULL);
  value pattern = compiled && offsets && prepare_context()
                      ? smelt_allocate(KIND_BYTEVECTOR, sizeof(Pattern))
                      : smelt_fail_out_of_memory();
  if (!compiled || pattern == FAILED) {
    pcre2_match_data_free(offsets);
    pcre2_code_free(code);
    free(compiled);
    return FAILED;
  }
  size_t bytes = size_of_part(code, PCRE2_INFO_SIZE) + size_of_part(code, PCRE2_INFO_JITSIZE) +
                 pcre2_get_match_data_size(offsets);
  *compiled = (Compiled){code, offsets, bytes, 2 * pcre2_get_ovector_count(offsets)};
  *(Pattern *)object_data(pattern) = (Pattern){&ENGINE, compiled};
  smelt_note_external_bytes(bytes);
  smelt_add_finalizer(pattern, release, compiled);
  return pattern;
}

// Whether the text has an option group, such as (?i) or (?mi:, with the letter for either case.
static bool may_ignore_case(value text) {
  bool is_in_options = false;
  for (size_t index = 1; index < object_length(text); index++) {
    uint32_t code = string_code_at(text, index);
    if (is_in_options && code == 'i') return true;
    is_in_options = code == '?' ? string_code_at(text, index - 1) == '('
                                : is_in_options && code >= 'A' && code <= 'z';
  }
  return false;
}

// Without UTF, the JIT of PCRE2 10.42 knows only ASCII's cases when it compares a back reference.
static bool suits_jit(const pcre2_code *code, value text) {
  uint32_t last_reference = 0;
  pcre2_pattern_info(code, PCRE2_INFO_BACKREFMAX, &last_reference);
  return ENCODING_OPTION == PCRE2_UTF || last_reference == 0 || !may_ignore_case(text);
}

static value compile(value text, bool is_whole) {
  size_t length = object_length(text);
  PCRE2_UCHAR *units = calloc(length + 1, sizeof *units);
  if (!units) return smelt_fail_out_of_memory();
  for (size_t index = 0; index < length; index++) {
    units[index] = (PCRE2_UCHAR)string_code_at(text, index);
    if (units[index] != string_code_at(text, index)) {
      free(units);
      return rejection(PCRE2_ERROR_CODE_POINT_TOO_BIG, index);
    }
  }
  // The JIT takes the options that anchor a pattern only here, and not with each match.
  uint32_t options = ENCODING_OPTION | PCRE2_UCP | PCRE2_DUPNAMES |
                     (is_whole ? PCRE2_ANCHORED | PCRE2_ENDANCHORED : 0);
  int error = 0;
  PCRE2_SIZE place = 0;
  pcre2_code *code = pcre2_compile(units, length, options, &error, &place, NULL);
  free(units);
  if (!code) return rejection(error, place);
  // Without this, or if it fails, `pcre2_match` interprets the pattern.
  if (suits_jit(code, text)) pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);
  return adopt(code);
}

// An entry of the table is the group's number, in two bytes or else in one unit, and then its name.
static value names(const Compiled *compiled) {
  enum { NUMBER_UNITS = PCRE2_CODE_UNIT_WIDTH == 8 ? 2 : 1 };
  uint32_t count = 0, entry_units = 0;
  PCRE2_SPTR table = NULL;
  pcre2_pattern_info(compiled->code, PCRE2_INFO_NAMECOUNT, &count);
  pcre2_pattern_info(compiled->code, PCRE2_INFO_NAMEENTRYSIZE, &entry_units);
  pcre2_pattern_info(compiled->code, PCRE2_INFO_NAMETABLE, &table);
  value list = NIL;
  for (size_t index = count; index-- > 0;) {
    PCRE2_SPTR entry = table + index * entry_units;
    value name = string_from_units(entry + NUMBER_UNITS);
    if (name == FAILED) return FAILED;
    size_t number = NUMBER_UNITS == 2 ? (size_t)entry[0] << 8 | entry[1] : entry[0];
    list = cons(cons(name, make_index(number)), list);
  }
  note_bulk_allocation();
  return list;
}

static value match(const Compiled *compiled, value string, size_t start, size_t end, size_t from,
                   bool must_advance) {
  size_t steps = BASE_STEPS + STEPS_PER_CHARACTER * (end - start);
  pcre2_set_match_limit(context, steps < UINT32_MAX ? (uint32_t)steps : UINT32_MAX);
  // A string holds only valid characters, and a check would read all of it for each match.
  uint32_t options = PCRE2_NO_UTF_CHECK | (must_advance ? PCRE2_NOTEMPTY_ATSTART : 0);
  int outcome = pcre2_match(compiled->code, CHARACTERS_OF(string) + start, end - start,
                            from - start, options, compiled->offsets, context);
  if (outcome == PCRE2_ERROR_NOMATCH) return FALSE;
  if (outcome < 0) return describe(outcome);

  value indices = smelt_allocate(KIND_VECTOR, compiled->offset_count);
  if (indices == FAILED) return FAILED;
  const PCRE2_SIZE *offsets = pcre2_get_ovector_pointer(compiled->offsets);
  // The outcome counts the groups up to the last one that took part.
  for (size_t index = 0; index < compiled->offset_count; index++) {
    bool is_set = index / 2 < (size_t)outcome && offsets[index] != PCRE2_UNSET;
    vector_slots(indices)[index] = is_set ? make_index(start + offsets[index]) : FALSE;
  }
  return indices;
}

const Engine ENGINE = {compile, names, match};
