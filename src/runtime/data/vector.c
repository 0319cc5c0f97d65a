#include "runtime/data/vector.h"

#include <string.h>

#include "runtime/control/failure.h"
#include "runtime/data/pair.h"
#include "runtime/data/raw_vector.h"

value smelt_vector(size_t count, const value *elements) {
  value *words = allocate_words(1 + count);
  *(Header *)words = HEADER(KIND_VECTOR, count);
  for (size_t index = 0; index < count; index++) words[1 + index] = elements[index];
  return tag_pointer(words, TAG_VECTOR);
}

static void fill_slots(value *slots, size_t count, value fill) {
  // Writing four at a time lets the C compiler use vector stores at any optimization level.
  size_t index = 0;
  for (; index + 4 <= count; index += 4)
    slots[index] = slots[index + 1] = slots[index + 2] = slots[index + 3] = fill;
  for (; index < count; index++) slots[index] = fill;
}

INLINE Kind vector_kind(value vector) { return header_kind(vector_header(vector)); }

// An ordinary vector shorter than this is allocated as a pair is, at the end of the nursery.
enum { SHORT_LENGTH = 64 };

INLINE value allocate_short(size_t length) {
  Header *header = allocate_words(1 + length);
  *header = HEADER(KIND_VECTOR, length);
  note_bulk_allocation();
  return tag_pointer(header, TAG_VECTOR);
}

INLINE value allocate_vector(Kind kind, size_t length) {
  if (kind == KIND_VECTOR && length < SHORT_LENGTH) return allocate_short(length);
  value vector = smelt_allocate(kind, length);
  if (kind == KIND_VECTOR || vector == FAILED) return vector;
  return tag_pointer(header_at(vector, TAG_OBJECT), TAG_VECTOR);
}

INLINE value stored_element(Kind kind, value element) {
  return kind == KIND_VECTOR ? element : smelt_raw_slot(kind, element);
}

static __attribute__((noinline)) value make_vector(Kind kind, value length, value fill) {
  value vector = allocate_vector(kind, index_value(length));
  if (vector != FAILED)
    fill_slots(vector_slots(vector), index_value(length), stored_element(kind, fill));
  return vector;
}

value smelt_make_vector(value length, value fill) {
  if (index_value(length) >= SHORT_LENGTH) return make_vector(KIND_VECTOR, length, fill);
  value vector = allocate_short(index_value(length));
  // The excess falls past the latest object, where it does no harm.
  value *slots = vector_slots(vector);
  slots[0] = slots[1] = slots[2] = slots[3] = fill;
  for (size_t index = 4; index < index_value(length); index += 4)
    slots[index] = slots[index + 1] = slots[index + 2] = slots[index + 3] = fill;
  return vector;
}

value smelt_make_raw_vector(value length, value fill, value kind) {
  return make_vector(is_complex(fill) ? KIND_VECTOR : (Kind)index_value(kind), length, fill);
}

// The length of a proper list that makes a short vector, or else SHORT_LENGTH.
INLINE size_t short_length(value list) {
  size_t length = 0;
  for (; is_pair(list); list = cdr(list))
    if (UNLIKELY(++length == SHORT_LENGTH)) break;
  return list == NIL ? length : SHORT_LENGTH;
}

INLINE value fill_forwards(value vector, Kind kind, value list) {
  for (value *slot = vector_slots(vector); list != NIL; list = cdr(list))
    *slot++ = stored_element(kind, car(list));
  return vector;
}

INLINE value fill_backwards(value vector, size_t length, value list) {
  for (value *slot = vector_slots(vector) + length; list != NIL; list = cdr(list))
    *--slot = car(list);
  return vector;
}

static __attribute__((noinline)) value list_to_vector(Kind kind, value list) {
  int64_t length = smelt_proper_length(list);
  if (length < 0) return smelt_fail_argument("list->vector", 1, "a list", list);
  value vector = allocate_vector(kind, (size_t)length);
  if (vector == FAILED) return FAILED;
  // With the kind as a constant, the loop for an ordinary vector has no test in it.
  return kind == KIND_VECTOR ? fill_forwards(vector, KIND_VECTOR, list)
                             : fill_forwards(vector, kind, list);
}

value smelt_list_to_vector(value list) {
  size_t length = short_length(list);
  return length < SHORT_LENGTH ? fill_forwards(allocate_short(length), KIND_VECTOR, list)
                               : list_to_vector(KIND_VECTOR, list);
}

value smelt_list_to_raw_vector(value list, value kind) {
  bool is_raw = smelt_proper_length(list) >= 0;
  for (value rest = list; is_raw && rest != NIL; rest = cdr(rest)) is_raw = !is_complex(car(rest));
  return list_to_vector(is_raw ? (Kind)index_value(kind) : KIND_VECTOR, list);
}

static __attribute__((noinline)) value any_reversed_list_to_vector(value list) {
  int64_t length = smelt_proper_length(list);
  if (length < 0) return smelt_fail_argument("reverse", 1, "a list", list);
  value vector = allocate_vector(KIND_VECTOR, (size_t)length);
  return vector == FAILED ? FAILED : fill_backwards(vector, (size_t)length, list);
}

value smelt_reversed_list_to_vector(value list) {
  size_t length = short_length(list);
  return length < SHORT_LENGTH ? fill_backwards(allocate_short(length), length, list)
                               : any_reversed_list_to_vector(list);
}

static size_t span(value start, value end) { return index_value(end) - index_value(start); }

// Most ranges are like this. An operation that tests for them first needs no frame for them.
INLINE bool is_short_range(value vector, value start, value end) {
  return LIKELY(!is_raw_vector(vector) && is_range(start, end, vector_count(vector)) &&
                span(start, end) < SHORT_LENGTH);
}

static __attribute__((noinline)) value any_vector_to_list(value vector, value start, value end) {
  if (!check_range("vector->list", start, end, vector_count(vector))) return FAILED;
  // Besides its pair, a raw element may need a box of the same size.
  if (!has_room_for_pairs((is_raw_vector(vector) ? 2 : 1) * span(start, end)))
    return smelt_fail_out_of_memory();
  if (!is_raw_vector(vector)) return smelt_list(span(start, end), vector_slot(vector, start));
  value list = NIL;
  for (size_t index = index_value(end); index-- > index_value(start);)
    list = cons(smelt_raw_element(vector, index), list);
  note_bulk_allocation();
  return list;
}

value smelt_vector_to_list(value vector, value start, value end) {
  if (!is_short_range(vector, start, end)) return any_vector_to_list(vector, start, end);
  return list_of_slots(span(start, end), vector_slot(vector, start));
}

static __attribute__((noinline)) value copy_any_vector(value vector, value start, value end) {
  if (!check_range("vector-copy", start, end, vector_count(vector))) return FAILED;
  value copy = allocate_vector(vector_kind(vector), span(start, end));
  if (copy != FAILED)
    memcpy(vector_slots(copy), vector_slot(vector, start), span(start, end) * sizeof(value));
  return copy;
}

// For a few slots this is quicker than a call of `memcpy`. The last four may be copied twice.
INLINE void copy_slots(value *target, const value *source, size_t count) {
  if (count >= 4) {
    for (size_t index = 0; index < count - 4; index += 4)
      memcpy(target + index, source + index, 4 * sizeof(value));
    memcpy(target + count - 4, source + count - 4, 4 * sizeof(value));
  } else if (count > 0) {
    target[0] = source[0];
    target[count / 2] = source[count / 2];
    target[count - 1] = source[count - 1];
  }
}

value smelt_vector_copy(value vector, value start, value end) {
  if (!is_short_range(vector, start, end)) return copy_any_vector(vector, start, end);
  value copy = allocate_short(span(start, end));
  copy_slots(vector_slots(copy), vector_slot(vector, start), span(start, end));
  return copy;
}

value smelt_vector_copy_into(value target, value at, value source, value start, value end) {
  size_t count = span(start, end);
  if (!check_range("vector-copy!", start, end, vector_count(source)) ||
      !check_range("vector-copy!", at, make_index(index_value(at) + count), vector_count(target)))
    return FAILED;
  // An empty vector is ordinary, whatever the layout of those that it meets.
  if (count > 0 && vector_kind(target) != vector_kind(source) &&
      (smelt_make_ordinary(target) == FAILED || smelt_make_ordinary(source) == FAILED))
    return FAILED;
  memmove(vector_slot(target, at), vector_slot(source, start), count * sizeof(value));
  if (!is_raw_vector(target)) smelt_remember_slots(vector_slot(target, at), count);
  return UNSPECIFIED;
}

value smelt_vector_fill(value vector, value fill, value start, value end) {
  if (!check_range("vector-fill!", start, end, vector_count(vector))) return FAILED;
  if (is_raw_vector(vector) && is_complex(fill) && smelt_make_ordinary(vector) == FAILED)
    return FAILED;
  if (start == end) return UNSPECIFIED;
  fill_slots(vector_slot(vector, start), span(start, end),
             stored_element(vector_kind(vector), fill));
  if (is_pointer(fill) && !is_raw_vector(vector))
    smelt_remember_slots(vector_slot(vector, start), span(start, end));
  return UNSPECIFIED;
}

value smelt_vector_append(size_t count, const value *vectors) {
  size_t length = 0;
  for (size_t index = 0; index < count; index++) {
    if (!is_vector(vectors[index]))
      return smelt_fail_argument("vector-append", (int)index + 1, "a vector", vectors[index]);
    length += vector_count(vectors[index]);
  }
  value joined = smelt_allocate(KIND_VECTOR, length);
  if (joined == FAILED) return FAILED;
  value *slots = vector_slots(joined);
  for (size_t index = 0; index < count; index++) {
    memcpy(slots, vector_slots(vectors[index]), vector_count(vectors[index]) * sizeof(value));
    slots += vector_count(vectors[index]);
  }
  return joined;
}
