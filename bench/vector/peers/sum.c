// sum.scm by hand, with no checks.
#include "rounds.h"

static long sum(const long *v, long length) {
  long total = 0;
  for (long i = 0; i < length; i++) total += v[i];
  return total;
}

static long *numbers;

static long work(long index) {
  numbers[index] = index;
  return sum(numbers, size);
}

int main(int count, char **arguments) {
  read_arguments(count, arguments);
  numbers = allocate(sizeof *numbers);
  for (long i = 0; i < size; i++) numbers[i] = scattered(i, 2001) - 1000;
  return run_rounds(work);
}
