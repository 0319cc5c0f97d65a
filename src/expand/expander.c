#include "expand/expander.h"

#include "expand/watchdog.h"

Expander *evaluator;
bool is_program_linked;

void renew_budget(Expander *expander) {
  expander->work = 0;
  renew_time();
}

void spend_work(Expander *expander, size_t steps, Position position) {
  expander->work += steps;
  if (expander->work > WORK_MAX)
    fatal_syntax_error(position, "macro expansion does not end: it has taken over %d steps",
                       WORK_MAX);
}

void enter_form(Expander *expander, Position position) {
  check_nesting(++expander->depth, position);
}

void leave_form(Expander *expander) { expander->depth--; }

bool try_expander(Expander *expander, void (*work)(void *context), void *context,
                  Diagnostic *diagnostic) {
  const Library *loading = expander->loading;
  size_t depth = expander->depth;
  if (depth == 0 && !expander->recovers) renew_budget(expander);
  if (catch_syntax_error(work, context, diagnostic)) return true;
  expander->loading = loading;
  expander->depth = depth;
  return false;
}

bool run_expander(Expander *expander, void (*work)(void *context), void *context) {
  Diagnostic diagnostic;
  if (try_expander(expander, work, context, &diagnostic)) return true;
  print_diagnostic(&diagnostic);
  return false;
}
