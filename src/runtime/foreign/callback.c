// Callbacks from C into Scheme.
//
// The collector cannot run while Scheme frames are on the C stack. So as long as a callback exists,
// each foreign call first unwinds the stack, as `call/cc` does, and a callback then runs under a
// driver of its own. C's frames in between are never skipped: an error waits until C has returned,
// and a continuation cannot cross them.
#include "runtime/foreign/interface.h"

#include "runtime/control/continuation.h"
#include "runtime/control/failure.h"
#include "runtime/control/unwind.h"
#include "runtime/data/pair.h"
#include "runtime/data/scratch.h"
#include "runtime/memory/spaces.h"
#include "runtime/numbers/generic.h"
#include "runtime/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sysexits.h>

// Each level has C's frames on the stack, which cannot be moved to the heap.
enum { NESTING_MAX = 100 };

// A buffer that C holds. If the collector could move it, C is given a copy outside the heap, and
// the contents follow control from one to the other. See `smelt_pins_buffers` for why that is
// cheap.
typedef struct {
  value *buffer;
  void *copy; // NULL if the buffer stays put
} Loan;

typedef struct {
  uintptr_t heap; // the heap pointer, while C has its register
  value *failure; // what a callback has raised, or NULL
  value *frames;  // and its trace
  size_t loan_count;
  Loan loans[FOREIGN_PARAMETERS_MAX];
} Excursion;

// The call in which C is running now. Other threads see NULL.
static _Thread_local Excursion *current;

// Returns the address for C.
static void *lend(Excursion *excursion, value buffer) {
  Loan *loan = excursion->loans;
  while (loan < excursion->loans + excursion->loan_count && *loan->buffer != buffer) loan++;
  if (loan == excursion->loans + excursion->loan_count) {
    size_t bytes = raw_bytes(header_of(buffer));
    *loan = (Loan){smelt_hold(buffer),
                   is_in_reservation(buffer) ? smelt_reallocate(NULL, bytes + 1) : NULL};
    excursion->loan_count++;
  }
  return loan->copy ? loan->copy : object_data(buffer);
}

static void hand_to_c(Excursion *excursion) {
  for (const Loan *loan = excursion->loans; loan < excursion->loans + excursion->loan_count; loan++)
    if (loan->copy)
      memcpy(loan->copy, object_data(*loan->buffer), raw_bytes(header_of(*loan->buffer)));
  excursion->heap = heap_pointer;
  current = excursion;
}

static void take_from_c(const Excursion *excursion) {
  current = NULL;
  heap_pointer = excursion->heap;
  for (const Loan *loan = excursion->loans; loan < excursion->loans + excursion->loan_count; loan++)
    if (loan->copy)
      memcpy(object_data(*loan->buffer), loan->copy, raw_bytes(header_of(*loan->buffer)));
}

// The driver calls this, with no Scheme frames on the stack.
static value make_deferred_call(value self, value continuation __attribute__((unused))) {
  const value *operands = procedure_slots(self);
  const Signature *signature = signature_of(operands[CALL_SIGNATURE]);
  PreparedCall call;
  smelt_prepare_call(&call, operands);
  Excursion excursion = {0};
  for (size_t index = 0; index < signature->count; index++)
    if (is_buffer_type(signature->parameters[index]) && operands[CALL_ARGUMENTS + index] != FALSE)
      call.words[index] = (uintptr_t)lend(&excursion, operands[CALL_ARGUMENTS + index]);

  hand_to_c(&excursion);
  make_call(&call);
  take_from_c(&excursion);

  value result = excursion.failure ? smelt_raise(*excursion.failure)
                                   : smelt_load_foreign(call.result_type, &call.result);
  if (result == FAILED) smelt_raise_at(NO_SITE);
  if (excursion.failure) {
    smelt_trace_frames(*excursion.frames);
    smelt_release(excursion.frames);
    smelt_release(excursion.failure);
  }
  for (size_t index = 0; index < excursion.loan_count; index++) {
    smelt_release(excursion.loans[index].buffer);
    free(excursion.loans[index].copy);
  }
  return result;
}

value smelt_defer_foreign_call(size_t count, const value *operands) {
  value receiver = allocate_procedure((Code)make_deferred_call, 1, count);
  memcpy(procedure_slots(receiver), operands, count * sizeof(value));
  return receiver;
}

typedef struct Callback {
  ffi_closure closure; // first, since libffi allocates and frees the whole
  Interface interface;
  void *code;
  value *signature, *procedure;
  struct Callback *older;
} Callback;

static Callback *newest;

static value give_back(value self __attribute__((unused)), value result) { return result; }

// An error that leaves the callback leaves its extents of `dynamic-wind` too. An error in one of
// their thunks takes the place of the first.
static void leave_extents(value winders) {
  if (winders == smelt.dynamic[DYNAMIC_WINDERS]) return;
  value *failure = smelt_hold(smelt_take_failure()), *frames = smelt_hold(smelt_failed_frames);
  value *previous = smelt_hold(FALSE); // an interrupt lets no attempt get any further
  while (winders != smelt.dynamic[DYNAMIC_WINDERS] && winders != *previous) {
    *previous = winders;
    value arguments[] = {smelt.dynamic[DYNAMIC_WINDERS], allocate_procedure((Code)give_back, 1, 0),
                         UNSPECIFIED};
    if (smelt_run_within(&winders, smelt_hooks[HOOK_REWIND], 3, arguments) != FAILED) break;
    *failure = smelt_take_failure();
    *frames = smelt_failed_frames;
  }
  smelt_release(previous);
  smelt_raise(*failure);
  smelt_failed_frames = *frames;
  smelt_release(frames);
  smelt_release(failure);
}

// The procedure may free the callback, so nothing is read from that once it runs.
static value run_procedure(const Callback *callback, void **places) {
  static unsigned nesting;
  static uint32_t latest_region;
  if (nesting == NESTING_MAX)
    return smelt_fail(NIL, "foreign-callback: callbacks are nested over %d deep", NESTING_MAX);
  const Signature *signature = signature_of(*callback->signature);
  ForeignType type = signature->result;
  value arguments[FOREIGN_PARAMETERS_MAX];
  for (size_t index = 0; index < signature->count; index++) {
    arguments[index] = smelt_load_foreign(signature->parameters[index], places[index]);
    if (arguments[index] == FAILED) return FAILED;
  }
  value outer_region = smelt.region;
  smelt.region = make_index((size_t)++latest_region + 1);
  nesting++;
  value winders = smelt.dynamic[DYNAMIC_WINDERS]; // `exit` must run their thunks
  value result = smelt_run_within(&winders, *callback->procedure, signature->count, arguments);
  if (result == FAILED) leave_extents(winders);
  nesting--;
  smelt.region = outer_region;
  if (result == FAILED) return FAILED;
  if (foreign_accepts(make_index(type), result))
    return is_floating_type(type) ? smelt_inexact(result) : result;
  return smelt_fail(smelt_list(1, &result), "foreign-callback: the result must be %s, got",
                    smelt_foreign_types[type].description);
}

// Not inlined, so that no use of the heap pointer can be moved to where it is C's.
static __attribute__((noinline)) void answer(const Callback *callback, Excursion *excursion,
                                             void *answer_place, void **places) {
  ForeignType type = signature_of(*callback->signature)->result;
  value result = excursion->failure ? FAILED : run_procedure(callback, places);
  if (result == FAILED && !excursion->failure) {
    excursion->failure = smelt_hold(smelt_take_failure());
    excursion->frames = smelt_hold(smelt_failed_frames);
    smelt_failed_frames = NIL;
  }
  if (type == FOREIGN_VOID) return;
  // libffi wants a narrow integer as a whole word.
  if (!is_floating_type(type))
    *(ffi_arg *)answer_place = result == FAILED ? 0 : foreign_word(type, result);
  else
    smelt_store_foreign(type, answer_place, result == FAILED ? make_flonum(0) : result);
}

static void enter_from_c(ffi_cif *cif __attribute__((unused)), void *answer_place, void **places,
                         void *callback) {
  Excursion *excursion = current;
  if (!excursion) {
    smelt_flush_all_ports();
    fflush(NULL);
    fputs("error: C called a callback outside a foreign call, or on another thread\n", stderr);
    _Exit(EX_SOFTWARE);
  }
  uintptr_t register_of_c = heap_pointer;
  smelt_foreign_errno = errno;
  take_from_c(excursion);
  answer(callback, excursion, answer_place, places);
  hand_to_c(excursion);
  errno = smelt_foreign_errno;
  heap_pointer = register_of_c;
}

value smelt_make_callback(value signature, value procedure) {
  if (!is_procedure(procedure))
    return smelt_fail_argument("foreign-callback", 1, "a procedure", procedure);
  void *code = NULL;
  Callback *callback = ffi_closure_alloc(sizeof *callback, &code);
  if (!callback) return smelt_fail_out_of_memory();
  smelt_prepare_interface(&callback->interface, signature_of(signature));
  if (ffi_prep_closure_loc(&callback->closure, &callback->interface.cif, enter_from_c, callback,
                           code) != FFI_OK) {
    ffi_closure_free(callback);
    return smelt_fail(NIL, "foreign-callback: libffi cannot make the callback");
  }
  callback->code = code;
  callback->signature = smelt_hold(signature);
  callback->procedure = smelt_hold(procedure);
  callback->older = newest;
  newest = callback;
  smelt_callback_count++;
  return make_index((uintptr_t)code);
}

value smelt_free_callback(value address) {
  Callback **link = &newest;
  while (*link && make_index((uintptr_t)(*link)->code) != address) link = &(*link)->older;
  Callback *callback = *link;
  if (!callback)
    return smelt_fail_argument("free-foreign-callback", 1, "the address of a callback", address);
  *link = callback->older;
  smelt_release(callback->signature);
  smelt_release(callback->procedure);
  ffi_closure_free(callback);
  smelt_callback_count--;
  return UNSPECIFIED;
}
