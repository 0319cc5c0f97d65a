// `syntax->datum` and `datum->syntax`: copying a form with each identifier changed. The form may
// share parts or be circular, and so does the copy. Nothing here polls, so addresses can be keys.
#include "expand/identifiers.h"
#include "runtime/control/failure.h"
#include "runtime/data/pair.h"
#include "runtime/data/vector.h"
#include "runtime/eval_bodies.h"
#include "support/map.h"

typedef struct {
  Arena arena;
  value model;
  Map copies;
  ARRAY(value *) unchanged; // slots of the copies that still hold a part of the form
} Copying;

// The copy's own slots are left for later, so that depth takes no stack.
static value copy_part(Copying *copying, value part) {
  if (is_symbol(part))
    return !is_symbol(copying->model) ? symbol_of_identifier(part)
                                      : identifier_like(copying->model, part);
  if (!is_pair(part) && !is_vector(part)) return part;
  value copy = map_get(&copying->copies, part);
  if (copy) return copy;
  if (!smelt_has_room(2 * sizeof(value))) return smelt_fail_out_of_memory();
  size_t count = is_pair(part) ? 2 : vector_count(part);
  copy = is_pair(part) ? cons(car(part), cdr(part)) : smelt_vector(count, vector_slots(part));
  if (copy == FAILED) return FAILED;
  map_put(&copying->arena, &copying->copies, part, copy);
  value *slots = is_pair(copy) ? pair_slots(copy) : vector_slots(copy);
  while (count) PUSH(&copying->arena, copying->unchanged, &slots[--count]);
  return copy;
}

value smelt_rename_all(value model, value form) {
  Copying copying = {.model = model};
  value result = copy_part(&copying, form);
  while (result != FAILED && copying.unchanged.count) {
    value *slot = POP(copying.unchanged);
    value copy = copy_part(&copying, *slot);
    if (copy == FAILED)
      result = FAILED;
    else
      *slot = copy;
  }
  arena_free(&copying.arena);
  return result;
}
