// count-above.scm by hand, with no checks.
#include "rounds.h"

static int count_above(const int32_t *v, long length, int32_t threshold) {
  int count = 0;
  for (long i = 0; i < length; i++) count += v[i] > threshold;
  return count;
}

static int32_t *numbers;

static long work(long index) { return count_above(numbers, size, (int32_t)index - 1000); }

int main(int count, char **arguments) {
  read_arguments(count, arguments);
  numbers = allocate(sizeof *numbers);
  for (long i = 0; i < size; i++) numbers[i] = (int32_t)(scattered(i, 2001) - 1000);
  return run_rounds(work);
}
