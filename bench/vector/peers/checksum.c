// checksum.scm by hand, with no checks.
#include "rounds.h"

static uint16_t checksum(const uint8_t *data, long length) {
  uint16_t sum = 0;
  for (long i = 0; i < length; i++) sum += data[i];
  return sum;
}

static uint8_t *bytes;

static long work(long index) {
  bytes[index] = (uint8_t)index;
  return checksum(bytes, size);
}

int main(int count, char **arguments) {
  read_arguments(count, arguments);
  bytes = allocate(sizeof *bytes);
  for (long i = 0; i < size; i++) bytes[i] = (uint8_t)scattered(i, 256);
  return run_rounds(work);
}
