// Bitwise operations on integers of any size. They act as if on two's complement.
#include "runtime/numbers/bitwise.h"

#include "runtime/numbers/integer.h"
#include "runtime/numbers/word.h"

static bool check_integer(const char *operation, int position, value object) {
  if (is_exact_integer(object)) return true;
  smelt_fail_argument(operation, position, "an exact integer", object);
  return false;
}

// Goes from a sign and a magnitude to two's complement, or back, a limb at a time from the lowest.
typedef struct {
  mp_limb_t sign;  // all ones if the number is negative
  mp_limb_t carry; // of the 1 that is added to the complement
} Conversion;

INLINE Conversion start_conversion(bool is_negative) {
  return (Conversion){-(mp_limb_t)is_negative, is_negative};
}

INLINE mp_limb_t convert_limb(Conversion *conversion, mp_limb_t limb) {
  mp_limb_t converted = (limb ^ conversion->sign) + conversion->carry;
  conversion->carry &= converted == 0;
  return converted;
}

INLINE mp_limb_t limb_at(Limbs integer, mp_size_t index) {
  return index < integer.size ? integer.limbs[index] : 0;
}

typedef enum { LOGIC_AND, LOGIC_OR, LOGIC_XOR } Logic;

INLINE mp_limb_t apply_logic(Logic logic, mp_limb_t left, mp_limb_t right) {
  return logic == LOGIC_AND ? left & right : logic == LOGIC_OR ? left | right : left ^ right;
}

INLINE value combine(const char *operation, Logic logic, value left, value right) {
  if (!check_integer(operation, 1, left) || !check_integer(operation, 2, right)) return FAILED;
  Limbs first = LIMBS_OF(left), second = LIMBS_OF(right);
  bool is_negative = apply_logic(logic, first.is_negative, second.is_negative);
  // The magnitude of a negative result may need one more limb, and a mask has all that can remain.
  mp_size_t size = (first.size > second.size ? first.size : second.size) + is_negative;
  if (logic == LOGIC_AND && !first.is_negative && first.size < size) size = first.size;
  if (logic == LOGIC_AND && !second.is_negative && second.size < size) size = second.size;
  if (size == 0) return EXACT_ZERO;
  value result = smelt_allocate_limbs(size);
  if (result == FAILED) return FAILED;
  Conversion from_first = start_conversion(first.is_negative);
  Conversion from_second = start_conversion(second.is_negative);
  Conversion to_result = start_conversion(is_negative);
  for (mp_size_t index = 0; index < size; index++)
    bignum_limbs(result)[index] = convert_limb(
        &to_result, apply_logic(logic, convert_limb(&from_first, limb_at(first, index)),
                                convert_limb(&from_second, limb_at(second, index))));
  return smelt_finish_integer(result, size, is_negative);
}

value smelt_bitwise_and(value left, value right) {
  if (both_fixnums(left, right)) return fixnum_and(left, right);
  // Masking a product that has overflowed is the inner loop of many hash functions.
  if (is_bignum(left) && is_index(right)) return make_index(low_word(left) & index_value(right));
  if (is_index(left) && is_bignum(right)) return make_index(index_value(left) & low_word(right));
  return combine("bitwise-and", LOGIC_AND, left, right);
}

value smelt_bitwise_or(value left, value right) {
  if (both_fixnums(left, right)) return fixnum_or(left, right);
  return combine("bitwise-ior", LOGIC_OR, left, right);
}

value smelt_bitwise_xor(value left, value right) {
  if (both_fixnums(left, right)) return fixnum_xor(left, right);
  return combine("bitwise-xor", LOGIC_XOR, left, right);
}

static value complement(value integer) { return smelt_integer_subtract(make_fixnum(-1), integer); }

value smelt_bitwise_not(value integer) {
  return check_integer("bitwise-not", 1, integer) ? complement(integer) : FAILED;
}

value smelt_arithmetic_shift(value integer, value count) {
  if (!check_integer("arithmetic-shift", 1, integer) ||
      !check_integer("arithmetic-shift", 2, count))
    return FAILED;
  if (both_fixnums(integer, count) && fixnum_shift_fits(integer, count))
    return fixnum_shift(integer, count);
  if (integer == EXACT_ZERO) return integer;
  size_t bits = is_fixnum(count) ? absolute_word(fixnum_value(count)) : FIXNUM_MAX;
  if (!integer_is_negative(count)) return smelt_integer_shift_left(integer, bits);
  if (!integer_is_negative(integer)) return smelt_integer_shift_right(integer, bits);
  // The magnitude's shift rounds toward zero, but this one rounds down.
  return complement(smelt_integer_shift_right(complement(integer), bits));
}

size_t smelt_bignum_bit_count(value bignum) {
  size_t ones = mpn_popcount(bignum_limbs(bignum), (mp_size_t)object_length(bignum));
  // The zeros of a negative number are the ones of its magnitude less one.
  return integer_is_negative(bignum) ? ones - 1 + smelt_integer_trailing_zeros(bignum) : ones;
}

size_t smelt_bignum_length(value bignum) {
  size_t bits = smelt_integer_bits(bignum);
  return bits - (integer_is_negative(bignum) && smelt_integer_trailing_zeros(bignum) == bits - 1);
}

size_t smelt_bignum_first_set_bit(value bignum) { return smelt_integer_trailing_zeros(bignum); }

bool smelt_bignum_bit_is_set(value bignum, size_t index) {
  return mpz_tstbit(MPZ_OF(bignum), index) != 0;
}
