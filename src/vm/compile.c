// From IR to routines in the heap: the passes, then assembling each function, then linking.
#include <string.h>

#include "runtime/control/failure.h"
#include "vm/assembler.h"
#include "vm/counting.h"
#include "vm/machine.h"
#include "vm/prepare.h"

typedef struct {
  value *slot;
  value box; // holds the slot if it is private, or else FALSE
} Home;

void use_global(Assembler *assembler, const Global *global) {
  Unit *unit = assembler->unit;
  Home *home = map_get(&unit->globals, global);
  if (!home) {
    home = NEW(unit->arena, Home);
    map_put(unit->arena, &unit->globals, global, home);
    if (unit->options.find_global)
      home->slot = unit->options.find_global(unit->options.context, global);
    home->box = home->slot ? FALSE : smelt_allocate_pinned(KIND_BOX, 1);
    if (is_pointer(home->box)) *(home->slot = object_slots(home->box)) = UNDEFINED;
    unit->has_failed |= home->box == FAILED;
  }
  if (is_pointer(home->box)) add_literal(assembler, LINK_NONE, bits_of(home->box));
}

static size_t round_to_words(size_t bytes) { return (bytes + sizeof(value) - 1) & -sizeof(value); }

static size_t first_pause(const Assembler *assembler) {
  return round_to_words(sizeof(Routine) + assembler->code.count);
}

static size_t first_literal(const Assembler *assembler) {
  return round_to_words(first_pause(assembler) + assembler->pauses.count);
}

static value *literal_slots(const Assembler *assembler) {
  return (value *)((uint8_t *)assembler->routine + first_literal(assembler));
}

static bool is_too_large(const Assembler *assembler) {
  if (assembler->registers.count <= REGISTERS_MAX && assembler->code.count <= INT32_MAX / 2 &&
      assembler->pauses.count / _Alignof(Pause) < PLACE_SITE - INTERPRETED_SITE)
    return false;
  const Node *culprit = assembler->registers.highest;
  smelt_fail(NIL, "this code keeps too many values at once to be interpreted");
  smelt_failed_frames =
      smelt_frames_at(interpreted_trail(origin_steps(culprit ? culprit->origin : NULL)));
  return true;
}

static bool allocate_routine(Assembler *assembler) {
  value object =
      smelt_allocate_code(first_literal(assembler) - sizeof(Header), assembler->literals.count);
  if (object != FAILED) assembler->routine = as_routine(object);
  return object != FAILED;
}

// What an operand stands for, if that does not depend on where it is.
static value linked_value(Assembler *assemblers, Operand operand) {
  if (operand.link == LINK_NONE) return FROM_BITS(operand.number);
  if (operand.link == LINK_GLOBAL)
    return (value)((Home *)map_get(&assemblers->unit->globals, (void *)operand.number))->slot;
  Assembler *callee = &assemblers[operand.number];
  if (operand.link == LINK_CODE) return (value)callee->routine->code;
  value routine = tag_pointer(callee->routine, TAG_OBJECT);
  if (operand.link == LINK_ROUTINE) return routine;
  if (!callee->procedure) {
    uint32_t arity = function_arity(callee->function);
    callee->procedure = allocate_procedure(entry_for_arity(arity), arity, FIRST_FREE_SLOT);
    procedure_slots(callee->procedure)[ROUTINE_SLOT] = routine;
  }
  return callee->procedure;
}

static void apply_fixup(Assembler *assemblers, Assembler *assembler, Fixup fixup) {
  uint8_t *at = assembler->routine->code + fixup.offset;
  Operand operand = fixup.operand;
  if (operand.link == LINK_BLOCK || operand.link == LINK_PAUSE) {
    size_t target = operand.link == LINK_BLOCK
                        ? assembler->block_offsets[operand.number]
                        : first_pause(assembler) - sizeof(Routine) + operand.number;
    Distance distance = (Distance)target - (Distance)fixup.offset;
    memcpy(at, &distance, sizeof distance);
  } else {
    value word = operand.link == LINK_LITERAL ? (value)&literal_slots(assembler)[operand.number]
                                              : linked_value(assemblers, operand);
    memcpy(at, &word, sizeof word);
  }
}

static void place_pause(const Assembler *assembler, size_t place) {
  Pause *pause = (Pause *)((uint8_t *)assembler->routine + first_pause(assembler) + place);
  pause->offset += (uint32_t)first_pause(assembler);
  pause->resumes += sizeof(Routine);
}

static void link_routine(Assembler *assemblers, Assembler *assembler) {
  Routine *routine = assembler->routine;
  routine->name = assembler->function->name;
  routine->first_pause = (uint32_t)first_pause(assembler);
  routine->entry_pause = (Distance)(routine->first_pause - offsetof(Routine, entry_pause));
  if (assembler->code.count) memcpy(routine->code, assembler->code.items, assembler->code.count);
  memcpy((uint8_t *)routine + routine->first_pause, assembler->pauses.items,
         assembler->pauses.count);
  place_pause(assembler, 0);
  FOR_EACH (fixup, assembler->fixups) {
    apply_fixup(assemblers, assembler, fixup);
    if (fixup.operand.link == LINK_PAUSE) place_pause(assembler, fixup.operand.number);
  }
  FOR_EACH (literal, assembler->literals)
    literal_slots(assembler)[literal_index] = linked_value(assemblers, literal);
  if (!IS_COUNTING) fuse_instructions(assembler);
  FOR_EACH (instruction, assembler->instructions) {
    size_t handler = instruction.fused
                         ? OPCODE_COUNT + (size_t)(instruction.fused - superinstructions)
                         : instruction.opcode;
    memcpy(routine->code + instruction.offset, &smelt_handlers[handler], sizeof(Handler));
  }
}

static value make_routines(Unit *unit) {
  Functions functions = unit->program->functions;
  Assembler *assemblers = NEW_ARRAY(unit->arena, Assembler, functions.count);
  FOR_EACH (function, functions) {
    Assembler *assembler = &assemblers[function->index];
    *assembler = (Assembler){.unit = unit, .arena = unit->arena, .function = function};
    add_literal(assembler, LINK_NONE, bits_of(function->name));
    if (unit->options.keepsake) add_literal(assembler, LINK_NONE, bits_of(unit->options.keepsake));
    emit_function(assembler);
    if (unit->has_failed || is_too_large(assembler) || !allocate_routine(assembler)) return FAILED;
  }
  for (size_t index = 0; index < functions.count; index++) {
    link_routine(assemblers, &assemblers[index]);
    if (!register_guards(&assemblers[index])) return smelt_fail_out_of_memory();
  }
  for (size_t index = 0; unit->options.listing && index < functions.count; index++)
    disassemble(assemblers, index, unit->options.listing);
  return linked_value(assemblers, (Operand){unit->program->start->index, LINK_CLOSED});
}

value smelt_compile_bytecode(Program *program, BytecodeOptions options) {
  smelt_start_machine();
  prepare_for_bytecode(program, !options.skips_simplifying);
  Arena scratch = {0};
  value start = make_routines(&(Unit){.arena = &scratch, .program = program, .options = options});
  arena_free(&scratch);
  return start;
}
