// Syntax: source code as the expander sees it. It has the shape of the data that it was read from,
// with a position on every part, but lies outside the heap, so the collector may run at any time.
// It is never changed once made. It may share parts, and a literal may be circular.
#ifndef SMELT_SYNTAX_SYNTAX_H
#define SMELT_SYNTAX_SYNTAX_H

#include "syntax/name.h"
#include "syntax/pool.h"
#include "syntax/position.h"

// How deep data, code and the expansions of macros may nest. It bounds the use of the C stack.
enum { NESTING_MAX = 10000 };

// Where new syntax or a new expression goes, and the position that it gets.
typedef struct {
  Pool *pool;
  Position position;
} SyntaxOrigin;

typedef enum __attribute__((packed)) {
  SYNTAX_IDENTIFIER,
  SYNTAX_CONSTANT,
  SYNTAX_NIL,
  SYNTAX_PAIR,
  SYNTAX_VECTOR,
} SyntaxKind;

typedef struct Syntax {
  SyntaxKind kind;
  bool is_shared; // a pair or vector that its datum reached twice; every cycle has one
  Position position;
  union {
    Name *name;
    value *constant;
    struct {
      struct Syntax *first, *rest;
    };
    struct Syntax *elements; // of a vector, as a list
  };
} Syntax;

typedef ARRAY(Syntax *) Syntaxes;

INLINE bool is_identifier(const Syntax *syntax) { return syntax->kind == SYNTAX_IDENTIFIER; }
INLINE bool is_syntax_pair(const Syntax *syntax) { return syntax->kind == SYNTAX_PAIR; }
INLINE bool is_syntax_nil(const Syntax *syntax) { return syntax->kind == SYNTAX_NIL; }

Syntax *syntax_identifier(SyntaxOrigin origin, Name *name);
Syntax *syntax_constant(SyntaxOrigin origin, value constant);
Syntax *syntax_nil(SyntaxOrigin origin);
Syntax *syntax_pair(SyntaxOrigin origin, Syntax *first, Syntax *rest);
Syntax *syntax_vector(SyntaxOrigin origin, Syntax *elements);

// Builds a list from left to right: `end` starts as the address of the result, and the last one
// returned is where the list's tail belongs.
Syntax **append_syntax(SyntaxOrigin origin, Syntax **end, Syntax *element);

// Whether it is an identifier with this spelling, whatever that is bound to.
bool is_spelled(const Syntax *syntax, const char *spelling);

// What ends a chain of pairs, or NULL if it is circular. `count` gets the number of pairs.
Syntax *syntax_tail(Syntax *list, size_t *count);

// Gives the elements of a proper list. For anything else the result is false.
bool syntax_elements(Pool *pool, Syntax *list, Syntaxes *elements);

// All but the first `count`, in the same memory.
Syntaxes syntaxes_after(Syntaxes list, size_t count);

// Calls `visit` on each pair and identifier, those of vectors included. What is shared is entered
// only once.
void visit_syntax(Pool *pool, Syntaxes roots, void (*visit)(Syntax *part, void *context),
                  void *context);

// Fails if `depth` is past NESTING_MAX.
void check_nesting(size_t depth, Position position);

#endif
