// Prints linked code, by the letters of the rows in opcodes.def:
//
//   routine count.3, 2 registers
//        0  when_smelt_equal_numbers_RI   r0 0 ->60
//       22  smelt_subtract_RI +2          r0= r0 1
//
// `+2` marks a superinstruction, which also runs the next two. A line `guard ->N` is no
// instruction, but says where the next one will be made to jump (guards.c).
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/ports/printer.h"
#include "runtime/text/symbol.h"
#include "vm/assembler.h"

typedef struct {
  const Assembler *assemblers, *assembler;
  FILE *output;
  size_t offset;     // of the next operand
  size_t next_fixup; // they are in the order of their offsets
} Listing;

static void print_value(FILE *output, value object) {
  enum { LENGTH_MAX = 40 };
  char *text = object == UNDEFINED ? NULL : smelt_print_to_c(object, PRINT_WRITE);
  fprintf(output, " %.*s%s", LENGTH_MAX, text ? text : "#<undefined>",
          text && strlen(text) > LENGTH_MAX ? "..." : "");
  free(text);
}

static void print_function(FILE *output, const Function *function) {
  fprintf(output, " %s.%u", function->name == FALSE ? "" : smelt_symbol_name(function->name).bytes,
          function->index);
}

static uint64_t take(Listing *listing, char letter) {
  uint64_t number = 0;
  memcpy(&number, listing->assembler->routine->code + listing->offset, operand_size(letter));
  listing->offset += operand_size(letter);
  return number;
}

static void print_address(Listing *listing, size_t offset) {
  const Assembler *assembler = listing->assembler;
  while (listing->next_fixup < assembler->fixups.count &&
         assembler->fixups.items[listing->next_fixup].offset < offset)
    listing->next_fixup++;
  if (listing->next_fixup == assembler->fixups.count ||
      assembler->fixups.items[listing->next_fixup].offset != offset)
    return;
  Operand operand = assembler->fixups.items[listing->next_fixup].operand;
  if (operand.link == LINK_LITERAL) operand = assembler->literals.items[operand.number];
  if (operand.link == LINK_NONE)
    print_value(listing->output, FROM_BITS(operand.number));
  else if (operand.link == LINK_GLOBAL)
    print_value(listing->output, ((const Global *)operand.number)->name);
  else
    print_function(listing->output, listing->assemblers[operand.number].function);
}

static void print_operand(Listing *listing, char letter) {
  FILE *output = listing->output;
  size_t offset = listing->offset;
  uint64_t number = take(listing, letter);
  switch (letter) {
  case 'D': fprintf(output, " r%" PRIu64 "=", number); break;
  case 'R': fprintf(output, " r%" PRIu64, number); break;
  case 'N': fprintf(output, " #%" PRIu64, number); break;
  case 'O': fprintf(output, " %s", primitives[number].name); break;
  case 'I': print_value(output, FROM_BITS((int64_t)(int32_t)number)); break;
  case 'K': print_value(output, FROM_BITS(number)); break;
  case 'A': print_address(listing, offset); break;
  case 'J': fprintf(output, " ->%" PRId64, (int64_t)offset + (Distance)number); break;
  case '*':
    while (number--) print_operand(listing, 'R');
    break;
  case 'T':
    for (size_t index = 0; index <= number; index++) {
      value key = FROM_BITS(take(listing, 'K'));
      if (key == FAILED)
        fputs(" else", output);
      else
        print_value(output, key);
      print_operand(listing, 'J');
    }
    break;
  case 'S': {
    const Pause *pause =
        (const Pause *)(listing->assembler->routine->code + offset + (Distance)number);
    fputs(" live:", output);
    for (size_t index = 0; index < pause->live_count; index++)
      fprintf(output, " r%u", pause->live[index]);
    break;
  }
  default: break; // headers, positions and frame sizes would only be noise
  }
}

void disassemble(const Assembler *assemblers, size_t index, FILE *output) {
  const Assembler *assembler = &assemblers[index];
  Listing listing = {assemblers, assembler, output, 0, 0};
  fputs("routine", output);
  print_function(output, assembler->function);
  fprintf(output, ", %u registers\n", assembler->registers.count);
  FOR_EACH (instruction, assembler->instructions) {
    enum { OPERANDS_COLUMN = 42 };
    const OpcodeDescription *description = &opcode_descriptions[instruction.opcode];
    if (instruction.guard.bits)
      fprintf(output, "%8s  guard ->%zu\n", "",
              assembler->block_offsets[instruction.guard.otherwise->index]);
    int column = fprintf(output, "%8zu  %s", instruction.offset, description->name);
    if (instruction.fused) column += fprintf(output, " +%u", instruction.fused->length - 1);
    fprintf(output, "%*s", column < OPERANDS_COLUMN ? OPERANDS_COLUMN - column : 0, "");
    listing.offset = instruction.offset + sizeof(Handler);
    for (const char *letter = description->operands; *letter; letter++)
      print_operand(&listing, *letter);
    fputc('\n', output);
  }
}
