// Pairs and lists.
#ifndef SMELT_RUNTIME_DATA_PAIR_H
#define SMELT_RUNTIME_DATA_PAIR_H

#include "runtime/memory/heap.h"

INLINE value *pair_slots(value pair) { return (value *)((char *)pair - TAG_PAIR); }
INLINE value car(value pair) { return pair_slots(pair)[0]; }
INLINE value cdr(value pair) { return pair_slots(pair)[1]; }

INLINE value cons(value head, value tail) {
  value *slots = allocate_words(2);
  slots[0] = head;
  slots[1] = tail;
  return tag_pointer(slots, TAG_PAIR);
}

INLINE value set_car(value pair, value head) {
  store_slot(&pair_slots(pair)[0], head);
  return UNSPECIFIED;
}

INLINE value set_cdr(value pair, value tail) {
  store_slot(&pair_slots(pair)[1], tail);
  return UNSPECIFIED;
}

INLINE value open_pair(value head) { return cons(head, NIL); }

// The pair is nearly always young, so that is asked first.
INLINE value close_pair(value pair, value tail) {
  if (UNLIKELY(!is_young_address(bits_of(pair)))) return set_cdr(pair, tail);
  pair_slots(pair)[1] = tail;
  return UNSPECIFIED;
}

// A walk checks for a cycle, and a copy for room, only after this many pairs.
enum { UNCHECKED_PAIRS = 1 << 16 };

INLINE bool has_room_for_pairs(size_t count) {
  return count < UNCHECKED_PAIRS || smelt_has_room(2 * count * sizeof(value));
}

// The length of a proper list, or -1 for anything else, circular lists included.
int64_t smelt_proper_length(value list);

INLINE value list_of_slots(size_t count, const value *elements) {
  if (count == 0) return NIL;
  value *pairs = allocate_words(2 * count);
  for (size_t index = 0; index < count; index++) {
    pairs[2 * index] = elements[index];
    pairs[2 * index + 1] = tag_pointer(&pairs[2 * index + 2], TAG_PAIR);
  }
  pairs[2 * count - 1] = NIL;
  note_bulk_allocation();
  return tag_pointer(pairs, TAG_PAIR);
}

value smelt_list(size_t count, const value *elements);
INLINE bool is_list(value object) {
  return is_pair(object) ? smelt_proper_length(object) >= 0 : object == NIL;
}
value smelt_length(value list);
value smelt_reverse(value list);
// (append (reverse list) tail), with the same errors.
value smelt_append_reversed(value list, value tail);
value smelt_append(value list, value tail);
value smelt_list_copy(value list);

#endif
