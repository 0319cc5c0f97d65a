// Conversions between exact and inexact numbers. Each rounds at most once.
#include <math.h>

#include "runtime/numbers/binary_float.h"
#include "runtime/numbers/tower.h"

value smelt_rational_from_double(double number) {
  if (flonum_fits_fixnum(number)) return flonum_to_fixnum(number);
  BinaryFloat binary = decompose_double(number);
  int twos = __builtin_ctzl(binary.significand);
  value odd_part = smelt_integer_from_word(binary.significand >> twos, number < 0);
  int64_t exponent = binary.exponent + twos;
  if (exponent >= 0) return smelt_integer_shift_left(odd_part, (size_t)exponent);
  return make_rational(odd_part, smelt_integer_shift_left(EXACT_ONE, (size_t)-exponent));
}

// An approximation of a magnitude is its first 64 bits, the last of which is also set if any later
// bit is. Rounding that to 53 bits or fewer gives the same as rounding the magnitude itself.
static BinaryFloat approximate_limbs(const mp_limb_t *limbs, mp_size_t size, bool has_more_bits) {
  int shift = __builtin_clzl(limbs[size - 1]);
  unsigned __int128 top = (unsigned __int128)limbs[size - 1] << GMP_NUMB_BITS;
  if (size > 1) top |= limbs[size - 2];
  top <<= shift;
  has_more_bits |= (uint64_t)top != 0 || (size > 2 && !mpn_zero_p(limbs, size - 2));
  return (BinaryFloat){(uint64_t)(top >> GMP_NUMB_BITS) | has_more_bits,
                       (size - 1) * GMP_NUMB_BITS - shift};
}

// The temporaries are mpz, not heap objects, so that making a number inexact cannot fail.
static BinaryFloat approximate_ratio(value numerator, value denominator) {
  // Scaled by 2^shift, the quotient has at least 64 bits.
  int64_t shift =
      (int64_t)smelt_integer_bits(denominator) - (int64_t)smelt_integer_bits(numerator) + 64;
  mpz_t scaled, quotient, remainder;
  mpz_inits(scaled, quotient, remainder, NULL);
  if (shift >= 0) {
    mpz_mul_2exp(scaled, MPZ_OF(numerator), (mp_bitcnt_t)shift);
    mpz_tdiv_qr(quotient, remainder, scaled, MPZ_OF(denominator));
  } else {
    mpz_mul_2exp(scaled, MPZ_OF(denominator), (mp_bitcnt_t)-shift);
    mpz_tdiv_qr(quotient, remainder, MPZ_OF(numerator), scaled);
  }
  BinaryFloat result = approximate_limbs(mpz_limbs_read(quotient), (mp_size_t)mpz_size(quotient),
                                         mpz_sgn(remainder) != 0);
  mpz_clears(scaled, quotient, remainder, NULL);
  result.exponent -= shift;
  return result;
}

// The rational is not zero.
static BinaryFloat approximate(value rational) {
  if (is_ratio(rational))
    return approximate_ratio(numerator_of(rational), denominator_of(rational));
  Limbs view = LIMBS_OF(rational);
  return approximate_limbs(view.limbs, view.size, false);
}

static double round_approximation(BinaryFloat number) {
  if (number.exponent > -BINARY_EXPONENT_MIN) return INFINITY;
  int64_t dropped = BINARY_EXPONENT_MIN - number.exponent;
  if (dropped <= 64 - SIGNIFICAND_BITS)
    return ldexp((double)number.significand, (int)number.exponent);
  // A subnormal keeps fewer than 53 bits, so the conversion above would round twice.
  if (dropped > 64) return 0;
  uint64_t kept = number.significand >> (dropped - 1) >> 1;
  uint64_t rest = number.significand << (64 - dropped), half = (uint64_t)1 << 63;
  kept += rest > half || (rest == half && kept % 2 == 1);
  return ldexp((double)kept, BINARY_EXPONENT_MIN);
}

static bool is_exactly_a_double(value integer) {
  return is_fixnum(integer) && absolute_word(fixnum_value(integer)) <= 2 * HIDDEN_BIT;
}

double smelt_rational_to_double(value rational) {
  value numerator = numerator_of(rational), denominator = denominator_of(rational);
  if (is_exactly_a_double(numerator) && is_exactly_a_double(denominator))
    return fixnum_to_flonum(numerator) / fixnum_to_flonum(denominator);
  double magnitude = round_approximation(approximate(rational));
  return integer_is_negative(numerator) ? -magnitude : magnitude;
}

double smelt_rational_to_scaled_double(value rational, int64_t *exponent) {
  BinaryFloat magnitude = rational == EXACT_ZERO ? (BinaryFloat){0, 0} : approximate(rational);
  *exponent = magnitude.exponent;
  double scaled = (double)magnitude.significand;
  return real_is_negative(rational) ? -scaled : scaled;
}

ComplexDouble smelt_complex_to_scaled_double(value number, int64_t *exponent) {
  ComplexDouble rounded = to_complex_double(number);
  *exponent = 0;
  if (is_inexact(number) || isnormal(fmax(fabs(__real__ rounded), fabs(__imag__ rounded))))
    return rounded;
  int64_t real_twos, imaginary_twos;
  double real = smelt_rational_to_scaled_double(real_part(number), &real_twos);
  double imaginary = smelt_rational_to_scaled_double(imaginary_part(number), &imaginary_twos);
  *exponent = (real != 0 && real_twos > imaginary_twos ? real_twos : imaginary_twos) / 2 * 2;
  return __builtin_complex(scalbln(real, real_twos - *exponent),
                           scalbln(imaginary, imaginary_twos - *exponent));
}

value smelt_exact(value number) {
  if (is_flonum(number) && flonum_is_finite(flonum_value(number)))
    return smelt_rational_from_double(flonum_value(number));
  if (!is_number(number)) return smelt_reject_number("exact", EXPECT_NUMBER, number);
  if (is_exact(number)) return number;
  if (smelt_is_finite(number) == FALSE)
    return smelt_fail_argument("exact", 1, "a finite number", number);
  return smelt_make_rectangular(smelt_exact(real_part(number)),
                                smelt_exact(imaginary_part(number)));
}

value smelt_inexact(value number) {
  if (is_real(number)) return make_flonum(real_to_double(number));
  if (!is_complex(number)) return smelt_reject_number("inexact", EXPECT_NUMBER, number);
  return from_complex_double(to_complex_double(number));
}
