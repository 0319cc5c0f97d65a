// What the parts of lowering share.
#ifndef SMELT_LOWER_LOWERING_H
#define SMELT_LOWER_LOWERING_H

#include "lower/lower.h"

// Where the code being lowered is.
typedef struct {
  Block *block; // the one to append to
  value procedure;
  const Owner *owner;
  const Origin *caller; // if this is the body of a built-in procedure, lowered in place of its call
} Cursor;

typedef struct {
  Program *program;
  Arena *arena; // for what is not needed afterwards
  Cursor at;
  Map locals;    // Variable to Local
  Map globals;   // Variable to TopLevel
  Map functions; // a global's Clause, or a Primitive, to its Function
  // The globals' Clauses that are being lowered, in place or as functions.
  Map bound_clauses;
  // The top-level forms, in the order in which they are to run.
  Functions first_forms, forms;
  // Whether the code so far may have made a call: since the start of its function, or at the top
  // level since that of its form in the source.
  bool has_called;
  bool has_checked_imports; // at that start, the imported names that it uses were not redefined
  bool can_capture;         // the code so far may take a continuation
  bool may_be_abandoned;    // a continuation of an earlier form may cut this one short
  Keepsakes *keepsakes;     // NULL unless it is a unit
  Map kept;                 // the same, as keys
  bool is_unit;             // see `lower_unit`
  bool is_in_definition;    // of a global procedure that is lowered on demand
} Lowering;

typedef struct {
  Node *node; // the variable's value, or its box
  bool is_boxed;
  // While the initializers of its `letrec` are being lowered, it has no node yet.
  struct Letrec *letrec;
  unsigned place;
  Nodes early_uses;
} Local;

// What becomes of an expression's value.
typedef struct {
  enum { TO_VALUE, TO_RETURN, TO_JUMP, TO_BRANCH } kind;
  Block *target, *otherwise;
} Destination;

// expression.c. The result is NULL unless the destination is TO_VALUE.
Node *lower_to(Lowering *lowering, const Expression *expression, Destination destination);
Node *lower_value(Lowering *lowering, const Expression *expression);
Node *deliver(Lowering *lowering, Node *result, const Origin *origin, Destination destination);
// For a value that has several sources: turns TO_VALUE into a jump to a new block, and returns that
// block's parameter. Any other destination is left alone, and the result is NULL.
Node *open_join(Lowering *lowering, Destination *destination);
const Origin *origin_of(Lowering *lowering, const Expression *expression);
Node *add_primitive(Lowering *lowering, PrimitiveId id, const Origin *origin, Nodes operands);
Block *add_block(Lowering *lowering);
void bind_local(Lowering *lowering, const Variable *variable, Node *contents, const Origin *origin);
void lower_clause(Lowering *lowering, const Clause *clause, Function *function);
// A closure that is in no block yet.
Node *lower_closure(Lowering *lowering, const Expression *lambda, const Clause *clause);

// call.c
Node *lower_call(Lowering *lowering, const Expression *call, Destination destination);
Node *primitive_as_procedure(Lowering *lowering, const Primitive *primitive);

// imports.c
// The rest of `lower_clause`, once the parameters are bound.
void lower_procedure_body(Lowering *lowering, const Expression *body);
// Whether the expression is a variable of an open top level that nothing has yet redefined.
bool is_still_imported(const Expression *expression);
// Whether the code being lowered may count on that.
bool can_trust_imports(const Lowering *lowering);
// Goes on in the block in which the variable has no value of its own, and returns the other.
Block *branch_on_import(Lowering *lowering, Variable *variable, const Origin *origin,
                        Node **contents);
// The value of a variable that may yet have only its imported one.
Node *load_or_import(Lowering *lowering, const Expression *reference, const Origin *origin);

// chain.c
Function *new_run_once(Lowering *lowering, Position position);
// A function that calls the forms in turn. A unit's returns the result of the last.
Function *chain_forms(Lowering *lowering, Functions forms);
// One function for each run of `forms` that begins at one of `starts`, which does nothing if it has
// been started before. Those before the first are left as they are.
typedef ARRAY(size_t) Starts;
Functions start_only_once(Lowering *lowering, Functions forms, Starts starts);

// letrec.c. The first binds the variables; the second stands for the value or box of one of them
// in an initializer.
void lower_letrec_bindings(Lowering *lowering, const Expression *expression);
Node *use_early(Lowering *lowering, const Variable *variable, const Origin *origin);

// top_level.c
// The lambda or primitive that the expression always means, through any globals, or NULL.
const Expression *constant_procedure(Lowering *lowering, const Expression *expression);
Function *global_function(Lowering *lowering, const Expression *lambda, const Clause *clause);
// Whether the constant procedure that the reference means is, or can be, a part of this program.
bool has_own_code(Lowering *lowering, const Expression *reference);
// These two check nothing. The load gives UNDEFINED if the global has no value.
Node *load_early(Lowering *lowering, Global *global, const Origin *origin);
void store_global(Lowering *lowering, Global *global, Node *contents, const Origin *origin);
Global *global_of(Lowering *lowering, Variable *variable);
Node *load_primitive(Lowering *lowering, const Primitive *primitive, const Origin *origin);
Node *load_global(Lowering *lowering, const Expression *reference, const Origin *origin);
void assign_global(Lowering *lowering, Variable *variable, Node *contents, const Origin *origin);

#endif
