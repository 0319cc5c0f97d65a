#include "runtime/numbers/angles.h"

#include <math.h>

#include "runtime/numbers/binary_float.h"
#include "runtime/numbers/tower.h"

// Sets `pi` to about pi * 2^bits, by the arithmetic-geometric mean (Brent 1976, Salamin 1976).
// Each round doubles the digits that are right, and only the last few dozen bits come out wrong.
static void compute_pi(mpz_t pi, mp_bitcnt_t bits) {
  mpz_t arithmetic, geometric, divisor, next;
  mpz_inits(arithmetic, geometric, divisor, next, NULL);
  mpz_setbit(arithmetic, bits);
  mpz_setbit(geometric, 2 * bits - 1);
  mpz_sqrt(geometric, geometric);
  mpz_setbit(divisor, bits - 2);
  for (mp_bitcnt_t round = 0; (mp_bitcnt_t)1 << round < bits; round++) {
    mpz_add(next, arithmetic, geometric);
    mpz_fdiv_q_2exp(next, next, 1);
    mpz_mul(geometric, geometric, arithmetic);
    mpz_sqrt(geometric, geometric);
    mpz_sub(arithmetic, arithmetic, next);
    mpz_mul(arithmetic, arithmetic, arithmetic);
    mpz_fdiv_q_2exp(arithmetic, arithmetic, bits - round);
    mpz_sub(divisor, divisor, arithmetic);
    mpz_swap(arithmetic, next);
  }
  mpz_mul(pi, arithmetic, arithmetic);
  mpz_fdiv_q(pi, pi, divisor);
  mpz_clears(arithmetic, geometric, divisor, next, NULL);
}

// Rounding a smaller angle moves it by less than 1e-13.
enum { ANGLE_TO_REDUCE = 1024, SPARE_BITS = 192 };

static bool may_be_rounded(value real) {
  if (is_flonum(real) || fabs(real_to_double(real)) < ANGLE_TO_REDUCE) return true;
  return is_fixnum(real) && absolute_word(fixnum_value(real)) <= 2 * HIDDEN_BIT;
}

value smelt_reduce_angle(value real) {
  if (may_be_rounded(real)) return real;
  size_t bits = smelt_integer_bits(numerator_of(real)) + SPARE_BITS;
  if (!smelt_has_room_to_compute(4 * bits / GMP_NUMB_BITS)) return smelt_fail_out_of_memory();
  // These are multiples of 2^-bits. The angle becomes ((angle + pi) mod 2 pi) - pi.
  mpz_t pi, turn, angle;
  mpz_inits(pi, turn, angle, NULL);
  compute_pi(pi, bits);
  mpz_mul_2exp(turn, pi, 1);
  mpz_mul_2exp(angle, MPZ_OF(numerator_of(real)), bits);
  mpz_fdiv_q(angle, angle, MPZ_OF(denominator_of(real)));
  mpz_add(angle, angle, pi);
  mpz_fdiv_r(angle, angle, turn);
  mpz_sub(angle, angle, pi);
  value reduced = smelt_integer_from_mpz(angle);
  mpz_clears(pi, turn, angle, NULL);
  if (reduced == FAILED) return FAILED;
  int64_t twos = 0;
  double scaled = smelt_rational_to_scaled_double(reduced, &twos);
  return make_flonum(scalbln(scaled, twos - (int64_t)bits));
}
