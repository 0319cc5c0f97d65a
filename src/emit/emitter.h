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
  size_t word;       // where it starts
  const char *label; // NULL unless code refers to it
} StaticObject;

// It is unique in the program, and stays the same through most edits (identity.c).
typedef uint32_t Identity;

typedef struct {
  Identity identity;
  const char *text;
} FunctionName;

// What a function's code cannot have as constants, since other functions decide it: the number of
// its first site, and then those of its trails.
typedef struct {
  const char *label;
  ARRAY(unsigned) numbers;
} NumberTable;

typedef struct {
  const char *bytes;
  size_t length;
  const char *label;
} TableString;

typedef struct {
  Program *program;
  Arena *arena;
  Purpose purpose;
  const Polls *polls;
  FunctionName *names; // by function index
  Map is_claimed, attempts_by_hash;

  size_t most_unit_size; // in operations, unless it is of one function

  // The unit that is being printed.
  ProgramUnit unit;
  FILE *declarations; // they come before its functions
  Map is_in_unit, unit_places;
  unsigned unit_aliases;

  // What will be in the tables.
  ARRAY(SiteEntry) sites;
  ARRAY(NumberTable) number_tables;
  Steps trails; // from number 1
  Map trail_numbers;
  ARRAY(StaticObject *) objects;
  size_t object_words;
  Map object_by_key;
  ARRAY(const char *) globals; // their labels
  Map label_by_global;
  ARRAY(value) symbols; // by number, with FALSE in the gaps
  Map symbol_numbers;
  size_t first_gap;
  ARRAY(const Function *) named; // those that have procedures, which may be asked their names
  Map is_named;
  ARRAY(TableString) strings;
  Map string_by_hash;
  Imports *imports;
  bool makes_callbacks;
} Emitter;

// identity.c
uint64_t mix_bytes(uint64_t hash, const void *bytes, size_t length);
uint64_t mix_number(uint64_t hash, uint64_t number);
uint64_t mix_name(uint64_t hash, value name); // a symbol, or FALSE
// An identity for this hash that nothing else has.
Identity claim_identity(Emitter *emitter, uint64_t hash);
void identify_functions(Emitter *emitter);

// symbols.c
void number_symbols(Emitter *emitter);
size_t symbol_number(Emitter *emitter, value symbol);

// text.c
// C text for any bytes, with nothing in it that C would interpret.
const char *string_literal(Arena *arena, const char *bytes, size_t length);
// The same for a C string, or NULL.
const char *optional_literal(Arena *arena, const char *text);
// The letters and digits of a symbol or FALSE, the rest replaced, for use in an identifier.
const char *identifier_stem(Arena *arena, value name);

// tables.c. What is called a word is an operand of `.quad`.
void print_label(FILE *output, const char *label);
const char *string_word(Emitter *emitter, const char *bytes, size_t length);
const char *text_word(Emitter *emitter, const char *text); // a C string, or NULL
void print_tables(Emitter *emitter, FILE *output);

// constants.c: these add to the static data as needed.
const char *constant_word(Emitter *emitter, value constant);
const char *procedure_word(Emitter *emitter, const Function *function);
const char *code_word(Emitter *emitter, const Function *function);
void print_constants(Emitter *emitter, FILE *output);

// trails.c
unsigned add_trail(Emitter *emitter, const Step *step);
void print_trails(Emitter *emitter, FILE *output);

// function.c
const char *function_name(Emitter *emitter, const Function *function);
// What its procedures hold unless it has a tag: itself, or an adapter with the usual signature.
const char *entry_name(Emitter *emitter, const Function *function);
// Makes its name known at run time.
void note_procedure(Emitter *emitter, const Function *function);
const char *arity_text(Emitter *emitter, const Function *function);
void print_prototypes(Emitter *emitter, FILE *output, const Function *function);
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
  ARRAY(const char *) variable_names; // by node index, once they have been asked for
  NumberTable table;
  bool rejects, raises, suspends;
  const Origin *origin; // of what is being printed
  Place place, shown;   // for that, and the latest that the output has been told
} Writer;

static inline unsigned kept_place(const Writer *writer, const Node *node) {
  return writer->kept_count && node->index < writer->numbered_count
             ? writer->kept_places[node->index]
             : 0;
}

// constants.c: these give constant expressions of C.
const char *constant_text(Writer *writer, value constant);
const char *function_constant_text(Writer *writer, const Function *function);

// references.c: what a function's code takes from the tables.
// Declares the label in the unit, once. The format has a %s for it.
void declare_data(Writer *writer, const char *label, const char *format);
const char *global_text(Writer *writer, const Global *global);
// Returns its number within the function.
unsigned add_site(Writer *writer, SiteEntry site);
const char *first_site_text(Writer *writer);
// NULL for no steps.
const char *trail_text(Writer *writer, const Step *steps);

// lines.c
// Copies C, with all that lies between two `#line`s on one line.
void print_joined(FILE *output, const char *text);
void set_origin(Writer *writer, const Origin *origin);
// Comes before each line of C.
void print_place(Writer *writer);
void switch_output(Writer *writer, FILE *output, const Origin *origin);

// operation.c
const char *c_type(Representation representation);
const char *variable_name(Writer *writer, const Node *node);
const char *convert(Writer *writer, const char *text, Representation from, Representation to);
const char *operand_text(Writer *writer, const Node *node, Representation wanted);
// Refuses the program if a closure or a frame of this many words is more than a header can count.
void check_object_size(const Writer *writer, size_t words);
// Comes before this many arguments are put in `smelt.arguments`.
void print_argument_room(Writer *writer, size_t count);
void print_raise(Writer *writer, const char *condition, const Origin *origin);
void print_operations(Writer *writer, const Block *block);

// arithmetic.c: true if it has done the operation for fixnums, and opened a block for other
// numbers.
bool open_fixnum_shortcut(Writer *writer, const Node *node);

// foreign.c: false if the primitive is to be printed like any other.
bool print_foreign(Writer *writer, const Node *node);

// kernel.c
void print_kernel_body(Writer *writer);

// exit.c
// For `smelt profile`. It must follow all that allocates, or the next sample would get the bytes.
void print_allocation_sample(Writer *writer);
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
