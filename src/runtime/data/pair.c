#include "runtime/data/pair.h"

#include "runtime/control/failure.h"

// Counts the pairs and gives what follows the last. False for a circular list (Brent 1980).
INLINE bool measure(value list, size_t *count, value *end) {
  size_t length = 0;
  for (size_t stop = UNCHECKED_PAIRS;; stop *= 2) {
    value mark = list;
    while (is_pair(list) && length < stop) {
      list = cdr(list);
      length++;
      if (UNLIKELY(list == mark)) return false;
    }
    if (!is_pair(list)) break;
  }
  *count = length;
  *end = list;
  return true;
}

int64_t smelt_proper_length(value list) {
  size_t count = 0;
  value end = NIL;
  return measure(list, &count, &end) && end == NIL ? (int64_t)count : -1;
}

value smelt_length(value list) {
  int64_t length = smelt_proper_length(list);
  return length >= 0 ? make_fixnum(length) : smelt_fail_argument("length", 1, "a list", list);
}

value smelt_list(size_t count, const value *elements) { return list_of_slots(count, elements); }

// For a copy that has turned out long: whether the rest of `list` is finite and its copy fits.
static COLD bool can_copy_rest(const char *operation, value list, value rest) {
  size_t count = 0;
  value end = NIL;
  if (!measure(rest, &count, &end))
    smelt_fail_argument(operation, 1, "a list", list);
  else if (!smelt_has_room(2 * count * sizeof(value)))
    smelt_fail_out_of_memory();
  else
    return true;
  return false;
}

// The rest of a reversal that has turned out long or improper.
static __attribute__((noinline)) value finish_reversal(value list, value rest, value reversed) {
  if (is_pair(rest) && !can_copy_rest("reverse", list, rest)) return FAILED;
  for (; is_pair(rest); rest = cdr(rest)) reversed = cons(car(rest), reversed);
  note_bulk_allocation();
  return rest == NIL ? reversed : smelt_fail_argument("reverse", 1, "a list", list);
}

value smelt_append_reversed(value list, value tail) {
  value rest = list;
  for (size_t count = UNCHECKED_PAIRS; is_pair(rest) && count > 0; count--) {
    value next = cdr(rest);
    tail = cons(car(rest), tail);
    rest = next;
  }
  note_bulk_allocation();
  return rest == NIL ? tail : finish_reversal(list, rest, tail);
}

value smelt_reverse(value list) { return smelt_append_reversed(list, NIL); }

// Copies the pairs of `list`, and gives the slot that holds what follows the last; NULL on failure.
INLINE value *copy_pairs(const char *operation, value list, value *copy) {
  value *link = copy;
  value rest = list;
  for (size_t count = 0; is_pair(rest); rest = cdr(rest)) {
    if (UNLIKELY(++count == UNCHECKED_PAIRS) && !can_copy_rest(operation, list, rest)) return NULL;
    value pair = *link = open_pair(car(rest));
    link = &pair_slots(pair)[1];
  }
  *link = rest;
  note_bulk_allocation();
  return link;
}

static __attribute__((noinline)) value copy_onto(value list, value tail) {
  value copy = NIL;
  value *end = copy_pairs("append", list, &copy);
  if (!end) return FAILED;
  if (*end != NIL) return smelt_fail_argument("append", 1, "a list", list);
  *end = tail;
  return copy;
}

// A recursion that appends its results meets mostly empty lists, and those need no frame here.
value smelt_append(value list, value tail) { return list == NIL ? tail : copy_onto(list, tail); }

value smelt_list_copy(value list) {
  value copy = NIL;
  return copy_pairs("list-copy", list, &copy) ? copy : FAILED;
}
