/* json.scm by hand: tagged values, objects as lists with interned keys, and arrays as vectors. */
#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>

#include "arena.h"
#include "buffer.h"

typedef struct Value Value;

/* A field of an object, or without a key an element of an array that is being read. */
typedef struct Field {
  const char *key;
  Value *value;
  struct Field *next;
} Field;

struct Value {
  enum { NOTHING, BOOLEAN, INTEGER, REAL, STRING, ARRAY, OBJECT } kind;
  int length;
  union {
    long integer;
    double real;
    const char *string;
    Value **elements;
    Field *fields;
  };
};

static Value null_value = {NOTHING}, true_value = {BOOLEAN, .integer = 1}, false_value = {BOOLEAN};

/* Each parsed document replaces the one before it in `documents`. */
static Arena lasting, documents, *arena = &lasting;

static const char *intern(const char *name) {
  static Field *buckets[256];
  unsigned hash = 5381;
  for (const char *at = name; *at; at++) hash = hash * 33 + *at;
  Field **bucket = &buckets[hash % 256];
  for (Field *each = *bucket; each; each = each->next)
    if (strcmp(each->key, name) == 0) return each->key;
  *bucket = NEW(&lasting, Field, copy_text(&lasting, name, strlen(name)), NULL, *bucket);
  return (*bucket)->key;
}

static Value *integer(long number) { return NEW(arena, Value, INTEGER, .integer = number); }
static Value *real(double number) { return NEW(arena, Value, REAL, .real = number); }
static Value *string(const char *text) { return NEW(arena, Value, STRING, .string = text); }
static Value *object(Field *fields) { return NEW(arena, Value, OBJECT, .fields = fields); }

static Value *array(int length) {
  return NEW(arena, Value, ARRAY, length, .elements = allocate(arena, length * sizeof(Value *)));
}

static void write_string(Buffer *out, const char *text) {
  put_char(out, '"');
  for (; *text; text++) switch (*text) {
    case '"': put_text(out, "\\\""); break;
    case '\\': put_text(out, "\\\\"); break;
    case '\n': put_text(out, "\\n"); break;
    case '\t': put_text(out, "\\t"); break;
    default: put_char(out, *text);
    }
  put_char(out, '"');
}

static void write_value(Buffer *out, Value *value) {
  char digits[32];
  switch (value->kind) {
  case NOTHING: put_text(out, "null"); break;
  case BOOLEAN: put_text(out, value->integer ? "true" : "false"); break;
  case INTEGER: sprintf(digits, "%ld", value->integer), put_text(out, digits); break;
  case REAL: sprintf(digits, "%.17g", value->real), put_text(out, digits); break;
  case STRING: write_string(out, value->string); break;
  case ARRAY:
    put_char(out, '[');
    for (int i = 0; i < value->length; i++) {
      if (i > 0) put_text(out, ", ");
      write_value(out, value->elements[i]);
    }
    put_char(out, ']');
    break;
  case OBJECT:
    put_char(out, '{');
    for (Field *field = value->fields; field; field = field->next) {
      write_string(out, field->key);
      put_text(out, ": ");
      write_value(out, field->value);
      if (field->next) put_text(out, ", ");
    }
    put_char(out, '}');
  }
}

/* What is left of the text that is being parsed, and the characters of its current token. */
static const char *input;
static Buffer token;

static char peek_token(void) {
  while (isspace(*input)) input++;
  return *input;
}

static bool accept(char c) { return peek_token() == c && ++input; }

static const char *read_text(void) {
  accept('"');
  token.length = 0;
  for (char c; (c = *input++) != '"';) {
    if (c == '\\') c = *input++, c = c == 'n' ? '\n' : c == 't' ? '\t' : c;
    put_char(&token, c);
  }
  return finish(&token);
}

static Value *read_word(void) {
  for (token.length = 0; isalpha(*input);) put_char(&token, *input++);
  const char *word = finish(&token);
  return strcmp(word, "true") == 0    ? &true_value
         : strcmp(word, "false") == 0 ? &false_value
                                      : &null_value;
}

static Value *read_number(void) {
  token.length = 0;
  while (isdigit(*input) || *input == '-' || *input == '+' || *input == '.' || *input == 'e')
    put_char(&token, *input++);
  char *end;
  long number = strtol(finish(&token), &end, 10);
  return *end ? real(strtod(token.text, NULL)) : integer(number);
}

static Value *read_value(void);

static Field *read_separated(char close, bool with_keys) {
  Field *items = NULL, **end = &items;
  if (accept(close)) return NULL;
  do {
    const char *key = NULL;
    if (with_keys) key = intern(read_text()), accept(':');
    *end = NEW(arena, Field, key, read_value(), NULL);
    end = &(*end)->next;
  } while (accept(','));
  accept(close);
  return items;
}

static Value *array_of(Field *items) {
  int length = 0;
  for (Field *each = items; each; each = each->next) length++;
  Value *result = array(length);
  for (int i = 0; items; items = items->next) result->elements[i++] = items->value;
  return result;
}

static Value *read_value(void) {
  if (accept('{')) return object(read_separated('}', true));
  if (accept('[')) return array_of(read_separated(']', false));
  if (peek_token() != '"') return isalpha(peek_token()) ? read_word() : read_number();
  const char *text = read_text();
  return string(copy_text(arena, text, token.length));
}

static Field *field(const char *key, Value *value, Field *next) {
  return NEW(arena, Field, intern(key), value, next);
}

static Value *order(long id, long n) {
  Value *tags = array(2);
  tags->elements[0] = string("gift"), tags->elements[1] = string("express\tpost");
  Field *fields = field("tags", tags, NULL);
  fields = field("price", real(1.25 + 0.5 * (id * n % 400)), fields);
  return object(field("item", integer(id * (n + 31)), fields));
}

static Value *customer(long id) {
  char *name = allocate(arena, 40);
  sprintf(name, "Customer \"%lo\"", id * 7919);
  Value *orders = array(id % 6);
  for (int n = 0; n < orders->length; n++) orders->elements[n] = order(id, n);
  Field *address = field("floor", integer(-1), NULL);
  address = field("city", string("London"), address);
  address = field("street", string("12 Long Acre\nCovent Garden"), address);
  Field *fields = field("orders", orders, NULL);
  fields = field("address", object(address), fields);
  fields = field("referrer", id % 3 == 0 ? &null_value : integer(id - 1), fields);
  fields = field("active", id % 2 ? &true_value : &false_value, fields);
  fields = field("name", string(name), fields);
  return object(field("id", integer(id), fields));
}

static Value *member(Value *object, const char *key) {
  Field *each = object->fields;
  while (each->key != key) each = each->next;
  return each->value;
}

static double revenue(Value *customers) {
  const char *orders_key = intern("orders"), *price_key = intern("price");
  double total = 0;
  for (int i = 0; i < customers->length; i++) {
    Value *orders = member(customers->elements[i], orders_key);
    for (int n = 0; n < orders->length; n++) total += member(orders->elements[n], price_key)->real;
  }
  return total;
}

static bool equal(Value *a, Value *b) {
  if (a->kind != b->kind || a->length != b->length) return false;
  switch (a->kind) {
  case REAL: return a->real == b->real;
  case STRING: return strcmp(a->string, b->string) == 0;
  case ARRAY:
    for (int i = 0; i < a->length; i++)
      if (!equal(a->elements[i], b->elements[i])) return false;
    return true;
  case OBJECT: {
    Field *x = a->fields, *y = b->fields;
    while (x && y && x->key == y->key && equal(x->value, y->value)) x = x->next, y = y->next;
    return !x && !y;
  }
  default: return a->integer == b->integer;
  }
}

int main(int argc, char **argv) {
  lasting = make_arena(), documents = make_arena();
  Value *original = array(2000), *document = original;
  for (int id = 0; id < original->length; id++) original->elements[id] = customer(id);
  arena = &documents;
  size_t characters = 0;
  for (long rounds = atol(argv[1]); rounds > 0; rounds--) {
    Buffer text = {0};
    write_value(&text, document);
    release_all(&documents);
    input = finish(&text);
    document = read_value();
    characters += text.length;
    free(text.text);
  }
  double total = revenue(document);
  printf(total == (long)total ? "(%zu %.1f %s)\n" : "(%zu %.17g %s)\n", characters, total,
         equal(document, original) ? "#t" : "#f");
}
