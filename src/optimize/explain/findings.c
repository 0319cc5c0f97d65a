#include <string.h>

#include "ir/graph.h"
#include "optimize/explain/reading.h"

bool is_repeated(const Reading *reading, const Block *block) {
  return (block->is_in_loop || reading->is_repeated[block->function->index]) && !block->is_cold &&
         block->exit->op != OP_UNREACHABLE;
}

void add_note(Reading *reading, Note note) {
  if (is_users(note.position)) PUSH(reading->journal->arena, reading->notes, note);
}

void add_finding(Reading *reading, FindingKind kind, Position position, const char *message) {
  add_note(reading, (Note){.kind = kind, .position = position, .message = message});
}

static void find_repeated(Reading *reading) {
  Functions functions = reading->program->functions;
  bool *repeats = reading->is_repeated = NEW_ARRAY(reading->journal->arena, bool, functions.count);
  bool repeats_unknown = false;
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    // Callers first.
    for (size_t index = functions.count; index--;) {
      const Function *function = functions.items[index];
      repeats[index] |= function->is_recursive || (repeats_unknown && function->escapes &&
                                                   function != reading->program->start);
      FOR_EACH (block, function->blocks) {
        if (block->exit->op != OP_CALL || !is_repeated(reading, block)) continue;
        bool *callee =
            block->exit->function ? &repeats[block->exit->function->index] : &repeats_unknown;
        has_changed |= !*callee;
        *callee = true;
      }
    }
  }
}

static void read_node(Reading *reading, const Node *node, Map *seen) {
  for (const Origin *origin = node->origin; origin && !map_get(seen, origin);
       origin = origin->caller) {
    map_put(reading->journal->arena, seen, origin, seen);
    const Spot *spot = spot_at(reading->outline, origin);
    if (spot) *spot->survives = true;
  }
  for (const Notes *notes = node->notes; notes; notes = notes->rest) {
    const Note *note = notes->first;
    if (map_get(seen, note) || (note->needs_repetition && !is_repeated(reading, node->block)))
      continue;
    map_put(reading->journal->arena, seen, note, seen);
    add_note(reading, *note);
  }
}

static const void *topic_of(const Note *note) {
  return FROM_BITS(((uintptr_t)note->position.offset * FINDING_KIND_COUNT + note->kind) * 2 +
                   note->is_about_stages);
}

static bool is_more_telling(const Note *note, const Note *other) {
  if (note->is_missed != other->is_missed) return other->is_missed;
  return !note->is_missed && strlen(note->message) > strlen(other->message);
}

// Code has several copies, of which one may be fast and the others for rare cases. So one note
// speaks for a place, and a miss does only if no copy succeeded. Among kernels the C compiler is
// yet to decide.
static Findings settle_notes(Reading *reading) {
  Arena *arena = reading->journal->arena;
  Note *end = reading->notes.items + reading->notes.count;
  Map best = {0};
  for (Note *note = reading->notes.items; note < end; note++) {
    const Note *other = map_get(&best, topic_of(note));
    if (!other || is_more_telling(note, other)) map_put(arena, &best, topic_of(note), note);
  }
  Findings findings = {0};
  for (const Note *note = reading->notes.items; note < end; note++)
    if (note->kernel || map_get(&best, topic_of(note)) == note)
      PUSH(arena, findings,
           (Finding){note->is_missed ? FINDING_MISSED : note->kind, position_place(note->position),
                     note->message, position_place(note->cause), note->kernel,
                     rank_at(reading, note->position)});
  return findings;
}

Findings read_journal(Program *program) {
  Reading reading = {
      .program = program, .journal = program->journal, .outline = &program->journal->outline};
  FOR_EACH (function, program->functions) {
    find_dominators(program, function);
    find_loops(function);
  }
  find_repeated(&reading);
  rank_procedures(&reading);
  Map seen = {0};
  FOR_EACH (function, program->functions)
    FOR_EACH (block, function->blocks)
      FOR_EACH_NODE (node, block) read_node(&reading, node, &seen);
  read_loops(&reading);
  read_calls(&reading);
  read_objects(&reading);
  return settle_notes(&reading);
}
