// Copying the live objects. The copying goes depth first, so that a tree or a list of records ends
// up in the order in which a program walks it. That is also much the order in which it was made, so
// the collector reads memory in sequence too.
//
// What the small stack cannot take is put off: it is copied as it is, and its slots are found later
// by a scan of the copies (Cheney 1970). That goes word by word: a header tells how many raw words
// to skip, and any other word is a value. It does no harm to scan a slot twice.
#include <string.h>

#include "runtime/memory/addresses.h"
#include "runtime/memory/weak.h"

enum {
  STACK_SLOTS = 512,
  FEW_WORDS = 4,
  MANY_WORDS = 32, // the slots of an object of this size are put off
  LOOKAHEAD = 32,  // how many slots before its turn an object is fetched
  BROAD_WORDS = MEGABYTE / sizeof(value),
};

// Passed by pointer to functions that are all inlined, so that it lives in registers.
typedef struct {
  uintptr_t condemned_start;
  size_t condemned_bytes;
  value *next;      // where the next copy goes
  value *unscanned; // the first copy that was put off, or NULL
  // Data that overflows the stack is usually a graph with no order to keep. Each step into it would
  // wait for memory, whereas a scan can fetch ahead. So the copying then goes breadth first for a
  // while, until `next` has come this far.
  value *broad_until;
  bool is_full;
} Evacuation;

INLINE bool is_condemned(const Evacuation *evacuation, value object) {
  return is_pointer_into(object, evacuation->condemned_start, evacuation->condemned_bytes);
}

// The first word of a moved object gives its new address, tag included.
INLINE bool is_forwarding(value word) { return low_byte(word) == KIND_BYTE(KIND_FORWARD); }
INLINE value forwarding_to(value copy) { return IMMEDIATE(KIND_BYTE(KIND_FORWARD), bits_of(copy)); }
INLINE value forwarded(value word) { return FROM_BITS(bits_of(word) >> PAYLOAD_SHIFT); }

// Whether the object is to move. If not, a full collection notes that it is alive.
INLINE bool reach(const Evacuation *evacuation, value object) {
  if (is_condemned(evacuation, object)) return true;
  if (evacuation->is_full) mark_if_unmoving(object);
  return false;
}

// The slots of copies that still refer to condemned objects.
typedef struct {
  value **bottom, **top, **limit;
} Pending;

INLINE void push_if_condemned(const Evacuation *evacuation, Pending *pending, value *slot,
                              value object) {
  if (!reach(evacuation, object)) return;
  __builtin_prefetch(object);
  *pending->top++ = slot;
}

INLINE void put_off(Evacuation *evacuation, value *copy) {
  if (!evacuation->unscanned) evacuation->unscanned = copy;
}

// Whether the copy's slots may go on the stack. If not, it is put off.
INLINE bool can_descend(Evacuation *evacuation, Pending *pending, value *copy) {
  if (LIKELY(pending->top < pending->limit)) return true;
  if (pending->limit != pending->bottom) evacuation->broad_until = copy + BROAD_WORDS;
  pending->limit = pending->bottom;
  put_off(evacuation, copy);
  return false;
}

INLINE void copy_object(Evacuation *evacuation, Pending *pending, const value *object) {
  Header header = bits_of(object[0]);
  Extent extent = header_extent(header);
  size_t first_slot = 1 + extent.raw, words = first_slot + extent.slots;
  value *copy = evacuation->next;
  evacuation->next += words;
  if (UNLIKELY(words >= MANY_WORDS)) {
    memcpy(copy, object, words * sizeof(value));
    if (extent.slots) put_off(evacuation, copy);
    return;
  }
  // Both spaces have slack after their last object, so copying a little too much is harmless.
  for (size_t index = 0; index < words; index += FEW_WORDS)
    memcpy(copy + index, object + index, FEW_WORDS * sizeof(value));
  if (!can_descend(evacuation, pending, copy)) return;
  // A frame's link is followed last, like a cdr, so that a chain keeps the stack shallow.
  if (header_kind(header) == KIND_FRAME) {
    push_if_condemned(evacuation, pending, &copy[first_slot], object[first_slot]);
    first_slot++;
  }
  for (size_t index = words; index-- > first_slot;)
    push_if_condemned(evacuation, pending, &copy[index], object[index]);
}

// Copies the condemned object in a slot, and all that it leads to and that is not put off.
INLINE void copy_from(Evacuation *evacuation, value *slot) {
  value *stack[STACK_SLOTS + MANY_WORDS];
  bool is_broad = evacuation->next < evacuation->broad_until;
  Pending pending = {stack, stack, is_broad ? stack : stack + STACK_SLOTS};
  for (value object = *slot;;) {
    value *words = address_of(object), *copy = evacuation->next;
    value first = words[0];
    prefetch_around(words);
    if (is_forwarding(first)) {
      *slot = forwarded(first);
    } else if (has_tag(object, TAG_PAIR)) {
      value tail = words[1];
      evacuation->next += 2;
      copy[0] = first;
      copy[1] = tail;
      *slot = tag_pointer(copy, TAG_PAIR);
      words[0] = forwarding_to(tag_pointer(copy, TAG_PAIR));
      if (reach(evacuation, first) && can_descend(evacuation, &pending, copy)) {
        push_if_condemned(evacuation, &pending, &copy[1], tail);
        slot = &copy[0];
        object = first;
        continue;
      }
      if (reach(evacuation, tail)) {
        slot = &copy[1];
        object = tail;
        continue;
      }
    } else {
      copy_object(evacuation, &pending, words);
      *slot = tag_pointer(copy, tag_of(object));
      words[0] = forwarding_to(tag_pointer(copy, tag_of(object)));
    }
    if (pending.top == stack) return;
    slot = *--pending.top;
    object = *slot;
  }
}

// The word may be raw, but fetching any address is harmless.
INLINE void prefetch_if_condemned(const Evacuation *evacuation, const value *word) {
  __builtin_prefetch(is_condemned(evacuation, *word) ? (const void *)*word : word, true);
}

INLINE void scan_words(Evacuation *shared, Range range, bool is_full) {
  Evacuation evacuation = *shared; // a copy can live in registers
  evacuation.is_full = is_full;
  for (value *word = range.start; word < range.end; word++) {
    if (range.end - word > LOOKAHEAD) prefetch_if_condemned(&evacuation, word + LOOKAHEAD);
    if (has_tag(*word, TAG_HEADER))
      word += header_extent(bits_of(*word)).raw;
    else if (reach(&evacuation, *word))
      copy_from(&evacuation, word);
  }
  *shared = evacuation;
}

// With `is_full` a constant, a minor collection does not test it for every slot.
static void scan_range(Evacuation *evacuation, Range range) {
  if (evacuation->is_full)
    scan_words(evacuation, range, true);
  else
    scan_words(evacuation, range, false);
}

static void scan_roots(Evacuation *evacuation) {
  for (size_t index = 0; index < smelt_heap.roots.count; index++)
    scan_range(evacuation, smelt_heap.roots.items[index]);
}

static void scan_put_off(Evacuation *evacuation) {
  while (evacuation->unscanned) {
    Range range = {evacuation->unscanned, evacuation->next};
    evacuation->unscanned = NULL;
    scan_range(evacuation, range);
  }
}

static void scan_remembered(Evacuation *shared) {
  Evacuation evacuation = *shared;
  evacuation.is_full = false;
  value **slots = smelt_heap.remembered;
  size_t count = remembered_count();
  for (size_t index = 0; index < count; index++) {
    if (count - index > LOOKAHEAD) {
      __builtin_prefetch(slots[index + LOOKAHEAD], true);
      prefetch_if_condemned(&evacuation, slots[index + LOOKAHEAD / 2]);
    }
    if (is_condemned(&evacuation, *slots[index])) copy_from(&evacuation, slots[index]);
  }
  *shared = evacuation;
}

static bool follow_forwarding(const void *context, value *weak) {
  if (!is_condemned(context, *weak)) return true;
  value word = *address_of(*weak);
  if (is_forwarding(word)) *weak = forwarded(word);
  return is_forwarding(word);
}

static Range copy_one(void *state, value *slot) {
  Evacuation *evacuation = state;
  value *words = address_of(*slot);
  Range copy = {evacuation->next, evacuation->next + object_words(words)};
  memcpy(copy.start, words, range_bytes(copy));
  evacuation->next = copy.end;
  *slot = tag_pointer(copy.start, tag_of(*slot));
  words[0] = forwarding_to(*slot);
  return copy;
}

// Copies what only ephemerons and guardians keep, after which all that is alive has been found.
static Survival finish_copying(Evacuation *evacuation) {
  Survival survival = {follow_forwarding, evacuation, evacuation->is_full};
  smelt_trace_weak((Tracer){survival, copy_one, evacuation});
  return survival;
}

// Scans all that may point into the nursery from outside it, but for the remembered slots.
static void scan_for_young(Evacuation *evacuation, void (*scan)(Evacuation *, Range)) {
  for (size_t index = 0; index < smelt_heap.roots.count; index++)
    scan(evacuation, smelt_heap.roots.items[index]);
  bool scans_all = has_forgotten_slots();
  for (size_t index = smelt_heap.fixed.count;
       index-- && (scans_all || smelt_heap.fixed.items[index]->is_young);) {
    smelt_heap.fixed.items[index]->is_young = false;
    scan(evacuation, fixed_range(smelt_heap.fixed.items[index]));
  }
  if (!scans_all) return;
  scan(evacuation, smelt_heap.constants);
  scan(evacuation, smelt_heap.old);
}

static Evacuation nursery_evacuation(void) {
  return (Evacuation){.condemned_start = smelt.nursery_start,
                      .condemned_bytes = smelt.nursery_reserved,
                      .next = smelt_heap.old.end,
                      .broad_until = smelt_heap.old.end};
}

void smelt_evacuate_nursery(void) {
  Evacuation evacuation = nursery_evacuation();
  scan_for_young(&evacuation, scan_range);
  scan_remembered(&evacuation);
  scan_put_off(&evacuation);
  Survival survival = finish_copying(&evacuation);
  smelt_heap.old.end = evacuation.next;
  smelt_note_peak(0);
  smelt_sweep(survival);
}

// Here the nursery moves to `next` as it is, so only references need changing.
static bool follow_shift(const void *context, value *slot) {
  const Evacuation *evacuation = context;
  if (is_condemned(evacuation, *slot))
    *slot = FROM_BITS(bits_of(*slot) - evacuation->condemned_start + (uintptr_t)evacuation->next);
  return true;
}

static void shift_range(Evacuation *evacuation, Range range) {
  for (value *word = range.start; word < range.end; word++) {
    if (has_tag(*word, TAG_HEADER))
      word += header_extent(bits_of(*word)).raw;
    else
      follow_shift(evacuation, word);
  }
}

void smelt_promote_nursery(void) {
  enum { STEP_WORDS = HUGE_PAGE / sizeof(value) };
  Range nursery = nursery_in_use();
  Evacuation evacuation = nursery_evacuation();
  smelt_note_peak(0);
  scan_for_young(&evacuation, shift_range);
  for (size_t index = 0; index < remembered_count(); index++)
    follow_shift(&evacuation, smelt_heap.remembered[index]);
  shift_range(&evacuation, nursery);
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
  Evacuation evacuation = {.condemned_start =
                               smaller((uintptr_t)smelt_heap.old.start, smelt.nursery_start),
                           .condemned_bytes = 2 * smelt_heap.part_bytes,
                           .next = destination,
                           .broad_until = destination,
                           .is_full = true};
  smelt_sort_fixed();
  scan_roots(&evacuation);
  // A program may have stored into a literal.
  Range unscanned = smelt_heap.constants;
  do {
    scan_range(&evacuation, unscanned);
    scan_put_off(&evacuation);
    unscanned = smelt_take_unscanned_fixed();
  } while (unscanned.start);
  Survival survival = finish_copying(&evacuation);
  Range copies = {destination, evacuation.next};
  smelt_note_peak(range_bytes(copies));
  smelt_heap.old = copies;
  smelt_sweep(survival);
}
