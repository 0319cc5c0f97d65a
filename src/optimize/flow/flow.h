// Flow analysis of a closed program: what reaches each variable, field and result.
//
// It interprets every function on abstract values (spaces.h), and again whenever something that the
// function read has changed. Only the blocks
// and functions that it can reach count. Within a function, a value is known better below a test or
// a check of it. The work is counted; past a budget the analysis starts again knowing nothing about
// what crosses between functions, which settles at once.
#ifndef SMELT_OPTIMIZE_FLOW_FLOW_H
#define SMELT_OPTIMIZE_FLOW_FLOW_H

#include "optimize/flow/spaces.h"

typedef struct {
  Abstract result;
  // If it returns several, the others. They are added when the first result arrives.
  Abstract *more_results;
  size_t more_result_count;
  Abstract procedure;
  Abstract *free;   // NULL until a closure of it has been made
  Abstract no_free; // an empty cell that stands for those until then
  Space *rest_space;
  bool is_reached;
  bool is_stale;     // it needs a visit: its first, or because more has gone back to a loop head
  Readings readings; // of its last visit
} Summary;

typedef struct Flow Flow;
typedef struct Printing Printing;

// Called on each operation and exit that can be reached, while `abstract_of` tells what is known
// there.
typedef void Visitor(Flow *flow, Node *node);

typedef struct {
  Node *node;
  Type before;
} Narrowing;

struct Flow {
  Program *program;
  Arena arena;
  Spaces spaces;
  bool is_local;     // the budget ran out
  bool has_culprits; // the program can get at a value that has failed a check
  size_t work;
  unsigned reached; // the mark of the blocks that can be reached
  // By node index, which runs through the whole program.
  Abstract *cells;
  Type *known; // from the tests and checks above the block being visited
  ARRAY(Narrowing) narrowings;
  Summary *summaries;  // by function index
  Map other_summaries; // of the functions that have procedures, but no code any more
  Map fields;
  Abstract *globals;
  Visitor *visitor;
  void *visitor_state;
  Printing *printing; // of cycles.c
};

// The result is valid until the program changes.
Flow *analyze_flow(Program *program);
void free_flow(Flow *flow);

void visit_reached(Flow *flow, Visitor *visitor, void *state);

Summary *other_summary(Flow *flow, const Function *function);

static inline Summary *summary_of(Flow *flow, const Function *function) {
  return is_in_program(flow->program, function) ? &flow->summaries[function->index]
                                                : other_summary(flow, function);
}

// For a constant or a known procedure, neither of which has a cell.
Abstract abstract_of_known(Flow *flow, Node *node);

static inline Abstract abstract_of(Flow *flow, Node *node) {
  if (node->op == OP_CONSTANT && !(node->type.kinds & KINDS_IN_SPACES))
    return (Abstract){.type = node->type};
  if (node->op == OP_CONSTANT || known_function(node)) return abstract_of_known(flow, node);
  Abstract abstract = flow->cells[node->index];
  const Type *known = &flow->known[node->index];
  abstract.type.kinds &= known->kinds;
  if (!known->record) return abstract;
  if (abstract.type.record && known->record != abstract.type.record) abstract.type.kinds = 0;
  abstract.type.record = known->record;
  return abstract;
}

// For the analysis itself. transfer.c: the result of an operation, and the effect of a call.
Abstract operation_result(Flow *flow, Node *node);
Abstract call_result(Flow *flow, Node *call);
void call_from_unknown(Flow *flow, Function *function);
Abstract procedure_of(Flow *flow, Function *function);
Abstract *fields_of(Flow *flow, value record_type);
// Unlike `unknown_value`, this may also be the marker of a variable that is not yet defined.
Abstract any_value(const Flow *flow);
// cycles.c: after a survey of every operation, marks as compared the spaces whose objects may be
// printed as part of a cycle.
void start_printing_survey(Flow *flow);
void survey_printing(Flow *flow, Node *node);
void find_printed_cycles(Flow *flow);
// culprits.c
void let_culprits_escape(Flow *flow, Node *node);
// arithmetic.c: the result of a generic primitive.
Type arithmetic_result(const Primitive *primitive, const Type *types);
// Whether it makes a fixnum a flonum first, if its other operand is one.
bool converts_exact_operand(PrimitiveId id);
// traits.c: adds to the result of an operation on numbers, given its first and last operands.
Type add_traits(const Node *node, Type first, Type last, Type result);
// k if the node is the constant 2^k, for k up to 64. Otherwise -1.
int power_of_two_bits(const Node *node);

// Running out of memory for a result does not count as failing.
bool arithmetic_cannot_fail(const Node *node, const Type *types);

static inline bool is_generic_arithmetic(const Node *node) {
  return node->op == OP_PRIMITIVE && (node->primitive->on_fixnums || node->primitive->on_flonums);
}

#define KINDS_NUMBER (KINDS_REAL | KINDS(COMPLEX))

#endif
