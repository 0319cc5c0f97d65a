// Constants as static data, laid out exactly as the heap lays them out, so they cost nothing at
// start-up. Sharing and cycles are kept.
#include <inttypes.h>

#include "emit/emitter.h"
#include "runtime/control/procedure.h"
#include "runtime/memory/spaces.h"
#include "runtime/text/symbol.h"

static size_t place_object(Emitter *emitter, const void *identity, StaticObject object,
                           size_t words) {
  StaticObject *placed = map_get(&emitter->object_by_identity, identity);
  if (placed) return placed->word;
  object.word = emitter->object_words;
  emitter->object_words += words;
  placed = arena_copy(emitter->arena, &object, sizeof object);
  map_put(emitter->arena, &emitter->object_by_identity, identity, placed);
  PUSH(emitter->arena, emitter->objects, placed);
  return object.word;
}

// A program numbers only the symbols that it mentions.
static size_t symbol_number(Emitter *emitter, value symbol) {
  size_t *number = map_get(&emitter->symbol_numbers, symbol);
  if (number) return *number;
  number = arena_copy(emitter->arena, &emitter->symbols.count, sizeof *number);
  map_put(emitter->arena, &emitter->symbol_numbers, symbol, number);
  PUSH(emitter->arena, emitter->symbols, symbol);
  return *number;
}

static size_t place_constant(Emitter *emitter, value constant) {
  size_t words = is_pair(constant) ? 2 : header_words(bits_of(*address_of(constant)));
  return place_object(emitter, constant, (StaticObject){.constant = constant}, words);
}

const char *constant_text(Emitter *emitter, value constant) {
  Arena *arena = emitter->arena;
  if (is_pointer(constant))
    return arena_format(arena, "CONSTANT(%zu, %d)", place_constant(emitter, constant),
                        tag_of(constant));
  switch (kind_of(constant)) {
  case KIND_FIXNUM: return arena_format(arena, "FIXNUM(%" PRId64 ")", fixnum_value(constant));
  case KIND_CHAR: return arena_format(arena, "CHAR(%" PRIu32 ")", char_value(constant));
  case KIND_SYMBOL: return arena_format(arena, "SYMBOL(%zu)", symbol_number(emitter, constant));
  case KIND_BOOLEAN: return constant == FALSE ? "FALSE" : "TRUE";
  case KIND_NIL: return "NIL";
  case KIND_EOF: return "EOF_OBJECT";
  case KIND_UNSPECIFIED: return "UNSPECIFIED";
  case KIND_MARKER: return "UNDEFINED";
  default: return arena_format(arena, "FROM_BITS(0x%" PRIxPTR ")", bits_of(constant));
  }
}

const char *function_constant_text(Emitter *emitter, const Function *function) {
  size_t word = place_object(emitter, function, (StaticObject){.function = function}, 2);
  code_text(emitter, function); // so that it is among the named before those are printed
  return arena_format(emitter->arena, "CONSTANT(%zu, %d)", word, TAG_PROCEDURE);
}

// A C compiler takes kilobytes and microseconds for each word of an initializer, so a large one is
// written for the assembler.
enum { WORDS_IN_C_MAX = 20000 };

typedef struct {
  Emitter *emitter;
  FILE *output;
  bool is_assembly;
} DataWriter;

static void print_bits(const DataWriter *data, uintptr_t bits) {
  if (data->is_assembly)
    fprintf(data->output, ".quad 0x%" PRIxPTR ";", bits);
  else
    fprintf(data->output, " FROM_BITS(0x%" PRIxPTR "),", bits);
}

static void print_slot(const DataWriter *data, value constant) {
  if (!data->is_assembly)
    fprintf(data->output, " %s,", constant_text(data->emitter, constant));
  else if (is_pointer(constant))
    fprintf(data->output, ".quad smelt_program_constants+%zu;",
            place_constant(data->emitter, constant) * sizeof(value) + tag_of(constant));
  else
    print_bits(data, bits_of(is_symbol(constant) ? SYMBOL(symbol_number(data->emitter, constant))
                                                 : constant));
}

static Extent extent_of(value object) {
  return is_pair(object) ? (Extent){0, 2} : header_extent(bits_of(*address_of(object)));
}

static void print_object(const DataWriter *data, value object) {
  const value *words = address_of(object);
  Extent extent = extent_of(object);
  size_t raw = extent.raw + !is_pair(object);
  // The padding after raw bytes is whatever was in the heap, and must not reach the output.
  bool has_bytes = extent.raw > 0 && header_layout(bits_of(words[0])) == LAYOUT_RAW;
  size_t last_bytes =
      has_bytes ? raw_bytes(bits_of(words[0])) - (extent.raw - 1) * sizeof(value) : sizeof(value);
  for (size_t index = 0; index < raw; index++) {
    uintptr_t bits = bits_of(words[index]);
    if (index == extent.raw && last_bytes < sizeof(value))
      bits &= ((uintptr_t)1 << 8 * last_bytes) - 1;
    print_bits(data, bits);
  }
  for (size_t index = 0; index < extent.slots; index++) print_slot(data, words[raw + index]);
}

static void print_procedure(const DataWriter *data, const Function *function) {
  print_bits(data, PROCEDURE_HEADER(function_arity(function), 0));
  if (function->tag)
    print_slot(data, function->tag);
  else
    fprintf(data->output, data->is_assembly ? ".quad %s;" : " (value)%s,",
            code_text(data->emitter, function));
}

static void place_all_parts(Emitter *emitter) {
  FOR_EACH (object, emitter->objects) {
    if (object->function) continue;
    Extent extent = extent_of(object->constant);
    const value *slots = address_of(object->constant) + extent.raw + !is_pair(object->constant);
    for (size_t index = 0; index < extent.slots; index++)
      if (is_pointer(slots[index])) place_constant(emitter, slots[index]);
  }
}

// The C compiler does not read assembly, and would drop the functions that only that mentions.
static void print_mentions(Emitter *emitter, FILE *output) {
  fputs("__attribute__((used)) static const Code TABLE(mentioned) = {\n", output);
  FOR_EACH (object, emitter->objects)
    if (object->function && !object->function->tag)
      fprintf(output, "  (Code)%s,\n", code_text(emitter, object->function));
  fputs("};\n", output);
}

void print_constants(Emitter *emitter, FILE *output) {
  place_all_parts(emitter);
  DataWriter data = {emitter, output, emitter->object_words > WORDS_IN_C_MAX};
  if (data.is_assembly) print_mentions(emitter, output);
  fputs(data.is_assembly
            ? "__asm__(\".pushsection .data; .balign 8; .globl smelt_program_constants;"
              " smelt_program_constants:\\n\"\n"
            : "value constants[] = {\n",
        output);
  FOR_EACH (object, emitter->objects) {
    fprintf(output, "  /* %zu */%s", object->word, data.is_assembly ? " \"" : "");
    if (object->function)
      print_procedure(&data, object->function);
    else
      print_object(&data, object->constant);
    fputs(data.is_assembly ? "\\n\"\n" : "\n", output);
  }
  fputs(data.is_assembly ? "  \".popsection\");\n\n" : "};\n\n", output);
}

void print_symbols(Emitter *emitter, FILE *output) {
  fputs("static const SymbolName TABLE(symbols) = {\n", output);
  FOR_EACH (symbol, emitter->symbols) {
    SymbolName name = smelt_symbol_name(symbol);
    fprintf(output, "  /* %zu */ {%s, %zu},\n", symbol_index,
            string_literal(emitter->arena, name.bytes, name.length), name.length);
  }
  fputs("};\n\n", output);
}
