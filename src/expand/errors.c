#include "expand/errors.h"

#include "expand/branches.h"
#include "expand/build.h"
#include "expand/unbound.h"

#include <string.h>

enum { ERRORS_MAX = 20, WARNINGS_MAX = 100 };

// Macros that the expansion of another uses have its position, and the user wrote only the first.
void note_macro_use(Expander *expander, const Syntax *use, const Macro *macro) {
  const void *key = position_key(use->position);
  if (expander->recovers && key && !map_get(&expander->macro_uses, key))
    map_put(expander->pool.arena, &expander->macro_uses, key, macro->keyword);
}

void add_macro_note(const Expander *expander, Diagnostic *diagnostic) {
  const Syntax *keyword = map_get(&expander->macro_uses, position_key(diagnostic->position));
  if (!keyword || *diagnostic->note) return;
  bool is_built_in = position_place(keyword->position).is_built_in;
  if (is_built_in && strstr(diagnostic->message, name_text(keyword->name))) return;
  diagnostic->note_position = is_built_in ? diagnostic->position : keyword->position;
  snprintf(diagnostic->note, sizeof diagnostic->note, "in a use of the macro %.100s%s",
           name_text(keyword->name), is_built_in ? "" : ", which is defined here");
}

void keep_error(Expander *expander, const Diagnostic *diagnostic) {
  if (expander->loading) expander->has_faulty_library = true;
  if (diagnostic->is_silent) return;
  FOR_EACH (earlier, expander->errors)
    if (earlier->position.offset == diagnostic->position.offset &&
        strcmp(earlier->message, diagnostic->message) == 0)
      return;
  Diagnostic *kept = arena_copy(expander->pool.arena, diagnostic, sizeof *diagnostic);
  blame_branch_for_error(expander, kept);
  add_macro_note(expander, kept);
  PUSH(expander->pool.arena, expander->errors, kept);
  for (size_t index = expander->errors.count - 1;
       index > 0 && expander->errors.items[index - 1]->position.offset > kept->position.offset;
       index--) {
    expander->errors.items[index] = expander->errors.items[index - 1];
    expander->errors.items[index - 1] = kept;
  }
}

static void keep_or_stop(Expander *expander, const Diagnostic *diagnostic) {
  if (expander->errors.count == ERRORS_MAX && !diagnostic->is_silent)
    fatal_syntax_error((Position){0}, "stopped after %d errors", ERRORS_MAX);
  keep_error(expander, diagnostic);
}

bool recover_from_error(Expander *expander, void (*work)(void *context), void *context) {
  if (!expander->recovers) {
    work(context);
    return true;
  }
  // Bodies nest deeply, and this is too large to have in each of their frames.
  static Diagnostic diagnostic;
  if (try_expander(expander, work, context, &diagnostic)) return true;
  if (diagnostic.is_fatal) raise_diagnostic(&diagnostic);
  keep_or_stop(expander, &diagnostic);
  return false;
}

void ignore_errors(Expander *expander, void (*work)(void *context), void *context) {
  static Diagnostic diagnostic;
  bool recovers = expander->recovers;
  size_t mention_count = expander->mentions.count;
  expander->recovers = false;
  bool has_failed = !try_expander(expander, work, context, &diagnostic);
  expander->recovers = recovers;
  if (has_failed && diagnostic.is_fatal) raise_diagnostic(&diagnostic);
  if (has_failed) expander->mentions.count = mention_count;
}

void report_error(Expander *expander, Position position, const char *message) {
  if (!expander->recovers) syntax_error(position, "%s", message);
  Diagnostic diagnostic;
  describe_error(&diagnostic, position, "%s", message);
  keep_or_stop(expander, &diagnostic);
}

void keep_warning(Expander *expander, Position position, const char *message) {
  if (expander->is_evaluator || expander->warnings.count == WARNINGS_MAX) return;
  FOR_EACH (earlier, expander->warnings)
    if (earlier->position.offset == position.offset && strcmp(earlier->message, message) == 0)
      return;
  Diagnostic *warning = NEW(expander->pool.arena, Diagnostic);
  describe_error(warning, position, "%s", message);
  add_macro_note(expander, warning);
  PUSH(expander->pool.arena, expander->warnings, warning);
}

void abandon_form(void) { raise_diagnostic(&(Diagnostic){.is_silent = true}); }
void stop_expanding(void) { raise_diagnostic(&(Diagnostic){.is_fatal = true, .is_silent = true}); }

Expression *placeholder(SyntaxOrigin origin) { return core_constant(origin, UNSPECIFIED); }

static void excuse_name(Syntax *part, void *context) {
  Expander *expander = context;
  spend_work(expander, (size_t)2 * WORK_TO_MAKE, part->position);
  if (!is_identifier(part)) return;
  map_put(expander->pool.arena, &expander->excused, part->name->symbol, part);
  map_put(expander->pool.arena, &expander->excused, part, part);
}

void excuse_names(Expander *expander, Syntax *form) {
  visit_syntax(&expander->pool, (Syntaxes){&form, 1, 1}, excuse_name, expander);
}

void print_errors(Expander *expander) {
  FOR_EACH (error, expander->errors)
    if (error->position.offset) print_diagnostic(error);
  FOR_EACH (error, expander->errors)
    if (!error->position.offset) print_diagnostic(error);
}

void print_expander_warnings(Expander *expander) {
  FOR_EACH (warning, expander->warnings) print_warning(warning);
  warn_of_unbound_names(expander);
}
