#include "runtime/data/vector.h"

#include <string.h>

#include "runtime/control/failure.h"
#include "runtime/data/pair.h"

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

value smelt_make_vector(value length, value fill) {
  value vector = smelt_allocate(KIND_VECTOR, index_value(length));
  if (vector != FAILED) fill_slots(vector_slots(vector), index_value(length), fill);
  return vector;
}

value smelt_list_to_vector(value list) {
  int64_t length = smelt_proper_length(list);
  if (length < 0) return smelt_fail_argument("list->vector", 1, "a list", list);
  value vector = smelt_allocate(KIND_VECTOR, (size_t)length);
  if (vector == FAILED) return FAILED;
  for (value *slot = vector_slots(vector); list != NIL; list = cdr(list)) *slot++ = car(list);
  return vector;
}

static size_t span(value start, value end) { return index_value(end) - index_value(start); }

value smelt_vector_to_list(value vector, value start, value end) {
  if (!check_range("vector->list", start, end, vector_count(vector))) return FAILED;
  if (!smelt_has_room(2 * span(start, end) * sizeof(value))) return smelt_fail_out_of_memory();
  return smelt_list(span(start, end), vector_slot(vector, start));
}

value smelt_vector_copy(value vector, value start, value end) {
  if (!check_range("vector-copy", start, end, vector_count(vector))) return FAILED;
  value copy = smelt_allocate(KIND_VECTOR, span(start, end));
  if (copy != FAILED)
    memcpy(vector_slots(copy), vector_slot(vector, start), span(start, end) * sizeof(value));
  return copy;
}

value smelt_vector_copy_into(value target, value at, value source, value start, value end) {
  size_t count = span(start, end);
  if (!check_range("vector-copy!", start, end, vector_count(source)) ||
      !check_range("vector-copy!", at, make_index(index_value(at) + count), vector_count(target)))
    return FAILED;
  memmove(vector_slot(target, at), vector_slot(source, start), count * sizeof(value));
  smelt_remember_slots(vector_slot(target, at), count);
  return UNSPECIFIED;
}

value smelt_vector_fill(value vector, value fill, value start, value end) {
  if (!check_range("vector-fill!", start, end, vector_count(vector))) return FAILED;
  fill_slots(vector_slot(vector, start), span(start, end), fill);
  if (is_pointer(fill)) smelt_remember_slots(vector_slot(vector, start), span(start, end));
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
