// mismatch.scm by hand, with no checks.
#include "rounds.h"

static long mismatch(const uint8_t *a, const uint8_t *b, long length) {
  long i = 0;
  while (i < length && a[i] == b[i]) i++;
  return i;
}

static uint8_t *left;
static uint8_t *right;

static long work(long index) {
  left[index] = 255;
  long place = mismatch(left, right, size);
  right[index] = 255;
  return place;
}

int main(int count, char **arguments) {
  read_arguments(count, arguments);
  left = allocate(sizeof *left);
  for (long i = 0; i < size; i++) left[i] = (uint8_t)scattered(i, 200);
  right = allocate(sizeof *right);
  for (long i = 0; i < size; i++) right[i] = (uint8_t)scattered(i, 200);
  return run_rounds(work);
}
