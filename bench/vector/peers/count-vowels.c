// count-vowels.scm by hand, with no checks.
#include "rounds.h"

static int count_vowels(const char *string, long length) {
  int count = 0;
  for (long i = 0; i < length; i++) {
    char c = string[i];
    count += (c == 'a') + (c == 'e') + (c == 'i') + (c == 'o') + (c == 'u');
  }
  return count;
}

static char *text;

static long work(long index) {
  text[index] = (char)('a' + index % 26);
  return count_vowels(text, size);
}

int main(int count, char **arguments) {
  read_arguments(count, arguments);
  text = allocate(sizeof *text);
  for (long i = 0; i < size; i++) text[i] = (char)(32 + scattered(i, 95));
  return run_rounds(work);
}
