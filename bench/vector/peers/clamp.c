// clamp.scm by hand, with no checks.
#include "rounds.h"

static void clamp(long *to, const long *from, long length, long low, long high) {
  for (long i = 0; i < length; i++) {
    long x = from[i];
    to[i] = x < low ? low : x > high ? high : x;
  }
}

static long *numbers;
static long *clamped;

static long work(long index) {
  clamp(clamped, numbers, size, -index, index);
  return clamped[index];
}

int main(int count, char **arguments) {
  read_arguments(count, arguments);
  numbers = allocate(sizeof *numbers);
  for (long i = 0; i < size; i++) numbers[i] = scattered(i, 2001) - 1000;
  clamped = allocate(sizeof *clamped);
  for (long i = 0; i < size; i++) clamped[i] = scattered(i, 2001) - 1000;
  return run_rounds(work);
}
