/* regular-expressions.scm by hand: a closure is a structure that starts with a function pointer. */
#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "arena.h"

enum { NO_MATCH = -1, LINES = 2000 };

typedef struct {
  const char *characters;
  long length;
} Text;

typedef struct Range {
  char low, high;
  struct Range *next;
} Range;

typedef struct Test {
  bool (*accepts)(struct Test *, char);
  char literal;
  bool negated;
  Range *ranges;
} Test;

typedef struct Tree {
  enum { EMPTY, START, END, ONE, THEN, OR, MANY } kind;
  struct Tree *first, *second;
  Test *test;
} Tree;

typedef struct Matcher {
  long (*match)(struct Matcher *, Text *, long);
  struct Matcher *first, *second;
  Test *test;
} Matcher;

typedef struct Matches {
  Text text;
  struct Matches *next;
} Matches;

/* The matches of a line are in `scratch`, which is released after each line. */
static Arena arena, scratch;

static bool is_literal(Test *test, char c) { return c == test->literal; }
static bool is_any(Test *test, char c) { return true; }
static bool is_digit(Test *test, char c) { return isdigit(c); }
static bool is_space(Test *test, char c) { return isspace(c); }
static bool is_in_word(Test *test, char c) { return isalnum(c); }

static bool is_in_set(Test *test, char c) {
  for (Range *range = test->ranges; range; range = range->next)
    if (range->low <= c && c <= range->high) return !test->negated;
  return test->negated;
}

/* What is left of the pattern that is being parsed. */
static const char *rest;

static bool skip(char c) { return *rest == c && ++rest; }

static Tree *tree(int kind, Tree *first, Tree *second) {
  return NEW(&arena, Tree, kind, first, second, NULL);
}

static Tree *one(Test test) {
  Test *kept = allocate(&arena, sizeof test);
  *kept = test;
  return NEW(&arena, Tree, ONE, .test = kept);
}

static Range *ranges(void) {
  if (skip(']')) return NULL;
  char low = *rest++, high = skip('-') ? *rest++ : low;
  return NEW(&arena, Range, low, high, ranges());
}

static Tree *alternatives(void);

static Tree *atom(void) {
  if (skip('(')) {
    Tree *inner = alternatives();
    skip(')');
    return inner;
  }
  if (skip('[')) {
    bool negated = skip('^');
    return one((Test){is_in_set, .negated = negated, .ranges = ranges()});
  }
  if (skip('.')) return one((Test){is_any});
  if (skip('^')) return tree(START, NULL, NULL);
  if (skip('$')) return tree(END, NULL, NULL);
  if (skip('\\')) {
    if (skip('d')) return one((Test){is_digit});
    if (skip('s')) return one((Test){is_space});
    if (skip('w')) return one((Test){is_in_word});
  }
  return one((Test){is_literal, .literal = *rest++});
}

static Tree *repetition(Tree *body) {
  if (skip('*')) return tree(MANY, body, NULL);
  if (skip('+')) return tree(THEN, body, tree(MANY, body, NULL));
  return skip('?') ? tree(OR, body, tree(EMPTY, NULL, NULL)) : body;
}

static Tree *sequence(void) {
  if (*rest == '\0' || *rest == '|' || *rest == ')') return tree(EMPTY, NULL, NULL);
  Tree *first = repetition(atom());
  return tree(THEN, first, sequence());
}

static Tree *alternatives(void) {
  Tree *first = sequence();
  return skip('|') ? tree(OR, first, alternatives()) : first;
}

static long run(Matcher *matcher, Text *text, long i) { return matcher->match(matcher, text, i); }
static long match_here(Matcher *self, Text *text, long i) { return i; }

static long match_start(Matcher *self, Text *text, long i) {
  return i == 0 ? run(self->first, text, i) : NO_MATCH;
}

static long match_end(Matcher *self, Text *text, long i) {
  return i == text->length ? run(self->first, text, i) : NO_MATCH;
}

static long match_one(Matcher *self, Text *text, long i) {
  if (i >= text->length || !self->test->accepts(self->test, text->characters[i])) return NO_MATCH;
  return run(self->first, text, i + 1);
}

static long match_either(Matcher *self, Text *text, long i) {
  long end = run(self->first, text, i);
  return end != NO_MATCH ? end : run(self->second, text, i);
}

static Matcher *compile(Tree *tree, Matcher *next) {
  switch (tree->kind) {
  case EMPTY: return next;
  case START: return NEW(&arena, Matcher, match_start, next);
  case END: return NEW(&arena, Matcher, match_end, next);
  case ONE: return NEW(&arena, Matcher, match_one, next, .test = tree->test);
  case THEN: return compile(tree->first, compile(tree->second, next));
  case OR:
    return NEW(&arena, Matcher, match_either, compile(tree->first, next),
               compile(tree->second, next));
  case MANY: break;
  }
  Matcher *again = NEW(&arena, Matcher, match_either, NULL, next);
  again->first = compile(tree->first, again);
  return again;
}

static Matches *all_matches(Matcher *matcher, Text *text, long i) {
  for (; i < text->length; i++) {
    long end = run(matcher, text, i);
    if (end == NO_MATCH) continue;
    Text found = {copy_text(&scratch, text->characters + i, end - i), end - i};
    return NEW(&scratch, Matches, found, all_matches(matcher, text, end > i ? end : i + 1));
  }
  return NULL;
}

static Text log_line(long n) {
  static const char *const methods[] = {"GET", "POST", "GET", "DELETE", "PUT"};
  static const char *const paths[] = {"index.html", "images/logo.png", "api/v2/users?id=7",
                                      "style.css"};
  static const char *const statuses[] = {"200", "200", "404", "200", "503", "301", "200"};
  static const char *const notes[] = {"-", "ann.lee@example.org", "connection timed out",
                                      "bob@mail.example.com"};
  long field = n * 7919, pick = n * n / 7;
  char line[200];
  int length = sprintf(line, "10.%ld.%ld.%ld [2019-%ld-%ld] \"%s /%s\" %s %ld %s", field % 251,
                       field % 241, field % 13, field % 12, field % 29, methods[pick % 5],
                       paths[pick % 4], statuses[pick % 7], field % 65521, notes[pick % 4]);
  return (Text){copy_text(&arena, line, length), length};
}

static void survey(const char *pattern, Text *lines, long rounds) {
  rest = pattern;
  Matcher *matcher = compile(alternatives(), NEW(&arena, Matcher, match_here));
  long count = 0;
  Text longest = {"", 0};
  for (long round = 0; round < rounds; round++)
    for (Text *line = lines; line < lines + LINES; line++) {
      for (Matches *each = all_matches(matcher, line, 0); each; each = each->next) {
        count++;
        if (each->text.length > longest.length)
          longest = (Text){copy_text(&arena, each->text.characters, each->text.length),
                           each->text.length};
      }
      release_all(&scratch);
    }
  printf("%s: %ld %s\n", pattern, count, longest.characters);
}

int main(int argc, char **argv) {
  arena = make_arena(), scratch = make_arena();
  static Text lines[LINES];
  for (long n = 0; n < LINES; n++) lines[LINES - 1 - n] = log_line(n);
  long rounds = atol(argv[1]);
  survey("\\d+\\.\\d+\\.\\d+\\.\\d+", lines, rounds);
  survey("[a-z.]+@\\w+(\\.\\w+)+", lines, rounds);
  survey("\"(GET|POST) [^\"]*\\.(png|css)\"", lines, rounds);
  survey("^.*\\s[45]\\d\\d\\s.*(timed out|refused)$", lines, rounds);
  survey("(\\w+/)+\\w+\\?"
         "?",
         lines, rounds);
}
