// Every primitive in the table, given every wrong type and edge values, must keep what its row
// promises the optimizer: the type of its result, whether it may fail or allocate, which of its
// arguments' contents it may read, change or keep, and whether it may be speculated.
// With `--list` it prints the samples and the rows instead, for driver/test_primitives.py.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "primitives/rows.h"
#include "runtime/memory/collect.h"
#include "runtime/memory/spaces.h"

// Samples. Each is made afresh for a call, which may change it. Strings name no other folder.

static value read_text(const char *text) {
  return smelt_read_source(&(SourceReader){.text = text, .length = strlen(text)});
}

static value text_input(void) { return smelt_open_input_string(read_text("\"λ (x\"")); }
static value byte_input(void) { return smelt_open_input_bytevector(read_text("#u8(255 0)")); }
static value error_object(void) { return smelt_make_error(read_text("\"message\""), NIL); }
static value ephemeron(void) { return smelt_make_ephemeron(TRUE, NIL); }
static value procedure(void) { return capture_continuation(); }

static value structure(void) {
  return structure_of_two(smelt_symbol("ipair"), make_fixnum(1), NIL);
}

static value closed_port(void) {
  value port = text_input();
  smelt_close_port(port);
  return port;
}

static const struct {
  const char *expression;
  value (*make)(void);
} objects[] = {
    {"(open-input-string \"λ (x\")", text_input},
    {"(open-input-bytevector #u8(255 0))", byte_input},
    {"(open-output-string)", smelt_open_output_string},
    {"(open-output-bytevector)", smelt_open_output_bytevector},
    {"(let ((port (open-input-string \"\"))) (close-port port) port)", closed_port},
    {"(guard (raised (#t raised)) (error \"message\"))", error_object},
    {"(call/cc values)", procedure},
    {"(ilist 1)", structure},
    {"(make-ephemeron #t (list))", ephemeron},
    {"(eof-object)", eof_object},
};

// clang-format off
static const char *const data[] = {
    "0", "1", "2", "3", "-1", "64", "255", "256", "#xD800", "#x80000000", "#x-80000001",
    "#xFFFFFFFFFFFFFFF", "#x-1000000000000000", "#x1000000000000000", "#x-1000000000000001",
    "#x-8000000000000000", "#xFFFFFFFFFFFFFFFF", "#x10000000000000000", "#e-1e400", "1/2", "-7/3",
    "0.0", "-0.0", "2.0", "-1.5", "1152921504606846976.0", "5e-324", "1e308", "+inf.0", "-inf.0",
    "+nan.0", "+i", "1.5-2.5i", "#t", "#f", "#\\null", "#\\a", "#\\xFF", "#\\x10FFFF", "||", "name",
    "\"\"", "\"12\"", "\"ßλ\\x0;\"", "()", "(1 2)", "(#\\a . #\\b)", "#0=(1 . #0#)", "#()",
    "((1) #(2) \"3\")", "#((1) #(2) \"3\")", "(#\\a #\\b)", "#(#\\a #\\λ 3)",
    "#u8()", "#u8(97 206 255)",
#define NUMERIC_VECTOR(tag, ...) ("#" #tag "(1 2)"),
#include "runtime/numeric_vectors.def"
#undef NUMERIC_VECTOR
};
// clang-format on

enum {
  DATA_COUNT = sizeof data / sizeof *data,
  SAMPLE_COUNT = DATA_COUNT + sizeof objects / sizeof *objects,
};

static value make_sample(size_t sample) {
  return sample < DATA_COUNT ? read_text(data[sample]) : objects[sample - DATA_COUNT].make();
}

static const char *sample_text(size_t sample) {
  return sample < DATA_COUNT ? data[sample] : objects[sample - DATA_COUNT].expression;
}

// Rows.

// These rely on the compiler or a library for their arguments, or act on the system. Only their
// checks are tried.
static bool trusts_its_caller(const Primitive *primitive) {
  static const bool is_in_trusting_file[PRIMITIVE_COUNT] = {
#define PRIMITIVE(function, ...) [PRIMITIVE_##function] = true,
#include "primitives/control.def"
#include "primitives/custom_ports.def"
#include "primitives/eval.def"
#include "primitives/foreign.def"
#include "primitives/formats.def"
#include "primitives/posix.def"
#include "primitives/regex.def"
#undef PRIMITIVE
  };
  static const char *const prefixes[] = {
      "%record",        "%box",         "%close-pair!", "%values-ref",    "%expect-",
      "%check-defined", "%hash-index-", "%hash-with",   "%exit",          "%search-",
      "%raw-",          "%guardian-",   "%bytes-",      "%structure-ref", "%pack"};
  for (size_t index = 0; index < sizeof prefixes / sizeof *prefixes; index++)
    if (strncmp(primitive->name, prefixes[index], strlen(prefixes[index])) == 0) return true;
  return is_in_trusting_file[primitive->id] && primitive->name[0] == '%';
}

// Whether its body may be run on any samples that pass its checks. A row that is SPECULABLE
// promises so, except for operands that are always constants: a record's type and field, or a fixed
// index.
static bool takes_any_sample(const Primitive *primitive) {
  switch (primitive->id) {
  case PRIMITIVE_is_record:
  case PRIMITIVE_record_ref:
  case PRIMITIVE_record_ref_double:
  case PRIMITIVE_dynamic_ref:
  case PRIMITIVE_default_port:
  case PRIMITIVE_initial_port: return false;
  default: return primitive->flags & SPECULABLE || !trusts_its_caller(primitive);
  }
}

static bool is_generic(const Primitive *primitive) {
  return primitive->on_fixnums || primitive->on_flonums;
}

// What is wrong with the row itself, or NULL.
static const char *find_contradiction(const Primitive *primitive) {
  unsigned flags = primitive->flags;
  bool may_fail = flags & INDEXED || primitive->guard || (flags & RAISES && !is_generic(primitive));
  if (flags & SPECULABLE && (may_fail || flags & (WRITES | FRESH | CONTROL | PINNED)))
    return "is SPECULABLE, but may fail or have an effect";
  if (flags & VECTORIZES && flags & (RAISES | ALLOCATES | FRESH | CONTROL))
    return "VECTORIZES, but may fail or allocate";
  if (flags & VECTORIZES && flags & (READS | WRITES) && !(flags & INDEXED))
    return "VECTORIZES, but touches state other than by an index";
  if (flags & BARRIER && (flags & BORROWS || !(flags & (WRITES | PINNED))))
    return "has a BARRIER, but stores nothing";
  return NULL;
}

// The objects within arguments.

enum { PARTS_MAX = 64, BYTES_MAX = 32 };

// An object that has state, and a copy of that.
typedef struct {
  value object;
  unsigned state;
  size_t size;
  char bytes[BYTES_MAX];
} Part;

typedef struct {
  Part items[PARTS_MAX];
  size_t count;
} Parts;

static unsigned state_of(value object) {
  if (is_pair(object)) return STATE_PAIRS;
  if (is_vector(object)) return STATE_VECTORS;
  bool has_bytes = is_string(object) || (KindSet)1 << kind_of(object) & KINDS_NUMERIC_VECTOR;
  return has_bytes ? STATE_BYTES : 0;
}

// Of a long object, this copies only the start.
static Part copy_state(value object) {
  Part part = {.object = object, .state = state_of(object)};
  if (part.state != STATE_BYTES) {
    part.size = smaller(BYTES_MAX, sizeof(value) * (is_pair(object) ? 2 : vector_count(object)));
    memcpy(part.bytes, is_pair(object) ? pair_slots(object) : vector_slots(object), part.size);
  } else if (is_string(object)) {
    for (; part.size < smaller(BYTES_MAX, object_length(object)); part.size++)
      part.bytes[part.size] =
          (char)index_value(char_to_integer(string_ref(object, make_index(part.size))));
  } else {
    part.size = smaller(BYTES_MAX, object_length(object));
    memcpy(part.bytes, object_data(object), part.size);
  }
  return part;
}

static bool has_part(const Parts *parts, value object) {
  for (size_t index = 0; index < parts->count; index++)
    if (parts->items[index].object == object) return true;
  return false;
}

static void gather_parts(Parts *parts, value object) {
  if (!state_of(object) || parts->count == PARTS_MAX || has_part(parts, object)) return;
  parts->items[parts->count++] = copy_state(object);
  if (is_pair(object)) {
    gather_parts(parts, car(object));
    gather_parts(parts, cdr(object));
  }
  for (size_t index = 0; is_vector(object) && index < smaller(PARTS_MAX, vector_count(object));
       index++)
    gather_parts(parts, vector_slots(object)[index]);
}

static unsigned state_changed(const Parts *parts) {
  unsigned changed = 0;
  for (const Part *part = parts->items; part < parts->items + parts->count; part++)
    if (memcmp(copy_state(part->object).bytes, part->bytes, part->size) != 0)
      changed |= part->state;
  return changed;
}

static bool holds_any(value result, const Parts *given) {
  Parts held = {0};
  gather_parts(&held, result);
  for (const Part *part = held.items; part < held.items + held.count; part++)
    if (part->state != STATE_BYTES && has_part(given, part->object)) return true;
  return false;
}

// Changes every part whose state is among these, and tells whether there was one.
static bool disturb(const Parts *parts, unsigned state) {
  bool has_disturbed = false;
  for (const Part *part = parts->items; part < parts->items + parts->count; part++) {
    if (!(part->state & state) || !part->size) continue;
    if (is_pair(part->object)) {
      set_car(part->object, make_char('z'));
      set_cdr(part->object, NIL);
    } else if (is_vector(part->object)) {
      vector_set(part->object, make_index(0), make_char('z'));
    } else if (is_string(part->object)) {
      string_set(part->object, make_index(0), make_char('7'));
    } else {
      *(char *)object_data(part->object) ^= 1;
    }
    has_disturbed = true;
  }
  return has_disturbed;
}

static bool gives_again(const Primitive *primitive, size_t count, const value *given,
                        value result) {
  value again = primitive->call(count, given);
  if (again == FAILED) smelt_take_failure();
  return again == FAILED || result == FAILED ? again == result : is_equal(again, result);
}

// What a call that has given this result has done to its arguments against its row, or NULL.
static const char *find_misuse(const Primitive *primitive, size_t count, const value *given,
                               const Parts *parts, value result) {
  if (!parts->count) return NULL;
  if (state_changed(parts) & ~state_written(primitive))
    return "changes state that its row does not name";
  if (primitive->flags & BORROWS && result != FAILED && holds_any(result, parts))
    return "returns what its row says that it BORROWS";
  // Some results, such as new ports, differ from one call to the next in any case.
  if (state_written(primitive) || !gives_again(primitive, count, given, result)) return NULL;
  if (disturb(parts, ~state_read(primitive)) && !gives_again(primitive, count, given, result))
    return "reads state that its row does not name";
  return NULL;
}

// Calls.

typedef struct {
  size_t samples[SAMPLE_COUNT], count;
} Choices;

static Choices passing[TYPE_COUNT];

static void sort_samples(void) {
  for (size_t type = 0; type < TYPE_COUNT; type++)
    for (size_t sample = 0; sample < SAMPLE_COUNT; sample++)
      if (type_descriptions[type].test(make_sample(sample)))
        passing[type].samples[passing[type].count++] = sample;
}

static TypeName argument_type(const Primitive *primitive, size_t position) {
  return primitive->is_variadic ? TYPE_ANY : primitive->arguments[position];
}

static bool has_type(value object, TypeName type) {
  KindSet kind = object == FALSE ? KINDS_FALSE : (KindSet)1 << kind_of(object);
  return kind & type_descriptions[type].kinds && type_descriptions[type].test(object);
}

// What is wrong with the call, or NULL.
static const char *find_fault(const Primitive *primitive, size_t count, const value *given) {
  bool is_wrong = false;
  for (size_t position = 0; position < count; position++)
    is_wrong |= !type_descriptions[argument_type(primitive, position)].test(given[position]);
  if (!is_wrong && !takes_any_sample(primitive)) return NULL;
  if (check_arguments(primitive, primitive->name, given) == FAILED)
    return is_wrong || primitive->flags & INDEXED ? NULL : "rejects good arguments";
  if (is_wrong) return "accepts a wrong type";
  if (primitive->guard && primitives[primitive->guard].call(count, given) == FALSE) return NULL;

  Parts parts;
  parts.count = 0;
  for (size_t position = 0; position < count; position++) gather_parts(&parts, given[position]);
  uintptr_t before = heap_pointer;
  value result = primitive->call(count, given);
  if (result == FAILED) {
    if (!is_condition(smelt_take_failure())) return "fails without an error";
    return primitive->flags & RAISES ? find_misuse(primitive, count, given, &parts, result)
                                     : "fails, but its row lacks RAISES";
  }
  // A bare number is boxed by the caller, which knows that.
  if (heap_pointer != before && !(primitive->flags & (FRESH | ALLOCATES)) &&
      !is_raw_number(primitive->returns))
    return "allocates, but its row does not say so";
  if (!has_type(result, primitive->result)) return "gives a result of another type";
  return find_misuse(primitive, count, given, &parts, result);
}

static int failures;

static void try_call(const Primitive *primitive, size_t count, const size_t *samples) {
  value given[PRIMITIVE_ARGUMENTS_MAX] = {0};
  for (size_t position = 0; position < count; position++)
    given[position] = make_sample(samples[position]);
  const char *fault = find_fault(primitive, count, given);
  if (fault && failures++ < 40) {
    printf("(%s", primitive->name);
    for (size_t position = 0; position < count; position++)
      printf(" %s", sample_text(samples[position]));
    printf(") %s\n", fault);
  }
  if (heap_pointer > smelt.heap_limit) {
    smelt_check_heap();
    smelt_collect();
  }
}

// Every combination that passes the checks, or a random choice if there are too many. Then every
// sample in every position.
static void try_primitive(const Primitive *primitive, size_t count) {
  enum { COMBINATIONS_MAX = SAMPLE_COUNT * SAMPLE_COUNT };
  size_t combinations = 1, samples[PRIMITIVE_ARGUMENTS_MAX];
  for (size_t position = 0; position < count; position++)
    combinations *= passing[argument_type(primitive, position)].count;
  if (combinations == 0) {
    printf("no sample is of a type that %s takes\n", primitive->name);
    failures++;
    return;
  }
  size_t tried = smaller(combinations, COMBINATIONS_MAX);
  for (size_t round = 0; round < tried + count * SAMPLE_COUNT; round++) {
    size_t digits = round < tried && tried == combinations ? round : (size_t)random();
    for (size_t position = 0; position < count; position++) {
      const Choices *choices = &passing[argument_type(primitive, position)];
      samples[position] = choices->samples[digits % choices->count];
      digits /= choices->count;
    }
    if (round >= tried) samples[(round - tried) / SAMPLE_COUNT] = (round - tried) % SAMPLE_COUNT;
    try_call(primitive, count, samples);
  }
}

// A row is a name and, for each argument, the numbers of the samples that pass. Those
// whose results may differ from one process to another are left out.
static void list_table(void) {
  for (size_t sample = 0; sample < SAMPLE_COUNT; sample++)
    printf("%s %s\n", sample < DATA_COUNT ? "datum" : "expression", sample_text(sample));
  for (const Primitive *row = &primitives[1]; row < &primitives[PRIMITIVE_COUNT]; row++) {
    size_t count = row->is_variadic ? 2 : row->argument_count;
    if (trusts_its_caller(row) || row->flags & SEES_IDENTITY || count == 0) continue;
    printf("row %s", row->name);
    for (size_t position = 0; position < count; position++) {
      const Choices *choices = &passing[argument_type(row, position)];
      for (size_t index = 0; index < choices->count; index++)
        printf("%c%zu", index ? ',' : ' ', choices->samples[index]);
    }
    putchar('\n');
  }
}

int main(int count, char **arguments) {
  setenv("SMELT_HEAP_MAX", "16M", true); // so that whatever has no end soon fails
  smelt_initialize_heap();
  sort_samples();
  if (count > 1 && strcmp(arguments[1], "--list") == 0) {
    list_table();
    return 0;
  }
  for (const Primitive *row = &primitives[1]; row < &primitives[PRIMITIVE_COUNT]; row++) {
    const char *contradiction = find_contradiction(row);
    if (contradiction) printf("%s %s\n", row->name, contradiction);
    failures += contradiction != NULL;
    for (size_t given = row->argument_count; given <= (row->is_variadic ? 2 : row->argument_count);
         given++)
      try_primitive(row, given);
  }
  return failures > 0;
}
