// brighten.scm by hand, with no checks.
#include "rounds.h"

static void brighten(uint8_t *to, const uint8_t *from, long length, int amount) {
  for (long i = 0; i < length; i++) {
    int x = from[i] + amount;
    to[i] = (uint8_t)(x > 255 ? 255 : x < 0 ? 0 : x);
  }
}

static uint8_t *image;
static uint8_t *result;

static long work(long index) {
  brighten(result, image, size, (int)(index % 200) - 100);
  return result[index];
}

int main(int count, char **arguments) {
  read_arguments(count, arguments);
  image = allocate(sizeof *image);
  for (long i = 0; i < size; i++) image[i] = (uint8_t)scattered(i, 256);
  result = allocate(sizeof *result);
  for (long i = 0; i < size; i++) result[i] = (uint8_t)scattered(i, 256);
  return run_rounds(work);
}
