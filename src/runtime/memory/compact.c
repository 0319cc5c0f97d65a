// A full collection for an old space that is too large to be worth having twice. Live words are
// marked in a bitmap, from which the new address of any object follows by counting (Kermany and
// Petrank, "The Compressor", 2006). So one pass in address order can slide them to the start of the
// space, into pages that the program has already.
//
// The nursery must be empty. The bitmap and the stack take a twentieth of the old space.
#include <string.h>
#include <sys/mman.h>

#include "runtime/memory/addresses.h"
#include "runtime/memory/weak.h"

enum { BLOCK_WORDS = 64 };

typedef struct {
  uint64_t marks;     // a bit for every word of a live object, not only for its first
  size_t live_before; // the marked words in all earlier blocks
} Block;

typedef struct {
  Range old;
  Block *blocks;
  value *stack; // of objects that have been reached, and may not be marked yet
  size_t depth, depth_max;
  Range dropped;      // covers the objects for which the stack had no room
  value last_outside; // all the frames of a deep recursion refer to the same code
  int64_t words_left; // of the scanning that a trial may do
  bool has_moved;
} Compaction;

INLINE size_t index_of(const Compaction *compaction, const value *word) {
  return (size_t)(word - compaction->old.start);
}

INLINE bool is_marked(const Compaction *compaction, const value *word) {
  size_t index = index_of(compaction, word);
  return compaction->blocks[index / BLOCK_WORDS].marks >> index % BLOCK_WORDS & 1;
}

INLINE bool is_in_old_space(const Compaction *compaction, value object) {
  return is_pointer_into(object, (uintptr_t)compaction->old.start, range_bytes(compaction->old));
}

// Marking.

INLINE void mark_words(Compaction *compaction, const value *object, size_t count) {
  size_t index = index_of(compaction, object), shift = index % BLOCK_WORDS;
  Block *block = &compaction->blocks[index / BLOCK_WORDS];
  for (; shift + count > BLOCK_WORDS; count -= BLOCK_WORDS - shift, shift = 0)
    block++->marks |= UINT64_MAX << shift;
  block->marks |= UINT64_MAX >> (BLOCK_WORDS - count) << shift;
}

// An object for which the stack has no room is marked, and scanned by a later pass over the heap.
INLINE void drop(Compaction *compaction, value *object) {
  if (is_marked(compaction, object)) return;
  size_t count = object_words(object);
  mark_words(compaction, object, count);
  Range *dropped = &compaction->dropped;
  if (!dropped->start || object < dropped->start) dropped->start = object;
  if (!dropped->end || object + count > dropped->end) dropped->end = object + count;
}

INLINE void reach(Compaction *compaction, value object) {
  if (is_in_old_space(compaction, object)) {
    if (LIKELY(compaction->depth < compaction->depth_max))
      compaction->stack[compaction->depth++] = object;
    else
      drop(compaction, address_of(object));
  } else if (is_symbol(object)) {
    smelt_mark_symbol(object);
  } else if (is_pointer(object) && object != compaction->last_outside) {
    mark_if_unmoving(object);
    compaction->last_outside = object;
  }
}

// The cdr of a pair, like the link of a frame, is pushed first, so a chain keeps the stack shallow.
INLINE void mark_and_scan(Compaction *compaction, value object) {
  const value *words = address_of(object);
  compaction->words_left -= 2;
  if (has_tag(object, TAG_PAIR)) {
    mark_words(compaction, words, 2);
    reach(compaction, words[1]);
    reach(compaction, words[0]);
    return;
  }
  Extent extent = header_extent(bits_of(*words));
  mark_words(compaction, words, 1 + extent.raw + extent.slots);
  compaction->words_left -= (int64_t)extent.slots;
  for (size_t slot = 0; slot < extent.slots; slot++)
    reach(compaction, words[1 + extent.raw + slot]);
}

enum { NEAR_BYTES = 4 * KILOBYTE, SAMPLE_STEPS = 256, QUEUED_STEPS = 8192, QUEUE_LENGTH = 16 };

// Takes a few steps depth first, which is quickest when objects lie in the order in which they are
// reached. The result is whether they were scattered instead.
INLINE bool mark_in_order(Compaction *compaction) {
  size_t far_steps = 0;
  uintptr_t last = 0;
  for (size_t step = 0; step < SAMPLE_STEPS && compaction->depth > 0; step++) {
    value object = compaction->stack[--compaction->depth];
    if (is_marked(compaction, address_of(object))) continue;
    far_steps += bits_of(object) - last + NEAR_BYTES > 2 * (size_t)NEAR_BYTES;
    last = bits_of(object);
    prefetch_around(address_of(object));
    mark_and_scan(compaction, object);
  }
  return far_steps > SAMPLE_STEPS / 4;
}

// Here each object waits in a short queue while it is fetched from memory.
INLINE void mark_scattered(Compaction *compaction) {
  value queue[QUEUE_LENGTH];
  for (size_t added = 0, taken = 0;;) {
    if (compaction->depth > 0 && added - taken < QUEUE_LENGTH && added < QUEUED_STEPS) {
      value object = compaction->stack[--compaction->depth];
      __builtin_prefetch(object);
      __builtin_prefetch(
          &compaction->blocks[index_of(compaction, address_of(object)) / BLOCK_WORDS]);
      queue[added++ % QUEUE_LENGTH] = object;
    } else if (taken < added) {
      value object = queue[taken++ % QUEUE_LENGTH];
      if (!is_marked(compaction, address_of(object))) mark_and_scan(compaction, object);
    } else {
      return;
    }
  }
}

INLINE void drain_stack(Compaction *compaction) {
  while (compaction->depth > 0 && compaction->words_left > 0)
    if (mark_in_order(compaction)) mark_scattered(compaction);
}

// Within the old space, only what is marked already is scanned.
static void mark_from(Compaction *shared, Range range) {
  Compaction compaction = *shared; // a copy can live in registers
  size_t batch = smaller(QUEUED_STEPS, compaction.depth_max / 2 + 1);
  bool is_old = range_holds(compaction.old, (uintptr_t)range.start);
  for (value *word = range.start; word < range.end && compaction.words_left > 0;) {
    // A batch gives the queue something to fetch.
    for (; word < range.end && compaction.depth < batch && compaction.words_left-- > 0; word++) {
      if (is_old && !is_marked(&compaction, word)) continue;
      if (has_tag(*word, TAG_HEADER))
        word += header_extent(bits_of(*word)).raw;
      else
        reach(&compaction, *word);
    }
    drain_stack(&compaction);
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

// Not every x86-64 has an instruction for this, so the built-in would be a call.
INLINE size_t count_bits(uint64_t bits) {
  bits -= bits >> 1 & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
  return ((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56;
}

INLINE value relocated(const Compaction *compaction, value object) {
  if (!is_in_old_space(compaction, object)) return object;
  size_t index = index_of(compaction, address_of(object));
  Block block = compaction->blocks[index / BLOCK_WORDS];
  uint64_t earlier = block.marks & (((uint64_t)1 << index % BLOCK_WORDS) - 1);
  return tag_pointer(compaction->old.start + block.live_before + count_bits(earlier),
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

// The first word from `word` on that is marked, or is not; or else the end of the old space.
INLINE value *next_word(const Compaction *compaction, value *word, bool wants_marked) {
  while (word < compaction->old.end) {
    size_t index = index_of(compaction, word);
    uint64_t marks = compaction->blocks[index / BLOCK_WORDS].marks;
    uint64_t wanted = (wants_marked ? marks : ~marks) >> index % BLOCK_WORDS;
    if (wanted) return word + __builtin_ctzl(wanted);
    word += BLOCK_WORDS - index % BLOCK_WORDS;
  }
  return compaction->old.end;
}

// Moves a run of live objects down to `copy`. Most of their references are to one another, and
// those need no counting.
INLINE void move_run(const Compaction *compaction, Range run, value *copy) {
  enum { FEW_WORDS = 8 };
  size_t distance = range_bytes((Range){copy, run.start});
  for (const value *word = run.start; word < run.end;) {
    value object = *word++;
    if (is_pointer_into(object, (uintptr_t)run.start, range_bytes(run))) {
      *copy++ = FROM_BITS(bits_of(object) - distance);
    } else if (!has_tag(object, TAG_HEADER)) {
      *copy++ = relocated(compaction, object);
    } else {
      *copy++ = object;
      size_t raw = header_extent(bits_of(object)).raw;
      if (raw > FEW_WORDS)
        memmove(copy, word, raw * sizeof(value));
      else
        for (size_t index = 0; index < raw; index++) copy[index] = word[index];
      word += raw;
      copy += raw;
    }
  }
}

static void move_all(Compaction compaction) {
  value *copy = compaction.old.start;
  for (Range run = {copy, copy}; run.end < compaction.old.end; copy += run.end - run.start) {
    run.start = next_word(&compaction, run.end, true);
    run.end = next_word(&compaction, run.start, false);
    move_run(&compaction, run, copy);
  }
  smelt_spoil((Range){copy, compaction.old.end});
  for (size_t index = 0; index < smelt_heap.roots.count; index++)
    relocate_slots(&compaction, smelt_heap.roots.items[index]);
  relocate_slots(&compaction, smelt_heap.constants);
  for (size_t index = 0; index < smelt_heap.fixed.count; index++)
    if (smelt_heap.fixed.items[index]->is_marked)
      relocate_slots(&compaction, fixed_range(smelt_heap.fixed.items[index]));
  smelt_heap.old.end = copy;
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
  if (compaction->has_moved) *weak = relocated(compaction, *weak);
  return true;
}

// A trial that has used up its allowance goes no further into the data.
static Range mark_one(void *state, value *slot) {
  Compaction *compaction = state;
  value *object = address_of(*slot);
  size_t count = object_words(object);
  mark_words(compaction, object, count);
  compaction->words_left -= (int64_t)count;
  return (Range){object, compaction->words_left > 0 ? object + count : object};
}

static size_t count_blocks(Range old) { return (size_t)(old.end - old.start) / BLOCK_WORDS + 1; }
static size_t table_bytes(Range old) { return count_blocks(old) * (sizeof(Block) + sizeof(value)); }

static Compaction mark_heap(int64_t words_left) {
  Range old = smelt_heap.old;
  Block *blocks = smelt_map_table(table_bytes(old));
  madvise(blocks, table_bytes(old), MADV_HUGEPAGE);
  Compaction compaction = {.old = old,
                           .blocks = blocks,
                           .stack = (value *)&blocks[count_blocks(old)],
                           .depth_max = count_blocks(old),
                           .words_left = words_left};
  smelt_sort_fixed();
  mark_all(&compaction);
  if (compaction.words_left > 0)
    smelt_trace_weak((Tracer){{follow_marks, &compaction, true}, mark_one, &compaction});
  return compaction;
}

bool smelt_is_little_alive(size_t bytes) {
  Compaction trial = mark_heap((int64_t)(bytes / sizeof(value)));
  munmap(trial.blocks, table_bytes(trial.old));
  smelt_unmark_fixed();
  smelt_unmark_symbols();
  return trial.words_left > 0;
}

void smelt_compact(void) {
  Compaction compaction = mark_heap(INT64_MAX);
  Range old = compaction.old;
  Block *blocks = compaction.blocks;
  size_t block_count = count_blocks(old), live_words = 0;
  for (size_t index = 0; index < block_count; index++) {
    blocks[index].live_before = live_words;
    live_words += count_bits(blocks[index].marks);
  }
  // A little garbage is not worth moving everything for.
  size_t dead_bytes = range_bytes(old) - live_words * sizeof(value);
  if (dead_bytes > range_bytes(old) / 64 || smelt_heap.is_stressed) {
    compaction.has_moved = true;
    move_all(compaction);
  } else {
    clear_garbage(&compaction, block_count);
  }
  smelt_sweep((Survival){follow_marks, &compaction, true});
  munmap(blocks, table_bytes(old));
}
