// extremes.scm by hand, with no checks.
#include "rounds.h"

static long spread(const long *v, long length) {
  long least = v[0];
  long greatest = v[0];
  for (long i = 0; i < length; i++) {
    if (v[i] < least) least = v[i];
    if (v[i] > greatest) greatest = v[i];
  }
  return greatest - least;
}

static long *numbers;

static long work(long index) {
  numbers[index] = index;
  return spread(numbers, size);
}

int main(int count, char **arguments) {
  read_arguments(count, arguments);
  numbers = allocate(sizeof *numbers);
  for (long i = 0; i < size; i++) numbers[i] = scattered(i, 2001) - 1000;
  return run_rounds(work);
}
