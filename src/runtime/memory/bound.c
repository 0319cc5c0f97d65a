#include "runtime/memory/bound.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sysexits.h>
#include <unistd.h>

#include "runtime/memory/spaces.h"

enum { BOUND_MIN = MEGABYTE };

static size_t parse_bound(const char *text) {
  static const char units[] = "KMG";
  char *end = NULL;
  size_t bytes = strtoull(text, &end, 10);
  const char *unit = *end ? strchr(units, toupper((unsigned char)*end)) : NULL;
  if (unit) {
    end++;
    if (__builtin_mul_overflow(bytes, (size_t)KILOBYTE << 10 * (unit - units), &bytes))
      bytes = SIZE_MAX;
  }
  if (isdigit((unsigned char)*text) && !*end && bytes >= BOUND_MIN) return bytes;
  fprintf(stderr, "SMELT_HEAP_MAX must be a size of 1M or more, such as 256M or 2G; got \"%s\"\n",
          text);
  exit(EX_SOFTWARE);
}

// The number that a file starts with. SIZE_MAX if the file is missing or says "max".
static size_t read_number(const char *path) {
  FILE *file = fopen(path, "re");
  if (!file) return SIZE_MAX;
  char line[32];
  bool has_number = fgets(line, sizeof line, file) && isdigit((unsigned char)line[0]);
  fclose(file);
  return has_number ? strtoull(line, NULL, 10) : SIZE_MAX;
}

// The tightest limit of a group and of those above it. In a container, the top of the hierarchy may
// be the group itself, and then the folders that its name leads to do not exist.
static size_t nested_limit(const char *hierarchy, const char *version, char *group,
                           const char *file) {
  size_t limit = SIZE_MAX;
  if (strcmp(group, "/") == 0) *group = '\0';
  for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
    *end = '\0';
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s%s%s/%s", hierarchy, version, group, file);
    limit = smaller(limit, read_number(path));
  }
  return limit;
}

static bool lists_memory(char *controllers) {
  for (const char *name; (name = strsep(&controllers, ","));)
    if (strcmp(name, "memory") == 0) return true;
  return false;
}

// A line is `number:controllers:group`. That of version 2 has no controllers.
size_t smelt_control_group_limit(const char *memberships, const char *hierarchy) {
  FILE *file = fopen(memberships, "re");
  if (!file) return SIZE_MAX;
  size_t limit = SIZE_MAX;
  for (char line[PATH_MAX]; fgets(line, sizeof line, file);) {
    char *rest = line;
    strsep(&rest, ":");
    char *controllers = strsep(&rest, ":"), *group = strsep(&rest, "\n");
    if (!group) continue;
    if (!*controllers)
      limit = smaller(limit, nested_limit(hierarchy, "", group, "memory.max"));
    else if (lists_memory(controllers))
      limit = smaller(limit, nested_limit(hierarchy, "/memory", group, "memory.limit_in_bytes"));
  }
  fclose(file);
  return limit;
}

static size_t resource_limit(int resource) {
  struct rlimit limit;
  return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : SIZE_MAX;
}

// The pages that the process has mapped so far, which a limit on addresses counts.
static size_t mapped_pages(void) {
  size_t pages = read_number("/proc/self/statm");
  return pages == SIZE_MAX ? 0 : pages;
}

static void lower_bound(Bound *bound, size_t ceiling, size_t bytes, BoundSource source) {
  bound->ceiling = smaller(bound->ceiling, ceiling);
  if (bytes >= bound->bytes) return;
  bound->bytes = bytes;
  bound->source = source;
}

// The rest of such a limit is for the stack, the slack after the nursery (heap.c), the rounding of
// each part of the heap to huge pages, and what C libraries take.
static void obey_limit(Bound *bound, int resource, BoundSource source) {
  size_t limit = resource_limit(resource);
  if (limit == RLIM_INFINITY) return;
  bound->address_limit = smaller(bound->address_limit, limit);
  size_t taken = mapped_pages() * (size_t)sysconf(_SC_PAGESIZE) + 16 * (size_t)MEGABYTE;
  size_t left = larger(limit - smaller(limit, taken), 2 * (size_t)BOUND_MIN);
  lower_bound(bound, left - left / 16, left - left / 8, source);
}

Bound smelt_memory_bound(void) {
  size_t machine = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
  size_t memory =
      smaller(machine, smelt_control_group_limit("/proc/self/cgroup", "/sys/fs/cgroup"));
  Bound bound = {memory - memory / 4, memory < machine ? BOUND_BY_CONTROL_GROUP : BOUND_BY_MACHINE,
                 memory - memory / 16, SIZE_MAX};
  const char *setting = getenv("SMELT_HEAP_MAX");
  if (setting && *setting) {
    // There may be swap space, but the heap cannot reserve addresses for any size at all.
    bound.bytes = smaller(parse_bound(setting), 4 * machine);
    bound.source = BOUND_BY_SETTING;
    bound.ceiling = larger(bound.bytes, smaller(bound.ceiling, 2 * bound.bytes));
  }
  obey_limit(&bound, RLIMIT_AS, BOUND_BY_ADDRESS_LIMIT);
  obey_limit(&bound, RLIMIT_DATA, BOUND_BY_DATA_LIMIT);
  return bound;
}

const char *smelt_describe_bound(void) {
  static const char *const sources[] = {
      [BOUND_BY_MACHINE] = "three quarters of the machine's memory; set SMELT_HEAP_MAX to raise it",
      [BOUND_BY_CONTROL_GROUP] = ("three quarters of the control group's memory; "
                                  "raise the group's limit, or set SMELT_HEAP_MAX"),
      [BOUND_BY_SETTING] = "from SMELT_HEAP_MAX; set that higher to raise it",
      [BOUND_BY_ADDRESS_LIMIT] = "what ulimit -v leaves; raise that limit",
      [BOUND_BY_DATA_LIMIT] = "what ulimit -d leaves; raise that limit",
  };
  static char text[160];
  snprintf(text, sizeof text, "the bound is %zu MB, %s", smelt_heap.bound.bytes / MEGABYTE,
           sources[smelt_heap.bound.source]);
  return text;
}
