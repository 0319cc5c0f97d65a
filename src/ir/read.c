// Reads the IR's text, so that a test can hand a pass exactly the input it wants.
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include "ir/text.h"
#include "runtime/data/pair.h"
#include "runtime/data/record.h"
#include "runtime/data/vector.h"
#include "runtime/ports/printer.h"
#include "runtime/ports/reader.h"
#include "runtime/text/symbol.h"

typedef struct {
  Program *program;
  const Origin *origin;
  Map nodes, blocks, functions, globals, record_types; // by name
  const char **error;
  jmp_buf on_error;
} Reading;

static _Noreturn void reject(Reading *reading, const char *problem, value form) {
  char *text = smelt_print_to_c(form, PRINT_WRITE);
  *reading->error = arena_format(reading->program->arena, "%s: %s", problem, text);
  free(text);
  longjmp(reading->on_error, 1);
}

static value take(Reading *reading, value *list) {
  if (!is_pair(*list)) reject(reading, "a form ends early", *list);
  value first = car(*list);
  *list = cdr(*list);
  return first;
}

static const char *text_of(Reading *reading, value symbol) {
  if (!is_symbol(symbol)) reject(reading, "not a name", symbol);
  return smelt_symbol_name(symbol).bytes;
}

static unsigned take_number(Reading *reading, value *list) {
  value number = take(reading, list);
  if (!is_index(number)) reject(reading, "not a number", number);
  return (unsigned)index_value(number);
}

static bool take_word(value *list, const char *word) {
  if (!is_pair(*list) || car(*list) != smelt_symbol(word)) return false;
  *list = cdr(*list);
  return true;
}

static bool is_flag(value form) {
  return is_symbol(form) && smelt_symbol_name(form).bytes[0] == ':';
}

// The name without its @ and its number.
static value stem(Reading *reading, value name) {
  const char *text = text_of(reading, name);
  text += text[0] == '@';
  const char *dot = strrchr(text, '.');
  return smelt_keep_symbol(smelt_intern(text, dot ? (size_t)(dot - text) : strlen(text)));
}

static void *find(Reading *reading, const Map *map, value name) {
  void *found = is_symbol(name) ? map_get(map, name) : NULL;
  if (!found) reject(reading, "not defined", name);
  return found;
}

static void define(Reading *reading, Map *map, value name, void *item) {
  if (!is_symbol(name) || map_get(map, name)) reject(reading, "not a new name", name);
  map_put(reading->program->arena, map, name, item);
}

static Node *define_node(Reading *reading, value name, Node *node) {
  node->name = stem(reading, name);
  define(reading, &reading->nodes, name, node);
  return node;
}

static Global *global_named(Reading *reading, value name) {
  value bare = stem(reading, name);
  if (!map_get(&reading->globals, name))
    define(reading, &reading->globals, name, new_global(reading->program, bare));
  return map_get(&reading->globals, name);
}

static void take_flags(Reading *reading, value *list, Node *node) {
  if (take_word(list, ":spread")) node->is_spread = true;
  if (take_word(list, ":early")) node->is_early = true;
  if (take_word(list, ":proven")) node->proven = (uint8_t)take_number(reading, list);
  if (take_word(list, ":double")) node->representation = AS_DOUBLE;
  if (take_word(list, ":word")) node->representation = AS_WORD;
  if (take_word(list, ":bool")) node->representation = AS_BOOL;
}

static value read_constant(Reading *reading, value form) {
  value rest = form;
  if (take_word(&rest, "quote")) return take(reading, &rest);
  for (const NamedConstant *named = named_constants; named->name; named++)
    if (take_word(&rest, named->name)) return named->constant;
  if (!take_word(&rest, "record-type")) reject(reading, "not a constant", form);
  value name = take(reading, &rest);
  value bare = stem(reading, name);
  value fields = take(reading, &rest);
  if (!is_vector(fields)) reject(reading, "not a vector of fields", fields);
  if (!map_get(&reading->record_types, name))
    define(reading, &reading->record_types, name, smelt_make_record_type(bare, fields));
  return map_get(&reading->record_types, name);
}

static void read_operation(Reading *reading, Node *node, value form) {
  Program *program = reading->program;
  const char *name = text_of(reading, take(reading, &form));
  bool is_direct = strcmp(name, "call-direct") == 0;
  bool is_control = strcmp(name, "call-primitive") == 0;
  node->op = is_direct || is_control ? OP_CALL : OP_PRIMITIVE;
  for (Op op = OP_CLOSURE; op <= OP_UNREACHABLE; op++)
    if (strcmp(name, op_names[op]) == 0) node->op = op;
  if (is_control) name = text_of(reading, take(reading, &form));
  if ((is_control || node->op == OP_PRIMITIVE) && !(node->primitive = find_primitive(name)))
    reject(reading, "no such operation", smelt_symbol(name));
  if (is_direct || node->op == OP_CLOSURE || node->op == OP_FREE)
    node->function = find(reading, &reading->functions, take(reading, &form));
  if (node->op == OP_CLOSURE && !program->is_closed) node->function->reference = node;
  if (node->op == OP_FREE) node->slot = take_number(reading, &form);
  if (node->op == OP_LOAD || node->op == OP_STORE)
    node->global = global_named(reading, take(reading, &form));

  while (is_pair(form) && !is_flag(car(form))) {
    value item = take(reading, &form);
    if (!is_symbol(item))
      add_operand(program, node, constant_node(program, read_constant(reading, item)));
    else if (map_get(&reading->blocks, item))
      PUSH(program->arena, node->block->targets, map_get(&reading->blocks, item));
    else
      add_operand(program, node, find(reading, &reading->nodes, item));
  }
  take_flags(reading, &form, node);
  if (form != NIL) reject(reading, "not understood", form);
}

// Names may be used before they are defined, so the first reading only makes the nodes.
static void read_block(Reading *reading, Function *function, value form, bool is_first_reading) {
  Program *program = reading->program;
  if (!take_word(&form, "block")) reject(reading, "not a block", form);
  value name = take(reading, &form);
  value parameters = take(reading, &form);
  if (is_first_reading)
    define(reading, &reading->blocks, name,
           function->entry->exit ? new_block(program, function) : function->entry);
  Block *block = find(reading, &reading->blocks, name);
  block->is_cold = take_word(&form, ":cold");
  while (is_first_reading && parameters != NIL)
    take_flags(
        reading, &parameters,
        define_node(reading, take(reading, &parameters), add_parameter(program, block, FALSE)));

  for (size_t index = 0; is_pair(form) && cdr(form) != NIL; index++) {
    value operation = take(reading, &form);
    value defined = take(reading, &operation);
    if (is_first_reading)
      define_node(reading, defined,
                  append_node(program, block, OP_COPY, reading->origin, NO_NODES));
    else
      read_operation(reading, block->body.items[index], operation);
  }
  if (is_first_reading)
    set_exit(program, block, OP_UNREACHABLE, reading->origin, NO_NODES, NO_BLOCKS);
  else
    read_operation(reading, block->exit, take(reading, &form));
}

static void read_function(Reading *reading, value form, bool is_first_reading) {
  Program *program = reading->program;
  value name = take(reading, &form);
  if (is_first_reading) {
    Function *made = new_function(program, stem(reading, name), reading->origin);
    define(reading, &reading->functions, name, made);
    define_node(reading, name, made->reference);
  }
  Function *function = find(reading, &reading->functions, name);
  if (!program->start) program->start = function;
  function->has_rest = take_word(&form, ":rest");
  function->is_kernel = take_word(&form, ":kernel");
  bool is_tagged = take_word(&form, ":tagged");
  function->runs_once = take_word(&form, ":once");
  function->returns = take_word(&form, ":double") ? AS_DOUBLE : AS_VALUE;
  if (take_word(&form, ":word")) function->returns = AS_WORD;
  if (take_word(&form, ":self")) {
    value self = take(reading, &form);
    if (is_first_reading) {
      function->self = define_node(reading, self, new_node(program, OP_SELF, reading->origin));
      function->self->function = function;
      function->self->block = function->entry;
    }
  }
  do read_block(reading, function, take(reading, &form), is_first_reading);
  while (form != NIL);
  if (is_tagged && is_first_reading) give_tag(program, function);
}

static void read_forms(Reading *reading, const char *text, bool is_first_reading) {
  SourceReader reader = {.text = text, .length = strlen(text)};
  for (value form; (form = smelt_read_source(&reader)) != EOF_OBJECT;) {
    if (form == FAILED) reject(reading, "unreadable at offset", make_index(reader.offset));
    if (take_word(&form, "closed"))
      reading->program->is_closed = true;
    else if (take_word(&form, "assigned"))
      global_named(reading, take(reading, &form))->is_assigned = true;
    else if (take_word(&form, "function"))
      read_function(reading, form, is_first_reading);
    else
      reject(reading, "not a function", form);
  }
  if (!reading->program->start) reject(reading, "there are no functions", NIL);
}

Program *read_program(Arena *arena, const char *text, const char **error) {
  Origin *nowhere = NEW(arena, Origin);
  nowhere->procedure = FALSE;
  Reading *reading = NEW(arena, Reading);
  *reading = (Reading){.program = NEW(arena, Program), .origin = nowhere, .error = error};
  reading->program->arena = arena;
  if (setjmp(reading->on_error)) return NULL;
  read_forms(reading, text, true);
  read_forms(reading, text, false);
  return reading->program;
}
