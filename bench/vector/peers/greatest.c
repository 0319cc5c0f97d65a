// greatest.scm by hand, with no checks.
#include "rounds.h"

static int32_t greatest(const int32_t *v, long length) {
  int32_t best = v[0];
  for (long i = length - 1; i >= 0; i--) best = v[i] > best ? v[i] : best;
  return best;
}

static int32_t *numbers;

static long work(long index) {
  numbers[index] = (int32_t)index;
  return greatest(numbers, size);
}

int main(int count, char **arguments) {
  read_arguments(count, arguments);
  numbers = allocate(sizeof *numbers);
  for (long i = 0; i < size; i++) numbers[i] = (int32_t)(scattered(i, 2001) - 1000);
  return run_rounds(work);
}
