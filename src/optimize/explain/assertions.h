// Checking the final code against what `assert-optimized` asks of it (docs/speed.md).
#ifndef SMELT_OPTIMIZE_EXPLAIN_ASSERTIONS_H
#define SMELT_OPTIMIZE_EXPLAIN_ASSERTIONS_H

#include "ir/ir.h"

// A property that does not hold.
typedef struct {
  Position position; // of the assertion
  Property property;
  const char *message;
  Position cause;
  // If not 0, the property does hold if the C compiler vectorizes the kernel with this id.
  unsigned kernel;
} Breach;
typedef ARRAY(Breach) Breaches;

// For a program that has been through all its passes. The result is in the order of the source. A
// property has at most one certain breach, which comes after those that depend on a kernel.
Breaches find_breaches(Program *program);

#endif
