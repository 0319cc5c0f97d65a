// Hash functions that agree with `eq?`, `eqv?` and `equal?`. A hash has 32 bits, of which the high
// ones are the best mixed. All three functions give an immediate the same hash.
#ifndef SMELT_RUNTIME_DATA_HASH_H
#define SMELT_RUNTIME_DATA_HASH_H

#include "runtime/numbers/flonum.h"

// The order is known to lib/smelt/private/tables.sld.
typedef enum { EQUIVALENCE_EQ, EQUIVALENCE_EQV, EQUIVALENCE_EQUAL } Equivalence;

// Multiplying by 2^64 over the golden ratio spreads neighbouring numbers as evenly as can be.
INLINE uint32_t hash_word(uint64_t word) { return (uint32_t)(word * 0x9E3779B97F4A7C15U >> 32); }

// Keys that count up, as identities do too, are often used in that order. A group of neighbours
// therefore shares the high bits of its hashes, which keeps them together in a table's index, and
// the low bits tell them apart.
enum { NEIGHBOURS = 16 };
INLINE uint32_t hash_counter(uint64_t count) {
  return (hash_word(count / NEIGHBOURS) & -(uint32_t)NEIGHBOURS) | (uint32_t)(count % NEIGHBOURS);
}

// Rotating the tag away makes consecutive fixnums, characters and symbols close neighbours. The
// high half is folded in for flonums, whose low bits are often all zero.
INLINE uint32_t hash_immediate(value object) {
  uint64_t word = bits_of(object) >> TAG_BITS | bits_of(object) << (64 - TAG_BITS);
  return hash_counter(word ^ word >> 32);
}

// Whether every equivalence tells the object from all that have other bits.
INLINE bool is_known_by_its_bits(value object) {
  return !is_pointer(object) && !UNLIKELY(is_nan_value(object));
}

// For any other object.
uint32_t smelt_hash_object(Equivalence equivalence, value object);

INLINE uint32_t hash_of(Equivalence equivalence, value object) {
  return is_known_by_its_bits(object) ? hash_immediate(object)
                                      : smelt_hash_object(equivalence, object);
}

INLINE value hash_with(value equivalence, value object) {
  return make_index(hash_of((Equivalence)index_value(equivalence), object));
}

// A program takes these modulo some size, so they have their best bits at the low end.
INLINE value public_hash(uint32_t hash) { return make_index(__builtin_bswap32(hash_word(hash))); }

// A program may keep a hash and let go of the object, which a table never does. A symbol that is
// freed comes back under another number, so these hashes go by its name.
uint32_t smelt_lasting_hash(Equivalence equivalence, value object);
INLINE value lasting_hash(Equivalence equivalence, value object) {
  return public_hash(is_known_by_its_bits(object) && !is_symbol(object)
                         ? hash_immediate(object)
                         : smelt_lasting_hash(equivalence, object));
}
INLINE value hash_eq(value object) { return lasting_hash(EQUIVALENCE_EQ, object); }
INLINE value hash_equal(value object) { return lasting_hash(EQUIVALENCE_EQUAL, object); }
INLINE value hash_string(value string) { return public_hash(hash_of(EQUIVALENCE_EQUAL, string)); }

// Whether a walk through the pairs and vectors of the object would never end.
bool smelt_is_circular(value object);

#endif
