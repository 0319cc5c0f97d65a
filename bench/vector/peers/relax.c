// relax.scm by hand, with no checks.
#include "rounds.h"

static void relax(int32_t *best, const int32_t *lengths, long count, int32_t start) {
  for (long i = 0; i < count; i++)
    if (start + lengths[i] < best[i]) best[i] = start + lengths[i];
}

static int32_t *distances;
static int32_t *weights;

static long work(long index) {
  distances[index] = 1000000;
  relax(distances, weights, size, (int32_t)index);
  return distances[index];
}

int main(int count, char **arguments) {
  read_arguments(count, arguments);
  distances = allocate(sizeof *distances);
  for (long i = 0; i < size; i++) distances[i] = (int32_t)scattered(i, 1000000);
  weights = allocate(sizeof *weights);
  for (long i = 0; i < size; i++) weights[i] = (int32_t)scattered(i + 7, 1000000);
  return run_rounds(work);
}
