#include "runtime/data/numeric_vector.h"

#include "runtime/data/bytevector.h"
#include "runtime/data/pair.h"
#include "runtime/numbers/tower.h"

#include <stdio.h>
#include <string.h>

const NumericType *smelt_numeric_type(Kind kind) {
  static const NumericType types[KIND_COUNT] = {
#define NUMERIC_VECTOR(tag, kind, type, family, element, description, element_description)         \
  [KIND_##kind] = {#tag, description, element_description, is_##tag},
#include "runtime/numeric_vectors.def"
#undef NUMERIC_VECTOR
  };
  return types[kind].tag ? &types[kind] : NULL;
}

value smelt_make_unsigned(uint64_t number) { return smelt_integer_from_word(number, false); }

// From and to what the primitives of each family pass.
#define SMALL_TO_VALUE(passed) (passed)
#define WIDE_TO_VALUE(passed) (passed)
#define FLOAT_TO_VALUE(passed) make_flonum(passed)
#define SMALL_FROM_VALUE(number) (number)
#define WIDE_FROM_VALUE(number) (number)
#define FLOAT_FROM_VALUE(number) real_to_double(number)

value smelt_numeric_ref(value vector, size_t index) {
  switch (header_kind(header_of(vector))) {
#define NUMERIC_VECTOR(tag, kind, type, family, ...)                                               \
  case KIND_##kind:                                                                                \
    return family##_TO_VALUE(tag##vector_ref(vector, make_index(index)));
#include "runtime/numeric_vectors.def"
#undef NUMERIC_VECTOR
  default: __builtin_unreachable();
  }
}

static void fill_range(value vector, size_t start, size_t end, value number) {
  switch (header_kind(header_of(vector))) {
#define NUMERIC_VECTOR(tag, kind, type, family, ...)                                               \
  case KIND_##kind: {                                                                              \
    type element = family##_PACK(type, family##_FROM_VALUE(number));                               \
    for (size_t index = start; index < end; index++)                                               \
      ((type *)object_data(vector))[index] = element;                                              \
    return;                                                                                        \
  }
#include "runtime/numeric_vectors.def"
#undef NUMERIC_VECTOR
  default: __builtin_unreachable();
  }
}

uint64_t smelt_float_element_bits(value vector, size_t index) {
  return canonical_bits(is_f32vector(vector) ? f32vector_ref(vector, make_index(index))
                                             : f64vector_ref(vector, make_index(index)));
}

bool smelt_numeric_vectors_equal(value left, value right) {
  if (object_length(left) != object_length(right)) return false;
  if (!is_float_vector(left))
    return memcmp(object_data(left), object_data(right), raw_bytes(header_of(left))) == 0;
  for (size_t index = 0; index < object_length(left); index++)
    if (smelt_float_element_bits(left, index) != smelt_float_element_bits(right, index))
      return false;
  return true;
}

value smelt_numeric_vector_from(Kind kind, size_t count, const value *elements) {
  value vector = smelt_allocate(kind, count);
  if (vector == FAILED) return FAILED;
  for (size_t index = 0; index < count; index++)
    fill_range(vector, index, index + 1, elements[index]);
  return vector;
}

// The operation's name is the prefix and then the name of the type.
static COLD value reject(const char *prefix, const NumericType *type, size_t position,
                         const char *expected, value actual) {
  char operation[sizeof "list->u64vector"];
  snprintf(operation, sizeof operation, "%s%svector", prefix, type->tag);
  return smelt_fail_argument(operation, (int)position, expected, actual);
}

value smelt_numeric_vector(Kind kind, size_t count, const value *elements) {
  const NumericType *type = smelt_numeric_type(kind);
  for (size_t index = 0; index < count; index++)
    if (!type->accepts(elements[index]))
      return reject("", type, index + 1, type->element_description, elements[index]);
  return smelt_numeric_vector_from(kind, count, elements);
}

value smelt_make_numeric_vector(Kind kind, value length, value fill) {
  const NumericType *type = smelt_numeric_type(kind);
  if (!type->accepts(fill)) return reject("make-", type, 2, type->element_description, fill);
  value vector = smelt_allocate(kind, index_value(length));
  if (vector != FAILED) fill_range(vector, 0, index_value(length), fill);
  return vector;
}

value smelt_list_to_numeric_vector(Kind kind, value list) {
  const NumericType *type = smelt_numeric_type(kind);
  int64_t length = smelt_proper_length(list);
  if (length < 0) return reject("list->", type, 1, "a proper list", list);
  value vector = smelt_allocate(kind, (size_t)length);
  if (vector == FAILED) return FAILED;
  for (size_t index = 0; list != NIL; index++, list = cdr(list)) {
    if (!type->accepts(car(list)))
      return smelt_fail(cons(car(list), NIL), "list->%svector: each element must be %s, got",
                        type->tag, type->element_description);
    fill_range(vector, index, index + 1, car(list));
  }
  return vector;
}

value smelt_numeric_vector_to_list(value vector) {
  enum { BYTES_PER_ELEMENT = 4 * sizeof(value) }; // a pair, and perhaps a boxed number
  if (!smelt_has_room(object_length(vector) * BYTES_PER_ELEMENT)) return smelt_fail_out_of_memory();
  value list = NIL;
  for (size_t index = object_length(vector); index-- > 0;)
    list = cons(smelt_numeric_ref(vector, index), list);
  note_bulk_allocation();
  return list;
}

value smelt_copy_numbers(const char *operation, value target, value at, value source, value start,
                         value end) {
  if (!smelt_check_copy(operation, object_length(target), at, object_length(source), start, end))
    return FAILED;
  size_t size = raw_bytes(HEADER(header_kind(header_of(target)), 1));
  memmove((char *)object_data(target) + size * index_value(at),
          (char *)object_data(source) + size * index_value(start),
          size * (index_value(end) - index_value(start)));
  return UNSPECIFIED;
}
