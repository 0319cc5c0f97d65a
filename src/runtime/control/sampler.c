#include "runtime/control/sampler.h"

#include "runtime/control/unwind.h"

#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

uintptr_t smelt_allocation_mark;
size_t smelt_bytes_at_mark;
volatile Trail smelt_latest_trail;
uint64_t *smelt_counters;
size_t smelt_counter_count;

static int descriptor = -1;
static volatile sig_atomic_t is_sampling, is_collecting;
// The next sample is due at `due` bytes in all, and stands for those since `sampled`.
static size_t sampled, due;
static const void *oldest_address; // of every stack that has been read to its end
// Other threads belong to C libraries, and have no Scheme stack.
static _Thread_local bool is_scheme_thread;

// The program's own children are to see neither the variable nor the file.
static void take_descriptor(void) {
  const char *setting = getenv(PROFILE_VARIABLE);
  if (setting) descriptor = (int)strtol(setting, NULL, 10);
  unsetenv(PROFILE_VARIABLE);
  fcntl(descriptor, F_SETFD, FD_CLOEXEC);
}

// For a tick, `signal_return` is the address after which comes that of the interrupted instruction.
static void take_sample(size_t bytes, const void *signal_return) {
  static struct {
    Sample head;
    void *words[SAMPLE_DEPTH_MAX];
  } sample;
  // An allocation needs only the nearest call in the user's code, and each frame takes time to
  // find.
  enum { ALLOCATION_DEPTH = 12 };
  size_t depth = bytes ? ALLOCATION_DEPTH : SAMPLE_DEPTH_MAX;
  int error = errno;
  size_t count = is_collecting ? 0 : (size_t)backtrace(sample.words, (int)depth);
  bool is_lost = count && count < depth && sample.words[count - 1] != oldest_address;
  // A return address belongs to what follows the call.
  for (size_t index = count; index-- > 1;)
    if (sample.words[index - 1] != signal_return)
      sample.words[index] = (char *)sample.words[index] - 1;
  sample.head = (Sample){bytes, (uint16_t)count, .is_collecting = is_collecting};
  // At these times the chain of frames may be half made.
  bool has_frames = !is_collecting && smelt.unwinding == UNWIND_NONE && count < depth;
  if (is_lost) sample.words[count++] = (void *)(uintptr_t)smelt_latest_trail;
  value frame = has_frames ? smelt.frames : NIL;
  for (; frame != NIL && count < SAMPLE_DEPTH_MAX; frame = next_frame(frame))
    sample.words[count++] = (void *)(uintptr_t)smelt_frame_trail(frame);
  sample.head.trail_count = (uint16_t)(count - sample.head.address_count);
  sample.head.is_cut = count == SAMPLE_DEPTH_MAX;
  if (write(descriptor, &sample, sizeof sample.head + count * sizeof *sample.words) < 0)
    descriptor = -1;
  errno = error;
}

static void handle_tick(int number __attribute__((unused))) {
  if (is_scheme_thread && !is_sampling) take_sample(0, __builtin_return_address(0));
}

static size_t allocated_bytes(void) {
  return smelt_heap.allocated_bytes + range_bytes(nursery_in_use());
}

static void set_mark(void) {
  size_t total = allocated_bytes();
  smelt_bytes_at_mark = smelt_heap.allocated_bytes;
  smelt_allocation_mark = heap_pointer + (due > total ? due - total : 0);
}

// A short run is sampled densely and a long one cheaply. Chance keeps the samples out of step with
// any loop.
static size_t next_interval(void) {
  enum { SHARE = 128, INTERVAL_MIN = 64, INTERVAL_MAX = 16 * MEGABYTE };
  static unsigned short state[3] = {1};
  size_t mean = sampled / SHARE < INTERVAL_MAX ? sampled / SHARE : INTERVAL_MAX;
  return INTERVAL_MIN + mean / 2 + (size_t)nrand48(state) % (mean + 1);
}

void smelt_sample_allocation(void) {
  size_t before = sampled;
  for (size_t total = allocated_bytes(); due <= total; due += next_interval()) sampled = due;
  set_mark();
  if (sampled == before) return;
  is_sampling = true;
  take_sample(sampled - before, NULL);
  is_sampling = false;
}

static void watch_collection(bool is_starting) {
  is_collecting = is_starting;
  set_mark();
}

void smelt_start_sampling(void) {
  enum { TICK_MICROSECONDS = 1000 };
  take_descriptor();
  // The first call loads the unwinder, which a signal handler must not do.
  void *addresses[SAMPLE_DEPTH_MAX];
  int count = backtrace(addresses, SAMPLE_DEPTH_MAX);
  oldest_address = count ? addresses[count - 1] : NULL;
  is_scheme_thread = true;
  smelt_watch_collection = watch_collection;
  sampled = allocated_bytes();
  due = sampled + next_interval();
  sigaction(SIGPROF, &(struct sigaction){.sa_handler = handle_tick, .sa_flags = SA_RESTART}, NULL);
  setitimer(ITIMER_PROF, &(struct itimerval){{0, TICK_MICROSECONDS}, {0, TICK_MICROSECONDS}}, NULL);
}

void smelt_start_counting(void) {
  take_descriptor();
  struct stat status;
  if (fstat(descriptor, &status) != 0) return;
  smelt_counters =
      mmap(NULL, (size_t)status.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
  if (smelt_counters != MAP_FAILED) smelt_counter_count = (size_t)status.st_size / sizeof(uint64_t);
}
