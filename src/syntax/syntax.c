#include "syntax/syntax.h"

#include "runtime/text/symbol.h"
#include "syntax/diagnostic.h"

#include <string.h>

static Syntax *place(SyntaxOrigin origin, Syntax syntax) {
  Syntax *placed = NEW(origin.pool->arena, Syntax);
  *placed = syntax;
  placed->position = origin.position;
  return placed;
}

Syntax *syntax_identifier(SyntaxOrigin origin, Name *name) {
  if (name->root && !origin.pool->is_collected) smelt_keep_symbol(name->symbol);
  return place(origin, (Syntax){.kind = SYNTAX_IDENTIFIER, .name = name});
}

Syntax *syntax_constant(SyntaxOrigin origin, value constant) {
  value *slot = hold_in_pool(origin.pool, constant);
  return place(origin, (Syntax){.kind = SYNTAX_CONSTANT, .constant = slot});
}

Syntax *syntax_nil(SyntaxOrigin origin) { return place(origin, (Syntax){.kind = SYNTAX_NIL}); }

Syntax *syntax_pair(SyntaxOrigin origin, Syntax *first, Syntax *rest) {
  return place(origin, (Syntax){.kind = SYNTAX_PAIR, .first = first, .rest = rest});
}

Syntax *syntax_vector(SyntaxOrigin origin, Syntax *elements) {
  return place(origin, (Syntax){.kind = SYNTAX_VECTOR, .elements = elements});
}

Syntax **append_syntax(SyntaxOrigin origin, Syntax **end, Syntax *element) {
  *end = syntax_pair(origin, element, NULL);
  return &(*end)->rest;
}

bool is_spelled(const Syntax *syntax, const char *spelling) {
  if (!is_identifier(syntax)) return false;
  SymbolName name = smelt_symbol_name(syntax->name->symbol);
  return name.length == strlen(spelling) && memcmp(name.bytes, spelling, name.length) == 0;
}

// Brent's method: a cycle brings the walk back to the pair that it saw at the last power of two.
Syntax *syntax_tail(Syntax *list, size_t *count) {
  const Syntax *landmark = NULL;
  for (*count = 0; is_syntax_pair(list); list = list->rest) {
    if (list == landmark) return NULL;
    if ((*count & (*count - 1)) == 0) landmark = list;
    ++*count;
  }
  return list;
}

bool syntax_elements(Pool *pool, Syntax *list, Syntaxes *elements) {
  size_t count = 0;
  const Syntax *tail = syntax_tail(list, &count);
  if (!tail || !is_syntax_nil(tail)) return false;
  *elements = (Syntaxes){NEW_ARRAY(pool->arena, Syntax *, count), count, count};
  for (size_t index = 0; index < count; index++, list = list->rest)
    elements->items[index] = list->first;
  return true;
}

Syntaxes syntaxes_after(Syntaxes list, size_t count) {
  return (Syntaxes){list.items + count, list.count - count, list.count - count};
}

void visit_syntax(Pool *pool, Syntaxes roots, void (*visit)(Syntax *part, void *context),
                  void *context) {
  Map seen = {0};
  Syntaxes pending = {0};
  FOR_EACH (root, roots) PUSH(pool->arena, pending, root);
  while (pending.count) {
    Syntax *part = POP(pending);
    if (map_get(&seen, part)) continue;
    map_put(pool->arena, &seen, part, part);
    if (is_identifier(part) || is_syntax_pair(part)) visit(part, context);
    if (part->kind == SYNTAX_VECTOR) PUSH(pool->arena, pending, part->elements);
    if (!is_syntax_pair(part)) continue;
    PUSH(pool->arena, pending, part->rest);
    PUSH(pool->arena, pending, part->first);
  }
}

void check_nesting(size_t depth, Position position) {
  if (depth > NESTING_MAX)
    fatal_syntax_error(position, "nested more than %d levels deep, as written or as macros expand",
                       NESTING_MAX);
}
