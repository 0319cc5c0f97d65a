// What a primitive is certain to do with arguments of which little is known. Most of it follows
// from the primitive's row. The errors are worded as they are at run time.
#include "check/checker.h"
#include "runtime/control/failure.h"
#include "runtime/data/record.h"
#include "runtime/ports/printer.h"
#include "runtime/text/symbol.h"
#include "syntax/datum.h"

#include <string.h>
#include <unistr.h>

enum { SHOWN_BYTES_MAX = 60 };

static const Fact no_argument = {.type.kinds = KINDS_ANY};

Fact fact_of_constant(Arena *arena, value constant) {
  Fact fact = {type_of_constant(constant), .constant = arena_copy(arena, &constant, sizeof(value))};
  fact.has_length = is_only(fact.type, KINDS(VECTOR) | KINDS(STRING) | KINDS_NUMERIC_VECTOR);
  if (fact.has_length) fact.length = header_length(*header_at(constant, tag_of(constant)));
  return fact;
}

static const char *describe_constant(Arena *arena, value constant) {
  const char *text =
      adopt_text(&(Pool){.arena = arena}, smelt_print_to_c(constant, PRINT_WRITE_SHARED));
  if (strlen(text) <= SHOWN_BYTES_MAX) return text;
  const uint8_t *split_character = u8_check((const uint8_t *)text, SHOWN_BYTES_MAX);
  int length = split_character ? (int)(split_character - (const uint8_t *)text) : SHOWN_BYTES_MAX;
  return arena_format(arena, "%.*s...", length, text);
}

const char *describe_fact(Arena *arena, Fact fact) {
  static const TypeName types[] = {TYPE_EXACT_INTEGER, TYPE_FLONUM, TYPE_NUMBER, TYPE_BOOLEAN,
                                   TYPE_CHAR,          TYPE_SYMBOL, TYPE_STRING, TYPE_EMPTY_LIST,
                                   TYPE_PAIR,          TYPE_LIST,   TYPE_VECTOR, TYPE_BYTEVECTOR,
                                   TYPE_PROCEDURE,     TYPE_PORT,   TYPE_RECORD};
  if (is_only(fact.type, KINDS(UNSPECIFIED))) return "an unspecified value";
  if (fact.constant) return describe_constant(arena, *fact.constant);
  if (is_only(fact.type, KINDS(RECORD)) && fact.type.record)
    return describe_record_type(arena, fact.type.record);
  for (size_t index = 0; index < sizeof types / sizeof *types; index++)
    if (is_only(fact.type, type_descriptions[types[index]].kinds))
      return type_descriptions[types[index]].description;
  for (TypeName type = 0; type < TYPE_COUNT; type++)
    if (is_exactly(fact.type, type_descriptions[type].kinds))
      return type_descriptions[type].description;
  return "a value of another type";
}

static bool is_fixnum_fact(Fact fact) { return fact.constant && is_fixnum(*fact.constant); }

static Fact argument_at(Facts arguments, size_t index) {
  return index < arguments.count ? arguments.items[index] : no_argument;
}

static const char *recorded_message(Arena *arena) {
  return describe_condition(&(Pool){.arena = arena}, smelt_take_failure());
}

// The recorded failure, with the fact in place of its irritant.
static const char *recorded_message_about(Arena *arena, Fact culprit) {
  value message = condition_message(smelt_take_failure());
  const char *text = adopt_text(&(Pool){.arena = arena}, smelt_print_to_c(message, PRINT_DISPLAY));
  return arena_format(arena, "%s %s", text, describe_fact(arena, culprit));
}

static const char *reject(Arena *arena, const Primitive *primitive, size_t index,
                          const char *expected, Fact culprit) {
  smelt_fail_argument(primitive->name, (int)index + 1, expected, FALSE);
  return recorded_message_about(arena, culprit);
}

static bool fails_test(Fact fact, TypeName test) {
  return passes_test(fact.type, test) == ANSWER_NO ||
         (fact.constant && !type_descriptions[test].test(*fact.constant));
}

// Some bodies make checks that their rows leave out.
static TypeName required_type(const Primitive *primitive, size_t index) {
  switch (primitive->id) {
  case PRIMITIVE_smelt_string_append: return TYPE_STRING;
  case PRIMITIVE_smelt_vector_append: return TYPE_VECTOR;
  case PRIMITIVE_smelt_bytevector_append: return TYPE_BYTEVECTOR;
  case PRIMITIVE_smelt_string: return TYPE_CHAR;
  case PRIMITIVE_smelt_bytevector: return TYPE_BYTE;
  case PRIMITIVE_smelt_length:
  case PRIMITIVE_smelt_reverse:
  case PRIMITIVE_smelt_append:
  case PRIMITIVE_smelt_list_to_vector:
  case PRIMITIVE_smelt_list_to_string: return index == 0 ? TYPE_LIST : TYPE_ANY;
  case PRIMITIVE_smelt_apply: return index == 0 ? TYPE_PROCEDURE : TYPE_LIST;
  default: return primitive->is_variadic ? TYPE_ANY : primitive->arguments[index];
  }
}

static const char *type_failure(Arena *arena, const Primitive *primitive, Facts arguments) {
  FOR_EACH (argument, arguments) {
    TypeName type = required_type(primitive, argument_index);
    if (type == TYPE_RECORD) {
      const value *record_type = argument_at(arguments, argument_index + 1).constant;
      if (record_type && has_record_type(argument.type, *record_type) == ANSWER_NO)
        return reject(arena, primitive, argument_index, describe_record_type(arena, *record_type),
                      argument);
    } else if (fails_test(argument, type)) {
      return reject(arena, primitive, argument_index, type_descriptions[type].description,
                    argument);
    }
  }
  return NULL;
}

static const char *index_failure(Arena *arena, const Primitive *primitive, Facts arguments) {
  Fact sequence = argument_at(arguments, 0);
  Fact index = argument_at(arguments, 1);
  if (!(primitive->flags & INDEXED) || !is_fixnum_fact(index)) return NULL;
  if (is_index(*index.constant) &&
      (!sequence.has_length || index_value(*index.constant) < sequence.length))
    return NULL;
  const char *message = reject(arena, primitive, 1, index_description, index);
  return sequence.has_length
             ? arena_format(arena, "%s; the length is %zu", message, sequence.length)
             : message;
}

static const char *public_name(const Primitive *primitive) {
  return primitive->name + (primitive->name[0] == '%');
}

static const char *range_failure(Arena *arena, const Primitive *primitive, Facts arguments) {
  switch (primitive->id) {
  case PRIMITIVE_smelt_substring:
  case PRIMITIVE_smelt_string_copy:
  case PRIMITIVE_smelt_string_to_list:
  case PRIMITIVE_smelt_vector_copy:
  case PRIMITIVE_smelt_vector_to_list:
  case PRIMITIVE_smelt_bytevector_copy: break;
  default: return NULL;
  }
  const Fact *given = arguments.items;
  if (!given[0].has_length || !given[1].constant || !given[2].constant ||
      check_range(public_name(primitive), *given[1].constant, *given[2].constant, given[0].length))
    return NULL;
  return recorded_message(arena);
}

// These take only numbers, and check that themselves.
static bool is_arithmetic(const Primitive *primitive) {
  if (!is_pure(primitive) || !(primitive->flags & ALLOCATES) || !(primitive->flags & RAISES))
    return false;
  for (unsigned index = 0; index < primitive->argument_count; index++)
    if (primitive->arguments[index] != TYPE_ANY) return false;
  return !primitive->is_variadic;
}

static bool divides(const Primitive *primitive) {
  return primitive->id == PRIMITIVE_smelt_divide || primitive->id == PRIMITIVE_smelt_quotient ||
         primitive->id == PRIMITIVE_smelt_remainder || primitive->id == PRIMITIVE_smelt_modulo ||
         primitive->id == PRIMITIVE_smelt_floor_quotient;
}

// The primitive is tried on stand-ins: 1 for a good argument, and #f for one that is no number.
static const char *arithmetic_failure(Arena *arena, const Primitive *primitive, Facts arguments) {
  if (!is_arithmetic(primitive)) return NULL;
  value given[PRIMITIVE_ARGUMENTS_MAX];
  for (size_t index = 0; index < PRIMITIVE_ARGUMENTS_MAX; index++) given[index] = make_fixnum(1);
  FOR_EACH (argument, arguments) {
    if (!fails_test(argument, TYPE_NUMBER)) continue;
    given[argument_index] = FALSE;
    return apply_primitive(primitive, arguments.count, given) == FAILED
               ? recorded_message_about(arena, argument)
               : NULL;
  }
  const value *divisor = divides(primitive) ? arguments.items[1].constant : NULL;
  if (!divisor || *divisor != make_fixnum(0)) return NULL;
  given[1] = *divisor;
  return apply_primitive(primitive, arguments.count, given) == FAILED ? recorded_message(arena)
                                                                      : NULL;
}

// (%fail-argument operation position description actual) is how a library rejects an argument.
static const char *rejection(Arena *arena, const Primitive *primitive, Facts arguments) {
  const Fact *given = arguments.items;
  if (primitive->id != PRIMITIVE_smelt_reject_argument || !given[0].constant ||
      !given[1].constant || !given[2].constant)
    return NULL;
  smelt_reject_argument(*given[0].constant, *given[1].constant, *given[2].constant, FALSE);
  return recorded_message_about(arena, given[3]);
}

const char *primitive_failure(Arena *arena, const Primitive *primitive, Facts arguments) {
  static const char *(*const checks[])(Arena *, const Primitive *, Facts) = {
      type_failure, index_failure, range_failure, arithmetic_failure, rejection};
  const char *message = NULL;
  for (size_t index = 0; !message && index < sizeof checks / sizeof *checks; index++)
    message = checks[index](arena, primitive, arguments);
  return message;
}

static Fact fact_of_answer(Arena *arena, Answer answer) {
  return answer == ANSWER_MAYBE
             ? (Fact){.type = type_of_kinds(type_descriptions[TYPE_BOOLEAN].kinds)}
             : fact_of_constant(arena, make_boolean(answer == ANSWER_YES));
}

// Only what has a form for fixnums is quick on all of them.
static Fact fold_arithmetic(Arena *arena, const Primitive *primitive, Facts arguments,
                            Fact result) {
  value given[PRIMITIVE_ARGUMENTS_MAX];
  if (!primitive->on_fixnums || primitive->id == PRIMITIVE_smelt_arithmetic_shift) return result;
  FOR_EACH (argument, arguments) {
    if (!is_fixnum_fact(argument)) return result;
    given[argument_index] = *argument.constant;
  }
  value folded = apply_primitive(primitive, arguments.count, given);
  return folded == FAILED ? result : fact_of_constant(arena, folded);
}

static Fact with_length(Fact fact, size_t length) {
  fact.has_length = true;
  fact.length = length;
  return fact;
}

Fact primitive_result(Arena *arena, const Primitive *primitive, Facts arguments) {
  Fact result = {.type = type_of_kinds(type_descriptions[primitive->result].kinds)};
  Fact first = argument_at(arguments, 0);
  Fact second = argument_at(arguments, 1);
  if (primitive->tests != TYPE_ANY)
    return fact_of_answer(arena, passes_test(first.type, primitive->tests));
  if (is_arithmetic(primitive)) return fold_arithmetic(arena, primitive, arguments, result);
  switch (primitive->id) {
  case PRIMITIVE_is_list:
    return fails_test(first, TYPE_LIST) ? fact_of_answer(arena, ANSWER_NO) : result;
  case PRIMITIVE_is_record:
    return second.constant ? fact_of_answer(arena, has_record_type(first.type, *second.constant))
                           : result;
  case PRIMITIVE_smelt_record:
    result.type.record = first.constant ? *first.constant : 0;
    return result;
  case PRIMITIVE_smelt_list:
    return (Fact){.type = type_of_kinds(arguments.count ? KINDS(PAIR) : KINDS(NIL))};
  case PRIMITIVE_smelt_vector:
  case PRIMITIVE_smelt_string:
  case PRIMITIVE_smelt_bytevector: return with_length(result, arguments.count);
  case PRIMITIVE_smelt_make_vector:
  case PRIMITIVE_smelt_make_string:
  case PRIMITIVE_smelt_make_bytevector:
    return first.constant ? with_length(result, index_value(*first.constant)) : result;
  case PRIMITIVE_vector_length:
  case PRIMITIVE_string_length:
  case PRIMITIVE_bytevector_length:
    return first.has_length ? fact_of_constant(arena, make_index(first.length)) : result;
  default: return result;
  }
}
