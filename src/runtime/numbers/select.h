// Choosing between two values by a comparison, with no branch (optimize/control/select.c). Given
// the choice, C compilers for x86-64 often make a branch of it again, so there it is in assembly.
#ifndef SMELT_RUNTIME_NUMBERS_SELECT_H
#define SMELT_RUNTIME_NUMBERS_SELECT_H

#include "runtime/numbers/fixnum_operations.h"

INLINE value fixnum_select(value left, value right, value if_less, value otherwise) {
#ifdef __x86_64__
  __asm__("cmp %2, %1; cmovl %3, %0"
          : "+r"(otherwise)
          : "r"(left), "r"(right), "r"(if_less)
          : "cc");
  return otherwise;
#else
  return fixnum_less(left, right) ? if_less : otherwise;
#endif
}

INLINE value flonum_select(double left, double right, value if_less, value otherwise) {
#ifdef __x86_64__
  // The comparison is left to the C compiler, which
  // knows which encoding goes with the code around it.
  __asm__("test %1, %1; cmovnz %2, %0"
          : "+r"(otherwise)
          : "q"((bool)(left < right)), "r"(if_less)
          : "cc");
  return otherwise;
#else
  return left < right ? if_less : otherwise;
#endif
}

#endif
