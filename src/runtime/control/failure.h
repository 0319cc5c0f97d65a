// How C code signals a Scheme error: `return smelt_fail(...)`. These functions record a condition
// and return FAILED, which every caller passes up. The engine that called the primitive then adds
// the place and raises the condition.
#ifndef SMELT_RUNTIME_CONTROL_FAILURE_H
#define SMELT_RUNTIME_CONTROL_FAILURE_H

#include "runtime/object.h"

// Text that is not JSON gives an error of the last class, which counts as both of the two before
// it.
typedef enum { ERROR_GENERAL, ERROR_FILE, ERROR_READ, ERROR_JSON, ERROR_JSON_SYNTAX } ErrorClass;

// The slots of a condition. The last is the `errno` behind it, or #f.
enum {
  CONDITION_CLASS,
  CONDITION_MESSAGE,
  CONDITION_IRRITANTS,
  CONDITION_ERROR_NUMBER,
  CONDITION_SLOTS
};

// The message is formatted as by printf, in UTF-8, and reads "operation: what is wrong".
// `irritants` is a list.
COLD value smelt_fail_as(ErrorClass error_class, value irritants, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
#define smelt_fail(...) smelt_fail_as(ERROR_GENERAL, __VA_ARGS__)

// A file error for this value of `errno`: "operation: No such file or directory:".
COLD value smelt_fail_in_system(const char *operation, int number, value irritants);
COLD value smelt_reject_in_system(value operation, value number, value irritants);
// Gives the condition that has just been recorded its `errno`.
COLD value smelt_note_error_number(int number);

// "car: argument 1 must be a pair, got" with the irritant 42. `position` counts from 1.
COLD value smelt_fail_argument(const char *operation, int position, const char *expected,
                               value actual);

COLD void smelt_fail_range(const char *operation, value start, value end, size_t length);

INLINE bool is_range(value start, value end, size_t length) {
  return index_value(start) <= index_value(end) && index_value(end) <= length;
}

// Whether the indices have start <= end <= length. If not, the error is recorded.
INLINE bool check_range(const char *operation, value start, value end, size_t length) {
  if (LIKELY(is_range(start, end, length))) return true;
  smelt_fail_range(operation, start, end, length);
  return false;
}

// "out of memory", with a sentence about the bound as its irritant.
COLD value smelt_fail_out_of_memory(void);
// Whether that is the failure that was recorded last.
bool smelt_failed_for_room(void);

// Takes the recorded condition, for C code that reports a failure itself.
value smelt_take_failure(void);

// Records any object as the failure.
COLD value smelt_raise(value object);

COLD value smelt_reject_argument(value operation, value position, value expected, value actual);

// `name` is a symbol for a variable whose definition has yet to run. For one that has none, it is a
// list of the symbol, or else the whole message as a string.
#define UNBOUND_MESSAGE "unbound name:"
COLD value smelt_fail_undefined(value name);

INLINE value check_defined(value contents, value name) {
  // This spares the caller a test of the result.
  if (contents == FAILED) __builtin_unreachable();
  if (LIKELY(contents != UNDEFINED)) return contents;
  smelt_fail_undefined(name);
  return FAILED;
}

value smelt_make_error(value message, value irritants);

INLINE value condition_message(value condition) {
  return object_slots(condition)[CONDITION_MESSAGE];
}
INLINE value condition_irritants(value condition) {
  return object_slots(condition)[CONDITION_IRRITANTS];
}

INLINE value system_error_number(value object) {
  return is_condition(object) ? object_slots(object)[CONDITION_ERROR_NUMBER] : FALSE;
}

INLINE bool is_error_of(value object, ErrorClass error_class) {
  return is_condition(object) && object_slots(object)[CONDITION_CLASS] == make_fixnum(error_class);
}
INLINE bool is_file_error(value object) { return is_error_of(object, ERROR_FILE); }
INLINE bool is_read_error(value object) {
  return is_error_of(object, ERROR_READ) || is_error_of(object, ERROR_JSON_SYNTAX);
}
INLINE bool is_json_error(value object) {
  return is_error_of(object, ERROR_JSON) || is_error_of(object, ERROR_JSON_SYNTAX);
}

#endif
