// The driver: the loop at the bottom of the C stack that collects, captures, throws and raises.
#include <string.h>

#include "runtime/control/continuation.h"
#include "runtime/control/depth.h"
#include "runtime/control/failure.h"
#include "runtime/control/interrupt.h"
#include "runtime/control/retry.h"
#include "runtime/control/unwind.h"
#include "runtime/memory/collect.h"

CodeTables smelt_code;
InterpreterHooks smelt_interpreter;
void (*smelt_watch_collection)(bool is_starting);

// Allocates the frame that has been written past the heap pointer, and stores it at `link`. Returns
// the place of the frame's own link.
INLINE value *save_frame(Header header, value *link) {
  size_t raw = header_raw_words(header);
  value frame = *link = allocate_object(header, raw + header_slots(header));
  return &object_slots(frame)[raw];
}

INLINE value pass_continuation(value receiver) { return call_1(receiver, capture_continuation()); }

__attribute__((noinline)) value smelt_suspend(Header frame, value result) {
  if (frame & CAPTURING_BIT) {
    frame -= CAPTURING_BIT;
    if (LIKELY(returns_to_driver()) && !must_unwind()) {
      value frames = NULL;
      *save_frame(frame, &frames) = smelt.frames;
      __atomic_signal_fence(__ATOMIC_RELEASE); // the sampler may now read the frame
      smelt.frames = frames;
      return pass_continuation(result);
    }
    start_unwinding(UNWIND_CAPTURE, result);
  } else if (UNLIKELY(smelt.unwinding != UNWIND_RETURN && smelt.unwinding != UNWIND_CAPTURE)) {
    // Nothing ever returns to a failed primitive, nor to the caller of a continuation.
    if (smelt.unwinding == UNWIND_THROW) return FAILED;
    if (smelt.unwinding == UNWIND_FAIL) return smelt_raise_at(header_label(frame));
    start_unwinding(UNWIND_RETURN, result);
  }
  smelt.last_link = save_frame(frame, smelt.last_link);
  return FAILED;
}

static bool is_same_place(Trail left, Trail right) {
  Excerpt first = smelt_trail_place(left).excerpt;
  Excerpt second = smelt_trail_place(right).excerpt;
  return first.text == second.text && first.line == second.line && first.column == second.column;
}

value smelt_raise_from(Trail trail) {
  if (smelt.unwinding == UNWIND_NONE) start_unwinding(UNWIND_FAIL, smelt_take_failure());
  trail = smelt_apply_blame(trail, smelt.result);
  // The two are one if the code that rejected a tail call has been inlined into it.
  if (smelt.tail_call && !(trail && is_same_place(smelt.tail_call, trail)))
    smelt_trace_place(smelt.tail_call);
  smelt.tail_call = NO_TRAIL;
  smelt_trace_place(trail);
  return FAILED;
}

value smelt_raise_at(SiteNumber site) {
  return smelt_raise_from(site == NO_SITE ? NO_TRAIL : smelt_code.sites[site].trail);
}

value smelt_reject_at(SiteNumber site, value culprit) {
  const Site *check = &smelt_code.sites[site];
  smelt_fail_argument(check->operation, check->position, check->expected, culprit);
  return smelt_raise_at(site);
}

INLINE value resume(value result) {
  value frame = smelt.frames;
  smelt.frames = next_frame(frame);
  SiteNumber site = frame_site(frame);
  if (UNLIKELY(site >= INTERPRETED_SITE))
    return site == PLACE_SITE ? result : smelt_interpreter.resume(frame, result);
  smelt.resuming = frame;
  smelt.result = result;
  smelt.stack_limit = UINTPTR_MAX;
  return smelt_code.sites[site].resume();
}

// Puts the frames just saved on top of the older ones.
INLINE void stop_unwinding(Unwinding reason) {
  if (reason != UNWIND_THROW) {
    *smelt.last_link = smelt.frames;
    smelt.frames = smelt.unwound;
  }
  __atomic_signal_fence(__ATOMIC_RELEASE); // the sampler may now read the frames
  smelt.unwinding = UNWIND_NONE;
  smelt.heap_limit = smelt.true_heap_limit;
}

static bool collect_watched(void) {
  smelt.tail_call_link = NULL; // its address is about to be used again
  if (smelt_watch_collection) smelt_watch_collection(true);
  bool fits = smelt_collect();
  if (smelt_watch_collection) smelt_watch_collection(false);
  return fits;
}

// Collects, and then runs the primitive that lacked room. False if it has still not enough.
static bool collect_and_retry(void) {
  smelt_add_roots(smelt.arguments, smelt.argument_count);
  bool fits = collect_watched();
  smelt_remove_latest_roots();
  if (!fits) {
    smelt_cancel_retry();
    return false;
  }
  smelt.result = smelt_try_again();
  return smelt.result != FAILED || !smelt_failed_for_room();
}

// Returns what to do next, which is no longer `reason` if memory has run out.
static __attribute__((noinline)) Unwinding collect(Unwinding reason) {
  bool is_retry = smelt_has_retry();
  if (!is_retry) smelt_trim_arguments();
  bool fits = is_retry ? collect_and_retry() : collect_watched();
  if (fits && !(is_retry && smelt.result == FAILED) && smelt_check_depth()) return reason;
  // Dropping the continuation, which the handler cannot return to, frees a runaway recursion.
  if (reason == UNWIND_FAIL)
    smelt_raise(smelt.result);
  else if (!fits)
    smelt_fail_out_of_memory();
  smelt_raise_at(NO_SITE);
  smelt_trace_frames(smelt.frames);
  smelt.frames = NIL;
  stop_unwinding(UNWIND_FAIL);
  smelt_request_full_collection();
  collect_watched();
  return UNWIND_FAIL;
}

static COLD value fail_interrupted(void) {
  smelt_interrupt(); // again, for the sake of an outer driver
  return smelt_fail(NIL, "interrupted");
}

static __attribute__((noinline, section(DRIVER_SECTION))) value drive(value result) {
  for (;;) {
    // Not `must_unwind`, which says that this is rare.
    if (heap_pointer > smelt.heap_limit) {
      Unwinding reason = smelt.unwinding;
      // This is the commonest reason by far in a program that has it at all, so it has a short cut.
      if (reason == UNWIND_CAPTURE) {
        stop_unwinding(UNWIND_CAPTURE);
        if (!must_unwind() && LIKELY(!smelt_is_interrupted())) {
          result = pass_continuation(smelt.result);
          continue;
        }
      } else {
        if (reason == UNWIND_NONE) start_unwinding(UNWIND_RETURN, result);
        stop_unwinding(reason = smelt.unwinding);
      }
      smelt.stack_limit = smelt.true_stack_limit;
      if (must_unwind()) reason = collect(reason);
      if (smelt_is_interrupted()) return fail_interrupted();
      result = smelt.result;
      if (reason == UNWIND_CAPTURE) {
        result = pass_continuation(result);
        continue;
      }
      if (reason == UNWIND_FAIL) {
        if (smelt.dynamic[DYNAMIC_HANDLERS] == NIL) return smelt_raise(result);
        result = call_1(smelt_hooks[HOOK_RAISE], result);
        continue;
      }
    }
    if (smelt.frames == NIL) return result;
    result = resume(result);
  }
}

value smelt_run_within(value *winders, value procedure, size_t count, const value *arguments) {
  // Finding the budget takes a system call, which each callback from C would otherwise pay for.
  static size_t stack_budget;
  if (!stack_budget) {
    stack_budget = smelt_stack_budget();
    smelt_add_roots(smelt_hooks, HOOK_COUNT);
    smelt_add_roots(&smelt_failed_frames, 1);
  }

  value *outer = smelt_hold(capture_continuation());
  uintptr_t outer_stack_limit = smelt.true_stack_limit;
  smelt.stack_limit = smelt.true_stack_limit = (uintptr_t)__builtin_frame_address(0) - stack_budget;
  smelt.frames = smelt.dynamic[DYNAMIC_HANDLERS] = NIL;
  smelt.dynamic[DYNAMIC_WINDERS] = *winders;

  smelt_reserve_arguments(smelt.argument_count = count);
  if (count) memmove(smelt.arguments, arguments, count * sizeof(value));
  value result = drive(smelt_call_with_arguments(procedure));

  *winders = smelt.dynamic[DYNAMIC_WINDERS];
  smelt_failed_frames = smelt.frames;
  smelt.stack_limit = smelt.true_stack_limit = outer_stack_limit;
  reinstate_continuation(*outer);
  smelt_release(outer);
  return result;
}

value smelt_run(value procedure, size_t count, const value *arguments) {
  return smelt_run_within(&(value){NIL}, procedure, count, arguments);
}
