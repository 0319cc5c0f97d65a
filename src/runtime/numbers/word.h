// Words: the exact integers from 0 to 2^64 - 1, which a built program can hold as bare machine
// words (optimize/numbers/words.c). The operations here are those of C, modulo 2^64.
#ifndef SMELT_RUNTIME_NUMBERS_WORD_H
#define SMELT_RUNTIME_NUMBERS_WORD_H

#include "runtime/numbers/bitwise.h"
#include "runtime/numbers/number.h"

typedef uint64_t Word;
enum { WORD_BITS = 64, NATURAL_FIXNUM_BITS = 60 };

// Whether an exact integer is within the range of a 64-bit type, and its low 64 bits.
INLINE bool fits_word(value integer, bool is_signed) {
  if (is_fixnum(integer)) return is_signed || fixnum_value(integer) >= 0;
  if (!is_bignum(integer) || object_length(integer) > 1) return false;
  bool is_negative = (header_of(integer) & HEADER_FLAG) != 0;
  Word magnitude = *(Word *)object_data(integer);
  return is_signed ? magnitude - is_negative <= INT64_MAX : !is_negative;
}

INLINE Word low_word(value integer) {
  if (LIKELY(is_fixnum(integer))) return (Word)fixnum_value(integer);
  Word magnitude = *(Word *)object_data(integer);
  return header_of(integer) & HEADER_FLAG ? -magnitude : magnitude;
}

INLINE value make_word(Word word) {
  if (word <= FIXNUM_MAX) return make_index(word);
  value bignum = allocate_object(HEADER(KIND_BIGNUM, 1), 1);
  *(Word *)object_data(bignum) = word;
  return bignum;
}

INLINE Word word_identity(Word word) { return word; }
INLINE Word word_add(Word left, Word right) { return left + right; }
INLINE Word word_subtract(Word left, Word right) { return left - right; }
INLINE Word word_multiply(Word left, Word right) { return left * right; }
INLINE Word word_and(Word left, Word right) { return left & right; }
INLINE Word word_or(Word left, Word right) { return left | right; }
INLINE Word word_xor(Word left, Word right) { return left ^ right; }
INLINE Word word_not(Word word) { return ~word; }

INLINE Word word_shift(Word word, value count) {
  int64_t places = fixnum_value(count);
  if (places >= 0) return places < WORD_BITS ? word << places : 0;
  return places > -WORD_BITS ? word >> -places : 0;
}

// As with fixnums, a result for which the guard fails means nothing, but nothing traps.
INLINE bool word_can_divide(Word dividend __attribute__((unused)), Word divisor) {
  return divisor != 0;
}
INLINE Word word_quotient(Word dividend, Word divisor) { return divisor ? dividend / divisor : 0; }
INLINE Word word_remainder(Word dividend, Word divisor) { return divisor ? dividend % divisor : 0; }

INLINE bool word_equal(Word left, Word right) { return left == right; }
INLINE bool word_less(Word left, Word right) { return left < right; }
INLINE bool word_greater(Word left, Word right) { return left > right; }
INLINE bool word_at_most(Word left, Word right) { return left <= right; }
INLINE bool word_at_least(Word left, Word right) { return left >= right; }
INLINE bool word_is_zero(Word word) { return word == 0; }
INLINE bool word_is_odd(Word word) { return word & 1; }
INLINE bool word_is_even(Word word) { return !(word & 1); }
INLINE double word_to_flonum(Word word) { return (double)word; }

INLINE value word_bit_count(Word word) { return make_fixnum(__builtin_popcountl(word)); }
INLINE value word_length(Word word) {
  return make_fixnum(word ? WORD_BITS - __builtin_clzl(word) : 0);
}
INLINE value word_first_set_bit(Word word) { return make_fixnum(word ? __builtin_ctzl(word) : -1); }
INLINE bool word_bit_is_set(value index, Word word) {
  return index_value(index) < WORD_BITS && word >> index_value(index) & 1;
}

// Where 60 bits or fewer are wanted, fixnums that wrap round will do, and need no conversion.
INLINE value wrapping_add(value left, value right) { return fixnum_add(left, right); }
INLINE value wrapping_subtract(value left, value right) { return fixnum_subtract(left, right); }
INLINE value wrapping_multiply(value left, value right) {
  return FROM_BITS(bits_of(left) * (Word)fixnum_value(right));
}
INLINE value wrapping_shift(value fixnum, value count) { return fixnum_shift(fixnum, count); }

#endif
