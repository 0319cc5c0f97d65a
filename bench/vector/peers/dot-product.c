// dot-product.scm by hand, with no checks.
#include "rounds.h"

static long dot(const long *a, const long *b, long n) {
  long total = 0;
  for (long i = 0; i < n; i++) total += a[i] * b[i];
  return total;
}

static long *left;
static long *right;

static long work(long index) {
  left[index] = index;
  return dot(left, right, size);
}

int main(int count, char **arguments) {
  read_arguments(count, arguments);
  left = allocate(sizeof *left);
  for (long i = 0; i < size; i++) left[i] = scattered(i, 2001) - 1000;
  right = allocate(sizeof *right);
  for (long i = 0; i < size; i++) right[i] = scattered(i + 7, 2001) - 1000;
  return run_rounds(work);
}
