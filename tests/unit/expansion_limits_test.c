// Both sides of the expander's limits, on sources too large to keep as files.
#include "eval/unit.h"
#include "expand/expander.h"
#include "runtime/control/large_stack.h"
#include "runtime/memory/heap.h"

#include <stdio.h>

typedef struct {
  const char *name;
  // The source is `start`, then `count` times `opening` with its index, then `middle`, then `count`
  // times `closing`, then `end`.
  const char *start, *opening, *middle, *closing, *end;
  int count;
  bool is_accepted;
} Case;

static const Case cases[] = {
    {"calls at the limit", "", "(- %d ", "0", ")", "", NESTING_MAX, true},
    {"calls past the limit", "", "(- %d ", "0", ")", "", NESTING_MAX + 1, false},
    {"scopes at the limit", "(lambda (x) ", "(lambda (y%d) x ", "x", ")", ")", NESTING_MAX - 2,
     true},
    {"a literal at the limit", "'", "(%d ", "", ")", "", NESTING_MAX - 1, true},
    {"a literal past the limit", "'", "#(%d ", "", ")", "", NESTING_MAX, false},
    {"a long cond", "(cond ", "((read) %d)", "", "", ")", 2 * NESTING_MAX, true},
    {"a long or", "(or ", "%d ", "", "", ")", 2 * NESTING_MAX, true},
    {"a long let*", "(let* (", "(x%d 0)", ") x0", "", ")", 2 * NESTING_MAX, true},
    {"a long body", "(let () ", "(define x%d 0)", "x0", "", ")", 2 * NESTING_MAX, true},
    {"a long literal", "'(", "%d ", "", "", ")", 1000000, true},
    {"the most fields", "(define-record-type t #f #f ", "(x%d)", "", "", ")", 65534, true},
    {"too many fields", "(define-record-type t #f #f ", "(x%d)", "", "", ")", 65535, false},
    {"the most clauses", "(case-lambda ", "(() %d)", "", "", ")", 65534, true},
    {"too many clauses", "(case-lambda ", "(() %d)", "", "", ")", 65535, false},
};

static bool write_source(const char *path, const Case *test) {
  FILE *file = fopen(path, "w");
  if (!file) return false;
  fputs(test->start, file);
  for (int index = 0; index < test->count; index++) fprintf(file, test->opening, index);
  fputs(test->middle, file);
  for (int index = 0; index < test->count; index++) fputs(test->closing, file);
  fputs(test->end, file);
  return fclose(file) == 0;
}

static bool passes(const Case *test) {
  const char *path = "generated.scm";
  if (!write_source(path, test)) return false;
  Arena arena = {0};
  bool is_accepted = expand_program(&arena, compile_unit, path, (Paths){0}, NULL) != NULL;
  arena_free(&arena);
  return remove(path) == 0 && is_accepted == test->is_accepted;
}

static void run_cases(void *failures) {
  smelt_initialize_heap();
  for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
    if (passes(&cases[index])) continue;
    fprintf(stderr, "failed: %s\n", cases[index].name);
    ++*(int *)failures;
  }
}

int main(void) {
  int failures = 0;
  return !call_on_large_stack(run_cases, &failures) || failures > 0;
}
