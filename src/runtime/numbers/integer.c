// Making exact integers, and their sums, products and shifts. GMP writes straight into the heap.
#include "runtime/numbers/integer.h"

#include "runtime/data/scratch.h"

enum {
  // Up to this size a bignum is allocated like a pair, and GMP works on the C stack.
  SMALL_LIMBS = 64,
  // 2 GiB, which leaves a wide margin to the `int` in which GMP counts an mpz's limbs.
  LIMBS_MAX = 1 << 28,
  // The result and GMP's working space together stay under this multiple of the larger number.
  // The manual gives no figure. GMP 6.2 takes 3.2 to multiply, 4.6 to divide, and 7.1 to print.
  WORKING_SPACE_FACTOR = 8,
};

static void *allocate_for_gmp(size_t bytes) { return smelt_reallocate(NULL, bytes); }

static void *reallocate_for_gmp(void *memory, size_t old_bytes __attribute__((unused)),
                                size_t bytes) {
  return smelt_reallocate(memory, bytes);
}

// GMP's own functions abort when the system refuses, and output would be lost. They may be replaced
// only before its first allocation.
static __attribute__((constructor)) void direct_gmp_allocations(void) {
  mp_set_memory_functions(allocate_for_gmp, reallocate_for_gmp, NULL);
}

bool smelt_has_room_to_compute(size_t size) {
  if (size <= SMALL_LIMBS) return true;
  return size <= LIMBS_MAX &&
         smelt_has_external_room(size * sizeof(mp_limb_t) * WORKING_SPACE_FACTOR);
}

INLINE value allocate_small_bignum(size_t size, bool is_negative) {
  return allocate_object(HEADER(KIND_BIGNUM, size) | (is_negative ? HEADER_FLAG : 0), size);
}

value smelt_allocate_limbs(mp_size_t size) {
  note_bulk_allocation(); // even a small one is far more than the emitter counts on
  if (LIKELY(size <= SMALL_LIMBS)) return allocate_small_bignum((size_t)size, false);
  if (size > LIMBS_MAX) return smelt_fail_out_of_memory();
  return smelt_allocate(KIND_BIGNUM, (size_t)size);
}

INLINE bool magnitude_fits_fixnum(uint64_t magnitude, bool is_negative) {
  return magnitude <= (uint64_t)FIXNUM_MAX + is_negative;
}

INLINE value signed_fixnum(uint64_t magnitude, bool is_negative) {
  return make_fixnum(is_negative ? -(int64_t)magnitude : (int64_t)magnitude);
}

value smelt_finish_integer(value bignum, mp_size_t size, bool is_negative) {
  const mp_limb_t *limbs = bignum_limbs(bignum);
  while (size > 1 && limbs[size - 1] == 0) size--;
  if (size == 1 && magnitude_fits_fixnum(limbs[0], is_negative))
    return signed_fixnum(limbs[0], is_negative);
  if ((size_t)size < object_length(bignum)) smelt_shrink(bignum, (size_t)size);
  if (is_negative) *header_at(bignum, TAG_OBJECT) |= HEADER_FLAG;
  return bignum;
}

static value copy_integer(Limbs integer) {
  if (integer.size == 0) return EXACT_ZERO;
  value result = smelt_allocate_limbs(integer.size);
  if (result == FAILED) return FAILED;
  mpn_copyi(bignum_limbs(result), integer.limbs, integer.size);
  return smelt_finish_integer(result, integer.size, integer.is_negative);
}

value smelt_integer_from_mpz(mpz_srcptr integer) {
  return copy_integer(
      (Limbs){mpz_limbs_read(integer), (mp_size_t)mpz_size(integer), mpz_sgn(integer) < 0});
}

value smelt_integer_from_word(uint64_t magnitude, bool is_negative) {
  if (magnitude_fits_fixnum(magnitude, is_negative)) return signed_fixnum(magnitude, is_negative);
  value bignum = allocate_small_bignum(1, is_negative);
  bignum_limbs(bignum)[0] = magnitude;
  return bignum;
}

value smelt_make_integer(int64_t number) {
  return smelt_integer_from_word(absolute_word(number), number < 0);
}

size_t smelt_integer_bits(value integer) {
  Limbs view = LIMBS_OF(integer);
  if (view.size == 0) return 0;
  return (size_t)(view.size * GMP_NUMB_BITS - __builtin_clzl(view.limbs[view.size - 1]));
}

size_t smelt_integer_trailing_zeros(value integer) {
  Limbs view = LIMBS_OF(integer);
  return view.size == 0 ? 0 : mpn_scan1(view.limbs, 0);
}

int smelt_integer_compare(value left, value right) {
  if (both_fixnums(left, right)) return fixnum_greater(left, right) - fixnum_less(left, right);
  Limbs first = LIMBS_OF(left), second = LIMBS_OF(right);
  if (first.is_negative != second.is_negative) return first.is_negative ? -1 : 1;
  return first.is_negative ? compare_magnitudes(second, first) : compare_magnitudes(first, second);
}

value smelt_integer_negate(value integer) {
  if (is_fixnum(integer)) return smelt_make_integer(-fixnum_value(integer));
  if (integer == FAILED) return FAILED;
  Limbs view = LIMBS_OF(integer);
  view.is_negative = !view.is_negative;
  return copy_integer(view);
}

value smelt_integer_abs(value integer) {
  if (integer == FAILED) return FAILED;
  return integer_is_negative(integer) ? smelt_integer_negate(integer) : integer;
}

// Neither operand is zero.
INLINE value add_signed(Limbs left, Limbs right) {
  bool subtracts = left.is_negative != right.is_negative;
  bool swaps = subtracts ? compare_magnitudes(left, right) < 0 : left.size < right.size;
  Limbs larger = swaps ? right : left, smaller = swaps ? left : right;
  mp_size_t size = larger.size;
  value result = smelt_allocate_limbs(size + !subtracts);
  if (result == FAILED) return FAILED;
  mp_limb_t *limbs = bignum_limbs(result);
  if (subtracts)
    mpn_sub(limbs, larger.limbs, size, smaller.limbs, smaller.size);
  else
    limbs[size] = mpn_add(limbs, larger.limbs, size, smaller.limbs, smaller.size);
  return smelt_finish_integer(result, size + !subtracts, larger.is_negative);
}

value smelt_integer_add(value left, value right) {
  if (both_fixnums(left, right))
    return smelt_make_integer(fixnum_value(left) + fixnum_value(right));
  if (either_failed(left, right)) return FAILED;
  if (left == EXACT_ZERO) return right;
  if (right == EXACT_ZERO) return left;
  return add_signed(LIMBS_OF(left), LIMBS_OF(right));
}

value smelt_integer_subtract(value left, value right) {
  if (both_fixnums(left, right))
    return smelt_make_integer(fixnum_value(left) - fixnum_value(right));
  if (either_failed(left, right)) return FAILED;
  if (left == EXACT_ZERO) return smelt_integer_negate(right);
  if (right == EXACT_ZERO) return left;
  Limbs negated = LIMBS_OF(right);
  negated.is_negative = !negated.is_negative;
  return add_signed(LIMBS_OF(left), negated);
}

INLINE value multiply_words(uint64_t left, uint64_t right, bool is_negative) {
  unsigned __int128 product = (unsigned __int128)left * right;
  mp_limb_t low = (mp_limb_t)product, high = (mp_limb_t)(product >> GMP_NUMB_BITS);
  if (high == 0) return smelt_integer_from_word(low, is_negative);
  value bignum = allocate_small_bignum(2, is_negative);
  bignum_limbs(bignum)[0] = low;
  bignum_limbs(bignum)[1] = high;
  return bignum;
}

INLINE value multiply_limbs(Limbs longer, Limbs shorter) {
  bool is_negative = longer.is_negative != shorter.is_negative;
  if (longer.size == 1) return multiply_words(longer.limbs[0], shorter.limbs[0], is_negative);
  mp_size_t size = longer.size + shorter.size;
  if (shorter.size > 1 && !smelt_has_room_to_compute((size_t)size))
    return smelt_fail_out_of_memory();
  value result = smelt_allocate_limbs(size);
  if (result == FAILED) return FAILED;
  mp_limb_t *limbs = bignum_limbs(result);
  if (shorter.size == 1) {
    limbs[longer.size] = mpn_mul_1(limbs, longer.limbs, longer.size, shorter.limbs[0]);
  } else if (longer.limbs == shorter.limbs) {
    mpn_sqr(limbs, longer.limbs, longer.size);
  } else {
    mpn_mul(limbs, longer.limbs, longer.size, shorter.limbs, shorter.size);
  }
  return smelt_finish_integer(result, size, is_negative);
}

value smelt_integer_multiply(value left, value right) {
  if (both_fixnums(left, right))
    return multiply_words(absolute_word(fixnum_value(left)), absolute_word(fixnum_value(right)),
                          fixnum_is_negative(left) != fixnum_is_negative(right));
  if (either_failed(left, right)) return FAILED;
  if (left == EXACT_ZERO || right == EXACT_ONE) return left;
  if (right == EXACT_ZERO || left == EXACT_ONE) return right;
  Limbs first = LIMBS_OF(left), second = LIMBS_OF(right);
  bool swaps = first.size < second.size;
  return multiply_limbs(swaps ? second : first, swaps ? first : second);
}

value smelt_integer_shift_left(value integer, size_t bits) {
  if (integer == FAILED || integer == EXACT_ZERO || bits == 0) return integer;
  Limbs view = LIMBS_OF(integer);
  mp_size_t whole_limbs = (mp_size_t)(bits / GMP_NUMB_BITS), size = whole_limbs + view.size + 1;
  unsigned odd_bits = bits % GMP_NUMB_BITS;
  value result = smelt_allocate_limbs(size);
  if (result == FAILED) return FAILED;
  mp_limb_t *limbs = bignum_limbs(result);
  if (whole_limbs > 0) mpn_zero(limbs, whole_limbs);
  limbs[size - 1] = 0;
  // GMP's shifts take a count from 1 to 63.
  if (odd_bits == 0)
    mpn_copyi(limbs + whole_limbs, view.limbs, view.size);
  else
    limbs[size - 1] = mpn_lshift(limbs + whole_limbs, view.limbs, view.size, odd_bits);
  return smelt_finish_integer(result, size, view.is_negative);
}

value smelt_integer_shift_right(value integer, size_t bits) {
  if (integer == FAILED || bits == 0) return integer;
  Limbs view = LIMBS_OF(integer);
  mp_size_t whole_limbs = (mp_size_t)(bits / GMP_NUMB_BITS), size = view.size - whole_limbs;
  unsigned odd_bits = bits % GMP_NUMB_BITS;
  if (size <= 0) return EXACT_ZERO;
  value result = smelt_allocate_limbs(size);
  if (result == FAILED) return FAILED;
  if (odd_bits == 0)
    mpn_copyi(bignum_limbs(result), view.limbs + whole_limbs, size);
  else
    mpn_rshift(bignum_limbs(result), view.limbs + whole_limbs, size, odd_bits);
  return smelt_finish_integer(result, size, view.is_negative);
}
