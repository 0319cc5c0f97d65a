// What a collection does about ephemerons and guardians.
//
// Both come down to *claims*: a datum is kept if its owner and its key are. Keeping one datum may
// reach the key of another claim. Going over all the claims until nothing changes would take
// quadratic time on a chain of them. So a claim waits in a hash table, under the object that it
// lacks, and the tracing here takes one object at a time and looks each up in that table.
#include "runtime/memory/weak.h"

#include <stdlib.h>

#include "runtime/data/hash.h"
#include "runtime/data/pair.h"
#include "runtime/data/scratch.h"

WeakTables smelt_weak;

typedef struct {
  value owner, key, datum;
} Claim;

// Claims are numbered from 1: the ephemerons that this collection looks at, then the registrations.
typedef size_t ClaimNumber;
enum { NO_CLAIM = 0 };

typedef struct {
  Tracer tracer;
  const value *ephemerons;
  size_t ephemeron_count;
  const Registration *registrations;
  // A claim is in at most one list: that of a bucket, or that of the claims which have been met.
  ClaimNumber *next, *buckets, met;
  size_t bucket_count;
  GROWING(Range) unscanned;
} Tracing;

// Copying an object overwrites only its header, so an ephemeron can be read where it was.
static Claim claim_of(const Tracing *tracing, ClaimNumber number) {
  if (number <= tracing->ephemeron_count) {
    value ephemeron = tracing->ephemerons[number - 1];
    return (Claim){ephemeron, ephemeron_key(ephemeron), ephemeron_datum(ephemeron)};
  }
  Registration registration = tracing->registrations[number - 1 - tracing->ephemeron_count];
  return (Claim){registration.queue, registration.queue, registration.link};
}

static bool is_reached(const Tracing *tracing, value object) {
  return smelt_survives(tracing->tracer.survival, &object);
}

static ClaimNumber *bucket_of(const Tracing *tracing, value object) {
  return &tracing->buckets[hash_word(bits_of(object)) * tracing->bucket_count >> 32];
}

// Puts the claim in the list where it now belongs, unless its datum has no need of it.
static void consider(Tracing *tracing, ClaimNumber number) {
  Claim claim = claim_of(tracing, number);
  if (is_reached(tracing, claim.datum)) return;
  ClaimNumber *list = !is_reached(tracing, claim.owner) ? bucket_of(tracing, claim.owner)
                      : !is_reached(tracing, claim.key) ? bucket_of(tracing, claim.key)
                                                        : &tracing->met;
  tracing->next[number] = *list;
  *list = number;
}

// A claim that only shares the object's bucket goes back into it.
static void wake_claims(Tracing *tracing, value object) {
  ClaimNumber *bucket = bucket_of(tracing, object), number = *bucket;
  *bucket = NO_CLAIM;
  while (number != NO_CLAIM) {
    ClaimNumber following = tracing->next[number];
    consider(tracing, number);
    number = following;
  }
}

static void keep(Tracing *tracing, value *slot) {
  value object = *slot;
  if (smelt_survives(tracing->tracer.survival, slot)) return;
  Range words;
  if (is_pointer(object) && is_in_reservation(object)) {
    words = tracing->tracer.keep(tracing->tracer.state, slot);
  } else {
    mark_if_unmoving(object);
    words = smelt_take_unscanned_fixed();
  }
  if (words.start != words.end) APPEND(tracing->unscanned, words);
  wake_claims(tracing, object);
}

// A range leaves the stack before its last slot is followed, so a list keeps the stack shallow.
static void scan_kept(Tracing *tracing) {
  while (tracing->unscanned.count > 0) {
    Range *range = &LAST_OF(tracing->unscanned);
    value *word = range->start++;
    bool is_header = has_tag(*word, TAG_HEADER);
    if (is_header) range->start += header_extent(bits_of(*word)).raw;
    if (range->start >= range->end) tracing->unscanned.count--;
    if (!is_header) keep(tracing, word);
  }
}

// The claims themselves go on referring to where things were, until the sweep.
static void settle_claims(Tracing *tracing, ClaimNumber first, ClaimNumber last) {
  for (ClaimNumber number = first; number <= last; number++) {
    consider(tracing, number);
    while (tracing->met != NO_CLAIM) {
      value datum = claim_of(tracing, tracing->met).datum;
      tracing->met = tracing->next[tracing->met];
      keep(tracing, &datum);
      scan_kept(tracing);
    }
  }
}

static size_t first_ephemeron(Survival survival) {
  return survival.is_full ? 0 : smelt_weak.old_ephemeron_count;
}
static size_t first_registration(Survival survival) {
  return survival.is_full ? 0 : smelt_weak.old_registration_count;
}

// A compaction starts with a minor collection. If that gave young objects to their guardians, the
// old ones that they refer to would seem alive. So it keeps them for the compaction to judge.
static bool is_unreachable(Tracing *tracing, value object) {
  if (tracing->tracer.survival.is_full || !smelt_heap.wants_full)
    return !is_reached(tracing, object);
  keep(tracing, &object);
  scan_kept(tracing);
  return false;
}

void smelt_trace_weak(Tracer tracer) {
  size_t ephemeron_count = smelt_weak.ephemerons.count - first_ephemeron(tracer.survival);
  size_t registration_count = smelt_weak.registrations.count - first_registration(tracer.survival);
  size_t count = ephemeron_count + registration_count;
  if (count == 0) return;
  Registration *registrations =
      smelt_weak.registrations.items + first_registration(tracer.survival);
  Tracing tracing = {.tracer = tracer,
                     .ephemerons = smelt_weak.ephemerons.items + first_ephemeron(tracer.survival),
                     .ephemeron_count = ephemeron_count,
                     .registrations = registrations,
                     .next = smelt_zeroed_array(count + 1, sizeof(ClaimNumber)),
                     .buckets = smelt_zeroed_array(2 * count, sizeof(ClaimNumber)),
                     .bucket_count = 2 * count};
  settle_claims(&tracing, 1, ephemeron_count);
  // All are judged before any is saved, so objects that refer to one another are given together.
  for (size_t index = 0; index < registration_count; index++)
    registrations[index].is_due = is_unreachable(&tracing, registrations[index].object);
  settle_claims(&tracing, ephemeron_count + 1, count);
  free(tracing.next);
  free(tracing.buckets);
  free(tracing.unscanned.items);
}

// Each of these two tells whether the item stays in its table.

static bool sweep_ephemeron(Survival survival, value *ephemeron) {
  if (!smelt_survives(survival, ephemeron)) return false;
  value *parts = object_slots(*ephemeron);
  if (smelt_survives(survival, &parts[EPHEMERON_KEY]))
    return smelt_survives(survival, &parts[EPHEMERON_DATUM]);
  *header_at(*ephemeron, TAG_OBJECT) = BROKEN_EPHEMERON;
  parts[EPHEMERON_KEY] = parts[EPHEMERON_DATUM] = FALSE;
  return false;
}

static bool sweep_registration(Survival survival, Registration *registration) {
  if (!smelt_survives(survival, &registration->queue)) return false;
  smelt_survives(survival, &registration->link);
  if (!registration->is_due) return smelt_survives(survival, &registration->object);
  // Everything is old by now, so these stores need no barrier.
  value *ends = pair_slots(registration->queue);
  *(ends[QUEUE_FIRST] == NIL ? &ends[QUEUE_FIRST] : &pair_slots(ends[QUEUE_LAST])[1]) =
      registration->link;
  ends[QUEUE_LAST] = registration->link;
  return false;
}

#define SWEEP(table, first, old_count, stays, item_bytes)                                          \
  do {                                                                                             \
    size_t kept = (first);                                                                         \
    for (size_t index = kept; index < (table).count; index++)                                      \
      if (stays(survival, &(table).items[index])) (table).items[kept++] = (table).items[index];    \
    smelt_forget_external_bytes(((table).count - kept) * (item_bytes));                            \
    (table).count = (old_count) = kept;                                                            \
    SHRINK(table);                                                                                 \
  } while (0)

void smelt_sweep_weak(Survival survival) {
  if (smelt_weak.ephemerons.count > 0)
    SWEEP(smelt_weak.ephemerons, first_ephemeron(survival), smelt_weak.old_ephemeron_count,
          sweep_ephemeron, EPHEMERON_BYTES);
  if (smelt_weak.registrations.count > 0)
    SWEEP(smelt_weak.registrations, first_registration(survival), smelt_weak.old_registration_count,
          sweep_registration, REGISTRATION_BYTES);
}
