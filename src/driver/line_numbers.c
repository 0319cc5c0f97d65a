// Lines occur in two places of DWARF (version 4, sections 6.2 and 7.5): the line table, which has
// the difference from each row to the next, and attributes of functions and of inlined calls. A
// stand-in is so large that either takes several bytes, which a real number can be padded to fill.
// So nothing moves, and the relocations stay right.
#include "driver/line_numbers.h"

#include <elf.h>
#include <stdlib.h>
#include <string.h>

enum { REAL_LINE_MAX = 1 << 19, STAND_INS_MAX = (INT32_MAX - FIRST_STAND_IN) / STAND_IN_STEP };

bool lines_fit_in_object(const ProgramUnit *unit) {
  FOR_EACH (line, unit->lines)
    if (line > REAL_LINE_MAX) return false;
  return unit->lines.count < STAND_INS_MAX;
}

// The lines of the runtime's headers are real already.
static int64_t real_line(const ProgramUnit *unit, int64_t line) {
  size_t index = (size_t)(line - FIRST_STAND_IN) / STAND_IN_STEP;
  return line >= FIRST_STAND_IN && index < unit->lines.count ? unit->lines.items[index] : line;
}

ProgramUnit with_real_lines(Arena *arena, ProgramUnit unit) {
  static const char directive[] = "\n#line ";
  char *text = arena_allocate(arena, 2 * strlen(unit.text) + 1), *end = text;
  char *rest = (char *)unit.text;
  for (char *found; (found = strstr(rest, directive));) {
    found += strlen(directive);
    end = (char *)memcpy(end, rest, (size_t)(found - rest)) + (found - rest);
    end = stpcpy(end, arena_format(arena, "%ld", real_line(&unit, strtol(found, &rest, 10))));
  }
  stpcpy(end, rest);
  unit.text = text;
  unit.lines.count = 0;
  return unit;
}

// Reading stops at the end, and gives zeros from there on.
typedef struct {
  uint8_t *next, *end;
} Cursor;

static uint8_t *skip(Cursor *cursor, uint64_t bytes) {
  uint8_t *start = cursor->next;
  cursor->next = bytes < (uint64_t)(cursor->end - start) ? start + bytes : cursor->end;
  return start;
}

static uint32_t take_fixed(Cursor *cursor, size_t bytes) {
  uint32_t number = 0;
  const uint8_t *start = skip(cursor, bytes);
  memcpy(&number, start, (size_t)(cursor->next - start));
  return number;
}

// LEB128: seven bits a byte, the lowest first.
static int64_t take_varying(Cursor *cursor, bool is_signed) {
  uint64_t number = 0;
  for (unsigned shift = 0;; shift += 7) {
    uint64_t byte = take_fixed(cursor, 1);
    if (shift < 64) number |= (byte & 0x7F) << shift;
    if (byte & 0x80) continue;
    bool is_negative = is_signed && byte & 0x40 && shift + 7 < 64;
    return (int64_t)(is_negative ? number | UINT64_MAX << (shift + 7) : number);
  }
}

static uint64_t take_unsigned(Cursor *cursor) { return (uint64_t)take_varying(cursor, false); }

// False if it does not fit.
static bool overwrite_signed(uint8_t *start, const uint8_t *end, int64_t number) {
  for (; start + 1 < end; number >>= 7) *start++ = (uint8_t)(number | 0x80);
  *start = number & 0x7F;
  return number >= -64 && number < 64;
}

static bool replace_in_line_table(const ProgramUnit *unit, Cursor table) {
  enum { EXTENDED, ADVANCE_LINE = 3, FIXED_ADVANCE_PC = 9, END_SEQUENCE = 1, BEFORE_BASE = 5 };
  skip(&table, 4);
  if (take_fixed(&table, 2) != 4) return false;
  uint32_t header_bytes = take_fixed(&table, 4);
  Cursor header = table;
  skip(&table, header_bytes);
  skip(&header, 3);
  int8_t line_base = (int8_t)take_fixed(&header, 1);
  uint32_t line_range = take_fixed(&header, 1), opcode_base = take_fixed(&header, 1);
  const uint8_t *operand_counts = header.next;
  // `line` is what the table said, and `real` what it says now.
  for (int64_t line = 1, real = 1; table.next < table.end && line_range;) {
    uint32_t opcode = take_fixed(&table, 1);
    if (opcode >= opcode_base) {
      int64_t step = line_base + (int64_t)((opcode - opcode_base) % line_range);
      line += step;
      real += step;
    } else if (opcode == ADVANCE_LINE) {
      uint8_t *operand = table.next;
      line += take_varying(&table, true);
      if (operand == table.next ||
          !overwrite_signed(operand, table.next, real_line(unit, line) - real))
        return false;
      real = real_line(unit, line);
    } else if (opcode == EXTENDED) {
      uint64_t bytes = take_unsigned(&table);
      if (take_fixed(&table, 1) == END_SEQUENCE) line = real = 1;
      skip(&table, bytes - 1);
    } else if (opcode == FIXED_ADVANCE_PC) {
      skip(&table, 2);
    } else {
      for (unsigned left = operand_counts[opcode - 1]; left > 0; left--) take_unsigned(&table);
    }
  }
  return true;
}

enum { FORM_DATA4 = 0x06, ATTRIBUTE_DECLARATION_LINE = 0x3B, ATTRIBUTE_CALL_LINE = 0x59 };

// False for a form that is not known.
static bool skip_form(Cursor *entries, uint64_t form) {
  // Addresses, data, flags, offsets of strings and sections, and references.
  static const uint8_t sizes[] = {
      [0x01] = 8, [0x05] = 2, [0x06] = 4, [0x07] = 8, [0x0B] = 1, [0x0C] = 1, [0x0E] = 4,
      [0x10] = 4, [0x11] = 1, [0x12] = 2, [0x13] = 4, [0x14] = 8, [0x17] = 4, [0x20] = 8};
  enum { STRING = 0x08, SIGNED = 0x0D, UNSIGNED = 0x0F, EXPRESSION = 0x18, PRESENT = 0x19 };
  if (form == STRING)
    while (take_fixed(entries, 1)) continue;
  else if (form == SIGNED || form == UNSIGNED)
    take_unsigned(entries);
  else if (form == EXPRESSION)
    skip(entries, take_unsigned(entries));
  else if (form < sizeof sizes && sizes[form])
    skip(entries, sizes[form]);
  else
    return form == PRESENT;
  return true;
}

// The attributes of each kind of entry, which compilers number from 1.
enum { ABBREVIATIONS_MAX = 256 };

static void read_abbreviations(Cursor list, Cursor *by_code) {
  for (uint64_t code; (code = take_unsigned(&list)) && code < ABBREVIATIONS_MAX;) {
    take_unsigned(&list); // the tag
    skip(&list, 1);       // whether it has children
    by_code[code] = list;
    while (take_unsigned(&list)) take_unsigned(&list);
    take_unsigned(&list);
  }
}

static bool replace_in_entries(const ProgramUnit *unit, Cursor entries, Cursor abbreviations) {
  enum { HEADER_BYTES = 11 };
  Cursor by_code[ABBREVIATIONS_MAX] = {0};
  read_abbreviations(abbreviations, by_code);
  for (skip(&entries, HEADER_BYTES); entries.next < entries.end;) {
    uint64_t code = take_unsigned(&entries);
    if (code == 0) continue;
    if (code >= ABBREVIATIONS_MAX || !by_code[code].next) return false;
    Cursor attributes = by_code[code];
    for (uint64_t name; (name = take_unsigned(&attributes));) {
      uint64_t form = take_unsigned(&attributes);
      uint8_t *field = entries.next;
      if (!skip_form(&entries, form)) return false;
      if ((name != ATTRIBUTE_DECLARATION_LINE && name != ATTRIBUTE_CALL_LINE) ||
          form != FORM_DATA4 || entries.next - field != 4)
        continue;
      uint32_t line = (uint32_t)real_line(unit, take_fixed(&(Cursor){field, entries.next}, 4));
      memcpy(field, &line, sizeof line);
    }
  }
  return true;
}

static Elf64_Shdr section_header(Cursor file, const Elf64_Ehdr *header, size_t index) {
  Elf64_Shdr section = {0};
  skip(&file, header->e_shoff + index * sizeof section);
  const uint8_t *start = skip(&file, sizeof section);
  memcpy(&section, start, (size_t)(file.next - start));
  return section;
}

static Cursor section_contents(Cursor file, Elf64_Shdr section) {
  skip(&file, section.sh_offset);
  uint8_t *start = skip(&file, section.sh_size);
  return (Cursor){start, file.next};
}

// It is empty if there is no such section, or if that is compressed.
static Cursor find_section(Cursor file, const char *name) {
  Elf64_Ehdr header;
  if ((size_t)(file.end - file.next) < sizeof header) return (Cursor){0};
  memcpy(&header, file.next, sizeof header);
  Cursor names = section_contents(file, section_header(file, &header, header.e_shstrndx));
  for (size_t index = 0; index < header.e_shnum; index++) {
    Elf64_Shdr section = section_header(file, &header, index);
    if (section.sh_name + strlen(name) < (size_t)(names.end - names.next) &&
        memcmp(names.next + section.sh_name, name, strlen(name) + 1) == 0 &&
        !(section.sh_flags & SHF_COMPRESSED))
      return section_contents(file, section);
  }
  return (Cursor){0};
}

bool replace_lines_in_object(const ProgramUnit *unit, char *object, size_t length) {
  if (!unit->lines.count) return true;
  Cursor file = {(uint8_t *)object, (uint8_t *)object + length};
  Cursor table = find_section(file, ".debug_line"), entries = find_section(file, ".debug_info");
  return table.next && entries.next && replace_in_line_table(unit, table) &&
         replace_in_entries(unit, entries, find_section(file, ".debug_abbrev"));
}
