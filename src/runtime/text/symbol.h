// The symbol table.
#ifndef SMELT_RUNTIME_TEXT_SYMBOL_H
#define SMELT_RUNTIME_TEXT_SYMBOL_H

#include "runtime/value.h"

// UTF-8 that may contain NUL, and is also followed by one.
typedef struct {
  const char *bytes;
  size_t length;
} SymbolName;

// Makes `names[i]` the name of SYMBOL(i), for good. A built program calls it once, before any
// symbol is interned; the names are not hashed until one is. A number that is not used has NULL.
void smelt_install_symbols(const SymbolName *names, size_t count);

// The symbol is freed once the heap no longer refers to it, unless it is kept.
value smelt_intern(const char *bytes, size_t length);
// Keeps the symbol for good, so that C code may hold it without a root. Returns it.
value smelt_keep_symbol(value symbol);
bool smelt_is_symbol_kept(value symbol);
// Interns and keeps.
value smelt_symbol(const char *name);

// A symbol with the same name, but which is like no other.
value smelt_uninterned_symbol(value symbol);

SymbolName smelt_symbol_name(value symbol);

value smelt_string_to_symbol(value string);
value smelt_symbol_to_string(value symbol);
INLINE bool symbol_equal(value left, value right) { return left == right; }

// A full collection marks every symbol that it meets, then sweeps.
void smelt_mark_symbol(value symbol);
bool smelt_symbol_survives(value symbol);
void smelt_unmark_symbols(void);
void smelt_sweep_symbols(void);

#endif
