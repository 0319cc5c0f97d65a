// What the optimizer knows about a value.
#ifndef SMELT_IR_TYPE_H
#define SMELT_IR_TYPE_H

#include "primitives/primitive.h"

// Evidence about numbers. A value from `read` can be anything, yet is probably like those that it
// is mixed with. Hints choose which fast path to make, and are never relied on.
typedef enum { HINT_FIXNUM = 1, HINT_FLONUM = 2, HINT_COMPLEX = 4 } Hint;

// What is certain of the numbers among some values. It says nothing of the other values.
typedef enum {
  TRAIT_WORD = 1,          // the exact integers are from 0 to 2^64 - 1
  TRAIT_NOT_NEGATIVE = 2,  // no real number is negative or is -0.0, although one may be a NaN
  TRAIT_EXACT_IS_ZERO = 4, // the only exact number is 0
} Trait;

typedef struct {
  KindSet kinds; // none, if no value ever arrives
  value record;  // the type of the records among the values if they have just one, or else 0
  unsigned hints;
  unsigned traits; // to be read through `traits_of`
} Type;

#define KINDS_INTEGER (KINDS(FIXNUM) | KINDS(BIGNUM))

#define KINDS_IMMEDIATE                                                                            \
  (KINDS(FIXNUM) | KINDS(BOOLEAN) | KINDS_FALSE | KINDS(NIL) | KINDS(CHAR) | KINDS(SYMBOL) |       \
   KINDS(EOF) | KINDS(UNSPECIFIED) | KINDS(MARKER))

// A flonum is in neither set, since only some are immediate.
#define KINDS_IN_HEAP (KINDS_ANY & ~KINDS_IMMEDIATE & ~KINDS(FLONUM))

#define ANY_TYPE ((Type){.kinds = KINDS_ANY})

static inline bool is_only(Type type, KindSet kinds) { return (type.kinds & ~kinds) == 0; }
static inline bool is_exactly(Type type, KindSet kinds) { return type.kinds == kinds; }
static inline bool is_same_type(Type left, Type right) {
  return left.kinds == right.kinds && left.record == right.record && left.hints == right.hints &&
         left.traits == right.traits;
}
static inline Type narrow_type(Type type, KindSet kinds) {
  type.kinds &= kinds;
  return type;
}

Type type_of_constant(value constant);

// Its traits, with those that follow from them and from its kinds.
unsigned traits_of(Type type);
static inline bool has_trait(Type type, Trait trait) { return traits_of(type) & trait; }

// Whether the values are all words, and whether they are besides all fixnums.
static inline bool is_word_type(Type type) {
  return type.kinds && is_only(type, KINDS_INTEGER) && has_trait(type, TRAIT_WORD);
}
static inline bool is_index_type(Type type) {
  return is_exactly(type, KINDS(FIXNUM)) && has_trait(type, TRAIT_WORD);
}
// Whether they are words of which some may be too large for a fixnum.
static inline bool is_wide_word_type(Type type) {
  return type.kinds & KINDS(BIGNUM) && is_word_type(type);
}

// How C can best hold the values.
static inline Representation best_representation(Type type) {
  return is_exactly(type, KINDS(FLONUM)) ? AS_DOUBLE : is_wide_word_type(type) ? AS_WORD : AS_VALUE;
}

static inline Type type_of_kinds(KindSet kinds) {
  Type type = {.kinds = kinds};
  if (kinds == KINDS(FLONUM)) type.hints = HINT_FLONUM;
  if (kinds == KINDS(COMPLEX)) type.hints = HINT_COMPLEX;
  if (kinds & KINDS(FIXNUM) && is_only(type, KINDS(FIXNUM) | KINDS(BIGNUM) | KINDS(EOF)))
    type.hints = HINT_FIXNUM;
  return type;
}

static inline Type join_types(Type left, Type right) {
  Type joined = {.kinds = left.kinds | right.kinds, .hints = left.hints | right.hints};
  if (left.traits | right.traits && joined.kinds & KINDS_REAL)
    joined.traits = traits_of(left) & traits_of(right);
  if (!(left.kinds & KINDS(RECORD)))
    joined.record = right.kinds & KINDS(RECORD) ? right.record : 0;
  else if (!(right.kinds & KINDS(RECORD)) || left.record == right.record)
    joined.record = left.record;
  return joined;
}

typedef enum { ANSWER_NO, ANSWER_YES, ANSWER_MAYBE } Answer;

// Whether the values are of these kinds; whether they are records of this type.
Answer has_kinds(Type type, KindSet kinds);
Answer has_record_type(Type type, value record_type);
Answer passes_test(Type type, TypeName test);

#endif
