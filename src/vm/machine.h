// The state of the interpreter, and all that its instructions do out of line.
//
// Interpreted calls use a stack of their own, which grows upward. A frame is a return address and
// then registers, the first of which are the arguments and then the procedure itself:
//
//   ... caller's registers ][ return address ][ argument 0 ... ][ procedure ][ others ...
//                                             ^ `registers`
#ifndef SMELT_VM_MACHINE_H
#define SMELT_VM_MACHINE_H

#include "runtime/control/unwind.h"
#include "vm/bytecode.h"

// Two words, so that it is passed and returned in the processor's registers.
typedef struct {
  const uint8_t *next; // the next byte of code
  value *registers;
} Machine;

// The handlers, indexed by Opcode. Those of the superinstructions follow, and then the one that
// returns to C. It is set by `smelt_start_machine`.
extern const Handler *smelt_handlers;
extern value *smelt_frame_limit;

// Call this before making any code. A second call does nothing.
void smelt_start_machine(void);

// Runs until a frame returns to C. With no code to run, it only sets `smelt_handlers`.
value smelt_execute(Machine machine);

// The code of interpreted procedures, as C calls them. Each of these arities has its own, so that
// one comparison says both that a procedure is interpreted and that it takes so many arguments.
#define DECLARE_ENTRY(suffix, count, parameters, arguments) value smelt_enter_##suffix parameters;
FOR_EACH_CALL(DECLARE_ENTRY)
value smelt_enter_with_rest(value procedure);

INLINE Code entry_for_arity(size_t arity) {
  if (arity & ARITY_REST) return (Code)smelt_enter_with_rest;
#define MATCH_ENTRY(suffix, ...) (Code) smelt_enter_##suffix,
  static const Code entries[] = {FOR_EACH_CALL(MATCH_ENTRY)};
  return entries[arity > REGISTER_ARGUMENTS ? REGISTER_ARGUMENTS + 1 : arity];
}

// A signal handler may lower the limit at any moment.
INLINE bool must_pause(void) {
  return UNLIKELY(heap_pointer > *(volatile uintptr_t *)&smelt.heap_limit);
}

// Any primitive on `smelt.arguments`, out of line (fast_paths.c). The result may be FAILED.
extern value (*const smelt_attempts[PRIMITIVE_COUNT])(void);

// Each of these returns the state to go on from. If the stack has been unwound, that returns to C.

// Saves the running frame, as the operand S at `pause` describes it, and those of its callers.
Machine smelt_pause(value *registers, const void *pause) __attribute__((cold));
// The same for a frame that is to be resumed with `result`.
Machine smelt_pause_with(value *registers, const void *pause, value result) __attribute__((cold));
// Saves only the callers, of which the nearest is to be resumed with `result`.
Machine smelt_pause_callers(value *registers, value result) __attribute__((cold));
// Raises the recorded failure, at the operand P just before `machine.next`.
Machine smelt_raise_in(Machine machine) __attribute__((cold));
// The same for a primitive on `smelt.arguments`, which either refused them or recorded a failure.
Machine smelt_reject_in(Machine machine, PrimitiveId id) __attribute__((cold));
// The same, unless the primitive gets a second try, for which the next instruction then pauses.
Machine smelt_retry_in(Machine machine, PrimitiveId id) __attribute__((cold));
// The same for a record of the wrong type, after the operands K and P of an accessor.
Machine smelt_reject_record_in(Machine machine, value record, uint32_t type) __attribute__((cold));

// These make a tail call from the frame at `registers`, with `smelt.arguments`...
Machine smelt_call_gathered(value *registers, value procedure);
Machine smelt_call_control(value *registers, PrimitiveId id);
// ...and this with the `count` arguments and the procedure that are in the frame.
Machine smelt_call_from_frame(value *registers, size_t count);

INLINE const void *entry_pause(const uint8_t *code) { return code - sizeof(Distance); }

// Starts a routine whose arguments are in place.
INLINE Machine enter_code(value *registers, const uint8_t *code, bool has_grown) {
  if ((has_grown && UNLIKELY(registers > smelt_frame_limit)) || must_pause())
    return smelt_pause(registers, entry_pause(code));
  return (Machine){code, registers};
}

INLINE const Return *return_address(const value *registers) {
  return (const Return *)registers[-1];
}

INLINE Machine pop_frame(value *registers, value result) {
  const Return *back = return_address(registers);
  const uint8_t *next = (const uint8_t *)(back + 1);
  registers -= back->frame_size;
  registers[back->result] = result;
  return (Machine){next, registers};
}

INLINE Machine return_from(value *registers, value result) {
  return must_pause() ? smelt_pause_callers(registers, result) : pop_frame(registers, result);
}

#endif
