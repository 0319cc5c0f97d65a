// largest-magnitude.scm by hand, with no checks.
#include "rounds.h"

static double largest_magnitude(const double *v, long length) {
  double largest = 0;
  for (long i = 0; i < length; i++) {
    double magnitude = __builtin_fabs(v[i]);
    largest = magnitude > largest ? magnitude : largest;
  }
  return largest;
}

static double *samples;

static long work(long index) {
  samples[index] = (double)-index;
  return (long)largest_magnitude(samples, size);
}

int main(int count, char **arguments) {
  read_arguments(count, arguments);
  samples = allocate(sizeof *samples);
  for (long i = 0; i < size; i++) samples[i] = (double)(scattered(i, 2001) - 1000);
  return run_rounds(work);
}
