// The reader's upper half: tokens to data. Whatever is begun and not yet finished is on a stack of
// our own, so nesting is limited only by memory.
#include "runtime/ports/reader.h"

#include "runtime/control/failure.h"
#include "runtime/data/numeric_vector.h"
#include "runtime/data/pair.h"
#include "runtime/data/scratch.h"
#include "runtime/data/vector.h"
#include "runtime/ports/lexer.h"

// Something begun: a list, a vector, or a prefix that awaits its datum.
typedef struct {
  // What began it, or TOKEN_END at the top level. A list turns to TOKEN_DOT at its dot, and then to
  // TOKEN_CLOSE once it has its tail.
  Token token;
  value detail; // the token's datum
  size_t offset;
  size_t base; // where its elements start on the stack
} Form;

typedef struct {
  Lexer lexer;
  const SourceReader *source; // NULL for `read`
  Form form;                  // the innermost
  size_t depth;               // the number of outer forms
  ValueStack stack;           // each outer form, followed by its elements so far
  // From a label's number to a pair: what stands for the datum, and the bare datum. Until the datum
  // is finished, both are the label's placeholder.
  ValueTable labels;
  value patches; // a list of the addresses of slots that hold placeholders
} Reader;

// A placeholder is a marker that carries its label's pair, which cannot move while we read.
static value placeholder_for(value label) { return IMMEDIATE(BYTE_MARKER, bits_of(label)); }
static bool is_placeholder(value object) { return low_byte(object) == BYTE_MARKER; }
static value label_of(value placeholder) {
  return FROM_BITS(bits_of(placeholder) >> PAYLOAD_SHIFT);
}

enum { SLOTS_PER_FORM = 4 };

static void begin_form(Reader *reader, Token token) {
  reader->depth++;
  reader->lexer.is_within_datum = true;
  Form outer = reader->form;
  stack_push(&reader->stack, make_index(outer.token));
  stack_push(&reader->stack, outer.detail);
  stack_push(&reader->stack, make_index(outer.offset));
  stack_push(&reader->stack, make_index(outer.base));
  reader->form = (Form){token, reader->lexer.datum, reader->lexer.offset, reader->stack.count};
}

static void end_form(Reader *reader) {
  reader->depth--;
  reader->lexer.is_within_datum = reader->depth > 0;
  reader->stack.count = reader->form.base;
  reader->form.base = index_value(stack_pop(&reader->stack));
  reader->form.offset = index_value(stack_pop(&reader->stack));
  reader->form.detail = stack_pop(&reader->stack);
  reader->form.token = (Token)index_value(stack_pop(&reader->stack));
}

static value fail_at(Reader *reader, size_t offset, const char *message) {
  smelt_fail_reading(&reader->lexer, offset, "%s", message);
  return FAILED;
}

static value fail_here(Reader *reader, const char *message) {
  return fail_at(reader, reader->lexer.offset, message);
}

static value locate(const Reader *reader, value datum, size_t offset) {
  const SourceReader *source = reader->source;
  if (!source || !source->locate || reader->form.token == TOKEN_OPEN_NUMBERS) return datum;
  return source->locate(datum, offset, source->context);
}

// The address of a slot, being aligned, passes for a fixnum.
static void note_placeholders(Reader *reader, value *slots, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (UNLIKELY(is_placeholder(slots[i])))
      reader->patches = cons(tag_pointer(&slots[i], TAG_FIXNUM), reader->patches);
}

static void replace_placeholders(const Reader *reader) {
  for (value patches = reader->patches; patches != NIL; patches = cdr(patches)) {
    value *slot = (value *)header_at(car(patches), TAG_FIXNUM);
    // A label may stand for one around it.
    while (is_placeholder(*slot)) *slot = cdr(label_of(*slot));
  }
}

static value build_list(Reader *reader, const value *elements, size_t count, value tail) {
  if (count == 0) return tail;
  value *slots = allocate_words(2 * count);
  for (size_t i = 0; i < count; i++) {
    slots[2 * i] = elements[i];
    slots[2 * i + 1] = tag_pointer(&slots[2 * i + 2], TAG_PAIR);
  }
  slots[2 * count - 1] = tail;
  if (reader->labels.count > 0) note_placeholders(reader, slots, 2 * count);
  return tag_pointer(slots, TAG_PAIR);
}

static value build_vector(Reader *reader, const value *elements, size_t count) {
  value vector = smelt_vector(count, elements);
  if (vector != FAILED) note_placeholders(reader, vector_slots(vector), count);
  return vector;
}

// The datum that a closing parenthesis finishes.
static value close_form(Reader *reader) {
  const Form *form = &reader->form;
  switch (form->token) {
  case TOKEN_END: return fail_here(reader, "this parenthesis closes nothing");
  case TOKEN_DOT: return fail_here(reader, "a datum must follow the dot");
  case TOKEN_ABBREVIATION:
  case TOKEN_DATUM_COMMENT:
  case TOKEN_LABEL: return fail_at(reader, form->offset, "a datum must follow this prefix");
  default: break;
  }
  value closer = form->token == TOKEN_OPEN_NUMBERS ? make_char(')') : form->detail;
  if (closer != reader->lexer.datum)
    return fail_here(reader, "a parenthesis and a square bracket do not match");
  const value *elements = reader->stack.items + form->base;
  size_t count = reader->stack.count - form->base;
  switch (form->token) {
  case TOKEN_OPEN_VECTOR: return build_vector(reader, elements, count);
  case TOKEN_OPEN_NUMBERS:
    return smelt_numeric_vector_from((Kind)index_value(form->detail), count, elements);
  case TOKEN_CLOSE: return build_list(reader, elements, count - 1, elements[count - 1]);
  default: return build_list(reader, elements, count, NIL);
  }
}

static value fail_unfinished(Reader *reader) {
  Token token = reader->form.token;
  bool is_prefix =
      token == TOKEN_ABBREVIATION || token == TOKEN_DATUM_COMMENT || token == TOKEN_LABEL;
  reader->lexer.ran_out = true;
  return fail_at(reader, reader->form.offset,
                 is_prefix ? "a datum must follow this prefix"
                           : "this parenthesis is never closed");
}

static void begin_label(Reader *reader) {
  value label = cons(FALSE, FALSE);
  pair_slots(label)[0] = pair_slots(label)[1] = placeholder_for(label);
  *smelt_table_slot(&reader->labels, reader->lexer.datum) = label;
  reader->lexer.datum = label;
  begin_form(reader, TOKEN_LABEL);
}

// The pair that holds what a reference refers to.
static value follow_reference(Reader *reader) {
  value label = smelt_table_get(&reader->labels, reader->lexer.datum);
  if (label == UNDEFINED) return fail_here(reader, "no datum has this label");
  // In #0=(#1=#0#), label 1 was given the placeholder of label 0.
  while (is_placeholder(car(label)) && label_of(car(label)) != label) label = label_of(car(label));
  return label;
}

// Hands a finished datum to the forms that await it; `item` stands for it. Returns the result of
// reading, or UNDEFINED if there is more to read.
static value deliver(Reader *reader, value datum, value item, size_t offset) {
  for (Form *form = &reader->form;;) {
    if (item == FAILED) return FAILED;
    switch (form->token) {
    case TOKEN_END: return item;
    case TOKEN_DATUM_COMMENT:
      if (reader->lexer.ill_formed_offset > form->offset)
        reader->lexer.ill_formed_offset = NO_OFFSET;
      end_form(reader);
      return UNDEFINED;
    case TOKEN_CLOSE: return fail_at(reader, offset, "only one datum may follow a dot");
    case TOKEN_LABEL:
      if (item == placeholder_for(form->detail))
        return fail_at(reader, offset, "a label cannot stand for itself");
      pair_slots(form->detail)[0] = item;
      pair_slots(form->detail)[1] = datum;
      end_form(reader);
      continue;
    case TOKEN_ABBREVIATION:
      offset = form->offset;
      datum = build_list(reader, (value[]){locate(reader, form->detail, offset), item}, 2, NIL);
      end_form(reader);
      item = locate(reader, datum, offset);
      continue;
    case TOKEN_OPEN_NUMBERS: {
      const NumericType *type = smelt_numeric_type((Kind)index_value(form->detail));
      if (type->accepts(item)) break;
      smelt_fail_reading(&reader->lexer, offset, "an element of %s must be %s", type->description,
                         type->element_description);
      return FAILED;
    }
    case TOKEN_DOT: form->token = TOKEN_CLOSE; break;
    default: break;
    }
    stack_push(&reader->stack, item);
    return UNDEFINED;
  }
}

// Returns as `deliver` does.
static value take_token(Reader *reader) {
  Token token = smelt_next_token(&reader->lexer);
  size_t offset = reader->lexer.offset;
  value datum = reader->lexer.datum;
  switch (token) {
  case TOKEN_FAILED: return FAILED;
  case TOKEN_END:
    if (reader->form.token != TOKEN_END) return fail_unfinished(reader);
    return port_take_end_of_file(reader->lexer.port);
  case TOKEN_ATOM: break;
  case TOKEN_CLOSE:
    datum = close_form(reader);
    if (datum == FAILED) return FAILED;
    offset = reader->form.offset;
    end_form(reader);
    break;
  case TOKEN_REFERENCE: {
    value label = follow_reference(reader);
    return label == FAILED ? FAILED : deliver(reader, cdr(label), car(label), offset);
  }
  case TOKEN_DOT:
    if (reader->form.token != TOKEN_OPEN_LIST || reader->stack.count == reader->form.base)
      return fail_here(reader, "a dot belongs only before the last datum of a list");
    reader->form.token = TOKEN_DOT;
    return UNDEFINED;
  case TOKEN_LABEL: begin_label(reader); return UNDEFINED;
  default: begin_form(reader, token); return UNDEFINED;
  }
  return deliver(reader, datum, locate(reader, datum, offset), offset);
}

// A token may take a kilobyte without asking, which the slack after the nursery has to cover.
enum { TOKENS_PER_CHECK = 1024 };

// For the stack, and for all that closing the open forms will make: a pair for each element, and
// two for each form, which may be an abbreviation. An element that refers to a label takes another
// pair until it is patched.
static bool has_room_to_go_on(Reader *reader) {
  size_t elements = reader->stack.count - SLOTS_PER_FORM * reader->depth;
  size_t pairs = (reader->labels.count > 0 ? 2 : 1) * elements + 2 * reader->depth;
  return smelt_reserve_stack(&reader->stack, (size_t)SLOTS_PER_FORM * TOKENS_PER_CHECK) &&
         smelt_has_room((2 * pairs + reader->stack.count / 2) * sizeof(value));
}

static value read_datum(Reader *reader, Port *port, const SourceReader *source) {
  reader->lexer = (Lexer){.port = port, .ill_formed_offset = NO_OFFSET};
  reader->source = source;
  reader->form = (Form){.token = TOKEN_END};
  reader->depth = 0;
  stack_initialize(&reader->stack);
  reader->labels = (ValueTable){0};
  reader->patches = NIL;

  value result = UNDEFINED;
  for (size_t tokens = 1; result == UNDEFINED; tokens++) {
    bool has_room = tokens % TOKENS_PER_CHECK != 0 || has_room_to_go_on(reader);
    result = has_room ? take_token(reader) : smelt_fail_out_of_memory();
  }

  if (reader->labels.count > 0) {
    if (result != FAILED) replace_placeholders(reader);
    smelt_free_table(&reader->labels);
  }
  smelt_free_stack(&reader->stack);
  note_bulk_allocation();
  return result;
}

// Returns how many bytes are to be read again.
static size_t go_back_to_mark(const Lexer *lexer) {
  Port *port = lexer->port;
  size_t length = port_offset(port) - port->mark;
  port->next -= length;
  port->folds_case = lexer->folded_at_mark;
  return length;
}

// Only bad syntax is consumed by its error. After any other failure the datum is still there.
value smelt_read(value port) {
  Port *state = smelt_begin_reading_text(port, "read", 1);
  if (!state) return FAILED;
  if (state->form == TEXT_WIDE) smelt_encode_port(state);
  Reader reader;
  state->keeps_from_mark = true;
  value result = end_port_use(state, read_datum(&reader, state, NULL));
  state->keeps_from_mark = false;
  size_t fault = reader.lexer.ill_formed_offset;
  if (result == FAILED && !is_read_error(smelt_take_failure()))
    go_back_to_mark(&reader.lexer);
  else if (fault != NO_OFFSET)
    return smelt_fail_ill_formed(state, fault, go_back_to_mark(&reader.lexer));
  return result;
}

value smelt_read_source(SourceReader *reader) {
  // A port without a descriptor never changes its buffer.
  uint8_t *text = (uint8_t *)reader->text;
  Port port = {.buffer = text,
               .next = text + reader->offset,
               .end = text + reader->length,
               .descriptor = NO_DESCRIPTOR,
               .folds_case = reader->fold_case};
  Reader state;
  value result = read_datum(&state, &port, reader);
  size_t fault = state.lexer.ill_formed_offset;
  if (fault != NO_OFFSET) {
    smelt_fail_reading(&state.lexer, fault,
                       "the file is not UTF-8: the byte 0x%02X cannot come here; save it as UTF-8",
                       text[fault]);
    result = FAILED;
  }
  reader->offset = result == FAILED ? state.lexer.offset : port_offset(&port);
  reader->fold_case = port.folds_case;
  reader->ran_out = state.lexer.ran_out && fault == NO_OFFSET;
  return result;
}
