/* tokenizer.scm by hand: each state is a loop, and the text ends with a null character. */
#include <stdbool.h>
#include <stdio.h>

#include "buffer.h"

typedef enum {
  NAME,
  INTEGER,
  DECIMAL,
  STRING,
  OPERATOR,
  BRACKET,
  COMMENT,
  LINE,
  MISTAKE,
  KINDS
} Kind;

static const char *const kind_names[] = {"name",    "integer", "decimal", "string", "operator",
                                         "bracket", "comment", "line",    "error"};

typedef struct {
  Kind kind;
  const char *end;
} Token;

static bool is_letter(char c) {
  return ('a' <= c && c <= 'z') || ('A' <= c && c <= 'Z') || c == '_';
}
static bool is_digit(char c) { return '0' <= c && c <= '9'; }
static bool is_hex_digit(char c) {
  return is_digit(c) || ('a' <= c && c <= 'f') || ('A' <= c && c <= 'F');
}

static Token in_name(const char *at) {
  while (is_letter(*at) || is_digit(*at)) at++;
  return (Token){NAME, at};
}

static Token in_hexadecimal(const char *at) {
  while (is_hex_digit(*at)) at++;
  return (Token){INTEGER, at};
}

static Token in_number(const char *at) {
  while (is_digit(*at)) at++;
  if (*at != '.') return (Token){INTEGER, at};
  for (at++; is_digit(*at);) at++;
  if (*at != 'e') return (Token){DECIMAL, at};
  for (at += at[1] == '+' || at[1] == '-' ? 2 : 1; is_digit(*at);) at++;
  return (Token){DECIMAL, at};
}

static Token in_string(const char *at) {
  for (;; at++) switch (*at) {
    case '"': return (Token){STRING, at + 1};
    case '\\': at++; break;
    case '\n':
    case '\0': return (Token){MISTAKE, at};
    }
}

static Token in_operator(const char *at) {
  return (Token){OPERATOR, *at == '=' || *at == at[-1] ? at + 1 : at};
}

static Token in_line_comment(const char *at) {
  while (*at != '\n' && *at != '\0') at++;
  return (Token){COMMENT, at};
}

static Token in_block_comment(const char *at) {
  for (; *at != '\0'; at++)
    if (at[0] == '*' && at[1] == '/') return (Token){COMMENT, at + 2};
  return (Token){MISTAKE, at};
}

static Token token_at(const char *at) {
  const char *next = at + 1;
  switch (*at) {
  case '\n': return (Token){LINE, next};
  case '(':
  case ')':
  case '[':
  case ']':
  case '{':
  case '}': return (Token){BRACKET, next};
  case ';':
  case ',':
  case '.': return (Token){OPERATOR, next};
  case '+':
  case '-':
  case '*':
  case '<':
  case '>':
  case '=':
  case '!':
  case '&':
  case '|': return in_operator(next);
  case '/':
    if (*next == '/') return in_line_comment(next + 1);
    return *next == '*' ? in_block_comment(next + 1) : in_operator(next);
  case '"': return in_string(next);
  case '0': return *next == 'x' ? in_hexadecimal(next + 1) : in_number(next);
  default:
    if (is_letter(*at)) return in_name(next);
    return is_digit(*at) ? in_number(next) : (Token){MISTAKE, next};
  }
}

static void tokenize(const char *at, long *counts, long *lengths) {
  while (*at != '\0') {
    if (*at == ' ' || *at == '\t') {
      at++;
      continue;
    }
    Token token = token_at(at);
    counts[token.kind]++;
    lengths[token.kind] += token.end - at;
    at = token.end;
  }
}

static const char *const lines[] = {
    "for (int index = 0; index < count; index++) {\n",
    "  total_weight += weights[index] * 1.5e-3;\n",
    "  if (flags & 0x7fA0 && name != NULL) return -1;\n",
    "  printf(\"%d items, \\\"%s\\\" among them\\n\", count, names[17]);\n",
    "  // Skip the entries that were deleted.\n",
    "  /* The ratio is a / b, ** rounded down **\n     as the manual says. */\n",
    "  ratio = (high_water - 273.15) / elapsed2;\n",
    "#include \"tables.h\"\n",
    "\twhile (cursor <= limit || !done) cursor = step(cursor, 4096);\n",
    "}\n",
};

int main(int argc, char **argv) {
  Buffer buffer = {0};
  for (long i = 0, seed = 1; i < 10000; i++, seed = seed * 48271 % 2147483647)
    put_text(&buffer, lines[seed % (sizeof lines / sizeof *lines)]);
  const char *source = finish(&buffer);
  long counts[KINDS] = {0}, lengths[KINDS] = {0};
  for (long rounds = atol(argv[1]); rounds > 0; rounds--) tokenize(source, counts, lengths);
  for (Kind kind = 0; kind < KINDS; kind++)
    printf("(%s %ld %ld)\n", kind_names[kind], counts[kind], lengths[kind]);
}
