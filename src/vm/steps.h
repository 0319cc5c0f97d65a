// What each instruction does. A step takes its operands in the order of its row in opcodes.def, and
// says whether control falls through to the next instruction. All are inlined into the dispatch.
#ifndef SMELT_VM_STEPS_H
#define SMELT_VM_STEPS_H

#include "vm/fast_paths.h"
#include "vm/machine.h"

typedef enum { FALLS_THROUGH, GOES_ELSEWHERE } Flow;

#define STEP(name) INLINE Flow step_##name(Machine *machine)

#define PEEK(type, address) (((const struct UNALIGNED { type it; } *)(address))->it)
#define TAKE(type) PEEK(type, (machine->next += sizeof(type)) - sizeof(type))

INLINE value *take_register(Machine *machine) { return &machine->registers[TAKE(Register)]; }
INLINE value take_value(Machine *machine) { return *take_register(machine); }

INLINE value take_fixnum(Machine *machine) {
  value fixnum = FROM_BITS((int64_t)TAKE(int32_t));
  // Masking costs less than the test of the tag that it lets the C compiler drop.
  return FROM_BITS(bits_of(fixnum) & ~(uintptr_t)TAG_MASK);
}

// Copies the registers of the operand `*`, and returns their number.
INLINE size_t take_list(Machine *machine, value *slots) {
  size_t count = TAKE(Register);
  for (size_t index = 0; index < count; index++) slots[index] = take_value(machine);
  return count;
}

INLINE Flow go(Machine *machine, Machine elsewhere) {
  *machine = elsewhere;
  return GOES_ELSEWHERE;
}

INLINE Flow jump_by(Machine *machine, const uint8_t *operand) {
  machine->next = operand + PEEK(Distance, operand);
  return GOES_ELSEWHERE;
}

// Data.

STEP(move) {
  value *result = take_register(machine);
  *result = take_value(machine);
  return FALLS_THROUGH;
}

STEP(constant) {
  value *result = take_register(machine);
  *result = TAKE(value);
  return FALLS_THROUGH;
}

STEP(load) {
  value *result = take_register(machine);
  *result = *TAKE(value *);
  return FALLS_THROUGH;
}

STEP(store) {
  value contents = take_value(machine);
  store_slot(TAKE(value *), contents);
  return FALLS_THROUGH;
}

STEP(free) {
  value *result = take_register(machine);
  value procedure = take_value(machine);
  *result = procedure_slots(procedure)[TAKE(uint32_t)];
  return FALLS_THROUGH;
}

STEP(set_free) {
  value *slots = procedure_slots(take_value(machine));
  uint32_t slot = TAKE(uint32_t);
  slots[slot] = take_value(machine);
  return FALLS_THROUGH;
}

// Allocates a header, `fixed` words copied from the instruction, and the values of a list.
INLINE Flow construct(Machine *machine, size_t fixed, Tag tag) {
  value *result = take_register(machine);
  value *words = (value *)heap_pointer;
  for (size_t index = 0; index <= fixed; index++) words[index] = TAKE(value);
  allocate_words(1 + fixed + take_list(machine, words + 1 + fixed));
  *result = tag_pointer(words, tag);
  return FALLS_THROUGH;
}

STEP(closure) { return construct(machine, 2, TAG_PROCEDURE); }
STEP(object) { return construct(machine, 0, TAG_OBJECT); }
STEP(vector) { return construct(machine, 0, TAG_VECTOR); }

// Primitives.

INLINE Flow finish_primitive(Machine *machine, value *result, PrimitiveId id) {
  machine->next += sizeof(Trail);
  *result = smelt_attempts[id]();
  return UNLIKELY(*result == FAILED) ? go(machine, smelt_retry_in(*machine, id)) : FALLS_THROUGH;
}

STEP(primitive) {
  value *result = take_register(machine);
  PrimitiveId id = TAKE(uint32_t);
  smelt.argument_count = take_list(machine, smelt.arguments);
  return finish_primitive(machine, result, id);
}

STEP(primitive_gathered) {
  value *result = take_register(machine);
  return finish_primitive(machine, result, TAKE(uint32_t));
}

INLINE value take_argument(Machine *machine, char letter) {
  if (letter == 'R') return take_value(machine);
  return letter == 'I' ? take_fixnum(machine) : letter == 'K' ? TAKE(value) : FALSE;
}

INLINE Arguments take_arguments(Machine *machine, char first, char second, char third) {
  Arguments arguments = {0};
  arguments.at[0] = take_argument(machine, first);
  arguments.at[1] = take_argument(machine, second);
  arguments.at[2] = take_argument(machine, third);
  return arguments;
}
#define TAKE_ARGUMENTS(letters) take_arguments(machine, letters[0], letters[1], letters "\0"[2])

INLINE Flow reject(Machine *machine, PrimitiveId id, Arguments arguments, size_t count) {
  smelt.arguments[0] = arguments.at[0];
  if (count > 1) smelt.arguments[1] = arguments.at[1];
  if (count > 2) smelt.arguments[2] = arguments.at[2];
  return go(machine, smelt_reject_in(*machine, id));
}

INLINE Flow store_result(value *destination, value result) {
  *destination = result;
  return FALLS_THROUGH;
}

#define REJECT(primitive, letters)                                                                 \
  return reject(machine, PRIMITIVE_##primitive, given, sizeof #letters - 1)
#define STORE(result) return store_result(destination, result)
#define DECIDE(truth) return (truth) == jumps_if ? jump_by(machine, distance) : FALLS_THROUGH

#define OPCODE(name, operands)
#define COMPUTE(primitive, letters)                                                                \
  STEP(primitive##_##letters) {                                                                    \
    value *destination = take_register(machine);                                                   \
    Arguments given = TAKE_ARGUMENTS(#letters);                                                    \
    machine->next += sizeof(Trail);                                                                \
    TRY_PRIMITIVE(primitive, given, run, STORE, REJECT(primitive, letters));                       \
  }
#define BRANCH(word, primitive, letters, sense)                                                    \
  STEP(word##_##primitive##_##letters) {                                                           \
    const bool jumps_if = sense;                                                                   \
    Arguments given = TAKE_ARGUMENTS(#letters);                                                    \
    const uint8_t *distance = machine->next;                                                       \
    machine->next += sizeof(Distance) + sizeof(Trail);                                             \
    TRY_PRIMITIVE(primitive, given, holds, DECIDE, REJECT(primitive, letters));                    \
  }
#include "vm/opcodes.def"
#undef OPCODE
#undef COMPUTE
#undef BRANCH

// Records.

STEP(record_ref) {
  value *result = take_register(machine);
  value record = take_value(machine);
  uint32_t type = TAKE(uint32_t);
  value index = take_fixnum(machine);
  machine->next += sizeof(value) + sizeof(Trail);
  if (UNLIKELY(!is_record_numbered(record, type)))
    return go(machine, smelt_reject_record_in(*machine, record, type));
  *result = record_ref(record, FALSE, index);
  return FALLS_THROUGH;
}

STEP(record_set) {
  value record = take_value(machine);
  uint32_t type = TAKE(uint32_t);
  value index = take_fixnum(machine);
  value field = take_value(machine);
  machine->next += sizeof(value) + sizeof(Trail);
  if (UNLIKELY(!is_record_numbered(record, type)))
    return go(machine, smelt_reject_record_in(*machine, record, type));
  record_set(record, FALSE, index, field);
  return FALLS_THROUGH;
}

INLINE Flow branch_on_record(Machine *machine, bool sense) {
  value object = take_value(machine);
  if (is_record_numbered(object, TAKE(uint32_t)) == sense) return jump_by(machine, machine->next);
  machine->next += sizeof(Distance);
  return FALLS_THROUGH;
}

STEP(when_record) { return branch_on_record(machine, true); }
STEP(unless_record) { return branch_on_record(machine, false); }

// Jumps.

STEP(jump) { return jump_by(machine, machine->next); }

STEP(poll) {
  if (must_pause()) return go(machine, smelt_pause(machine->registers, machine->next));
  machine->next += sizeof(Distance);
  return FALLS_THROUGH;
}

STEP(poll_with_result) {
  value result = take_value(machine);
  if (must_pause()) return go(machine, smelt_pause_with(machine->registers, machine->next, result));
  machine->next += sizeof(Distance);
  return FALLS_THROUGH;
}

STEP(switch) {
  value key = take_value(machine);
  const SwitchTable *table = (const SwitchTable *)machine->next;
  const SwitchCase *found = &table->cases[find_case(table, key)];
  return jump_by(machine, (const uint8_t *)found + offsetof(SwitchCase, distance));
}

STEP(return ) { return go(machine, return_from(machine->registers, take_value(machine))); }
STEP(return_constant) { return go(machine, return_from(machine->registers, TAKE(value))); }

// Calls. Once its frame is pushed, any call goes on as a tail call does.

INLINE value *callee_frame(Machine *machine, bool is_tail) {
  if (is_tail) return machine->registers;
  const Return *back = (const Return *)machine->next;
  value *registers = machine->registers + back->frame_size;
  registers[-1] = (value)back;
  return registers;
}

// The arguments are all read before any is written, since the two frames may overlap.
#define FOR_EACH_ARGUMENT(count)                                                                   \
  _Pragma("GCC unroll 9") for (size_t index = 0; index < (count); index++)

INLINE Flow call_directly(Machine *machine, size_t count, bool is_tail) {
  value arguments[DIRECT_ARGUMENTS_MAX];
  FOR_EACH_ARGUMENT(count) arguments[index] = take_value(machine);
  const uint8_t *code = TAKE(const uint8_t *);
  value *registers = callee_frame(machine, is_tail);
  FOR_EACH_ARGUMENT(count) registers[index] = arguments[index];
  return go(machine, enter_code(registers, code, !is_tail));
}

INLINE Flow call_unknown(Machine *machine, size_t count, bool is_tail) {
  value arguments[REGISTER_ARGUMENTS];
  FOR_EACH_ARGUMENT(count) arguments[index] = take_value(machine);
  value callee = take_value(machine);
  value *registers = callee_frame(machine, is_tail);
  FOR_EACH_ARGUMENT(count) registers[index] = arguments[index];
  registers[count] = callee;
  if (LIKELY(is_procedure(callee)) && LIKELY(procedure_code(callee) == entry_for_arity(count)))
    return go(machine, enter_code(registers, procedure_routine(callee)->code, !is_tail));
  if (is_tail) smelt.tail_call = TAKE(Trail);
  return go(machine, smelt_call_from_frame(registers, count));
}

#define DIRECT_STEPS(count)                                                                        \
  STEP(direct_##count) { return call_directly(machine, count, false); }                            \
  STEP(tail_direct_##count) { return call_directly(machine, count, true); }
#define CALL_STEPS(count)                                                                          \
  STEP(call_##count) { return call_unknown(machine, count, false); }                               \
  STEP(tail_call_##count) { return call_unknown(machine, count, true); }                           \
  DIRECT_STEPS(count)
// clang-format off
CALL_STEPS(0) CALL_STEPS(1) CALL_STEPS(2) CALL_STEPS(3) CALL_STEPS(4) CALL_STEPS(5)
DIRECT_STEPS(6) DIRECT_STEPS(7) DIRECT_STEPS(8) DIRECT_STEPS(9)

STEP(gather) { // clang-format on
  uint32_t first = TAKE(uint32_t);
  if (first) smelt_reserve_arguments(first + PEEK(Register, machine->next));
  smelt.argument_count = first + take_list(machine, smelt.arguments + first);
  return FALLS_THROUGH;
}

STEP(spread_list) {
  value list = take_value(machine);
  machine->next += sizeof(Trail);
  return smelt_spread_arguments(list) ? FALLS_THROUGH : go(machine, smelt_raise_in(*machine));
}

STEP(spread_values) {
  smelt_spread_values(take_value(machine));
  return FALLS_THROUGH;
}

INLINE Flow call_gathered(Machine *machine, bool is_tail) {
  value callee = take_value(machine);
  if (is_tail) smelt.tail_call = TAKE(Trail);
  return go(machine, smelt_call_gathered(callee_frame(machine, is_tail), callee));
}

INLINE Flow call_gathered_directly(Machine *machine, bool is_tail) {
  const uint8_t *code = TAKE(const uint8_t *);
  value *registers = callee_frame(machine, is_tail);
  __builtin_memcpy(registers, smelt.arguments, smelt.argument_count * sizeof(value));
  return go(machine, enter_code(registers, code, !is_tail));
}

INLINE Flow call_control(Machine *machine, bool is_tail) {
  PrimitiveId id = TAKE(uint32_t);
  return go(machine, smelt_call_control(callee_frame(machine, is_tail), id));
}

STEP(call_gathered) { return call_gathered(machine, false); }
STEP(tail_call_gathered) { return call_gathered(machine, true); }
STEP(direct_gathered) { return call_gathered_directly(machine, false); }
STEP(tail_direct_gathered) { return call_gathered_directly(machine, true); }
STEP(control) { return call_control(machine, false); }
STEP(tail_control) { return call_control(machine, true); }

#endif
