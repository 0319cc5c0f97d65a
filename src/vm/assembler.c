// Encoding instructions, by the letters of their rows in opcodes.def.
#include "vm/assembler.h"

#include <string.h>

uint8_t *extend(Arena *arena, ByteArray *array, size_t bytes) {
  enum { FIRST_CAPACITY = 128 };
  if (array->count + bytes > array->capacity) {
    array->capacity = 2 * array->capacity + bytes + FIRST_CAPACITY;
    uint8_t *larger = arena_allocate(arena, array->capacity);
    array->items = array->count ? memcpy(larger, array->items, array->count) : larger;
  }
  array->count += bytes;
  return array->items + array->count - bytes;
}

void add_link(Assembler *assembler, Link link, uint64_t number) {
  PUSH(assembler->arena, assembler->operands, (Operand){number, link});
}

void add_number(Assembler *assembler, uint64_t number) { add_link(assembler, LINK_NONE, number); }

static void encode_operand(Assembler *assembler, char letter, Operand operand) {
  if (operand.link)
    PUSH(assembler->arena, assembler->fixups, (Fixup){assembler->code.count, operand});
  _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the low bytes must come first");
  size_t bytes = operand_size(letter);
  memcpy(extend(assembler->arena, &assembler->code, bytes), &operand.number, bytes);
}

void emit_from(Assembler *assembler, Opcode opcode, size_t first) {
  Guard guard = take_guard(assembler, opcode);
  PUSH(assembler->arena, assembler->instructions,
       (Instruction){assembler->code.count, opcode, NULL, guard});
  extend(assembler->arena, &assembler->code, sizeof(Handler));
  const Operand *next = assembler->operands.items + first;
  for (const char *letter = opcode_descriptions[opcode].operands; *letter; letter++) {
    size_t listed = *letter == '*' ? next->number : 0;
    encode_operand(assembler, *letter, *next++);
    while (listed--) encode_operand(assembler, 'R', *next++);
  }
  if (next > assembler->operands.items + first && next[-1].link == LINK_PAUSE)
    ((Pause *)(assembler->pauses.items + next[-1].number))->resumes =
        (uint32_t)assembler->code.count;
  assembler->operands.count = first;
}

void emit(Assembler *assembler, Opcode opcode) {
  emit_from(assembler, opcode, 0);
  assembler->next_scratch = assembler->registers.count;
}

size_t add_literal(Assembler *assembler, Link link, uint64_t number) {
  // No value has the tag of a header, so the two kinds of key cannot collide.
  const void *key = link ? FROM_BITS(number << 16 | link << 8 | TAG_HEADER) : FROM_BITS(number);
  size_t *index = map_get(&assembler->literal_indices, key);
  if (index) return *index;
  index = arena_copy(assembler->arena, &assembler->literals.count, sizeof *index);
  map_put(assembler->arena, &assembler->literal_indices, key, index);
  PUSH(assembler->arena, assembler->literals, (Operand){number, link});
  return *index;
}

void add_immediate(Assembler *assembler, value immediate) {
  if (is_symbol(immediate)) add_literal(assembler, LINK_NONE, bits_of(immediate));
  add_number(assembler, bits_of(immediate));
}

void emit_move(Assembler *assembler, unsigned to, unsigned from) {
  size_t first = assembler->operands.count;
  add_number(assembler, to);
  add_number(assembler, from);
  emit_from(assembler, OPCODE_move, first);
}

void emit_constant(Assembler *assembler, unsigned to, const Node *node) {
  size_t first = assembler->operands.count;
  add_number(assembler, to);
  if (is_immediate(node))
    add_immediate(assembler, node->constant);
  else if (node->op == OP_CONSTANT)
    add_link(assembler, LINK_LITERAL, add_literal(assembler, LINK_NONE, bits_of(node->constant)));
  else
    add_link(assembler, LINK_LITERAL, add_literal(assembler, LINK_CLOSED, node->function->index));
  emit_from(assembler, is_immediate(node) ? OPCODE_constant : OPCODE_load, first);
}

void add_register(Assembler *assembler, const Node *node) {
  if (is_static(node)) emit_constant(assembler, assembler->next_scratch, node);
  add_number(assembler, is_static(node) ? assembler->next_scratch++ : register_of(assembler, node));
}

void add_list(Assembler *assembler, Nodes nodes) {
  add_number(assembler, nodes.count);
  FOR_EACH (node, nodes) add_register(assembler, node);
}

void add_steps(Assembler *assembler, const Step *steps) {
  add_number(assembler, interpreted_trail(steps));
}

size_t make_pause(Assembler *assembler, const Origin *origin, const Block *target,
                  const Node *result, size_t resumes) {
  Nodes live = assembler->registers.live[target->index];
  const Node *self = target == assembler->function->entry ? assembler->function->self : NULL;
  size_t most = live.count + (result ? 0 : target->parameters.count) + (self != NULL);
  size_t place = assembler->pauses.count;
  size_t bytes = (sizeof(Pause) + most * sizeof(Register) + _Alignof(Pause) - 1) & -_Alignof(Pause);
  Pause *pause = (Pause *)extend(assembler->arena, &assembler->pauses, bytes);
  *pause = (Pause){
      .offset = (uint32_t)place,
      .resumes = (uint32_t)resumes,
      .is_held = result && target->predecessors.items[0]->exit->is_held,
      .trail = interpreted_trail(origin_steps(origin)),
      .result = (Register)(result ? register_of(assembler, result) : assembler->registers.count)};
  FOR_EACH (node, live)
    if (node != result) pause->live[pause->live_count++] = (Register)register_of(assembler, node);
  FOR_EACH (node, target->parameters)
    if (!result && node->uses)
      pause->live[pause->live_count++] = (Register)register_of(assembler, node);
  if (self && self->uses) pause->live[pause->live_count++] = (Register)register_of(assembler, self);
  return place;
}

void add_pause(Assembler *assembler, const Origin *origin, const Block *target,
               const Node *result) {
  add_link(assembler, LINK_PAUSE, make_pause(assembler, origin, target, result, 0));
}

static bool starts_with(const Instruction *first, size_t count, const Superinstruction *fused) {
  if (fused->length > count) return false;
  for (size_t index = 1; index < fused->length; index++)
    if (first[index].opcode != fused->opcodes[index]) return false;
  // The patch that takes it apart would undo that of its own guard.
  return !first->guard.bits || !guards_passed_by(first, fused);
}

void fuse_instructions(Assembler *assembler) {
  // The superinstructions that start with each opcode.
  static ARRAY(const Superinstruction *) starting[OPCODE_COUNT];
  static Arena lasting;
  if (!lasting.chunks)
    for (size_t index = 0; index < superinstruction_count; index++)
      PUSH(&lasting, starting[superinstructions[index].opcodes[0]], &superinstructions[index]);

  size_t count = assembler->instructions.count;
  for (size_t index = 0; index < count; index++) {
    Instruction *first = &assembler->instructions.items[index];
    FOR_EACH (fused, starting[first->opcode])
      if ((!first->fused || fused->length > first->fused->length) &&
          starts_with(first, count - index, fused))
        first->fused = fused;
  }
}
