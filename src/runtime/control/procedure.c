#include "runtime/control/procedure.h"

#include "runtime/control/continuation.h"
#include "runtime/control/failure.h"
#include "runtime/control/promise.h"
#include "runtime/control/unwind.h"
#include "runtime/data/pair.h"
#include "runtime/data/scratch.h"
#include "runtime/data/values.h"
#include "runtime/text/symbol.h"

INLINE size_t slot_count(value procedure) { return header_slots(procedure_header(procedure)); }
INLINE uint32_t label_of(value procedure) { return header_label(procedure_header(procedure)); }

INLINE bool has_clauses(value procedure) {
  return slot_count(procedure) > 0 && procedure_slots(procedure)[0] == CLAUSES;
}

static uint32_t arity_of(value procedure) {
  return has_clauses(procedure) ? ARITY_CASES : label_of(procedure);
}

static bool arity_allows(uint32_t arity, size_t count) {
  return arity & ARITY_REST ? count >= arity - ARITY_REST : count == arity;
}

// The clause of a `case-lambda` that takes `count` arguments, or else the object itself.
INLINE value choose_clause(value object, size_t count) {
  if (!is_procedure(object) || !has_clauses(object)) return object;
  for (size_t index = 1; index < slot_count(object); index++) {
    value clause = procedure_slots(object)[index];
    if (arity_allows(label_of(clause), count)) return clause;
  }
  return object;
}

bool smelt_procedure_takes(value procedure, value count) {
  uint32_t arity = arity_of(choose_clause(procedure, index_value(count)));
  return arity != ARITY_CASES && arity_allows(arity, index_value(count));
}

value smelt_reject_count(value symbol, uint32_t arity, size_t count) {
  const char *name = symbol == FALSE ? "anonymous procedure" : smelt_symbol_name(symbol).bytes;
  uint32_t required = arity & ~(uint32_t)ARITY_REST;
  if (arity == ARITY_CASES)
    smelt_fail(NIL, "%s: no clause takes %zu argument%s", name, count, count == 1 ? "" : "s");
  else
    smelt_fail(NIL, "%s: expects %s%u argument%s, got %zu", name,
               arity & ARITY_REST ? "at least " : "", required, required == 1 ? "" : "s", count);
  return FAILED;
}

value smelt_reject_call(value object, value argument_count, value trail) {
  smelt.tail_call = (Trail)index_value(trail);
  if (is_procedure(object))
    return smelt_reject_count(smelt_procedure_name(object), arity_of(object),
                              index_value(argument_count));
  smelt_fail(cons(object, NIL), "attempt to call something that is not a procedure:");
  return FAILED;
}

INLINE Trail take_tail_call(void) {
  Trail trail = smelt.tail_call;
  smelt.tail_call = NO_TRAIL;
  return trail;
}

static COLD value reject_call(value object, size_t count, Trail trail) {
  smelt_reject_call(object, make_index(count), make_index(trail));
  return smelt_raise_from(NO_TRAIL);
}

// Whether there is room for a list of the arguments, which is the most that a call makes of them.
// If not, an error is recorded.
INLINE bool can_gather_arguments(size_t count) {
  if (LIKELY(count <= ARGUMENTS_AT_START) || smelt_has_room(count * 2 * sizeof(value))) return true;
  smelt_fail_out_of_memory();
  return false;
}

value smelt_match_arguments(value procedure) {
  size_t count = smelt.argument_count;
  value *arguments = smelt.arguments;
  Trail trail = take_tail_call();
  procedure = choose_clause(procedure, count);
  if (!is_procedure(procedure) || arity_of(procedure) == ARITY_CASES)
    return reject_call(procedure, count, trail);
  if (!can_gather_arguments(count)) return smelt_raise_from(trail);
  uint32_t arity = arity_of(procedure);
  if (!arity_allows(arity, count)) {
    if (!smelt_is_continuation(procedure)) return reject_call(procedure, count, trail);
    arguments[0] = smelt_values(count, arguments);
    smelt.argument_count = 1;
  } else if (arity & ARITY_REST) {
    size_t required = arity - ARITY_REST;
    arguments[required] = smelt_list(count - required, arguments + required);
    smelt.argument_count = required + 1;
  }
  return procedure;
}

value smelt_call_matched(value procedure) {
  Code code = procedure_code(procedure);
  const value *a = smelt.arguments;
  switch (smelt.argument_count) {
  case 0: return ((__typeof__(&call_0))code)(procedure);
  case 1: return ((__typeof__(&call_1))code)(procedure, a[0]);
  case 2: return ((__typeof__(&call_2))code)(procedure, a[0], a[1]);
  case 3: return ((__typeof__(&call_3))code)(procedure, a[0], a[1], a[2]);
  case 4: return ((__typeof__(&call_4))code)(procedure, a[0], a[1], a[2], a[3]);
  default: return ((__typeof__(&call_5))code)(procedure, a[0], a[1], a[2], a[3], a[4]);
  }
}

value smelt_call_with_arguments(value procedure) {
  procedure = smelt_match_arguments(procedure);
  return procedure == FAILED ? FAILED : smelt_call_matched(procedure);
}

INLINE void spill(value a, value b, value c, value d, value e) {
  smelt.arguments[0] = a;
  smelt.arguments[1] = b;
  smelt.arguments[2] = c;
  smelt.arguments[3] = d;
  smelt.arguments[4] = e;
}
#define SPILL_PADDED(procedure, a, b, c, d, e, ...) spill(a, b, c, d, e)
#define SPILL(...) SPILL_PADDED(__VA_ARGS__, NIL, NIL, NIL, NIL, NIL, NIL)

// Calls a procedure that has a rest list and takes this many arguments, which have been spilled.
INLINE value call_with_rest(value procedure, size_t count) {
  size_t required = label_of(procedure) - ARITY_REST;
  value rest = NIL;
  for (size_t index = count; index > required; index--)
    rest = cons(smelt.arguments[index - 1], rest);
  smelt.arguments[required] = rest;
  smelt.argument_count = required + 1;
  take_tail_call();
  return smelt_call_matched(procedure);
}

INLINE bool gathers_few(value object, size_t count) {
  return count <= REGISTER_ARGUMENTS && is_procedure(object) &&
         label_of(object) - ARITY_REST <= count;
}

#define DEFINE_SLOW_CALL(suffix, count, parameters, arguments)                                     \
  value smelt_call_slowly_##suffix parameters {                                                    \
    procedure = choose_clause(procedure, count);                                                   \
    if (takes_exactly(procedure, count)) {                                                         \
      take_tail_call();                                                                            \
      return ((__typeof__(&call_##suffix))procedure_code(procedure))arguments;                     \
    }                                                                                              \
    SPILL arguments;                                                                               \
    if (gathers_few(procedure, count)) return call_with_rest(procedure, count);                    \
    smelt.argument_count = (count);                                                                \
    return smelt_call_with_arguments(procedure);                                                   \
  }
FOR_EACH_CALL(DEFINE_SLOW_CALL)

// One more place is for the empty list of rest arguments.
void smelt_reserve_arguments(size_t count) {
  if (count < smelt.argument_capacity) return;
  smelt.argument_capacity = count + 1;
  smelt.arguments = smelt_reallocate(smelt.arguments, smelt.argument_capacity * sizeof(value));
}

void smelt_trim_arguments(void) {
  enum { KEPT_MAX = 1 << 17 };
  if (LIKELY(smelt.argument_capacity <= KEPT_MAX)) return;
  smelt.argument_count = smelt.argument_capacity = 0;
  smelt_reserve_arguments(ARGUMENTS_AT_START);
}

static bool spread_many(value list) {
  int64_t length = smelt_proper_length(list);
  if (length < 0) {
    smelt_fail(cons(list, NIL), "apply: the last argument must be a list, got");
  } else if (length >= ARGUMENTS_MAX) {
    smelt_fail(NIL, "apply: more than %d arguments", ARGUMENTS_MAX - 1);
  } else if (can_gather_arguments((size_t)length)) {
    smelt_reserve_arguments(smelt.argument_count = (size_t)length);
    for (value *argument = smelt.arguments; list != NIL; list = cdr(list)) *argument++ = car(list);
    return true;
  }
  return false;
}

bool smelt_spread_arguments(value list) {
  size_t count = 0;
  value rest = list;
  for (value *arguments = smelt.arguments; is_pair(rest) && count < ARGUMENTS_AT_START - 1;
       rest = cdr(rest))
    arguments[count++] = car(rest);
  smelt.argument_count = count;
  return rest == NIL || spread_many(list);
}

value smelt_apply(value procedure, value list) {
  // The usual lists are short enough to go straight into registers.
  if (list == NIL) return tail_call_0(&(Trail){take_tail_call()}, procedure);
  if (is_pair(list)) {
    value rest = cdr(list);
    if (rest == NIL) return tail_call_1(&(Trail){take_tail_call()}, procedure, car(list));
    value last = is_pair(rest) ? cdr(rest) : FALSE;
    if (last == NIL)
      return tail_call_2(&(Trail){take_tail_call()}, procedure, car(list), car(rest));
    if (is_pair(last) && cdr(last) == NIL)
      return tail_call_3(&(Trail){take_tail_call()}, procedure, car(list), car(rest), car(last));
  }
  if (!smelt_spread_arguments(list)) return smelt_raise_from(NO_TRAIL);
  return smelt_call_with_arguments(procedure);
}

void smelt_spread_values(value result) {
  bool is_single = !is_object_of(result, KIND_VALUES);
  smelt.argument_count = is_single ? 1 : object_length(result);
  smelt_reserve_arguments(smelt.argument_count);
  for (size_t index = 0; index < smelt.argument_count; index++)
    smelt.arguments[index] = is_single ? result : object_slots(result)[index];
}

value smelt_apply_values(value consumer, value result) {
  if (!is_object_of(result, KIND_VALUES))
    return tail_call_1(&(Trail){take_tail_call()}, consumer, result);
  smelt_spread_values(result);
  return smelt_call_with_arguments(consumer);
}

value smelt_case_lambda(size_t count, const value *clauses) {
  bool borrows = count > 0 && slot_count(clauses[0]) == 0 && !(label_of(clauses[0]) & ARITY_REST);
  value procedure = allocate_procedure(borrows ? procedure_code(clauses[0]) : NULL,
                                       borrows ? label_of(clauses[0]) : ARITY_CASES, 1 + count);
  procedure_slots(procedure)[0] = CLAUSES;
  for (size_t index = 0; index < count; index++)
    procedure_slots(procedure)[1 + index] = clauses[index];
  return procedure;
}

value smelt_procedure_name(value procedure) {
  if (smelt_is_continuation(procedure)) return smelt_symbol("continuation");
  if (smelt_promise_inside(procedure) != FALSE) return smelt_symbol("promise");
  if (has_clauses(procedure))
    return slot_count(procedure) > 1 ? smelt_procedure_name(procedure_slots(procedure)[1]) : FALSE;
  for (size_t index = 0; index < smelt_code.name_count; index++)
    if (smelt_code.names[index].code == procedure_code(procedure))
      return smelt_code.names[index].name;
  return smelt_interpreter.procedure_name ? smelt_interpreter.procedure_name(procedure) : FALSE;
}
