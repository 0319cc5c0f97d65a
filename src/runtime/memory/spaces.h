// The inside of the heap, shared by the allocator, the collector and the checker.
//
// One stretch of address space (addresses.h) is cut into three equal parts:
//
//   [ old space ][ nursery ][ old space ]
//
// A minor collection copies what is alive in the nursery to the end of the old space in use. A full
// one copies both to the other old space. Either way, one comparison tells whether an object is to
// move. A large old space is compacted where it is. Large and pinned objects come from malloc and
// are marked instead. The constants of a built program are static data, and are scanned as roots.
//
// While nearly all new objects survive, the nursery is put right at the end of the old space. A
// minor collection then only moves the border between the two (collect.c).
#ifndef SMELT_RUNTIME_MEMORY_SPACES_H
#define SMELT_RUNTIME_MEMORY_SPACES_H

#include "runtime/memory/bound.h"
#include "runtime/memory/heap.h"
#include "runtime/text/symbol.h"

enum { KILOBYTE = 1024, MEGABYTE = 1024 * 1024, HUGE_PAGE = 2 * MEGABYTE };

INLINE size_t smaller(size_t left, size_t right) { return left < right ? left : right; }
INLINE size_t larger(size_t left, size_t right) { return left > right ? left : right; }

INLINE size_t round_to_huge_page(size_t bytes) {
  return (bytes + HUGE_PAGE - 1) & -(size_t)HUGE_PAGE;
}

typedef struct {
  value *start, *end;
} Range;

typedef struct {
  size_t bytes;
  bool is_marked;
  bool is_young; // it was initialized without the write barrier since the last collection
  value words[];
} FixedObject;

typedef struct {
  value owner;
  void (*finalize)(void *resource);
  void *resource;
} Finalizer;

// See identity.h.
enum { CARD_BYTES = 2 * KILOBYTE };
typedef struct {
  uint32_t codes[CARD_BYTES / sizeof(value)];
} IdentityCard;

typedef struct {
  value object;
  uint32_t code;
} Identified;

#define GROWING(type)                                                                              \
  struct {                                                                                         \
    type *items;                                                                                   \
    size_t count, capacity;                                                                        \
  }
void *smelt_grow_table(void *items, size_t *capacity, size_t item_bytes);
#define APPEND(table, ...)                                                                         \
  do {                                                                                             \
    if ((table).count == (table).capacity)                                                         \
      (table).items = smelt_grow_table((table).items, &(table).capacity, sizeof *(table).items);   \
    (table).items[(table).count++] = (__VA_ARGS__);                                                \
  } while (0)
#define LAST_OF(table) (table).items[(table).count - 1]
// Gives back the memory of a large table that is mostly empty.
void *smelt_shrink_table(void *items, size_t count, size_t *capacity, size_t item_bytes);
#define SHRINK(table)                                                                              \
  ((table).items =                                                                                 \
       smelt_shrink_table((table).items, (table).count, &(table).capacity, sizeof *(table).items))

typedef struct {
  Bound bound;     // on the heap and the stack together
  uintptr_t start; // of the first of the three parts
  size_t part_bytes;
  size_t slack_bytes;     // the most that code may allocate past the nursery's limit without asking
  size_t nursery_bytes;   // to be allocated between collections
  Range old;              // the part in use
  size_t full_threshold;  // of tenured bytes, for the next full collection
  size_t collected_bytes; // `used_bytes` after the latest collection
  size_t overruns;        // the full collections in a row after which too much was alive
  bool wants_full;
  bool is_stressed;

  GROWING(FixedObject *) fixed; // the young ones last
  size_t fixed_bytes, external_bytes;

  value **remembered; // the start of the write barrier's table
  GROWING(Range) roots;
  Range constants;
  GROWING(Finalizer) finalizers; // the young ones last
  size_t old_finalizer_count;

  IdentityCard **identity_cards; // for each card of the reservation; NULL until one is needed
  size_t identity_card_count;
  GROWING(Identified) identified; // the objects that have a code, the young ones last
  size_t old_identified_count;

  size_t allocated_bytes; // all but those now in the nursery
  size_t collections, full_collections, peak_bytes;
  double seconds;
} Heap;

extern Heap smelt_heap;

typedef enum { LAYOUT_SLOTS, LAYOUT_RAW, LAYOUT_INDIRECT, LAYOUT_MIXED } Layout;

// The words after a header: first the raw ones, then the slots.
typedef struct {
  size_t raw, slots;
} Extent;

INLINE Layout header_layout(Header header) {
  static const uint8_t layouts[] = {
#define OBJECT_KIND(name, layout, element_bytes) LAYOUT_##layout,
#include "runtime/kinds.def"
#undef OBJECT_KIND
  };
  return layouts[header_kind(header)];
}

INLINE Extent header_extent(Header header) {
  Layout layout = header_layout(header);
  if (layout == LAYOUT_MIXED) return (Extent){header_raw_words(header), header_slots(header)};
  if (layout == LAYOUT_SLOTS) return (Extent){0, header_length(header)};
  if (layout == LAYOUT_INDIRECT) return (Extent){0, 1};
  size_t bytes = raw_bytes(header);
  return (Extent){bytes ? (bytes + sizeof(value) - 1) / sizeof(value) : 1, 0};
}

INLINE size_t header_words(Header header) {
  Extent extent = header_extent(header);
  return 1 + extent.raw + extent.slots;
}

// Of a pair too.
INLINE size_t object_words(const value *object) {
  return has_tag(*object, TAG_HEADER) ? header_words(bits_of(*object)) : 2;
}

INLINE size_t range_bytes(Range range) { return (size_t)(range.end - range.start) * sizeof(value); }
INLINE bool range_holds(Range range, uintptr_t address) {
  return address - (uintptr_t)range.start < range_bytes(range);
}
INLINE Range nursery_in_use(void) {
  return (Range){(value *)smelt.nursery_start, (value *)heap_pointer};
}
INLINE Range fixed_range(FixedObject *object) {
  return (Range){object->words, object->words + object->bytes / sizeof(value)};
}
INLINE value *address_of(value pointer) {
  return (value *)(bits_of(pointer) & ~(uintptr_t)TAG_MASK);
}

// A walk over data tends to drift through memory, up or down, in steps too uneven for the processor
// to foresee.
INLINE void prefetch_around(const value *object) {
  __builtin_prefetch((const void *)((uintptr_t)object + KILOBYTE));
  __builtin_prefetch((const void *)((uintptr_t)object - KILOBYTE));
}

// One comparison does it: the rotation makes any word that is not odd a huge number.
INLINE bool is_pointer_into(value object, uintptr_t start, size_t bytes) {
  uintptr_t offset = bits_of(object) - (start + 1);
  return (offset >> 1 | offset << 63) < bytes / 2;
}

INLINE uintptr_t reservation_offset(uintptr_t address) { return address - smelt_heap.start; }
INLINE bool is_in_reservation(value pointer) {
  return reservation_offset(bits_of(pointer)) < 3 * smelt_heap.part_bytes;
}

// All that is not in the nursery.
INLINE size_t tenured_bytes(void) {
  return range_bytes(smelt_heap.old) + smelt_heap.fixed_bytes + smelt_heap.external_bytes +
         smelt_heap.identity_card_count * sizeof(IdentityCard) +
         smelt_heap.identified.count * sizeof(Identified) +
         smelt_heap.finalizers.count * sizeof(Finalizer);
}
INLINE size_t used_bytes(void) { return tenured_bytes() + range_bytes(nursery_in_use()); }

// What a compaction needs beside the objects that it moves.
INLINE size_t compaction_bytes(size_t movable) { return movable / 16; }

// The most that may be alive after a full collection. The rest is for the nursery and the stack.
INLINE size_t live_bytes_max(void) {
  return smelt_heap.bound.bytes - smelt_heap.bound.bytes / 16 -
         smaller(compaction_bytes(range_bytes(smelt_heap.old)), smelt_heap.bound.bytes / 16);
}

// Whether this much more would fit beside all that is in use, garbage included.
bool smelt_fits_bound(size_t bytes);

// Sorts the fixed objects by address, as `smelt_find_fixed` needs. That gives NULL for none.
void smelt_sort_fixed(void);
FixedObject *smelt_find_fixed(uintptr_t address);

INLINE size_t remembered_count(void) {
  return (size_t)(smelt.remembered_next - smelt_heap.remembered);
}
// If there were too many to remember, the next collection must scan all that is old.
INLINE bool has_forgotten_slots(void) { return smelt.remembered_next == smelt.remembered_last; }

// Empties the table of remembered slots, and fits its size to the heap's.
void smelt_reset_remembered(void);
// Gives back its pages. It must be empty.
void smelt_release_remembered(void);

// Sorts the remembered slots and drops repeats.
void smelt_sort_remembered(void);
bool smelt_is_remembered(value *slot);

void smelt_note_peak(size_t copied_bytes);

// Copy what is alive. The old space that takes the copies must have been extended as if everything
// were alive. Afterwards the nursery is garbage.
void smelt_evacuate_nursery(void);
void smelt_evacuate_all(value *destination);
// Moves the whole nursery, dead objects too, to the old space. Unlike copying, this needs no room.
void smelt_promote_nursery(void);

// A full collection that needs little more memory than the old space has. The nursery is empty.
void smelt_compact(void);

// Whether all that is alive can be found by scanning this many bytes. The nursery is empty.
bool smelt_is_little_alive(size_t bytes);

// Under stress, overwrites dead objects, so that a stale reference to one is soon noticed.
void smelt_spoil(Range range);

// For a full collection: marks the object if it is a fixed one, and queues it to be scanned. The
// range has no start once the queue is empty.
void smelt_mark_if_fixed(value pointer);
Range smelt_take_unscanned_fixed(void);
void smelt_unmark_fixed(void);

// Marks a symbol or a fixed object, and ignores any other value.
INLINE void mark_if_unmoving(value object) {
  if (is_symbol(object))
    smelt_mark_symbol(object);
  else if (is_pointer(object) && !range_holds(smelt_heap.constants, bits_of(object)) &&
           !is_in_reservation(object))
    smelt_mark_if_fixed(object);
}

// What a collection has found.
typedef struct {
  // Whether an object in the reservation is alive. If so, the reference is updated.
  bool (*follow)(const void *context, value *weak);
  const void *context;
  bool is_full;
} Survival;

// The same for any value, wherever it is.
bool smelt_survives(Survival survival, value *weak);

// Moves identity codes, breaks ephemerons and runs finalizers. After a full collection, frees fixed
// objects and symbols.
void smelt_sweep(Survival survival);

// Checks the rules in heap.h, and aborts with a message if one is broken.
void smelt_check_heap(void);

#endif
