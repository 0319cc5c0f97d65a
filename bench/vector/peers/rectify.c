// rectify.scm by hand, with no checks.
#include "rounds.h"

static void rectify(float *to, const float *from, long length) {
  for (long i = 0; i < length; i++) to[i] = from[i] > 0 ? from[i] : 0;
}

static float *inputs;
static float *outputs;

static long work(long index) {
  rectify(outputs, inputs, size);
  return (long)outputs[index];
}

int main(int count, char **arguments) {
  read_arguments(count, arguments);
  inputs = allocate(sizeof *inputs);
  for (long i = 0; i < size; i++) inputs[i] = (float)(scattered(i, 2001) - 1000);
  outputs = allocate(sizeof *outputs);
  for (long i = 0; i < size; i++) outputs[i] = (float)(scattered(i, 2001) - 1000);
  return run_rounds(work);
}
