// Vectors whose elements are bare doubles or words (optimize/numbers/raw_vectors.c).
//
// Such a vector has the tag and the length of any other, so `vector?`, `vector-length` and the
// bounds check need not know. Only the kind in its header differs. The procedures of vector.h
// that copy, fill or list a range go by that kind.
//
// An element of a vector of doubles may be blank, which stands for the exact 0 that `make-vector`
// fills with. A blank is a NaN that no arithmetic makes. Only C could, so a program that calls C
// has no blanks.
//
// A vector of doubles that is to hold a complex number becomes an ordinary vector, in place and for
// good. Where that can happen, compiled code tests the layout before each access.
#ifndef SMELT_RUNTIME_DATA_RAW_VECTOR_H
#define SMELT_RUNTIME_DATA_RAW_VECTOR_H

#include "runtime/data/vector.h"
#include "runtime/numbers/word.h"

INLINE bool is_raw_vector(value vector) {
  return (uint8_t)vector_header(vector) != KIND_BYTE(KIND_VECTOR);
}

// It does nothing to any other object, and fails only for want of memory.
value smelt_make_ordinary(value object);

// An element of such an ordinary vector in two parts, like those of a guessed field (raw_fields.h).
INLINE double double_or_zero(value element) {
  return is_flonum(element) ? flonum_value(element) : 0;
}
INLINE value unless_flonum(value element) { return is_flonum(element) ? UNDEFINED : element; }

INLINE double vector_ref_double(value vector, value index) {
  return *(double *)vector_slot(vector, index);
}
INLINE value vector_set_double(value vector, value index, double element) {
  *(double *)vector_slot(vector, index) = element;
  return UNSPECIFIED;
}

INLINE Word vector_ref_word(value vector, value index) {
  return *(Word *)vector_slot(vector, index);
}
INLINE value vector_set_word(value vector, value index, Word element) {
  *(Word *)vector_slot(vector, index) = element;
  return UNSPECIFIED;
}

#define BLANK_BITS UINT64_MAX

// Whether the program has made a blank. Until then those bits are a NaN like any other.
extern bool smelt_has_blanks;

INLINE bool is_filled(double element) { return double_to_bits(element) != BLANK_BITS; }

INLINE value double_to_element(double element) {
  return is_filled(element) || !smelt_has_blanks ? make_flonum(element) : make_fixnum(0);
}

// The element is a flonum or an exact 0.
INLINE double element_to_double(value element) {
  if (!is_fixnum(element)) return flonum_value(element);
  smelt_has_blanks = true;
  return double_from_bits(BLANK_BITS);
}

// The element as a value, which may have to be boxed.
value smelt_raw_element(value vector, size_t index);
// What a raw vector of this kind holds for the element. The result only looks like a value.
value smelt_raw_slot(Kind kind, value element);

// These take the kind as a fixnum, which for `smelt_raw_vector` is the first argument. They make an
// ordinary vector if an element is complex.
value smelt_raw_vector(size_t count, const value *arguments);
value smelt_make_raw_vector(value length, value fill, value kind);
value smelt_list_to_raw_vector(value list, value kind);

#endif
