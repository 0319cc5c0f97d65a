// Copying the live objects (Cheney 1970). The copies are scanned word by word: a header tells how
// many raw words to skip, and any other word is a value. A list is copied along its cdrs at once,
// so that it ends up in order.
#include <string.h>

#include "runtime/memory/addresses.h"
#include "runtime/text/symbol.h"

// Passed by pointer to functions that are all inlined, so that it lives in registers.
typedef struct {
  uintptr_t condemned_start;
  size_t condemned_bytes;
  value *next; // where the next copy goes
  bool is_full;
  bool moves_all; // the nursery is moving to `next` as it is, so only references need changing
} Evacuation;

INLINE bool is_condemned(const Evacuation *evacuation, value pointer) {
  return bits_of(pointer) - evacuation->condemned_start < evacuation->condemned_bytes;
}

// The first word of a moved object gives its new address, tag included.
INLINE bool is_forwarding(value word) { return low_byte(word) == KIND_BYTE(KIND_FORWARD); }
INLINE value forwarding_to(value copy) { return IMMEDIATE(KIND_BYTE(KIND_FORWARD), bits_of(copy)); }
INLINE value forwarded(value word) { return FROM_BITS(bits_of(word) >> PAYLOAD_SHIFT); }

INLINE value copy_list(Evacuation *evacuation, value *pair) {
  value first = tag_pointer(evacuation->next, TAG_PAIR);
  for (;;) {
    value *copy = evacuation->next;
    value tail = pair[1];
    evacuation->next += 2;
    copy[0] = pair[0];
    copy[1] = tail;
    pair[0] = forwarding_to(tag_pointer(copy, TAG_PAIR));
    if (!has_tag(tail, TAG_PAIR) || !is_condemned(evacuation, tail)) return first;
    pair = address_of(tail);
    if (is_forwarding(pair[0])) return first;
    copy[1] = tag_pointer(evacuation->next, TAG_PAIR);
  }
}

INLINE value copy_object(Evacuation *evacuation, value *object, Tag tag) {
  enum { FEW_WORDS = 4, MANY_WORDS = 32 };
  size_t words = header_words(bits_of(object[0]));
  value *copy = evacuation->next;
  evacuation->next += words;
  // Both spaces have slack after their last object, so copying a little too much is harmless.
  if (words >= MANY_WORDS)
    memcpy(copy, object, words * sizeof(value));
  else
    for (size_t index = 0; index < words; index += FEW_WORDS)
      memcpy(copy + index, object + index, FEW_WORDS * sizeof(value));
  object[0] = forwarding_to(tag_pointer(copy, tag));
  return tag_pointer(copy, tag);
}

INLINE value shifted(const Evacuation *evacuation, value pointer) {
  return FROM_BITS(bits_of(pointer) - evacuation->condemned_start + (uintptr_t)evacuation->next);
}

INLINE void visit(Evacuation *evacuation, value *slot) {
  value object = *slot;
  if (!is_pointer(object)) {
    if (evacuation->is_full && is_symbol(object)) smelt_mark_symbol(object);
  } else if (is_condemned(evacuation, object)) {
    value *words = address_of(object);
    if (evacuation->moves_all)
      *slot = shifted(evacuation, object);
    else if (is_forwarding(words[0]))
      *slot = forwarded(words[0]);
    else if (has_tag(object, TAG_PAIR))
      *slot = copy_list(evacuation, words);
    else
      *slot = copy_object(evacuation, words, tag_of(object));
  } else if (evacuation->is_full && !is_in_reservation(object)) {
    smelt_mark_if_fixed(object);
  }
}

// Returns the next word to scan.
INLINE value *scan_word(Evacuation *evacuation, value *word) {
  if (has_tag(*word, TAG_HEADER)) return word + 1 + header_extent(bits_of(*word)).raw;
  visit(evacuation, word);
  return word + 1;
}

INLINE void scan_range(Evacuation *evacuation, Range range) {
  for (value *word = range.start; word < range.end;) word = scan_word(evacuation, word);
}

INLINE void scan_roots(Evacuation *evacuation) {
  for (size_t index = 0; index < smelt_heap.roots.count; index++)
    scan_range(evacuation, smelt_heap.roots.items[index]);
}

INLINE value *scan_copies(Evacuation *evacuation, value *word) {
  while (word < evacuation->next) word = scan_word(evacuation, word);
  return word;
}

static bool follow_forwarding(const void *context, value *weak) {
  if (!is_condemned(context, *weak)) return true;
  value word = *address_of(*weak);
  if (is_forwarding(word)) *weak = forwarded(word);
  return is_forwarding(word);
}

static void sweep(Evacuation evacuation) {
  smelt_sweep((Survival){follow_forwarding, &evacuation, evacuation.is_full});
}

// Visits all that may point into the nursery from outside it.
INLINE void scan_for_young(Evacuation *evacuation) {
  scan_roots(evacuation);
  for (size_t index = 0; index < smelt_heap.remembered.count; index++)
    visit(evacuation, smelt_heap.remembered.items[index]);
  bool scans_all = smelt_heap.has_forgotten_slots;
  for (size_t index = smelt_heap.fixed.count;
       index-- && (scans_all || smelt_heap.fixed.items[index]->is_young);) {
    smelt_heap.fixed.items[index]->is_young = false;
    scan_range(evacuation, fixed_range(smelt_heap.fixed.items[index]));
  }
  if (!scans_all) return;
  scan_range(evacuation, smelt_heap.constants);
  scan_range(evacuation, smelt_heap.old);
}

void smelt_evacuate_nursery(void) {
  value *first_copy = smelt_heap.old.end;
  Evacuation evacuation = {smelt.nursery_start, smelt.nursery_reserved, first_copy, false, false};
  scan_for_young(&evacuation);
  smelt_heap.old.end = scan_copies(&evacuation, first_copy);
  smelt_note_peak(0);
  sweep(evacuation);
}

static bool follow_shift(const void *context, value *weak) {
  if (is_condemned(context, *weak)) *weak = shifted(context, *weak);
  return true;
}

void smelt_promote_nursery(void) {
  enum { STEP_WORDS = HUGE_PAGE / sizeof(value) };
  Range nursery = nursery_in_use();
  Evacuation evacuation = {smelt.nursery_start, smelt.nursery_reserved, smelt_heap.old.end, false,
                           true};
  smelt_note_peak(0);
  scan_for_young(&evacuation);
  scan_range(&evacuation, nursery);
  for (value *start = nursery.start; start < nursery.end; start += STEP_WORDS) {
    size_t words = smaller(STEP_WORDS, (size_t)(nursery.end - start));
    smelt_extend_part(smelt_heap.old.end + words);
    memcpy(smelt_heap.old.end, start, words * sizeof(value));
    smelt_heap.old.end += words;
    smelt_release_front((Range){start, start + words});
  }
  smelt_trim_part(nursery.start, 0);
  smelt_sweep((Survival){follow_shift, &evacuation, false});
}

void smelt_evacuate_all(value *destination) {
  uintptr_t old_start = (uintptr_t)smelt_heap.old.start;
  Evacuation evacuation = {old_start < smelt.nursery_start ? old_start : smelt.nursery_start,
                           2 * smelt.nursery_reserved, destination, true, false};
  smelt_sort_fixed();
  scan_roots(&evacuation);
  // A program may have stored into a literal.
  Range unscanned = smelt_heap.constants;
  value *scanned = destination;
  for (;;) {
    scan_range(&evacuation, unscanned);
    scanned = scan_copies(&evacuation, scanned);
    unscanned = smelt_take_unscanned_fixed();
    if (!unscanned.start) break;
  }
  Range copies = {destination, scanned};
  smelt_note_peak(range_bytes(copies));
  smelt_heap.old = copies;
  sweep(evacuation);
}
