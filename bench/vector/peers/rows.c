// rows.scm by hand, with no checks.
#include "rounds.h"

static void sweep(long *cells, long height, long width, long step) {
  for (long row = 1; row < height; row++)
    for (long column = 0; column < width; column++)
      cells[row * width + column] = cells[(row - 1) * width + column] + step;
}

static long *table;

static long work(long index) {
  sweep(table, 10, size / 10, index);
  return table[index];
}

int main(int count, char **arguments) {
  read_arguments(count, arguments);
  table = allocate(sizeof *table);
  for (long i = 0; i < size; i++) table[i] = scattered(i, 2001) - 1000;
  return run_rounds(work);
}
