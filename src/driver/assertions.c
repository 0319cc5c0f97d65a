#include "driver/assertions.h"

#include "driver/progress.h"
#include "driver/vector_report.h"
#include "syntax/diagnostic.h"

#include <stdio.h>

bool settle_breaches(Arena *arena, const Options *options, Translation *translation) {
  // Kernels at one place would be judged together, so each gets a place of its own.
  Findings verdicts = {0};
  FOR_EACH (breach, translation->breaches)
    PUSH(arena, verdicts,
         ((Finding){.kind = breach.kernel ? FINDING_VECTORIZED : FINDING_MISSED,
                    .place = {.file = "", .line = breach.kernel},
                    .message = "",
                    .kernel = breach.kernel}));
  // C that is only written out goes to a compiler that Smelt knows nothing of.
  if (!options->emit_c && !confirm_vectorizing(arena, options, translation->units, verdicts))
    return false;
  Breaches settled = {0};
  FOR_EACH (breach, translation->breaches) {
    bool is_told = settled.count && LAST(settled).position.offset == breach.position.offset &&
                   LAST(settled).property == breach.property;
    if (verdicts.items[breach_index].kind == FINDING_MISSED && !is_told)
      PUSH(arena, settled, breach);
  }
  translation->breaches = settled;
  return true;
}

bool report_breaches(Breaches breaches) {
  if (breaches.count) end_progress();
  FOR_EACH (breach, breaches) {
    Diagnostic diagnostic;
    describe_error(&diagnostic, breach.position, "%s", breach.message);
    diagnostic.note_position = breach.cause;
    if (breach.cause.offset && breach.cause.offset != breach.position.offset)
      snprintf(diagnostic.note, sizeof diagnostic.note, "this stands in the way");
    print_diagnostic(&diagnostic);
  }
  return !breaches.count;
}
