#include "runtime/control/bindings.h"

#include "runtime/control/failure.h"

value smelt_copy_without_binding(value bindings, value key) {
  size_t count = 0;
  value rest = bindings;
  for (; rest != NIL && car(car(rest)) != key; rest = cdr(rest)) count++;
  if (rest == NIL) return bindings;
  if (!smelt_has_room(2 * count * sizeof(value))) return smelt_fail_out_of_memory();
  // Their order does not matter.
  value others = cdr(rest);
  for (; bindings != rest; bindings = cdr(bindings)) others = cons(car(bindings), others);
  note_bulk_allocation();
  return others;
}
