#include "runtime/data/record_numbers.h"

#include "runtime/control/failure.h"
#include "runtime/data/record.h"
#include "runtime/data/scratch.h"
#include "runtime/data/vector.h"
#include "runtime/memory/spaces.h"

#include <stdlib.h>

typedef struct {
  value *root;      // NULL if no type has this number
  bool is_constant; // of a built program, whose code knows it by its number alone
} Entry;

// By number. A built program leaves gaps for the types that it does not use.
static GROWING(Entry) types;
static GROWING(uint32_t) free_numbers;
static size_t new_bytes; // in the types that have been numbered since the last search

static void enter_type(value type, bool is_constant) {
  while (types.count <= record_type_number(type)) APPEND(types, (Entry){0});
  types.items[record_type_number(type)] = (Entry){smelt_hold(type), is_constant};
}

void smelt_register_record_type(value type) { enter_type(type, true); }

value smelt_number_record_type(value type) {
  if (!free_numbers.count && types.count > LABEL_MAX)
    return smelt_fail(NIL, "too many record types");
  size_t number = free_numbers.count ? free_numbers.items[--free_numbers.count] : types.count;
  object_slots(type)[RECORD_TYPE_NUMBER] = make_index(number);
  enter_type(type, false);
  size_t fields = vector_count(object_slots(type)[RECORD_TYPE_FIELDS]);
  new_bytes += 2 * (RECORD_TYPE_SLOTS + fields) * sizeof(value);
  return type;
}

value smelt_record_type_numbered(uint32_t number) { return *types.items[number].root; }

// Garbage counts too, which only puts off the freeing until it has been collected. The table's own
// root is no use of a type.
static void note_uses(Range range, bool *is_used) {
  for (const value *word = range.start; word < range.end; word++) {
    if (has_tag(*word, TAG_HEADER)) {
      Header header = bits_of(*word);
      if (header_kind(header) == KIND_RECORD) is_used[header_label(header)] = true;
      word += header_extent(header).raw;
    } else if (is_object_of(*word, KIND_RECORD_TYPE)) {
      uint32_t number = record_type_number(*word);
      is_used[number] |= word != types.items[number].root;
    }
  }
}

// The collector would be slower if it looked at the type of each record, so this makes its own walk
// over the heap, seldom enough to take a small share of the time.
void smelt_free_unused_record_types(void) {
  if (new_bytes < (size_t)64 * KILOBYTE + used_bytes() / 64) return;
  new_bytes = 0;
  bool *is_used = smelt_zeroed_array(types.count, sizeof *is_used);
  note_uses(smelt_heap.old, is_used);
  note_uses(nursery_in_use(), is_used);
  note_uses(smelt_heap.constants, is_used);
  for (size_t index = 0; index < smelt_heap.fixed.count; index++)
    note_uses(fixed_range(smelt_heap.fixed.items[index]), is_used);
  for (size_t index = 0; index < smelt_heap.roots.count; index++)
    note_uses(smelt_heap.roots.items[index], is_used);
  for (uint32_t number = 0; number < types.count; number++) {
    Entry *entry = &types.items[number];
    if (!entry->root || entry->is_constant || is_used[number]) continue;
    smelt_release(entry->root);
    entry->root = NULL;
    APPEND(free_numbers, number);
  }
  free(is_used);
}
