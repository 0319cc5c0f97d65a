// search.scm by hand, with no checks.
#include "rounds.h"

static long position(long key, const long *v, long length) {
  for (long i = 0; i < length; i++)
    if (v[i] == key) return i;
  return -1;
}

static long *numbers;

static long work(long index) { return position(index * 3, numbers, size); }

int main(int count, char **arguments) {
  read_arguments(count, arguments);
  numbers = allocate(sizeof *numbers);
  for (long i = 0; i < size; i++) numbers[i] = i * 3;
  return run_rounds(work);
}
