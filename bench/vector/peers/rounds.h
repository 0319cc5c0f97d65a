// What the peers share: support/rounds.scm in C.
#ifndef ROUNDS_H
#define ROUNDS_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static long size;
static long rounds;

static inline void read_arguments(int count, char **arguments) {
  if (count != 3) exit(2);
  size = strtol(arguments[1], NULL, 10);
  rounds = strtol(arguments[2], NULL, 10);
}

static inline long scattered(long index, long limit) {
  return (index + 12345) * (index + 54321) * 7919 % 1000003 % limit;
}

static inline void *allocate(size_t element_bytes) {
  void *array = calloc((size_t)size, element_bytes);
  if (!array) exit(1);
  return array;
}

static inline int run_rounds(long (*work)(long index)) {
  long check = 0;
  for (long round = 0; round < rounds; round++) check += work(round % size);
  return printf("%ld\n", check) < 0;
}

#endif
