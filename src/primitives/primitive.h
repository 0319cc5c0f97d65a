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

// The kinds of state that a primitive can touch. Two operations can affect one another only if they
// share one.
enum {
  STATE_PAIRS = 1 << 0,
  STATE_VECTORS = 1 << 1,
  STATE_RECORDS = 1 << 2,
  STATE_BOXES = 1 << 3,
  STATE_BYTES = 1 << 4,  // the contents of strings, bytevectors and other numeric vectors
  STATE_SYSTEM = 1 << 5, // ports, the runtime's own variables, and the world outside the program
  STATE_OF_PRIMITIVES = (1 << 6) - 1,
};

// Where a row's flags hold the kinds of state that it reads, and those that it writes.
enum { READS_SHIFT = 16, WRITES_SHIFT = 24 };

// The optimizer asks about these through optimize/tools/effects.h.
typedef enum {
  // What a primitive does. A row must say all of it.
  PURE = 0,
  FRESH = 1 << 0,         // it allocates a result that has an identity
  ALLOCATES = 1 << 1,     // it may allocate, but nothing with an identity: a number, say
  RAISES = 1 << 2,        // it may return FAILED
  CONTROL = 1 << 3,       // it calls a procedure or unwinds, so it is compiled as a call
  EVALUATES = 1 << 4,     // it makes code at run time, so a program that can reach it is open
  INDEXED = 1 << 5,       // the engines check that argument 2 is an index into argument 1
  SEES_IDENTITY = 1 << 6, // like `eq?`, it can tell an object, or one within it, from a copy
  PINNED = 1 << 7,        // it must run where it stands, although the program sees no effect

  // Its result depends on state that can change. Plain READS stands for every kind of state, so it
  // is always safe, and the others tell the optimizer more.
  READS = STATE_OF_PRIMITIVES << READS_SHIFT,
  READS_PAIRS = STATE_PAIRS << READS_SHIFT,
  READS_VECTORS = STATE_VECTORS << READS_SHIFT,
  READS_RECORDS = STATE_RECORDS << READS_SHIFT,
  READS_BOXES = STATE_BOXES << READS_SHIFT,
  READS_BYTES = STATE_BYTES << READS_SHIFT,
  READS_SYSTEM = STATE_SYSTEM << READS_SHIFT,
  // It changes state, in the same way. It may also read what it changes.
  WRITES = STATE_OF_PRIMITIVES << WRITES_SHIFT,
  WRITES_PAIRS = STATE_PAIRS << WRITES_SHIFT,
  WRITES_VECTORS = STATE_VECTORS << WRITES_SHIFT,
  WRITES_RECORDS = STATE_RECORDS << WRITES_SHIFT,
  WRITES_BOXES = STATE_BOXES << WRITES_SHIFT,
  WRITES_BYTES = STATE_BYTES << WRITES_SHIFT,
  WRITES_SYSTEM = STATE_SYSTEM << WRITES_SHIFT,

  // What it promises. Leaving one of these out is always safe.
  FOLDS_LEFT = 1 << 8, // if (f a b) is this primitive, (f a b c) is (f (f a b) c)
  CHAINS = 1 << 9,     // if (f a b) is this primitive, (f a b c) is (f a b) and (f b c)
  RETRIES = 1 << 10,   // although it WRITES, it has had no effect if it fails for want of memory
  // It neither stores nor returns any pair, vector, box, record or procedure that it is given, or
  // one within those, except in an error. Type tests and generic arithmetic need not say so.
  BORROWS = 1 << 11,
  // It may be run where the program would not have run it, since it is safe on all arguments that
  // pass its checks. For generic arithmetic, those are the numbers on which it cannot fail.
  SPECULABLE = 1 << 12,
  // A kernel may run its body, which takes doubles, on several at once: it has no branch, and does
  // no harm on arguments that fail its guard. optimize/loops/lane_operations.c knows the others.
  VECTORIZES = 1 << 13,
  // It stores its last argument in an object through the write barrier, which the C compiler can
  // leave out if it is told that the argument is not a pointer.
  BARRIER = 1 << 14,
} PrimitiveFlag;

typedef enum {
  NO_PRIMITIVE,
#define PRIMITIVE(function, ...) PRIMITIVE_##function,
#include "primitives/primitives.def"
#undef PRIMITIVE
  PRIMITIVE_COUNT,
} PrimitiveId;

// How C holds a value.
typedef enum { AS_VALUE, AS_BOOL, AS_WORD, AS_DOUBLE } Representation;

// Whether it is a bare number, which the collector must not look at.
static inline bool is_raw_number(Representation representation) {
  return representation == AS_WORD || representation == AS_DOUBLE;
}

// How the body of a primitive takes an argument of this type.
static inline Representation representation_for(TypeName type) {
  return type == TYPE_FLONUM ? AS_DOUBLE : type == TYPE_WORD ? AS_WORD : AS_VALUE;
}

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
  // For one that the optimizer puts in the place of another: that one, which its errors name.
  PrimitiveId stands_for;
} Primitive;

extern const Primitive primitives[PRIMITIVE_COUNT];

static inline unsigned state_read(const Primitive *primitive) {
  return (primitive->flags & READS) >> READS_SHIFT;
}
static inline unsigned state_written(const Primitive *primitive) {
  return (primitive->flags & WRITES) >> WRITES_SHIFT;
}

// Whether all that it does is compute a result from its arguments, or fail. It can then be run at
// compile time.
static inline bool is_pure(const Primitive *primitive) {
  return !(primitive->flags & (READS | WRITES | FRESH | CONTROL | PINNED));
}

// Whether it gets a second try when it lacks room (runtime/control/retry.h).
static inline bool flags_allow_retry(unsigned flags) {
  return flags & RETRIES || (flags & (FRESH | RAISES | WRITES)) == (FRESH | RAISES);
}
static inline bool is_retried(const Primitive *primitive) {
  return flags_allow_retry(primitive->flags);
}

// Whether a custom port's handler does it in the primitive's place (runtime/ports/custom.h).
bool is_port_operation(const Primitive *primitive);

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
