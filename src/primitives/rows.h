// Macros that turn the argument types of a row of primitives.def into C.
#ifndef SMELT_PRIMITIVES_ROWS_H
#define SMELT_PRIMITIVES_ROWS_H

#include "primitives/primitive.h"
#include "runtime/bodies.h"

// Stands in the place of an argument type, and is told from one by its value.
#define TYPE_VARIADIC TYPE_COUNT

// EACH(DO, a, b) is DO(0, a), DO(1, b). The list may be empty.
#define PICK(empty, a, b, c, d, e, f, chosen, ...) chosen
#define COUNT(...) PICK(, ##__VA_ARGS__, 6, 5, 4, 3, 2, 1, 0)
#define JOIN_NOW(left, right) left##right
#define JOIN(left, right) JOIN_NOW(left, right)
#define EACH_0(DO, ...)
#define EACH_1(DO, a) DO(0, a)
#define EACH_2(DO, a, b) EACH_1(DO, a), DO(1, b)
#define EACH_3(DO, a, b, c) EACH_2(DO, a, b), DO(2, c)
#define EACH_4(DO, a, b, c, d) EACH_3(DO, a, b, c), DO(3, d)
#define EACH_5(DO, a, b, c, d, e) EACH_4(DO, a, b, c, d), DO(4, e)
#define EACH_6(DO, a, b, c, d, e, f) EACH_5(DO, a, b, c, d, e), DO(5, f)
#define EACH(DO, ...) JOIN(EACH_, COUNT(__VA_ARGS__))(DO, __VA_ARGS__)

// A type that has no PASS_ macro of its own leaves the default in second place.
#define SECOND(first, second, ...) second
#define SECOND_OF(...) SECOND(__VA_ARGS__)
#define PASS_FLONUM , PASS_DOUBLE
#define PASS_WORD , PASS_LOW_WORD
#define PASS_VARIADIC , PASS_ALL
#define PASS_VALUE(index) arguments[index]
#define PASS_DOUBLE(index) flonum_value(arguments[index])
#define PASS_LOW_WORD(index) low_word(arguments[index])
#define PASS_ALL(index) count, arguments
#define PASS(index, type) SECOND_OF(PASS_##type, PASS_VALUE, )(index)
#define PASS_EACH(...) EACH(PASS, __VA_ARGS__)

INLINE value same_value(value object) { return object; }
#define TO_VALUE(call)                                                                             \
  _Generic(call, bool                                                                              \
           : make_boolean, double                                                                  \
           : make_flonum, Word                                                                     \
           : make_word, value                                                                      \
           : same_value)(call)

#define TYPE_NAME(index, type) TYPE_##type
#define TYPE_NAMES(...) EACH(TYPE_NAME, __VA_ARGS__)
#define ONE_IF_VARIADIC , 1
#define IS_VARIADIC(first, ...) SECOND_OF(ONE_IF_##first, 0, )

#endif
