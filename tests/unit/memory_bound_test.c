// The default memory bound, on imitations of the kernel's files.
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "runtime/memory/bound.h"

#define GIGABYTES(count) ((size_t)(count) << 30)

static int failures;

static void expect(const char *subject, size_t actual, size_t expected) {
  if (actual == expected) return;
  printf("%s gives %zu, not %zu\n", subject, actual, expected);
  failures++;
}

static void write_file(const char *path, const char *text) {
  for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
    char folder[100];
    snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
    mkdir(folder, 0700);
  }
  FILE *file = fopen(path, "w");
  failures += !file || fputs(text, file) < 0 || fclose(file) != 0;
}

static void expect_limit(const char *memberships, size_t limit) {
  write_file("memberships", memberships);
  expect(memberships, smelt_control_group_limit("memberships", "groups"), limit);
}

int main(void) {
  write_file("groups/outer/memory.max", "3000\n");
  write_file("groups/outer/free/memory.max", "max\n");
  write_file("groups/outer/free/tight:er/memory.max", "2000\n");
  write_file("groups/outer/loose/memory.max", "9000\n");
  expect_limit("0::/\n", SIZE_MAX);
  expect_limit("0::/outer/free\n", 3000);
  expect_limit("0::/outer/free/tight:er\n", 2000);
  expect_limit("0::/outer/loose", 3000);

  write_file("groups/memory/memory.limit_in_bytes", "8000\n");
  write_file("groups/memory/outer/memory.limit_in_bytes", "5000\n");
  write_file("groups/memory/outer/inner/memory.limit_in_bytes", "9223372036854771712\n");
  expect_limit("5:cpu:/outer\n4:memory:/outer/inner\n0::/\n", 5000);
  expect_limit("4:cpu,memory:/outer\n", 5000);
  expect_limit("4:memory:/named/by/the/host\n", 8000);
  expect_limit("4:name=memory-of-mine:/outer\nnonsense\n", SIZE_MAX);
  expect("no file", smelt_control_group_limit("missing", "groups"), SIZE_MAX);

  return failures > 0;
}
