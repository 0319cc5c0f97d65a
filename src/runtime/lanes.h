// What the loops of vectorized kernels use (emit/kernel.c). None of it branches inside a loop.
#ifndef SMELT_RUNTIME_LANES_H
#define SMELT_RUNTIME_LANES_H

#include "runtime/data/vector.h"
#include "runtime/numbers/flonum.h"

// Plain AVX-512 cannot work on bytes or multiply words, so the widest version asks for more. GCC
// can inline into that version only what is compiled for the baseline processor.
#if !defined(__x86_64__) || defined(SMELT_NATIVE)
#define KERNEL
#elif defined(__clang__)
#define KERNEL __attribute__((target_clones("avx512bw", "avx2", "default")))
#elif __GNUC__ >= 12 && defined(__k8__)
#define KERNEL __attribute__((target_clones("arch=x86-64-v4", "avx2", "default")))
#else
#define KERNEL __attribute__((target_clones("avx512f", "avx2", "default")))
#endif

// Comes before a loop whose arrays have been found not to overlap in a way that matters.
#ifdef __clang__
#define INDEPENDENT_TRIPS _Pragma("clang loop vectorize(assume_safety)")
#else
#define INDEPENDENT_TRIPS _Pragma("GCC ivdep")
#endif

enum {
  // The trips that are checked together.
  KERNEL_STRETCH = 4096,
  // The same if their data is read again for the stores, and so should stay in the first cache.
  KERNEL_STORING_STRETCH = 1024,
  // A stretch that is rejected is tried again in shorter pieces, down to this many trips.
  KERNEL_STRETCH_MIN = 64,
  // Fewer trips than this do not repay the call.
  KERNEL_TRIPS_MIN = 12,
  // A sum of this many bits stays a fixnum through a stretch of terms that have this many.
  KERNEL_SUM_BITS = 59,
  KERNEL_TERM_BITS = 46,
};

// GCC multiplies the odds of the tests before a loop, and does not vectorize one that then seems
// cold. After a few dozen tests, the odds of `UNLIKELY` would be too short.
#define HARDLY_EVER(condition) __builtin_expect_with_probability(!!(condition), 0, 0.9999)

INLINE int64_t fewer(int64_t left, int64_t right) { return left < right ? left : right; }

INLINE int64_t shorter_stretch(int64_t trips) {
  return (trips / 4 + KERNEL_STRETCH_MIN - 1) & -KERNEL_STRETCH_MIN;
}

// For how many of the trips `base + step * trip` stays from `low` to `high`.
INLINE int64_t trips_within(int64_t trips, int64_t base, int64_t step, int64_t low, int64_t high) {
  if (HARDLY_EVER(base < low) || HARDLY_EVER(base > high)) return 0;
  return step ? fewer(trips, ((step > 0 ? high : low) - base) / step + 1) : trips;
}

// The elements of one array that the trips of a kernel visit.
typedef struct {
  int64_t base, step;
} Walk;

// How many of the trips can run side by side, if one walk stores and the other is in the same
// array. `is_read_first` if the other only loads, and does so before the store of its own trip.
INLINE int64_t trips_apart(int64_t trips, Walk stored, Walk other, bool is_read_first) {
  if (stored.step == other.step) {
    if ((stored.base - other.base) % stored.step) return trips;
    // The other walk comes to an element this many trips after it was stored.
    int64_t distance = (stored.base - other.base) / stored.step;
    return distance <= 0 && is_read_first ? trips : fewer(trips, __builtin_labs(distance));
  }
  int64_t stored_reach = stored.step * (trips - 1);
  int64_t other_reach = other.step * (trips - 1);
  bool are_apart = stored.base - fewer(0, -stored_reach) < other.base + fewer(0, other_reach) ||
                   other.base - fewer(0, -other_reach) < stored.base + fewer(0, stored_reach);
  return are_apart ? trips : 0;
}

// Vectors that straddle cache lines are slow, so a long loop first goes as far as the next line.
// That repays the single trips only over many lines. The result is the first stretch's length.
INLINE int64_t trips_to_align(const void *first, int64_t element_bytes, int64_t stretch) {
  enum { LINE_BYTES = 64, LINES_PER_TRIP = 2 };
  int64_t trips = (int64_t)(-(uintptr_t)first % LINE_BYTES) / element_bytes;
  int64_t per_line = LINE_BYTES / element_bytes;
  return trips && stretch >= LINES_PER_TRIP * per_line * per_line ? trips : stretch;
}

// A choice between integers or bits. From `?:` the C compiler would make a branch, and move loads
// and arithmetic under it, where it then may not run them for all lanes.
#define BLEND(type, test, yes, no) ((type)((no) ^ (((yes) ^ (no)) & (type) - (type)(test))))

// C compilers know these as single operations.
#define LEAST(left, right) ((left) < (right) ? (left) : (right))
#define GREATEST(left, right) ((left) > (right) ? (left) : (right))
#define MAGNITUDE(type, number) ((number) < 0 ? (type) - (type)(number) : (type)(number))

typedef union {
  float number;
  uint32_t bits;
} FloatBits;

INLINE uint32_t float_to_bits(float number) { return (FloatBits){.number = number}.bits; }
INLINE float float_from_bits(uint32_t bits) { return (FloatBits){.bits = bits}.number; }

// A rank is the bits of a number, with the order of the negative ones turned round. C compilers
// vectorize the maximum of integers, but not that of floating-point numbers.
#define REAL_LANES(real, width)                                                                    \
  INLINE real blend_##real(bool test, real yes, real no) {                                         \
    return real##_from_bits(                                                                       \
        BLEND(uint##width##_t, test, real##_to_bits(yes), real##_to_bits(no)));                    \
  }                                                                                                \
  INLINE real least_##real(real left, real right) {                                                \
    return blend_##real(__builtin_isnan(right), right, right < left ? right : left);               \
  }                                                                                                \
  INLINE real greatest_##real(real left, real right) {                                             \
    return blend_##real(__builtin_isnan(right), right, right > left ? right : left);               \
  }                                                                                                \
  INLINE int##width##_t turn_##real(int##width##_t bits) {                                         \
    return bits ^ (bits >> ((width)-1) & INT##width##_MAX);                                        \
  }                                                                                                \
  INLINE int##width##_t rank_of_##real(real number) {                                              \
    return turn_##real((int##width##_t)real##_to_bits(number));                                    \
  }                                                                                                \
  INLINE real real##_of_rank(int##width##_t rank) {                                                \
    return real##_from_bits((uint##width##_t)turn_##real(rank));                                   \
  }
REAL_LANES(float, 32)
REAL_LANES(double, 64)
#undef REAL_LANES

// The ways to write a maximum differ only on a NaN, and on which of two zeros they keep.
INLINE bool has_rank(double number) {
  return !__builtin_isnan(number) && rank_of_double(number) != -1;
}

INLINE bool fixnum_is_within_bits(value fixnum, value bits) {
  unsigned count = (unsigned)index_value(bits) % 60 + TAG_BITS;
  return (bits_of(fixnum) + ((uintptr_t)1 << count)) >> (count + 1) == 0;
}

#endif
