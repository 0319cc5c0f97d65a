// What the loops of vectorized kernels use (emit/kernel.c). None of it branches.
#ifndef SMELT_RUNTIME_LANES_H
#define SMELT_RUNTIME_LANES_H

#include "runtime/data/vector.h"
#include "runtime/numbers/flonum.h"

#if defined(__x86_64__) && !defined(SMELT_NATIVE)
#define KERNEL __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define KERNEL
#endif

// The trips whose guards are looked at together. Their data stays in the first-level cache.
enum { KERNEL_STRETCH = 256 };

INLINE value kernel_guard(value test __attribute__((unused))) { return UNSPECIFIED; }

// Not an object, but as good as one for getting at element 0, which is the object's `count`.
INLINE value skip_elements(value object, int64_t count, Kind kind) {
  static const uint8_t element_bytes[] = {
#define OBJECT_KIND(name, layout, bytes) (bytes) ? (bytes) : sizeof(value),
#include "runtime/kinds.def"
#undef OBJECT_KIND
  };
  return (value)((char *)object + count * element_bytes[kind]);
}

// Vector stores that straddle cache lines are slow, so a long loop first goes as far as the next
// line. The arguments are from `skip_elements`, for the first two trips.
INLINE int64_t trips_to_align(value first, value second, int64_t trips) {
  enum { LINE_BYTES = 64, TRIPS_MIN = 256 };
  uintptr_t step = bits_of(second) - bits_of(first);
  uintptr_t address = (uintptr_t)object_data(first);
  return trips >= TRIPS_MIN && step - 1 < sizeof(value)
             ? (int64_t)((-address % LINE_BYTES) >> __builtin_ctzl(step))
             : trips;
}

INLINE value vector_set_immediate(value vector, value index, value element) {
  return *vector_slot(vector, index) = element;
}

// These are for terms that cannot be products, and so need no barrier against fusing. Without one,
// the C compiler can add elements of f32vectors as floats, twice as many at a time.
INLINE double add_plain_terms(double left, double right) { return left + right; }
INLINE double subtract_plain_terms(double left, double right) { return left - right; }

INLINE bool are_within_bits(value left, value right, unsigned bits) {
  uintptr_t half = (uintptr_t)1 << (bits + TAG_BITS);
  return ((bits_of(left) + half) | (bits_of(right) + half)) >> (bits + TAG_BITS + 1) == 0;
}
INLINE bool fixnum_is_within_bits(value fixnum, value bits) {
  return are_within_bits(fixnum, fixnum, (unsigned)index_value(bits) % 60);
}
INLINE bool have_room_to_add(value left, value right) { return are_within_bits(left, right, 58); }
INLINE bool have_room_to_multiply(value left, value right) {
  return are_within_bits(left, right, 29);
}

#endif
