#include "runtime/control/watch.h"

enum { BIT_COUNT = 60 }; // so that any set of them is a fixnum

uint64_t smelt_replaced_bits;

// Code that has the name's former bit stays right, since a bit is never cleared.
uint64_t smelt_watch_name(uint64_t *watch) {
  static unsigned next;
  for (unsigned tries = 0; tries < BIT_COUNT && !(*watch & ~smelt_replaced_bits); tries++)
    *watch = (uint64_t)1 << (next++ % BIT_COUNT);
  return *watch;
}
