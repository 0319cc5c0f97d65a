// Whatever is begun and not yet finished is on a stack of our own, so nesting is limited only by
// memory.
#include "runtime/ports/printer.h"

#include "runtime/control/failure.h"
#include "runtime/control/procedure.h"
#include "runtime/data/numeric_vector.h"
#include "runtime/data/pair.h"
#include "runtime/data/raw_vector.h"
#include "runtime/data/record.h"
#include "runtime/data/vector.h"
#include "runtime/numbers/number.h"
#include "runtime/ports/buffer.h"
#include "runtime/ports/notation.h"
#include "runtime/ports/sharing.h"
#include "runtime/text/string.h"
#include "runtime/text/symbol.h"
#include "runtime/text/system_name.h"

#include <stdlib.h>
#include <string.h>
#include <unictype.h>
#include <unistr.h>

static void put_text(Port *port, const char *text) { smelt_put_bytes(port, text, strlen(text)); }

static void put_number(Port *port, value number, int radix) {
  char short_text[SHORT_NUMBER_TEXT_SIZE];
  if (smelt_number_text_size(number, radix) <= sizeof short_text) {
    smelt_put_bytes(port, short_text, smelt_format_number(short_text, number, radix));
    return;
  }
  char *text = smelt_number_to_c(number, radix);
  if (text)
    put_text(port, text);
  else
    smelt_fail_for_room(port);
  free(text);
}

static void put_decimal(Port *port, size_t number) { put_number(port, make_index(number), 10); }
static void put_hexadecimal(Port *port, size_t number) { put_number(port, make_index(number), 16); }

static void put_name(Port *port, value symbol) {
  SymbolName name = smelt_symbol_name(symbol);
  smelt_put_bytes(port, name.bytes, name.length);
}

// Characters, strings and symbols, as `write` spells them.

// Whether a person can see the character and tell it from a blank.
static bool is_visible(uint32_t code) {
  if (code <= ASCII_MAX) return code > ' ' && code < ASCII_MAX;
  return !uc_is_general_category_withtable(code, UC_CATEGORY_MASK_C | UC_CATEGORY_MASK_Z);
}

// NULL if there is none.
static const char *find_spelling(const Spelling *table, uint32_t code) {
  while (table->spelling && table->code != code) table++;
  return table->spelling;
}

static void write_character(Port *port, uint32_t code) {
  put_text(port, "#\\");
  if (is_visible(code)) {
    smelt_put_code(port, code);
  } else if (find_spelling(char_names, code)) {
    put_text(port, find_spelling(char_names, code));
  } else {
    port_put_byte(port, 'x');
    put_hexadecimal(port, code);
  }
}

static void put_escape(Port *port, uint32_t code) {
  port_put_byte(port, '\\');
  if (find_spelling(escapes, code)) {
    put_text(port, find_spelling(escapes, code));
  } else {
    port_put_byte(port, 'x');
    put_hexadecimal(port, code);
    port_put_byte(port, ';');
  }
}

INLINE void put_quoted(Port *port, uint32_t code, uint32_t quote) {
  if (code == quote || code == '\\' || !(code == ' ' || is_visible(code)))
    put_escape(port, code);
  else if (code <= ASCII_MAX)
    port_put_byte(port, (uint8_t)code);
  else
    smelt_put_code(port, code);
}

static void write_string(Port *port, value string) {
  port_put_byte(port, '"');
  for (size_t i = 0; i < object_length(string); i++)
    put_quoted(port, string_code_at(string, i), '"');
  port_put_byte(port, '"');
}

static bool starts_with(const char *text, const char *lower_case_prefix) {
  for (; *lower_case_prefix; text++, lower_case_prefix++)
    if (ascii_downcase((uint8_t)*text) != (uint8_t)*lower_case_prefix) return false;
  return true;
}

// Whether the name is an identifier by the grammar of R7RS, so that any Scheme reads it back.
static bool is_plain_identifier(SymbolName name) {
  for (size_t i = 0; i < name.length; i++) {
    uint8_t byte = (uint8_t)name.bytes[i];
    if (!is_ascii_letter(byte) && !is_ascii_digit(byte) &&
        !(byte && strchr("-!$%&*/:<=>?^_~+.@", byte)))
      return false;
  }
  const char *rest = name.bytes;
  if (*rest == '+' || *rest == '-') {
    rest++;
    if (name.length == 1) return true;
    if (starts_with(rest, "inf.0") || starts_with(rest, "nan.0") ||
        (name.length == 2 && starts_with(rest, "i")))
      return false;
  }
  if (*rest == '.') rest++;
  return *rest != '\0' && !is_ascii_digit((uint8_t)*rest);
}

static void write_symbol(Port *port, value symbol) {
  SymbolName name = smelt_symbol_name(symbol);
  if (is_plain_identifier(name)) {
    put_name(port, symbol);
    return;
  }
  port_put_byte(port, '|');
  for (size_t i = 0; i < name.length;) {
    ucs4_t code;
    i += (size_t)u8_mbtouc(&code, (const uint8_t *)name.bytes + i, name.length - i);
    put_quoted(port, code, '|');
  }
  port_put_byte(port, '|');
}

// Other objects that hold no values.

// A number that was boxed after `mark` is then garbage, and no collection can come to free it.
static void put_boxed_number(Port *port, value number, uintptr_t mark) {
  put_number(port, number, 10);
  if (!port->has_failed) heap_pointer = mark;
}

static void print_numeric_vector(Port *port, value vector) {
  port_put_byte(port, '#');
  put_text(port, smelt_numeric_type(kind_of(vector))->tag);
  port_put_byte(port, '(');
  for (size_t i = 0; i < object_length(vector); i++) {
    if (i > 0) port_put_byte(port, ' ');
    uintptr_t mark = heap_pointer;
    put_boxed_number(port, smelt_numeric_ref(vector, i), mark);
  }
  port_put_byte(port, ')');
}

// `name` is a symbol or FALSE.
static void print_opaque(Port *port, const char *kind, value name) {
  put_text(port, "#<");
  put_text(port, kind);
  if (name != FALSE) {
    port_put_byte(port, ' ');
    put_name(port, name);
  }
  port_put_byte(port, '>');
}

static void print_port(Port *port, value object) {
  put_text(port, is_input_port(object) ? "#<input-port " : "#<output-port ");
  value name = smelt_string_from_name(port_state(object)->name, strlen(port_state(object)->name));
  if (name == FAILED)
    smelt_fail_for_room(port);
  else
    smelt_put_string(port, name, 0, object_length(name));
  port_put_byte(port, '>');
}

static void display_text(Port *port, value object) {
  if (is_char(object))
    smelt_put_code(port, char_value(object));
  else if (is_symbol(object))
    put_name(port, object);
  else
    smelt_put_string(port, object, 0, object_length(object));
}

static void write_text(Port *port, value object) {
  if (is_char(object))
    write_character(port, char_value(object));
  else if (is_symbol(object))
    write_symbol(port, object);
  else
    write_string(port, object);
}

static void print_text(Port *port, value object, PrintStyle style) {
  (style == PRINT_DISPLAY ? display_text : write_text)(port, object);
}

// Structure.

typedef struct {
  Port *port;
  PrintStyle style;
  ValueTable labels; // TRUE until an object has been printed, and then its label's number
  size_t label_count;
  // For each object being printed, the object and the index of its next part. For a list, the
  // object is the pair that has been reached.
  ValueStack unfinished;
} Printer;

static void resume_later(Printer *printer, value object, size_t index) {
  stack_push(&printer->unfinished, object);
  stack_push(&printer->unfinished, make_index(index));
}

static bool is_labelled(const Printer *printer, value object) {
  if (printer->labels.count == 0) return false;
  value label = smelt_table_get(&printer->labels, object);
  return label == TRUE || is_fixnum(label);
}

// Prints #n= the first time and #n# afterwards. Returns whether the object itself must follow.
static bool print_label(Printer *printer, value object) {
  value *label = smelt_table_slot(&printer->labels, object);
  bool is_first = *label == TRUE;
  if (is_first) *label = make_index(printer->label_count++);
  port_put_byte(printer->port, '#');
  put_decimal(printer->port, index_value(*label));
  port_put_byte(printer->port, is_first ? '=' : '#');
  return is_first;
}

// The name of a record's type, without the angle brackets that it has by convention.
static void put_type_name(Port *port, value type) {
  SymbolName name = smelt_symbol_name(object_slots(type)[RECORD_TYPE_NAME]);
  size_t bracket = name.length > 2 && name.bytes[0] == '<' && name.bytes[name.length - 1] == '>';
  smelt_put_bytes(port, name.bytes + bracket, name.length - 2 * bracket);
}

// Prints an object that has no parts, or the opening of one that has.
static void begin_object(Printer *printer, value object) {
  Port *port = printer->port;
  if (is_labelled(printer, object) && !print_label(printer, object)) return;
  switch (kind_of(object)) {
  case KIND_PAIR: port_put_byte(port, '('); break;
  case KIND_VECTOR: put_text(port, "#("); break;
  case KIND_CONDITION: put_text(port, "#<error"); break;
  case KIND_STRUCTURE: put_text(port, "#<"); break;
  case KIND_VALUES: break;
  case KIND_RECORD:
    put_text(port, "#<");
    put_type_name(port, smelt_record_type_of(object));
    break;
  case KIND_CHAR:
  case KIND_SYMBOL:
  case KIND_STRING: print_text(port, object, printer->style); return;
  case KIND_FIXNUM:
  case KIND_FLONUM:
  case KIND_BIGNUM:
  case KIND_RATIO:
  case KIND_COMPLEX: put_number(port, object, 10); return;
  case KIND_BOOLEAN: put_text(port, object == FALSE ? "#f" : "#t"); return;
  case KIND_NIL: put_text(port, "()"); return;
#define NUMERIC_VECTOR(tag, kind, ...) case KIND_##kind:
#include "runtime/numeric_vectors.def"
#undef NUMERIC_VECTOR
    print_numeric_vector(port, object);
    return;
  case KIND_PORT: print_port(port, object); return;
  case KIND_PROCEDURE: print_opaque(port, "procedure", smelt_procedure_name(object)); return;
  case KIND_RECORD_TYPE:
    print_opaque(port, "record-type", object_slots(object)[RECORD_TYPE_NAME]);
    return;
  case KIND_EPHEMERON: print_opaque(port, "ephemeron", FALSE); return;
  case KIND_EOF: print_opaque(port, "eof", FALSE); return;
  case KIND_UNSPECIFIED: print_opaque(port, "unspecified", FALSE); return;
  default: print_opaque(port, "internal", FALSE); return;
  }
  resume_later(printer, object, 0);
}

// The index is 0 before the pair's car, 1 after it, and 2 after a dotted tail.
static void continue_list(Printer *printer, value pair, size_t index) {
  value part = index == 0 ? car(pair) : cdr(pair);
  if (index == 0) {
    resume_later(printer, pair, 1);
  } else if (index == 2 || part == NIL) {
    port_put_byte(printer->port, ')');
    return;
  } else if (is_pair(part) && !is_labelled(printer, part)) {
    port_put_byte(printer->port, ' ');
    resume_later(printer, part, 1);
    part = car(part);
  } else {
    put_text(printer->port, " . ");
    resume_later(printer, pair, 2);
  }
  begin_object(printer, part);
}

static void begin_part(Printer *printer, Parts parts, size_t index) {
  value part = part_at(parts, index);
  if (part != UNDEFINED || parts.raw == FALSE) return begin_object(printer, part);
  uintptr_t mark = heap_pointer;
  value number = (is_vector(parts.raw) ? smelt_raw_element : smelt_raw_field)(parts.raw, index);
  put_boxed_number(printer->port, number, mark);
}

static void put_field_name(Port *port, value type, size_t field) {
  put_name(port, vector_slots(object_slots(type)[RECORD_TYPE_FIELDS])[field]);
  put_text(port, ": ");
}

// Prints a record that is kept within another, as the parts from `first` on, and returns their
// number. None of those has parts of its own.
static size_t print_inner_record(Printer *printer, value type, Parts parts, size_t first) {
  size_t count = vector_count(object_slots(type)[RECORD_TYPE_FIELDS]);
  put_text(printer->port, "#<");
  put_type_name(printer->port, type);
  for (size_t field = 0; field < count; field++) {
    port_put_byte(printer->port, ' ');
    put_field_name(printer->port, type, field);
    begin_part(printer, parts, first + field);
  }
  port_put_byte(printer->port, '>');
  return count;
}

static void continue_object(Printer *printer, value object, size_t index) {
  Port *port = printer->port;
  Kind kind = kind_of(object);
  Parts parts = smelt_parts_of(object);
  bool has_name = kind == KIND_RECORD || kind == KIND_CONDITION;
  if (index == parts.count) {
    if (kind != KIND_VALUES) port_put_byte(port, has_name || kind == KIND_STRUCTURE ? '>' : ')');
    return;
  }
  if (index > 0 || has_name) port_put_byte(port, ' ');
  if (kind == KIND_RECORD) {
    value type = smelt_record_type_of(object);
    value inner_types = object_slots(type)[RECORD_TYPE_INNER_TYPES];
    put_field_name(port, type, index);
    if (inner_types != FALSE && vector_slots(inner_types)[index] != FALSE) {
      index += print_inner_record(printer, vector_slots(inner_types)[index], parts, index);
      return resume_later(printer, object, index);
    }
  }
  resume_later(printer, object, index + 1);
  begin_part(printer, parts, index);
}

// It may stop once the port's buffer holds more than `most_bytes`.
static void print(Port *port, value root, PrintStyle style, size_t most_bytes) {
  Printer printer;
  printer.port = port;
  printer.style = style;
  printer.labels = style == PRINT_WRITE_SIMPLE
                       ? (ValueTable){0}
                       : smelt_find_labels(root, style == PRINT_WRITE_SHARED);
  printer.label_count = 0;
  stack_initialize(&printer.unfinished);
  begin_object(&printer, root);
  while (printer.unfinished.count > 0 && !port->has_failed && port_used(port) <= most_bytes) {
    // `write-simple` may follow a cycle of cars for ever.
    if (printer.unfinished.count % 4096 == 0 &&
        !smelt_has_external_room(2 * printer.unfinished.count * sizeof(value)))
      smelt_fail_for_room(port);
    size_t index = index_value(stack_pop(&printer.unfinished));
    value object = stack_pop(&printer.unfinished);
    if (is_pair(object))
      continue_list(&printer, object, index);
    else
      continue_object(&printer, object, index);
  }
  smelt_free_stack(&printer.unfinished);
  smelt_free_table(&printer.labels);
}

char *smelt_print_briefly(value object, PrintStyle style, size_t most_bytes) {
  static const char ellipsis[] = "...";
  Port text = text_collector();
  print(&text, object, style, most_bytes);
  bool is_cut = port_used(&text) > most_bytes;
  size_t length = is_cut ? most_bytes : port_used(&text);
  while (is_cut && length > 0 && (text.buffer[length] & 0xC0) == 0x80) length--;
  char *result = smelt_zeroed_array(length + sizeof ellipsis, 1);
  if (length > 0) memcpy(result, text.buffer, length);
  if (is_cut) memcpy(result + length, ellipsis, sizeof ellipsis);
  smelt_free_buffer(&text);
  return result;
}

char *smelt_print_to_c(value object, PrintStyle style) {
  return smelt_print_briefly(object, style, SIZE_MAX);
}

static value print_to_port(const char *operation, value object, value target, PrintStyle style) {
  Port *port = begin_port_use(target, WRITE_TEXT, operation, 2);
  if (!port) return FAILED;
  // Most of what programs print has no parts, and so needs no labels and no stack.
  if (is_fixnum(object))
    put_number(port, object, 10);
  else if (is_symbol(object) || is_char(object) || is_string(object))
    print_text(port, object, style);
  else
    print(port, object, style, SIZE_MAX);
  return end_port_use(port, UNSPECIFIED);
}

value smelt_display(value object, value port) {
  if (is_string(object) && smelt_write_ascii(port_state(port), object, 0, object_length(object)))
    return UNSPECIFIED;
  if (is_char(object) && char_value(object) <= ASCII_MAX &&
      port_is_ready_for(port_state(port), WRITE_TEXT))
    return port_store_byte(port_state(port), char_value(object));
  return print_to_port("display", object, port, PRINT_DISPLAY);
}

value smelt_write(value object, value port) {
  return print_to_port("write", object, port, PRINT_WRITE);
}

value smelt_write_shared(value object, value port) {
  return print_to_port("write-shared", object, port, PRINT_WRITE_SHARED);
}

value smelt_write_simple(value object, value port) {
  return print_to_port("write-simple", object, port, PRINT_WRITE_SIMPLE);
}
