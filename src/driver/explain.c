// `smelt explain`.
#include "driver/explain.h"

#include "driver/commands.h"
#include "driver/inputs.h"
#include "driver/output.h"
#include "driver/progress.h"
#include "driver/report.h"
#include "driver/vector_report.h"

#include <limits.h>
#include <stdlib.h>

bool translate_and_explain(Arena *arena, const Options *options, Translation *translation,
                           Page *page) {
  *page = (Page){.title = options->source};
  watch_inputs(arena, options);
  Options explaining = *options;
  explaining.pipeline.findings = &page->findings;
  if (!translate(arena, &explaining, translation) ||
      (options->html && !check_output(arena, options->html, translation->dependencies)) ||
      !confirm_vectorizing(arena, options, translation->units, page->findings))
    return false;
  // These come first of all, since they stop a build.
  FOR_EACH (breach, translation->breaches)
    PUSH(arena, page->findings,
         ((Finding){.kind = FINDING_MISSED,
                    .place = position_place(breach.position),
                    .message = breach.message,
                    .cause = position_place(breach.cause),
                    .rank = {RUNS_OFTEN, INT_MAX}}));
  page->files = translation->dependencies;
  sort_findings(&page->findings);
  return true;
}

bool write_page(Arena *arena, const Options *options, const Page *page) {
  char *text = NULL;
  size_t length = 0;
  FILE *stream = open_memstream(&text, &length);
  if (!stream) return report("out of memory");
  print_page(stream, page);
  bool is_whole = !ferror(stream);
  bool is_written = fclose(stream) == 0 && is_whole
                        ? write_output(arena, options->html, (Bytes){text, length}, DEFFILEMODE)
                        : report("out of memory");
  free(text);
  return is_written;
}

bool explain_command(Arena *arena, const Options *options) {
  Translation translation;
  Page page;
  if (!translate_and_explain(arena, options, &translation, &page)) return false;
  end_progress();
  if (options->html && !write_page(arena, options, &page)) return false;
  if (options->prints_json)
    print_findings_as_json(stdout, page.findings);
  else if (!options->html)
    print_findings(stdout, page.findings);
  return flush_standard_output();
}
