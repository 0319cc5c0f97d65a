// Guards: the tests that no imported name in some set has been redefined (lower/imports.c).
//
// A guard nearly always holds, so it gets no instruction. When one of its names is redefined, the
// start of the instruction that follows it is overwritten with a jump to the code for that case.
// Nothing may therefore reach that instruction except by way of the guard.
#include "runtime/control/watch.h"
#include "vm/assembler.h"
#include "vm/machine.h"

#include <string.h>

_Static_assert(sizeof(Handler) + sizeof(Distance) <= PATCH_BYTES_MAX, "a patch must hold a jump");

uint64_t guarded_bits(const Block *block) {
  if (!has_fused_test(block) || !is_primitive(LAST(block->body), PRIMITIVE_smelt_any_replaced))
    return 0;
  const Node *bits = LAST(block->body)->operands.items[0];
  return is_immediate(bits) && !smelt_any_replaced(bits->constant) ? index_value(bits->constant)
                                                                   : 0;
}

// A jump to the next instruction is a place for the patch that does nothing.
static void emit_filler(Assembler *assembler) {
  size_t first = assembler->operands.count;
  add_number(assembler, sizeof(Distance));
  emit_from(assembler, OPCODE_jump, first);
}

void add_guard(Assembler *assembler, uint64_t bits, const Block *otherwise) {
  if (assembler->next_guard.bits) emit_filler(assembler);
  assembler->next_guard = (Guard){bits, otherwise};
}

// The end of a call is read again when the callee returns, so a patch must stop short of it.
static bool has_room_for_jump(Opcode opcode) {
  size_t bytes = 0;
  for (const char *letter = opcode_descriptions[opcode].operands; *letter && *letter != 'F';
       letter++)
    bytes += operand_size(*letter);
  return bytes >= sizeof(Distance);
}

Guard take_guard(Assembler *assembler, Opcode opcode) {
  if (assembler->next_guard.bits && !has_room_for_jump(opcode)) emit_filler(assembler);
  Guard guard = assembler->next_guard;
  assembler->next_guard = (Guard){0};
  return guard;
}

uint64_t guards_passed_by(const Instruction *first, const Superinstruction *fused) {
  uint64_t bits = 0;
  for (size_t index = 1; index < fused->length; index++) bits |= first[index].guard.bits;
  return bits;
}

static Patch patch_handler(const Assembler *assembler, const Instruction *instruction,
                           uint64_t bits, Opcode opcode) {
  Patch patch = {bits, assembler->routine->code + instruction->offset, .length = sizeof(Handler)};
  memcpy(patch.bytes, (const void *)&smelt_handlers[opcode], sizeof(Handler));
  return patch;
}

static Patch patch_with_jump(const Assembler *assembler, const Instruction *instruction) {
  Patch patch = patch_handler(assembler, instruction, instruction->guard.bits, OPCODE_jump);
  Distance distance = (Distance)assembler->block_offsets[instruction->guard.otherwise->index] -
                      (Distance)(instruction->offset + sizeof(Handler));
  memcpy(patch.bytes + patch.length, &distance, sizeof distance);
  patch.length += sizeof distance;
  return patch;
}

// A superinstruction would run past a patch inside it, so it is taken apart at the same time.
bool register_guards(const Assembler *assembler) {
  ARRAY(Patch) patches = {0};
  for (size_t index = 0; index < assembler->instructions.count; index++) {
    const Instruction *instruction = &assembler->instructions.items[index];
    uint64_t passed = instruction->fused ? guards_passed_by(instruction, instruction->fused) : 0;
    if (instruction->guard.bits)
      PUSH(assembler->arena, patches, patch_with_jump(assembler, instruction));
    else if (passed)
      PUSH(assembler->arena, patches,
           patch_handler(assembler, instruction, passed, instruction->opcode));
  }
  return !patches.count || smelt_await_replacement(tag_pointer(assembler->routine, TAG_OBJECT),
                                                   patches.items, patches.count);
}
