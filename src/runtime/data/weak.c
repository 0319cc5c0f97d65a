#include "runtime/data/weak.h"

#include "runtime/data/pair.h"
#include "runtime/memory/weak.h"
#include "runtime/numbers/number.h"

// A number has no identity that lasts: the compiler may keep it bare and box it again, and
// arithmetic can always make it anew. So it counts as alive for ever, even if it is in the heap.
static bool can_die(value object) {
  return is_symbol(object) || (is_pointer(object) && !is_number(object));
}

value smelt_make_ephemeron(value key, value datum) {
  bool is_weak = can_die(key);
  value ephemeron = allocate_object(is_weak ? WEAK_EPHEMERON : LASTING_EPHEMERON, EPHEMERON_WORDS);
  object_slots(ephemeron)[EPHEMERON_KEY] = key;
  object_slots(ephemeron)[EPHEMERON_DATUM] = datum;
  if (is_weak) {
    APPEND(smelt_weak.ephemerons, ephemeron);
    smelt_note_external_bytes(EPHEMERON_BYTES);
  }
  return ephemeron;
}

value smelt_make_guardian_queue(void) { return cons(NIL, NIL); }

value smelt_guardian_register(value queue, value object, value representative) {
  APPEND(smelt_weak.registrations, (Registration){.object = can_die(object) ? object : FALSE,
                                                  .link = cons(representative, NIL),
                                                  .queue = queue});
  smelt_note_external_bytes(REGISTRATION_BYTES);
  return UNSPECIFIED;
}

// The links of a queue are old, so no barrier is needed.
value smelt_guardian_take(value queue) {
  value *ends = pair_slots(queue), link = ends[QUEUE_FIRST];
  if (link == NIL) return FALSE;
  ends[QUEUE_FIRST] = cdr(link);
  if (link == ends[QUEUE_LAST]) ends[QUEUE_LAST] = NIL;
  return car(link);
}

// The links become the list, so this needs no room.
value smelt_guardian_unregister(value queue) {
  __auto_type table = &smelt_weak.registrations;
  size_t kept = 0, old_count = smelt_weak.old_registration_count;
  value representatives = NIL;
  for (size_t index = 0; index < table->count; index++) {
    Registration registration = table->items[index];
    if (registration.queue != queue) {
      table->items[kept++] = registration;
      continue;
    }
    set_cdr(registration.link, representatives);
    representatives = registration.link;
    if (index < old_count) smelt_weak.old_registration_count--;
    smelt_forget_external_bytes(REGISTRATION_BYTES);
  }
  table->count = kept;
  return representatives;
}

value smelt_collect_and_give(value result) {
  smelt_request_full_collection();
  return result;
}

value smelt_collection_count(void) { return make_index(smelt_heap.collections); }
value smelt_full_collection_count(void) { return make_index(smelt_heap.full_collections); }
