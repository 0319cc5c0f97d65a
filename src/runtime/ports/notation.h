// The spellings that the reader and the printer share.
#ifndef SMELT_RUNTIME_PORTS_NOTATION_H
#define SMELT_RUNTIME_PORTS_NOTATION_H

#include <stddef.h>

// Each table ends with a NULL spelling.
typedef struct {
  const char *spelling;
  unsigned char code;
} Spelling;

// What may follow the prefix of a character.
static const Spelling char_names[] = {
    {"space", ' '},  {"newline", '\n'},   {"tab", '\t'},    {"return", '\r'}, {"null", 0},
    {"alarm", '\a'}, {"backspace", '\b'}, {"escape", 0x1B}, {"delete", 0x7F}, {NULL, 0},
};

// These are read but never written, since R7RS does not have them.
static const Spelling other_char_names[] = {
    {"nul", 0},    {"linefeed", '\n'}, {"nl", '\n'},     {"vtab", '\v'}, {"page", '\f'},
    {"esc", 0x1B}, {"altmode", 0x1B},  {"rubout", 0x7F}, {NULL, 0},
};

// What may follow a backslash, in a string or between vertical lines.
static const Spelling escapes[] = {
    {"n", '\n'}, {"\"", '"'}, {"\\", '\\'}, {"|", '|'}, {"t", '\t'},
    {"r", '\r'}, {"a", '\a'}, {"b", '\b'},  {NULL, 0},
};

#endif
