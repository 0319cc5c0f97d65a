// Guile's `use-modules`, for the modules whose names Smelt has.
#include "expand/body.h"
#include "expand/library.h"
#include "runtime/text/symbol.h"
#include "syntax/datum.h"
#include "syntax/diagnostic.h"

#include <string.h>

// A file with no `import` already sees what textbook code wants from these.
static bool is_covered_by_classic(const char *module) {
  static const char *const modules[] = {
      "(ice-9 and-let-star)", "(ice-9 format)",  "(ice-9 pretty-print)", "(ice-9 rdelim)",
      "(ice-9 receive)",      "(ice-9 syncase)", "(ice-9 time)"};
  for (size_t index = 0; index < sizeof modules / sizeof *modules; index++)
    if (strcmp(module, modules[index]) == 0) return true;
  return false;
}

static Syntax *word(SyntaxOrigin origin, const char *text) {
  return syntax_identifier(origin, name_of_symbol(smelt_symbol(text)));
}

static Syntax *library_name(SyntaxOrigin origin, const char *first, Syntax *second) {
  return syntax_pair(origin, word(origin, first), syntax_pair(origin, second, syntax_nil(origin)));
}

// NULL if no library stands for the module.
static Syntax *library_for(SyntaxOrigin origin, const char *module) {
  static const char prefix[] = "(srfi srfi-";
  enum { DIGITS_MAX = 9 };
  if (strcmp(module, "(ice-9 match)") == 0)
    return library_name(origin, "smelt", word(origin, "match"));
  if (strncmp(module, prefix, strlen(prefix)) != 0) return NULL;
  const char *digits = module + strlen(prefix);
  size_t number = 0, count = 0;
  for (; count < DIGITS_MAX && digits[count] >= '0' && digits[count] <= '9'; count++)
    number = 10 * number + (size_t)(digits[count] - '0');
  if (count == 0 || strcmp(digits + count, ")") != 0) return NULL;
  return library_name(origin, "srfi", syntax_constant(origin, make_index(number)));
}

// Unlike `import` at an open top level, it leaves alone what the program has defined.
static void import_undefined_names(SyntaxOrigin origin, Syntax *name, Scope *scope) {
  Syntax *set = NULL;
  Syntax **end = append_syntax(origin, append_syntax(origin, &set, word(origin, "only")), name);
  const Library *library = require_library(name, scope);
  FOR_EACH (export, library->exports)
    if (!map_get(&scope->bindings, export.name))
      end = append_syntax(origin, end, syntax_identifier(origin, export.name));
  *end = syntax_nil(origin);
  import_sets((Syntaxes){&set, 1, 1}, scope);
}

void scan_use_modules(const Form *form, Body *body) {
  Scope *scope = body->scope;
  if (!is_top_level_scope(scope) || !scope->top_level->is_program)
    syntax_error(form->origin.position, "use-modules belongs at the top level of a program");
  FOR_EACH (operand, form->operands) {
    const char *module = describe_syntax(scope->pool, operand);
    if (is_covered_by_classic(module)) continue;
    SyntaxOrigin origin = origin_of(operand, scope);
    Syntax *name = library_for(origin, module);
    if (!name) syntax_error(operand->position, "Smelt has no library for Guile's %s", module);
    import_undefined_names(origin, name, scope);
  }
}
