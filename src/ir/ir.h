// The intermediate representation. A program is functions; a function is blocks with parameters; a
// block is operations and one exit. A loop, a state of a machine and a join point are all blocks.
//
//   (function count.1
//     (block b1 (n.2)
//       (jump b2 n.2))
//     (block b2 (left.3)
//       (v.4 %= left.3 '0)
//       (branch v.4 b3 b4))
//     (block b3 ()
//       (return 'done))
//     (block b4 ()
//       (v.5 %- left.3 '1)
//       (jump b2 v.5)))
//
// Every value is a node, defined once, and usable wherever its definition dominates. Until closure
// conversion that includes the functions whose `closure` operations it dominates, and consecutive
// `closure` operations may refer to one another. A call is an exit too, whose target takes the
// result, so two calls return to the same place exactly when they have the same target.
//
// What is found out about a function is kept until that function changes, and passes skip the
// functions that have not changed. So code is changed only through the functions declared here,
// which note the change. A pass that does write a field itself must call `note_change`.
#ifndef SMELT_IR_IR_H
#define SMELT_IR_IR_H

#include "ir/type.h"
#include "runtime/mutator.h"
#include "support/map.h"
#include "syntax/assertion.h"
#include "syntax/position.h"

typedef struct Node Node;
typedef struct Block Block;
typedef struct Function Function;
typedef ARRAY(Node *) Nodes;
typedef ARRAY(Block *) Blocks;
typedef ARRAY(Function *) Functions;

// A point in a program's history: the number of changes that had been made to it by then.
typedef uint64_t Moment;

// A procedure of the source, as backtraces and profiles name it.
typedef struct {
  value name;      // a symbol, or FALSE
  value outermost; // the name of the outermost procedure around it that has one, or FALSE
  Position start;
} Owner;

// Where an operation was written, and the calls through which it has been inlined.
typedef struct Origin {
  Position position;
  value procedure;    // the name of the procedure around it, or FALSE
  const Owner *owner; // NULL at the top level
  const struct Origin *caller;
  unsigned depth; // the number of callers
  unsigned era;   // at least this many top-level forms have finished whenever it runs
  // For backtraces (steps.h): if `inner` is set, this is that origin with one more call pending.
  // Unlike `caller`, that is no call which merely made the procedure, and may be a contified one.
  const struct Origin *inner, *pending;
  unsigned uncertain_step; // counted from 1: the first of `inner` that stands for several calls
  unsigned argument; // in a call such as (+ a b c): the position of its second operand, or else 0
  const Assertions *assertions; // those that it was written in, or runs for (tools/asserted.h)
} Origin;

typedef struct {
  unsigned id;
  value name;
  struct Variable *variable;
  bool is_built_in; // a built-in library defines it
  bool is_assigned; // it may have a store besides its definition
  bool is_exported; // code that is not part of the program may read it
  unsigned era;     // as of an Origin: from then on, it is defined
  // It is not assigned, and no continuation can run its definition again.
  bool is_stored_once;
  bool counts_forms; // a store to it is the start of a top-level form (lower/chain.c)
  // Kept by `sweep_program`.
  bool is_read;
  Nodes writers;  // its stores
  unsigned index; // among the program's globals
  unsigned mark;
} Global;

typedef enum {
  // These belong to no block.
  OP_CONSTANT,
  OP_FUNCTION, // a function with no free variables, as a procedure
  // Parameters.
  OP_PARAMETER,
  OP_SELF, // after closure conversion: the procedure that is running
  // Operations.
  OP_PRIMITIVE,
  OP_CLOSURE, // after closure conversion its operands are the free variables
  OP_FREE,    // free variable `slot` of a procedure of `function`
  OP_LOAD,    // from a global
  OP_STORE,
  OP_COPY, // its operand under another name; a pass that makes one leaves it to `sweep_program`
  // Exits.
  OP_JUMP,   // the operands are the target's parameters
  OP_BRANCH, // to the first target unless the operand is #f; neither has parameters
  OP_SWITCH, // to target i if the first operand is `eq?` to the constant operand i + 1, else the
             // last
  OP_CALL,   // the callee, then the arguments; a tail call has no target
  // One result, or several once they have been unboxed. The target of a call has a parameter for
  // each.
  OP_RETURN,
  OP_UNREACHABLE,
} Op;

// In `proven`, bit i says that argument i needs no type check, and these say:
enum {
  PROVEN_OPERANDS = 3,        // the first two
  PROVEN_NATURAL = 1 << 5,    // the first operand, a dividend, is not negative
  PROVEN_NO_BARRIER = 1 << 6, // the store cannot make an old object point to a young one
  PROVEN_IN_RANGE = 1 << 7,
};

struct Node {
  Op op;
  unsigned id;
  value name; // a symbol, or FALSE
  const Origin *origin;
  Block *block;
  Nodes operands;

  value constant;
  // For OP_CALL: the CONTROL primitive that it calls. The operands are then just the arguments.
  const Primitive *primitive;
  // For OP_CALL: the callee is known to be a procedure of this function, and the arguments match
  // its parameters one for one, rest list included.
  Function *function;
  Global *global;
  unsigned slot;
  uint8_t proven;
  bool is_total;  // generic arithmetic on operands for which it cannot fail
  bool is_spread; // a variadic primitive whose one operand is the list of its arguments
  bool is_held;   // for the interpreter: a tail call that has been given a target (steps.h)
  bool ends_run;  // for the interpreter: a jump that polls, after a run of allocations
  bool is_early;  // a load that may come before the global's definition has run

  Type type;
  // Nothing compares it by identity or assigns its pairs, so a copy would do as well.
  bool lacks_identity;
  Representation representation;

  const struct Notes *notes; // see optimize/explain/journal.h

  // If set, every use of this node means that one. `operand` looks through it.
  Node *replacement;
  // Counted by `sweep_program`: all uses, and those by a direct call of it or an OP_FREE.
  // In between, `uses` may be too high but never too low. Constants are not counted.
  unsigned uses, calls;
  // Scratch, each valid only within one pass.
  unsigned index, mark;
  Node *copy, *redefines;
};

struct Block {
  unsigned id;
  Function *function;
  Nodes parameters;
  Nodes body;
  Node *exit;
  Blocks targets;
  bool is_cold; // it is expected to run rarely

  // Kept by the analyses in graph.h.
  unsigned index;
  Blocks predecessors;
  Block *dominator;
  Blocks dominated;
  unsigned preorder, postorder; // in the dominator tree
  bool is_loop_head, is_in_loop;
  // Scratch, valid only within one pass.
  unsigned mark;
};

// The analyses whose results are kept with a function.
typedef enum {
  ANALYSIS_ORDER = 1 << 0, // this and the next two are in graph.h, and depend only on the edges
  ANALYSIS_DOMINATORS = 1 << 1,
  ANALYSIS_LOOPS = 1 << 2,
  ANALYSIS_CONTENTS = 1 << 3, // the function has been swept, and has its `contents`
} KeptAnalysis;

// A place where a function refers to something outside itself.
typedef struct {
  // An operation that names a function, a global or a field that it assigns; or an operand that is
  // neither a constant nor one of the function's own nodes.
  Node *node;
  bool is_operand;
} OutsideLink;

// All that the rest of the program needs to know of a function's operations.
typedef struct {
  ARRAY(OutsideLink) links; // in the order of the blocks, with an operand once for each use
  ARRAY(PrimitiveId) primitives;
  unsigned operations; // as `count_operations` counts them, without nested functions
} Contents;

// See optimize/tools/heat.h.
typedef enum { HEAT_COLD, HEAT_WARM, HEAT_HOT } Heat;

struct Function {
  struct Program *program;
  unsigned id;
  value name;
  const Origin *origin;
  Block *entry; // its parameters are the function's; nothing jumps to it
  bool has_rest;
  // If not 0, it has been defunctionalized: its procedures hold this fixnum instead of code, and
  // all calls of it are direct. They then keep only its name and arity alive, not its blocks.
  value tag;
  uint32_t arity;              // of its procedures, once it has a tag
  bool is_local;               // it was written inside another
  bool is_kernel;              // see optimize/loops/kernels.c
  const struct Kernel *kernel; // then its body (kernel.h), which the text of the IR leaves out
  // It is a clause of a procedure that folds this primitive over two or more arguments.
  const Primitive *folds_with;
  bool runs_once; // a top-level form, or a run of them
  // The node that stands for it: its OP_CLOSURE, or an OP_FUNCTION. After closure conversion there
  // may be several OP_CLOSUREs, and this is an OP_FUNCTION that is used only if `self` is NULL.
  Node *reference;
  Node *self;
  Blocks blocks;  // in reverse postorder, as of the last `order_blocks`
  bool has_loops; // as of the last `find_loops`

  Moment changed_at;
  unsigned analyses; // the set of those that still hold

  // Kept by `sweep_program`.
  Contents contents;
  unsigned index, mark;
  unsigned size;     // in operations, with the functions nested in it
  bool is_recursive; // every cycle of references has at least one function marked so
  bool escapes;      // it is used other than by direct calls

  Heat heat;           // as of the last `estimate_heat`
  Type result;         // as of the last flow analysis; no kinds before that
  Function *uncurried; // the latest function that does a call of it and of its result
  unsigned times_uncurried;
  Representation returns;
  Nodes free; // scratch for closure conversion
};

typedef struct Program {
  Arena *arena;
  Function *start;
  // Code that is not part of it may call it, or be called by it, and can do anything that a library
  // allows: capture continuations, change pairs, compare any values.
  bool is_open;
  bool is_unit;   // it is only part of an open program, whose other parts may assign any field
  bool is_closed; // closure conversion has run
  bool has_assertions;
  bool has_custom_ports; // it may make one, so each operation on a port looks for a handler
  // Kept by `sweep_program`. A function comes after those it refers to, but for cycles.
  Functions functions;
  ARRAY(Global *) globals;
  bool uses_primitive[PRIMITIVE_COUNT]; // all of them, if the program is open
  Map mutable_fields;                   // see `is_field_mutable`
  Moment facts_changed_at;              // when one of those two last lost a member

  Moment now;
  Map last_runs; // see optimize/tools/revisit.h

  struct Journal *journal;           // NULL unless the passes are to say what they do
  ARRAY(const struct Step *) blamed; // the places that `%reject-call` takes, numbered from 1

  long inlining_fuel; // in operations
  Map constants;
  unsigned last_id, last_mark, last_tag;
} Program;

// Building and changing.

// Says that the function's operations or parameters, or the facts about them, have changed.
static inline void note_change(Function *function) {
  function->changed_at = ++function->program->now;
  function->analyses &= ~ANALYSIS_CONTENTS;
}

// Says that its blocks or their targets have changed too.
static inline void note_new_edges(Function *function) {
  note_change(function);
  function->analyses = 0;
}

// Says that code which used its nodes has been made and then dropped.
static inline void recount_uses(Function *function) { function->analyses &= ~ANALYSIS_CONTENTS; }

// The same as `note_change`, for the function that holds the node, if there is one.
static inline void note_node_change(const Node *node) {
  if (node->block) note_change(node->block->function);
}

Node *new_node(Program *program, Op op, const Origin *origin);
Node *constant_node(Program *program, value constant);
bool has_constant_node(const Program *program, value constant);
Block *new_block(Program *program, Function *function);
Node *add_parameter(Program *program, Block *block, value name);
// With an entry block, and an OP_FUNCTION for its reference.
Function *new_function(Program *program, value name, const Origin *origin);
Global *new_global(Program *program, value name);
// `pending` may be NULL.
Origin *copy_origin(Program *program, const Origin *origin, const Origin *pending);
void add_operand(Program *program, Node *node, Node *added);
void set_operand(Node *node, size_t index, Node *used);
void set_primitive(Node *node, PrimitiveId id);
// Adds bits to `proven`, and tells whether any of them is new.
bool prove(Node *node, unsigned bits);
// Puts an existing operation at the end of the block's body. The caller takes it out of any other.
void place_node(Program *program, Block *block, Node *node);
// The same, before the operation that is now at `place`.
void insert_node(Program *program, Block *block, size_t place, Node *node);
void add_target(Program *program, Block *block, Block *target);
void set_target(Block *block, size_t index, Block *target);

// A list of nodes or blocks in place: NODES(left, right).
#define ITEMS(list, type, ...)                                                                     \
  ((list){(type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}) / sizeof(type), 0})
#define NODES(...) ITEMS(Nodes, Node *, __VA_ARGS__)
#define BLOCKS(...) ITEMS(Blocks, Block *, __VA_ARGS__)
#define NO_NODES ((Nodes){0})
#define NO_BLOCKS ((Blocks){0})

// These copy the lists that they are given.
Nodes copy_nodes(Program *program, Nodes nodes);
Node *append_node(Program *program, Block *block, Op op, const Origin *origin, Nodes operands);
Node *append_primitive(Program *program, Block *block, PrimitiveId id, const Origin *origin,
                       Nodes operands);
Node *set_exit(Program *program, Block *block, Op op, const Origin *origin, Nodes operands,
               Blocks targets);
Node *set_jump(Program *program, Block *block, const Origin *origin, Block *target, Nodes operands);
// Appends the pairs of a list, and returns its first.
Node *append_list(Program *program, Block *block, const Origin *origin, Nodes elements, Node *tail);

void remove_operand(Node *node, size_t index);
// Takes a parameter out of a block, and its arguments out of the jumps from `predecessors`.
void remove_parameter(Block *block, size_t index);
// Sets `tag` and `arity`. Tags given in a row are consecutive.
void give_tag(Program *program, Function *function);
// Makes the call that ends the block a direct one, gathering any rest arguments into their list.
void make_direct(Program *program, Block *block, Function *callee);

// Moves the operations from `first` on, and the exit, to a new block. The old one has no exit.
Block *split_block(Program *program, Block *block, size_t first);
// Moves what follows the operation to a new block, which is jumped to and returned.
Block *split_after(Program *program, const Node *node);
// Ends the block with a branch, and returns the new block in which the test came out as expected.
Block *branch_on(Program *program, Block *block, Node *test, bool expected, Block *otherwise);
// Puts a new block on an edge, and returns it.
Block *split_edge(Program *program, Block *block, size_t target_index);
// Gives the function a new entry that jumps to the old one, which is returned.
Block *add_entry(Program *program, Function *function);

// A number that no `mark` field has yet.
static inline unsigned fresh_mark(Program *program) { return ++program->last_mark; }

// Asking.

static inline Node *resolve(Node *node) {
  while (node->replacement) node = node->replacement;
  return node;
}

static inline void replace_node(Node *node, Node *replacement) {
  note_node_change(node);
  node->replacement = replacement;
  replacement->uses += node->uses;
  if (replacement->name == FALSE && replacement->block) replacement->name = node->name;
}

static inline Node *operand(Node *node, size_t index) {
  Node **used = &node->operands.items[index];
  if ((*used)->replacement) {
    // The node that was replaced may belong to a function around this one.
    note_node_change(node);
    *used = resolve(*used);
  }
  return *used;
}

static inline Nodes operands_from(const Node *node, size_t first) {
  return (Nodes){node->operands.items + first, node->operands.count - first, 0};
}

static inline bool is_static(const Node *node) { return node->op <= OP_FUNCTION; }

static inline bool is_primitive(const Node *node, PrimitiveId id) {
  return node->primitive == &primitives[id];
}

static inline bool allocates_any_amount(const Node *node) {
  return node->primitive && node->primitive->flags & FRESH && node->primitive->flags & RAISES;
}

// Both engines end a block with such an operation, and poll after it.
static inline bool gets_second_try(const Node *node) {
  return node->op == OP_PRIMITIVE && is_retried(node->primitive);
}
static inline const Node *retried_operation(const Block *block) {
  return block->body.count && gets_second_try(LAST(block->body)) ? LAST(block->body) : NULL;
}

// Whether the exit passes on the parameters of its block, just as they are.
static inline bool only_forwards(const Block *block) {
  if (block->exit->operands.count != block->parameters.count) return false;
  FOR_EACH (parameter, block->parameters)
    if (operand(block->exit, parameter_index) != parameter) return false;
  return true;
}

static inline bool is_tail_call(const Block *block) {
  return block->exit->op == OP_CALL && block->targets.count == 0;
}

// The function of which the node is certainly a procedure, or NULL.
static inline Function *known_function(const Node *node) {
  return node->op == OP_FUNCTION || node->op == OP_CLOSURE || node->op == OP_SELF ? node->function
                                                                                  : NULL;
}

// Whether the node calls its `function`, or makes a procedure through which that can be called.
static inline bool needs_code(const Node *node) {
  return node->function && node->op != OP_FREE && node->op != OP_SELF &&
         (node->op == OP_CALL || !node->function->tag);
}

// Whether the last sweep found that its code is needed.
static inline bool is_in_program(const Program *program, const Function *function) {
  return function->index < program->functions.count &&
         program->functions.items[function->index] == function;
}

// Visits the operations of a block and then its exit.
#define FOR_EACH_NODE(node, block_)                                                                \
  for (size_t node##_index = 0, node##_once = 1; node##_once; node##_once = 0)                     \
    for (Node * node;                                                                              \
         node##_index <= (block_)->body.count &&                                                   \
         (node = node##_index < (block_)->body.count ? (block_)->body.items[node##_index]          \
                                                     : (block_)->exit);                            \
         node##_index++)

// Of its `blocks`, and if so asked of the functions nested in it, going by their `size`.
unsigned count_operations(const Program *program, const Function *function, bool with_nested);
// As in the header of its procedures.
uint32_t function_arity(const Function *function);
// Whether a call with this many arguments would pass the arity check.
bool function_accepts(const Function *function, size_t count);
// Whether argument `index` of a primitive is still to be checked.
bool needs_check(const Node *node, size_t index);
bool can_fail(const Node *node);
// Whether it stores its last operand in an object, and so has a form for PROVEN_NO_BARRIER.
bool has_barrier(const Node *node);
// Whether the operation must run even if its result is not used.
bool has_effect(const Node *node);
bool is_field_mutable(const Program *program, value record_type, value index);
void note_mutable_field(Program *program, value record_type, value index);
// The innermost place in the user's own text; its file is NULL if there is none.
Place user_place(const Origin *origin);
Position user_position(const Origin *origin);

// What an error names when an argument of a primitive fails its check.
const char *checked_operation(const Node *node);

#endif
