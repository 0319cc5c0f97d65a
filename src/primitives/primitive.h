// The description of a primitive: one row of primitives.def.
#ifndef SMELT_PRIMITIVES_PRIMITIVE_H
#define SMELT_PRIMITIVES_PRIMITIVE_H

#include "runtime/object.h"
#include "support/arena.h"

// A set of kinds, a bit each. #f has a bit of its own, so KINDS(BOOLEAN) stands for #t alone.
typedef uint64_t KindSet;
#define KINDS(name) ((KindSet)1 << KIND_##name)
#define KINDS_FALSE ((KindSet)1 << KIND_COUNT)
#define KINDS_ANY ((KINDS_FALSE << 1) - 1)
#define KINDS_REAL (KINDS(FIXNUM) | KINDS(BIGNUM) | KINDS(RATIO) | KINDS(FLONUM))
// The numeric vectors are neighbours, from KIND_BYTEVECTOR to KIND_F64VECTOR.
#define KINDS_NUMERIC_VECTOR (2 * KINDS(F64VECTOR) - KINDS(BYTEVECTOR))

typedef enum {
#define TYPE(name, ...) TYPE_##name,
#include "primitives/types.def"
#undef TYPE
  TYPE_COUNT,
} TypeName;

typedef struct {
  const char *description;
  const char *test_name;
  bool (*test)(value);
  KindSet kinds;
  bool is_narrower; // being of one of the kinds is not enough to pass the test
} TypeDescription;

extern const TypeDescription type_descriptions[TYPE_COUNT];

typedef enum {
  PURE = 0,               // with none of the next five, it is run at compile time on constants
  READS = 1 << 0,         // its result depends on state that can change
  WRITES = 1 << 1,        // it has an effect
  FRESH = 1 << 2,         // it allocates a result that has an identity
  CONTROL = 1 << 3,       // it calls a procedure or unwinds, so it is compiled as a call
  INDEXED = 1 << 4,       // the engines check that argument 2 is an index into argument 1
  ALLOCATES = 1 << 5,     // it may allocate, but nothing with an identity: a number, say
  RAISES = 1 << 6,        // it may return FAILED
  FOLDS_LEFT = 1 << 7,    // if (f a b) is this primitive, (f a b c) is (f (f a b) c)
  CHAINS = 1 << 8,        // if (f a b) is this primitive, (f a b c) is (f a b) and (f b c)
  SEES_IDENTITY = 1 << 9, // like `eq?`, it can tell an object, or one within it, from a copy
  RETRIES = 1 << 10,      // although it WRITES, it has had no effect if it fails for want of memory
  EVALUATES = 1 << 15,    // it makes code at run time, so a program that can reach it is open
} PrimitiveFlag;

typedef enum {
  NO_PRIMITIVE,
#define PRIMITIVE(function, ...) PRIMITIVE_##function,
#include "primitives/primitives.def"
#undef PRIMITIVE
  PRIMITIVE_COUNT,
} PrimitiveId;

// How C holds a value.
typedef enum { AS_VALUE, AS_BOOL, AS_DOUBLE } Representation;

enum { PRIMITIVE_ARGUMENTS_MAX = 6 };

typedef struct {
  PrimitiveId id;
  const char *name;
  const char *function_name;
  TypeName result;
  Representation returns;
  bool is_variadic;
  unsigned argument_count;
  TypeName arguments[PRIMITIVE_ARGUMENTS_MAX];
  unsigned flags;
  // Runs the body on arguments that have passed their checks.
  value (*call)(size_t count, const value *arguments);

  // For a predicate: the type whose test it is. TYPE_ANY for none.
  TypeName tests;
  // For generic arithmetic: the primitives that give the same result, without failing, when all
  // the arguments are fixnums or all are flonums...
  PrimitiveId on_fixnums, on_flonums;
  // ...provided that this predicate, if there is one, holds of the arguments. It is a field of the
  // specialized primitive: "the sum fits", "the divisor is not zero", "the radicand is positive".
  PrimitiveId guard;
} Primitive;

extern const Primitive primitives[PRIMITIVE_COUNT];

// Whether it gets a second try when it lacks room (runtime/control/retry.h).
static inline bool flags_allow_retry(unsigned flags) {
  return flags & RETRIES || (flags & (FRESH | RAISES | WRITES)) == (FRESH | RAISES);
}
static inline bool is_retried(const Primitive *primitive) {
  return flags_allow_retry(primitive->flags);
}

// NULL if there is none.
const Primitive *find_primitive(const char *name);

// The predicate that makes this test, or NO_PRIMITIVE.
PrimitiveId predicate_for(TypeName test);

// What an error says was expected, for the two checks that have no TypeDescription.
extern const char *const index_description;
const char *describe_record_type(Arena *arena, value type);

// FAILED if the arguments do not pass the row's checks, with an error that names `operation`.
value check_arguments(const Primitive *primitive, const char *operation, const value *given);
// Checks the arguments, whose number must be right, and runs the body. The result may be FAILED.
value apply_primitive(const Primitive *primitive, size_t given_count, const value *given);

#endif
