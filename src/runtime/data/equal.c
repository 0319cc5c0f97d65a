// `equal?` in linear time on any graph, after Adams and Dybvig, "Efficient nondestructive equality
// checking for trees and graphs" (2008).
//
// The walk alternates between two phases. A long fast one compares as if the data were trees. A
// short careful one also records, in a union-find structure, that each two objects it meets are
// taken to be equal, and skips those that already are. The careful phase ends only after a run of
// new unions. There are fewer unions than objects, so the walk ends; small data never needs one.
//
// Most comparisons are over within a few steps, so a plain recursion is tried before all that.
#include "runtime/data/equal.h"

#include "runtime/data/numeric_vector.h"
#include "runtime/data/pair.h"
#include "runtime/data/scratch.h"
#include "runtime/data/structure.h"
#include "runtime/text/string.h"

enum { FAST_STEPS = 1024, CAREFUL_STEPS = 12, RECURSIVE_STEPS = 200 };

typedef struct {
  ValueStack pending; // two values to compare; or two vectors, an index and UNDEFINED
  ValueTable parents; // an object without a parent represents its class
} Comparison;

static value find_representative(ValueTable *parents, value object) {
  value root = object;
  size_t depth = 0;
  for (value parent; (parent = smelt_table_get(parents, root)) != UNDEFINED; depth++) root = parent;
  // Shorten the path for next time. Its last link already leads to the root.
  for (; depth > 1; depth--) {
    value *parent = smelt_table_slot(parents, object);
    object = *parent;
    *parent = root;
  }
  return root;
}

// Puts the two in one class. Returns false if they already were.
static bool unite(ValueTable *parents, value left, value right) {
  value *parent = smelt_table_slot(parents, left);
  if (*parent == right) return false;
  right = find_representative(parents, right);
  if (*parent != UNDEFINED) {
    left = find_representative(parents, left);
    parent = smelt_table_slot(parents, left);
  }
  if (left == right) return false;
  *parent = right;
  return true;
}

// Counts a step into two pairs or vectors, and tells whether their contents need comparing.
// `steps` is positive in the fast phase, and counts on below zero through the careful one.
INLINE bool must_enter(Comparison *comparison, int *steps, value left, value right) {
  if (LIKELY(--*steps >= 0)) return true;
  if (!unite(&comparison->parents, left, right)) {
    *steps = 0;
    return false;
  }
  // A phase of varying length cannot keep step with a cycle and miss the same objects each time.
  if (*steps == -CAREFUL_STEPS)
    *steps =
        FAST_STEPS / 2 + (int)(comparison->parents.count * 0x9E3779B1U >> 8 & (FAST_STEPS - 1));
  return true;
}

static __attribute__((noinline)) bool numeric_leaves_equal(value left, value right) {
  if (has_tag(left, TAG_OBJECT) && smelt_numeric_type(kind_of(left)))
    return kind_of(left) == kind_of(right) && smelt_numeric_vectors_equal(left, right);
  return is_eqv(left, right);
}

// From here on, two structures are treated as two vectors.
INLINE void open_structures(value *left, value *right) {
  if (!is_structure(*left) || !is_structure(*right)) return;
  *left = structure_as_vector(*left);
  *right = structure_as_vector(*right);
}

// For two distinct values that are not both pairs or both vectors.
INLINE bool leaves_equal(value left, value right) {
  return is_string(left) ? is_string(right) && smelt_strings_equal(left, right)
                         : numeric_leaves_equal(left, right);
}

INLINE void defer_vectors(ValueStack *pending, value left, value right, size_t index) {
  stack_push(pending, left);
  stack_push(pending, right);
  stack_push(pending, make_index(index));
  stack_push(pending, UNDEFINED);
}

// Takes the next two values to compare. Returns false if there are none.
INLINE bool take_pending(ValueStack *pending, value *left, value *right) {
  while (pending->count > 0) {
    *right = stack_pop(pending);
    *left = stack_pop(pending);
    if (*right != UNDEFINED) return true;
    size_t index = index_value(*left);
    value right_vector = stack_pop(pending), left_vector = stack_pop(pending);
    size_t count = vector_count(left_vector);
    const value *lefts = vector_slots(left_vector), *rights = vector_slots(right_vector);
    while (index < count && lefts[index] == rights[index]) index++;
    if (index == count) continue;
    if (index + 1 < count) defer_vectors(pending, left_vector, right_vector, index + 1);
    *left = lefts[index];
    *right = rights[index];
    return true;
  }
  return false;
}

static bool compare(Comparison *comparison, value left, value right) {
  ValueStack *pending = &comparison->pending;
  int steps = FAST_STEPS;
  do {
    while (left != right) {
      if (is_pair(left) && is_pair(right)) {
        if (!must_enter(comparison, &steps, left, right)) break;
        value left_tail = cdr(left), right_tail = cdr(right);
        left = car(left);
        right = car(right);
        if (left == right) {
          left = left_tail;
          right = right_tail;
        } else if (left_tail != right_tail) {
          stack_push(pending, left_tail);
          stack_push(pending, right_tail);
        }
        continue;
      }
      open_structures(&left, &right);
      if (is_vector(left) && is_vector(right)) {
        if (vector_count(left) != vector_count(right)) return false;
        // Long vectors use up the fast phase sooner, since each costs more than a step.
        size_t extra_steps = vector_count(left) / 8;
        if (steps > 0) steps = extra_steps < (size_t)steps ? steps - (int)extra_steps : 0;
        if (must_enter(comparison, &steps, left, right)) defer_vectors(pending, left, right, 0);
      } else if (!leaves_equal(left, right)) {
        return false;
      }
      break;
    }
  } while (take_pending(pending, &left, &right));
  return true;
}

static __attribute__((noinline)) bool graphs_equal(value left, value right) {
  Comparison comparison;
  stack_initialize(&comparison.pending);
  comparison.parents = (ValueTable){0};
  bool result = compare(&comparison, left, right);
  smelt_free_stack(&comparison.pending);
  if (comparison.parents.count > 0) smelt_free_table(&comparison.parents);
  return result;
}

// What the recursion gives in place of the number of steps that it has left.
enum { DIFFERENT = -1, TOO_LARGE = -2 };

static int compare_recursively(value left, value right, int steps);

INLINE int compare_parts(value left, value right, int steps) {
  if (left == right) return steps;
  if (is_pointer(left)) return compare_recursively(left, right, steps);
  return is_equal(left, right) ? steps : DIFFERENT;
}

static __attribute__((noinline)) int compare_vectors(value left, value right, int steps) {
  size_t count = vector_count(left);
  if (!is_vector(right) || count != vector_count(right)) return DIFFERENT;
  if (count > (size_t)steps) return TOO_LARGE;
  steps -= (int)count;
  for (size_t index = 0; index < count && steps >= 0; index++)
    steps = compare_parts(vector_slots(left)[index], vector_slots(right)[index], steps);
  return steps;
}

// For two distinct values.
static int compare_recursively(value left, value right, int steps) {
  while (is_pair(left)) {
    if (!is_pair(right)) return DIFFERENT;
    if (steps == 0) return TOO_LARGE;
    steps = compare_parts(car(left), car(right), steps - 1);
    left = cdr(left);
    right = cdr(right);
    if (steps < 0 || left == right) return steps;
  }
  open_structures(&left, &right);
  if (is_vector(left)) return compare_vectors(left, right, steps);
  return leaves_equal(left, right) ? steps : DIFFERENT;
}

static __attribute__((noinline)) bool containers_equal(value left, value right) {
  int steps = compare_recursively(left, right, RECURSIVE_STEPS);
  return steps == TOO_LARGE ? graphs_equal(left, right) : steps != DIFFERENT;
}

bool smelt_objects_equal(value left, value right) {
  if (has_tag(left, TAG_OBJECT) && !is_structure(left)) return leaves_equal(left, right);
  // In a search, most lists differ in their first element, and that needs no call.
  if (is_pair(left) && is_pair(right) && car(left) != car(right) && !is_pointer(car(left)) &&
      !is_nan_value(car(left)))
    return false;
  return containers_equal(left, right);
}
