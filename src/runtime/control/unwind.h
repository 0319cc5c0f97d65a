// Unwinding: the one mechanism behind collection, continuations, deep recursion and errors.
//
// Scheme code runs on the C stack, with its values in C variables. Whatever needs the stack sets
// the heap limit to zero and returns. Every caller polls after a call, so each in turn saves its
// live values in a heap frame and returns too, until the driver (driver.c) has the stack to itself.
// The driver later re-enters the frames one at a time.
//
//   value copy(value list) {
//     if (stack_is_low()) goto enter;
//     ...
//     tail = copy(cdr(list));
//     if (must_unwind()) { NEW_FRAME[2] = head; return smelt_suspend(FRAME(7, 0, 1), tail); }
//   site_7:
//     return cons(head, tail);
//   enter:
//     if (!is_resuming()) ...suspend as above, with the arguments as the live values...
//     switch (enter_frame()) {
//     case 7: head = resumed_words()[2]; tail = smelt.result; goto site_7;
//     }
//   }
//
// To resume, the driver makes the stack look low and calls the function again. So resuming costs
// the fast path nothing, and needs no second copy of the code. Frames are never changed once the
// driver has them, so a continuation is just the newest one.
#ifndef SMELT_RUNTIME_CONTROL_UNWIND_H
#define SMELT_RUNTIME_CONTROL_UNWIND_H

#include "runtime/control/procedure.h"
#include "runtime/control/trace.h"

// A place in compiled code that can suspend or fail.
typedef struct {
  value (*resume)(void); // NULL if it can only fail
  Trail trail;
  // For an argument check: the argument, counted from 1, the operation and what it needs.
  uint32_t position;
  const char *operation, *expected;
} Site;

typedef uint32_t SiteNumber;
// The labels of the interpreter's frames are from INTERPRETED_SITE up, and only it knows them.
// The last label is for place frames (trace.h).
enum { NO_SITE = 0, INTERPRETED_SITE = 1 << 23, PLACE_SITE = LABEL_MAX };

typedef struct {
  Code code;
  value name;
} ProcedureName;

// The tables of a built program.
typedef struct {
  const Site *sites;
  const TrailEntry *trails;
  const SourceLine *lines;
  const ProcedureName *names;
  size_t name_count;
} CodeTables;

extern CodeTables smelt_code;

// The interpreter sets these when it starts, so that a program that has no use for it links none.
typedef struct {
  value (*resume)(value frame, value result);
  Trail (*frame_trail)(value frame);
  TrailPlace (*trail_place)(Trail trail);
  value (*procedure_name)(value procedure); // FALSE for one that is not interpreted
} InterpreterHooks;

extern InterpreterHooks smelt_interpreter;

// If it is set, the driver calls this before and after each collection.
extern void (*smelt_watch_collection)(bool is_starting);

INLINE bool stack_is_low(void) {
#ifdef __x86_64__
  // Unlike the built-in, this does not take a register for a frame pointer.
  bool is_low;
  __asm__ volatile("cmp %1, %%rsp" : "=@ccb"(is_low) : "m"(smelt.stack_limit));
  return UNLIKELY(is_low);
#else
  return UNLIKELY((uintptr_t)__builtin_frame_address(0) < smelt.stack_limit);
#endif
}

// The poll: the nursery is full, or a callee is unwinding.
#define must_unwind() UNLIKELY(heap_pointer > smelt.heap_limit)
// The check after a callee that can fail but never suspends.
#define is_unwinding() UNLIKELY(smelt.heap_limit == 0)

// A frame is a MIXED object: `raw` doubles, the next frame, then `count` values.
#define FRAME(site, raw, count) MIXED_HEADER(KIND_FRAME, site, raw, 1 + (count))

// The same for a call of `call/cc`. The extra bit is only a message to `smelt_suspend`.
enum { CAPTURING_BIT = 1 };
#define CAPTURING_FRAME(site, raw, count) (FRAME(site, raw, count) | CAPTURING_BIT)

INLINE SiteNumber frame_site(value frame) { return header_label(header_of(frame)); }

INLINE value next_frame(value frame) {
  // A branch lets the processor load the link without waiting for the header.
  size_t raw = header_raw_words(header_of(frame));
  if (LIKELY(raw == 0)) return object_slots(frame)[0];
  return *(volatile value *)&object_slots(frame)[raw];
}

// What is added to such a header to give it a later site.
#define SITE_BITS(site) (MIXED_HEADER(0, site, 0, 0) - KIND_BYTE(0))

// The frame about to be saved is written just past the heap pointer; `smelt_suspend` allocates it.
// Its doubles start at word 1, and its values at FRAME_START.
#define NEW_FRAME ((value *)heap_pointer)
#define FRAME_START(raw) ((size_t)2 + (raw))

// Saves the frame, and starts unwinding unless that is under way. In that case the frame will be
// resumed with `result`. After a CAPTURING_FRAME, `result` is called with the continuation.
value smelt_suspend(Header frame, value result);

// The driver's loop has a section of the executable to itself, whose ends the linker names.
#define DRIVER_SECTION "smelt_driver"
extern const char smelt_driver_start[] __asm__("__start_" DRIVER_SECTION);
extern const char smelt_driver_end[] __asm__("__stop_" DRIVER_SECTION);

// Whether the function that asks returns straight to the driver, so that there is nothing to
// unwind. That is usual in a coroutine: the driver resumes one frame at a time, and tail calls add
// none. The function must not be inlined.
#define returns_to_driver()                                                                        \
  ((const char *)__builtin_return_address(0) > smelt_driver_start &&                               \
   (const char *)__builtin_return_address(0) < smelt_driver_end)

INLINE bool is_resuming(void) { return smelt.stack_limit == UINTPTR_MAX; }
INLINE SiteNumber enter_frame(void) {
  smelt.stack_limit = smelt.true_stack_limit;
  return frame_site(smelt.resuming);
}
INLINE value *resumed_words(void) { return (value *)header_at(smelt.resuming, TAG_OBJECT); }

// The result is for the caller to return.
INLINE value start_unwinding(Unwinding reason, value result) {
  smelt.unwinding = reason;
  smelt.result = result;
  if (reason != UNWIND_THROW) smelt.last_link = &smelt.unwound;
  smelt.heap_limit = 0;
  return FAILED;
}

// Starts unwinding to raise the recorded failure, unless that is under way, and adds the place to
// its trace.
COLD value smelt_raise_from(Trail trail);
COLD value smelt_raise_at(SiteNumber site);
// The same for an argument that failed the site's check, or an index that is out of range.
COLD value smelt_reject_at(SiteNumber site, value culprit);

// Calls a procedure from C, with no handlers and no continuation but this call, and drives it to
// its end. The collector may run. If it raises something that it does not handle, the result is
// FAILED, with that as the recorded failure and its trace in `smelt_failed_frames`.
value smelt_run(value procedure, size_t count, const value *arguments);
// The same within the extents of `dynamic-wind` that `winders` lists. That is read at the start,
// and at the end is given the extents that the call was still in.
value smelt_run_within(value *winders, value procedure, size_t count, const value *arguments);

#endif
