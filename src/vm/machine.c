// Where the interpreter meets the runtime: calls to and from C, and its part in unwinding.
//
// A saved frame is the routine and then the live registers. Its label is INTERPRETED_SITE plus the
// place of its Pause among those of the routine.
#include "vm/machine.h"

#include <string.h>

#include "runtime/control/failure.h"
#include "runtime/control/retry.h"
#include "runtime/data/record.h"
#include "runtime/memory/collect.h"
#include "runtime/text/symbol.h"
#include "syntax/source.h"
#include "vm/vm.h"

const Handler *smelt_handlers;
value *smelt_frame_limit;

// A frame that starts below the limit may be of any size, and so may the arguments after it. Pages
// that are never touched cost nothing.
static value stack[STACK_BYTES_MAX / sizeof(value) + 2 * ((size_t)UINT16_MAX + 1)];
// Where C code that is running now may start a frame.
static value *stack_top = stack;

// The return address of a frame that C called. The result takes the place of that address.
static struct UNALIGNED {
  Return back;
  Handler leave;
} return_to_c = {.back = {.frame_size = 1}};

static bool is_interpreted(value procedure) {
  return procedure_code(procedure) == entry_for_arity(header_label(procedure_header(procedure)));
}

// Unwinding.

static const Pause *pause_at(const void *operand) {
  Distance distance = 0;
  memcpy(&distance, operand, sizeof distance);
  return (const Pause *)((const uint8_t *)operand + distance);
}

INLINE void save_frame(const value *registers, const Pause *pause, value result) {
  if (smelt.unwinding >= UNWIND_THROW) return smelt_trace_place(pause->trail);
  if (pause->is_held) {
    if (smelt.unwinding == UNWIND_NONE) start_unwinding(UNWIND_RETURN, result);
    smelt_leave_tail_call(pause->trail);
    return;
  }
  const Routine *routine = (const Routine *)((const uint8_t *)pause - pause->offset);
  value *slots = NEW_FRAME + FRAME_START(0);
  slots[0] = tag_pointer(routine, TAG_OBJECT);
  for (size_t index = 0; index < pause->live_count; index++)
    slots[1 + index] = registers[pause->live[index]];
  size_t label = INTERPRETED_SITE + (pause->offset - routine->first_pause) / _Alignof(Pause);
  smelt_suspend(FRAME(label, 0, 1 + pause->live_count), result);
}

Machine smelt_pause_callers(value *registers, value result) {
  for (const Return *back; (back = return_address(registers)) != &return_to_c.back;) {
    registers -= back->frame_size;
    save_frame(registers, pause_at((const uint8_t *)back + offsetof(Return, pause)), result);
  }
  return pop_frame(registers, result);
}

Machine smelt_pause_with(value *registers, const void *pause, value result) {
  save_frame(registers, pause_at(pause), result);
  return smelt_pause_callers(registers, FAILED);
}

Machine smelt_pause(value *registers, const void *pause) {
  return smelt_pause_with(registers, pause, FALSE);
}

Machine smelt_raise_in(Machine machine) {
  Trail trail = NO_TRAIL;
  memcpy(&trail, machine.next - sizeof trail, sizeof trail);
  smelt_raise_from(trail);
  return smelt_pause_callers(machine.registers, FAILED);
}

Machine smelt_reject_in(Machine machine, PrimitiveId id) {
  check_arguments(&primitives[id], primitives[id].name, smelt.arguments);
  return smelt_raise_in(machine);
}

Machine smelt_retry_in(Machine machine, PrimitiveId id) {
  check_arguments(&primitives[id], primitives[id].name, smelt.arguments);
  if (!is_retried(&primitives[id]) || !smelt_failed_for_room()) return smelt_raise_in(machine);
  smelt_retry((Code)smelt_attempts[id], RETRY_FETCHING);
  return machine;
}

Machine smelt_reject_record_in(Machine machine, value record, uint32_t type) {
  value accessor = NULL;
  memcpy(&accessor, machine.next - sizeof(Trail) - sizeof accessor, sizeof accessor);
  check_arguments(&primitives[PRIMITIVE_record_ref], smelt_symbol_name(accessor).bytes,
                  (value[]){record, smelt_record_type_numbered(type), make_fixnum(0)});
  return smelt_raise_in(machine);
}

// Calls from C, and resuming.

INLINE value *start_frame(void) {
  stack_top[0] = (value)&return_to_c.back;
  return stack_top + 1;
}

INLINE value run(Machine machine) {
  value *top = stack_top;
  value result = smelt_execute(machine);
  stack_top = top;
  return result;
}

// The arguments are in place. Compiled and interpreted code may tail-call each other for ever, so
// the C stack is checked here too.
static value enter(value procedure, size_t count) {
  value *registers = start_frame();
  const uint8_t *code = procedure_routine(procedure)->code;
  registers[count] = procedure;
  return run(stack_is_low() ? smelt_pause(registers, entry_pause(code))
                            : enter_code(registers, code, true));
}

// Those past the first `given_count` are in `smelt.arguments`.
INLINE value enter_with(value procedure, size_t count, const value *given, size_t given_count) {
  for (size_t index = 0; index < count; index++)
    stack_top[1 + index] = index < given_count ? given[index] : smelt.arguments[index];
  return enter(procedure, count);
}

#define DEFINE_ENTRY(suffix, count, parameters, arguments)                                         \
  value smelt_enter_##suffix parameters {                                                          \
    const value given[] = {LISTED arguments};                                                      \
    return enter_with(procedure, count, given + 1, sizeof given / sizeof *given - 1);              \
  }
FOR_EACH_CALL(DEFINE_ENTRY)

// Such a procedure is only ever called the slow way, which leaves all the arguments behind.
value smelt_enter_with_rest(value procedure) {
  return enter_with(procedure, smelt.argument_count, NULL, 0);
}

static const Pause *pause_of_frame(value frame) {
  const Routine *routine = as_routine(object_slots(frame)[1]);
  size_t place = frame_site(frame) - INTERPRETED_SITE;
  return (const Pause *)((const uint8_t *)routine + routine->first_pause + place * _Alignof(Pause));
}

static value resume(value frame, value result) {
  const Pause *pause = pause_of_frame(frame);
  const value *saved = object_slots(frame) + 2;
  value *registers = start_frame();
  registers[pause->result] = result;
  for (size_t index = 0; index < pause->live_count; index++)
    registers[pause->live[index]] = saved[index];
  return run((Machine){(const uint8_t *)pause - pause->offset + pause->resumes, registers});
}

// Calls that the instructions leave to us.

Machine smelt_call_gathered(value *registers, value procedure) {
  procedure = smelt_match_arguments(procedure);
  if (procedure == FAILED) return smelt_pause_callers(registers, FAILED);
  if (!is_interpreted(procedure)) {
    stack_top = registers;
    return return_from(registers, smelt_call_matched(procedure));
  }
  size_t count = smelt.argument_count;
  for (size_t index = 0; index < count; index++) registers[index] = smelt.arguments[index];
  registers[count] = procedure;
  return enter_code(registers, procedure_routine(procedure)->code, true);
}

Machine smelt_call_from_frame(value *registers, size_t count) {
  for (size_t index = 0; index < count; index++) smelt.arguments[index] = registers[index];
  smelt.argument_count = count;
  return smelt_call_gathered(registers, registers[count]);
}

Machine smelt_call_control(value *registers, PrimitiveId id) {
  stack_top = registers;
  value result = smelt_attempts[id]();
  if (result == FAILED && smelt.unwinding == UNWIND_NONE) {
    check_arguments(&primitives[id], primitives[id].name, smelt.arguments);
    smelt_raise_at(NO_SITE);
  }
  return return_from(registers, result);
}

static Trail frame_trail(value frame) { return pause_of_frame(frame)->trail; }

static TrailPlace trail_place(Trail trail) {
  const Step *step = numbered_step(trail - INTERPRETED_TRAIL);
  if (!step) return (TrailPlace){0};
  return (TrailPlace){position_place(step->position).file, step_name(step),
                      position_excerpt(step->position),    step->is_one_of_several,
                      interpreted_trail(step->caller),     step->blame};
}

static value procedure_name(value procedure) {
  return is_interpreted(procedure) ? procedure_routine(procedure)->name : FALSE;
}

void smelt_start_machine(void) {
  if (smelt_handlers) return;
  smelt_execute((Machine){0});
  return_to_c.leave = smelt_handlers[OPCODE_COUNT + superinstruction_count];
  smelt_frame_limit = stack + smelt_stack_budget() / sizeof(value);
  smelt_interpreter = (InterpreterHooks){resume, frame_trail, trail_place, procedure_name};
}
