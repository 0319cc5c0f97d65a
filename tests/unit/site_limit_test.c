// Both sides of the limit on checks and calls. A program that reaches it takes minutes to compile,
// so this fills the emitter's table directly.
#include "emit/emitter.h"
#include "runtime/control/unwind.h"
#include "syntax/diagnostic.h"

#include <string.h>

static void add_one(void *writer) { add_site(writer, (SiteEntry){0}); }

int main(void) {
  Arena arena = {0};
  Emitter emitter = {.arena = &arena};
  emitter.sites.items = NEW_ARRAY(&arena, SiteEntry, INTERPRETED_SITE);
  emitter.sites.capacity = INTERPRETED_SITE;
  emitter.sites.count = INTERPRETED_SITE - 1;
  Writer writer = {.emitter = &emitter, .table.label = "numbers"};
  PUSH(&arena, writer.table.numbers, 1);
  Diagnostic diagnostic;
  bool is_right = catch_syntax_error(add_one, &writer, &diagnostic) &&
                  !catch_syntax_error(add_one, &writer, &diagnostic) &&
                  strstr(diagnostic.message, "too many checks and calls");
  arena_free(&arena);
  return !is_right;
}
