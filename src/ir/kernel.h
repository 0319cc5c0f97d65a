// A kernel: one trip of an inner loop without its branches, in a form that C compilers vectorize.
// optimize/loops/kernels.c makes it, and emit/kernel.c prints it as the body of a C function.
//
// Its values are called lanes, since each stands for one value in every lane of a vector register.
// Unlike nodes they have no effects and cannot fail. Loads read what was there before the trip, and
// the stores all come after it. Where a trip would leave its fast path, a lane rejects it, and then
// the kernel leaves that trip to the ordinary loop.
#ifndef SMELT_IR_KERNEL_H
#define SMELT_IR_KERNEL_H

#include "ir/ir.h"
#include "runtime/lanes.h"

// What a lane holds. Only a word has a tag, and it can be any value.
typedef enum { FORM_WORD, FORM_TRUTH, FORM_INTEGER, FORM_CHARACTER, FORM_REAL } Form;

// How a lane changes from trip to trip.
typedef enum { PACE_FIXED, PACE_LINEAR, PACE_VARYING } Pace;

typedef enum {
  LANE_GIVEN,   // the node `given`, which is a constant or a parameter of the kernel
  LANE_SCALAR,  // `primitive` on fixed operands, by its usual body
  LANE_PASSES,  // whether a fixed word passes the test of the type `first`
  LANE_LINEAR,  // the first operand, plus the second for each trip that is done
  LANE_CARRIED, // what its operand has become after the earlier trips; only a reduction uses it
  LANE_LOAD,    // from `cell`
  LANE_CONVERT, // its operand in another form
  // Its operand as an integer. The trip is rejected if the second operand is true and the first is
  // not a fixnum in this lane's range.
  LANE_ASSUME,
  LANE_APPLY,    // `primitive`, which is one of the few that emit/lanes.c knows
  LANE_ROUND,    // to single precision
  LANE_RANK,     // an integer that is ordered as the real operand is, unless that is a NaN or -0.0
  LANE_HAS_BITS, // whether the word, under the mask `first`, is `second`
  LANE_OUTSIDE,  // whether the integer is below `first` or above `second`
  LANE_NOT,
  LANE_BOTH,
  LANE_EITHER,
  LANE_SELECT, // the second operand if the first is true, or else the third
  // These two have no value.
  LANE_REJECT,  // if the operand is true
  LANE_CONFINE, // stops before the first operand leaves the range from the second to the third
} LaneOp;

// The C type of a varying lane. That of a truth is the type of what was compared.
typedef struct {
  unsigned bits;
  bool is_signed;
  bool is_tagged; // an integer that is kept as a fixnum, as in the vector that it came from
} Width;

enum { LANE_OPERANDS_MAX = 3 };

typedef struct Lane {
  LaneOp op;
  Form form;
  struct Lane *operands[LANE_OPERANDS_MAX]; // NULL after the last
  const Primitive *primitive;
  Node *given;
  const struct Cell *cell;
  int64_t first, second;

  unsigned number; // its place in the kernel
  Pace pace;
  const Node *source; // the operation of the loop that it was made for
  bool is_carried;    // it depends on a LANE_CARRIED
  KindSet kinds;      // for a load of a word: what it can be
  int64_t must_fit;   // if not 0, its magnitude must be shown to be below this

  // The values that it has in a trip that is not rejected; 0 and 1 for a truth. For a lane that is
  // not varying, the kernel tests this range before it starts.
  int64_t low, high;
  Width width;
} Lane;
typedef ARRAY(Lane *) Lanes;

// The element of an array that a trip loads or stores.
typedef struct Cell {
  const Node *access; // the first
  Lane *array;
  Lane *base, *step; // of its index
  Form form;
  Width width;
  Lane *before; // its LANE_LOAD
  Lane *after;  // what the trip leaves there, or NULL if it stores nothing
  // The trip may load it after a store to another cell, so the two must not be the same element.
  bool is_read_late;
} Cell;

// A variable that each trip combines with a term, by an operation whose order does not matter.
typedef struct {
  Lane *carried;
  PrimitiveId id; // on fixnums; the terms of a real variable are ranks
  Lane *term;
  int64_t mask; // what is kept of a sum
  Width width;  // of the result of one stretch
} Reduction;

// Its function takes what the lanes are given. It returns the `stepped` lanes and then the
// reductions, as they are after the trips that it has done. For a real variable it returns only the
// least or greatest term, which unlike the variable is known to need no allocation.
typedef struct Kernel {
  Lanes lanes; // each after its operands
  ARRAY(Cell *) cells;
  Lanes stepped; // the counter, and the other variables that change by a constant
  ARRAY(Reduction) reductions;
  Lane *bound;
  bool reaches_bound; // there is a trip in which the counter equals it
  bool is_search;     // a trip may leave the loop in the ordinary course of things
} Kernel;

static inline bool is_constant_lane(const Lane *lane) {
  return lane->op == LANE_GIVEN && lane->given->op == OP_CONSTANT;
}
static inline bool is_known_integer(const Lane *lane) {
  return is_constant_lane(lane) && lane->form == FORM_INTEGER;
}
static inline int64_t known_integer(const Lane *lane) {
  return fixnum_value(lane->given->constant);
}

static inline bool is_integral(const Lane *lane) {
  return lane->form == FORM_INTEGER || lane->form == FORM_CHARACTER;
}

static inline bool applies(const Lane *lane, PrimitiveId id) {
  return (lane->op == LANE_APPLY || lane->op == LANE_SCALAR) && lane->primitive->id == id;
}

static inline Form form_of_type(TypeName type) {
  KindSet kinds = type_descriptions[type].kinds;
  return kinds == KINDS(FIXNUM)   ? FORM_INTEGER
         : kinds == KINDS(CHAR)   ? FORM_CHARACTER
         : kinds == KINDS(FLONUM) ? FORM_REAL
                                  : FORM_WORD;
}

static inline TypeName array_type(const Cell *cell) {
  return cell->access->primitive->arguments[0];
}

// Whether one of the cells is stored, and the two could be in the same array.
static inline bool may_collide(const Cell *stored, const Cell *other) {
  return stored->after && stored != other && array_type(stored) == array_type(other);
}

static inline bool is_read_first(const Cell *cell) { return !cell->after && !cell->is_read_late; }

#define FOR_EACH_OPERAND(used, lane)                                                               \
  for (Lane *const *used##_at = (lane)->operands, *used;                                           \
       used##_at < (lane)->operands + LANE_OPERANDS_MAX && (used = *used##_at); used##_at++)

#endif
