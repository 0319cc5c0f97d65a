// scramble.scm by hand, with no checks.
#include "rounds.h"

static void scramble(uint32_t *v, long length) {
  for (long i = 0; i < length; i++) {
    uint32_t x = v[i] ^ v[i] << 13;
    v[i] = x ^ x >> 17;
  }
}

static uint32_t *words;

static long work(long index) {
  scramble(words, size);
  return words[index];
}

int main(int count, char **arguments) {
  read_arguments(count, arguments);
  words = allocate(sizeof *words);
  for (long i = 0; i < size; i++) words[i] = (uint32_t)scattered(i, 1000000);
  return run_rounds(work);
}
