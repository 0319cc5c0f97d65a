// All the state of the running program, in one structure so that it can become one per thread.
#ifndef SMELT_RUNTIME_MUTATOR_H
#define SMELT_RUNTIME_MUTATOR_H

#include "runtime/value.h"

enum { ARGUMENTS_AT_START = 256, ARGUMENTS_MAX = 1 << 24, RESULTS_MAX = 16 };

// The parts of the dynamic environment. A continuation saves and restores them.
typedef enum { DYNAMIC_WINDERS, DYNAMIC_HANDLERS, DYNAMIC_PARAMETERS, DYNAMIC_COUNT } DynamicPart;

// Why the C stack is unwinding (control/unwind.h).
typedef enum {
  UNWIND_NONE,
  UNWIND_RETURN,  // collect if need be, then pass `result` to the newest frame
  UNWIND_CAPTURE, // call `result` with the current continuation
  // From here on, the frames on the C stack will never be resumed.
  UNWIND_THROW, // pass `result` to `frames`
  UNWIND_FAIL,  // raise the condition `result`
} Unwinding;

// A place in the user's source (control/trace.h).
typedef uint32_t Trail;

typedef struct {
  // Code polls by comparing the heap pointer with this. It is zero while the stack unwinds.
  uintptr_t heap_limit;
  uintptr_t true_heap_limit; // what it is otherwise
  // Procedures compare the stack pointer with this on entry.
  uintptr_t stack_limit;
  uintptr_t
      true_stack_limit; // `stack_limit` differs from it only to make a procedure stop on entry
  uintptr_t nursery_start;
  size_t nursery_reserved;
  uintptr_t heap; // the heap pointer, unless it is pinned in a register

  Unwinding unwinding;
  value result;
  value frames;          // the continuation below the C stack: a chain of frames that ends in NIL
  value unwound;         // the frames saved so far by this unwinding, newest call first
  value *last_link;      // where the next saved frame is to be linked
  value *tail_call_link; // that of the latest frame saved for a tail call (control/trace.h)
  Trail
      tail_call; // of a tail call that is going the slow way, until its arguments have been checked
  value resuming; // the frame that the driver is re-entering
  value dynamic[DYNAMIC_COUNT];
  value region; // a fixnum for the callback from C that is running, or 0 (foreign/callback.c)

  // The results after the first of a function that returns several. They are roots, since the
  // collector may run before the caller takes them out. The caller then empties them.
  value more_results[RESULTS_MAX - 1];

  bool may_retry; // the primitive that is running will get a second try (control/retry.h)

  // Arguments that do not travel in registers (control/procedure.h). These are not roots: a
  // procedure takes them out before it polls.
  size_t argument_count, argument_capacity;
  value *arguments;

  // The next entry in the write barrier's table, and the last one (memory/heap.h).
  value **remembered_next, **remembered_last;
} Mutator;

extern Mutator smelt;

// GCC can keep the heap pointer in a register. The runtime is built both ways, and a program is
// linked with the one that its compiler matches. The register survives calls into other libraries
// but is garbage inside their callbacks and in signal handlers, which must not allocate.
//
// Such code must be compiled with -fno-ipa-ra. Otherwise GCC takes the register for undefined after
// a call of a pure function in the same file, and GCC 16 then moves a read of it past a write.
#if defined(SMELT_PIN_HEAP) && defined(__x86_64__)
register uintptr_t heap_pointer __asm__("r15");
#elif defined(SMELT_PIN_HEAP) && defined(__aarch64__)
register uintptr_t heap_pointer __asm__("x28");
#else
#define heap_pointer (smelt.heap)
#endif

#endif
