#define _GNU_SOURCE // for vasprintf
#include "runtime/control/failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/data/pair.h"
#include "runtime/memory/bound.h"
#include "runtime/text/string.h"
#include "runtime/text/symbol.h"

// Not a root: it is taken before the collector can run.
static value recorded;
static bool is_for_room;

value smelt_raise(value object) {
  is_for_room = false;
  recorded = object;
  return FAILED;
}

value smelt_take_failure(void) { return recorded; }

static value make_condition(ErrorClass error_class, value message, value irritants) {
  value condition = allocate_object(HEADER(KIND_CONDITION, CONDITION_SLOTS), CONDITION_SLOTS);
  object_slots(condition)[CONDITION_CLASS] = make_fixnum(error_class);
  object_slots(condition)[CONDITION_MESSAGE] = message;
  object_slots(condition)[CONDITION_IRRITANTS] = irritants;
  object_slots(condition)[CONDITION_ERROR_NUMBER] = FALSE;
  return condition;
}

value smelt_make_error(value message, value irritants) {
  return make_condition(ERROR_GENERAL, message, irritants);
}

value smelt_fail_as(ErrorClass error_class, value irritants, const char *format, ...) {
  char *text = NULL;
  va_list arguments;
  va_start(arguments, format);
  int length = vasprintf(&text, format, arguments);
  va_end(arguments);
  if (length < 0) return smelt_fail_out_of_memory();
  value message = smelt_string_from_utf8(text, (size_t)length);
  free(text);
  return message == FAILED ? FAILED : smelt_raise(make_condition(error_class, message, irritants));
}

value smelt_note_error_number(int number) {
  object_slots(recorded)[CONDITION_ERROR_NUMBER] = make_fixnum(number);
  return FAILED;
}

value smelt_fail_in_system(const char *operation, int number, value irritants) {
  smelt_fail_as(ERROR_FILE, irritants, "%s: %s%s", operation, strerror(number),
                irritants == NIL ? "" : ":");
  return smelt_note_error_number(number);
}

value smelt_reject_in_system(value operation, value number, value irritants) {
  return smelt_fail_in_system(smelt_symbol_name(operation).bytes, (int)fixnum_value(number),
                              irritants);
}

value smelt_fail_out_of_memory(void) {
  static const char text[] = "out of memory";
  const char *bound = smelt_describe_bound();
  smelt_request_full_collection();
  smelt_raise(smelt_make_error(smelt_string_from_utf8(text, strlen(text)),
                               cons(smelt_string_from_utf8(bound, strlen(bound)), NIL)));
  is_for_room = true;
  return FAILED;
}

bool smelt_failed_for_room(void) { return is_for_room; }

value smelt_fail_argument(const char *operation, int position, const char *expected, value actual) {
  return smelt_fail(cons(actual, NIL), "%s: argument %d must be %s, got",
                    operation + (operation[0] == '%'), position, expected);
}

value smelt_reject_argument(value operation, value position, value expected, value actual) {
  char *description = smelt_string_to_c(expected, NULL);
  if (!description) return smelt_fail_out_of_memory();
  smelt_fail_argument(smelt_symbol_name(operation).bytes, (int)fixnum_value(position), description,
                      actual);
  free(description);
  return FAILED;
}

value smelt_fail_undefined(value name) {
  if (is_pair(name)) return smelt_fail(name, UNBOUND_MESSAGE);
  if (is_string(name)) return smelt_raise(smelt_make_error(name, NIL));
  return smelt_fail(cons(name, NIL), "variable used before its definition:");
}

void smelt_fail_range(const char *operation, value start, value end, size_t length) {
  smelt_fail(cons(start, cons(end, NIL)), "%s: the range must lie between 0 and %zu, got",
             operation, length);
}
