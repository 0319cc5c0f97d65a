// All that is numbered across the whole program: its sites, constants, globals and symbols. Any
// edit changes these tables, so they are written for the assembler, which is many times quicker
// than the C compiler. Each row follows a structure of runtime/program.h.
#include <string.h>

#include "emit/emitter.h"
#include "runtime/program.h"

_Static_assert(sizeof(Site) == 32 && sizeof(ProcedureName) == 16 && sizeof(SymbolName) == 16 &&
                   sizeof(BuiltProgram) == 16 * sizeof(value),
               "the rows that are printed here must match");

void print_label(FILE *output, const char *label) {
  fprintf(output, ".globl %s\n%s:\n", label, label);
}

const char *string_word(Emitter *emitter, const char *bytes, size_t length) {
  if (!bytes) return "0";
  // A hash of 64 bits stands for the text, and a clash would show in a comparison.
  const void *key = (void *)(mix_bytes(0, bytes, length) | 1);
  const TableString *known = map_get(&emitter->string_by_hash, key);
  if (known && known->length == length && memcmp(known->bytes, bytes, length) == 0)
    return known->label;
  TableString added = {bytes, length,
                       arena_format(emitter->arena, ".Lstring%zu", emitter->strings.count)};
  PUSH(emitter->arena, emitter->strings, added);
  map_put(emitter->arena, &emitter->string_by_hash, key,
          arena_copy(emitter->arena, &added, sizeof added));
  return added.label;
}

const char *text_word(Emitter *emitter, const char *text) {
  return string_word(emitter, text, text ? strlen(text) : 0);
}

static void print_sites(Emitter *emitter, FILE *output) {
  fputs(".Lsites:\n", output);
  FOR_EACH (site, emitter->sites) {
    fprintf(output, ".quad %s%s,0x%x%08x,%s,%s\n",
            site.resumed ? function_name(emitter, site.resumed) : "0",
            site.resumed ? "_resume" : "", site.position, add_trail(emitter, site.steps),
            text_word(emitter, site.operation), text_word(emitter, site.expected));
  }
}

static void print_numbers(Emitter *emitter, FILE *output) {
  FOR_EACH (table, emitter->number_tables) {
    print_label(output, table.label);
    FOR_EACH (number, table.numbers) fprintf(output, ".long %u\n", number);
  }
  fputs(".balign 8\n", output);
}

static void print_names(Emitter *emitter, FILE *output) {
  fputs(".Lnames:\n", output);
  FOR_EACH (function, emitter->named)
    fprintf(output, ".quad %s,%s\n", code_word(emitter, function),
            constant_word(emitter, function->name));
}

static void print_symbols(Emitter *emitter, FILE *output) {
  fputs(".Lsymbols:\n", output);
  FOR_EACH (symbol, emitter->symbols) {
    SymbolName name = symbol == FALSE ? (SymbolName){0} : smelt_symbol_name(symbol);
    fprintf(output, ".quad %s,%zu\n", string_word(emitter, name.bytes, name.length), name.length);
  }
}

static size_t print_record_types(Emitter *emitter, FILE *output) {
  size_t count = 0;
  fputs(".Lrecord_types:\n", output);
  FOR_EACH (object, emitter->objects) {
    if (object->function || !is_object_of(object->constant, KIND_RECORD_TYPE)) continue;
    fprintf(output, ".quad %s\n", constant_word(emitter, object->constant));
    count++;
  }
  return count;
}

static void print_globals(Emitter *emitter, FILE *output) {
  fputs(".Lglobals:\n", output);
  FOR_EACH (label, emitter->globals) {
    print_label(output, label);
    fputs(".zero 8\n", output);
  }
}

void print_tables(Emitter *emitter, FILE *output) {
  const char *start = procedure_word(emitter, emitter->program->start);
  fputs(".pushsection .data\n.balign 8\n", output);
  print_constants(emitter, output);
  fputs(".popsection\n.pushsection .bss\n.balign 8\n", output);
  print_globals(emitter, output);
  fputs(".popsection\n.pushsection .data.rel.ro,\"aw\"\n.balign 8\n", output);
  print_names(emitter, output);
  print_sites(emitter, output);
  print_numbers(emitter, output);
  print_trails(emitter, output);
  print_symbols(emitter, output);
  size_t record_type_count = print_record_types(emitter, output);
  print_label(output, "smelt_program");
  fprintf(output,
          ".quad .Lsites,.Ltrails,.Llines,.Lnames,%zu,%s,.Lglobals,%zu\n"
          ".quad smelt_program_constants,%zu,.Lsymbols,%zu,.Lrecord_types,%zu,%s,%d\n"
          ".popsection\n.pushsection .rodata\n",
          emitter->named.count, start, emitter->globals.count, emitter->object_words,
          emitter->symbols.count, record_type_count,
          emitter->purpose == FOR_SAMPLING   ? "smelt_start_sampling"
          : emitter->purpose == FOR_COUNTING ? "smelt_start_counting"
                                             : "0",
          emitter->makes_callbacks);
  FOR_EACH (string, emitter->strings)
    fprintf(output, "%s: .asciz %s\n", string.label,
            string_literal(emitter->arena, string.bytes, string.length));
  fputs(".popsection\n", output);
}
