// What the parts of the emitter share.
#ifndef SMELT_EMIT_EMITTER_H
#define SMELT_EMIT_EMITTER_H

#include <stdio.h>

#include "emit/emit.h"
#include "emit/polls.h"

typedef struct {
  const Function *resumed; // NULL if the site can only fail
  const Step *steps;
  unsigned position; // these three describe an argument check
  const char *operation, *expected;
} SiteEntry;

// An object of the program's static data: a constant, or a function with no free variables.
typedef struct {
  value constant;
  const Function *function;
  size_t word; // where it starts
} StaticObject;

typedef struct {
  Program *program;
  Arena *arena;
  Purpose purpose;
  const Polls *polls;
  ARRAY(SiteEntry) sites;
  Steps trails; // from number 1
  Map trail_numbers;
  ARRAY(StaticObject *) objects;
  size_t object_words;
  Map object_by_identity;
  ARRAY(value) symbols;
  Map symbol_numbers;
  ARRAY(const Function *) named; // those that have procedures, which may be asked their names
  Map is_named;
  Imports *imports;
  bool makes_callbacks;
} Emitter;

// text.c
// C text for any bytes, with nothing in it that C would interpret.
const char *string_literal(Arena *arena, const char *bytes, size_t length);
// The same for a C string, or NULL.
const char *optional_literal(Arena *arena, const char *text);
// The letters and digits of a symbol or FALSE, the rest replaced, for use in an identifier.
const char *identifier_stem(Arena *arena, value name);

// constants.c: these give constant expressions, adding to the static data as needed.
const char *constant_text(Emitter *emitter, value constant);
const char *function_constant_text(Emitter *emitter, const Function *function);
void print_constants(Emitter *emitter, FILE *output);
void print_symbols(Emitter *emitter, FILE *output);

// trails.c
unsigned add_trail(Emitter *emitter, const Step *step);
void print_trails(Emitter *emitter, FILE *output);

// function.c
const char *function_name(Emitter *emitter, const Function *function);
// What its procedures hold: the function itself, an adapter with the usual signature, or its tag.
const char *code_text(Emitter *emitter, const Function *function);
const char *resume_name(Emitter *emitter, const Function *function);
const char *arity_text(Emitter *emitter, const Function *function);
void print_prototypes(Emitter *emitter, FILE *output, const Function *function,
                      const char *linkage);
void print_function(Emitter *emitter, FILE *output, Function *function);

// The state of one function's emission.
typedef struct {
  Emitter *emitter;
  Function *function;
  FILE *output;
  FILE *resumes; // the cases of its resuming switch
  Nodes nodes;   // by index; each that has a value is a C variable
  // In a linear recursion, by block index: how many blocks away the call is. Otherwise NULL.
  const unsigned *to_recursion;
  Nodes *live; // on entry to each block
  // By node index: its place in the array `kept` plus one, or 0 if it is a variable of its own.
  unsigned *kept_places;
  unsigned kept_count, numbered_count;
  bool rejects, raises, suspends;
  const Origin *origin; // of what is being printed
  Place place, shown;   // for that, and the latest that the output has been told
} Writer;

static inline unsigned kept_place(const Writer *writer, const Node *node) {
  return writer->kept_count && node->index < writer->numbered_count
             ? writer->kept_places[node->index]
             : 0;
}

// lines.c
void set_origin(Writer *writer, const Origin *origin);
// Comes before each line of C.
void print_place(Writer *writer);
void switch_output(Writer *writer, FILE *output, const Origin *origin);

// operation.c
const char *c_type(Representation representation);
const char *variable_name(Writer *writer, const Node *node);
const char *convert(Writer *writer, const char *text, Representation from, Representation to);
const char *operand_text(Writer *writer, const Node *node, Representation wanted);
unsigned add_site(Writer *writer, SiteEntry site);
// Refuses the program if a closure or a frame of this many words is more than a header can count.
void check_object_size(const Writer *writer, size_t words);
// Comes before this many arguments are put in `smelt.arguments`.
void print_argument_room(Writer *writer, size_t count);
void print_raise(Writer *writer, const char *condition, const Origin *origin);
void print_operations(Writer *writer, const Block *block);

// foreign.c: false if the primitive is to be printed like any other.
bool print_foreign(Writer *writer, const Node *node);

// kernel.c
void print_kernel_body(Writer *writer);

// exit.c
// Prints a poll that saves `saved` and, once resumed, goes to the label printed after it. If
// `result` is not NULL, it names the variable with the result of the call just made.
void print_poll(Writer *writer, const char *condition, const Origin *origin, Nodes saved,
                const Node *result);
void print_exit(Writer *writer, const Block *block);

#define TEXT(writer, ...) arena_format((writer)->emitter->arena, __VA_ARGS__)
#define LINE(writer, format, ...)                                                                  \
  (print_place(writer), fprintf((writer)->output, "  " format "\n", ##__VA_ARGS__))

// Text that is written with stdio and ends up in an arena.
typedef struct {
  FILE *file;
  char *bytes;
  size_t length;
} TextStream;
FILE *open_text(TextStream *stream);
const char *close_text(Arena *arena, TextStream *stream);

#endif
