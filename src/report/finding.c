#include "report/finding.h"

#include <stdlib.h>
#include <string.h>

#include "report/escape.h"

const char *const finding_names[FINDING_KIND_COUNT] = {
    "loop",    "fused",     "collapsed", "vectorized", "defunctionalized",
    "unboxed", "allocates", "generic",   "missed"};

static int compare_findings(const void *left, const void *right) {
  const Finding *first = left;
  const Finding *second = right;
  int order = strcmp(first->place.file, second->place.file);
  if (!order) order = (int)(first->place.line - second->place.line);
  if (!order) order = (int)(first->place.column - second->place.column);
  if (!order) order = (int)first->kind - (int)second->kind;
  return order ? order : strcmp(first->message, second->message);
}

void sort_findings(Findings *findings) {
  if (!findings->count) return;
  qsort(findings->items, findings->count, sizeof(Finding), compare_findings);
  size_t kept = 0;
  FOR_EACH (finding, *findings)
    if (!kept || compare_findings(&findings->items[kept - 1], &finding) != 0)
      findings->items[kept++] = finding;
  findings->count = kept;
}

int compare_ranks(Rank first, Rank second) {
  int order = (int)first.temperature - (int)second.temperature;
  return order ? order : (int)first.depth - (int)second.depth;
}

static int hottest_first(const void *left, const void *right) {
  int order = compare_ranks(((const Finding *)right)->rank, ((const Finding *)left)->rank);
  return order ? order : compare_findings(left, right);
}

void print_findings(FILE *output, Findings findings) {
  if (findings.count) qsort(findings.items, findings.count, sizeof(Finding), hottest_first);
  FOR_EACH (finding, findings) {
    print_one_line(output, finding.place.file);
    fprintf(output, ":%u:%u: %s: ", finding.place.line, finding.place.column,
            finding_names[finding.kind]);
    print_one_line(output, finding.message);
    fputc('\n', output);
  }
}

static void print_place_as_json(FILE *output, Place place) {
  fputs("\"file\": ", output);
  print_json_string(output, place.file);
  fprintf(output, ", \"line\": %u, \"column\": %u", place.line, place.column);
}

void print_findings_as_json(FILE *output, Findings findings) {
  static const char *const heats[] = {
      [RUNS_RARELY] = "cold", [RUNS_SOMETIMES] = "warm", [RUNS_OFTEN] = "hot"};
  fputc('[', output);
  FOR_EACH (finding, findings) {
    fputs(finding_index ? ",\n {" : "{", output);
    print_place_as_json(output, finding.place);
    fprintf(output, ", \"kind\": \"%s\", \"message\": ", finding_names[finding.kind]);
    print_json_string(output, finding.message);
    fprintf(output, ", \"heat\": \"%s\"", heats[finding.rank.temperature]);
    if (finding.cause.file) {
      fputs(", \"cause\": {", output);
      print_place_as_json(output, finding.cause);
      fputc('}', output);
    }
    fputc('}', output);
  }
  fputs("]\n", output);
}
