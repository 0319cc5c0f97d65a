// The reader's lower half: text to tokens.
#ifndef SMELT_RUNTIME_PORTS_LEXER_H
#define SMELT_RUNTIME_PORTS_LEXER_H

#include "runtime/ports/buffer.h"

// What `Lexer.datum` holds is noted for each.
typedef enum {
  TOKEN_END,
  TOKEN_FAILED,       // an error has been recorded
  TOKEN_ATOM,         // the number, symbol, string, character or boolean
  TOKEN_OPEN_LIST,    // the character that closes it, as for the next
  TOKEN_OPEN_VECTOR,  // #(
  TOKEN_OPEN_NUMBERS, // #u8( or #f64( and so on: the vector's kind
  TOKEN_CLOSE,
  TOKEN_DOT,
  TOKEN_ABBREVIATION,  // ' and the like: the symbol that it stands for
  TOKEN_DATUM_COMMENT, // #;
  TOKEN_LABEL,         // #1=: the number
  TOKEN_REFERENCE,     // #1#: the number
} Token;

typedef struct {
  Port *port;
  size_t offset; // of the latest token, or of the error
  value datum;
  bool ran_out; // the error is that the text ended too soon
  bool is_within_datum;
  bool folded_at_mark; // the port's `folds_case` at its mark, which is before the current datum
  // An ill-formed byte is read as part of a word or a string. Whether it is an error shows only at
  // the end of the datum, which may be a comment. This is the first one's offset, or NO_OFFSET.
  size_t ill_formed_offset;
} Lexer;

#define NO_OFFSET SIZE_MAX

Token smelt_next_token(Lexer *lexer);

// Whether the character ends a symbol or a number.
bool smelt_ends_word(int code);

// Records a read error at `offset`, and returns TOKEN_FAILED. The message names the place if the
// port has a name; source text has none, as its place is reported by line and column.
COLD Token smelt_fail_reading(Lexer *lexer, size_t offset, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif
