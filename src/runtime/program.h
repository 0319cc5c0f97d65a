// All that an emitted program includes.
#ifndef SMELT_RUNTIME_PROGRAM_H
#define SMELT_RUNTIME_PROGRAM_H

#include "runtime/bodies.h"
#include "runtime/control/unwind.h"
#include "runtime/text/symbol.h"

typedef struct {
  CodeTables code;
  value start; // a procedure of no arguments
  value *globals;
  size_t global_count;
  value *constants; // objects laid end to end
  size_t constant_words;
  const SymbolName *symbols;
  size_t symbol_count;
  const value *record_types;
  size_t record_type_count;
  void (*start_profiling)(void); // or NULL
  bool makes_callbacks;
} BuiltProgram;

// It is written in assembly (emit/tables.c).
extern const BuiltProgram smelt_program;

_Noreturn void smelt_main(const BuiltProgram *program, int argument_count, char **arguments);

// An object in the program's static data. Adding to a pointer keeps it a constant expression.
#define CONSTANT(label, tag) ((value)((char *)(label) + (tag)))
#define FIXNUM(number) FROM_BITS((uint64_t)(number) << TAG_BITS)
#define CHAR(code_point) IMMEDIATE(BYTE_CHAR, code_point)

// All the exits of one kind from a function share their code, at its end.
#define REJECT(number, object)                                                                     \
  do {                                                                                             \
    exit_label = (number);                                                                         \
    exit_value = (object);                                                                         \
    goto reject;                                                                                   \
  } while (0)
#define RAISE(number)                                                                              \
  do {                                                                                             \
    exit_label = (number);                                                                         \
    goto raise;                                                                                    \
  } while (0)
#define SUSPEND(frame)                                                                             \
  do {                                                                                             \
    exit_label = (frame);                                                                          \
    goto suspend;                                                                                  \
  } while (0)

#define SWITCH_KEY(object, tag, bits)                                                              \
  (((uintptr_t)(object) - (tag)) >> (bits) | ((uintptr_t)(object) - (tag)) << (64 - (bits)))
#define PAYLOAD_KEY(object) ((uintptr_t)(object) >> PAYLOAD_SHIFT)

#ifdef __clang__
#define RARELY
#else
#define RARELY __attribute__((cold))
#endif
#define RUNS_ONCE __attribute__((cold))

// Tells the C compiler what the optimizer has proved.
#define ASSUME(fact)                                                                               \
  if (!(fact)) __builtin_unreachable()

void smelt_copy_values(value *target, const value *source, size_t count);
// Copies only the live values, and puts #f for the others. The bytes of `runs` are the lengths of
// runs of live and of dead values in turn.
void smelt_copy_live_values(value *target, const value *source, size_t count, const char *runs);

// The caller fills in the slots.
INLINE value allocate_tagged(Header header, size_t words, Tag tag) {
  Header *object = allocate_words(words + 1);
  *object = header;
  return tag_pointer(object, tag);
}

#endif
