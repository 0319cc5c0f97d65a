// Numeric vectors (numeric_vectors.def). For each tag, such as f32, this defines
//
//   is_f32vector    is_f32 (whether a value can be stored)    f32vector_ref    f32vector_set
//
// and the bodies of its other primitives. An access is a plain C array access, which the C compiler
// can vectorize.
#ifndef SMELT_RUNTIME_DATA_NUMERIC_VECTOR_H
#define SMELT_RUNTIME_DATA_NUMERIC_VECTOR_H

#include "runtime/numbers/word.h"

typedef struct {
  const char *tag;
  const char *description, *element_description;
  bool (*accepts)(value number);
} NumericType;

// NULL if the kind is not that of a numeric vector.
const NumericType *smelt_numeric_type(Kind kind);

// These work on any numeric vector. The index is in range.
value smelt_numeric_ref(value vector, size_t index);
// The elements must be acceptable. The result is FAILED if there is no room.
value smelt_numeric_vector_from(Kind kind, size_t count, const value *elements);
// Whether two vectors of one kind have `eqv?` elements.
bool smelt_numeric_vectors_equal(value left, value right);

INLINE bool is_float_vector(value object) {
  return is_object_of(object, KIND_F32VECTOR) || is_object_of(object, KIND_F64VECTOR);
}
// The bits of an element of a float vector as a double, which are the same for every NaN.
uint64_t smelt_float_element_bits(value vector, size_t index);

value smelt_numeric_vector(Kind kind, size_t count, const value *elements);
value smelt_make_numeric_vector(Kind kind, value length, value fill);
value smelt_list_to_numeric_vector(Kind kind, value list);
value smelt_numeric_vector_to_list(value vector);
// For two vectors of one kind.
value smelt_copy_numbers(const char *operation, value target, value at, value source, value start,
                         value end);

value smelt_make_unsigned(uint64_t number);

INLINE value integer_of_word(uint64_t word, bool is_signed) {
  if (is_signed ? fits_fixnum((int64_t)word) : word <= FIXNUM_MAX)
    return make_fixnum((int64_t)word);
  return is_signed ? smelt_make_integer((int64_t)word) : smelt_make_unsigned(word);
}

// For each family: how a primitive passes an element, which values are elements, and how one is
// stored and loaded.
#define IS_SIGNED(type) ((type)-1 < 1)
#define SMALL_PASSED value
#define SMALL_ACCEPTS(type, number)                                                                \
  (is_fixnum(number) && fixnum_value(number) == (type)fixnum_value(number))
#define SMALL_PACK(type, number) ((type)fixnum_value(number))
#define SMALL_UNPACK(type, element) make_fixnum(element)
#define WIDE_PASSED value
#define WIDE_ACCEPTS(type, number) fits_word(number, IS_SIGNED(type))
#define WIDE_PACK(type, number) ((type)low_word(number))
#define WIDE_UNPACK(type, element) integer_of_word((uint64_t)(element), IS_SIGNED(type))
#define FLOAT_PASSED double
#define FLOAT_ACCEPTS(type, number) is_real(number)
#define FLOAT_PACK(type, number) ((type)(number))
#define FLOAT_UNPACK(type, element) (element)

#define NUMERIC_VECTOR(tag, kind, type, family, ...)                                               \
  INLINE bool is_##tag##vector(value object) { return is_object_of(object, KIND_##kind); }         \
  INLINE bool is_##tag(value number) { return family##_ACCEPTS(type, number); }                    \
  INLINE value tag##vector_length(value vector) { return make_index(object_length(vector)); }      \
  INLINE family##_PASSED tag##vector_ref(value vector, value index) {                              \
    return family##_UNPACK(type, ((type *)object_data(vector))[fixnum_value(index)]);              \
  }                                                                                                \
  INLINE value tag##vector_set(value vector, value index, family##_PASSED number) {                \
    ((type *)object_data(vector))[fixnum_value(index)] = family##_PACK(type, number);              \
    return UNSPECIFIED;                                                                            \
  }                                                                                                \
  INLINE value tag##vector_of(size_t count, const value *elements) {                               \
    return smelt_numeric_vector(KIND_##kind, count, elements);                                     \
  }                                                                                                \
  INLINE value make_##tag##vector(value length, value fill) {                                      \
    return smelt_make_numeric_vector(KIND_##kind, length, fill);                                   \
  }                                                                                                \
  INLINE value list_to_##tag##vector(value list) {                                                 \
    return smelt_list_to_numeric_vector(KIND_##kind, list);                                        \
  }                                                                                                \
  INLINE value tag##vector_copy_into(value target, value at, value source, value start,            \
                                     value end) {                                                  \
    return smelt_copy_numbers(#tag "vector-copy!", target, at, source, start, end);                \
  }                                                                                                \
  INLINE value tag##vector_to_list(value vector) { return smelt_numeric_vector_to_list(vector); }
#include "runtime/numeric_vectors.def"
#undef NUMERIC_VECTOR

INLINE Word u64vector_ref_word(value vector, value index) {
  return ((Word *)object_data(vector))[fixnum_value(index)];
}
INLINE value u64vector_set_word(value vector, value index, Word element) {
  ((Word *)object_data(vector))[fixnum_value(index)] = element;
  return UNSPECIFIED;
}

#endif
