#include "eval/unit.h"

#include "lower/lower.h"
#include "runtime/data/pair.h"
#include "syntax/keeper.h"
#include "syntax/pool.h"
#include "vm/vm.h"

// The keepsake is a pair. Its cdr is a list of what the code needs but does not point to.
static void add_to_keepsake(value keepsake, value object) {
  pair_slots(keepsake)[1] = cons(object, cdr(keepsake));
}

// The code may outlive a variable that is in a collected pool, so that has its value in a box.
static void make_slot(Variable *variable) {
  value box = variable->pool && variable->pool->is_collected ? make_pinned_box() : FALSE;
  variable->box = box == FALSE ? NULL : *hold_in_pool(variable->pool, box);
  variable->slot = variable->box ? object_slots(box) : smelt_hold(UNDEFINED);
}

static value *find_slot(void *keepsake, const Global *global) {
  Variable *variable = global->variable;
  if (variable->is_private) return NULL;
  if (!variable->slot) make_slot(variable);
  if (variable->box) add_to_keepsake(keepsake, variable->box);
  // The name need be remembered only while there is code that waits for its definition.
  if (variable->is_open && is_unbound(variable))
    add_to_keepsake(keepsake, pool_keeper(variable->pool));
  return variable->slot;
}

value compile_unit(Expressions forms) {
  Arena arena = {0};
  Keepsakes needed = {0};
  Program *program = lower_unit(&arena, forms, &needed);
  value keepsake = cons(FALSE, NIL);
  FOR_EACH (object, needed) add_to_keepsake(keepsake, object);
  value procedure = smelt_compile_bytecode(
      program,
      (BytecodeOptions){.find_global = find_slot, .context = keepsake, .keepsake = keepsake});
  arena_free(&arena);
  return procedure;
}

Trail trail_at(Position position) { return interpreted_trail(step_at(position)); }

void free_dropped_places(void) {
  if (free_dropped_sources()) free_steps_without_source();
}
