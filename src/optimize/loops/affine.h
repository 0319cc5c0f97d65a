// Values in a loop nest as polynomials in its invariants, linear in its trip counters.
//
// The counter of a loop runs from 0. In (+ (- i 1) (* (- j 1) n)), with i and j counting from 1 in
// the loops numbered 1 and 0, the value is  t1 + n t0.
#ifndef SMELT_OPTIMIZE_LOOPS_AFFINE_H
#define SMELT_OPTIMIZE_LOOPS_AFFINE_H

#include "optimize/loops/induction.h"

enum { DEGREE_MAX = 4, NO_COUNTER = -1 };

typedef struct {
  int64_t coefficient;
  int counter; // the number of a loop, or NO_COUNTER
  unsigned degree;
  Node *factors[DEGREE_MAX]; // invariants, in order of their ids
} Term;

typedef struct {
  ARRAY(Term) terms;
} Polynomial;

// One loop of a nest.
typedef struct {
  const Loop *loop;
  Counting counting;
  int outer;            // the number of the loop around it, or NO_COUNTER
  Polynomial *distance; // from the first value tested to the bound
  Polynomial *step;
} Level;

typedef struct {
  Program *program;
  Arena arena;
  ARRAY(Level) levels; // outer loops first
  Map polynomials;     // for the nodes of the nest that are in `affine`
  Map rejected;        // the nodes found not to be polynomials, lest they be tried again and again
  Nodes affine;        // the nodes that will be computed from the counters instead
} Nest;

// NULL if the value is not such a polynomial everywhere in `user`. Otherwise the node, and those
// that it is computed from, are added to `affine`.
Polynomial *polynomial_of(Nest *nest, Node *node, const Block *user);

// These give NULL if either is NULL, or the result is too large.
Polynomial *multiply_polynomials(Nest *nest, const Polynomial *left, const Polynomial *right);
Polynomial *add_polynomials(Nest *nest, const Polynomial *left, const Polynomial *right,
                            int64_t right_sign);
// The terms with this counter, without it.
Polynomial *coefficient_of(Nest *nest, const Polynomial *polynomial, int counter);
bool has_counters(const Polynomial *polynomial);

// Appends unchecked fixnum operations that compute a polynomial with no counters.
Node *compute_polynomial(Program *program, Block *block, const Origin *origin,
                         const Polynomial *polynomial);
// Appends one unchecked fixnum operation, unless a constant operand makes it needless.
Node *compute(Program *program, Block *block, const Origin *origin, PrimitiveId id, Node *left,
              Node *right);

#endif
