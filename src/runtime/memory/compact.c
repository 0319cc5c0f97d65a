// A full collection for an old space that is too large to exist twice. Live words are marked in a
// bitmap, from which the new address of any object follows by counting (Kermany and Petrank, "The
// Compressor", 2006). So one pass in address order can move them to the other old space, and give
// back the pages behind it as it goes.
//
// The nursery must be empty. The bitmap and the stack take a twentieth of the old space.
#include <sys/mman.h>

#include "runtime/memory/addresses.h"
#include "runtime/text/symbol.h"

enum { BLOCK_WORDS = 64 };

typedef struct {
  uint64_t marks;     // a bit for every word of a live object, not only for its first
  size_t live_before; // the marked words in all earlier blocks
} Block;

typedef struct {
  Range old;
  Block *blocks;
  value **stack; // of objects that are marked but not yet scanned
  size_t depth, depth_max;
  Range dropped;      // covers the objects for which the stack had no room
  value last_outside; // all the frames of a deep recursion refer to the same code
  int64_t words_left; // of the scanning that a trial may do
  value *destination; // NULL while objects stay where they are
} Compaction;

INLINE size_t index_of(const Compaction *compaction, const value *word) {
  return (size_t)(word - compaction->old.start);
}

INLINE bool is_marked(const Compaction *compaction, const value *word) {
  size_t index = index_of(compaction, word);
  return compaction->blocks[index / BLOCK_WORDS].marks >> index % BLOCK_WORDS & 1;
}

INLINE size_t words_of(const value *object) {
  return has_tag(*object, TAG_HEADER) ? header_words(bits_of(*object)) : 2;
}

// Marking.

INLINE void mark_words(Compaction *compaction, const value *object, size_t count) {
  size_t index = index_of(compaction, object), shift = index % BLOCK_WORDS;
  Block *block = &compaction->blocks[index / BLOCK_WORDS];
  for (; shift + count > BLOCK_WORDS; count -= BLOCK_WORDS - shift, shift = 0)
    block++->marks |= UINT64_MAX << shift;
  block->marks |= UINT64_MAX >> (BLOCK_WORDS - count) << shift;
}

INLINE void mark(Compaction *compaction, value object) {
  if (!is_pointer(object)) {
    if (is_symbol(object)) smelt_mark_symbol(object);
    return;
  }
  if (!range_holds(compaction->old, bits_of(object))) {
    if (object != compaction->last_outside) smelt_mark_if_fixed(object);
    compaction->last_outside = object;
    return;
  }
  value *words = address_of(object);
  if (is_marked(compaction, words)) return;
  size_t count = words_of(words);
  mark_words(compaction, words, count);
  if (LIKELY(compaction->depth < compaction->depth_max)) {
    compaction->stack[compaction->depth++] = words;
    return;
  }
  Range *dropped = &compaction->dropped;
  if (!dropped->start || words < dropped->start) dropped->start = words;
  if (!dropped->end || words + count > dropped->end) dropped->end = words + count;
}

// The cdr of a pair, like the link of a frame, is pushed first, so a chain keeps the stack shallow.
INLINE void drain_stack(Compaction *compaction) {
  while (compaction->depth > 0 && compaction->words_left > 0) {
    const value *object = compaction->stack[--compaction->depth];
    compaction->words_left -= 2;
    if (!has_tag(*object, TAG_HEADER)) {
      mark(compaction, object[1]);
      mark(compaction, object[0]);
      continue;
    }
    Extent extent = header_extent(bits_of(*object));
    compaction->words_left -= (int64_t)extent.slots;
    for (size_t slot = 0; slot < extent.slots; slot++)
      mark(compaction, object[1 + extent.raw + slot]);
  }
}

// Within the old space, only what is marked already is scanned.
static void mark_from(Compaction *shared, Range range) {
  Compaction compaction = *shared; // a copy can live in registers
  bool is_old = range_holds(compaction.old, (uintptr_t)range.start);
  for (value *word = range.start; word < range.end && compaction.words_left-- > 0; word++) {
    if (is_old && !is_marked(&compaction, word)) continue;
    if (has_tag(*word, TAG_HEADER)) {
      word += header_extent(bits_of(*word)).raw;
    } else {
      mark(&compaction, *word);
      drain_stack(&compaction);
    }
  }
  *shared = compaction;
}

// The stack overflows only after it has been filled, which bounds the number of second looks.
static void mark_all(Compaction *compaction) {
  for (size_t index = 0; index < smelt_heap.roots.count; index++)
    mark_from(compaction, smelt_heap.roots.items[index]);
  mark_from(compaction, smelt_heap.constants);
  while (compaction->words_left > 0) {
    Range unscanned = smelt_take_unscanned_fixed();
    if (!unscanned.start) {
      unscanned = compaction->dropped;
      compaction->dropped = (Range){0};
    }
    if (!unscanned.start) return;
    mark_from(compaction, unscanned);
  }
}

// Moving.

INLINE value relocated(const Compaction *compaction, value object) {
  if (!is_pointer(object) || !range_holds(compaction->old, bits_of(object))) return object;
  size_t index = index_of(compaction, address_of(object));
  Block block = compaction->blocks[index / BLOCK_WORDS];
  uint64_t earlier = block.marks & (((uint64_t)1 << index % BLOCK_WORDS) - 1);
  return tag_pointer(compaction->destination + block.live_before + __builtin_popcountl(earlier),
                     tag_of(object));
}

static void relocate_slots(const Compaction *compaction, Range range) {
  for (value *word = range.start; word < range.end; word++) {
    if (has_tag(*word, TAG_HEADER))
      word += header_extent(bits_of(*word)).raw;
    else
      *word = relocated(compaction, *word);
  }
}

// The first marked word from `word` on, or else something that is not before `end`.
INLINE value *next_marked(const Compaction *compaction, value *word, const value *end) {
  while (word < end) {
    size_t index = index_of(compaction, word);
    uint64_t marks = compaction->blocks[index / BLOCK_WORDS].marks >> index % BLOCK_WORDS;
    if (marks) return word + __builtin_ctzl(marks);
    word += BLOCK_WORDS - index % BLOCK_WORDS;
  }
  return word;
}

static void move_all(Compaction compaction) {
  enum { STEP_WORDS = HUGE_PAGE / sizeof(value) };
  value *word = compaction.old.start, *copy = compaction.destination;
  for (value *start = word; start < compaction.old.end; start += STEP_WORDS) {
    Range step = {start, start + smaller(STEP_WORDS, (size_t)(compaction.old.end - start))};
    // The last object of a step may overhang it, but by less than a step.
    smelt_extend_part(copy + 2 * (size_t)STEP_WORDS);
    while ((word = next_marked(&compaction, word, step.end)) < step.end) {
      size_t count = words_of(word);
      size_t raw = has_tag(*word, TAG_HEADER) ? 1 + header_extent(bits_of(*word)).raw : 0;
      // `apply` and `read` can make a longer vector, whose slots are moved as if they were pairs.
      if (UNLIKELY(count > STEP_WORDS)) count = raw + (count - raw) % 2;
      for (size_t index = 0; index < count; index++)
        copy[index] = index < raw ? word[index] : relocated(&compaction, word[index]);
      word += count;
      copy += count;
    }
    smelt_spoil(step);
    smelt_release_front(step);
  }
  smelt_trim_part(compaction.old.start, 0);
  for (size_t index = 0; index < smelt_heap.roots.count; index++)
    relocate_slots(&compaction, smelt_heap.roots.items[index]);
  relocate_slots(&compaction, smelt_heap.constants);
  for (size_t index = 0; index < smelt_heap.fixed.count; index++)
    if (smelt_heap.fixed.items[index]->is_marked)
      relocate_slots(&compaction, fixed_range(smelt_heap.fixed.items[index]));
  smelt_heap.old = (Range){compaction.destination, copy};
}

// Its slots may point to what is about to be freed.
static void clear_garbage(const Compaction *compaction, size_t block_count) {
  for (size_t index = 0; index < block_count; index++)
    for (uint64_t dead = ~compaction->blocks[index].marks; dead; dead &= dead - 1) {
      value *word = compaction->old.start + index * BLOCK_WORDS + __builtin_ctzl(dead);
      if (word < compaction->old.end) *word = make_fixnum(0);
    }
}

static bool follow_marks(const void *context, value *weak) {
  const Compaction *compaction = context;
  if (!is_marked(compaction, address_of(*weak))) return false;
  if (compaction->destination) *weak = relocated(compaction, *weak);
  return true;
}

static size_t count_blocks(Range old) { return (size_t)(old.end - old.start) / BLOCK_WORDS + 1; }
static size_t table_bytes(Range old) {
  return count_blocks(old) * (sizeof(Block) + sizeof(value *));
}

static Compaction mark_heap(int64_t words_left) {
  Range old = smelt_heap.old;
  Block *blocks = smelt_map_table(table_bytes(old));
  madvise(blocks, table_bytes(old), MADV_HUGEPAGE);
  Compaction compaction = {.old = old,
                           .blocks = blocks,
                           .stack = (value **)&blocks[count_blocks(old)],
                           .depth_max = count_blocks(old),
                           .words_left = words_left};
  smelt_sort_fixed();
  mark_all(&compaction);
  return compaction;
}

bool smelt_is_little_alive(size_t bytes) {
  Compaction trial = mark_heap((int64_t)(bytes / sizeof(value)));
  munmap(trial.blocks, table_bytes(trial.old));
  smelt_unmark_fixed();
  smelt_unmark_symbols();
  return trial.words_left > 0;
}

void smelt_compact(value *destination) {
  Compaction compaction = mark_heap(INT64_MAX);
  Range old = compaction.old;
  Block *blocks = compaction.blocks;
  size_t block_count = count_blocks(old), live_words = 0;
  for (size_t index = 0; index < block_count; index++) {
    blocks[index].live_before = live_words;
    live_words += (size_t)__builtin_popcountl(blocks[index].marks);
  }
  // A little garbage is not worth moving everything for.
  size_t dead_bytes = range_bytes(old) - live_words * sizeof(value);
  if (dead_bytes > range_bytes(old) / 64 || smelt_heap.is_stressed) {
    compaction.destination = destination;
    move_all(compaction);
  } else {
    clear_garbage(&compaction, block_count);
  }
  smelt_sweep((Survival){follow_marks, &compaction, true});
  munmap(blocks, table_bytes(old));
}
