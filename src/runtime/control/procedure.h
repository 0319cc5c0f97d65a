// Procedures as values, and calling one that is not known until run time.
//
// A procedure is a MIXED object: its label is its arity, then come the address of its code and its
// free variables. The code is a C function that takes the procedure itself and the first
// REGISTER_ARGUMENTS arguments; any others are in `smelt.arguments`, at their own indices. The
// caller checks the arity, with one comparison. Whatever fails that goes the slow way, which
// chooses a clause of a `case-lambda`, gathers a rest list into a last argument, or raises an
// error.
//
// The slots of a `case-lambda` are CLAUSES and then its clauses. If the first has no free
// variables, as in `+` and `<`, the whole takes on that clause's arity and code, and those calls
// are quick too.
#ifndef SMELT_RUNTIME_CONTROL_PROCEDURE_H
#define SMELT_RUNTIME_CONTROL_PROCEDURE_H

#include "runtime/memory/heap.h"

enum {
  REGISTER_ARGUMENTS = 5,
  ARITY_REST = 1 << 23,    // added to the number of required arguments
  ARITY_CASES = LABEL_MAX, // a `case-lambda`
};

#define PROCEDURE_HEADER(arity, free_count) MIXED_HEADER(KIND_PROCEDURE, arity, 1, free_count)

// Cast to the true type before calling.
typedef void (*Code)(void);

INLINE Header procedure_header(value procedure) { return *header_at(procedure, TAG_PROCEDURE); }
INLINE Code procedure_code(value procedure) { return (Code)slots_at(procedure, TAG_PROCEDURE)[0]; }
INLINE value *procedure_slots(value procedure) { return slots_at(procedure, TAG_PROCEDURE) + 1; }

INLINE value procedure_tag(value object) {
  return is_procedure(object) ? (value)procedure_code(object) : FALSE;
}

// The caller fills in the free variables.
INLINE value allocate_procedure(Code code, uint32_t arity, size_t free_count) {
  value *words = allocate_words(2 + free_count);
  *(Header *)words = PROCEDURE_HEADER(arity, free_count);
  words[1] = (value)code;
  return tag_pointer(words, TAG_PROCEDURE);
}

INLINE bool has_arity(value procedure, size_t arity) {
  return (uint32_t)procedure_header(procedure) == (uint32_t)PROCEDURE_HEADER(arity, 0);
}
INLINE bool takes_exactly(value object, size_t count) {
  return is_procedure(object) && has_arity(object, count);
}

// Defines call_N(procedure, arguments...). Choosing the code before the call keeps it to one call.
// A tail call has no frame to give an error its place, so tail_call_N takes the place first.
#define LISTED(...) __VA_ARGS__
#define DEFINE_CALL(suffix, count, parameters, arguments)                                          \
  value smelt_call_slowly_##suffix parameters;                                                     \
  INLINE value tail_call_##suffix(const Trail *trail, LISTED parameters) {                         \
    __typeof__(&smelt_call_slowly_##suffix) code = smelt_call_slowly_##suffix;                     \
    if (LIKELY(is_procedure(procedure)) && LIKELY(has_arity(procedure, count)))                    \
      code = (__typeof__(code))procedure_code(procedure);                                          \
    else if (trail)                                                                                \
      smelt.tail_call = *trail;                                                                    \
    return code arguments;                                                                         \
  }                                                                                                \
  INLINE value call_##suffix parameters { return tail_call_##suffix(NULL, LISTED arguments); }
#define FOR_EACH_CALL(DO)                                                                          \
  DO(0, 0, (value procedure), (procedure))                                                         \
  DO(1, 1, (value procedure, value a), (procedure, a))                                             \
  DO(2, 2, (value procedure, value a, value b), (procedure, a, b))                                 \
  DO(3, 3, (value procedure, value a, value b, value c), (procedure, a, b, c))                     \
  DO(4, 4, (value procedure, value a, value b, value c, value d), (procedure, a, b, c, d))         \
  DO(5, 5, (value procedure, value a, value b, value c, value d, value e),                         \
     (procedure, a, b, c, d, e))                                                                   \
  DO(many, smelt.argument_count, (value procedure, value a, value b, value c, value d, value e),   \
     (procedure, a, b, c, d, e))
FOR_EACH_CALL(DEFINE_CALL)

// Makes room in `smelt.arguments`, which may move. There is always room for ARGUMENTS_AT_START.
void smelt_reserve_arguments(size_t count);
// Gives back the room that a call with very many took. No arguments may be waiting there.
void smelt_trim_arguments(void);

// Calls with the first `smelt.argument_count` elements of `smelt.arguments`.
value smelt_call_with_arguments(value procedure);
// Its two halves. The first makes the arguments match the parameters of the procedure or clause
// that it returns, one for one; or it starts to raise an error, and returns FAILED.
value smelt_match_arguments(value procedure);
value smelt_call_matched(value procedure);

// Makes the elements of a list the arguments. If that cannot be, an error is recorded.
bool smelt_spread_arguments(value list);
// Makes the zero or more values of a result the arguments.
void smelt_spread_values(value result);

COLD value smelt_reject_call(value object, value count, value trail);
// The same for a procedure of this name, or FALSE, and this arity.
COLD value smelt_reject_count(value symbol, uint32_t arity, size_t count);
value smelt_apply(value procedure, value list);
value smelt_apply_values(value consumer, value result);
value smelt_case_lambda(size_t count, const value *clauses);

bool smelt_procedure_takes(value procedure, value count);

// A symbol, or FALSE.
value smelt_procedure_name(value procedure);

#endif
