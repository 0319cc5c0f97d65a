#define _GNU_SOURCE // for asprintf
#include "runtime/control/blame.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/control/failure.h"
#include "runtime/text/string.h"

enum { LETTERS_MAX = 4 };

Blame smelt_blame_accessor(const char *name) {
  size_t count = name[0] == 'c' ? strspn(name + 1, "ad") : 0;
  if (count < 2 || count > LETTERS_MAX || strcmp(name + 1 + count, "r") != 0) return NO_BLAME;
  Blame bits = 1;
  for (size_t index = 1; index <= count; index++) bits = 2 * bits + (name[index] == 'd');
  return -bits;
}

static char *accessor_message(const char *ending, Blame bits) {
  char letters[LETTERS_MAX + 1] = "", *first = &letters[LETTERS_MAX], *text = NULL;
  for (; bits > 1; bits /= 2) *--first = bits % 2 ? 'd' : 'a';
  return asprintf(&text, "c%sr: argument 1 must be a pair at each step%s", first, ending) < 0
             ? NULL
             : text;
}

char *smelt_blamed_message(const char *message, Blame blame) {
  const char *phrase = blame > 0 ? ": argument 2 " : ": argument 1 must be a pair";
  const char *found = blame == NO_BLAME ? NULL : strstr(message, phrase);
  if (!found) return NULL;
  const char *ending = found + strlen(phrase);
  if (blame < 0) return accessor_message(ending, -blame);
  char *text = NULL;
  return asprintf(&text, "%.*s: argument %d %s", (int)(found - message), message, blame, ending) < 0
             ? NULL
             : text;
}

void smelt_blame_condition(value condition, Blame blame) {
  if (!is_condition(condition) || !is_string(condition_message(condition))) return;
  char *old = smelt_string_to_c(condition_message(condition), NULL);
  char *text = old ? smelt_blamed_message(old, blame) : NULL;
  value message = text ? smelt_string_from_utf8(text, strlen(text)) : FAILED;
  if (message != FAILED) store_slot(&object_slots(condition)[CONDITION_MESSAGE], message);
  free(text);
  free(old);
}
