// Constants as static data, laid out exactly as the heap lays them out, so they cost nothing at
// start-up. Sharing and cycles are kept. Code refers to one by a name that comes from its contents,
// and the linker supplies the address.
#include <inttypes.h>

#include "emit/emitter.h"
#include "runtime/control/procedure.h"
#include "runtime/memory/spaces.h"
#include "runtime/text/symbol.h"

static StaticObject *place_object(Emitter *emitter, const void *key, StaticObject object,
                                  size_t words) {
  StaticObject *placed = map_get(&emitter->object_by_key, key);
  if (placed) return placed;
  object.word = emitter->object_words;
  emitter->object_words += words;
  placed = arena_copy(emitter->arena, &object, sizeof object);
  map_put(emitter->arena, &emitter->object_by_key, key, placed);
  PUSH(emitter->arena, emitter->objects, placed);
  return placed;
}

static StaticObject *place_constant(Emitter *emitter, value constant) {
  size_t words = is_pair(constant) ? 2 : header_words(bits_of(*address_of(constant)));
  return place_object(emitter, constant, (StaticObject){.constant = constant}, words);
}

static Extent extent_of(value object) {
  return is_pair(object) ? (Extent){0, 2} : header_extent(bits_of(*address_of(object)));
}

static const value *slots_of(value object) {
  return address_of(object) + extent_of(object).raw + !is_pair(object);
}

// The header or a raw word. The padding after raw bytes is whatever was in the heap, and must not
// reach the output.
static uintptr_t raw_word(value object, size_t index) {
  const value *words = address_of(object);
  uintptr_t bits = bits_of(words[index]);
  if (index == 0 || header_layout(bits_of(words[0])) != LAYOUT_RAW) return bits;
  size_t bytes = raw_bytes(bits_of(words[0])) - (index - 1) * sizeof(value);
  return bytes < sizeof(value) ? bits & (((uintptr_t)1 << 8 * bytes) - 1) : bits;
}

// It looks at no more than `*left` words, so it also ends on a cycle.
static uint64_t mix_contents(uint64_t hash, value object, int *left) {
  --*left;
  if (is_symbol(object)) return mix_name(hash, object);
  if (!is_pointer(object)) return mix_number(hash, bits_of(object));
  Extent extent = extent_of(object);
  for (size_t index = 0; !is_pair(object) && index <= extent.raw && --*left > 0; index++)
    hash = mix_number(hash, raw_word(object, index));
  for (size_t index = 0; index<extent.slots && * left> 0; index++)
    hash = mix_contents(hash, slots_of(object)[index], left);
  return hash;
}

static const char *refer_to(Writer *writer, StaticObject *object, Tag tag) {
  declare_data(writer, object->label, "extern value %s[];\n");
  return TEXT(writer, "CONSTANT(%s, %d)", object->label, tag);
}

const char *constant_text(Writer *writer, value constant) {
  enum { WORDS_HASHED = 64 };
  Emitter *emitter = writer->emitter;
  if (is_pointer(constant)) {
    StaticObject *object = place_constant(emitter, constant);
    if (!object->label)
      object->label =
          TEXT(writer, "smelt_constant_%08x",
               claim_identity(emitter, mix_contents(0, constant, &(int){WORDS_HASHED})));
    return refer_to(writer, object, tag_of(constant));
  }
  switch (kind_of(constant)) {
  case KIND_FIXNUM: return TEXT(writer, "FIXNUM(%" PRId64 ")", fixnum_value(constant));
  case KIND_CHAR: return TEXT(writer, "CHAR(%" PRIu32 ")", char_value(constant));
  case KIND_SYMBOL: return TEXT(writer, "SYMBOL(%zu)", symbol_number(emitter, constant));
  case KIND_BOOLEAN: return constant == FALSE ? "FALSE" : "TRUE";
  case KIND_NIL: return "NIL";
  case KIND_EOF: return "EOF_OBJECT";
  case KIND_UNSPECIFIED: return "UNSPECIFIED";
  case KIND_MARKER: return "UNDEFINED";
  default: return TEXT(writer, "FROM_BITS(0x%" PRIxPTR ")", bits_of(constant));
  }
}

static StaticObject *place_procedure(Emitter *emitter, const Function *function) {
  note_procedure(emitter, function);
  return place_object(emitter, function, (StaticObject){.function = function}, 2);
}

const char *function_constant_text(Writer *writer, const Function *function) {
  StaticObject *object = place_procedure(writer->emitter, function);
  // A defunctionalized procedure may outlive its function, which then has no name of its own.
  if (!object->label)
    object->label = function->tag
                        ? TEXT(writer, "smelt_procedure_%zu", index_value(function->tag))
                        : TEXT(writer, "%s_procedure", function_name(writer->emitter, function));
  return refer_to(writer, object, TAG_PROCEDURE);
}

static const char *address_text(Emitter *emitter, const StaticObject *object, Tag tag) {
  return arena_format(emitter->arena, "smelt_program_constants+%zu",
                      object->word * sizeof(value) + tag);
}

const char *procedure_word(Emitter *emitter, const Function *function) {
  return address_text(emitter, place_procedure(emitter, function), TAG_PROCEDURE);
}

const char *constant_word(Emitter *emitter, value constant) {
  if (is_pointer(constant))
    return address_text(emitter, place_constant(emitter, constant), tag_of(constant));
  if (is_symbol(constant)) constant = SYMBOL(symbol_number(emitter, constant));
  return arena_format(emitter->arena, "0x%" PRIxPTR, bits_of(constant));
}

const char *code_word(Emitter *emitter, const Function *function) {
  return function->tag ? constant_word(emitter, function->tag) : entry_name(emitter, function);
}

static void print_object(Emitter *emitter, FILE *output, value object) {
  enum { WORDS_PER_LINE = 8 };
  Extent extent = extent_of(object);
  size_t raw = extent.raw + !is_pair(object), count = raw + extent.slots;
  for (size_t index = 0; index < count; index++) {
    fputs(index % WORDS_PER_LINE ? "," : ".quad ", output);
    if (index < raw)
      fprintf(output, "0x%" PRIxPTR, raw_word(object, index));
    else
      fputs(constant_word(emitter, address_of(object)[index]), output);
    if ((index + 1) % WORDS_PER_LINE == 0 || index + 1 == count) fputc('\n', output);
  }
}

// Printing an object places its parts, which are then printed in their turn.
void print_constants(Emitter *emitter, FILE *output) {
  print_label(output, "smelt_program_constants");
  FOR_EACH (object, emitter->objects) {
    if (object->label) print_label(output, object->label);
    if (object->function)
      fprintf(output, ".quad 0x%" PRIx64 ",%s\n",
              PROCEDURE_HEADER(function_arity(object->function), 0),
              code_word(emitter, object->function));
    else
      print_object(emitter, output, object->constant);
  }
}
