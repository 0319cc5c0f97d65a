#include "runtime/control/large_stack.h"

#include "runtime/mutator.h"

#include <stddef.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <ucontext.h>

enum { MEGABYTE = 1 << 20, MOST_BYTES = 1024 * MEGABYTE, LEAST_BYTES = 8 * MEGABYTE };

// makecontext can pass only integers.
static void (*pending_function)(void *);
static void *pending_context;

// Switching back restores every register, and so would put a pinned heap pointer back too.
static uintptr_t final_heap_pointer;

static void call_pending_function(void) {
  pending_function(pending_context);
  final_heap_pointer = heap_pointer;
}

// Pages cost memory only once they are touched, but a limit on address space counts them all, and
// most of that must be left for the heap.
static void *map_stack(size_t *bytes) {
  struct rlimit space = {RLIM_INFINITY, RLIM_INFINITY};
  struct rlimit data = space;
  getrlimit(RLIMIT_AS, &space);
  getrlimit(RLIMIT_DATA, &data);
  if (data.rlim_cur < space.rlim_cur) space = data;
  for (*bytes = MOST_BYTES; *bytes >= LEAST_BYTES; *bytes /= 2) {
    if (*bytes > LEAST_BYTES && *bytes > space.rlim_cur / 16) continue;
    void *stack = mmap(NULL, *bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (stack != MAP_FAILED) return stack;
  }
  return NULL;
}

// The stack is kept, since `eval` may ask for it again and again.
static const stack_t *large_stack(void) {
  static stack_t stack;
  if (!stack.ss_sp) {
    stack.ss_sp = map_stack(&stack.ss_size);
    // An overflow must not run into other memory.
    if (stack.ss_sp) mprotect(stack.ss_sp, MEGABYTE, PROT_NONE);
  }
  return stack.ss_sp ? &stack : NULL;
}

bool call_on_large_stack(void (*function)(void *context), void *context) {
  if (pending_function) {
    function(context);
    return true;
  }
  if (!large_stack()) return false;
  ucontext_t caller;
  ucontext_t callee;
  getcontext(&callee);
  callee.uc_stack = *large_stack();
  callee.uc_link = &caller;
  pending_function = function;
  pending_context = context;
  makecontext(&callee, call_pending_function, 0);
  swapcontext(&caller, &callee);
  heap_pointer = final_heap_pointer;
  pending_function = NULL;
  return true;
}
