#include "runtime/data/hash.h"

#include "runtime/data/numeric_vector.h"
#include "runtime/data/pair.h"
#include "runtime/data/vector.h"
#include "runtime/memory/identity.h"
#include "runtime/text/string.h"
#include "runtime/text/symbol.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

static uint64_t combine(uint64_t state, uint64_t part) {
  unsigned __int128 product = (unsigned __int128)(state ^ part) * 0xD6E8FEB86659FD93U;
  return ((uint64_t)product ^ (uint64_t)(product >> 64)) + 1;
}

static uint64_t digest_bytes(const void *bytes, size_t length, uint64_t state) {
  return combine(state, XXH3_64bits(bytes, length));
}

// A wide string may equal a narrow one, so its low bytes are hashed as a narrow one's would be, in
// pieces that fit a buffer. The high bytes count only where they are not zero.
static uint64_t digest_string(value string) {
  enum { PIECE = 256 };
  uint64_t state = KIND_STRING;
  for (size_t start = 0, length = object_length(string); start < length; start += PIECE) {
    size_t count = length - start < PIECE ? length - start : PIECE;
    if (string_is_narrow(string)) {
      state = digest_bytes(narrow_chars(string) + start, count, state);
      continue;
    }
    uint8_t low_bytes[PIECE];
    for (size_t index = 0; index < count; index++) {
      uint32_t code = wide_chars(string)[start + index];
      low_bytes[index] = (uint8_t)code;
      if (code > LATIN_1_MAX) state = combine(state, code);
    }
    state = digest_bytes(low_bytes, count, state);
  }
  return state;
}

static uint64_t digest_raw(value object) {
  return digest_bytes(object_data(object), raw_bytes(header_of(object)), header_of(object));
}

static uint64_t digest_numeric_vector(value vector) {
  if (!is_float_vector(vector)) return digest_raw(vector);
  uint64_t state = header_of(vector);
  for (size_t index = 0; index < object_length(vector); index++)
    state = combine(state, smelt_float_element_bits(vector, index));
  return state;
}

static uint64_t digest_eqv(value object) {
  switch (kind_of(object)) {
  case KIND_FLONUM: return canonical_bits(flonum_value(object));
  case KIND_BIGNUM: return digest_raw(object);
  case KIND_RATIO:
  case KIND_COMPLEX:
    return combine(combine(header_of(object), digest_eqv(object_slots(object)[0])),
                   digest_eqv(object_slots(object)[1]));
  default: return is_pointer(object) ? smelt_identity(object) : bits_of(object);
  }
}

// Data may be circular, so the walk is cut off at a number of steps and at a depth. It sees the
// data as a tree, and so stops at the same place in any two that are equal.
enum { STEPS_MAX = 4096, DEPTH_MAX = 64 };

typedef struct {
  int steps;
  bool goes_by_names;
} Walk;

static uint64_t digest_name(value symbol) {
  SymbolName name = smelt_symbol_name(symbol);
  return digest_bytes(name.bytes, name.length, KIND_SYMBOL);
}

static uint64_t digest_equal(value object, Walk *walk, int depth) {
  if (is_string(object)) return digest_string(object);
  if (is_pair(object) || is_vector(object)) {
    uint64_t state = tag_of(object);
    if (depth == DEPTH_MAX) return state;
    if (is_vector(object)) {
      for (size_t index = 0; index < vector_count(object) && --walk->steps > 0; index++)
        state = combine(state, digest_equal(vector_slots(object)[index], walk, depth + 1));
      return state;
    }
    for (; is_pair(object); object = cdr(object)) {
      if (--walk->steps <= 0) return state;
      state = combine(state, digest_equal(car(object), walk, depth + 1));
    }
    return combine(state, digest_equal(object, walk, depth + 1));
  }
  if (is_symbol(object)) return walk->goes_by_names ? digest_name(object) : bits_of(object);
  if (!is_pointer(object)) return digest_eqv(object);
  return smelt_numeric_type(kind_of(object)) ? digest_numeric_vector(object) : digest_eqv(object);
}

uint32_t smelt_hash_object(Equivalence equivalence, value object) {
  Walk walk = {STEPS_MAX, false};
  switch (is_pointer(object) ? equivalence : EQUIVALENCE_EQV) {
  case EQUIVALENCE_EQ: return hash_counter(smelt_identity(object));
  case EQUIVALENCE_EQV: return hash_counter(digest_eqv(object));
  default: return hash_word(digest_equal(object, &walk, 0));
  }
}

uint32_t smelt_lasting_hash(Equivalence equivalence, value object) {
  if (is_symbol(object)) return hash_word(digest_name(object));
  if (equivalence == EQUIVALENCE_EQ || !is_pointer(object))
    return smelt_hash_object(equivalence, object);
  return hash_word(digest_equal(object, &(Walk){STEPS_MAX, true}, 0));
}
