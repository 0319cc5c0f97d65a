/* Lists, symbols and integers, for the C twins whose input is quoted data in Scheme. */
#pragma once

#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>

#include "arena.h"

/* Kinds from FIRST_OTHER_KIND on are each program's own. */
enum { EMPTY, PAIR, SYMBOL, INTEGER, FIRST_OTHER_KIND };

typedef struct Datum Datum;
struct Datum {
  int kind;
  union {
    struct {
      Datum *car, *cdr;
    };
    struct {
      const char *name;
      Datum *next_symbol;
    };
    long number;
  };
};

static Datum empty = {.kind = EMPTY};

static inline Datum *cons(Arena *arena, Datum *car, Datum *cdr) {
  return NEW(arena, Datum, PAIR, .car = car, .cdr = cdr);
}

static inline Datum *integer(Arena *arena, long number) {
  return NEW(arena, Datum, INTEGER, .number = number);
}

/* Only start-up makes symbols, so a list of them is quick enough. */
static inline Datum *symbol(Arena *arena, const char *name) {
  static Datum *symbols;
  for (Datum *each = symbols; each; each = each->next_symbol)
    if (strcmp(each->name, name) == 0) return each;
  return symbols = NEW(arena, Datum, SYMBOL, .name = name, .next_symbol = symbols);
}

static inline Datum *read_datum(Arena *arena, const char **text);

static inline Datum *read_rest_of_list(Arena *arena, const char **text) {
  *text += strspn(*text, " ");
  if (**text == ')') return ++*text, &empty;
  if (**text == '.') return ++*text, read_rest_of_list(arena, text)->car;
  Datum *first = read_datum(arena, text);
  return cons(arena, first, read_rest_of_list(arena, text));
}

static inline Datum *read_datum(Arena *arena, const char **text) {
  if (**text == '(') return ++*text, read_rest_of_list(arena, text);
  size_t length = strcspn(*text, " ()");
  char *word = copy_text(arena, *text, length);
  *text += length;
  return isdigit(*word) ? integer(arena, atol(word)) : symbol(arena, word);
}

static inline Datum *parse(Arena *arena, const char *text) { return read_datum(arena, &text); }
