#include "runtime/ports/sharing.h"

#include "runtime/control/failure.h"
#include "runtime/data/pair.h"
#include "runtime/data/raw_vector.h"
#include "runtime/ports/printer.h"
#include "runtime/text/symbol.h"

#include <string.h>

// A library keeps all the fields of a record from being printed by how it names the first.
static bool is_private(value field_name) {
  static const char prefix[] = "%private-";
  return strncmp(smelt_symbol_name(field_name).bytes, prefix, sizeof prefix - 1) == 0;
}

// A last field without a name is the expander's own (expand/record.c).
size_t smelt_printed_field_count(value type) {
  value names = object_slots(type)[RECORD_TYPE_FIELDS];
  size_t count = vector_count(names);
  if (count > 0 && vector_slots(names)[count - 1] == FALSE) count--;
  return count > 0 && is_private(vector_slots(names)[0]) ? 0 : count;
}

Parts smelt_parts_of(value object) {
  switch (kind_of(object)) {
  case KIND_PAIR: return (Parts){pair_slots(object), 2, FALSE};
  case KIND_VECTOR:
    return (Parts){vector_slots(object), vector_count(object),
                   is_raw_vector(object) ? object : FALSE};
  case KIND_RECORD:
    return (Parts){object_slots(object), smelt_printed_field_count(smelt_record_type_of(object)),
                   header_raw_words(header_of(object)) ? object : FALSE};
  case KIND_STRUCTURE:
  case KIND_VALUES: return (Parts){object_slots(object), object_length(object), FALSE};
  case KIND_CONDITION: return (Parts){object_slots(object) + CONDITION_MESSAGE, 2, FALSE};
  default: return (Parts){NULL, 0, FALSE};
  }
}

static bool has_parts(value object) {
  return is_pointer(object) && smelt_parts_of(object).count > 0;
}

// Both walks keep, for each object that they are inside, the object and the index of its next part.
static void enter(ValueStack *path, value object, size_t index) {
  stack_push(path, object);
  stack_push(path, make_index(index));
}

// Walks the data as a tree, which costs less than printing it, and needs no table. If there is a
// cycle, the walk comes to repeat itself, and Brent's method notices: it remembers one object, for
// twice as long each time. Mere sharing can raise a false alarm, but only in large data.
static bool may_have_cycle(ValueStack *path, value root) {
  value remembered = UNDEFINED;
  size_t steps = 0, next_change = 1024;
  enter(path, root, 0);
  while (path->count > 0) {
    size_t index = index_value(stack_pop(path));
    value object = stack_pop(path);
    Parts parts = smelt_parts_of(object);
    size_t first = index;
    while (index < parts.count && !has_parts(part_at(parts, index))) index++;
    steps += index - first + 1;
    if (index >= parts.count) continue;
    if (index + 1 < parts.count) enter(path, object, index + 1);
    value part = part_at(parts, index);
    if (part == remembered) return true;
    if (steps >= next_change) {
      remembered = part;
      next_change = 2 * steps;
    }
    enter(path, part, 0);
  }
  return false;
}

#define BEING_VISITED NIL
#define VISITED FALSE

// A depth-first search. Every cycle has an edge back to an object that is still being visited.
// Each object that needs a label is also pushed on `found`, unless that is NULL.
static void mark_labels(ValueStack *path, ValueTable *marks, value root, bool all_shared,
                        ValueStack *found) {
  *smelt_table_slot(marks, root) = BEING_VISITED;
  enter(path, root, 0);
  while (path->count > 0) {
    size_t index = index_value(stack_pop(path));
    value object = stack_pop(path);
    Parts parts = smelt_parts_of(object);
    while (index < parts.count && !has_parts(part_at(parts, index))) index++;
    if (index >= parts.count) {
      value *mark = smelt_table_slot(marks, object);
      if (*mark == BEING_VISITED) *mark = VISITED;
      continue;
    }
    enter(path, object, index + 1);
    value *mark = smelt_table_slot(marks, part_at(parts, index));
    if (*mark == UNDEFINED) {
      *mark = BEING_VISITED;
      enter(path, part_at(parts, index), 0);
    } else if (all_shared || *mark == BEING_VISITED) {
      if (found && *mark != TRUE) stack_push(found, part_at(parts, index));
      *mark = TRUE;
    }
  }
}

static ValueTable find_labels(value root, bool all_shared, ValueStack *found) {
  ValueTable marks = {0};
  if (!has_parts(root)) return marks;
  ValueStack path;
  stack_initialize(&path);
  if (all_shared || may_have_cycle(&path, root)) {
    path.count = 0;
    mark_labels(&path, &marks, root, all_shared, found);
  }
  smelt_free_stack(&path);
  return marks;
}

ValueTable smelt_find_labels(value root, bool all_shared) {
  return find_labels(root, all_shared, NULL);
}

value smelt_labelled_objects(value root, value all_shared) {
  ValueStack found;
  stack_initialize(&found);
  ValueTable marks = find_labels(root, all_shared != FALSE, &found);
  smelt_free_table(&marks);
  value list = smelt_has_room(found.count * 2 * sizeof(value)) ? NIL : smelt_fail_out_of_memory();
  while (list != FAILED && found.count > 0) list = cons(stack_pop(&found), list);
  smelt_free_stack(&found);
  note_bulk_allocation();
  return list;
}
