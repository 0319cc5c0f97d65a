// Exact integers as strings of bits in two's complement. The rules of fixnum_operations.h hold
// here.
#ifndef SMELT_RUNTIME_NUMBERS_BITWISE_H
#define SMELT_RUNTIME_NUMBERS_BITWISE_H

#include "runtime/numbers/fixnum_operations.h"

enum { HIGHEST_BIT = 63 };

INLINE value fixnum_and(value left, value right) {
  return FROM_BITS(bits_of(left) & bits_of(right));
}
INLINE value fixnum_or(value left, value right) {
  return FROM_BITS(bits_of(left) | bits_of(right));
}
// On whole words, GCC 12 would turn (x ^ c) & c into the complement of a pointer, and then crash.
INLINE value fixnum_xor(value left, value right) {
  return make_fixnum(fixnum_value(left) ^ fixnum_value(right));
}
INLINE value fixnum_not(value fixnum) { return fixnum_xor(fixnum, make_fixnum(-1)); }

// C leaves a shift by the whole word undefined, and one bit less has the same effect on a fixnum.
INLINE uint64_t shift_count(int64_t count) {
  return (uint64_t)count < HIGHEST_BIT ? (uint64_t)count : HIGHEST_BIT;
}

INLINE value shifted_right(value fixnum, int64_t count) {
  return FROM_BITS(signed_word(fixnum) >> shift_count(count) & ~(int64_t)TAG_MASK);
}

INLINE value fixnum_shift_right(value fixnum, value count) {
  return shifted_right(fixnum, fixnum_value(count));
}

INLINE value fixnum_shift(value fixnum, value count) {
  if (fixnum_is_negative(count)) return shifted_right(fixnum, -fixnum_value(count));
  return FROM_BITS(bits_of(fixnum) << shift_count(fixnum_value(count)));
}

INLINE bool fixnum_shift_fits(value fixnum, value count) {
  return fixnum_is_negative(count) ||
         signed_word(fixnum_shift(fixnum, count)) >> shift_count(fixnum_value(count)) ==
             signed_word(fixnum);
}

// These take any values, check them, and may return FAILED.
value smelt_bitwise_and(value left, value right);
value smelt_bitwise_or(value left, value right);
value smelt_bitwise_xor(value left, value right);
value smelt_bitwise_not(value integer);
value smelt_arithmetic_shift(value integer, value count);

size_t smelt_bignum_bit_count(value bignum);
size_t smelt_bignum_length(value bignum);
size_t smelt_bignum_first_set_bit(value bignum);
bool smelt_bignum_bit_is_set(value bignum, size_t index);

// The bits that differ from the sign.
INLINE uint64_t significant_bits(value fixnum) {
  return (uint64_t)(fixnum_value(fixnum) ^ signed_word(fixnum) >> HIGHEST_BIT);
}

INLINE value bit_count(value integer) {
  if (!is_fixnum(integer)) return make_index(smelt_bignum_bit_count(integer));
  return make_fixnum(__builtin_popcountl(significant_bits(integer)));
}

INLINE value integer_length(value integer) {
  if (!is_fixnum(integer)) return make_index(smelt_bignum_length(integer));
  return make_fixnum(HIGHEST_BIT - __builtin_clzl(significant_bits(integer) << 1 | 1));
}

INLINE value first_set_bit(value integer) {
  if (!is_fixnum(integer)) return make_index(smelt_bignum_first_set_bit(integer));
  return make_fixnum(__builtin_ffsl(fixnum_value(integer)) - 1);
}

INLINE bool bit_is_set(value index, value integer) {
  if (!is_fixnum(integer)) return smelt_bignum_bit_is_set(integer, index_value(index));
  return fixnum_is_odd(fixnum_shift_right(integer, index));
}

#endif
