#define _GNU_SOURCE
#include "driver/vector_report.h"

#include "driver/toolchain.h"
#include "emit/kernel.h"

#include <stdlib.h>
#include <string.h>

// Where the C compiler will say that a kernel's loop is: "/hot.c:12:".
typedef struct {
  unsigned kernel;
  const char *place;
  const char *checking_place; // NULL unless it has a loop of checks before that one
} KernelPlace;
typedef ARRAY(KernelPlace) KernelPlaces;

// A unit's `#line`s name places in Scheme, which several loops may share, so the result has none.
static ProgramUnit locate_kernels(Arena *arena, ProgramUnit unit, KernelPlaces *places) {
  char *rest = arena_format(arena, "%s", unit.text);
  char *text = arena_allocate(arena, strlen(unit.text) + 2);
  const unsigned *kernel = unit.kernels.items;
  char *end = text;
  size_t line_number = 0;
  const char *checking_place = NULL;
  for (const char *line = NULL; (line = strsep(&rest, "\n"));) {
    const char *start = line + strspn(line, " ");
    if (strncmp(start, "#line", strlen("#line")) == 0) continue;
    end = stpcpy(stpcpy(end, line), "\n");
    line_number++;
    bool is_last = strstr(start, KERNEL_MARK);
    if ((!is_last && !strstr(start, KERNEL_CHECK_MARK)) ||
        strncmp(start, KERNEL_LOOP, strlen(KERNEL_LOOP)) != 0)
      continue;
    const char *place = arena_format(arena, "/%s.c:%zu:", unit.name, line_number);
    if (is_last) PUSH(arena, *places, (KernelPlace){*kernel++, place, checking_place});
    checking_place = is_last ? NULL : place;
  }
  unit.text = text;
  return unit;
}

typedef struct {
  unsigned long width;
  const char *unit; // NULL if the loop is not vectorized
} Verdict;

// A kernel is compiled for several instruction sets, and the widest counts.
static void read_verdicts(const char *report, const char *place, Verdict *verdict) {
  // As GCC says it, and as Clang does.
  static const struct {
    const char *prefix, *unit;
  } wordings[] = {{"loop vectorized using ", "bytes"},
                  {"vectorized loop (vectorization width: ", "elements"}};
  for (const char *line = report; (line = strstr(line, place)); line++)
    for (size_t index = 0; index < sizeof wordings / sizeof *wordings; index++) {
      const char *prefix = wordings[index].prefix;
      const char *found =
          memmem(line, (size_t)(strchrnul(line, '\n') - line), prefix, strlen(prefix));
      unsigned long width = found ? strtoul(found + strlen(prefix), NULL, 10) : 0;
      if (found && width >= verdict->width) *verdict = (Verdict){width, wordings[index].unit};
    }
}

static bool is_same_place(Place left, Place right) {
  return left.line == right.line && left.column == right.column &&
         strcmp(left.file, right.file) == 0;
}

// The copies of one loop get the same words, so that they count as one finding.
static void judge(Arena *arena, Finding *finding, Findings kernels, KernelPlaces places,
                  const char *report) {
  Verdict verdict = {0};
  const char *condition = finding->message;
  FOR_EACH (copy, kernels) {
    if (!is_same_place(copy.place, finding->place)) continue;
    if (!*copy.message) condition = "";
    FOR_EACH (place, places) {
      if (place.kernel != copy.kernel) continue;
      Verdict on_checks = {0};
      if (place.checking_place) read_verdicts(report, place.checking_place, &on_checks);
      if (on_checks.unit || !place.checking_place) read_verdicts(report, place.place, &verdict);
    }
  }
  if (!verdict.unit) {
    finding->kind = FINDING_MISSED;
    finding->message = "this loop is not vectorized: it qualifies, but the C compiler declined it";
    return;
  }
  finding->message = arena_format(
      arena, "the C compiler reports vector instructions for this loop%s%s",
      verdict.width ? arena_format(arena, ", on up to %lu %s at once", verdict.width, verdict.unit)
                    : "",
      condition);
}

bool confirm_vectorizing(Arena *arena, const Options *options, Units units, Findings findings) {
  Findings kernels = {0};
  FOR_EACH (finding, findings)
    if (finding.kernel) PUSH(arena, kernels, finding);
  if (!kernels.count) return true;
  Units with_kernels = {0};
  KernelPlaces places = {0};
  FOR_EACH (unit, units)
    if (unit.kernels.count) PUSH(arena, with_kernels, locate_kernels(arena, unit, &places));
  Toolchain toolchain;
  const char *report = NULL;
  if (!find_toolchain(arena, options, &toolchain) ||
      !report_on_loops(arena, &toolchain, with_kernels, &report))
    return false;
  FOR_EACH (finding, findings)
    if (finding.kernel) judge(arena, &findings.items[finding_index], kernels, places, report);
  return true;
}
