#include "runtime/control/trace.h"

#include "runtime/control/unwind.h"

#include <string.h>

value smelt_failed_frames = NIL;

TrailPlace smelt_trail_place(Trail trail) {
  if (trail & INTERPRETED_TRAIL) return smelt_interpreter.trail_place(trail);
  const TrailEntry *entry = &smelt_code.trails[trail];
  const SourceLine *line = &smelt_code.lines[entry->line];
  Excerpt excerpt = {line->text, line->text ? strlen(line->text) : 0, line->number, entry->column};
  return (TrailPlace){line->file,    entry->procedure, excerpt, entry->is_one_of_several,
                      entry->caller, entry->blame};
}

Trail smelt_apply_blame(Trail trail, value failure) {
  TrailPlace place = trail == NO_TRAIL ? (TrailPlace){0} : smelt_trail_place(trail);
  if (place.blame == NO_BLAME) return trail;
  smelt_blame_condition(failure, place.blame);
  return place.caller;
}

// A place frame has one raw word.
typedef struct {
  Trail trail;
  bool is_tail_call; // if so it passes on any result; otherwise it is never resumed
} PlaceWord;

static const PlaceWord *place_word(value frame) { return object_data(frame); }

Trail smelt_frame_trail(value frame) {
  SiteNumber site = frame_site(frame);
  if (site == PLACE_SITE) return place_word(frame)->trail;
  return site >= INTERPRETED_SITE ? smelt_interpreter.frame_trail(frame)
                                  : smelt_code.sites[site].trail;
}

static value make_place_frame(PlaceWord word) {
  value frame = allocate_object(FRAME(PLACE_SITE, 1, 0), 2);
  *(PlaceWord *)object_data(frame) = word;
  object_slots(frame)[1] = NIL;
  return frame;
}

static void save_place(PlaceWord word) {
  value frame = *smelt.last_link = make_place_frame(word);
  smelt.last_link = &object_slots(frame)[1];
}

value smelt_frames_at(Trail trail) { return make_place_frame((PlaceWord){.trail = trail}); }

void smelt_trace_place(Trail trail) {
  if (smelt.unwinding == UNWIND_FAIL && trail != NO_TRAIL) save_place((PlaceWord){.trail = trail});
}

void smelt_trace_frames(value frames) {
  enum { PLACES_KEPT = 20 };
  for (size_t count = 0; frames != NIL && count < PLACES_KEPT; frames = next_frame(frames)) {
    Trail trail = smelt_frame_trail(frames);
    smelt_trace_place(trail);
    count += trail != NO_TRAIL;
  }
  if (frames != NIL) smelt_trace_place(LOST_TRAIL);
}

static bool is_tail_call_frame(value frame) {
  return frame != NIL && frame_site(frame) == PLACE_SITE && place_word(frame)->is_tail_call;
}

// No two of these frames are ever side by side. Of those on the C stack the newest is saved, and
// one at the top of the heap's frames gives way, in case nothing is saved between the two.
value smelt_leave_tail_call(Trail trail) {
  smelt_trace_place(trail);
  if (smelt.unwinding != UNWIND_RETURN) return FAILED;
  if (smelt.last_link == smelt.tail_call_link) return FAILED;
  if (is_tail_call_frame(smelt.frames)) smelt.frames = next_frame(smelt.frames);
  save_place((PlaceWord){trail, true});
  smelt.tail_call_link = smelt.last_link;
  return FAILED;
}
