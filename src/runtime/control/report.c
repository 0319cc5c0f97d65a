// The report of an error that nothing handled:
//
//   sum.scm:3:19: error: car: argument 1 must be a pair, got 42
//       3 | (define (first x) (car x))
//         |                   ^
//     at sum.scm:3:19 in first
//     at sum.scm:5:8 in sum (1000 times)
//     at sum.scm:9:1
#include "runtime/control/report.h"

#include "runtime/control/failure.h"
#include "runtime/control/unwind.h"
#include "runtime/data/pair.h"
#include "runtime/ports/printer.h"
#include "runtime/system.h"

#include <stdlib.h>
#include <string.h>
#include <sysexits.h>

enum {
  NEWEST_LINES = 20,
  OLDEST_LINES = 8,
  IRRITANTS_MAX = 20,
  VALUE_BYTES_MAX = 300,
  MESSAGE_TEXT_BYTES_MAX = 10000,
};

// Calls in a row from one place.
typedef struct {
  TrailPlace place; // with no file for calls that were not kept
  size_t count;
} Run;

typedef struct {
  Run runs[NEWEST_LINES + OLDEST_LINES]; // the second part is a ring
  size_t run_count, omitted_calls;
  TrailPlace note; // on the newest place; it has no file if there is none
} Summary;

static Run *run_at(Summary *summary, size_t index) {
  return &summary
              ->runs[index < NEWEST_LINES ? index
                                          : NEWEST_LINES + (index - NEWEST_LINES) % OLDEST_LINES];
}

static void add_call(Summary *summary, TrailPlace place) {
  Run *last = summary->run_count ? run_at(summary, summary->run_count - 1) : NULL;
  if (last && last->place.file == place.file && last->place.excerpt.line == place.excerpt.line &&
      last->place.excerpt.column == place.excerpt.column) {
    last->count++;
    return;
  }
  Run *run = run_at(summary, summary->run_count++);
  summary->omitted_calls += run->count;
  *run = (Run){place, 1};
}

// Finding a place may take a search, and a deep trace has few different ones.
enum { RECALLED = 61 };
typedef struct {
  Trail trails[RECALLED];
  TrailPlace places[RECALLED];
} Recollection;

static TrailPlace recall_place(Recollection *known, Trail trail) {
  size_t index = trail % RECALLED;
  if (known->trails[index] != trail) {
    known->trails[index] = trail;
    known->places[index] = trail == LOST_TRAIL ? (TrailPlace){0} : smelt_trail_place(trail);
  }
  return known->places[index];
}

static void summarize(Summary *summary, value frames) {
  Recollection known = {0};
  for (; frames != NIL; frames = next_frame(frames))
    for (Trail trail = smelt_frame_trail(frames); trail != NO_TRAIL;) {
      TrailPlace place = recall_place(&known, trail);
      if (place.blame != IS_NOTE)
        add_call(summary, place);
      else if (summary->run_count == 1)
        summary->note = place;
      trail = place.caller;
    }
}

static void print_place(TrailPlace place) {
  smelt_print_harmless(stderr, place.file);
  fprintf(stderr, ":%u:%u", place.excerpt.line, place.excerpt.column);
}

static void print_run(const Run *run) {
  if (!run->place.file) {
    fputs("  ... and earlier calls\n", stderr);
    return;
  }
  fputs("  at ", stderr);
  print_place(run->place);
  if (run->place.procedure) {
    fputs(" in ", stderr);
    smelt_print_harmless(stderr, run->place.procedure);
  }
  if (run->place.is_one_of_several)
    fputs(" (or another call that returns to the same place)", stderr);
  if (run->count > 1) fprintf(stderr, " (%zu times)", run->count);
  fputc('\n', stderr);
}

static void print_trace(Summary *summary) {
  const Run *first = &summary->runs[0];
  // A failure at the top level has been placed already.
  if (summary->run_count == 1 && first->count == 1 && !first->place.procedure) return;
  for (size_t index = 0; index < summary->run_count; index++) {
    if (index == NEWEST_LINES && summary->omitted_calls) {
      fprintf(stderr, "  ... %zu more call%s\n", summary->omitted_calls,
              summary->omitted_calls == 1 ? "" : "s");
      index = summary->run_count - OLDEST_LINES;
    }
    print_run(run_at(summary, index));
  }
}

static void print_value(value object, PrintStyle style, size_t most_bytes) {
  char *text = smelt_print_briefly(object, style, most_bytes);
  smelt_print_harmless(stderr, text);
  free(text);
}

static void print_raised(value raised) {
  if (!is_condition(raised)) {
    fputs("uncaught exception: ", stderr);
    print_value(raised, PRINT_WRITE, VALUE_BYTES_MAX);
    return;
  }
  value message = condition_message(raised);
  print_value(message, PRINT_DISPLAY,
              is_string(message) ? MESSAGE_TEXT_BYTES_MAX : VALUE_BYTES_MAX);
  value rest = condition_irritants(raised);
  for (size_t count = 0; is_pair(rest) && count < IRRITANTS_MAX; count++, rest = cdr(rest)) {
    fputc(' ', stderr);
    print_value(car(rest), PRINT_WRITE, VALUE_BYTES_MAX);
  }
  if (is_pair(rest)) fputs(" ...", stderr);
}

static void print_heading(TrailPlace place, TextStyle style, const char *label) {
  if (place.file) {
    smelt_set_style(stderr, STYLE_STRONG);
    print_place(place);
    fputs(": ", stderr);
  }
  smelt_set_style(stderr, style);
  fputs(label, stderr);
  smelt_set_style(stderr, STYLE_PLAIN);
}

static void print_note(TrailPlace note) {
  print_heading(note, STYLE_NOTE, "note: ");
  smelt_print_harmless(stderr, note.procedure);
  fputc('\n', stderr);
}

void smelt_report_failure(void) {
  value raised = smelt_take_failure();
  smelt_flush_all_ports();
  Summary summary = {0};
  summarize(&summary, smelt_failed_frames);
  smelt_failed_frames = NIL;
  TrailPlace place = summary.runs[0].place;
  print_heading(place, STYLE_ERROR, "error: ");
  print_raised(raised);
  fputc('\n', stderr);
  if (place.excerpt.text) smelt_print_excerpt(stderr, place.excerpt, STYLE_ERROR);
  if (place.file) print_trace(&summary);
  if (summary.note.file) print_note(summary.note);
}

void smelt_exit_with_failure(void) {
  smelt_report_failure();
  smelt_exit(EX_SOFTWARE);
}
