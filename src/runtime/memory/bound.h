// The bound on memory, and where it comes from.
#ifndef SMELT_RUNTIME_MEMORY_BOUND_H
#define SMELT_RUNTIME_MEMORY_BOUND_H

#include <stddef.h>

typedef enum {
  BOUND_BY_MACHINE,
  BOUND_BY_CONTROL_GROUP,
  BOUND_BY_SETTING,
  BOUND_BY_ADDRESS_LIMIT,
  BOUND_BY_DATA_LIMIT,
} BoundSource;

typedef struct {
  size_t bytes;
  BoundSource source;
  // What the process can take for a moment without being refused or killed. It is at least `bytes`.
  size_t ceiling;
  size_t address_limit; // the lesser of `ulimit -v` and `ulimit -d`, or SIZE_MAX
} Bound;

// SMELT_HEAP_MAX, or by default three quarters of what the machine and the control group allow, and
// in either case no more than `ulimit` leaves. A malformed setting ends the process with a message.
Bound smelt_memory_bound(void);

// A sentence that gives the bound, its source and the way to raise it. The next call overwrites it.
const char *smelt_describe_bound(void);

// SIZE_MAX if there is none. The paths are those of /proc/self/cgroup and /sys/fs/cgroup.
size_t smelt_control_group_limit(const char *memberships, const char *hierarchy);

#endif
